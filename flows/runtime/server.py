"""A Prefect server on 127.0.0.1, for when PREFECT_API_URL names none."""

import logging
import os
import re
import secrets
import socket
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from operator import attrgetter
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from oncomart.flows.runtime.process import NO_TELEMETRY
from oncomart.warehouse.errors import OncomartError

# A busy two-core machine has taken over a minute.
START_SECONDS = 300
CONNECT_SECONDS = 20
PASSWORD_FILE, HISTORY_FILE = "password", "prefect.db"
# The temporary server's history. On a full disk, a file would fail every report with error 500.
IN_MEMORY = "file::memory:?cache=shared&uri=true&check_same_thread=false"


@contextmanager
def prefect_server(folder: Path, is_temporary: bool) -> Iterator[Callable[[], None]]:
    """Points Prefect at a server, so enter it before importing Prefect. Yields a wait for it."""
    os.environ.update(NO_TELEMETRY)
    # Failures are worded by the command line; Prefect would add tracebacks.
    logging.getLogger("prefect").propagate = False
    if os.environ.get("PREFECT_API_URL"):
        yield _check_configured
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
        os.environ.update(_environment(folder, url, is_temporary))
        server = _TemporaryServer(listener) if is_temporary else _Server(folder, listener)
        try:
            yield lambda: server.wait_until_ready(url)
        finally:
            _flush_reports()
            server.stop()
            del os.environ["PREFECT_API_URL"]


def has_damaged_history(folder: Path) -> bool:
    if not (folder / HISTORY_FILE).exists():
        return False
    try:
        with closing(sqlite3.connect(folder / HISTORY_FILE)) as history:
            return history.execute("pragma quick_check").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_BUSY


class _TemporaryServer:
    """In a thread, where it shares the flow's imports, and with no service that runs by itself."""

    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.stop: Callable[[], None] = lambda: None

    def wait_until_ready(self, url: str) -> None:
        import uvicorn
        from prefect.server.api.server import create_app
        from prefect.server.database.orm_models import Base
        from prefect.settings import get_current_settings
        from sqlalchemy import create_engine
        from sqlalchemy.schema import CreateTable

        if get_current_settings().api.url != url:
            raise RuntimeError("Prefect was imported too early to learn this server's password")
        # A history that no later Prefect will open needs none of its migrations.
        # It lasts as long as this engine keeps its connection.
        engine = create_engine(f"sqlite:///{IN_MEMORY}")
        with engine.begin() as history:
            for table in Base.metadata.tables.values():
                history.execute(CreateTable(table))
                for index in filter(attrgetter("unique"), table.indexes):
                    index.create(history)
        app = create_app(ephemeral=True, webserver_only=True)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        thread = threading.Thread(target=server.run, args=([self.listener],), daemon=True)
        thread.start()

        def stop() -> None:
            server.should_exit = server.force_exit = True
            thread.join(CONNECT_SECONDS)
            engine.dispose()

        self.stop = stop


class _Server:
    """Once it has answered, it is started again whenever it dies. Callers wait at the socket."""

    def __init__(self, folder: Path, listener: socket.socket) -> None:
        self.log, self.listener = folder / "server.log", listener
        self.is_ready, self.is_done = False, threading.Event()
        self.process = self._start()
        threading.Thread(target=self._keep_alive, daemon=True).start()

    def _start(self) -> subprocess.Popen[bytes]:
        descriptor = self.listener.fileno()
        with self.log.open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-m", __name__, str(descriptor)],
                pass_fds=[descriptor],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                # Ctrl-C must not stop it before the flow has reported its end.
                start_new_session=True,
            )

    def _keep_alive(self) -> None:
        while self.process.wait() is not None and self.is_ready and not self.is_done.wait(1):
            self.process.communicate()
            self.process = self._start()
        if not self.is_ready:
            self.listener.close()

    def wait_until_ready(self, url: str) -> None:
        # The socket is listening already, so the request waits until the server takes it or dies.
        try:
            httpx.get(f"{url}/health", timeout=START_SECONDS).raise_for_status()
        except httpx.HTTPError as error:
            cause = self.log.read_text(errors="replace").strip().rpartition("\n")[2] or error
            raise OncomartError(f"the local Prefect server did not start: {cause}") from error
        self.is_ready = True

    def stop(self) -> None:
        self.is_done.set()
        self.process.communicate()


def _environment(folder: Path, url: str, is_temporary: bool) -> dict[str, str]:
    # Whoever can reach a Prefect server can have it run code, other users of the machine included.
    password_file = folder / PASSWORD_FILE
    password_file.touch(0o600)
    if not re.fullmatch(rb"oncomart:[\w-]{43}", password_file.read_bytes()):
        password_file.write_text(f"oncomart:{secrets.token_urlsafe()}")
    history = IN_MEMORY if is_temporary else folder / HISTORY_FILE
    return {
        "PREFECT_HOME": str(folder),
        "PREFECT_API_URL": url,
        "PREFECT_UI_API_URL": url,
        "PREFECT_API_AUTH_STRING": password_file.read_text(),
        "PREFECT_SERVER_API_AUTH_STRING": password_file.read_text(),
        "PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{history}",
        "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
        "no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', os.environ.get('NO_PROXY', ''))}",
    }


def _check_configured() -> None:
    from prefect import get_client

    url = os.environ["PREFECT_API_URL"]
    with get_client(sync_client=True, httpx_settings={"timeout": CONNECT_SECONDS}) as client:
        if error := client.api_healthcheck():
            raise OncomartError(
                f"the Prefect server at {urlsplit(url).netloc.rpartition('@')[2]} does not answer "
                f"({type(error).__name__}). Start it, or unset PREFECT_API_URL"
            )


def _flush_reports() -> None:
    """Else Prefect's background threads print tracebacks on finding the server gone."""
    if "prefect" in sys.modules:
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogWorker

        APILogWorker.drain_all(timeout=CONNECT_SECONDS)
        EventsWorker.drain_all(timeout=CONNECT_SECONDS)


def _serve(descriptor: int) -> None:
    def end_with_parent() -> None:
        # Standard input closes when the parent is done, or is killed.
        sys.stdin.buffer.read()
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()

    import uvicorn
    from prefect.server.api.server import create_app

    config = uvicorn.Config(create_app(final=True), log_level="error", lifespan="on")
    uvicorn.Server(config).run([socket.socket(fileno=descriptor)])


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
