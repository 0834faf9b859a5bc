"""Copies the published tables into PostgreSQL, in one transaction.

A later export replaces the rows and keeps the tables. Grants, indexes and views built on them
therefore survive, and readers are never blocked: they see the old release until the commit.
"""

import io
import re
from collections.abc import Callable, Mapping

import duckdb
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Identifier, Literal
from pyarrow import csv

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.quoting import identifier
from oncomart.warehouse.store import postgres_catalog
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.tables import PublishedTable, published_tables

ROWS_PER_BATCH = 100_000
CONNECT_SECONDS = 15
USERS_SCHEMA = "custom"
# PostgreSQL's limit for one table.
MAX_COLUMNS = 1_600


def export_postgres(
    home: Home,
    url: str,
    prefix: str = "",
    on_table: Callable[[str], None] = lambda name: None,
    on_too_wide: Callable[[str], None] = lambda name: None,
) -> list[str]:
    """Returns the names of the tables that were exported. `prefix` goes before each schema's."""
    settings = _connection_settings(url)
    if not re.fullmatch(r"([a-z][a-z0-9_]{0,39})?", prefix):
        raise OncomartError(
            "a prefix is up to 40 lower-case letters, digits and underscores, such as oncomart_"
        )
    with home.connect(sealed=False) as release:
        tables = {(prefix + t.schema, t.name): t for t in published_tables(release)}
        try:
            with psycopg.connect(**settings) as server:
                while too_wide := _copy_tables(release, server, tables, prefix, on_table):
                    server.rollback()
                    on_too_wide(str(tables.pop(too_wide)))
        except psycopg.errors.DependentObjectsStillExist as error:
            raise OncomartError(
                f"this release lacks something that your own objects use: "
                f"{error.diag.message_detail}. Change or drop those, or export with another "
                "--prefix. Nothing was changed"
            ) from None
        except psycopg.Error as error:
            raise OncomartError(f"the export to PostgreSQL failed: {error}") from None
    return [".".join(name) for name in tables]


def _copy_tables(
    release: duckdb.DuckDBPyConnection,
    server: psycopg.Connection,
    tables: Mapping[postgres_catalog.Name, PublishedTable],
    prefix: str,
    on_table: Callable[[str], None],
) -> postgres_catalog.Name | None:
    """Stops at a table of the user's that PostgreSQL cannot hold, and returns its name."""
    for name, table in tables.items():
        if table.schema == USERS_SCHEMA and len(table.columns) > MAX_COLUMNS:
            return name
    postgres_catalog.prepare(server, tables, prefix)
    # A row must also fit in a page of 8 kB. Only a trial tells, so the user's tables go first.
    for name, table in sorted(tables.items(), key=lambda item: item[1].schema != USERS_SCHEMA):
        on_table(str(table))
        try:
            _replace_rows(release, server, table, Identifier(*name))
        except psycopg.errors.ProgramLimitExceeded:
            if table.schema != USERS_SCHEMA:
                raise
            return name
    return None


def _connection_settings(url: str) -> dict:
    """Checked here because libpq's own complaints quote the URL, password and all."""
    advice = OncomartError(
        "that is not a PostgreSQL URL. Write postgresql://USER@HOST:PORT/DATABASE, and put the "
        "password in $PGPASSWORD or ~/.pgpass. Within a URL, write @ as %40, / as %2F and % as %25"
    )
    try:
        settings = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise advice from None
    # An unescaped @ or / moves a part of the password into one of these.
    host, port, database = (str(settings.get(key, "")) for key in ("host", "port", "dbname"))
    is_garbled = "@" in host + database or not re.fullmatch(r"[0-9,]*", port)
    if is_garbled or not url.startswith(("postgresql://", "postgres://")):
        raise advice
    return {"connect_timeout": CONNECT_SECONDS, **settings, "client_encoding": "UTF8"}


def _replace_rows(
    release: duckdb.DuckDBPyConnection,
    server: psycopg.Connection,
    table: PublishedTable,
    target: Identifier,
) -> None:
    # TRUNCATE would be quicker, but locks readers out and shows older snapshots an empty table.
    server.execute(SQL("delete from only {}").format(target))
    columns = SQL(", ").join(Identifier(column.name) for column in table.columns)
    statement = SQL("copy {} ({}) from stdin (format csv)").format(target, columns)
    values = ", ".join(
        identifier(column.name) + ("" if postgres_catalog.own_type(column) else "::varchar")
        for column in table.columns
    )
    with server.cursor().copy(statement) as copy:
        for batch in release.sql(table.select).select(values).to_arrow_reader(ROWS_PER_BATCH):
            # Arrow quotes all text and leaves NULL bare, which is how COPY tells '' from NULL.
            rows = io.BytesIO()
            csv.write_csv(batch, rows, csv.WriteOptions(include_header=False))
            copy.write(rows.getbuffer())
    server.execute(SQL("comment on table {} is {}").format(target, Literal(table.description)))
    for column in table.columns:
        comment = SQL("comment on column {}.{} is {}")
        server.execute(comment.format(target, Identifier(column.name), Literal(column.description)))
    server.execute(SQL("analyze {}").format(target))
