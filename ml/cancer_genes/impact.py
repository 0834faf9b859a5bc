"""How much a model loses when one feature is shuffled among genes that it never saw."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.special import expit

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.folds import Fold
from oncomart.ml.cancer_genes.metrics import log_loss
from oncomart.ml.cancer_genes.trees import tree_log_odds


def shuffled_order(fold: Fold) -> np.ndarray:
    return np.random.default_rng(fold.seed).permutation(len(fold.scored))


def shuffle_changes(booster: xgb.Booster, features: Features, fold: Fold) -> pd.DataFrame:
    """A column per feature: how the scored genes' log-odds move when it is shuffled."""
    values, order = features.values[fold.scored], shuffled_order(fold)
    before = tree_log_odds(booster, values)
    changes = {}
    for feature, columns in features.positions().items():
        original = values[:, columns]
        values[:, columns] = original[order]
        changes[feature] = tree_log_odds(booster, values) - before
        values[:, columns] = original
    return pd.DataFrame(changes)


def feature_impact(
    all_labels: np.ndarray,
    folds: Sequence[Fold],
    log_odds: Sequence[np.ndarray],
    changes: Sequence[pd.DataFrame],
    groups: Mapping[str, str],
) -> pd.DataFrame:
    """The mean over the fold models, from each one's log-odds and `shuffle_changes`."""
    by_fold = []
    for fold, before, moved in zip(folds, log_odds, changes, strict=True):
        labels = all_labels[fold.scored]
        losses = {name: log_loss(labels, expit(before + moved[name].to_numpy())) for name in moved}
        by_fold.append(pd.Series(losses) - log_loss(labels, expit(before)))
    increase = pd.concat(by_fold, axis=1).mean(axis=1)
    gains = increase.clip(lower=0)
    return pd.DataFrame(
        {
            "feature": increase.index,
            "feature_group": increase.index.map(groups),
            "loss_increase": increase.to_numpy(),
            "impact": (100 * (gains / gains.max())).fillna(0).to_numpy(),
        }
    )
