"""Reads the tables that a release stores as numbered cells, without spelling out their text."""

from collections.abc import Iterator

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.store.tables import STORAGE, PublishedTable

# Each view, and how the names of its two tables in `storage` begin.
STEMS = {
    "core.guide_effects": "guide",
    "core.gene_effects": "effect",
    "core.model_features": "feature",
    "scores.dependency_probabilities": "probability",
}


def is_stored_as_cells(table: PublishedTable) -> bool:
    """Before format 3 these were plain tables."""
    return table.is_view and str(table) in STEMS


def dictionary_batches(
    connection: duckdb.DuckDBPyConnection, table: PublishedTable, n_rows: int
) -> Iterator[pa.Table]:
    """The view's rows, with each column of text as an Arrow dictionary."""
    stem = f"{STORAGE}.{STEMS[str(table)]}"
    keys = {
        "profile_key": connection.sql(f"from {stem}_keys order by profile_key").to_arrow_table(),
        "line_key": connection.sql(f"from {STORAGE}.line_keys order by line_key").to_arrow_table(),
    }
    for cells in connection.sql(f"from {stem}_cells").to_arrow_reader(n_rows):
        columns = dict(zip(cells.column_names, cells.columns, strict=True))
        for key, labels in keys.items():
            # Keys are numbered from 0, and a batch spans few of the profiles.
            first, last = (bound.as_py() for bound in pc.min_max(cells[key]).values())
            spanned = labels.slice(first, last - first + 1).drop_columns(key)
            places = pc.subtract(cells[key], pa.scalar(first, pa.int32()))
            for name in spanned.column_names:
                columns[name] = spanned[name].combine_chunks().dictionary_encode().take(places)
        yield pa.table({column.name: columns[column.name] for column in table.columns})
