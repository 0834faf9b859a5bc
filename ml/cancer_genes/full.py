"""The published model: boosted trees and a logistic regression, blended and averaged over deals.

A blend's weights must come from predictions that never saw the label of a gene that it scores.
So the genes also form quarters, and each quarter has its own blend. That is learnt on the other
three, each predicted by a model that trains on the remaining two: six models serve all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.optimize import brentq, minimize
from scipy.special import expit, logit

from oncomart.ml.cancer_genes.features import Features, normal_scores
from oncomart.ml.cancer_genes.folds import N_QUARTERS, Fold, Split
from oncomart.ml.cancer_genes.gene_sets import GeneSets, label_shares, log_odds_ratios
from oncomart.ml.cancer_genes.impact import feature_impact, shuffle_changes, shuffled_order
from oncomart.ml.cancer_genes.linear import LinearModel, fit_linear
from oncomart.ml.cancer_genes.trees import SHARED_PARAMETERS, fit_trees, tree_log_odds
from oncomart.ml.common import Mapper, TooLittleDataError, serial

# Fixed rather than stopped early: the blend's weights make up for too many or too few rounds.
TREE_PARAMETERS = {"max_depth": 3, "learning_rate": 0.1}
ROUNDS = 100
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
    baseline: np.ndarray
    contributions: pd.DataFrame
    changes: pd.DataFrame
    """Empty outside the first deal."""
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
    rehearsals: np.ndarray
    """Quarters by genes: log-odds that owe nothing to that quarter's labels; 0 for its own."""


def gather_evidence(
    properties: Features, embeddings: Features, collections: Sequence[GeneSets]
) -> Evidence:
    if properties.columns.empty and all(sets.group == "families" for sets in collections):
        raise TooLittleDataError("no usable property, network, pathway or term")
    return Evidence(properties, normal_scores(properties), embeddings, collections)


def fit_full(evidence: Evidence, split: Split, mapper: Mapper = serial) -> FullResult:
    blends, rehearsals = _learn_blends(evidence, split, mapper)
    folds, n_first = split.dealt_folds(), len(np.unique(split.deals[0]))
    tasks = [(fold, number < n_first) for number, fold in enumerate(folds)]
    shared = evidence, blends, split.quarter_of
    models = list(mapper(_fit_fold, tasks, *shared, label="The full model"))
    log_odds = [model.log_odds for model in models]
    changes = [model.changes for model in models[:n_first]]
    impact = feature_impact(
        split.labels, folds[:n_first], log_odds[:n_first], changes, models[0].groups
    )
    return FullResult(split.gather(log_odds, folds), impact, models, rehearsals)


def _learn_blends(evidence: Evidence, split: Split, mapper: Mapper) -> tuple[np.ndarray, ...]:
    """Each quarter's two weights, and the blended predictions that they were learnt from."""
    halves = split.halves()
    results = mapper(_rehearse, list(halves.values()), evidence, label="Blend weights")
    predictions = np.full((N_QUARTERS, len(split.labels), 2), np.nan)
    for (pair, fold), rows in zip(halves.items(), results, strict=True):
        quarters = split.quarter_of[fold.scored]
        predictions[sum(pair) - quarters, fold.scored] = rows
    blends, rehearsals = np.zeros((N_QUARTERS, 2)), np.zeros(predictions.shape[:2])
    for quarter, rows in enumerate(predictions):
        others = split.quarter_of != quarter
        blends[quarter] = blend_weights(rows[others], split.labels[others])
        blended = rows[others] @ blends[quarter]
        rehearsals[quarter, others] = blended + intercept_for(blended, split.labels[others].mean())
    return blends, rehearsals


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
    # Where one half has more cancer genes the other has fewer, so base rates would mislead.
    return np.column_stack([from_trees, linear.log_odds(fold.scored)]) - logit(fold.labels.mean())


def _fit_fold(
    task: tuple[Fold, bool], evidence: Evidence, blends: np.ndarray, quarter_of: np.ndarray
) -> FoldModel:
    fold, measures_impact = task
    quarters = quarter_of[fold.scored]
    booster, tree_input, linear, shares = _fit_pair(fold, evidence)
    shap = booster.predict(
        xgb.DMatrix(tree_input.values[fold.scored], nthread=1), pred_contribs=True
    ).astype(float)
    from_trees = pd.DataFrame(
        {name: shap[:, columns].sum(axis=1) for name, columns in tree_input.positions().items()}
    )
    terms = pd.DataFrame(linear.terms())
    centred = (terms - terms.iloc[fold.training].mean()).iloc[fold.scored].reset_index(drop=True)

    def blend(of_trees: pd.DataFrame, of_linear: pd.DataFrame) -> pd.DataFrame:
        tree_weights, linear_weights = blends[quarters].T
        weighted = of_linear.mul(linear_weights, axis=0)
        return of_trees.mul(tree_weights, axis=0).add(weighted, fill_value=0)

    changes = pd.DataFrame()
    if measures_impact:
        shuffled = centred.iloc[shuffled_order(fold)].reset_index(drop=True)
        changes = blend(shuffle_changes(booster, tree_input, fold), shuffled - centred)
    totals = np.column_stack([part.to_numpy().sum(axis=1) for part in (from_trees, centred)])
    baselines = np.array([intercept_for(totals @ pair, fold.labels.mean()) for pair in blends])
    means = shap[0, -1], linear.intercept + terms.iloc[fold.training].mean().sum()
    parameters = {
        "xgboost": SHARED_PARAMETERS | TREE_PARAMETERS,
        "negatives_per_positive": NEGATIVES_PER_POSITIVE,
        "rounds": ROUNDS,
        "columns": tree_input.column_names(),
        "blend_by_quarter": [
            {"trees": pair[0], "linear": pair[1], "intercept": baseline - pair @ means}
            for pair, baseline in zip(blends, baselines, strict=True)
        ],
        "linear": linear.parameters(),
    }
    return FoldModel(
        booster,
        parameters,
        baselines[quarters],
        blend(from_trees, centred),
        changes,
        shares=Features(shares.values[fold.scored], shares.columns),
        set_weights=linear.set_weights,
        groups=tree_input.groups() | {sets.feature: sets.group for sets in evidence.collections},
    )
