"""Gene properties as a matrix, in the forms that trees and linear models need."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import ndtri
from scipy.stats import rankdata

PAPER_GROUPS = ("essentiality", "evolution", "general", "network")
# Rarer levels are pooled, which also bounds the width that a column of free text can take.
MAX_LEVELS = 30
POOLED_LEVEL, MISSING_LEVEL = "(other)", "(missing)"
COLUMN_FIELDS = ["feature", "feature_group", "level"]


@dataclass(frozen=True)
class Features:
    """A row per gene, with NaN for a missing number. One feature may span several columns."""

    values: np.ndarray
    columns: pd.DataFrame
    """A row per column. `level` names a category or component, and is empty for a plain number."""

    @classmethod
    def of(cls, feature: str, group: str, values: np.ndarray, levels: Iterable = ("",)) -> Self:
        columns = pd.DataFrame([(feature, group, str(level)) for level in levels])
        matrix = np.asarray(values, np.float32).reshape(len(values), len(columns))
        return cls(matrix, columns.set_axis(COLUMN_FIELDS, axis=1))

    @classmethod
    def join(cls, n_genes: int, parts: Iterable["Features"]) -> Self:
        empty = cls(np.empty((n_genes, 0), np.float32), pd.DataFrame(columns=COLUMN_FIELDS))
        blocks: list[Features] = [empty, *parts]
        return cls(
            np.hstack([block.values for block in blocks]),
            pd.concat([block.columns for block in blocks], ignore_index=True),
        )

    def select(self, is_kept: pd.Series) -> "Features":
        return Features(
            self.values[:, is_kept.to_numpy(bool)], self.columns[is_kept].reset_index(drop=True)
        )

    def positions(self) -> dict[str, np.ndarray]:
        """The columns of each feature."""
        return self.columns.groupby("feature").indices

    def groups(self) -> dict[str, str]:
        return dict(zip(self.columns["feature"], self.columns["feature_group"], strict=True))

    def column_names(self) -> list[str]:
        return [
            f"{feature} = {level}" if level else feature
            for feature, level in zip(self.columns["feature"], self.columns["level"], strict=True)
        ]


def from_properties(properties: pd.DataFrame, genes: pd.Index) -> Features:
    """From rows of `gene_id, feature, feature_group, value, category`, in any order."""
    parts = []
    for feature, rows in properties.groupby("feature"):
        group = rows["feature_group"].min()
        by_gene = rows.set_index("gene_id").reindex(genes)
        if by_gene["category"].notna().any():
            levels = _levels(by_gene["category"])
            parts.append(Features.of(feature, group, levels.to_numpy(), levels.columns))
        else:
            # XGBoost refuses infinities, which is what larger numbers become in float32.
            limit = np.finfo(np.float32).max / 4
            numbers = by_gene["value"].to_numpy(float, na_value=np.nan).clip(-limit, limit)
            parts.append(Features.of(feature, group, numbers))
    return Features.join(len(genes), parts)


def _levels(categories: pd.Series) -> pd.DataFrame:
    counts = categories.value_counts().sort_index()
    common = counts[counts > 1].nlargest(MAX_LEVELS).index
    pooled = categories.where(categories.isin(common) | categories.isna(), POOLED_LEVEL)
    return pd.get_dummies(pooled.fillna(MISSING_LEVEL))


def normal_scores(features: Features) -> Features:
    """Centred columns for a linear model, made without labels.

    A number becomes the normal quantile of its rank, a hinge in each tail beyond one deviation,
    and a flag for being missing. A column of two values becomes 0 or 1.
    """
    blocks, columns = [np.empty((len(features.values), 0))], []
    terms: dict[str, np.ndarray]
    for column, (feature, group, level) in zip(
        features.values.T, features.columns.to_numpy(), strict=True
    ):
        is_missing = np.isnan(column)
        if len(distinct := np.unique(column[~is_missing])) <= 2:
            terms = {level: np.isin(column, distinct[-1:])}
        else:
            score = np.zeros(len(column))
            score[~is_missing] = ndtri((rankdata(column[~is_missing]) - 0.5) / np.sum(~is_missing))
            terms = {"score": score, "high": (score - 1).clip(0), "low": (-score - 1).clip(0)}
        if is_missing.any():
            terms[MISSING_LEVEL] = is_missing
        block = np.column_stack(list(terms.values())).astype(float)
        blocks.append(block - block.mean(axis=0))
        columns += [(feature, group, term) for term in terms]
    return Features(
        np.hstack(blocks, dtype=np.float32), pd.DataFrame(columns, columns=COLUMN_FIELDS)
    )
