"""`oncomart sql`."""

import sys
from enum import StrEnum
from typing import Annotated

import duckdb
import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse import results
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.home import Home


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def sql(
    query: Annotated[str, typer.Argument(help="One SQL query, in quotes.")],
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Query the published release, read-only."""
    with Home(home).connect() as connection:
        kinds = [statement.type for statement in connection.extract_statements(query)]
        if kinds not in ([duckdb.StatementType.SELECT], [duckdb.StatementType.EXPLAIN]):
            raise OncomartError("give one query that returns rows: a release is read-only")
        print_rows(connection.sql(query), output_format)


def print_rows(rows: duckdb.DuckDBPyRelation, output_format: Format) -> None:
    if output_format is Format.csv:
        results.write_csv(rows, sys.stdout)
    elif output_format is Format.json:
        results.write_json(rows, sys.stdout)
    elif not results.write_table(rows, sys.stdout):
        print(f"The first {results.TABLE_ROWS:,} rows. --format csv gives all.", file=sys.stderr)


COMMANDS = {"sql": sql}
