"""The report, the gene card and other pages, as HTML files that hold all that they show."""

import base64
import gzip
import json
import math
import tempfile
from decimal import Decimal
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.report.answers import tumour, volcano
from oncomart.warehouse.report.card import FOOTNOTE, Card, gene_cards
from oncomart.warehouse.report.card_figures import card_figures
from oncomart.warehouse.report.parts import Figure, Section, Table
from oncomart.warehouse.report.queries import Database, Published, Row, grouped
from oncomart.warehouse.report.sections import (
    cancer_genes,
    confidence,
    inputs,
    mutations,
    screens,
    sectors,
    targets,
    tumours,
)
from oncomart.warehouse.report.words import sentence
from oncomart.warehouse.results import FORMULA, printable

OPENING = '<!doctype html>\n<html lang="en" data-generator="oncomart">'
SECTIONS = (targets, screens, confidence, mutations, cancer_genes, tumours, sectors, inputs)
CARDS_PER_BUNDLE, MOST_TUMOURS = 500, 100


def report_page(db: Published) -> str:
    sections = [section for module in SECTIONS if (section := module.section(db))]
    gene_ids = {
        gene_id
        for section in sections
        for table in section.parts
        if isinstance(table, Table)
        for column in table.columns
        if column["key"] == "gene_id"
        for gene_id in column["values"]
    }
    bundles = _bundles(gene_cards(db, sorted(gene_ids)))
    return _page(db, db.release()["name"], sections, "report.html", bundles=bundles)


def card_page(db: Published, card: Card, gene_id: str) -> str:
    figures = card_figures(db, gene_id)
    sections = [Section("evidence", "The evidence", [], figures)] if figures else []
    return _page(db, card.title, sections, "card.html", card=card)


def comparison_page(release: Database, title: str, notes: list[str], genes: list[Row]) -> str:
    db = Published(release)
    return _page(db, db.hide(title), [volcano(genes, list(map(db.hide, notes)))])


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
            "model", "How far to trust a call", [*map(sentence, notes), *tumours.accuracy(db)], []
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
    templates.filters["as_json"] = _as_json
    templates.tests["table"] = lambda part: isinstance(part, Table)
    return OPENING + templates.get_template(template).render(
        title=title,
        sections=sections,
        release=db.release(),
        with_samples=db.with_samples,
        footnote=FOOTNOTE,
        formula=FORMULA.pattern,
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


def _bundles(cards: dict[str, Card]) -> list[Row]:
    """Gzipped in runs of sorted genes, so that opening one unpacks only its own run."""
    plain = [
        (gene_id, card.title, card.subtitle, list(card.sections.items()))
        for gene_id, card in cards.items()
    ]
    runs = (plain[n : n + CARDS_PER_BUNDLE] for n in range(0, len(plain), CARDS_PER_BUNDLE))
    return [
        {
            "first": run[0][0],
            "cards": base64.b64encode(gzip.compress(json.dumps(run).encode(), 6, mtime=0)).decode(),
        }
        for run in runs
    ]


def _as_json(value: object) -> Markup:
    """For a script element, which `<` could end."""
    text = json.dumps(_plain(value), separators=(",", ":"))
    return Markup(text.replace("<", r"\u003c"))


def _plain(value: Any) -> Any:
    """With six digits to a number, and no character that a saved SVG may not hold."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float | Decimal):
        return float(f"{value:.6g}") if math.isfinite(value) else None
    if isinstance(value, str):
        return "\n".join(map(printable, value.split("\n"))) if "\n" in value else printable(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Figure):
        # As pairs, since JavaScript moves keys that look like numbers to the front.
        value = vars(value) | {"legend": list(value.legend.items())}
    elif isinstance(value, Table):
        value = vars(value) | {"columns": list(map(_packed, value.columns))}
    return {key: _plain(item) for key, item in value.items()}


def _packed(column: Row) -> Row:
    """A column that repeats itself holds each value once, and then their places."""
    places = {value: place for place, value in enumerate(dict.fromkeys(column["values"]))}
    if len(places) > len(column["values"]) / 4:
        return column
    return column | {"levels": list(places), "values": [places[v] for v in column["values"]]}
