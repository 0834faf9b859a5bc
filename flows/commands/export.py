"""`oncomart export parquet` and `oncomart export postgres`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.store.home import Home

export = typer.Typer(help="Copy the published tables out.", no_args_is_help=True)


def _announce(table: str) -> None:
    print(f"exporting {table}", file=sys.stderr)


def _announce_too_wide(table: str) -> None:
    print(f"Left out {table}: it is too wide for PostgreSQL. `oncomart export parquet` holds it.")


@export.command()
def parquet(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Gets SCHEMA/TABLE.parquet.")],
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Write one Parquet file per table, in place of an earlier export."""
    from oncomart.warehouse.store.export_parquet import export_parquet

    files = export_parquet(Home(home), folder, _announce)
    print(f"Exported {len(files)} tables to {folder}")


@export.command()
def postgres(
    url: Annotated[str, typer.Argument(metavar="URL", help="postgresql://USER@HOST:PORT/DATABASE")],
    prefix: Annotated[
        str, typer.Option(help="Put before each schema's name, as in oncomart_scores.")
    ] = "",
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Swap the tables into a PostgreSQL database in one transaction."""
    from oncomart.warehouse.store.export_postgres import export_postgres

    tables = export_postgres(Home(home), url, prefix, _announce, _announce_too_wide)
    print(f"Exported {len(tables)} tables to PostgreSQL")


COMMANDS = {"export": export}
