"""The DuckDB file in which dbt builds. It outlives a refresh, for the next to build on."""

import glob
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from oncomart.warehouse.build import custom
from oncomart.warehouse.build.failures import raise_failures
from oncomart.warehouse.build.project import DATABASE_FILE, Project, table_name
from oncomart.warehouse.build.sections import leave_out
from oncomart.warehouse.digests import digest
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.quoting import identifier, literal, qualified
from oncomart.warehouse.resources import Resources

STATE_FILE = "sources.json"
RAN, LEFT_OUT = "ran_in_this_refresh", "left_out_of_this_refresh"
"""Tags, since dbt takes seconds to exclude hundreds of nodes by name."""
TRACK_PROGRESS = "set enable_progress_bar = true; set enable_progress_bar_print = false"
Part = tuple[Path, str]
"""A Parquet file, and its checksum."""


class BuildDatabase:
    def __init__(self, project: Project, limits: Resources) -> None:
        self.project, self.limits = project, limits
        self.path, self._state = project.folder / DATABASE_FILE, project.folder / STATE_FILE
        self._built_from: dict[str, str] = {}
        """The content of each source, where all the models downstream of it are up to date."""
        if self._state.exists():
            self._built_from = json.loads(self._state.read_text())
        self._is_new = not self._built_from
        self._contents: dict[str, str] = {}
        if self.path.exists():
            with self._open() as connection:
                connection.execute(f"drop schema if exists {custom.SCHEMA} cascade")

    def limit_to(self, sections: Collection[str]) -> None:
        """Build no model of another section. Those that must exist are empty."""
        left_out, stand_ins = leave_out(self.project, sections)
        for node in left_out:
            node.tags.append(LEFT_OUT)
        self.declare({table_name(node): [] for node in stand_ins})

    def declare(self, sources: Mapping[str, Sequence[Part]]) -> None:
        """Make each source a view of its files. One without files has its columns and no rows."""
        with self._open() as connection:
            connection.begin()
            for name, parts in sources.items():
                _create_view(connection, name, self._rows(name, parts))
                self._contents[name] = digest([checksum for _, checksum in parts])
                if self._built_from.get(name) != self._contents[name]:
                    self._built_from.pop(name, None)
            connection.commit()
        self._state.write_text(json.dumps(self._built_from))

    def build(self, manifest: Manifest, on_start: Callable[[Any], None]) -> None:
        """`dbt build` what lies downstream of a changed source, and of none that is yet to come."""
        declared = self.project.sources.keys() & self._contents
        changed = ["*"] if self._is_new else self._downstream(declared - self._built_from.keys())
        to_come = self._downstream(self.project.sources.keys() - declared)
        others = [*to_come, custom.SELECTOR, "resource_type:unit_test"]
        self.run(manifest, on_start, changed, others)

    def run(
        self,
        manifest: Manifest,
        on_start: Callable[[Any], None],
        select: Collection[str],
        exclude: Collection[str] = (),
    ) -> None:
        """`dbt build` a selection, but nothing twice in one refresh."""

        def on_event(event: Any) -> None:
            # dbt hangs if this raises.
            if event.info.name == "NodeStart":
                on_start(self.project.nodes[event.data.node_info.unique_id])

        if not select:
            return
        command = ["build", "--indirect-selection", "empty"]
        command += ["--select", *select, "--exclude", f"tag:{RAN}", f"tag:{LEFT_OUT}", *exclude]
        with self._open() as connection:
            results = self.project.run(command, on_event).results
            raise_failures(results, connection, manifest)
        for result in results:
            self.project.nodes[result.node.unique_id].tags.append(RAN)

    def mark_up_to_date(self) -> None:
        sources = self.project.sources
        self._state.write_text(json.dumps({name: self._contents[name] for name in sources}))

    def contents(self, tables: Sequence[str]) -> list[str]:
        """Equal for equal rows in any order, so a fit is reused if its tables come out alike."""
        if unknown := [table for table in tables if table not in self._contents]:
            with self.connect(unknown) as connection:
                for table in unknown:
                    query = f"select count(*), sum(hash(each_row)) from {table} as each_row"
                    self._contents[table] = digest(connection.sql(query).fetchall())
        return [self._contents[table] for table in tables]

    def connect(self, tables: Iterable[str]) -> duckdb.DuckDBPyConnection:
        """A connection that sees these tables and no others, and cannot change them."""
        connection = self._limited(duckdb.connect())
        connection.execute(f"attach {literal(self.path)} as build (read_only)")
        for name in tables:
            _create_view(connection, name, f"from build.{qualified(name)}")
        return connection

    def _rows(self, source: str, parts: Sequence[Part]) -> str:
        if files := ", ".join(literal(glob.escape(str(file))) for file, _ in parts):
            return f"from read_parquet([{files}], hive_partitioning = false)"
        types = self.project.column_types(source).items()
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

    @staticmethod
    def _downstream(sources: Iterable[str]) -> list[str]:
        return [f"source:{name}+" for name in sorted(sources)]


def _create_view(connection: duckdb.DuckDBPyConnection, name: str, select: str) -> None:
    connection.execute(f"create schema if not exists {identifier(name.partition('.')[0])}")
    connection.execute(f"create or replace view {qualified(name)} as {select}")
