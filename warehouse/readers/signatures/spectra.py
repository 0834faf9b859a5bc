"""Reads a matrix that has the 96 contexts of single-base substitutions on either of its sides."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import peek, read_matrix
from oncomart.warehouse.readers.tables.columns import SUMMARY

CONTEXTS = sorted(
    f"{before}[{change}]{after}"
    for change in ("C>A", "C>G", "C>T", "T>A", "T>C", "T>G")
    for before in "ACGT"
    for after in "ACGT"
)
ASSAYS = GENOME, EXOME = "genome", "exome"
_CORNERS = ("Type", "MutationType", "Substitution Type", "Trinucleotide", "sample", CONTEXTS[0])
# A[C>T]G is also written A.C.T.G by R, ACGT by ICAMS, and as C>T and ACG in two columns by PCAWG.
_SPELLINGS = (
    r"(?P<before>.)[\[(.](?P<ref>.)[>.](?P<alt>.)[\]).](?P<after>.)",
    r"(?P<before>.)(?P<ref>.)(?P<after>.)>?(?P<alt>.)",
    r"(?P<ref>.)>(?P<alt>.)[ _:](?P<before>.)(?P=ref)(?P<after>.)",
)
# Only such a cell makes a column one of labels, so that a stray word cannot hide a sample.
_LABEL = re.compile(r"[ACGT][][ACGT()>._: ]{2,}", re.IGNORECASE)


def context_of(*labels: str | None) -> str | None:
    """The context that one of a row's labels names, or that they name together."""
    texts = [label.upper() for label in labels if label]
    for text in (*texts, " ".join(texts)):
        for found in filter(None, (re.fullmatch(spelling, text) for spelling in _SPELLINGS)):
            if (context := "{before}[{ref}>{alt}]{after}".format_map(found)) in CONTEXTS:
                return context
    return None


def given_assay(file: InputFile) -> str | None:
    if (assay := file.options.get("assay")) not in (None, *ASSAYS):
        raise InputError(file.path, f"the option `assay` is {assay!r}. Write genome or exome.")
    return assay


def label_columns(path: Path) -> tuple[list[int], bool]:
    """The columns that hold no numbers, and whether the contexts stand in the header."""
    start = peek(path, _CORNERS)
    is_context = [context_of(name) is not None for name in start.header]
    if sum(is_context) > len(is_context) / 2:
        if is_context[0]:
            raise InputError(path, "the first column must name each row, but it is a context.")
        return [at for at, found in enumerate(is_context) if not found], True
    for row in start.rows[:1]:
        places = [at for at, cell in enumerate(row) if _LABEL.fullmatch(cell)]
        if context_of(*(row[at] for at in places)):
            # R and pandas number the rows in a first column without a header.
            places = places if start.header[0] else sorted({0, *places})
            return places, False
    problem = "neither the rows nor the columns are named as contexts, such as A[C>T]G."
    raise InputError(path, f"{problem} Give the matrix of 96 single-base substitutions (SBS96).")


def read_spectra(path: Path, sink: Sink) -> pd.DataFrame:
    """One row per sample or signature, with a column for each of `CONTEXTS` in that order."""
    places, is_transposed = label_columns(path)
    header = [name for at, name in enumerate(peek(path, _CORNERS).header) if at not in places]
    labels, rows = [], []
    for block in read_matrix(path, places, _CORNERS):
        sink.count(len(block.lines))
        cells = zip(*(column.to_pylist() for column in block.labels.columns), strict=True)
        for label, values, line in zip(cells, block.values, block.lines, strict=True):
            name = label[0] if is_transposed else context_of(*label)
            if re.match(SUMMARY, label[0] or ""):
                sink.drop("total, note or repeated header", 1, label[0])
                continue
            if name is None:
                problem = "has no name" if is_transposed else "is not one of the 96 contexts"
                raise InputError(path, f"this row {problem}.", int(line))
            if not (values >= 0).all():
                column = header[int(np.argmin(values >= 0))]
                problem = f"the cell in column {column!r} is blank or negative. Write 0 for none."
                raise InputError(path, problem, int(line))
            labels.append(name)
            rows.append(values)
    if not rows or not header:
        raise InputError(path, "the table holds no numbers.")
    frame = pd.DataFrame(np.array(rows, float), index=labels, columns=header)
    frame = frame.rename(columns=context_of) if is_transposed else frame.T
    frame = frame[[not re.match(SUMMARY, name) for name in frame.index]]
    _refuse_repeats(path, [*frame.index])
    _refuse_repeats(path, [*frame.columns])
    if lacking := [context for context in CONTEXTS if context not in frame]:
        problem = f"{len(lacking)} of the 96 contexts are missing, such as {lacking[0]}."
        raise InputError(path, f"{problem} Is the file cut off?")
    return frame[CONTEXTS]


def _refuse_repeats(path: Path, names: Sequence[str]) -> None:
    for name, count in Counter(names).items():
        if not name:
            raise InputError(path, "a column of numbers has no header.")
        if count > 1:
            raise InputError(path, f"{name!r} stands {count} times. Keep one.")
