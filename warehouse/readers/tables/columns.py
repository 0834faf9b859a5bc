"""Reads the named columns of a long table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import Sink
from oncomart.warehouse.readers.tables.cells import CellError, Kind, convert
from oncomart.warehouse.readers.tables.layout import header_key
from oncomart.warehouse.readers.tables.sources import Table, open_table

SUMMARY = r"(?i)^((grand |sub)?totals?:?|sum|mean|average|median|(source|note)s?: .*)$"


@dataclass(frozen=True)
class Column:
    name: str
    headers: Sequence[str] = ()  # What files call it, best first; `name` if none.
    kind: Kind = "text"  # An `id` reads `NA` as missing and `7157.0` as `7157`; `text` does not.
    required: bool = True
    at: int | None = None  # Its place from 0, in a file where several columns have its header.

    @property
    def spellings(self) -> Sequence[str]:
        return self.headers or (self.name,)


def with_options(columns: Sequence[Column], options: Mapping) -> list[Column]:
    """A manifest's option that has a column's name, less `_label`, gives the column's header."""
    given = [(column, options.get(column.name.removesuffix("_label"))) for column in columns]
    return [replace(old, headers=(new,), required=True) if new else old for old, new in given]


def find_columns(path: Path, columns: Sequence[Column]) -> dict[str, str]:
    """The header under which the file holds each column. Absent optional ones are left out."""
    with open_table(path, [name for column in columns for name in column.spellings]) as table:
        return {name: table.start.header[at] for name, at in _by_name(table, columns).items()}


def read_columns(
    path: Path, columns: Sequence[Column], header: bool = True, sink: Sink | None = None
) -> Iterator[pa.RecordBatch]:
    """Batches of `columns` and each row's `line`. Without a header they are taken in order.

    Given a `sink`, totals, notes and repeats of the header are left out and counted there.
    """
    with open_table(path, [name for c in columns for name in c.spellings], header) as table:
        places = _by_name(table, columns) if header else _by_position(table, columns)
        key = next(iter(places.values()), 0)
        for (first, *arrays), lines in table.batches([0, *places.values()]):
            if sink and places:
                is_row = _is_row(first, arrays[0], table.start.header[key], sink)
                if is_row.false_count:
                    arrays, lines = [c.filter(is_row) for c in arrays], lines[is_row.tolist()]
            cells, batch = dict(zip(places, arrays, strict=True)), {}
            for column in columns:
                text = cells[column.name] if column.name in cells else pa.nulls(len(lines), "str")
                try:
                    batch[column.name] = convert(text, column.kind, table.start.decimal_comma)
                except CellError as fault:
                    at = places[column.name]
                    raise cell_fault(table, at, lines[fault.index], fault) from None
            if len(lines):
                yield pa.record_batch({**batch, "line": lines})


def cell_fault(table: Table, at: int, line: int, fault: CellError) -> InputError:
    if fault.cell == (header := table.start.header[at]):
        return InputError(table.path, "the header stands here again. Remove it", int(line))
    return InputError(table.path, f"in column {header or at + 1!r}, {fault.problem}", int(line))


def _is_row(first: pa.Array, keys: pa.Array, header: str, sink: Sink) -> pa.Array:
    names = pc.coalesce(convert(first, "text"), keys := convert(keys, "text"), "")
    is_other = pc.or_kleene(pc.match_substring_regex(names, SUMMARY), pc.equal(keys, header))
    if others := names.filter(is_other).tolist():
        sink.count(len(others))
        sink.drop("total, note or repeated header", len(others), others[0])
    return pc.invert(is_other.fill_null(False))


def _by_name(table: Table, columns: Sequence[Column]) -> dict[str, int]:
    header, places = table.start.header, {}
    by_key: dict[str, list[int]] = {}
    for at, name in enumerate(header):
        by_key.setdefault(header_key(name), []).append(at)
    for column in columns:
        spelling = next((name for name in column.spellings if header_key(name) in by_key), None)
        if column.at is not None:
            places[column.name] = column.at
        elif spelling is not None:
            alike = by_key[header_key(spelling)]
            # One file may hold both `pLi` and `pLI`. Of unnamed columns, the first is row names.
            first, *more = [at for at in alike if header[at] == spelling] or alike
            places[column.name] = first
            if more and spelling:
                problem = f"{spelling!r} stands twice, in columns {first + 1} and {more[0] + 1}"
                raise InputError(table.path, f"{problem}. Rename one", table.start.n_lines)
        elif column.required:
            hint = f"The header begins {', '.join(repr(name[:40]) for name in header[:8])}"
            for name in reversed(column.spellings):
                for near in get_close_matches(header_key(name), by_key, n=1, cutoff=0.7):
                    hint = f"Did you mean {header[by_key[near][0]]!r}?"
            problem = f"the column {' or '.join(map(repr, column.spellings))} is missing. {hint}"
            raise InputError(table.path, problem, table.start.n_lines)
    return places


def _by_position(table: Table, columns: Sequence[Column]) -> dict[str, int]:
    width = len(table.start.header)
    if absent := [column.name for column in columns[width:] if column.required]:
        problem = f"column {width + 1} ({absent[0]}) is missing. Separate columns by tabs or commas"
        raise InputError(table.path, problem, table.start.n_lines + 1)
    return {column.name: at for at, column in enumerate(columns[:width])}
