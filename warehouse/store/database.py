"""Copies finished tables into the one self-contained file that users open."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import duckdb

from oncomart.warehouse.quoting import identifier, literal, qualified
from oncomart.warehouse.store.tables import RELATIONS, STORAGE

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
    for schema in sorted({STORAGE, *(name.partition(".")[0] for name in tables)}):
        connection.execute(f"create schema if not exists published.{identifier(schema)}")
    held = (
        f"select schema_name || '.' || table_name, kind from ({RELATIONS}) where database_name = ?"
    )
    for name, kind in connection.execute(held, ["published"]).fetchall():
        if name not in kept:
            connection.execute(f"drop {kind} published.{qualified(name)}")


def stays_a_view(node: Any) -> bool:
    """Such a model reads only tables that the release holds, and DuckDB 1.1 must understand it."""
    return bool(node.config.meta.get("stays_a_view"))


def copy_table(connection: duckdb.DuckDBPyConnection, name: str, node: Any) -> None:
    rows = connection.sql(f"from {qualified(name)}")
    # A sum of integers is a hugeint, which pandas, Parquet and BI tools take for a float.
    columns = [
        f"{identifier(column)}{'::bigint' if kind == 'HUGEINT' else ''} as {identifier(column)}"
        for column, kind in zip(rows.columns, rows.types, strict=True)
    ]
    select = f"select {', '.join(columns)} from {qualified(name)}"
    _create(connection, "table", node, select, rows.columns)


def copy_views(connection: duckdb.DuckDBPyConnection, nodes: Iterable[Any], release: str) -> None:
    """Without the name of the build, so that they read their own file under whatever name.

    DuckDB 1.1 looks for a view's tables in the database in use, which may be another release. So
    each view calls a macro that only this release has, and fails there instead of misleading.
    """
    held = "select function_name from duckdb_functions() where database_name = 'published'"
    for (earlier,) in connection.sql(held).fetchall():
        connection.execute(f"drop macro published.{STORAGE}.{identifier(earlier)}")
    guard = f"{STORAGE}.{identifier(f'use release {release} first')}"
    connection.execute(f"create macro published.{guard}() as true")
    built = "select schema_name, view_name, sql from duckdb_views() where database_name = 'build'"
    statements = {(schema, name): sql for schema, name, sql in connection.sql(built).fetchall()}
    for node in nodes:
        select = statements[node.schema, node.identifier].partition(" AS ")[2].rstrip(";\n")
        select = re.sub(r"\bbuild\.(?=[\w\"]+\.)", "", select)
        _create(connection, "view", node, f"from ({select}) where {guard}()", node.columns)


def _create(
    connection: duckdb.DuckDBPyConnection, kind: str, node: Any, select: str, columns: Iterable[str]
) -> None:
    """With the descriptions of its dbt node as comments, which BI tools show."""
    relation = f"published.{identifier(node.schema)}.{identifier(node.identifier)}"
    present = {column.lower() for column in columns}
    comments = [
        f"comment on column {relation}.{identifier(key)} is {literal(column.description.strip())}"
        for key, column in node.columns.items()
        if key.lower() in present
    ]
    connection.execute(f"""
        begin;
        create {kind} {relation} as {select};
        comment on {kind} {relation} is {literal(node.description.strip())};
        {"; ".join(comments)};
        commit;
    """)


def close_release(connection: duckdb.DuckDBPyConnection) -> None:
    # Unlike closing, an explicit checkpoint reports a full disk.
    connection.execute("checkpoint published; detach published")
