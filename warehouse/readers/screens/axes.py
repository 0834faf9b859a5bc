"""The labels along the two sides of a matrix."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import HGNC_HEADERS, has_row_numbers
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.tables import (
    MISSING_WORDS,
    Column,
    MatrixBlock,
    Peek,
    find_columns,
    peek,
    read_matrix,
)
from oncomart.warehouse.readers.tables.cells import NUMBER

NO_ROWS = "the file has a header but no rows. Download or save it again"
# Best first: a row that names a screen and its line is the screen's, and a guide is not its gene.
_ROW_NAMES = (*headers.REPLICATE, *headers.SCREEN, *headers.LINE, *headers.GENE, *HGNC_HEADERS)
_ABOUT_LINES = (*headers.IS_DEFAULT, *headers.OMICS_PROFILE, *headers.LIBRARY, "Description")
# Numbers that tools write beside a gene's measurements.
_ABOUT_GENES = (
    *(*headers.GUIDE, "sgRNAs", "guides", "n_guides", "n_sgRNA", "num", "length", "gene_length"),
    *("chr", "chrom", "chromosome", "start", "end", "strand", "rank", "pvalue", "padj", "fdr"),
)
_ROW_NUMBERS = ("", "Unnamed: 0", "X", "V1", "index")
_WORD = re.compile(r"(?!inf(inity)?$)[^\W\d]", re.IGNORECASE)
_DECIMAL = re.compile(r"-?\d[.,]\d+([eE][-+]?\d+)?|-\d+([.,]\d+)?")
_NINES = 10.0 ** np.arange(3, 8) - 1
_STAND_INS = np.array([*_NINES, *-_NINES, -99, -999.9], np.float32)


@dataclass(frozen=True)
class Axes:
    """Which columns of a matrix file hold labels, and what the others are called."""

    file: InputFile
    known: Sequence[str]
    header: list[str]
    header_line: int
    label_places: list[int]
    name_places: list[int]
    """The column that names each row, and for a gene's symbol perhaps a second with its ID."""
    remarks: list[str]
    """Columns that are left out and counted."""

    @property
    def path(self) -> Path:
        return self.file.path

    @cached_property
    def column_numbers(self) -> list[int]:
        labels = set(self.label_places)
        return [place + 1 for place in range(len(self.header)) if place not in labels]

    @property
    def columns(self) -> list[str]:
        return [self.header[number - 1].removesuffix("|beta") for number in self.column_numbers]

    def blocks(self, sink: Sink) -> Iterator[tuple[list[str], MatrixBlock]]:
        """Each block of rows, with their names, and with NaN for stand-ins such as -9999."""
        block = None
        is_hgnc = bool(headers.places([self.header[self.name_places[0]]], HGNC_HEADERS))
        for block in read_matrix(self.path, self.label_places, self.known):
            cells = [self.labels(block, place) for place in self.name_places]
            names = [_row_name(*row) for row in zip(*cells, strict=True)]
            self._blank_stand_ins(block.values, sink)
            yield [f"HGNC:{n}" if is_hgnc and n.isdigit() else n for n in names], block
        if block is None:
            raise InputError(self.path, NO_ROWS)

    def labels(self, block: MatrixBlock, place: int) -> list[str]:
        cells = block.labels.column(self.label_places.index(place))
        return [cell or "" for cell in cells.to_pylist()]

    def count_remarks(self, sink: Sink) -> None:
        for name in self.remarks:
            sink.drop("not measurements (columns)", 1, name)

    def refuse_repeated_columns(self, what: str) -> None:
        columns = pd.Index(self.columns)
        repeated = columns[columns.duplicated() & (columns != "")]
        if len(repeated):
            problem = f"the {what} {repeated[0]!r} is there twice. Remove or rename one column"
            raise InputError(self.path, problem, self.header_line)

    def _blank_stand_ins(self, values: np.ndarray, sink: Sink) -> None:
        stand_ins = _stated_stand_ins(self.file)
        if len(large := values[np.abs(values) >= 99]):
            # Among other large values, as in TPM, 999 is a measurement.
            is_alone = np.isin(large[large > 0], _STAND_INS).all()
            stand_ins = np.append(stand_ins, _STAND_INS[(_STAND_INS < 0) | is_alone])
        if len(stand_ins) and (is_missing := np.isin(values, stand_ins)).any():
            example = f"{values[is_missing][0]:g}"
            sink.drop("stand-in for a missing value (cells)", int(is_missing.sum()), example)
            values[is_missing] = np.nan


