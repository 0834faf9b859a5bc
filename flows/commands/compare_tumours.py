"""`oncomart compare-tumours`."""

import sys
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.flows.commands.sql import Format, print_rows
from oncomart.warehouse.results import printable
from oncomart.warehouse.store.home import Home

# The columns of each table that fit a terminal, and how many rows it shows at most.
SHOWN = {
    "gene": "symbol, n_group, n_others, group_share, others_share, odds_ratio, fdr, burden_fdr",
    "signature": "signature, n_group, n_others, group_share, others_share, fdr",
    "survival": "endpoint, n_events, hazard_ratio, hazard_ratio_low, hazard_ratio_high, "
    "is_age_adjusted, fdr, reason",
}
MOST_SHOWN = 25


def compare_tumours(
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="A clinical column. Numbers are cut at their median."),
    ] = None,
    value: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The group's value in that column.")
    ] = None,
    altered: Annotated[
        str | None, typer.Option(metavar="GENE", help="The donors in whom this gene is altered.")
    ] = None,
    subtype: Annotated[
        str | None, typer.Option(metavar="NAME", help="The donors of this subtype.")
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The other subtype or value. By default, all the rest."),
    ] = None,
    within: Annotated[
        str | None, typer.Option(metavar="SUBTYPE", help="Use only donors of this subtype.")
    ] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with plots.")
    ] = None,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Find the genes, signatures and survival that differ between two groups of donors."""
    from oncomart.flows import compare_tumours as comparing

    found = comparing.compare_tumours(
        home, by=by, value=value, altered=altered, subtype=subtype, against=against, within=within
    )
    for text in (found.description, *found.notes):
        print(printable(text) + ".", file=sys.stderr)
    frames = {"gene": found.genes, "signature": found.signatures, "survival": found.survival}
    with duckdb.connect() as connection:
        for kind, frame in (frames | {"curves": found.curves}).items():
            connection.register(kind, frame)
        if html:
            from oncomart.warehouse.report.pages import write_page
            from oncomart.warehouse.report.tumour_groups import groups_page

            with Home(home).connect() as db:
                page = groups_page(db, connection, found.description, found.names, found.notes)
            write_page(html, page)
            print(f"Page: {html}", file=sys.stderr)
        if output_format is Format.table:
            _print_findings(connection, {kind: len(frame) for kind, frame in frames.items()})
        else:
            parts = (f"select '{kind}' as kind, * from {kind}" for kind in frames)
            print_rows(connection.sql(" union all by name ".join(parts)), output_format)


def _print_findings(connection: duckdb.DuckDBPyConnection, sizes: dict[str, int]) -> None:
    from oncomart.ml.clinical.cohort import FDR

    for kind in ("gene", "signature"):
        rows = connection.sql(f"select {SHOWN[kind]} from {kind} where fdr < {FDR}")
        n_found = len(rows.fetchall())
        more = " --format csv lists them all." if n_found > MOST_SHOWN else ""
        said = f"{n_found:,} of {sizes[kind]:,} differ at an FDR below {FDR}.{more}"
        print(f"{kind.capitalize()}s: {said if sizes[kind] else 'there are none to test.'}")
        if n_found:
            print_rows(rows.limit(MOST_SHOWN), Format.table)
    if sizes["survival"]:
        print("Survival: a hazard ratio above 1 means that the first group does worse.")
        print_rows(connection.sql(f"select {SHOWN['survival']} from survival"), Format.table)
    else:
        print("Survival: no clinical table gives these donors an outcome.")


COMMANDS = {"compare-tumours": compare_tumours}
