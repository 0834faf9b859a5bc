"""Opens a table of any format, which its first bytes tell."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from oncomart.warehouse.readers.tables.delimited import DelimitedTable
from oncomart.warehouse.readers.tables.parquet import PARQUET_MAGIC, ParquetTable
from oncomart.warehouse.readers.tables.streams import open_file, open_input

Table = DelimitedTable | ParquetTable


@dataclass(frozen=True)
class Peek:
    """The start of a table, with spaces trimmed from every cell."""

    header: list[str]
    preamble: list[str]
    """The titles and comments above the header."""
    rows: list[list[str]]
    """Up to 50; fewer in a wide file."""


def peek(path: Path, known: Collection[str] = ()) -> Peek:
    """`known` header names help to find the header below a title."""
    with open_table(path, known) as table:
        rows = table.sample() if isinstance(table, ParquetTable) else table.layout.rows
        return Peek(table.layout.header, table.layout.preamble, rows)


@contextmanager
def open_table(path: Path, known: Collection[str] = (), has_header: bool = True) -> Iterator[Table]:
    with ExitStack() as stack:
        file = stack.enter_context(open_file(path))
        start = file.peek(5)
        table: Table
        # PAR1 is also a gene's name, but there a page header follows it.
        if start.startswith(PARQUET_MAGIC + b"\x15"):
            table = ParquetTable(path, file)
        else:
            table = DelimitedTable(path, stack.enter_context(open_input(path)), known, has_header)
        yield table
