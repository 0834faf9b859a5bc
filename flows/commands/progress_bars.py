"""Progress through a series of files, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

# Without a terminal, a file gets a line each time this much more of it is done.
LOG_EVERY_SHARE = 0.25


class FileProgress:
    def __init__(self, bars: Progress) -> None:
        self._bars, self._bar = bars, bars.add_task("", total=1)
        self._logged: dict[str, float] = {}

    def say(self, line: str) -> None:
        self._bars.console.print(line)

    def show(self, name: str, share: float) -> None:
        if name not in self._logged:
            self._logged[name] = 0
            self._bars.reset(self._bar, description=name)
        self._bars.update(self._bar, completed=share)
        is_due = self._bars.disable and share >= self._logged[name] + LOG_EVERY_SHARE
        if is_due or self._logged[name] < 1 <= share:
            self._logged[name] = share
            self.say(f"{name}: {share:.0%}")


@contextmanager
def file_progress() -> Iterator[FileProgress]:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bars:
        yield FileProgress(bars)
