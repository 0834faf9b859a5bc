"""`oncomart classify`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import duckdb
import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.flows.commands.sql import Format, print_rows
from oncomart.warehouse.results import printable
from oncomart.warehouse.store.home import Home

# The closest subtype of a tumour that is unlike all of them would read as a prediction.
COLUMNS = """
    sample_id, predicted, probability, runner_up, runner_up_probability, reason, n_calls, evidence,
    if(reason is null or reason like 'ambiguous%', likeliest, null) as likeliest
"""


def _words(text: str) -> dict[str, str]:
    """A mapping as a manifest spells it. The braces may be left out."""
    import yaml

    try:
        # This loader keeps every word as text, so that `1` and `no` can be mapped too.
        found = yaml.load(text if text.lstrip()[:1] == "{" else f"{{{text}}}", yaml.BaseLoader)
    except yaml.YAMLError:
        found = None
    if not isinstance(found, dict) or not all(m and isinstance(m, str) for m in found.values()):
        raise typer.BadParameter("give each word and its meaning, as in '{word: meaning, ...}'")
    return found


def _words_option(meaning: str) -> Any:
    return typer.Option(metavar="MAPPING", parser=_words, help=f"As in '{{word: {meaning}}}'.")


def classify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="VCF or MAF files.")],
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    chain: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A UCSC chain from the other genome build.")
    ] = None,
    sample: Annotated[
        str | None, typer.Option(metavar="NAME", help="The tumour's name, or its column in a VCF.")
    ] = None,
    normal: Annotated[
        str | None, typer.Option(metavar="NAME", help="The normal's column in a VCF, or `none`.")
    ] = None,
    sample_features: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The tumours' features, as in the release.")
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A FASTA file. Default: the release's.")
    ] = None,
    contexts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The tumours' 96 contexts, for signatures.")
    ] = None,
    panel: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The genes or regions of the tumours' gene panel."),
    ] = None,
    copy_number: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Segments or gene-level calls. May be repeated."),
    ] = None,
    fusions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Gene fusions. May be repeated.")
    ] = None,
    structural_variants: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="BEDPE or VCF. May be repeated.")
    ] = None,
    consequences: Annotated[Any, _words_option("stop_gained")] = None,
    statuses: Annotated[Any, _words_option("somatic")] = None,
    alleles: Annotated[Any, _words_option('"-"')] = None,
    passes: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word of FILTER that passes. May be repeated."),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page on each tumour.")
    ] = None,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Predict the subtype of new tumours with the published release's model, or say why not."""
    from oncomart.flows.classify import classify as classify_files
    from oncomart.flows.signatures import with_signatures

    found = classify_files(
        files,
        home,
        chain=chain,
        sample=sample,
        normal=normal,
        sample_features=sample_features,
        reference=reference,
        contexts=contexts,
        panel=panel,
        copy_number=copy_number or (),
        fusions=fusions or (),
        structural_variants=structural_variants or (),
        consequences=consequences,
        statuses=statuses,
        alleles=alleles,
        passes=passes or (),
    )
    for reason, n_rows in found.dropped.to_numpy():
        print(f"Left out {n_rows:,} rows: {reason}", file=sys.stderr)
    for note in found.notes:
        print(printable(f"Note: {note}"), file=sys.stderr)
    with duckdb.connect() as connection:
        if html:
            from oncomart.warehouse.report.pages import tumour_page, write_page

            frames = (found.calls, found.probabilities, found.evidence)
            rows = [connection.from_df(frame).to_arrow_table().to_pylist() for frame in frames]
            with Home(home).connect() as db:
                write_page(html, tumour_page(db, found.notes, *rows), is_private=True)
            print(f"Page: {html} (it identifies patients)", file=sys.stderr)
        calls = connection.from_df(found.calls).select(COLUMNS)
        print_rows(with_signatures(calls, found.signatures), output_format)


COMMANDS = {"classify": classify}
