"""Finds the delimiter and the header in the first lines of a delimited file."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_high

# In order of preference: a semicolon file holds commas too, and a tab file may hold both.
DELIMITERS = "\t;,"
# A known header is looked for this many rows below the first row that is as wide as the table.
_TITLE_ROWS = 5
_SENTENCE_WORDS = 3
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
_DECIMAL_POINT = re.compile(r"[-+]?(?![1-9]\d{0,2}\.\d{3}$)\d*\.\d+([eE][-+]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Layout:
    header: list[str]
    """Without a header row, one empty name for each column."""
    preamble: list[str]
    rows: list[list[str]]
    """The first few, as text."""
    width: int
    """The cells of a row, with any unnamed and empty ones at its end, which `header` lacks."""
    n_lines: int = 1
    """The lines that come before the first row."""
    delimiter: str = ","
    decimal_comma: bool = False


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    start: int
    end: int

    @property
    def used(self) -> int:
        return _used(self.cells)

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


def header_key(header: str) -> str:
    """What two spellings of a header share: `Gene Symbol`, `GENE_SYMBOL`, `#gene.symbol`."""
    plain = unicodedata.normalize("NFKC", header)
    return re.sub(r"[\s_.\-]+", "", plain.strip().lstrip("#")).casefold()


def find_layout(lines: Sequence[str], known: Collection[str], has_header: bool) -> Layout:
    """`lines` must hold some text besides delimiters."""
    keys = {header_key(name) for name in known} - {""}
    present = [mark for mark in DELIMITERS if any(mark in line for line in lines)] or [","]
    readings = {mark: _split(lines, mark) for mark in present}
    delimiter = max(readings, key=lambda mark: _fit(readings[mark], keys))
    rows = readings[delimiter]
    width = _usual_width(rows)[0]
    first = _first_table_row(rows, width)
    if has_header:
        at = _known_header(rows, first, keys)
        at = _unknown_header(rows, first, width) if at is None else at
        body = [row for row in rows[at + 1 :] if not is_comment(row.cells, width)]
        header, start, end = rows[at].cells, rows[at].start, rows[at].end
        if _lacks_corner(header, body, delimiter, lines[start]):
            header = ["", *header]
    else:
        body = [row for row in rows[first:] if not is_comment(row.cells, width)]
        start = end = body[0].start if body else len(lines)
        header = [""] * width
    n_columns = min(len(header), max(map(_used, [header, *(row.cells for row in body)])) or 1)
    # Some programs end the header, or every row but the header, with a delimiter.
    is_padded = all(row.used <= n_columns for row in body)
    width = max(width, len(header)) if is_padded else len(header)
    return Layout(
        header=header[:n_columns],
        preamble=[line.strip() for line in lines[:start] if line.strip()],
        rows=[(row.cells + [""] * n_columns)[:n_columns] for row in body],
        width=width,
        n_lines=end,
        delimiter=delimiter,
        decimal_comma=delimiter == ";" and _has_decimal_commas(body),
    )


def _used(cells: Sequence[str]) -> int:
    """The width without trailing empty cells, which spreadsheets pad rows with."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)


def _has_decimal_commas(rows: Sequence[_Row]) -> bool:
    """Semicolons imply decimal commas, unless the numbers show otherwise."""
    cells = [cell for row in rows for cell in row.cells]
    return any(map(_DECIMAL_COMMA.fullmatch, cells)) or not any(
        map(_DECIMAL_POINT.fullmatch, cells)
    )


def is_comment(cells: Sequence[str], width: int) -> bool:
    """Below the header, a `#` line that has the table's shape is a row: `#12` may be a name."""
    return cells[0].startswith("#") and (len(cells) != width or not any(cells[1:]))


