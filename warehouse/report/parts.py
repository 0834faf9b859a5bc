"""What a page is made of. The browser draws each figure from the options of Observable Plot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import listed, sentence, step_name

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY, GREY, INK = "#cc79a7", "#56b4e9", "#9aa0a6", "#202124"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, "#b8a800")
# Each mutation's effect on the protein, gravest first.
EFFECTS = {"truncating": INK, "missense": SKY, "inframe": ORANGE, "unknown": PURPLE}
NO_SECTION = r"^the manifest has no `\w+` section$"
SKIPS_SHOWN = 3
# A panel of this `leastWidth` never has another beside it.
PAGE_WIDE = 2000

Columns = dict[str, tuple[str, str]]
"""Each column's heading, and help that needs no other column. A heading in brackets is hidden."""
Views = dict[str, dict[str, object]]
GENE: Columns = {"symbol": ("Gene", "The gene's approved symbol.")}
GENE_ID: Columns = {"gene_id": ("[Gene ID]", "The gene's ID, which is the same in every release.")}
FDR: Columns = {
    "fdr": (
        "FDR",
        "The false discovery rate: the share of results as strong as this one that chance would "
        "give.",
    )
}
CAUTION: Columns = {
    "needs_caution": (
        "Needs caution",
        "Whether the gene's CRISPR profile may be an artefact. It is blank where the release "
        "cannot tell.",
    )
}


@dataclass(frozen=True)
class Figure:
    title: str
    reading: str
    """How to read it."""
    panels: list[Row]
    legend: dict[str, str] = field(default_factory=dict)
    """The colour of each value of the marks' `fill` or `stroke`."""
    is_wide: bool = False
    terms: dict[str, str] = field(default_factory=dict)
    """What its labels mean."""
    n_shown: int | None = None
    """So many panels are drawn at first, and the reader can choose the others by their headings."""


@dataclass(frozen=True)
class Oncoprint(Figure):
    """Its panels are made in the browser, from the `donors`."""

    donors: Row = field(default_factory=dict)
    symbols: Sequence[str] = ()


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    noun: str
    columns: list[Row]
    views: Views = field(default_factory=dict)
    """Ready filters, as the page's address spells them."""
    is_private: bool = False
    """What is typed into it stays out of the address."""
    is_prose: bool = False
    """Its cells are sentences, which a phone shows one below the other."""


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    findings: list[str]
    parts: Sequence[Figure | Table | None]
    headline: tuple[str, str] | None = None
    """A number and what it counts, for the top of the page."""
    credit: str = ""


def mark(kind: str, data: Iterable[Any], **options: Any) -> Row:
    """One of Plot's marks, or one of ours.

    `labels` writes the text of the `first` rows, clear of all rows' points. `ticks` writes as many
    texts along the x axis as fit.
    """
    return {"kind": kind, "data": list(data), "options": options}


def panel(*marks: Row, **options: Any) -> Row:
    """Plot's options, `heading` and `leastWidth`. `rows` and `columns` are an axis's categories."""
    return {"marks": marks, **options}


def axis(label: str, *domain: float, **options: Any) -> Row:
    return {"label": label, **({"domain": domain} if domain else {}), **options}


def rule(along: str, value: float) -> Row:
    return mark(f"rule{along.upper()}", [value], stroke=GREY, strokeDasharray="3 3")


def bars(rows: list[Row], x: Row, *marks: Row, **options: Any) -> Row:
    """A bar of each row's `value`, beside its `name`."""
    look = {"x": "value", "y": "name", "fill": BLUE, "tip": True} | options
    return panel(mark("barX", rows, **look), *marks, rows=[row["name"] for row in rows], x=x)


def heatmap(cells: list[Row], rows: list[str], columns: list[str], **options: Any) -> Row:
    """Of each cell's `value`, from 0 to 1, at its `row` and `column`."""
    place = {"x": "column", "y": "row"}
    numbers = [
        cell | {"text": f"{cell['value']:.2f}".removeprefix("0"), "is_dark": cell["value"] > 0.6}
        for cell in cells
    ]
    return panel(
        mark("cell", cells, **place, fill="value", inset=0.5),
        *(
            mark("text", part, **place, text="text", fill="white" if is_dark else INK, fontSize=10)
            for is_dark, part in grouped(numbers, "is_dark").items()
        ),
        rows=rows,
        columns=columns,
        color={"type": "linear", "scheme": "blues", "domain": (0, 1)},
        **options,
    )


def palette(names: Iterable[str]) -> dict[str, str]:
    return {name: PALETTE[place % len(PALETTE)] for place, name in enumerate(names)}


def table(
    name: str,
    title: str,
    noun: str,
    found: Mapping[str, Sequence[Any]],
    columns: Columns,
    views: Views | None = None,
    **options: bool,
) -> Table | None:
    """Of those `columns` that hold a value in `found`. None if there is no row."""
    filled = [
        {
            "key": key,
            "heading": heading.removeprefix("[").removesuffix("]"),
            "is_hidden": heading.startswith("[") or (key == "subtype" and {*found[key]} == {"all"}),
            "help": text,
            "values": found[key],
        }
        for key, (heading, text) in columns.items()
        if any(value is not None for value in found.get(key, ()))
    ]
    return Table(name, title, noun, filled, views or {}, **options) if filled else None


def by_column(rows: list[Row]) -> dict[str, list[Any]]:
    return {key: [row[key] for row in rows] for key in (rows[0] if rows else ())}


def skipped(db: Published, steps: str) -> list[str]:
    """Sentences on the skipped steps whose names match, unless nobody asked for them."""
    query = """
        from meta.skipped
        where regexp_matches(step, $steps) and not regexp_matches(reason, $unasked) order by step
    """
    reasons = grouped(db.rows(query, steps=steps, unasked=NO_SECTION), "reason")
    said = [
        sentence(f"Skipped {listed((step_name(row['step']) for row in rows), 3)}: {reason}")
        for reason, rows in reasons.items()
    ]
    if len(said) > SKIPS_SHOWN + 1:
        said[SKIPS_SHOWN:] = [f"{len(said) - SKIPS_SHOWN} more skips are listed under Inputs."]
    return said
