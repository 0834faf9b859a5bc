"""Streams a step's rows into Parquet files, typed as the dbt project declares them."""

import threading
from collections.abc import Mapping
from concurrent.futures import CancelledError
from functools import cache
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from oncomart.warehouse.readers.base import Rows

# A row group is read whole, and is the unit that DuckDB hands to a thread.
ROW_GROUP_BYTES = 16_000_000
ROW_GROUP_ROWS = 245_760


class StepWriter:
    """Writes each table to a file of its name in `folder`."""

    def __init__(self, folder: Path, schemas: Mapping[str, Mapping[str, str]]) -> None:
        self.folder, self.schemas = folder, schemas
        self.files: dict[str, _TableFile] = {}
        self.lock = threading.Lock()
        self.is_cancelled = False
        """Set to stop the other threads that write, once one has failed."""

    def write(self, table: str, rows: Rows, **constants: object) -> None:
        """`constants` fill the columns of those names, where the table has them."""
        if table not in self.schemas:
            raise KeyError(f"{table} is not among the tables that this step says it writes")
        declared = [(name, _arrow_type(sql)) for name, sql in self.schemas[table].items()]
        if declared and len(rows) == 0:
            return
        schema = pa.schema(declared or rows.schema)
        columns = [_column(table, rows, field, constants) for field in schema]
        with self.lock:
            if self.is_cancelled:
                raise CancelledError
            if table not in self.files:
                self.files[table] = _TableFile(self.folder / f"{table}.parquet", schema)
            self.files[table].append(pa.table(columns, schema=schema))

    def close(self) -> None:
        for file in self.files.values():
            file.close()


class _TableFile:
    def __init__(self, path: Path, schema: pa.Schema) -> None:
        self.path = path
        self.waiting: list[pa.Table] = []
        self.n_bytes = self.n_rows = 0
        # Measurements do not repeat, so compressing or indexing them only costs time.
        has_lists = any(pa.types.is_list(field.type) for field in schema)
        text = [field.name for field in schema if pa.types.is_string(field.type)]
        self.writer = pq.ParquetWriter(
            path,
            schema,
            compression="none" if has_lists else "snappy",
            use_dictionary=text,
            write_statistics=not has_lists,
        )

    def append(self, rows: pa.Table) -> None:
        self.waiting.append(rows)
        self.n_bytes += rows.nbytes
        self.n_rows += len(rows)
        if self.n_bytes >= ROW_GROUP_BYTES or self.n_rows >= ROW_GROUP_ROWS:
            self.flush()

    def flush(self) -> None:
        if self.n_rows:
            n_groups = max(1, self.n_bytes // ROW_GROUP_BYTES, self.n_rows // ROW_GROUP_ROWS)
            rows_each = -(-self.n_rows // n_groups)
            self.writer.write_table(pa.concat_tables(self.waiting), row_group_size=rows_each)
        self.waiting, self.n_bytes, self.n_rows = [], 0, 0

    def close(self) -> None:
        self.flush()
        self.writer.close()


@cache
def _arrow_type(sql_type: str) -> pa.DataType:
    with duckdb.cursor() as connection:
        return connection.sql(f"select null::{sql_type}").to_arrow_reader().schema[0].type


def _column(table: str, rows: Rows, field: pa.Field, constants: Mapping[str, object]) -> pa.Array:
    is_frame = isinstance(rows, pd.DataFrame)
    if field.name in (rows.columns if is_frame else rows.schema.names):
        values = pa.array(rows[field.name], from_pandas=True) if is_frame else rows[field.name]
    elif field.name in constants:
        return pa.repeat(pa.scalar(constants[field.name], field.type), len(rows))
    else:
        raise KeyError(f"the rows for {table} lack the column {field.name}")
    if isinstance(values, pa.ChunkedArray):
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    return _nan_as_null(values.cast(field.type))


def _nan_as_null(values: pa.Array) -> pa.Array:
    if pa.types.is_list(values.type):
        items = values.values
        if (cleaned := _nan_as_null(items)) is not items:
            buffers = values.buffers()[:2]
            return pa.Array.from_buffers(
                values.type, len(values), buffers, offset=values.offset, children=[cleaned]
            )
    elif pa.types.is_floating(values.type) and pc.any(is_nan := pc.is_nan(values)).as_py():
        return pc.if_else(is_nan, None, values)
    return values
