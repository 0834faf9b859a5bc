"""What the steps of one refresh share, and how their tables reach dbt."""

import gc
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from oncomart.flows.inputs import Inputs
from oncomart.flows.journal import Journal
from oncomart.flows.tasks import step
from oncomart.ml.common import Mapper
from oncomart.warehouse.build import custom
from oncomart.warehouse.build.database import BuildDatabase, Part
from oncomart.warehouse.build.project import table_name
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.digests import digest, python_digest
from oncomart.warehouse.disk import move_into_place
from oncomart.warehouse.readers.base import InputFile, Rows
from oncomart.warehouse.store.health import Lineage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import SEAL, checksums_of, damage, seal, sealed
from oncomart.warehouse.store.stored import Release

SAVED_FILES = "models"


class Build:
    # Prefect sends a flow's arguments to its server if it can list their attributes.
    __slots__ = (
        *("inputs", "release", "earlier", "home", "database", "mapper", "journal"),
        *("cache_entries", "_parts", "_awaited"),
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
        # Each source that dbt has not been shown yet, and the fits that have still to write it.
        self._awaited = {
            source: {name for name in database.project.writers(source) if ".fits." in name}
            for source in database.project.sources
        }
        self._awaited["meta.skipped"] = set().union(*self._awaited.values())

    def written_by(self, function: str) -> list[str]:
        project = self.database.project
        return [source for source in project.sources if function in project.writers(source)]

    def finished(self, function: str) -> None:
        for functions in self._awaited.values():
            functions.discard(function)

    def declare_sources(self) -> None:
        """Show dbt, and later fits, the sources that are now whole."""
        if whole := [source for source, functions in self._awaited.items() if not functions]:
            self.database.declare({source: self._parts[source] for source in whole})
            self._awaited = {key: left for key, left in self._awaited.items() if left}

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
        key = digest(name, python_digest(), schemas, [*map(self.inputs.describe, files)], context)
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

    def dbt_build(self, what: str, section: str | None = None) -> None:
        """A task that builds and tests every model whose sources are whole.

        With a `section` that the manifest lacks, they are left to the next such task.
        """
        if section is None or section in self.inputs.manifest.sections:
            self._run_dbt(what, self.database.build)

    def dbt_build_custom(self) -> None:
        """The user's models come last and are always built, since they may read any table."""
        if self.inputs.manifest.files_of("sql_models"):
            self._run_dbt("your models", partial(self.database.run, select=[custom.SELECTOR]))

    def _run_dbt(self, what: str, command: Callable[..., None]) -> None:
        @step(f"dbt build: {what}")
        def build_models() -> None:
            self.journal.begin(f"start dbt for {what}")
            self.declare_sources()
            command(self.inputs.manifest, self._follow)

        build_models()
        self._release_memory()

    def _follow(self, node: Any) -> None:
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


def node_step(node: Any) -> str:
    return f"build {table_name(node)}" if node.resource_type == "model" else f"test {node.name}"
