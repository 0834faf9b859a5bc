"""One dbt run: builds and tests the models that the step cache lacks."""

from collections.abc import Callable, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import duckdb

from oncomart.warehouse.build.cache import StepCache
from oncomart.warehouse.build.project import Node, Project
from oncomart.warehouse.build.tables import Table, connect, parquet_table
from oncomart.warehouse.digests import digest, file_sha256
from oncomart.warehouse.errors import InputError, InputErrors, OncomartError
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.resources import Resources

VIEW_FILE, ROWS_FILE, CHECKSUM_FILE = "view.sql", "rows.parquet", "rows.sha256"
FAULTS_SHOWN = 5


class Transform:
    """`nodes` come parents first, and every other table that they need is in `tables`."""

    def __init__(
        self,
        project: Project,
        nodes: Sequence[Node],
        tables: MutableMapping[str, Table],
        cache: StepCache,
    ) -> None:
        self.project, self.nodes, self.tables, self.cache = project, nodes, tables, cache
        self.keys = {name: table.key for name, table in tables.items()}
        self.missing: list[Node] = []

    def restore(self) -> None:
        """Take what the cache holds, and list the rest in `missing`."""
        for node in self.nodes:
            self.keys[node.name] = digest(node.checksum, [self.keys[p] for p in node.parents])
            is_cached = self.cache.has(self.keys[node.name])
            if is_cached and all(parent in self.tables for parent in node.parents):
                self._register(node)
            else:
                self.missing.append(node)

    def build(
        self, manifest: Manifest, limits: Resources, on_start: Callable[[Node], None]
    ) -> None:
        """Run what is missing. Nothing is kept unless every test passes."""
        by_id = {node.unique_id: node for node in self.missing}

        def on_event(event: Any) -> None:
            # dbt hangs if this raises.
            if event.info.name == "NodeStart" and event.data.node_info.unique_id in by_id:
                on_start(by_id[event.data.node_info.unique_id])

        folder = self.cache.draft()
        parents = {parent for node in self.missing for parent in node.parents}
        inputs = [table for name, table in self.tables.items() if name in parents]
        command = ["build", "--indirect-selection", "empty", "--no-populate-cache"]
        command += ["--exclude-resource-type", "unit_test"]
        command += ["--select", " ".join(node.selector for node in self.missing)]
        with connect(inputs, folder, limits) as connection:
            results = self.project.run(command, folder, on_event)
            _raise_failures(results, connection, manifest)
        compiled = {result.node.unique_id: result.node.compiled_code for result in results}
        for node in self.missing:
            self._keep(node, folder, compiled[node.unique_id])
            self._register(node)

    def _keep(self, node: Node, folder: Path, sql: str) -> None:
        if self.cache.has(self.keys[node.name]):
            return
        draft = self.cache.draft()
        if node.kind == "view":
            (draft / VIEW_FILE).write_text(sql, encoding="utf-8")
        elif node.kind == "parquet":
            rows = (folder / f"{node.name}.parquet").rename(draft / ROWS_FILE)
            (draft / CHECKSUM_FILE).write_text(file_sha256(rows))
        self.cache.keep(self.keys[node.name], draft)

    def _register(self, node: Node) -> None:
        """Later steps know a table by its content, so they are reused if it came out the same."""
        entry = self.cache.entry(self.keys[node.name])
        if node.kind == "view":
            parents = tuple(self.tables[parent] for parent in node.parents)
            sql = (entry / VIEW_FILE).read_text(encoding="utf-8")
            key = digest(sql, [parent.key for parent in parents])
            self.tables[node.name] = Table(node.name, key, sql, parents)
        elif node.kind == "parquet":
            key = digest(node.name, (entry / CHECKSUM_FILE).read_text())
            self.tables[node.name] = parquet_table(node.name, key, [entry / ROWS_FILE])


def _raise_failures(
    results: Sequence[Any], connection: duckdb.DuckDBPyConnection, manifest: Manifest
) -> None:
    """A test that returns a `problem` has found a fault in the input, and words it for the user."""
    faults: list[OncomartError] = []
    defects: list[OncomartError] = []
    for result in results:
        name = result.node.name
        if result.status == "error":
            defects.append(OncomartError(f"dbt could not run {name}: {result.message}"))
        elif result.status == "fail":
            rows = connection.sql(result.node.compiled_code).order("all").limit(FAULTS_SHOWN)
            examples = [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
            if "problem" in rows.columns:
                faults += [InputError(_place(row, manifest), row["problem"]) for row in examples]
            else:
                found = f"{result.failures:,} rows, such as {examples[0]}"
                defects.append(OncomartError(f"the data test {name} failed on {found}"))
    if faults or defects:
        raise InputErrors(faults or defects)


def _place(row: dict[str, Any], manifest: Manifest) -> Path | str:
    if row.get("file"):
        return manifest.path.parent / row["file"]
    files = manifest.files_of(row["role"])
    return files[0].path if len(files) == 1 else f"{manifest.path}, `{row['role']}`"
