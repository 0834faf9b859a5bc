"""Reads the named columns of a long table."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.cells import TYPES, CellError, Kind, convert
from oncomart.warehouse.readers.tables.layout import header_key
from oncomart.warehouse.readers.tables.sources import Table, open_table

_HEADERS_SHOWN = 8


@dataclass(frozen=True)
class Column:
    name: str
    headers: Sequence[str] = ()
    """What files call it, most preferred first; `name` if none. See `header_key` for spelling."""
    kind: Kind = "text"
    """Only a blank is missing in `text`. An `id` also reads `NA` as missing, `7157.0` as `7157`."""
    required: bool = True

    @property
    def spellings(self) -> Sequence[str]:
        return self.headers or (self.name,)


def find_columns(path: Path, columns: Sequence[Column]) -> dict[str, str]:
    """The header under which the file holds each column. Absent optional ones are left out."""
    with open_table(path, _known(columns)) as table:
        return {name: table.layout.header[at] for name, at in _by_name(table, columns).items()}


def read_columns(
    path: Path, columns: Sequence[Column], header: bool = True
) -> Iterator[pa.RecordBatch]:
    """Batches of `columns` and each row's `line`. Without a header they are taken in order."""
    with open_table(path, _known(columns) if header else (), header) as table:
        places = _by_name(table, columns) if header else _by_position(table, columns)
        for arrays, lines in table.batches(list(places.values())):
            cells = dict(zip(places, arrays, strict=True))
            batch = {}
            for column in columns:
                if column.name not in cells:
                    batch[column.name] = pa.nulls(len(lines), TYPES[column.kind])
                    continue
                try:
                    batch[column.name] = convert(
                        cells[column.name], column.kind, table.layout.decimal_comma
                    )
                except CellError as error:
                    raise cell_fault(
                        table, places[column.name], lines[error.index], error
                    ) from None
            if len(lines):
                yield pa.record_batch({**batch, "line": lines})


def cell_fault(table: Table, position: int, line: int, error: CellError) -> InputError:
    header = table.layout.header[position]
    if error.cell == header:
        return InputError(table.path, "the header stands here again. Remove it", int(line))
    column = repr(header) if header else position + 1
    return InputError(table.path, f"in column {column}, {error.problem}", int(line))


def _known(columns: Sequence[Column]) -> list[str]:
    return [header for column in columns for header in column.spellings]


def _by_name(table: Table, columns: Sequence[Column]) -> dict[str, int]:
    header = table.layout.header
    by_key = defaultdict(list)
    for at, name in enumerate(header):
        by_key[header_key(name)].append(at)
    places = {}
    for column in columns:
        for spelling in column.spellings:
            alike = by_key.get(header_key(spelling), [])
            # One file may hold both `pLi` and `pLI`.
            found = [at for at in alike if header[at] == spelling] or alike
            # Spreadsheets leave unnamed columns at the end; the first is the row names.
            if len(found) > 1 and spelling:
                raise InputError(
                    table.path,
                    f"the header {spelling!r} stands twice, in columns {found[0] + 1} and "
                    f"{found[1] + 1}. Remove or rename one",
                    table.layout.n_lines,
                )
            if found:
                places[column.name] = found[0]
                break
        else:
            if column.required:
                raise _missing(table, column)
    return places


def _missing(table: Table, column: Column) -> InputError:
    header = table.layout.header
    by_key = {header_key(name): name for name in header}
    near = [
        by_key[key]
        for spelling in column.spellings
        for key in difflib.get_close_matches(header_key(spelling), by_key, n=1, cutoff=0.7)
    ]
    shown = ", ".join(repr(name[:40]) for name in header[:_HEADERS_SHOWN])
    more = f" and {len(header) - _HEADERS_SHOWN:,} more" if len(header) > _HEADERS_SHOWN else ""
    hint = f"Did you mean {near[0]!r}?" if near else f"The header has {shown}{more}"
    wanted = " or ".join(map(repr, column.spellings))
    return InputError(table.path, f"the column {wanted} is missing. {hint}", table.layout.n_lines)


def _by_position(table: Table, columns: Sequence[Column]) -> dict[str, int]:
    width = len(table.layout.header)
    for at, column in enumerate(columns):
        if at >= width and column.required:
            raise InputError(
                table.path,
                f"column {at + 1} ({column.name}) is missing. Separate columns by tabs or commas",
                table.layout.n_lines + 1,
            )
    return {column.name: at for at, column in enumerate(columns[:width])}
