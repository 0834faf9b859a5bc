"""The model of Safadi, Lovell and Doig (2024), its rivals, and its refits without each group."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.special import expit

from oncomart.ml.cancer_genes.features import Features, normal_scores
from oncomart.ml.cancer_genes.folds import Fold, Split
from oncomart.ml.cancer_genes.impact import feature_impact, shuffle_changes
from oncomart.ml.cancer_genes.linear import fit_linear
from oncomart.ml.cancer_genes.metrics import auroc, log_loss
from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.cancer_genes.trees import (
    SHARED_PARAMETERS,
    fit_trees,
    forest_log_odds,
    tree_log_odds,
)
from oncomart.ml.common import Mapper, TooLittleDataError, serial

# Early stopping ends a fit long before this, except on labels that can be told without error.
MAX_ROUNDS = 2000
STUMP_LEARNING_RATE = 0.1


@dataclass(frozen=True)
class Configuration:
    kind: str
    learning_rate: float | None = None
    max_depth: int | None = None
    negatives_per_positive: float | None = None

    @property
    def name(self) -> str:
        values = [
            f"{field.replace('_', ' ')} {value:g}"
            for field, value in asdict(self).items()
            if field != "kind" and value is not None
        ]
        return ", ".join([self.kind.replace("_", " "), *values])

    @property
    def tree_parameters(self) -> dict[str, Any]:
        return {"max_depth": self.max_depth, "learning_rate": self.learning_rate}


@dataclass(frozen=True)
class Trial:
    """One configuration, fitted once for each fold."""

    configuration: Configuration
    log_odds: np.ndarray
    boosters: list[xgb.Booster]
    cv_log_loss: float


@dataclass(frozen=True)
class PaperResult:
    log_odds: dict[str, np.ndarray]
    """By model name."""
    leaderboard: pd.DataFrame
    impact: pd.DataFrame
    boosters: list[xgb.Booster]
    parameters: dict[str, Any]


def fit_paper(
    features: Features, split: Split, settings: GenesSettings, mapper: Mapper = serial
) -> PaperResult:
    if features.columns.empty:
        raise TooLittleDataError("no usable feature in any of the paper's four groups")

    def run(configurations: Sequence[Configuration], given: Features = features) -> list[Trial]:
        return _run_trials(list(dict.fromkeys(configurations)), given, split, settings, mapper)

    first_ratio, *other_ratios = dict.fromkeys(settings.negatives_per_positive)
    grid = product(settings.learning_rates, settings.max_depths)
    trials = run([Configuration("boosted_trees", *point, first_ratio) for point in grid])
    winner = _ranked(trials)[0].configuration
    trials += run([replace(winner, negatives_per_positive=ratio) for ratio in other_ratios])
    best = _ranked(trials)[0]
    trials += run(
        [
            Configuration("boosted_stumps", STUMP_LEARNING_RATE, 1, first_ratio),
            Configuration("random_forest", negatives_per_positive=first_ratio),
            Configuration("logistic_regression"),
        ]
    )
    trials = _ranked(trials)
    blended = trials[: settings.blend_size]
    blend = np.mean([trial.log_odds for trial in blended], axis=0)

    log_odds = {"paper": best.log_odds, "paper_blend": blend}
    groups = features.columns["feature_group"]
    for group in groups.unique() if groups.nunique() > 1 else ():
        (refit,) = run([best.configuration], features.select(groups != group))
        log_odds[f"paper_without_{group}"] = refit.log_odds

    fitted = list(zip(best.boosters, split.folds(), strict=True))
    before, changes = zip(*mapper(_shuffle, fitted, features, label="Feature impact"), strict=True)
    return PaperResult(
        log_odds,
        _leaderboard(trials, best, len(blended), blend, split),
        feature_impact(split.labels, split.folds(), before, changes, features.groups()),
        best.boosters,
        {
            "xgboost": SHARED_PARAMETERS | best.configuration.tree_parameters,
            "negatives_per_positive": best.configuration.negatives_per_positive,
            "columns": features.column_names(),
        },
    )


def _run_trials(
    configurations: Sequence[Configuration],
    features: Features,
    split: Split,
    settings: GenesSettings,
    mapper: Mapper,
) -> list[Trial]:
    folds, in_folds = split.folds(), ~split.is_holdout
    tasks = list(product(configurations, folds))
    patience = settings.early_stopping_rounds
    fits = list(mapper(_fit_fold, tasks, features, patience, label="The paper's models"))
    trials = []
    for index, configuration in enumerate(configurations):
        by_fold, boosters = zip(*fits[index * len(folds) : (index + 1) * len(folds)], strict=True)
        log_odds = split.gather(by_fold)
        loss = log_loss(split.labels[in_folds], expit(log_odds[in_folds]))
        trials.append(Trial(configuration, log_odds, list(boosters), loss))
    return trials


def _fit_fold(
    task: tuple[Configuration, Fold], features: Features, patience: int
) -> tuple[np.ndarray, xgb.Booster | None]:
    configuration, fold = task
    if configuration.negatives_per_positive is None:
        model = fit_linear(normal_scores(features), (), fold.training, fold.labels)
        return model.log_odds(fold.scored), None
    if configuration.kind == "random_forest":
        ratio = configuration.negatives_per_positive
        return forest_log_odds(features.values, fold, ratio), None
    booster = fit_trees(
        features.values[fold.training],
        fold.labels,
        configuration.tree_parameters,
        negatives_per_positive=configuration.negatives_per_positive,
        rounds=MAX_ROUNDS,
        patience=patience,
        seed=fold.seed,
    )
    return tree_log_odds(booster, features.values[fold.scored]), booster


def _shuffle(
    fitted: tuple[xgb.Booster, Fold], features: Features
) -> tuple[np.ndarray, pd.DataFrame]:
    booster, fold = fitted
    log_odds = tree_log_odds(booster, features.values[fold.scored])
    return log_odds, shuffle_changes(booster, features, fold)


def _ranked(trials: Sequence[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: trial.cv_log_loss)


def _leaderboard(
    trials: Sequence[Trial], best: Trial, n_blended: int, blend: np.ndarray, split: Split
) -> pd.DataFrame:
    def figures(log_odds: np.ndarray) -> dict[str, float]:
        return {
            f"{side}_{metric.__name__}": metric(split.labels[genes], expit(log_odds[genes]))
            for side, genes in (("cv", ~split.is_holdout), ("holdout", split.is_holdout))
            for metric in (log_loss, auroc)
        }

    rows = [
        asdict(trial.configuration)
        | figures(trial.log_odds)
        | {"configuration": trial.configuration.name, "rank": rank}
        | {"is_paper_model": trial is best, "is_in_blend": rank <= n_blended}
        for rank, trial in enumerate(trials, 1)
    ]
    rows.append(
        figures(blend)
        | {"configuration": f"blend of the best {n_blended}", "kind": "blend"}
        | {"is_paper_model": False, "is_in_blend": False}
    )
    return pd.DataFrame(rows).astype({"rank": "Int64", "max_depth": "Int64"})
