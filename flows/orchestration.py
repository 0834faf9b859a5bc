"""Runs a refresh as a Prefect flow, and its steps as tasks."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from oncomart.flows.server import prefect_server
from oncomart.warehouse.errors import OncomartError

FLOW_NAME = "oncomart refresh"
RunTask = Callable[[str, Callable[[], None]], None]
RunFlow = Callable[[str, Callable[[RunTask], None]], None]


class StepFailedError(Exception):
    """What Prefect is told of a failure."""


@contextmanager
def prefect_flow(scratch: Path) -> Iterator[RunFlow]:
    """On the server that PREFECT_API_URL names, else on one that lives as long as the refresh."""
    with prefect_server(scratch / "prefect", is_temporary=True) as wait_until_ready:

        def run_flow(release_name: str, body: Callable[[RunTask], None]) -> None:
            from prefect import flow

            wait_until_ready()
            as_flow = flow(name=FLOW_NAME, flow_run_name=lambda: release_name)
            _run_discreetly(as_flow, "the refresh", lambda: body(run_task))

        yield run_flow


@contextmanager
def current_flow(scratch: Path) -> Iterator[RunFlow]:
    """For a refresh that is called from a flow."""
    yield lambda release_name, body: body(run_task)


def run_task(name: str, work: Callable[[], None]) -> None:
    from prefect import task
    from prefect.cache_policies import NO_CACHE

    _run_discreetly(task(name=name, cache_policy=NO_CACHE, persist_result=False), name, work)


def discreet(what: str, error: Exception) -> StepFailedError:
    """A message can quote a patient's sample, so only a server on this machine is given it."""
    host = urlsplit(os.environ["PREFECT_API_URL"]).hostname
    is_local = host in ("127.0.0.1", "localhost", "::1")
    is_worded = is_local and isinstance(error, OncomartError)
    return StepFailedError(f"{what} failed: {error if is_worded else 'see the output of oncomart'}")


def _run_discreetly(decorator: Callable, what: str, work: Callable[[], None]) -> None:
    """The caller gets the real error, and Prefect its stand-in."""
    errors: list[Exception] = []

    def guarded() -> None:
        try:
            work()
        except Exception as error:
            errors.append(error)
        if errors:
            raise discreet(what, errors[0])

    state = decorator(guarded)(return_state=True)
    if errors:
        raise errors[0]
    state.result()
