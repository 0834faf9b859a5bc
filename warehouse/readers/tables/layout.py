"""Finds the separator and the header in the first lines of a delimited file."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MAX_LINE_BYTES
from oncomart.warehouse.readers.tables.cells import NUMBER, UNCLEAR
from oncomart.warehouse.readers.tables.streams import EMPTY

_NUMBER, _PROSE = re.compile(NUMBER), re.compile(r"\w[:.]? \w|^sep=")
_CLEAR_DECIMAL = re.compile(rf"(?!{UNCLEAR % '.,'})[-+]?\d*([.,])\d+([eE][-+]?\d+)?")
csv.field_size_limit(MAX_LINE_BYTES)


class Peek(NamedTuple):
    """The start of a table, with spaces trimmed from every cell."""

    header: list[str]  # Without a header row, one empty name for each column.
    preamble: list[str]  # The titles and comments above the header.
    rows: list[list[str]]  # Up to 50; fewer in a wide file.
    n_lines: int = 1  # The lines that come before the first row.
    width: int = 0  # With any unnamed and empty last columns, which `header` lacks.
    delimiter: str = ","
    decimal_comma: bool = False


class Row(NamedTuple):
    cells: list[str]
    start: int
    end: int


def header_key(header: str) -> str:
    """What two spellings of a header share: `Gene Symbol`, `GENE_SYMBOL`, `#gene.symbol`."""
    plain = unicodedata.normalize("NFKC", header)
    return re.sub(r"[\s_.\-]+", "", plain.strip().lstrip("#")).casefold()


def split_rows(lines: Sequence[str], mark: str) -> Iterator[Row]:
    """The rows that are not blank. Quotes that do not enclose a cell are text, as in HGNC's."""
    at = 0
    while at < len(lines):
        rest = (lines[n].strip() if mark == " " else lines[n] for n in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=mark, strict=True, skipinitialspace=True)
        try:
            cells, end = next(reader), at + reader.line_num
            if end > at + 1 and _joins_rows(lines[at], lines[end - 1], mark, cells):
                raise csv.Error("two stray quotes")
        except csv.Error:
            cells, end = lines[at].split(mark), at + 1
        if any(cells := [cell.replace("\N{NO-BREAK SPACE}", " ").strip() for cell in cells]):
            yield Row(cells, at, end)
        at = end


def _joins_rows(first: str, last: str, mark: str, cells: Sequence[str]) -> bool:
    """Whether the lines on which a quote opens and closes are each a whole row by themselves."""
    has_ditto = '"' in map(str.strip, first.split(mark))
    # In a note of several lines, a comma has a space after it.
    separator = mark if mark == "\t" or has_ditto else f"{mark}(?! )"
    swallowed = "".join(cell for cell in cells if "\n" in cell)
    return all(len(re.findall(separator, s)) >= len(cells) - 1 for s in (first, swallowed, last))


def is_comment(cells: Sequence[str], width: int) -> bool:
    """Below the header. `#12` may be a name, and so may `#A` in a row of the table's shape."""
    is_row = len(cells) == width and (any(cells[1:]) or not re.match(r"#[# ]", cells[0]))
    return not is_row and bool(re.match(r"#(?!\d)", cells[0]))


def find_layout(path: Path, lines: Sequence[str], known: Collection[str], has_header: bool) -> Peek:
    if not re.search(r'[^\s,;"]', "".join(lines)):
        raise InputError(path, EMPTY)
    mark, rows, width = _separated(_with_annovars_headers(lines))
    keys = {header_key(name) for name in known} - {""}
    at = _header_row(rows, width, keys) if has_header else _first_row(rows, width, False) - 1
    top = rows[at] if has_header else Row([""] * width, rows[at + 1].start, rows[at + 1].start)
    header, start, end = top
    body = [row.cells for row in rows[at + 1 :] if not is_comment(row.cells, width)]
    # R's `write.table` gives row names no header. With bare commas it could be a decimal comma.
    is_short, n_named = all(len(cells) == len(header) + 1 for cells in body), _used(header)
    unnamed = [cells[n_named] for cells in body if len(cells) > n_named]
    is_unsure = header[0] and not _hits(header, keys) and any(_has_numbers(r[1:]) for r in body)
    if is_short and any(cells[-1] for cells in body):
        header = ["", *header] if mark != "," or lines[start].startswith('"') else header
    elif is_unsure and (is_short or _has_numbers(unnamed)):
        problem = f"the header is a cell short, so {header[0]!r} may head the first column or the "
        raise InputError(path, problem + "second. Give every column a header", end)
    n_columns = min(len(header), max(map(_used, [header, *body])) or 1)
    # Some programs end the header, or every row but the header, with a separator.
    width = max(width, len(header)) if all(_used(r) <= n_columns for r in body) else len(header)
    found = (_CLEAR_DECIMAL.fullmatch(cell) for cells in body for cell in cells if mark != ",")
    decimals = {number[1] for number in found if number}
    decimal_comma = "." not in decimals and (mark == ";" or "," in decimals)
    preamble = [line.strip() for line in lines[:start] if line.strip()]
    sample = [(cells + [""] * n_columns)[:n_columns] for cells in body]
    return Peek(header[:n_columns], preamble, sample, end, width, mark, decimal_comma)


