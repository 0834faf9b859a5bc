"""The published model: boosted trees and a logistic regression, blended and calibrated by fold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.optimize import brentq, minimize
from scipy.special import expit, logit

from oncomart.ml.cancer_genes.features import Features, normal_scores
from oncomart.ml.cancer_genes.folds import INNER_FOLDS, Fold, Split
from oncomart.ml.cancer_genes.gene_sets import GeneSets, label_shares, log_odds_ratios
from oncomart.ml.cancer_genes.impact import feature_impact, shuffle_changes, shuffled_order
from oncomart.ml.cancer_genes.linear import LinearModel, fit_linear
from oncomart.ml.cancer_genes.trees import SHARED_PARAMETERS, fit_trees, tree_log_odds
from oncomart.ml.common import Mapper, TooLittleDataError, serial

# Fixed rather than stopped early: the blend's weights make up for too many or too few rounds.
TREE_PARAMETERS = {"max_depth": 4, "learning_rate": 0.04}
ROUNDS = 200
NEGATIVES_PER_POSITIVE = 8
# The weights start from an even blend, and stay positive so that neither model is read backwards.
PRIOR_WEIGHT, PRIOR_DEVIATION, MIN_WEIGHT = 0.5, 0.2, 0.01


@dataclass(frozen=True)
class Evidence:
    """All that is known of the genes without their labels."""

    properties: Features
    scores: Features
    """The properties' normal scores."""
    embeddings: Features
    collections: Sequence[GeneSets]


@dataclass(frozen=True)
class FoldModel:
    """One fold's model, and what it says of the genes that it scores."""

    booster: xgb.Booster
    parameters: dict[str, Any]
    baseline: float
    contributions: pd.DataFrame
    changes: pd.DataFrame
    shares: Features
    set_weights: Sequence[np.ndarray]
    groups: dict[str, str]

    @property
    def log_odds(self) -> np.ndarray:
        return self.baseline + self.contributions.to_numpy().sum(axis=1)


@dataclass(frozen=True)
class FullResult:
    log_odds: np.ndarray
    impact: pd.DataFrame
    models: list[FoldModel]


def gather_evidence(
    properties: Features, embeddings: Features, collections: Sequence[GeneSets]
) -> Evidence:
    if properties.columns.empty and all(sets.group == "families" for sets in collections):
        raise TooLittleDataError("no usable property, network, pathway or term")
    return Evidence(properties, normal_scores(properties), embeddings, collections)


def fit_full(evidence: Evidence, split: Split, mapper: Mapper = serial) -> FullResult:
    folds = split.folds()
    inner = [inner_fold for fold in folds for inner_fold in fold.inner_folds()]
    rehearsed = list(mapper(_rehearse, inner, evidence, label="Blend weights"))
    tasks = []
    for index, fold in enumerate(folds):
        predictions = np.zeros((len(split.labels), 2))
        for place in range(index * INNER_FOLDS, (index + 1) * INNER_FOLDS):
            predictions[inner[place].scored] = rehearsed[place]
        tasks.append((fold, predictions[fold.training]))
    models = list(mapper(_fit_fold, tasks, evidence, label="The full model"))
    log_odds = [model.log_odds for model in models]
    impact = feature_impact(split, log_odds, [model.changes for model in models], models[0].groups)
    return FullResult(split.gather(log_odds), impact, models)


