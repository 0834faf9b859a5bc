"""The labels along the two sides of a matrix."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import Sink
from oncomart.warehouse.readers.genes.identifiers import has_row_numbers
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.tables import MISSING_WORDS, MatrixBlock, Peek, peek, read_matrix

NO_ROWS = "the file has a header but no rows. Download or save it again"
# Best first: a row that names a screen and its line is the screen's, and a guide is not its gene.
_ROW_NAMES = (*headers.GUIDE, *headers.REPLICATE, *headers.SCREEN, *headers.LINE, *headers.GENE)
_ANNOTATIONS = (*headers.IS_DEFAULT, *headers.OMICS_PROFILE, *headers.LIBRARY, "Description")
_ROW_NUMBERS = ("", "Unnamed: 0", "X", "V1", "index")
_WORD = re.compile(r"(?!inf(inity)?$)[^\W\d]", re.IGNORECASE)


@dataclass(frozen=True)
class Axes:
    """Which columns of a matrix file hold labels, and what the others are called."""

    path: Path
    header: list[str]
    header_line: int
    label_places: list[int]
    name_places: list[int]
    """The column that names each row, and for a gene's symbol perhaps a second with its ID."""
    remarks: list[str]
    """Columns of text under a header of no known meaning."""

    @property
    def column_numbers(self) -> list[int]:
        return [place + 1 for place in range(len(self.header)) if place not in self.label_places]

    @property
    def columns(self) -> list[str]:
        return [self.header[number - 1] for number in self.column_numbers]

    def blocks(self) -> Iterator[tuple[list[str], MatrixBlock]]:
        """Each block of rows, with their names."""
        block = None
        for block in read_matrix(self.path, self.label_places):
            cells = [self.labels(block, place) for place in self.name_places]
            yield [_row_name(*row) for row in zip(*cells, strict=True)], block
        if block is None:
            raise InputError(self.path, NO_ROWS)

    def labels(self, block: MatrixBlock, place: int) -> list[str]:
        cells = block.labels.column(self.label_places.index(place))
        return [cell or "" for cell in cells.to_pylist()]

    def count_remarks(self, sink: Sink) -> None:
        for name in self.remarks:
            sink.drop("text, not measurements (columns)", 1, name)

    def refuse_repeated_columns(self, what: str) -> None:
        columns = pd.Index(self.columns)
        repeated = columns[columns.duplicated() & (columns != "")]
        if len(repeated):
            problem = f"the {what} {repeated[0]!r} is there twice. Remove or rename one column"
            raise InputError(self.path, problem, self.header_line)


def find_axes(path: Path) -> Axes:
    start = peek(path)
    header = start.header
    named = headers.places(header, _ROW_NAMES)
    text = _text_columns(start)
    unnamed = [place for place in text if not header[place] or has_row_numbers(start)]
    names = (named or unnamed or [0])[:1]
    if names[0] in headers.places(header, headers.SYMBOL):
        names += headers.places(header, headers.GENE_ID)[:1]
    labels = {*names, *named, *headers.places(header, _ANNOTATIONS)}
    labels |= set(headers.places(header[:1], _ROW_NUMBERS))
    remarks = [header[place] for place in text if place not in labels]
    axes = Axes(path, header, len(start.preamble) + 1, sorted({*labels, *text}), names, remarks)
    if not axes.columns:
        problem = "there is no column of values. This role takes a matrix"
        raise InputError(path, problem, axes.header_line)
    return axes


def mostly_match(pattern: re.Pattern[str], labels: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(label)) for label in labels) > len(labels)


def line_axis(labels: Sequence[str], numbers: Sequence[int], lines_in_rows: bool) -> pd.DataFrame:
    """Rows of `raw.matrix_lines`. `numbers` are the labels' lines or columns in the file."""
    return pd.DataFrame(
        {
            "lines_in_rows": lines_in_rows,
            "position": range(1, len(labels) + 1),
            "number_in_file": numbers,
            "line_label": [label or None for label in labels],
        }
    )


def _text_columns(start: Peek) -> list[int]:
    """Those that begin with words only. One word among numbers is a fault, not a remark."""
    places = []
    for place, (_, *cells) in enumerate(zip(start.header, *start.rows, strict=False)):
        filled = [cell for cell in cells if cell.lower() not in MISSING_WORDS]
        if len(filled) > 1 and all(map(_WORD.match, filled)):
            places.append(place)
    return places


def _row_name(name: str, gene_id: str = "") -> str:
    return name if gene_id.lower() in MISSING_WORDS or name.endswith(")") else f"{name} ({gene_id})"
