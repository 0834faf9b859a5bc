"""Reads every column of a table whose columns no role names, such as a clinical table."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import Sink
from oncomart.warehouse.readers.tables.cells import NUMBER, CellError, convert
from oncomart.warehouse.readers.tables.columns import SUMMARY, cell_fault
from oncomart.warehouse.readers.tables.kinds import TYPES, ColumnSurvey, typed
from oncomart.warehouse.readers.tables.layout import Peek, header_key, split_rows
from oncomart.warehouse.readers.tables.sources import Table, open_table, peek

FURTHER_HEADER, TOTAL = "a further header row", "total or note"
# The IDs of a release are text, and so must those be that join to them.
IS_ID = re.compile(r"(^|[ _.])id$", re.IGNORECASE)
# cBioPortal's four rows are the most that a known format has.
MAX_FURTHER_HEADERS = 4
_TYPE_OR_UNIT = re.compile(
    r"string|number|boolean|numeric|categorical|#q2:types|units?|years?|months?|weeks?|days?"
    r"|[mck]?[mg]|%|-|\(\D+\)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Records:
    """A table whose rows and types are settled. `batches` reads it."""

    path: Path
    known: Collection[str]
    kinds: dict[str, str]
    skipped_lines: Sequence[int]

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(name, TYPES.get(kind, "string")) for name, kind in self.kinds.items()])

    def batches(self) -> Iterator[tuple[pa.Table, np.ndarray]]:
        """Some rows, and the line of each in the file."""
        with open_table(self.path, self.known) as table:
            for cells, lines in _text_batches(table, self.skipped_lines):
                columns = []
                for at, kind in enumerate(self.kinds.values()):
                    try:
                        columns.append(typed(cells[at], kind, table.start.decimal_comma))
                    except CellError as fault:
                        raise cell_fault(table, at, lines[fault.index], fault) from None
                yield pa.table(columns, schema=self.schema), lines


def record_names(path: Path, known: Collection[str] = ()) -> list[str]:
    """The names of the columns. `known` names help to find the header below a title."""
    start = peek(path, known)
    if not {*map(header_key, known)} & {*map(header_key, start.header)}:
        _refuse_doubtful_header(path, start)
    names = [start.header[0] or "row_name", *start.header[1:]]
    if "" in names:
        raise InputError(path, f"column {names.index('') + 1} has no name. Give it one")
    name, count = Counter(name.lower() for name in names).most_common(1)[0]
    if count > 1:
        raise InputError(path, f"{count} columns are called {name!r}. Rename all but one")
    return names


def read_records(
    path: Path, sink: Sink, known: Collection[str] = (), text: Collection[str] = ()
) -> Records:
    """Surveys the table. The `sink` gets its count of rows, the rows left out, and warnings.

    The columns that `text` names stay text, whatever they hold.
    """
    names = record_names(path, known)
    with open_table(path, known) as table:
        skipped_lines = _lines_without_records(table, sink)
    surveys = {name: ColumnSurvey() for name in names if not (name in text or IS_ID.search(name))}
    with open_table(path, known) as table:
        for cells, _ in _text_batches(table, skipped_lines):
            for name, column in zip(names, cells, strict=True):
                if name in surveys:
                    surveys[name].add(column)
    kinds = dict.fromkeys(names, "name")
    for name, survey in surveys.items():
        kind, warning = survey.verdict(table.start)
        kinds[name] = "name" if (name, kind) == (names[0], "text") else kind
        if warning:
            row = {"subject": f"{name} in {path.name}", "warning": warning}
            sink.write("raw.flow_warnings", pa.Table.from_pylist([row]))
    return Records(path, known, kinds, skipped_lines)


def _text_batches(
    table: Table, skipped_lines: Sequence[int]
) -> Iterator[tuple[list[pa.Array], np.ndarray]]:
    for columns, lines in table.batches(range(len(table.start.header))):
        is_record = ~np.isin(lines, skipped_lines)
        yield [convert(cells, "text").filter(is_record) for cells in columns], lines[is_record]


def _lines_without_records(table: Table, sink: Sink) -> list[int]:
    """Those of further header rows, and of the totals that close the table.

    `Total` is also a kind of resection, so it is a value if it stands above an ordinary row too.
    """
    corner, n_further = table.start.header[0], _count_further_headers(table.start)
    headers: list[int] = []
    summaries: dict[int, str] = {}
    n_rows = last_record = 0
    for (cells,), lines in table.batches([0]):
        names = convert(cells, "text")
        is_header = _mask(pc.equal(names, corner)) | (n_rows + np.arange(len(lines)) < n_further)
        is_summary = _mask(pc.match_substring_regex(names, SUMMARY)) & ~is_header
        headers += lines[is_header].tolist()
        summaries |= zip(lines[is_summary].tolist(), names.filter(is_summary).tolist(), strict=True)
        last_record = lines[~is_header & ~is_summary].max(initial=last_record)
        n_rows += len(lines)
    values = {name for line, name in summaries.items() if line < last_record or not last_record}
    totals = [line for line, name in summaries.items() if name not in values]
    sink.count(n_rows)
    for reason, dropped in ((FURTHER_HEADER, headers), (TOTAL, totals)):
        if dropped:
            sink.drop(reason, len(dropped), f"line {dropped[0]}")
    return headers + totals


def _mask(flags: pa.Array) -> np.ndarray:
    return np.asarray(flags.fill_null(False))


def _count_further_headers(start: Peek) -> int:
    """The rows down to the last that describes the columns, none of which has a number."""
    n_rows = 0
    for at, cells in enumerate(start.rows[:MAX_FURTHER_HEADERS]):
        filled = [cell for cell in cells if cell]
        if any(re.fullmatch(NUMBER, cell) for cell in filled):
            break
        is_codes = all(cell.startswith("CDE_ID:") for cell in filled)
        is_units = all(map(_TYPE_OR_UNIT.fullmatch, filled)) and _heads_numbers(start, at)
        if is_codes or (at == n_rows and is_units):
            n_rows = at + 1
    return n_rows


def _heads_numbers(start: Peek, at: int) -> bool:
    """Whether a word of this row stands above a number, as a unit does and a value does not."""
    return any(
        word and re.fullmatch(NUMBER, cell)
        for below in start.rows[at + 1 :]
        for word, cell in zip(start.rows[at], below, strict=True)
    )


def _refuse_doubtful_header(path: Path, start: Peek) -> None:
    """With no known name to go by, a wrong guess would make the first patient the header."""
    titles = [line for line in start.preamble if not re.match(r'"?#|sep=|[\s,;"]*$', line)]
    first_row = start.rows[0] if start.rows else []
    is_alike = [
        _shape(name) == _shape(cell) != name
        for name, cell in zip(start.header, first_row, strict=False)
    ]
    if not titles:
        if is_alike and is_alike[0]:
            problem = "this row looks like the rows below it. Add a header that names the columns"
            raise InputError(path, problem, start.n_lines)
        return
    cells = [cell for row in split_rows(titles[-1:], start.delimiter) for cell in row.cells]
    is_prose = re.search(r"[,;] |:", titles[-1])
    could_be_header = len(cells) == len(start.header) and sum(map(bool, cells)) > 1
    if any(is_alike[:1]) or (not is_prose and (could_be_header or any(is_alike))):
        problem = (
            f"the header could be this row, or {titles[-1][:60]!r} above it. If that is the "
            "header, name every column and leave no blank line below it. If it is a title, "
            "begin it with #"
        )
        raise InputError(path, problem, start.n_lines)


def _shape(cell: str) -> str:
    """What `S1` and `S20` have in common."""
    return re.sub(r"\d+([.,]\d+)?", "#", cell)
