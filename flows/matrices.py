"""The published tables that have a value for each cell line and gene, as matrices."""

import duckdb
import numpy as np
import pandas as pd

from oncomart.warehouse.errors import OncomartError, suggestion

CELLS_PER_BATCH = 250_000
_EFFECTS = "select gene_id, model_id, effect as value from core.gene_effects where dataset = '{}'"
_FEATURES = "select gene_id, model_id, value from core.model_features where kind = '{}'"
CELLS = {
    "gene_effect": _EFFECTS.format("primary"),
    **{dataset: _EFFECTS.format(dataset) for dataset in ("second_crispr", "rnai", "own")},
    **{kind: _FEATURES.format(kind) for kind in ("expression", "copy_number", "mutation")},
    "dependency_probability": (
        "select gene_id, model_id, probability as value from scores.dependency_probabilities"
    ),
}


def matrix(db: duckdb.DuckDBPyConnection, kind: str) -> pd.DataFrame:
    """Lines by genes. A column is named by its symbol, with its ID where genes share a symbol."""
    if kind not in CELLS:
        raise OncomartError(f"there is no matrix `{kind}`. {suggestion(kind, CELLS)}")
    try:
        listed = db.sql(f"select distinct model_id from ({CELLS[kind]}) order by all")
    except duckdb.CatalogException as error:
        raise OncomartError(f"this release is too old to hold `{kind}`. Refresh it") from error
    if (lines := listed.df()["model_id"]).empty:
        raise OncomartError(f"this release has no values of `{kind}`")
    genes = db.sql(f"""
        select gene_id, coalesce(
            if(count(*) over (partition by symbol) > 1, symbol || ' (' || gene_id || ')', symbol),
            gene_id
        ) as symbol
        from (select distinct gene_id from ({CELLS[kind]})) left join core.genes using (gene_id)
        order by symbol
    """).df()
    values = profiles(db, kind, genes["gene_id"], pd.Index(lines))
    return pd.DataFrame(values.T, pd.Index(lines), pd.Index(genes["symbol"]))


def profiles(
    db: duckdb.DuckDBPyConnection, kind: str, genes: pd.Series, lines: pd.Index
) -> np.ndarray:
    """Genes by lines, in the order given."""
    for name, keys in (("gene_id", genes), ("model_id", lines)):
        db.register(f"{name}s", pd.DataFrame({name: list(keys), "place": range(len(keys))}))
    cells = db.sql(f"""
        select gene_ids.place::int, model_ids.place::int, value from ({CELLS[kind]})
        join gene_ids using (gene_id) join model_ids using (model_id)
    """)
    values = np.full((len(genes), len(lines)), np.nan, np.float32)
    for batch in cells.to_arrow_reader(CELLS_PER_BATCH):
        row, column, value = (column.to_numpy(zero_copy_only=False) for column in batch.columns)
        values[row, column] = value
    return values
