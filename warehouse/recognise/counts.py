"""Drafts the entry of a count table: its sheet and library, or else its line and reference."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts.counts import NO_SAMPLES
from oncomart.warehouse.readers.counts.guides import read_library
from oncomart.warehouse.readers.counts.samples import REPLICATE_MARK, read_sheet
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.tables import Peek

ROLE = "screens.read_counts"
DEPMAPS_NAME = re.compile(r"(achilles|avana|ky|humagne)?_?raw_?readcounts|(avana|ky)readc", re.I)
_REFERENCE = re.compile(r"plasmid|pdna|library|initial|(?<![a-z])(t|d|day)[-_ ]?0(?!\d)", re.I)


def sample_places(table: Peek) -> list[int]:
    """The columns of counts, if the first rows hold two or more and no other numbers."""
    places = set(range(1, len(table.header))) - set(headers.places(table.header, NO_SAMPLES))
    cells = [(at, row[at]) for row in table.rows for at in places if at < len(row)]
    cells = [(at, cell) for at, cell in cells if cell not in ("", "NA")]
    filled = sorted({at for at, _ in cells})
    is_counts = all(re.fullmatch(r"\d+(\.0)?", cell) for _, cell in cells)
    return filled if is_counts and len(filled) > 1 else []


def draft_options(path: Path, table: Peek, others: Sequence[Path]) -> dict[str, Any]:
    """`others` are the files that could be its sheet or its library."""
    labels = {*table.header, *(row[0] for row in table.rows)}

    def best(key: str, read: Callable[[InputFile], pd.DataFrame | None], column: str) -> dict:
        scores = {}
        for other in others:
            with suppress(InputError):
                if (rows := read(InputFile(ROLE, path, options={key: other}))) is not None:
                    n_shared = len(labels.intersection(rows[column]))
                    # Libraries share guide names, so one that is named after the table wins.
                    is_namesake = other.name.startswith(path.name.partition(".")[0])
                    scores[other] = (n_shared > 0, is_namesake, n_shared)
        found = max(scores, key=scores.__getitem__, default=None)
        return {key: found} if found and scores[found][0] else {}

    options = best("samples", read_sheet, "sample") or _one_line(table)
    return options | best("library", read_library, "guide")


def _one_line(table: Peek) -> dict[str, Any]:
    """Only if the other columns differ by no more than a replicate's number."""
    names = [table.header[at] for at in sample_places(table)]
    references = [name for name in names if _REFERENCE.search(name)]
    if len(references) != 1:
        return {}
    stems = {REPLICATE_MARK.sub("", name) for name in names if name not in references}
    words = [
        word for word in min(stems, default="").split("_") if word not in references[0].split("_")
    ]
    line = {"line": words[0]} if len(stems) == 1 and words else {}
    return {**line, "reference": references}
