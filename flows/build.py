"""Runs the steps of a plan, or reuses them, and keeps track of the tables that they give."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
import psutil
import pyarrow as pa
from threadpoolctl import threadpool_limits

from oncomart.flows.fitting import SAVED_FILES, Fit, Fitting
from oncomart.flows.inputs import Inputs
from oncomart.flows.journal import Journal
from oncomart.flows.plan import DbtRun, Step, step_name, tables_written
from oncomart.flows.workers import with_progress
from oncomart.ml.common import Mapper, TooLittleDataError
from oncomart.warehouse.build.cache import StepCache
from oncomart.warehouse.build.project import Node, Project
from oncomart.warehouse.build.sink import FileSink
from oncomart.warehouse.build.tables import Table, connect, empty_table, parquet_table
from oncomart.warehouse.build.transform import Transform
from oncomart.warehouse.build.writer import StepWriter, written_tables
from oncomart.warehouse.digests import digest, python_digest
from oncomart.warehouse.readers.base import InputFile, Reader, Rows
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.roles import SECTIONS


class Build:
    def __init__(
        self,
        inputs: Inputs,
        project: Project,
        cache: StepCache,
        limits: Resources,
        mapper: Mapper,
        journal: Journal,
    ) -> None:
        self.inputs, self.project, self.cache = inputs, project, cache
        self.limits, self.mapper, self.journal = limits, mapper, journal
        self.saved_folders: list[Path] = []
        self._models: dict[str, Table] = {}
        self._parts: dict[str, list[tuple[Path, str]]] = defaultdict(list)

    def run(self, step: Step) -> None:
        if isinstance(step, DbtRun):
            self._transform(step)
        elif isinstance(step, Reader):
            self._read(step)
        else:
            self._fit(step)
        self.journal.end()
        gc.collect()
        pa.default_memory_pool().release_unused()

    def give(self, table: str, rows: Rows) -> None:
        """Fill a source that comes from no reader or fit."""
        writer = self._writer([table])
        writer.write(table, rows)
        writer.close()
        self._collect(writer.folder)

    def give_settings(self) -> None:
        """Fill each source `raw.<section>_..._settings` with one row of its section's settings."""
        manifest = self.inputs.manifest
        for section in SECTIONS:
            values = getattr(self.inputs.settings, section).model_dump(mode="json")
            values |= {"build": manifest.build, "subtypes": manifest.subtypes}
            for name, node in self.project.nodes.items():
                if name.startswith(f"raw.{section}_") and name.endswith("_settings"):
                    self.give(name, pa.table({key: [values[key]] for key in node.column_types}))

    def table(self, name: str) -> Table:
        node = self.project.nodes[name]
        if node.kind != "source":
            return self._models[name]
        if not self._parts[name]:
            return empty_table(name, node.column_types)
        files, checksums = zip(*self._parts[name], strict=True)
        return parquet_table(name, digest(name, checksums), files)

    def connect(self, names: Iterable[str]) -> duckdb.DuckDBPyConnection:
        return connect([self.table(name) for name in names], self.cache.draft(), self.limits)

    def _writer(self, tables: Iterable[str]) -> StepWriter:
        schemas = {table: self.project.nodes[table].column_types for table in tables}
        return StepWriter(self.cache.draft(), schemas)

    def _collect(self, folder: Path) -> None:
        for table, part in written_tables(folder).items():
            self._parts[table].append(part)
        if (folder / SAVED_FILES).is_dir():
            self.saved_folders.append(folder / SAVED_FILES)

    def _cached(
        self,
        step: Reader | Fit,
        files: Sequence[InputFile],
        context: object,
        work: Callable[[StepWriter], None],
    ) -> None:
        name, tables = step_name(step), tables_written(step)
        schemas = [self.project.nodes[table].checksum for table in tables]
        described = [self.inputs.describe(file) for file in files]
        key = digest(name, python_digest(), schemas, described, context)
        if self.cache.has(key):
            self.journal.reused(name)
        else:
            self.journal.begin(name)
            writer = self._writer(tables)
            work(writer)
            writer.close()
            for file in files:
                self.inputs.confirm_unchanged(file)
            self.cache.keep(key, writer.folder)
        self._collect(self.cache.entry(key))

    def _read(self, reader: Reader) -> None:
        files = self.inputs.manifest.files_of(reader.role)
        sizes = [self.inputs.stamps[file.path][0] for file in files]

        def work(writer: StepWriter) -> None:
            file = files[0]
            self.journal.follow(
                "read", lambda: (sum(sizes[: file.index]) + _position(file.path)) / sum(sizes)
            )
            for file in files:
                sink = FileSink(writer, file)
                reader.read(file, sink)
                sink.close(self.inputs.checksums[file.path])

        self._cached(reader, files, None, work)

    def _fit(self, fit: Fit) -> None:
        manifest, chosen = self.inputs.manifest, self.inputs.settings
        if fit.section not in manifest.sections:
            reason = f"the manifest has no `{fit.section}` section"
            self.give("meta.skipped", pa.table({"step": [fit.name], "reason": [reason]}))
            return
        files = tuple(file for role in fit.roles for file in manifest.files_of(role))
        settings = getattr(chosen, fit.section) if fit.uses_settings else None
        seed = chosen.seed if fit.uses_settings else 0

        def work(writer: StepWriter) -> None:
            mapper = with_progress(self.mapper, self.journal)
            # One BLAS thread, because a sum's last digits depend on how many threads share it.
            with self.connect(fit.reads) as connection, threadpool_limits(1):
                fitting = Fitting(connection, writer, settings, seed, mapper, files)
                try:
                    for table, rows in (fit.run(fitting) or {}).items():
                        fitting.write(table, rows)
                except TooLittleDataError as shortfall:
                    fitting.skip(fit.name, str(shortfall))

        reads = [self.table(name).key for name in fit.reads]
        self._cached(fit, files, [reads, settings and settings.model_dump(mode="json"), seed], work)

    def _transform(self, run: DbtRun) -> None:
        own = {node.name for node in run.nodes}
        parents = {parent for node in run.nodes for parent in node.parents}
        self._models |= {name: self.table(name) for name in parents - own}
        transform = Transform(self.project, run.nodes, self._models, self.cache)
        transform.restore()
        for node in run.nodes:
            if node not in transform.missing:
                self.journal.reused(_node_step(node))
        if transform.missing:
            self.journal.begin(f"start {step_name(run)}")
            transform.build(
                self.inputs.manifest, self.limits, lambda node: self.journal.begin(_node_step(node))
            )


def _node_step(node: Node) -> str:
    return f"{'test' if node.kind == 'test' else 'build'} {node.name}"


def _position(path: Path) -> int:
    """How far this process has read an open file, on systems that tell."""
    with suppress(psutil.Error):
        opened = [
            file for file in psutil.Process().open_files() if file.path == str(path.resolve())
        ]
        return max((getattr(file, "position", 0) for file in opened), default=0)
    return 0
