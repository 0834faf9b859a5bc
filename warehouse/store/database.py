"""Copies finished tables into the one self-contained file that users open."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import duckdb

from oncomart.warehouse.quoting import identifier, literal, qualified

# The newest storage format that DuckDB 1.1 opens.
STORAGE_VERSION = "v1.0.0"


def attach_release(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    tables: Iterable[str],
    kept: Collection[str] = (),
) -> None:
    """Makes room for `tables`. Of those that the file has already, only `kept` stay."""
    connection.execute(
        f"attach {literal(path)} as published (storage_version {literal(STORAGE_VERSION)})"
    )
    for schema in sorted({name.partition(".")[0] for name in tables}):
        connection.execute(f"create schema if not exists published.{identifier(schema)}")
    held = "select schema_name || '.' || table_name from duckdb_tables() where database_name = ?"
    for (name,) in connection.execute(held, ["published"]).fetchall():
        if name not in kept:
            connection.execute(f"drop table published.{qualified(name)}")


def copy_table(connection: duckdb.DuckDBPyConnection, name: str, node: Any) -> None:
    """With the descriptions of its dbt node as comments, which BI tools show."""
    rows, table = connection.sql(f"from {qualified(name)}"), f"published.{qualified(name)}"
    # A sum of integers is a hugeint, which pandas, Parquet and BI tools take for a float.
    columns = [
        f"{identifier(column)}{'::bigint' if kind == 'HUGEINT' else ''} as {identifier(column)}"
        for column, kind in zip(rows.columns, rows.types, strict=True)
    ]
    comments = [
        f"comment on column {table}.{identifier(key)} is {literal(column.description.strip())}"
        for key, column in node.columns.items()
        if key.lower() in map(str.lower, rows.columns)
    ]
    connection.execute(f"""
        begin;
        create table {table} as select {", ".join(columns)} from {qualified(name)};
        comment on table {table} is {literal(node.description.strip())};
        {"; ".join(comments)};
        commit;
    """)


def close_release(connection: duckdb.DuckDBPyConnection) -> None:
    # Unlike closing, an explicit checkpoint reports a full disk.
    connection.execute("checkpoint published; detach published")
