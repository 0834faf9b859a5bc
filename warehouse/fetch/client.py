"""HTTP requests that tell a passing fault from a lasting one, and retry the first kind."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import TypeVar

import httpx

from oncomart.warehouse.errors import OncomartError

T = TypeVar("T")

# The longest that a server's Retry-After is obeyed before trying again anyway.
MAX_WAIT_SECONDS = 120
BY_HAND = "If the site wants a human check, download the files in a browser and run `oncomart init`"


class PassingFaultError(Exception):
    """Trying again may help."""

    def __init__(self, problem: str, wait_seconds: float = 0) -> None:
        super().__init__(problem)
        self.wait_seconds = wait_seconds


@dataclass(frozen=True)
class Patience:
    attempts: int = 6
    """In a row without getting further."""
    first_wait_seconds: float = 2
    """Doubles with each failure."""
    stall_seconds: float = 60


@dataclass(frozen=True)
class Client:
    http: httpx.Client
    patience: Patience
    say: Callable[[str], None]

    def retry(self, what: str, attempt: Callable[[], T], done: Callable[[], int] = lambda: 0) -> T:
        """`done` measures how far the work is: an attempt that gets further resets the count."""
        failures, furthest = 0, done()
        while True:
            try:
                return attempt()
            except (PassingFaultError, httpx.RequestError) as fault:
                failures = 1 if done() > furthest else failures + 1
                furthest = max(furthest, done())
                problem = _describe(fault)
                if failures >= self.patience.attempts:
                    raise OncomartError(
                        f"{what}: gave up after {failures} tries: {problem}. Run the command "
                        "again to resume"
                    ) from fault
                wait = self.patience.first_wait_seconds * 2 ** (failures - 1)
                if isinstance(fault, PassingFaultError):
                    wait = max(wait, min(fault.wait_seconds, MAX_WAIT_SECONDS))
                self.say(f"{what}: {problem}. Trying again in {wait:.0f} s")
                time.sleep(wait)


@contextmanager
def open_client(patience: Patience, say: Callable[[str], None]) -> Iterator[Client]:
    # Without "identity", byte ranges would count the bytes of a copy compressed on the fly.
    headers = {"User-Agent": f"oncomart/{version('oncomart')}", "Accept-Encoding": "identity"}
    timeout = patience.stall_seconds
    with httpx.Client(headers=headers, timeout=timeout, follow_redirects=True) as http:
        yield Client(http, patience, say)


def check_answer(url: str, response: httpx.Response) -> None:
    """Lets through only an answer that carries the thing asked for."""
    status = response.status_code
    if status in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        return
    problem = f"the server answered {status} {response.reason_phrase}"
    if status == HTTPStatus.ACCEPTED:
        raise PassingFaultError(f"{problem} and sent no data. {BY_HAND}")
    if status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS) or status >= 500:
        wait = response.headers.get("Retry-After", "")
        raise PassingFaultError(problem, int(wait) if wait.isdecimal() else 0)
    raise OncomartError(f"{url}: {problem}. The file may have moved. {BY_HAND}")


def refuse_web_page(url: str, start: bytes) -> None:
    """No file that we fetch begins with a tag, whatever type the server gives it."""
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        raise OncomartError(f"{url}: the server sent a web page in place of the data. {BY_HAND}")


def _describe(fault: Exception) -> str:
    if isinstance(fault, httpx.TimeoutException):
        return "the server stopped answering"
    if isinstance(fault, httpx.RequestError):
        return f"the connection failed ({fault})"
    return str(fault)
