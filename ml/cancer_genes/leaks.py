"""Finds features that tell the label by themselves, and leaves them out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from oncomart.ml.cancer_genes.features import MISSING_LEVEL, Features
from oncomart.ml.cancer_genes.folds import MIN_GENES_PER_CLASS, Split
from oncomart.ml.cancer_genes.gene_sets import GeneSets
from oncomart.ml.cancer_genes.metrics import auroc
from oncomart.ml.cancer_genes.settings import GenesSettings

SCREEN_GROUP = "screens"
REPORT_COLUMNS = ["feature", "feature_group", "coverage", "gini", "reason"]


def gini(columns: np.ndarray, labels: np.ndarray) -> float:
    """|2 x AUROC - 1| of one number, or of a category given as one column per level.

    A column copied from the label file is often blank for all other genes, so a missing number is
    tried as the lowest, as the highest, and left out.
    """
    if columns.shape[1] > 1:
        level_shares = (labels @ columns) / np.maximum(columns.sum(axis=0), 1)
        return abs(2 * auroc(labels, level_shares[columns.argmax(axis=1)]) - 1)
    values = columns[:, 0]
    is_measured = ~np.isnan(values)
    areas = [auroc(labels, np.where(is_measured, values, end)) for end in (-np.inf, np.inf)]
    if np.bincount(labels[is_measured], minlength=2).min() >= MIN_GENES_PER_CLASS:
        areas.append(auroc(labels[is_measured], values[is_measured]))
    return max(abs(2 * area - 1) for area in areas)


def screen_features(
    features: Features, split: Split, settings: GenesSettings, only_groups: Sequence[str] = ()
) -> tuple[Features, pd.DataFrame]:
    """The usable features, and a row on each feature. The holdout's labels play no part."""
    rows, groups = [], features.groups()
    for feature, positions in features.positions().items():
        columns = features.values[:, positions]
        is_missing_level = features.columns["level"].to_numpy()[positions] == MISSING_LEVEL
        coverage = 1 - np.mean(np.isnan(columns[:, 0]) | columns[:, is_missing_level].any(axis=1))
        strength = gini(columns[~split.is_holdout], split.labels[~split.is_holdout])
        reason = None
        if only_groups and groups[feature] not in only_groups:
            reason = f"is in none of the groups {', '.join(only_groups)}"
        elif groups[feature] == SCREEN_GROUP and coverage < settings.min_screen_coverage:
            reason = (
                f"covers {coverage:.0%} of protein-coding genes, "
                f"and {settings.min_screen_coverage:.0%} are needed"
            )
        elif strength >= settings.leak_gini:
            reason = _leak_reason(strength, settings)
        elif pd.Series(columns[:, 0]).nunique(dropna=False) == 1:
            reason = "is the same for every protein-coding gene"
        rows.append((feature, groups[feature], coverage, strength, reason))
    report = pd.DataFrame(rows, columns=REPORT_COLUMNS)
    usable = report.loc[report["reason"].isna(), "feature"]
    return features.select(features.columns["feature"].isin(usable)), report


def screen_sets(
    collections: Sequence[GeneSets], split: Split, settings: GenesSettings
) -> tuple[list[GeneSets], pd.DataFrame]:
    """Empties any set that is a copy of the labels, such as a pathway of census genes."""
    kept = []
    rows: list[tuple[object, ...]] = []
    for sets in collections:
        inside, outside = (
            sets.members[~split.is_holdout & (split.labels == label)].mean(axis=0)
            for label in (True, False)
        )
        strengths = np.abs(inside - outside)
        leaks = strengths >= settings.leak_gini
        for index in np.flatnonzero(leaks):
            name, coverage = f"{sets.source}: {sets.names[index]}", sets.members[:, index].mean()
            reason = _leak_reason(strengths[index], settings)
            rows.append((name, sets.group, coverage, strengths[index], reason))
        members = sets.members.multiply(~leaks).tocsr()
        members.eliminate_zeros()
        kept.append(replace(sets, members=members))
        rows.append((sets.feature, sets.group, np.mean(members.sum(axis=1) > 0), np.nan, None))
    return kept, pd.DataFrame(rows, columns=REPORT_COLUMNS)


def _leak_reason(strength: float, settings: GenesSettings) -> str:
    return (
        f"leaks the label: its Gini alone is {strength:.2f}, and the limit is {settings.leak_gini}"
    )
