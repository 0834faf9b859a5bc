"""Finished tables, and DuckDB connections that see some of them."""

import glob
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from oncomart.warehouse.digests import digest
from oncomart.warehouse.quoting import identifier, literal
from oncomart.warehouse.resources import Resources

# dbt names the catalog after the file, and cached views refer to it.
DATABASE_FILE = "build.duckdb"


@dataclass(frozen=True)
class Table:
    name: str
    """With its schema: `core.genes`."""
    key: str
    """Equal keys mean equal rows."""
    select: str
    parents: tuple["Table", ...] = ()
    """What `select` refers to, if the table is a view."""


def parquet_table(name: str, key: str, files: Sequence[Path]) -> Table:
    paths = ", ".join(literal(glob.escape(str(file))) for file in files)
    return Table(name, key, f"from read_parquet([{paths}], hive_partitioning = false)")


def empty_table(name: str, types: Mapping[str, str]) -> Table:
    columns = ", ".join(f"null::{kind} as {identifier(column)}" for column, kind in types.items())
    return Table(name, digest(name, columns), f"select {columns} where false")


def connect(tables: Iterable[Table], folder: Path, limits: Resources) -> duckdb.DuckDBPyConnection:
    """A new database in `folder` that has a view of each table. It spills there too."""
    connection = duckdb.connect(folder / DATABASE_FILE)
    # Set afterwards, because dbt can share the open database only if it was opened plainly.
    connection.execute(f"""
        set global autoinstall_known_extensions = false;
        set global threads = {limits.duckdb_threads};
        set global memory_limit = '{limits.duckdb_memory}B';
        set enable_progress_bar = true;
        set enable_progress_bar_print = false;
    """)
    created: set[str] = set()

    def create(table: Table) -> None:
        if table.name not in created:
            created.add(table.name)
            for parent in table.parents:
                create(parent)
            schema, name = map(identifier, table.name.split("."))
            connection.execute(f"create schema if not exists {schema}")
            connection.execute(f"create view {schema}.{name} as {table.select}")

    connection.begin()
    for table in tables:
        create(table)
    connection.commit()
    return connection
