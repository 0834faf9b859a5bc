"""What a published release holds, as the exports need to know it."""

from dataclasses import dataclass

import duckdb

from oncomart.warehouse.quoting import identifier

STORAGE = "storage"
"""The schema of the tables that stand behind a release's views. Nobody need query it."""
RELATIONS = """
    select database_name, schema_name, table_name, comment, 'table' as kind from duckdb_tables()
    union all
    select database_name, schema_name, view_name, comment, 'view' from duckdb_views()
    where not internal
"""


@dataclass(frozen=True)
class PublishedColumn:
    name: str
    data_type: str
    description: str | None


@dataclass(frozen=True)
class PublishedTable:
    schema: str
    name: str
    description: str | None
    columns: tuple[PublishedColumn, ...]
    is_view: bool = False

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def select(self) -> str:
        return f"select * from {identifier(self.schema)}.{identifier(self.name)}"


def published_tables(connection: duckdb.DuckDBPyConnection) -> list[PublishedTable]:
    """In order of name."""
    rows = connection.sql(f"""
        select
            schema_name,
            table_name,
            tables.comment,
            kind = 'view',
            list((column_name, data_type, columns.comment) order by column_index)
        from ({RELATIONS}) as tables
        inner join duckdb_columns() as columns using (database_name, schema_name, table_name)
        where database_name = current_database() and schema_name != '{STORAGE}'
        group by all
        order by 1, 2
    """).fetchall()
    return [
        PublishedTable(schema, name, comment, tuple(PublishedColumn(*c) for c in columns), is_view)
        for schema, name, comment, is_view, columns in rows
    ]
