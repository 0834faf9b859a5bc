"""`oncomart genes`."""

import sys
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.flows.commands.sql import Format, print_rows
from oncomart.warehouse.results import printable


def genes(
    file: Annotated[Path, typer.Argument(help="Genes by symbol, old symbol or ID, one a line.")],
    enrichment: Annotated[
        bool, typer.Option("--enrichment", help="Test the list against the gene sets instead.")
    ] = False,
    background: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The genes that could have been on the list."),
    ] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Print the scores of a list of genes, or the gene sets that it is rich in."""
    from oncomart.flows.genes import look_up

    found = look_up(file, home, enrichment=enrichment, background=background)
    rows = found.targets
    if found.enrichment is not None:
        rows = found.enrichment[found.enrichment["n_hits"] > 0]
    elif output_format is Format.table:
        # A release fills only the columns of its own analyses, and the rest would hide those.
        rows = rows.dropna(axis="columns", how="all")
    with duckdb.connect() as connection:
        print_rows(connection.from_df(rows), output_format)
    for text in found.notes:
        print(printable(text) + ".", file=sys.stderr)


COMMANDS = {"genes": genes}
