"""Rows of the published release as dictionaries."""

import re
from functools import cache
from typing import Any

import duckdb

from oncomart.warehouse.report.patients import Hider

Database = duckdb.DuckDBPyConnection
Row = dict[str, Any]

TABLE = re.compile(r"\b(?:core|scores|meta)\.\w+")
# These hold a gene's name or a word of ours, which stays even if a sample is called `primary`.
NEVER_A_PATIENT = {
    "gene_id", "symbol", "dataset", "model", "kind", "level", "sector", "unit", "role", "family",
    "comparison", "predictor", "metric", "list", "effect", "dependency_class", "direction",
    "varied", "ensembl_id", "partner_symbol", "paralog_symbol", "other_gene_id", "other_symbol",
    "symbol_5p", "symbol_3p", "chrom", "arm", "band",
}  # fmt: skip
# A sample called C3 cannot be told from the gene, and does not hide it.
PATIENTS = """
    select unnest([*columns('^(sample_id|(listed_)?donor_id)$')]) from core.samples
    union select patient_id from core.models
    union select example from meta.dropped where contains(reason, 'sample sheet')
    except select symbol from core.genes
"""


def records(db: Database, query: str, **parameters: object) -> list[Row]:
    rows = db.execute(query, parameters)
    names = [column[0] for column in rows.description]
    return [dict(zip(names, row, strict=True)) for row in rows.fetchall()]


def all_genes(db: Database) -> str:
    """A query for `core.genes`, and for the genes that only the tumours' alterations name."""
    tables = records(
        db,
        """
        select table_name from duckdb_tables()
        where schema_name = 'scores' and table_name in ('mutated_genes', 'altered_genes')
    """,
    )
    if not tables:
        return "from core.genes"
    named = (f"select gene_id, symbol from scores.{row['table_name']}" for row in tables)
    return f"""
        from core.genes union all by name
        select gene_id, min(symbol) as symbol from ({" union all ".join(named)})
        anti join core.genes using (gene_id) group by gene_id
    """


class Published:
    """A release as a page may show it: with patients' IDs taken out of all text.

    A query of a table that an older release lacks has no rows.
    """

    def __init__(self, db: Database, with_samples: bool = False) -> None:
        self._db, self.with_samples = db, with_samples
        self.genes = all_genes(db)
        self.dictionary: dict[str, dict[str, str]] = {}
        for table, column, comment in db.sql("""
            select schema_name || '.' || table_name, column_name, coalesce(comment, '')
            from duckdb_columns() where not internal
        """).fetchall():
            self.dictionary.setdefault(table, {})[column] = comment.replace("`", "")
        ids = [] if with_samples else [name for (name,) in db.sql(PATIENTS).fetchall() if name]
        self.hide = cache(Hider(ids))

    def has(self, table: str, column: str) -> bool:
        return column in self.dictionary.get(table, ())

    def columns(self, query: str, **parameters: object) -> dict[str, tuple[Any, ...]]:
        """Empty if there is no row."""
        if any(table not in self.dictionary for table in TABLE.findall(query)):
            return {}
        found = self._db.execute(query, parameters)
        return {
            name: tuple(value and self.hide(value) for value in values)
            if kind == "VARCHAR" and name not in NEVER_A_PATIENT
            else values
            for (name, kind, *_), values in zip(
                found.description, zip(*found.fetchall(), strict=True), strict=False
            )
        }

    def rows(self, query: str, **parameters: object) -> list[Row]:
        columns = self.columns(query, **parameters)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def row(self, query: str, **parameters: object) -> Row:
        """The first row, or an empty one."""
        return next(iter(self.rows(query, **parameters)), {})

    def keyed(self, key: str, query: str, **parameters: object) -> dict[Any, Row]:
        return {row[key]: row for row in self.rows(query, **parameters)}

    def release(self) -> Row:
        """Its ID ends in a cut copy of its name, so that end goes if the name holds a patient."""
        (release,) = records(self._db, "from meta.release")
        if (name := self.hide(release["name"])) != release["name"]:
            release |= {"name": name, "release_id": release["release_id"][:15]}
        return release


def grouped(rows: list[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups
