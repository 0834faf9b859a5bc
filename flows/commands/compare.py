"""`oncomart compare`."""

import sys
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.flows.commands.sql import Format, print_rows
from oncomart.warehouse.results import printable
from oncomart.warehouse.store.home import Home


def compare(
    mutated: Annotated[
        str | None, typer.Option(metavar="GENE", help="The lines in which this gene is mutated.")
    ] = None,
    lineage: Annotated[
        str | None, typer.Option(metavar="NAME", help="The lines of this lineage.")
    ] = None,
    disease: Annotated[
        str | None, typer.Option(metavar="NAME", help="The lines of this disease or subtype.")
    ] = None,
    drug: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The lines sensitive to it, against resistant ones."),
    ] = None,
    lines: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The lines listed here, by ID or name. A column of groups gives both sides.",
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="GROUP",
            help="The other side: a lineage, a disease, a file of lines, or a group in --lines.",
        ),
    ] = None,
    within: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use only lines of this lineage or disease.")
    ] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with a volcano plot.")
    ] = None,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Find the genes that one group of cell lines needs more than the other lines do."""
    from threadpoolctl import threadpool_limits

    from oncomart.flows import compare as comparing

    # The matrix products are too small to share: further threads would mostly spin.
    with threadpool_limits(1):
        found = comparing.compare(
            home,
            mutated=mutated,
            lineage=lineage,
            disease=disease,
            drug=drug,
            lines=lines,
            against=against,
            within=within,
        )
    for text in (found.description, *found.notes):
        print(printable(text) + ".", file=sys.stderr)
    with duckdb.connect() as connection:
        if html:
            from oncomart.warehouse.report.pages import comparison_page, write_page

            genes = connection.from_df(found.genes).to_arrow_table().to_pylist()
            with Home(home).connect() as db:
                page = comparison_page(db, found.description, found.notes, genes, found.group)
            write_page(html, page)
            print(f"Volcano plot: {html}", file=sys.stderr)
        print_rows(connection.from_df(found.genes), output_format)


COMMANDS = {"compare": compare}