def blend_weights(predictions: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The weight of each column of log-odds, by logistic regression."""
    centred = predictions - predictions.mean(axis=0)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = point[0] + centred @ point[1:]
        errors, offsets = expit(log_odds) - labels, (point[1:] - PRIOR_WEIGHT) / PRIOR_DEVIATION
        value = np.logaddexp(0, log_odds).sum() - log_odds[labels].sum() + offsets @ offsets / 2
        return value, np.r_[errors.sum(), errors @ centred + offsets / PRIOR_DEVIATION]

    start = [logit(labels.mean()), PRIOR_WEIGHT, PRIOR_WEIGHT]
    bounds = [(None, None), (MIN_WEIGHT, None), (MIN_WEIGHT, None)]
    return minimize(loss, start, jac=True, bounds=bounds, tol=1e-12).x[1:]


def intercept_for(log_odds: np.ndarray, base_rate: float) -> float:
    """What to add so that the mean probability is the base rate. It needs no label."""
    ends = logit(base_rate) - log_odds.max() - 1, logit(base_rate) - log_odds.min() + 1
    return brentq(lambda shift: expit(log_odds + shift).mean() - base_rate, *ends)


def _fit_pair(
    fold: Fold, evidence: Evidence
) -> tuple[xgb.Booster, Features, LinearModel, Features]:
    """The trees and their input, the linear model, and the label shares that both have."""
    n_genes = len(evidence.properties.values)
    shares = Features.join(
        n_genes, [label_shares(sets, fold.training, fold.labels) for sets in evidence.collections]
    )
    tree_input = Features.join(n_genes, [evidence.properties, evidence.embeddings, shares])
    booster = fit_trees(
        tree_input.values[fold.training],
        fold.labels,
        TREE_PARAMETERS,
        negatives_per_positive=NEGATIVES_PER_POSITIVE,
        rounds=ROUNDS,
        seed=fold.seed,
    )
    scores = Features.join(n_genes, [evidence.scores, log_odds_ratios(shares, fold.labels.mean())])
    linear = fit_linear(scores, evidence.collections, fold.training, fold.labels)
    return booster, tree_input, linear, shares


def _rehearse(fold: Fold, evidence: Evidence) -> np.ndarray:
    booster, tree_input, linear, _ = _fit_pair(fold, evidence)
    from_trees = tree_log_odds(booster, tree_input.values[fold.scored])
    return np.column_stack([from_trees, linear.log_odds(fold.scored)])


def _fit_fold(task: tuple[Fold, np.ndarray], evidence: Evidence) -> FoldModel:
    fold, rehearsed = task
    tree_weight, linear_weight = blend_weights(rehearsed, fold.labels)
    booster, tree_input, linear, shares = _fit_pair(fold, evidence)
    shap = booster.predict(
        xgb.DMatrix(tree_input.values[fold.scored], nthread=1), pred_contribs=True
    ).astype(float)
    from_trees = pd.DataFrame(
        {name: shap[:, columns].sum(axis=1) for name, columns in tree_input.positions().items()}
    )
    terms = pd.DataFrame(linear.terms())
    centred = (terms - terms.iloc[fold.training].mean()).iloc[fold.scored].reset_index(drop=True)
    shuffled = centred.iloc[shuffled_order(fold)].reset_index(drop=True)

    def blend(of_trees: pd.DataFrame, of_linear: pd.DataFrame) -> pd.DataFrame:
        return (tree_weight * of_trees).add(linear_weight * of_linear, fill_value=0)

    contributions = blend(from_trees, centred)
    total = contributions.to_numpy().sum(axis=1)
    baseline = intercept_for(total, fold.labels.mean())
    uncalibrated = tree_weight * shap[0, -1] + linear_weight * (
        linear.intercept + terms.iloc[fold.training].mean().sum()
    )
    parameters = {
        "xgboost": SHARED_PARAMETERS | TREE_PARAMETERS,
        "negatives_per_positive": NEGATIVES_PER_POSITIVE,
        "rounds": ROUNDS,
        "columns": tree_input.column_names(),
        "blend": {
            "trees": tree_weight,
            "linear": linear_weight,
            "intercept": baseline - uncalibrated,
        },
        "linear": linear.parameters(),
    }
    return FoldModel(
        booster,
        parameters,
        baseline,
        contributions,
        changes=blend(shuffle_changes(booster, tree_input, fold), shuffled - centred),
        shares=Features(shares.values[fold.scored], shares.columns),
        set_weights=linear.set_weights,
        groups=tree_input.groups() | {sets.feature: sets.group for sets in evidence.collections},
    )
