"""What a fit declares, and all that it can see and do while it runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from oncomart.flows.build import SAVED_FILES, Build
from oncomart.flows.workers import with_progress
from oncomart.ml.common import Mapper, TooLittleDataError
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.quoting import identifier
from oncomart.warehouse.readers.base import InputFile, Rows

PROFILES_PER_BATCH = 2048


@dataclass(frozen=True)
class Fitting:
    connection: duckdb.DuckDBPyConnection
    writer: StepWriter
    settings: Any
    seed: int
    map: Mapper
    input_files: tuple[InputFile, ...] = ()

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

    def save(self, name: str, content: bytes) -> None:
        """Store a file in the release's `models` folder."""
        path = self.writer.folder / SAVED_FILES / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


@dataclass(frozen=True)
class Fit:
    """One step of an analysis, which the flow calls. It writes the sources that name `run`."""

    name: str
    section: str
    reads: tuple[str, ...]
    uses_settings: bool
    roles: tuple[str, ...]
    run: Callable[[Fitting], Mapping[str, Rows] | None]

    @property
    def function(self) -> str:
        return f"{self.run.__module__.removeprefix('oncomart.')}.{self.run.__name__}"

    def __call__(self, build: Build) -> None:
        if self.section in build.inputs.manifest.sections:
            self._run_or_reuse(build)
        else:
            reason = f"the manifest has no `{self.section}` section"
            build.give("meta.skipped", pa.table({"step": [self.name], "reason": [reason]}))
        build.finished(self.function)

    def _run_or_reuse(self, build: Build) -> None:
        manifest, chosen = build.inputs.manifest, build.inputs.settings
        files = tuple(file for role in self.roles for file in manifest.files_of(role))
        settings = getattr(chosen, self.section) if self.uses_settings else None
        seed = chosen.seed if self.uses_settings else 0

        def work(writer: StepWriter) -> None:
            mapper = with_progress(build.mapper, build.journal)
            # One BLAS thread, because a sum's last digits depend on how many threads share it.
            with build.database.connect(self.reads) as connection, threadpool_limits(1):
                fitting = Fitting(connection, writer, settings, seed, mapper, files)
                try:
                    for table, rows in (self.run(fitting) or {}).items():
                        fitting.write(table, rows)
                except TooLittleDataError as shortfall:
                    fitting.skip(self.name, str(shortfall))

        build.declare_sources()
        tables = build.database.contents(self.reads)
        context = [tables, settings and settings.model_dump(mode="json"), seed]
        writes = [*build.written_by(self.function), "meta.skipped"]
        build.run_cached(f"fit {self.name}", writes, files, context, work)


def fit(
    name: str,
    section: str,
    reads: tuple[str, ...],
    uses_settings: bool = True,
    roles: tuple[str, ...] = (),
) -> Callable[[Callable[[Fitting], Mapping[str, Rows] | None]], Fit]:
    """Makes a function a fit, which sees the tables in `reads` and the files of `roles`.

    Without `uses_settings` it is given neither settings nor seed, and is reused when they change.
    """
    return partial(Fit, name, section, reads, uses_settings, roles)


def _is_sorted(query: str) -> bool:
    """Whether its last `order by` stands outside all brackets, so not in a window or subquery."""
    _, found, rest = query.lower().rpartition("order by")
    return bool(found) and rest.count("(") == rest.count(")")
