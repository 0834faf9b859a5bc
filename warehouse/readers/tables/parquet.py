"""Parquet files, laid out like the CSV that pandas would write from the same frame."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from oncomart.warehouse import limits
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.damage import reporting_damage
from oncomart.warehouse.readers.tables.layout import Layout

PARQUET_MAGIC = b"PAR1"
_BATCH_CELLS = 8_000_000
_SAMPLE_CELLS, _SAMPLE_ROWS, _FEWEST_SAMPLE_ROWS = 30_000, 50, 5


class ParquetTable:
    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self.path = path
        with reporting_damage(self.path, pa.ArrowException):
            self._file = pq.ParquetFile(file, pre_buffer=False)
            schema = self._file.schema_arrow
            index = (schema.pandas_metadata or {}).get("index_columns", [])
            names = schema.names
        if len(names) > limits.MAX_COLUMNS:
            problem = f"the table has more than the limit of {limits.MAX_COLUMNS:,} columns"
            raise InputError(path, problem)
        # pandas stores its index after the other columns.
        self._order = sorted(range(len(names)), key=lambda at: names[at] not in index)
        self._names = [names[at] for at in self._order]
        header = ["" if name.startswith("__index_level_") else name.strip() for name in self._names]
        self.layout = Layout(header, preamble=[], rows=[], width=len(header))

    def sample(self) -> list[list[str]]:
        n_rows = min(
            _SAMPLE_ROWS, max(_FEWEST_SAMPLE_ROWS, _SAMPLE_CELLS // max(1, len(self._names)))
        )
        with reporting_damage(self.path, pa.ArrowException):
            for batch in self._file.iter_batches(n_rows, use_threads=False):
                columns = [batch.column(at).to_pylist() for at in self._order]
                return [
                    ["" if cell is None else str(cell).strip() for cell in row]
                    for row in zip(*columns, strict=True)
                ]
        return []

    def batches(self, positions: Sequence[int]) -> Iterator[tuple[list[pa.Array], np.ndarray]]:
        """The cells of some columns, and each row's number, with the header as 1."""
        wanted = [self._names[at] for at in positions]
        if len(set(self._names)) < len(self._names):
            raise InputError(self.path, "two columns of the Parquet file have one name. Rename one")
        line = 2
        with reporting_damage(self.path, pa.ArrowException):
            n_rows = max(1, min(2**17, _BATCH_CELLS // max(1, len(wanted))))
            for batch in self._file.iter_batches(n_rows, columns=list(dict.fromkeys(wanted))):
                columns = dict(zip(batch.schema.names, batch.columns, strict=True))
                yield (
                    [self._flat(name, columns[name]) for name in wanted],
                    np.arange(line, line + batch.num_rows),
                )
                line += batch.num_rows

    def _flat(self, name: str, column: pa.Array) -> pa.Array:
        if pa.types.is_nested(column.type):
            raise InputError(self.path, f"column {name!r} holds {column.type}, not single values")
        if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
            return column
        column.validate(full=True)
        return column.cast(pa.string())
