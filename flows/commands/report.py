"""`oncomart gene` and `oncomart report`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.report.card import gene_card
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.report.queries import Published
from oncomart.warehouse.store.home import Home


def gene(
    symbol: Annotated[str, typer.Argument(help="A symbol, an old symbol or an ID.")],
    file: Annotated[
        Path | None, typer.Argument(help="Where --html writes. Default: SYMBOL.html.")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Also write the card with plots.")] = False,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Show one gene's scores, and the evidence for and against."""
    if file and not html:
        raise typer.BadParameter("name one gene; a file is written only with --html")
    with Home(home).connect() as db:
        found = find_gene(db, symbol)
        release = Published(db)
        card = gene_card(release, found["gene_id"])
        print(card.text())
        if html:
            from oncomart.warehouse.report.pages import card_page, write_page

            name = re.sub(r"[^\w-]", "_", found["symbol"] or found["gene_id"])
            path = file or Path(f"{name}.html")
            write_page(path, card_page(release, card, found["gene_id"]))
            print(f"\nWith plots: {path}")


def report(
    output: Annotated[Path, typer.Option(metavar="FILE")] = Path("report.html"),
    home: HomeOption = None,
    with_samples: Annotated[
        bool,
        typer.Option(
            "--with-samples", help="Add each tumour's subtype. The file then names patients."
        ),
    ] = False,
    debug: DebugOption = False,
) -> None:
    """Write the published release's report, as one HTML file that names no patient."""
    from oncomart.warehouse.report.pages import report_page, write_page

    with Home(home).connect() as db:
        write_page(output, report_page(Published(db, with_samples)), is_private=with_samples)
    print(f"Report: {output}" + " (it identifies patients)" * with_samples)


COMMANDS = {"gene": gene, "report": report}