def find_axes(file: InputFile) -> Axes:
    is_guides = file.role == "screens.guide_lfc"
    row_names = (*headers.GUIDE, *_ROW_NAMES) if is_guides else _ROW_NAMES
    known = [file.options["id"]] if "id" in file.options else row_names
    start = peek(file.path, known)
    header, text = start.header, _text_columns(start)
    if not start.rows:
        raise InputError(file.path, NO_ROWS)
    _stated_stand_ins(file)
    if not is_guides:
        _refuse_other_tables(file, start, text)
    names = [naming_column(file, start, row_names, "id")]
    if names[0] in headers.places(header, headers.SYMBOL):
        names += headers.places(header, headers.GENE_ID)[:1]
    labels = {*names, *headers.places(header, (*row_names, *_ABOUT_LINES))}
    labels |= {0} if has_row_numbers(start) else set(headers.places(header[:1], _ROW_NUMBERS))
    if excluded := file.options.get("exclude", ()):
        find_columns(file.path, [Column(name) for name in excluded])
    remarks = {*text, *headers.places(header, excluded)}
    # Where the columns are genes, RANK and END are aliases.
    about = headers.places(header, _ABOUT_GENES)
    has_gene_rows = names[0] in headers.places(header, headers.GENE)
    remarks |= {at for at in about if has_gene_rows or not header[at].isupper()}
    if any(name.endswith("|beta") for name in header):
        # MAGeCK MLE gives each line six columns, of which the beta score is the effect.
        remarks |= {at for at, name in enumerate(header) if not name.endswith("|beta")}
    left_out = [header[place] for place in sorted(remarks - labels)]
    axes = Axes(file, known, header, start.n_lines, sorted(labels | remarks), names, left_out)
    if mostly_match(_DECIMAL, axes.columns):
        problem = "the first row holds values. Add a header that names every column, even the first"
        raise InputError(file.path, problem, axes.header_line)
    if not axes.columns:
        problem = "there is no column of values. This role takes a matrix"
        raise InputError(file.path, problem, axes.header_line)
    return axes


def naming_column(file: InputFile, start: Peek, known: Sequence[str], option: str) -> int:
    """The column that names each row: by the option, by its header, or as the only one of text."""
    header = start.header
    if option in file.options:
        return header.index(
            find_columns(file.path, [Column(option, (file.options[option],))])[option]
        )
    if named := headers.places(header, known):
        return named[0]
    text = _text_columns(start)
    if any(row[0] and not re.fullmatch(NUMBER, row[0]) for row in start.rows):
        text = sorted({0, *text})
    # pandas and R give row names no header. Row numbers look the same, but have text beside them.
    if unnamed := [at for at in text if not header[at]]:
        return unnamed[0]
    if not header[0] and not (text and has_row_numbers(start)):
        return 0
    if len(text) != 1:
        which = " or ".join(repr(header[at]) for at in text[:4] or [0])
        problem = f"no header says which column names the rows: is it {which}?"
        raise InputError(file.path, f"{problem} Say so in the option `{option}`", start.n_lines)
    return text[0]


def _stated_stand_ins(file: InputFile) -> np.ndarray:
    try:
        return np.array(file.options.get("missing", []), np.float32)
    except ValueError:
        raise InputError(file.path, "the option `missing` takes numbers, such as -88") from None


def _refuse_other_tables(file: InputFile, start: Peek, text: list[int]) -> None:
    def has(names: Sequence[str]) -> bool:
        return any(at in text for at in headers.places(start.header, names))

    if "neg|lfc" in start.header:
        problem = "this is MAGeCK's test of one comparison. Put each line's `neg|lfc` in a column "
        problem += "under the line's name, or give the read counts"
    elif has(headers.GUIDE) and has(headers.GENE):
        problem = "it has a row for each guide, and this role takes one for each gene or line"
    elif has(headers.LINE) and has(headers.GENE):
        problem = "it has a row for each gene and line, and this role takes a matrix. Pivot it"
    else:
        return
    raise InputError(file.path, problem, start.n_lines)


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
