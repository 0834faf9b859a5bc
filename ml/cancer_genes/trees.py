"""Boosted trees and forests on a rare class."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xgboost as xgb
from scipy.special import logit
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

from oncomart.ml.cancer_genes.folds import Fold
from oncomart.ml.cancer_genes.metrics import log_loss

EARLY_STOPPING_SHARE, ROUNDS_PER_LOOK = 0.1, 10
FOREST_TREES, FOREST_LEAF_GENES = 100, 5
SHARED_PARAMETERS = {
    "objective": "binary:logistic",
    "nthread": 1,
    # A few hundred positives cannot place finer splits, and each round is several times cheaper.
    "max_bin": 32,
    "subsample": 0.8,
    "colsample_bynode": 0.2,
    "min_child_weight": 3,
    "reg_lambda": 10,
}


def down_sample(
    labels: np.ndarray, negatives_per_positive: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """All of the rare class and a sample of the other, with weights that restore the base rate."""
    rare, common = sorted((np.flatnonzero(labels), np.flatnonzero(~labels)), key=len)
    n_kept = min(len(common), round(negatives_per_positive * len(rare)))
    # By a draw for each gene, so that another gene's label barely changes the sample.
    draws = np.random.default_rng(seed).random(len(labels))
    sample = common[np.argsort(draws[common])[:n_kept]]
    weights = np.repeat([1, len(common) / n_kept], [len(rare), n_kept])
    return np.concatenate([rare, sample]), weights


def fit_trees(
    values: np.ndarray,
    labels: np.ndarray,
    parameters: Mapping[str, Any],
    *,
    negatives_per_positive: float,
    rounds: int,
    seed: int,
    patience: int | None = None,
) -> xgb.Booster:
    """With `patience`, a tenth of the genes is set aside to choose the number of rounds."""
    if patience:
        values, watched_values, labels, watched_labels = train_test_split(
            values,
            labels,
            test_size=max(2, round(EARLY_STOPPING_SHARE * len(labels))),
            stratify=labels,
            random_state=seed,
        )
    rows, weights = down_sample(labels, negatives_per_positive, seed)
    training = xgb.DMatrix(values[rows], labels[rows], weight=weights, nthread=1)
    parameters = {**SHARED_PARAMETERS, **parameters, "seed": seed}
    if not patience:
        return xgb.train(parameters, training, rounds)
    # XGBoost's own early stopping looks at every round, which costs as much as growing the tree.
    watched = xgb.DMatrix(watched_values, nthread=1)
    booster = xgb.Booster(parameters, [training, watched])
    losses: dict[int, float] = {}
    for grown in range(1, rounds + 1):
        booster.update(training, grown - 1)
        if grown % ROUNDS_PER_LOOK == 0:
            losses[grown] = log_loss(watched_labels, booster.predict(watched))
            if grown - (best := min(losses, key=losses.__getitem__)) >= patience:
                break
    return booster[:best]


def tree_log_odds(booster: xgb.Booster, values: np.ndarray) -> np.ndarray:
    return booster.inplace_predict(values, predict_type="margin").astype(float)


def forest_log_odds(values: np.ndarray, fold: Fold, negatives_per_positive: float) -> np.ndarray:
    """A random forest's log-odds for the fold's scored genes, corrected for the down-sampling."""
    rows, _ = down_sample(fold.labels, negatives_per_positive, fold.seed)
    forest = RandomForestClassifier(
        FOREST_TREES, min_samples_leaf=FOREST_LEAF_GENES, random_state=fold.seed
    ).fit(values[fold.training[rows]], fold.labels[rows])
    # Half a tree's vote each way keeps a unanimous forest short of certainty.
    votes = forest.predict_proba(values[fold.scored])[:, 1] * FOREST_TREES
    correction = logit(fold.labels.mean()) - logit(fold.labels[rows].mean())
    return logit((votes + 0.5) / (FOREST_TREES + 1)) + correction
