"""Runs a few of the dbt project's models on a DuckDB connection, without starting dbt.

A command that must answer in seconds thus applies the very SQL that a refresh does. The models may
use `ref`, `source`, `config` and the project's macros, and nothing else of dbt's.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import duckdb
import pyarrow as pa
import yaml
from jinja2 import Environment, StrictUndefined

from oncomart.warehouse.digests import PACKAGE_ROOT
from oncomart.warehouse.readers.base import Rows

PROJECT = PACKAGE_ROOT / "dbt_project"


def declare_source(connection: duckdb.DuckDBPyConnection, table: str) -> list[str]:
    """Make a source, empty and typed as its YAML says, unless it is there. Returns its columns."""
    if not _exists(connection, table):
        schema, name = table.split(".")
        columns = (f'"{c["name"]}" {c["data_type"]}' for c in _declared_columns(schema, name))
        connection.execute(f"create schema if not exists {schema}")
        connection.execute(f"create table {table} ({', '.join(columns)})")
    return connection.table(table).columns


def insert(connection: duckdb.DuckDBPyConnection, table: str, rows: Rows, **constants: int) -> None:
    """Add rows to a source. Columns that it does not have are left out, and others stay NULL."""
    rows, columns = pa.table(rows), declare_source(connection, table)
    for name, value in constants.items():
        if name not in rows.column_names:
            rows = rows.append_column(name, pa.repeat(value, len(rows)))
    if len(rows):
        connection.register("given", rows.select([c for c in columns if c in rows.column_names]))
        connection.execute(f"insert into {table} by name from given")
        connection.unregister("given")


class MemorySink:
    """Takes the rows of one file after another into a connection's sources."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection, self.file_index, self.n_rows = connection, 0, 0
        self.dropped: Counter[str] = Counter()

    def write(self, table: str, rows: Rows) -> None:
        insert(self.connection, table, rows, file_index=self.file_index)

    def count(self, n_rows: int) -> None:
        self.n_rows += n_rows

    def drop(self, reason: str, n_rows: int, example: str) -> None:
        self.dropped[reason] += n_rows


def run_models(
    connection: duckdb.DuckDBPyConnection, names: Iterable[str], settings: Mapping[str, object]
) -> None:
    """Build models, and the models above them, as `layer.name`.

    A model or source that the connection has already is taken as given, and any other table that
    Python writes is empty. `settings` are the columns of the sources in `settings`.
    """

    def source(schema: str, name: str) -> str:
        if schema == "settings" and not _exists(connection, f"{schema}.{name}"):
            row = {c["name"]: settings[c["name"]] for c in _declared_columns(schema, name)}
            insert(connection, f"{schema}.{name}", pa.Table.from_pylist([row]))
        declare_source(connection, f"{schema}.{name}")
        return f"{schema}.{name}"

    def ref(name: str) -> str:
        path = _file(f"**/{name}.sql")
        schema = path.relative_to(PROJECT / "models").parts[0]
        table, template = f"{schema}.{name}", path.read_text(encoding="utf-8")
        if "written_by(" in template:
            declare_source(connection, table)
        elif not _exists(connection, table):
            query = jinja.from_string(template).render()
            connection.execute(f"create schema if not exists {schema}")
            connection.execute(f"create table {table} as {query}")
        return table

    # This writes SQL from the project's own templates, so nothing is escaped as HTML.
    jinja = Environment(undefined=StrictUndefined, extensions=["jinja2.ext.do"])
    jinja.globals |= {"ref": ref, "source": source, "config": lambda **_: ""}
    macros = (path.read_text(encoding="utf-8") for path in sorted(PROJECT.glob("macros/sql/*.sql")))
    module = jinja.from_string("".join(macros)).module
    jinja.globals |= {name: macro for name, macro in vars(module).items() if callable(macro)}
    for name in names:
        ref(name)


def _declared_columns(schema: str, name: str) -> list[dict[str, str]]:
    declared = yaml.safe_load(_file(f"{schema}/**/{name}.yml").read_bytes())
    (table,) = declared.get("models") or declared["sources"][0]["tables"]
    return list(table["columns"])


def _file(pattern: str) -> Path:
    (path,) = (PROJECT / "models").glob(pattern)
    return path


def _exists(connection: duckdb.DuckDBPyConnection, table: str) -> bool:
    query = """
        from information_schema.tables
        where table_catalog = current_database() and table_schema || '.' || table_name = ?
    """
    return bool(connection.execute(query, [table]).fetchall())
