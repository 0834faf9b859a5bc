"""What the steps of one refresh share, and how their tables reach dbt."""

import ctypes
import gc
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from oncomart.flows.pipeline.inputs import Inputs
from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.tasks import step
from oncomart.ml.common import Mapper
from oncomart.warehouse.build.database import BuildDatabase, Part
from oncomart.warehouse.build.project import table_name
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.digests import digest, source_digest
from oncomart.warehouse.disk import move_into_place
from oncomart.warehouse.readers.base import InputFile, Rows
from oncomart.warehouse.store.health import Lineage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import SEAL, checksums_of, damage, seal, sealed
from oncomart.warehouse.store.stored import Release

# What runs around every reader and fit.
STEP_CODE = (
    *("warehouse/build/sink.py", "warehouse/build/writer.py"),
    *("flows/pipeline/loading.py", "flows/pipeline/fitting.py"),
)


class Build:
    # Prefect sends a flow's arguments to its server if it can list their attributes.
    __slots__ = (
        *("inputs", "release", "earlier", "home", "database", "mapper", "journal"),
        *("cache_entries", "_parts", "_declared"),
    )

    def __init__(
        self,
        inputs: Inputs,
        release: Release,
        earlier: Lineage,
        home: Home,
        database: BuildDatabase,
        mapper: Mapper,
        journal: Journal,
    ) -> None:
        self.inputs, self.release, self.earlier, self.home = inputs, release, earlier, home
        self.database, self.mapper, self.journal = database, mapper, journal
        self.cache_entries: list[Path] = []
        self._parts: dict[str, list[Part]] = defaultdict(list)
        self._declared: dict[str, int] = {}

    def declare(self, tables: Iterable[str]) -> None:
        """Show dbt, and later fits, tables that Python has finished."""
        new = {t: self._parts[t] for t in tables if self._declared.get(t) != len(self._parts[t])}
        self.database.declare(new)
        self._declared |= {table: len(parts) for table, parts in new.items()}

    def give(self, table: str, rows: Rows) -> None:
        """Add rows that come from no reader or fit to a source."""
        writer = self._writer([table])
        writer.write(table, rows)
        writer.close()
        checksums = checksums_of(writer.folder)
        if not (entry := self._entry(digest(checksums))).exists():
            move_into_place(writer.folder, entry)
            seal(entry)
        self._collect(entry, checksums)

    def run_cached(
        self,
        name: str,
        tables: Sequence[str],
        files: Sequence[InputFile],
        context: object,
        work: Callable[[StepWriter], None],
    ) -> None:
        """A task that Prefect skips if it has run on the same code, files and `context`."""
        schemas = [list(self.database.project.column_types(table).items()) for table in tables]
        described = [self.inputs.describe(file) for file in files]
        key = digest(name, source_digest(*STEP_CODE), schemas, described, context)
        entry = self._entry(key)

        @step(
            name,
            cache_key_fn=lambda *_: f"{key}/prefect-result",
            result_storage=self.home.steps,
            result_serializer="json",
            persist_result=True,
            # Whatever the user's Prefect settings say: a folder in use must not be replaced.
            refresh_cache=False,
        )
        def write_tables() -> str:
            self.journal.begin(name)
            writer = self._writer(tables)
            work(writer)
            writer.close()
            for file in files:
                self.inputs.confirm_unchanged(file)
            shutil.rmtree(entry, ignore_errors=True)
            move_into_place(writer.folder, entry)
            return key

        write_tables()
        if (entry / SEAL).exists():
            self.journal.reused(name)
        else:
            seal(entry)
        self._collect(entry, sealed(entry))
        self._release_memory()

    def dbt_build(self, what: str) -> None:
        """A task that builds and tests every model that is out of date, and can be built now."""

        @step(f"dbt build: {what}")
        def build_models() -> None:
            self.journal.begin(f"start dbt for {what}")
            self.database.build(self.inputs.manifest, self.follow)

        if self.database.due():
            build_models()
            self._release_memory()

    def follow(self, node: Any) -> None:
        self.journal.begin(node_step(node))

    def draft(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.home.scratch))

    def _writer(self, tables: Iterable[str]) -> StepWriter:
        schemas = {table: self.database.project.column_types(table) for table in tables}
        return StepWriter(self.draft(), schemas)

    def _entry(self, key: str) -> Path:
        """A folder of the cache, which is whole if it exists."""
        entry = self.home.steps / key
        if entry.exists() and damage(entry):
            self.home.set_aside(entry)
        self.cache_entries.append(entry)
        return entry

    def _collect(self, entry: Path, checksums: Mapping[str, str]) -> None:
        for file, checksum in checksums.items():
            self._parts[file.removesuffix(".parquet")].append((entry / file, checksum))

    def _release_memory(self) -> None:
        self.journal.end()
        gc.collect()
        gc.freeze()
        pa.default_memory_pool().release_unused()
        # glibc keeps much of what a step's threads have freed, where the next cannot use it.
        if hasattr(c_library := ctypes.CDLL(None), "malloc_trim"):
            c_library.malloc_trim(0)


def node_step(node: Any) -> str:
    return f"build {table_name(node)}" if node.resource_type == "model" else f"test {node.name}"
