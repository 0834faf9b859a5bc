"""How a home's schedule last ran."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime

import psutil

from oncomart.warehouse.store.access import PRIVATE_FILE
from oncomart.warehouse.store.home import Home

FILE = "schedule.json"
RUNNING, CRASHED, FAILED = "Running", "Crashed", "Failed"


def _process(pid: int) -> str:
    """With its start, since a number alone is used again after a restart."""
    process = psutil.Process(pid)
    return f"{pid} {process.create_time():.0f}" if process.status() != psutil.STATUS_ZOMBIE else ""


@dataclass(frozen=True)
class LastRun:
    state: str
    message: str = ""
    failed_inputs: str | None = None
    """A fingerprint of inputs that would only fail again."""
    at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    process: str = field(default_factory=lambda: _process(os.getpid()))

    def save(self, home: Home) -> None:
        draft = home.folder / f".{FILE}"
        draft.touch(PRIVATE_FILE)
        draft.write_text(json.dumps(asdict(self), indent=1))
        draft.replace(home.folder / FILE)


def last_run(home: Home) -> LastRun | None:
    try:
        run = LastRun(**json.loads((home.folder / FILE).read_bytes()))
    except (FileNotFoundError, PermissionError, ValueError, TypeError):
        return None
    with suppress(psutil.Error, ValueError):
        if run.state != RUNNING or _process(int(run.process.split()[0])) == run.process:
            return run
    return replace(run, state=CRASHED, message=f"the run that began at {run.at} was killed")
