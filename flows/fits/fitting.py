"""All that a fit can see and do while it runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.ml.common import Mapper
from oncomart.warehouse.build.sink import WARNINGS
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.quoting import identifier
from oncomart.warehouse.readers.base import InputFile, Rows

PROFILES_PER_BATCH = 2048
SAVED_FILES = "models"


@dataclass(frozen=True)
class Fitting:
    connection: duckdb.DuckDBPyConnection
    writer: StepWriter
    chosen: Any
    """The manifest's settings, with only those that the fit declares."""
    map: Mapper
    input_files: tuple[InputFile, ...] = ()

    @property
    def settings(self) -> Any:
        """Those of its section."""
        (section,) = (value for name, value in self.chosen if name != "seed")
        return section

    @property
    def seed(self) -> int:
        return int(self.chosen.seed)

    def frame(self, table_or_query: str) -> pd.DataFrame:
        """Sorted by every column unless the query sorts, so that no result rests on row order."""
        is_table = len(table_or_query.split()) == 1
        query = f"from {table_or_query}" if is_table else table_or_query
        if not _is_sorted(query):
            query = f"from ({query}) order by all"
        with self.connection.cursor() as cursor:
            return cursor.sql(query).df()

    def batches(self, query: str, n_rows: int = 1_000_000) -> Iterator[pa.RecordBatch]:
        with self.connection.cursor() as cursor:
            yield from cursor.sql(query).to_arrow_reader(n_rows)

    def matrix(
        self, table: str, column: str, order_by: Sequence[str], where: str = "true"
    ) -> tuple[pd.DataFrame, np.ndarray]:
        """The other columns, and a row of float32 for each list, with NaN for what is missing.

        `order_by` identifies a row. Only the labels are sorted; each list is copied to its place.
        """
        keys, rows = ", ".join(map(identifier, order_by)), f"from {table} where {where}"
        lists = identifier(column)
        labels = self.frame(f"select * exclude ({lists}) {rows} order by {keys}")
        places = pd.MultiIndex.from_frame(labels[list(order_by)])
        matrix = np.empty((len(labels), 0), np.float32)
        for batch in self.batches(f"select {keys}, {lists} {rows}", PROFILES_PER_BATCH):
            values = pc.list_flatten(batch[column]).to_numpy(zero_copy_only=False)
            values = values.reshape(len(batch), len(batch[column][0]))
            if matrix.shape[1] != values.shape[1]:
                matrix = np.empty((len(labels), values.shape[1]), np.float32)
            batch_keys = pd.MultiIndex.from_frame(batch.select(list(order_by)).to_pandas())
            matrix[places.get_indexer(batch_keys)] = values
        return labels, matrix

    def files(self, role: str) -> tuple[InputFile, ...]:
        return tuple(file for file in self.input_files if file.role == role)

    def write(self, table: str, rows: Rows) -> None:
        self.writer.write(table, rows)

    def skip(self, step: str, reason: str) -> None:
        self.write("meta.skipped", pa.table({"step": [step], "reason": [reason]}))

    def warn(self, role: str, subject: str, warning: str) -> None:
        """Add to `meta.warnings`, which leads the summary. Only `subject` may name a sample."""
        row = {"role": role, "subject": subject, "warning": warning}
        self.write(WARNINGS, pa.Table.from_pylist([row]))

    def save(self, name: str, content: bytes) -> None:
        """Store a file in the release's `models` folder."""
        path = self.writer.folder / SAVED_FILES / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _is_sorted(query: str) -> bool:
    """Whether its last `order by` stands outside all brackets, so not in a window or subquery."""
    _, found, rest = query.lower().rpartition("order by")
    return bool(found) and rest.count("(") == rest.count(")")
