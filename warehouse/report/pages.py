"""The report, the gene card and other pages, as HTML files that hold all that they show."""

import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.report.answers import tumour, volcano
from oncomart.warehouse.report.card import FOOTNOTE, Card, gene_cards
from oncomart.warehouse.report.card_figures import card_figures
from oncomart.warehouse.report.embedding import as_json, zipped
from oncomart.warehouse.report.parts import Oncoprint, Section, Table
from oncomart.warehouse.report.queries import Database, Published, Row, grouped
from oncomart.warehouse.report.sections import (
    cancer_genes,
    co_occurrence,
    confidence,
    contrasts,
    copy_number,
    drugs,
    fusions,
    inputs,
    mutations,
    screens,
    sectors,
    signatures,
    survival,
    targets,
    tumours,
)
from oncomart.warehouse.report.words import sentence
from oncomart.warehouse.results import FORMULA, printable

OPENING = '<!doctype html>\n<html lang="en" data-generator="oncomart">'
# The reader's own experiment comes first.
SECTIONS = (
    contrasts, screens, targets, drugs, confidence,
    mutations, copy_number, fusions, co_occurrence, signatures, survival,
    cancer_genes, tumours, sectors, inputs,
)  # fmt: skip
CARDS_PER_BUNDLE, MOST_TUMOURS = 500, 100
# A search for a gene looks in these columns. The second kind holds lists of symbols.
GENE_COLUMNS = ("symbol", "other_symbol", "symbol_5p", "symbol_3p")
LIST_COLUMNS = ("genes", "hit_symbols")
# As everywhere, a name means the genes that bear it with the lowest `trust`.
GENE_NAMES = """
    with best as (
        select upper(alias) as alias, symbol from core.gene_aliases join core.genes using (gene_id)
        qualify trust = min(trust) over (partition by upper(alias))
    ),
    meanings as (select alias, list_sort(list(distinct symbol)) as symbols from best group by alias)
    select symbols, list(alias order by alias) as aliases from meanings
    where alias in (select alias from best where symbol in (select unnest($symbols)))
    group by symbols order by symbols
"""


def report_page(db: Published) -> str:
    sections = [section for module in SECTIONS if (section := module.section(db))]
    # Without a selective dependency, the table of targets only gathers the other sections' scores.
    if not targets.has_selective(db):
        sections.sort(key=lambda section: section.id in ("targets", "confidence", "inputs"))
    gene_ids = _values(sections, ("gene_id", "other_gene_id"))
    bundles = _bundles(gene_cards(db, sorted(gene_ids)))
    return _page(db, db.release()["name"], sections, "report.html", bundles=bundles)


def card_page(db: Published, card: Card, gene_id: str) -> str:
    figures = card_figures(db, gene_id)
    sections = [Section("evidence", "The evidence", [], figures)] if figures else []
    return _page(db, card.title, sections, "card.html", card=card)


def comparison_page(
    release: Database, title: str, notes: list[str], genes: list[Row], group: list[str]
) -> str:
    """`group` holds the IDs of the lines that were compared with the others."""
    db = Published(release)
    query = "from core.models where model_id in (select unnest($group)) order by name, model_id"
    lines = [line["name"] or line["model_id"] for line in db.rows(query, group=group)]
    title = db.hide(title)
    return _page(db, title, [volcano(title, lines, genes, list(map(db.hide, notes)))])


def tumour_page(
    release: Database,
    notes: list[str],
    calls: list[Row],
    probabilities: list[Row],
    evidence: list[Row],
) -> str:
    """From the frames of a classification. Each of a few tumours has its section."""
    if len(calls) > MOST_TUMOURS:
        raise OncomartError(
            f"--html shows at most {MOST_TUMOURS} tumours, and the files hold {len(calls):,}. "
            "Name fewer files, or use --format csv"
        )
    odds, reasons = grouped(probabilities, "sample_id"), grouped(evidence, "sample_id")
    sections = [
        tumour(place, call, odds.get(call["sample_id"], []), reasons.get(call["sample_id"], []))
        for place, call in enumerate(calls)
    ]
    db = Published(release, with_samples=True)
    sections.append(
        Section(
            "model",
            "How far to trust a prediction",
            [*map(sentence, notes), *tumours.accuracy(db)],
            [],
        )
    )
    return _page(db, "Tumour subtype", sections)


def _page(
    db: Published, title: str, sections: list[Section], template: str = "page.html", **values: Any
) -> str:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.filters["as_json"] = as_json
    templates.tests["table"] = lambda part: isinstance(part, Table)
    templates.tests["oncoprint"] = lambda part: isinstance(part, Oncoprint)
    return OPENING + templates.get_template(template).render(
        title=title,
        sections=sections,
        release=db.release(),
        with_samples=db.with_samples,
        footnote=FOOTNOTE,
        shared={
            "formula": FORMULA.pattern,
            "gene_columns": GENE_COLUMNS + LIST_COLUMNS,
            "list_columns": LIST_COLUMNS,
            "gene_names": _gene_names(db, sections),
        },
        # Never read as a template: minified code is full of braces.
        verbatim=lambda name: Markup(files(__package__).joinpath(name).read_text("utf-8")),
        **values,
    )


def write_page(path: Path, text: str, *, is_private: bool = False) -> None:
    """Replaces an earlier page of ours, whole or not at all, and no other file."""
    path = path.resolve()
    if path.exists():
        if not path.is_file():
            raise InputError(path, "it is not a file. Choose another name")
        with path.open("rb") as existing:
            if existing.read(len(OPENING)) not in (OPENING.encode(), b""):
                raise InputError(path, "it exists and is no oncomart page. Choose another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can enter the folder, so nobody opens the page before it has its mode.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".oncomart-") as folder:
        draft = Path(folder) / "page"
        draft.write_text(text, encoding="utf-8")
        if is_private:
            draft.chmod(0o600)
        draft.replace(path)


def _values(sections: list[Section], keys: tuple[str, ...]) -> set[str]:
    """All that the sections' tables hold in these columns."""
    return {
        value
        for section in sections
        for part in section.parts
        if isinstance(part, Table)
        for column in part.columns
        if column["key"] in keys
        for value in column["values"]
        if value is not None
    }


def _gene_names(db: Published, sections: list[Section]) -> Row:
    """The other names of the page's genes, for its search."""
    symbols = _values(sections, GENE_COLUMNS)
    symbols |= {name for cell in _values(sections, LIST_COLUMNS) for name in cell.split(", ")}
    for section in sections:
        symbols.update(*(part.symbols for part in section.parts if isinstance(part, Oncoprint)))
    found = db.columns(GENE_NAMES, symbols=sorted(symbols)) if symbols else {}
    return zipped(list(zip(*found.values(), strict=True)))


def _bundles(cards: dict[str, Card]) -> list[Row]:
    """Zipped in runs of sorted genes, so that opening one unpacks only its own run."""
    plain = [
        (gene_id, card.title, card.subtitle, list(card.sections.items()))
        for gene_id, card in cards.items()
    ]
    runs = (plain[n : n + CARDS_PER_BUNDLE] for n in range(0, len(plain), CARDS_PER_BUNDLE))
    return [{"first": run[0][0], **zipped(run)} for run in runs]
