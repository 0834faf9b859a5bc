"""Options that several commands take."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from oncomart.flows.runtime.stopping import Stopped, stoppable
from oncomart.warehouse.store.access import is_open_to_all
from oncomart.warehouse.store.home import Home

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        help="Where releases are kept. Default: $ONCOMART_HOME, else ./oncomart-data.",
    ),
]
DebugOption = Annotated[bool, typer.Option("--debug", help="Show a traceback on failure.")]


def _bytes(size: str) -> int:
    from pydantic import ByteSize, TypeAdapter, ValidationError

    from oncomart.warehouse.resources import GB, MAX_MEMORY, MIN_MEMORY

    try:
        n_bytes = int(TypeAdapter(ByteSize).validate_python(size))
    except (ValidationError, OverflowError):
        n_bytes = 0
    if not MIN_MEMORY <= n_bytes <= MAX_MEMORY:
        least, most = MIN_MEMORY // GB, MAX_MEMORY // GB
        raise typer.BadParameter(f"give a size such as 4GB: at least {least}GB, at most {most}GB")
    return n_bytes


ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=1024, metavar="N", help="Cores to use. Default: all.")
]
MemoryOption = Annotated[
    int | None,
    typer.Option(parser=_bytes, metavar="SIZE", help="Memory to stay within, such as 4GB."),
]
DaskOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Fit the models on this Dask cluster.")
]
GroupOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Let this group read the home's releases from now on."),
]


@contextmanager
def writing_to(home: Home, group: str | None) -> Iterator[None]:
    """What the commands that publish share: who may read the home, and how a stop is told."""
    home.refuse_unusable_path()
    if group is not None:
        home.create(group)
    try:
        with stoppable():
            yield
    except Stopped as stop:
        print(stop, file=sys.stderr)
        raise typer.Exit(stop.exit_status) from None
    if is_open_to_all(home.folder):
        folder = shlex.quote(str(home.folder))
        print(
            f"Every account here can read this home. To close it: chmod o= {folder}",
            file=sys.stderr,
        )
