"""Makes Ctrl-C and SIGTERM stop a refresh, also where a library swallows the exception."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

SIGNALS = (signal.SIGINT, signal.SIGTERM)
_received: list[int] = []
_is_too_late = threading.Event()


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__(f"stopped by {signal.Signals(number).name}. Nothing was published")
        self.exit_status = 128 + number


def check_for_stop() -> None:
    if _received:
        raise Stopped(_received[0])


def _stop(number: int, frame: FrameType | None) -> None:
    if not _is_too_late.is_set():
        _received.append(number)
        check_for_stop()


def last_chance_to_stop() -> None:
    """What follows makes a release public and takes moments, so a later signal lets it end."""
    _is_too_late.set()
    check_for_stop()


@contextmanager
def stoppable() -> Iterator[None]:
    """Once a signal has come, `check_for_stop` raises, and any failure is told as the stop."""
    _is_too_late.clear()
    numbers = SIGNALS if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, _stop) for number in numbers}
    usual_hook = sys.unraisablehook
    sys.unraisablehook = lambda unraised: None if _received else usual_hook(unraised)
    try:
        yield
    except BaseException:
        check_for_stop()
        raise
    finally:
        sys.unraisablehook = usual_hook
        for number, handler in handlers.items():
            signal.signal(number, handler)
