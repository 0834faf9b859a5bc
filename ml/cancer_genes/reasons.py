"""Each gene's leading contributions, from the same models that give its probability."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.folds import Split
from oncomart.ml.cancer_genes.full import Evidence, FoldModel
from oncomart.ml.cancer_genes.gene_sets import GeneSets

REMAINDER = "all other features"


def top_contributions(
    evidence: Evidence, split: Split, models: Sequence[FoldModel], n_top: int
) -> pd.DataFrame:
    """A gene's largest contributions, then one row for the rest. `gene` is its position."""
    names = models[0].contributions.columns
    contributions = split.gather([model.contributions.to_numpy() for model in models])
    baselines = split.gather([np.full(len(model.changes), model.baseline) for model in models])
    shares = Features(
        split.gather([model.shares.values for model in models]), models[0].shares.columns
    )
    values, details = _describe(Features.join(len(baselines), [evidence.properties, shares]), names)
    for index, sets in enumerate(evidence.collections):
        column = names.get_loc(sets.feature)
        best = _best_sets(sets, split, [model.set_weights[index] for model in models])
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


def _best_sets(sets: GeneSets, split: Split, fold_weights: Sequence[np.ndarray]) -> np.ndarray:
    """Each gene's set of greatest positive weight, in the models that score it."""
    best = np.full(len(split.labels), None)
    # The holdout is fold 0, and is scored by the mean of the others.
    for number, weights in enumerate([np.mean(fold_weights, axis=0), *fold_weights]):
        genes = np.flatnonzero(split.fold_of == number)
        weighted = sets.members[genes].multiply(weights).tocsr()
        has_one = weighted.max(axis=1).toarray() > 0
        best[genes[has_one]] = sets.names[weighted.argmax(axis=1)[has_one]]
    return best
