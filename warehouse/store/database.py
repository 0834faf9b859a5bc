"""Copies finished tables into the one self-contained file that users open."""

from pathlib import Path

import duckdb

from oncomart.warehouse.build.project import Node
from oncomart.warehouse.quoting import identifier, literal

# The newest storage format that DuckDB 1.1 opens.
STORAGE_VERSION = "v1.0.0"


def attach_release(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    # The text in big tables is repeated IDs, for which a dictionary is smaller and quicker.
    connection.execute("set disabled_compression_methods = 'fsst'")
    connection.execute(
        f"attach {literal(path)} as published (storage_version {literal(STORAGE_VERSION)})"
    )


def copy_table(connection: duckdb.DuckDBPyConnection, node: Node, select: str) -> None:
    """With its descriptions as comments, which BI tools show."""
    schema, name = map(identifier, node.name.split("."))
    table = f"published.{schema}.{name}"
    comments = [
        f"comment on column {table}.{identifier(column)} is {literal(description)}"
        for column, description in node.column_descriptions.items()
    ]
    connection.execute(f"""
        begin;
        create schema if not exists published.{schema};
        create table {table} as {select};
        comment on table {table} is {literal(node.description)};
        {"; ".join(comments)};
        commit;
    """)


def close_release(connection: duckdb.DuckDBPyConnection) -> None:
    # Unlike closing, an explicit checkpoint reports a full disk.
    connection.execute("checkpoint published; detach published")
