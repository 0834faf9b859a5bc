"""Options that every command takes, as `home: HomeOption = None, debug: DebugOption = False`."""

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
