"""The DuckDB file in which dbt builds. It outlives a refresh, for the next to build on."""

import glob
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from oncomart.warehouse.build import custom
from oncomart.warehouse.build.failures import raise_failures
from oncomart.warehouse.build.graph import Selection
from oncomart.warehouse.build.project import DATABASE_FILE, Project, is_custom, table_name
from oncomart.warehouse.digests import digest
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.quoting import identifier, literal, qualified
from oncomart.warehouse.resources import Resources

TRACK_PROGRESS = "set enable_progress_bar = true; set enable_progress_bar_print = false"
WRITTEN = "written"
"""The schema that the macro `written_by` reads, when dbt is run by hand on a finished build."""
STATE = "main.built"
"""Each node's version when it was last built or passed, and the checksum of its rows if known."""
Part = tuple[Path, str]
"""A Parquet file, and its checksum."""
Selector = Callable[[Collection[str]], Selection]
"""What the refresh needs, given the models that Python has left empty so far."""


class BuildDatabase:
    def __init__(self, project: Project, select: Selector, limits: Resources) -> None:
        self.project, self.selection, self.limits = project, select(()), limits
        self._select = select
        self._empty: set[str] = set()
        self.path = project.folder / DATABASE_FILE
        self.ran: set[str] = set()
        self._given: dict[str, str] = {}
        """The checksum of each node whose rows dbt does not work out."""
        with self._open() as connection:
            connection.execute(
                f"create table if not exists {STATE} (node text, version text, content text)"
            )
            state = connection.sql(f"from {STATE}").fetchall()
            self._built = {node: version for node, version, _ in state}
            self._contents = {version: content for _, version, content in state if content}
            connection.execute(f"drop schema if exists {custom.SCHEMA} cascade")

    def declare(self, tables: Mapping[str, Sequence[Part]]) -> None:
        """Show dbt what Python wrote. A table without files has its columns and no rows."""
        with self._open() as connection:
            connection.begin()
            for name, parts in tables.items():
                node = self.project.tables[name]
                _create_view(connection, name, rows := self._rows(name, parts))
                self._given[node.unique_id] = digest([checksum for _, checksum in parts])
                if node.resource_type == "model":
                    _create_view(connection, f"{WRITTEN}.{node.identifier}", rows)
                    (self._empty.discard if parts else self._empty.add)(node.unique_id)
            self.selection = self._select(self._empty)
            self._empty_idle_models(connection)
            connection.commit()

    def versions(self) -> dict[str, str]:
        """A digest of each node's SQL and of all that it reads, unless some of that is to come."""
        versions: dict[str, str] = {}
        for key in self.project.in_order:
            parents = [versions.get(up) for up in sorted(self.project.graph.predecessors(key))]
            if key in self._given or key in self.selection.stand_ins:
                versions[key] = digest(self.project.definitions[key], self._given.get(key))
            elif key in self.selection.wanted and all(parents) and key in self.project.derived:
                versions[key] = digest(self.project.definitions[key], parents)
        return versions

    def due(self) -> dict[str, str]:
        """The models and tests that can run now, and that have not run on the same input."""
        buildable = self.selection.wanted & self.project.derived
        return {
            key: version
            for key, version in self.versions().items()
            if key in buildable and self._built.get(key) != version
        }

    def build(self, manifest: Manifest, on_start: Callable[[Any], None]) -> None:
        due = self.due()
        with self._open() as connection:
            self._remember(connection, dict.fromkeys(due))
            # dbt would keep each old table until the new one is whole, which takes time and disk.
            self._drop(connection, due)
            self._run(connection, due, manifest, on_start)
            self._remember(connection, due)

    def build_custom(self, manifest: Manifest, on_start: Callable[[Any], None]) -> list[Any]:
        """The user's models and tests. Returns the results of the tests that only warn."""
        own = [key for key, node in self.project.nodes.items() if is_custom(node)]
        with self._open() as connection:
            results = self._run(connection, own, manifest, on_start)
        return [result for result in results if result.status == "warn"]

    def contents(self, tables: Sequence[str]) -> list[str]:
        """Equal for equal rows in any order, so a fit is reused if its tables come out alike."""
        known = self.versions()
        versions = {name: known[self.project.tables[name].unique_id] for name in tables}
        if unknown := [name for name in tables if versions[name] not in self._contents]:
            with self.connect(unknown) as connection:
                for name in unknown:
                    query = f"select count(*), sum(hash(each_row)) from {name} as each_row"
                    is_source = name in self.project.sources
                    rows = versions[name] if is_source else connection.sql(query).fetchall()
                    self._contents[versions[name]] = digest(rows)
        return [self._contents[versions[name]] for name in tables]

    def connect(self, tables: Iterable[str]) -> duckdb.DuckDBPyConnection:
        """A connection that sees these tables and no others, and cannot change them."""
        connection = self._limited(duckdb.connect())
        connection.execute(f"attach {literal(self.path)} as build (read_only)")
        for name in tables:
            _create_view(connection, name, f"from build.{qualified(name)}")
        return connection

    def _run(
        self,
        connection: duckdb.DuckDBPyConnection,
        keys: Collection[str],
        manifest: Manifest,
        on_start: Callable[[Any], None],
    ) -> list[Any]:
        def on_event(event: Any) -> None:
            # dbt hangs if this raises.
            if event.info.name == "NodeStart":
                on_start(self.project.nodes[event.data.node_info.unique_id])

        results = self.project.build(keys, on_event) if keys else []
        raise_failures(results, connection, manifest)
        self.ran.update(keys)
        return results

    def _empty_idle_models(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Nothing stays of an input that the manifest has dropped, or of a fit that declines."""
        selection, nodes = self.selection, self.project.nodes
        versions = self.versions()
        changed = {
            key: versions.get(key)
            for key in (selection.idle - selection.wanted) & self.project.derived
            if self._built.get(key) != versions.get(key)
        }
        self._drop(connection, changed)
        for name in sorted(table_name(nodes[key]) for key in selection.stand_ins & changed.keys()):
            _create_view(connection, name, self._rows(name, ()))
        self._remember(connection, changed)

    def _drop(self, connection: duckdb.DuckDBPyConnection, keys: Iterable[str]) -> None:
        kinds = dict(connection.sql(_RELATIONS).fetchall())
        for node in (self.project.nodes[key] for key in keys):
            if node.resource_type == "model" and (name := table_name(node)) in kinds:
                connection.execute(f"drop {kinds[name]} {qualified(name)}")

    def _remember(
        self, connection: duckdb.DuckDBPyConnection, versions: Mapping[str, str | None]
    ) -> None:
        self._built = {key: known for key, known in {**self._built, **versions}.items() if known}
        contents = [self._contents.get(version) for version in self._built.values()]
        columns = {"node": [*self._built], "version": [*self._built.values()], "content": contents}
        connection.register("state", pa.table(columns, pa.schema(dict.fromkeys(columns, "string"))))
        connection.execute(f"create or replace table {STATE} as from state")
        connection.unregister("state")

    def _rows(self, table: str, parts: Sequence[Part]) -> str:
        if files := ", ".join(literal(glob.escape(str(file))) for file, _ in parts):
            return f"from read_parquet([{files}], hive_partitioning = false)"
        types = self.project.column_types(table).items()
        columns = ", ".join(f"null::{kind} as {identifier(name)}" for name, kind in types)
        return f"select {columns} where false"

    @contextmanager
    def _open(self) -> Iterator[duckdb.DuckDBPyConnection]:
        # dbt shares the open database, and so its limits, only if it was opened plainly.
        with self._limited(duckdb.connect(self.path)) as connection:
            yield connection
            # Unlike closing, an explicit checkpoint reports a full disk.
            connection.execute("checkpoint")

    def _limited(self, connection: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
        # Compressing measurements, or text other than by a dictionary, costs more than it saves.
        # Rows that are compressed as they come are still in the processor's cache.
        return connection.execute(f"""
            set global autoinstall_known_extensions = false;
            set global threads = {self.limits.duckdb_threads};
            set global memory_limit = '{self.limits.duckdb_memory}B';
            set global temp_directory = {literal(self.project.folder / "spill")};
            set global disabled_compression_methods = 'alp,alprd,fsst';
            set global write_buffer_row_group_count = 1;
            {TRACK_PROGRESS}
        """)


_RELATIONS = """
    select table_schema || '.' || table_name, if(table_type = 'VIEW', 'view', 'table')
    from information_schema.tables
"""


def _create_view(connection: duckdb.DuckDBPyConnection, name: str, select: str) -> None:
    connection.execute(f"create schema if not exists {identifier(name.partition('.')[0])}")
    connection.execute(f"create or replace view {qualified(name)} as {select}")
