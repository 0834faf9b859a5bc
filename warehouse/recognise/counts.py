"""Drafts the entry of a count table: its sheet and library, or else its line and reference."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts import names
from oncomart.warehouse.readers.counts.counts import NO_SAMPLES
from oncomart.warehouse.readers.counts.guides import read_library
from oncomart.warehouse.readers.counts.samples import read_sheet
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.tables import Peek

ROLE = "screens.read_counts"
DEPMAPS_NAME = re.compile(r"(achilles|avana|ky|humagne)?_?raw_?readcounts|(avana|ky)readc", re.I)


@dataclass(frozen=True)
class DraftedSheet:
    """A sample sheet for `oncomart init` to write, from the names of a table's columns."""

    path: Path
    text: str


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

    def best(key: str, read: Callable[[InputFile], pd.DataFrame | None], *columns: str) -> dict:
        scores = {}
        for other in others:
            with suppress(InputError):
                if (rows := read(InputFile(ROLE, path, options={key: other}))) is not None:
                    n_shared = max(len(labels.intersection(rows[column])) for column in columns)
                    # Libraries share guide names, so one that is named after the table wins.
                    is_namesake = other.name.startswith(path.name.partition(".")[0])
                    scores[other] = (n_shared > 0, is_namesake, n_shared)
        found = max(scores, key=scores.__getitem__, default=None)
        return {key: found} if found and scores[found][0] else {}

    samples = pd.Series([table.header[at] for at in sample_places(table)], dtype="str")
    options = best("samples", read_sheet, "sample") or _sheet(path, samples) or _one_line(samples)
    return options | best("library", read_library, "guide", "sequence")


@contextmanager
def as_if_written(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The options with a drafted sheet in a temporary file, for the reader to check."""
    if not isinstance(sheet := options.get("samples"), DraftedSheet):
        yield options
        return
    with TemporaryDirectory() as folder:
        (path := Path(folder, sheet.path.name)).write_text(sheet.text, encoding="utf-8")
        yield options | {"samples": path}


def _sheet(path: Path, samples: pd.Series) -> dict[str, Any]:
    """Only if the names show arms. A first word that a day-0 column has is taken for a line."""
    is_start = samples.str.contains(names.REFERENCE)
    if is_start.all():
        return {}
    firsts = samples.map(lambda name: next(iter(names.words(name)), name))
    is_plasmid = samples.str.contains(names.PLASMID)
    is_line = firsts.isin(firsts[is_start & ~is_plasmid]) | (firsts[~is_start].nunique() == 1)
    is_line &= firsts.map(lambda word: names.control_rank([word]) is None)
    if not (knows_lines := is_line[~is_start].all()):
        firsts = pd.Series(path.name.partition(".")[0], samples.index)
    rows = pd.DataFrame({"sample": samples, "cell_line": firsts, "days": 0.0, "condition": ""})
    has_arms = False
    for _, own in samples[~is_start].groupby(firsts):
        parsed = names.parse_names(own)
        rows.loc[own.index, "days"] = parsed["days"]
        # Many sets of replicates with no word in common are more likely lines than arms.
        may_be_arms = knows_lines or parsed["arm"].nunique() == 2
        if names.names_a_control(parsed) or (may_be_arms and names.repeats_replicates(parsed)):
            has_arms = True
            rows.loc[own.index, "condition"] = parsed["arm"].replace("", "untreated")
            rows.loc[own.index, "replicate"] = parsed["pair"]
    rows.loc[is_start & (is_plasmid | ~firsts.isin(firsts[~is_start])), "cell_line"] = "pDNA"
    target = path.with_name(f"{path.name.partition('.')[0]}_samples.tsv")
    if not has_arms or target.exists():
        return {}
    return {"samples": DraftedSheet(target, rows.to_csv(sep="\t", index=False, float_format="%g"))}


def _one_line(samples: pd.Series) -> dict[str, Any]:
    """Only if the other columns differ by no more than a replicate's number."""
    is_start = samples.str.contains(names.REFERENCE)
    if is_start.sum() != 1:
        return {}
    (reference,) = samples[is_start]
    stems = set(names.stems(samples[~is_start]))
    words = [word for word in min(stems).split("_") if word not in reference.split("_")]
    line = {"line": words[0]} if len(stems) == 1 and words else {}
    if not line and not names.parse_names(samples[~is_start])["arm"].any():
        # `HAP1_T0` beside `HAP1_T18A`: the line is the word that all of them begin with.
        firsts = {next(iter(names.words(name)), name) for name in samples}
        line = {"line": firsts.pop()} if len(firsts) == 1 else {}
    return {**line, "reference": [reference]}
