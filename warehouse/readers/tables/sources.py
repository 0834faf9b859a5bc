"""Opens a table as Parquet or as text, whichever its first bytes say that it is."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MAX_COLUMNS
from oncomart.warehouse.readers.tables.delimited import SAMPLE_ROWS, Batch, DelimitedTable
from oncomart.warehouse.readers.tables.layout import Peek
from oncomart.warehouse.readers.tables.streams import open_text, reporting_damage


class ParquetTable:
    """Laid out like the CSV that pandas would write from the same frame."""

    def __init__(self, path: Path, file: pq.ParquetFile) -> None:
        self.path, self._file, schema = path, file, file.schema_arrow
        index = (schema.pandas_metadata or {}).get("index_columns", [])
        self._names = names = sorted(schema.names, key=lambda name: name not in index)
        if not len(set(names)) == len(names) <= MAX_COLUMNS:
            raise InputError(path, f"columns share a name, or pass the limit of {MAX_COLUMNS:,}")
        if nested := [field.name for field in schema if pa.types.is_nested(field.type)]:
            raise InputError(path, f"column {nested[0]!r} holds lists or records, not values")
        header = ["" if name.startswith("__index_level_") else name.strip() for name in names]
        columns, _ = next(self.batches(range(len(names)), n_cells=100_000), ([], None))
        cells = (column[:SAMPLE_ROWS].cast("string").fill_null("").tolist() for column in columns)
        self.start = Peek(header, [], [[*map(str.strip, row)] for row in zip(*cells, strict=True)])

    def batches(self, positions: Sequence[int], n_cells: int = 8_000_000) -> Iterator[Batch]:
        wanted, line = [self._names[at] for at in positions], 2
        n_rows = min(2**17, max(5, n_cells // max(1, len(wanted))))
        for batch in self._file.iter_batches(n_rows, columns=list(dict.fromkeys(wanted))):
            batch.validate(full=True)
            cells = dict(zip(batch.schema.names, batch.columns, strict=True))
            yield [cells[name] for name in wanted], line + np.arange(len(batch))
            line += len(batch)


Table = DelimitedTable | ParquetTable


def peek(path: Path, known: Collection[str] = (), header: bool = True) -> Peek:
    """`known` header names help to find the header below a title."""
    with open_table(path, known, header) as table:
        return table.start


@contextmanager
def open_table(path: Path, known: Collection[str] = (), has_header: bool = True) -> Iterator[Table]:
    start = b""
    with suppress(OSError), path.open("rb") as file:  # `open_text` says why it cannot be opened.
        start = file.read(5)
    if start == b"PAR1\x15":  # PAR1 is also a gene's name, but here a page header follows it.
        with reporting_damage(path), pq.ParquetFile(path, pre_buffer=False) as parquet:
            yield ParquetTable(path, parquet)
    else:
        with open_text(path) as text:
            yield DelimitedTable(path, text, known, has_header)