def _split(lines: Sequence[str], delimiter: str) -> list[_Row]:
    rows: list[_Row] = []
    at = 0
    while at < len(lines):
        reader = csv.reader(
            (lines[n] for n in range(at, len(lines))), delimiter=delimiter, strict=True
        )
        try:
            cells, end = next(reader), at + reader.line_num
        except csv.Error:
            if at + reader.line_num == len(lines) and rows and len(rows[-1].cells) > 1:
                break  # The sample ends inside a quoted cell.
            cells, end = lines[at].split(delimiter), at + 1
        cells = [cell.replace("\N{NO-BREAK SPACE}", " ").strip() for cell in cells]
        if any(cells):
            rows.append(_Row(cells, at, end))
        at = end
    return rows


def _usual_width(rows: Sequence[_Row]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    widths = Counter(len(row.cells) for row in [r for r in rows if not r.is_comment] or rows)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def _hits(row: _Row, keys: Collection[str]) -> int:
    return len({key for key in map(header_key, row.cells) if key in keys}) if keys else 0


def _fit(rows: Sequence[_Row], keys: Collection[str]) -> tuple[int, ...]:
    width, n_rows = _usual_width(rows)
    first = _first_table_row(rows, width) if rows else 0
    # Cells that hold tabs are scraps of a tab-separated row, whatever words they match.
    whole = [row for row in rows[: first + 2] if "\t" not in "".join(row.cells)]
    hits = max((_hits(row, keys) for row in whole), default=0)
    # Decimal commas can split every row evenly, but they leave the header whole.
    n_split = sum(len(row.cells) > 1 for row in rows if not row.is_comment)
    return hits, width > 1, n_split, n_rows


def _first_table_row(rows: Sequence[_Row], width: int) -> int:
    used = median_high(row.used for row in rows if len(row.cells) == width)
    for at, row in enumerate(rows):
        below = rows[at + 1] if at + 1 < len(rows) else row
        stands_apart = below.start > row.end
        if len(row.cells) == width:
            # A sentence's commas can give it the table's width, but a header follows it.
            is_sentence = len(row.cells[0].split()) >= _SENTENCE_WORDS
            is_title = stands_apart and is_sentence and not _has_numbers(below)
        else:
            is_title = stands_apart or width == 1
        if not (row.is_comment or is_title or row.used * 2 <= used):
            return at
    return len(rows) - 1


def _has_numbers(row: _Row) -> bool:
    return any(map(_NUMBER.fullmatch, row.cells))


def _known_header(rows: Sequence[_Row], first: int, keys: Collection[str]) -> int | None:
    top = enumerate(rows[: first + _TITLE_ROWS + 1] if keys else ())
    hits = {at: _hits(row, keys) for at, row in top if at <= first or not _is_data(row, rows)}
    places = [at for at in hits if hits[at]]
    return max(places, key=lambda at: (hits[at], not rows[at].is_comment), default=None)


def _is_data(row: _Row, rows: Sequence[_Row]) -> bool:
    """A value may be a known word too, such as `gene`. Its row has numbers, or values recur."""
    return _has_numbers(row) or any(
        cell and cell == other_cell
        for other in rows
        if other is not row
        for cell, other_cell in zip(row.cells, other.cells, strict=False)
    )


def _unknown_header(rows: Sequence[_Row], first: int, width: int) -> int:
    """The table's first row, or the `#` line above it if that names the columns."""
    above = rows[first - 1]
    if first == 0 or width == 1 or not above.is_comment or above.used != width:
        return first
    is_prose = any(" " in cell for cell in above.cells) or above.cells[0].startswith("##")
    return first - 1 if _has_numbers(rows[first]) or not is_prose else first


def _lacks_corner(header: list[str], body: Sequence[_Row], delimiter: str, line: str) -> bool:
    """R's `write.table` gives the row names no header.

    With unquoted commas the extra cell could as well be half of a decimal comma, so it is refused.
    """
    return (
        (delimiter != "," or line.startswith('"'))
        and all(len(row.cells) == len(header) + 1 for row in body)
        and any(row.cells[-1] for row in body)
    )
