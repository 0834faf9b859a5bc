"""Rows of the published release as dictionaries."""

from typing import Any

import duckdb

Database = duckdb.DuckDBPyConnection
Row = dict[str, Any]

FEATURE_NAMES = {
    "guide_consistency_mean": "Guide agreement, mean",
    "guide_consistency_max": "Guide agreement, best pair",
    "unique_guides": "Unique guides",
    "score_consistency": "Second CRISPR agreement",
    "rnai_consistency": "RNAi agreement",
    "norm_lrt": "Selectivity (NormLRT)",
    "predictability": "Predictability",
    "top_feature_importance": "Top feature's importance",
    "top_feature_confounder": "Top feature is a confounder",
}


def records(db: Database, query: str, **parameters: object) -> list[Row]:
    rows = db.sql(query, params=parameters or None)
    return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]


def record(db: Database, query: str, **parameters: object) -> Row:
    """The first row, or an empty one."""
    return next(iter(records(db, query, **parameters)), {})
