"""Gives a PostgreSQL database the tables of a release, changing only what an export created."""

import re
from collections.abc import Mapping

import psycopg
from psycopg.sql import SQL, Identifier
from psycopg.types.json import Jsonb

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.tables import PublishedColumn, PublishedTable

Name = tuple[str, str]
Columns = dict[str, str]

LEDGER = ("oncomart", "exported_tables")
LEDGER_COMMENT = "The tables that `oncomart export postgres` created, and so may replace."
# Any number that another program is unlikely to lock: "oncomart" in ASCII.
LOCK_KEY = 0x6F6E636F6D617274
TYPES = {
    "BOOLEAN": "boolean",
    **dict.fromkeys(("TINYINT", "UTINYINT", "SMALLINT"), "smallint"),
    **dict.fromkeys(("USMALLINT", "INTEGER"), "integer"),
    **dict.fromkeys(("UINTEGER", "BIGINT"), "bigint"),
    **dict.fromkeys(("UBIGINT", "HUGEINT", "DECIMAL"), "numeric"),
    "FLOAT": "real",
    "DOUBLE": "double precision",
    **dict.fromkeys(("VARCHAR", "ENUM", "JSON"), "text"),
    "DATE": "date",
    "TIMESTAMP": "timestamp",
    "TIMESTAMP WITH TIME ZONE": "timestamptz",
}


def prepare(server: psycopg.Connection, tables: Mapping[Name, PublishedTable], prefix: str) -> None:
    """Creates, alters and drops tables to match, within the caller's transaction."""
    if server.execute("select pg_try_advisory_xact_lock(%s)", [LOCK_KEY]).fetchone() != (True,):
        raise OncomartError("another export is writing to this database. Wait for it to finish")
    ours = _read_ledger(server, prefix)
    for name in sorted(ours.keys() | tables.keys()):
        if name in ours:
            _refuse_additions(server, name, ours[name])
        elif _exists(server, name):
            raise _in_the_way(f"{'.'.join(name)} exists, and no export created it")
    for name in ours.keys() - tables.keys():
        server.execute(SQL("drop table {} restrict").format(Identifier(*name)))
    server.execute("delete from oncomart.exported_tables where prefix = %s", [prefix])
    for name, table in tables.items():
        columns = _columns_of(table)
        if name not in ours:
            _create_schema(server, name[0])
            server.execute(SQL("create table {} ()").format(Identifier(*name)))
        _alter_columns(server, name, ours.get(name, {}), columns)
        server.execute(
            "insert into oncomart.exported_tables values (%s, %s, %s, %s::regclass, %s)",
            [prefix, *name, _quoted(name), Jsonb(columns)],
        )


def _read_ledger(server: psycopg.Connection, prefix: str) -> dict[Name, Columns]:
    """Name and identity must both match: a table renamed or made anew by a user is theirs."""
    if not _exists(server, LEDGER):
        _create_schema(server, LEDGER[0])
        server.execute(
            SQL("""
                create table oncomart.exported_tables (
                    prefix text, schema_name text, table_name text, relation regclass, columns jsonb
                );
                comment on table oncomart.exported_tables is {}
            """).format(LEDGER_COMMENT)
        )
    comment = "select obj_description('oncomart.exported_tables'::regclass, 'pg_class')"
    if server.execute(comment).fetchone() != (LEDGER_COMMENT,):
        raise OncomartError(
            "oncomart.exported_tables exists, and no export created it. Export to another database"
        )
    rows = server.execute(
        """
        select schema_name, table_name, columns
        from oncomart.exported_tables
        where prefix = %s
            and relation = to_regclass(quote_ident(schema_name) || '.' || quote_ident(table_name))
        """,
        [prefix],
    )
    return {(schema, table): columns for schema, table, columns in rows}


def _refuse_additions(server: psycopg.Connection, name: Name, columns: Columns) -> None:
    """Replacing rows would empty a user's own column, or cascade through their foreign key."""
    addition = server.execute(
        """
        select 'the column ' || attname from pg_attribute
        where attrelid = %(table)s::regclass and attnum > 0 and not attisdropped
            and attgenerated = '' and attname <> all(%(columns)s)
        union all
        select 'a foreign key from ' || conrelid::regclass from pg_constraint
        where confrelid = %(table)s::regclass
        """,
        {"table": _quoted(name), "columns": list(columns)},
    ).fetchone()
    if addition:
        raise _in_the_way(f"{'.'.join(name)} has {addition[0]}, which no export created")


def _alter_columns(server: psycopg.Connection, name: Name, old: Columns, new: Columns) -> None:
    changes = [
        SQL("drop column {} restrict").format(Identifier(column))
        for column in old
        if new.get(column) != old[column]
    ] + [
        SQL("add column {} {}").format(Identifier(column), SQL(data_type))
        for column, data_type in new.items()
        if old.get(column) != data_type
    ]
    if changes:
        server.execute(SQL("alter table {} {}").format(Identifier(*name), SQL(", ").join(changes)))


def _columns_of(table: PublishedTable) -> Columns:
    return {column.name: own_type(column) or "text" for column in table.columns}


def own_type(column: PublishedColumn) -> str | None:
    """None for a list, a struct or the like, which a user's model may hold. It goes as text."""
    return TYPES.get(re.sub(r"\(.*\)$", "", column.data_type))


def _create_schema(server: psycopg.Connection, schema: str) -> None:
    # IF NOT EXISTS would demand the right to create schemas even when there is nothing to create.
    if not server.execute("select from pg_namespace where nspname = %s", [schema]).rowcount:
        server.execute(SQL("create schema {}").format(Identifier(schema)))


def _exists(server: psycopg.Connection, name: Name) -> bool:
    return server.execute("select to_regclass(%s)", [_quoted(name)]).fetchone() != (None,)


def _quoted(name: Name) -> str:
    return Identifier(*name).as_string()


def _in_the_way(what: str) -> OncomartError:
    return OncomartError(
        f"{what}. Move that away, or export to other schemas with --prefix. Nothing was changed"
    )