def _with_annovars_headers(lines: Sequence[str]) -> Sequence[str]:
    """Before 2019, ANNOVAR wrote the one header `Otherinfo` over all its further columns."""
    if len(lines) < 2 or not (header := lines[0].rstrip()).endswith("\tOtherinfo"):
        return lines
    n_more = lines[1].count("\t") - header.count("\t")
    return [header + "".join(f"\tOtherinfo{n + 2}" for n in range(n_more)) + "\n", *lines[1:]]


def _separated(lines: Sequence[str]) -> tuple[str, list[Row], int]:
    """The separator that gives most rows one width, the rows, and that width."""
    readings: list[tuple[tuple[int, int], str, list[Row], int]] = []
    text = "".join(lines)
    for mark in [mark for mark in "\t;, " if mark in text or mark == ","]:
        if mark == " " and (
            re.search(r'(?m)^ *[^\s"]+ \(', text) or any(r[0][0] for r in readings)
        ):
            break
        rows = list(split_rows(lines, mark))
        table = [row for row in rows if not row.cells[0].startswith("#")] or rows
        widths = Counter(len(row.cells) for row in table)
        n_rows, width = max(((n, width) for width, n in widths.items()), default=(0, 1))
        fit = n_rows if width > 1 and (mark != " " or 2 * n_rows > len(table)) else 0
        # A file that nothing splits is one column, in which a comma is a fault.
        readings.append(((fit, -len(table) if fit else mark == ","), mark, rows, width))
    return max(readings, key=lambda reading: reading[0])[1:]


def _first_row(rows: Sequence[Row], width: int, has_header: bool) -> int:
    """The first that is neither a comment nor a title."""
    used = median_high(_used(row.cells) for row in rows if len(row.cells) == width)
    for at, (row, below) in enumerate(pairwise(rows)):
        is_prose, stands_apart = _PROSE.search(row.cells[0]), below.start > row.end
        is_narrow = 2 * _used(row.cells) <= used and (has_header or is_prose)
        is_misfit = is_prose and len(row.cells) != width and (stands_apart or width == 1)
        is_sentence = stands_apart and row.cells[0].count(" ") > 1 and not _has_numbers(below.cells)
        if not (row.cells[0].startswith("#") or is_narrow or is_misfit or is_sentence):
            return at
    return len(rows) - 1


def _header_row(rows: Sequence[Row], width: int, keys: Collection[str]) -> int:
    first = _first_row(rows, width, True)
    corner, *others = rows[first].cells
    may_be_title = not others or "" in others or bool(_PROSE.search(corner))
    top = [row.cells for row in rows[: first + 1 + 3 * may_be_title]]
    named = {
        at: (not cells[0].startswith("#"), _hits(cells, keys))
        for at, cells in enumerate(top)
        if _hits(cells, keys) and 2 * _used(cells) > _used(top[first])
        if at <= first or not _has_numbers(cells)
    }
    if named:
        return max(named, key=named.__getitem__)
    above = top[first - 1] if first else [""]
    is_header = re.match(r"#[^#\d]", above[0]) and _used(above) == width > 1
    # cBioPortal describes its columns in several such rows, and the header comes after them.
    if first > 1 and top[first - 2][0].startswith("#") and _used(top[first - 2]) == width > 1:
        return first
    return first - bool(is_header and (_has_numbers(top[first]) or " " not in "".join(above)))


def _used(cells: Sequence[str]) -> int:
    """The width without trailing empty cells, which spreadsheets pad rows with."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)


def _hits(cells: Sequence[str], keys: Collection[str]) -> int:
    return len({key for key in map(header_key, cells) if key in keys}) if keys else 0


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(map(_NUMBER.fullmatch, cells))
