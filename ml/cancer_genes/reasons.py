"""Each gene's leading contributions, from the same models that give its probability."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.folds import Fold, Split
from oncomart.ml.cancer_genes.full import Evidence, FoldModel
from oncomart.ml.cancer_genes.gene_sets import GeneSets

REMAINDER = "all other features"


def top_contributions(
    evidence: Evidence, split: Split, models: Sequence[FoldModel], n_top: int
) -> pd.DataFrame:
    """A gene's largest contributions, then one row for the rest. `gene` is its position."""
    names = models[0].contributions.columns
    folds = split.dealt_folds()
    contributions = split.gather([model.contributions.to_numpy() for model in models], folds)
    baselines = split.gather([model.baseline for model in models], folds)
    shares = Features(
        split.gather([model.shares.values for model in models], folds), models[0].shares.columns
    )
    values, details = _describe(Features.join(len(baselines), [evidence.properties, shares]), names)
    for index, sets in enumerate(evidence.collections):
        column = names.get_loc(sets.feature)
        best = _best_sets(sets, folds, [model.set_weights[index] for model in models])
        is_raised = contributions[:, column] > 0
        details[:, column] = None
        details[is_raised, column] = best[is_raised]

    order = np.argsort(-np.abs(contributions), axis=1, kind="stable")
    genes, ranks = np.indices(order[:, :n_top].shape).reshape(2, -1)
    chosen = order[genes, ranks]
    leading = pd.DataFrame(
        {
            "gene": genes,
            "rank": ranks + 1,
            "feature": names[chosen],
            "feature_group": names.map(models[0].groups)[chosen],
            "contribution": contributions[genes, chosen],
            "value": values[genes, chosen],
            "detail": pd.array(details[genes, chosen], dtype="str"),
        }
    )
    rest = pd.DataFrame(
        {
            "gene": np.arange(len(order)),
            "rank": ranks.max() + 2,
            "feature": REMAINDER,
            "contribution": np.take_along_axis(contributions, order[:, n_top:], 1).sum(axis=1),
        }
    )
    rows = pd.concat([leading, rest]).sort_values(["gene", "rank"], ignore_index=True)
    return rows.assign(baseline=baselines[rows["gene"]])


def _describe(features: Features, names: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """Genes by `names`: the number of each numeric feature, and the level of each category."""
    values = np.full((len(features.values), len(names)), np.nan)
    details = np.full(values.shape, None)
    for feature, columns in features.positions().items():
        if len(columns) == 1:
            values[:, names.get_loc(feature)] = features.values[:, columns[0]]
        else:
            levels = features.columns["level"].to_numpy()[columns]
            details[:, names.get_loc(feature)] = levels[features.values[:, columns].argmax(axis=1)]
    return values, details


def _best_sets(
    sets: GeneSets, folds: Sequence[Fold], fold_weights: Sequence[np.ndarray]
) -> np.ndarray:
    """Each gene's set of greatest positive weight, over the models that score it."""
    members, total = sets.members, np.zeros(sets.members.nnz)
    for fold, weights in zip(folds, fold_weights, strict=True):
        is_scored = np.bincount(fold.scored, minlength=members.shape[0])
        total += np.repeat(is_scored, np.diff(members.indptr)) * weights[members.indices]
    weighted = sparse.csr_array((total, members.indices, members.indptr), members.shape, copy=True)
    has_one = weighted.max(axis=1).toarray() > 0
    return np.where(has_one, sets.names[weighted.argmax(axis=1)], np.array(None))
