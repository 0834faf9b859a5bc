"""Progress through a series of files, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

# Without a terminal, a file gets a line each time this much more of it is done.
LOG_EVERY_SHARE = 0.25


@contextmanager
def file_progress() -> Iterator[Callable[[str, float], None]]:
    """Yields a function to call with a file's name and the share of it that is done."""
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    logged: dict[str, float] = {}
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bars:
        bar = bars.add_task("", total=1)

        def show(name: str, share: float) -> None:
            if name not in logged:
                logged[name] = 0
                bars.reset(bar, description=name)
            bars.update(bar, completed=share)
            is_due = not console.is_terminal and share >= logged[name] + LOG_EVERY_SHARE
            if is_due or logged[name] < 1 <= share:
                logged[name] = share
                console.print(f"{name}: {share:.0%}")

        yield show
