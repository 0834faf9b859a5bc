"""Shows which step is running and how far it is, and keeps each step's cost for `meta.steps`."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

import psutil
from rich.console import Console
from rich.live import Live
from rich.text import Text

SAMPLE_SECONDS = 0.2
# In a log file, a long step writes a line this often. A step this short writes none.
LOG_EVERY_SECONDS, LOG_ABOVE_SECONDS = 15.0, 1.0


@dataclass
class StepCost:
    step: str
    position: int
    is_reused: bool = False
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_memory_mb: float | None = None


class Journal:
    """One step runs at a time: beginning the next ends the last."""

    def __init__(self) -> None:
        self.costs: list[StepCost] = []
        self.console = Console(file=sys.stderr, markup=False, highlight=False, soft_wrap=True)
        self._current: StepCost | None = None
        self._began = self._began_cpu = 0.0
        self._task: tuple[str, float, Callable[[], float]] | None = None
        self._is_showing = False

    def reused(self, step: str) -> None:
        self.costs.append(StepCost(step, len(self.costs), is_reused=True))

    def begin(self, step: str) -> None:
        self.end()
        self._began, self._began_cpu = time.monotonic(), time.process_time()
        self._current = StepCost(step, len(self.costs), peak_memory_mb=_memory_mb([]))
        self.costs.append(self._current)

    def end(self) -> None:
        cost, self._current, self._task = self._current, None, None
        if cost is not None:
            cost.seconds = time.monotonic() - self._began
            cost.cpu_seconds = time.process_time() - self._began_cpu
            if self._is_showing and cost.seconds >= LOG_ABOVE_SECONDS:
                self.console.print(f"{cost.step}: done in {cost.seconds:.0f} s")

    def follow(self, label: str, share_done: Callable[[], float]) -> None:
        """Report on a part of the current step, until another part or step begins."""
        self._task = (label, time.monotonic(), share_done)

    def status(self) -> str:
        cost, task, now = self._current, self._task, time.monotonic()
        if cost is None:
            return ""
        if task is None or (done := min(task[2](), 1.0)) <= 0:
            return f"{cost.step}: {_clock(now - self._began)} so far"
        label, began, _ = task
        return f"{cost.step}: {label} {done:.0%}, {_clock((now - began) * (1 - done) / done)} left"

    @contextmanager
    def showing(self) -> Iterator[None]:
        finished = threading.Event()
        with Live(console=self.console, transient=True, auto_refresh=False) as live:
            watcher = threading.Thread(target=self._watch, args=(live, finished), daemon=True)
            self._is_showing = True
            watcher.start()
            try:
                yield
            finally:
                finished.set()
                watcher.join()
                self._is_showing = False

    def _watch(self, live: Live, finished: threading.Event) -> None:
        logged = time.monotonic()
        children = psutil.Process().children(recursive=True)
        while not finished.wait(SAMPLE_SECONDS):
            if (cost := self._current) is None:
                continue
            cost.peak_memory_mb = max(cost.peak_memory_mb or 0, _memory_mb(children))
            if self.console.is_terminal:
                live.update(Text(self.status()), refresh=True)
            elif time.monotonic() - max(logged, self._began) >= LOG_EVERY_SECONDS:
                logged = time.monotonic()
                self.console.print(self.status())


def _memory_mb(children: list[psutil.Process]) -> float:
    total = 0
    for process in (psutil.Process(), *children):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
