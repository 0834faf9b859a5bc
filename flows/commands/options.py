"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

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

    from oncomart.warehouse.resources import GB, MIN_MEMORY

    try:
        n_bytes = int(TypeAdapter(ByteSize).validate_python(size))
    except ValidationError:
        n_bytes = 0
    if n_bytes < MIN_MEMORY:
        raise typer.BadParameter(f"give a size of at least {MIN_MEMORY // GB}GB, such as 4GB")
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
