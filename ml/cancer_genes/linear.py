"""Ridge logistic regression on normal scores and on the membership of each single gene set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.gene_sets import SET_COUNT_POWER, GeneSets

# Under a unit ridge penalty, a column's scale is the prior deviation of its effect on the log-odds.
SCORE_SCALE = 0.1
SET_SCALE = 0.55
# Within about 0.01 of the exact log-odds, in half the steps.
SOLVER_OPTIONS = {"ftol": 1e-6, "maxcor": 6}


@dataclass(frozen=True)
class LinearModel:
    scores: Features
    collections: Sequence[GeneSets]
    intercept: float
    score_weights: np.ndarray
    set_weights: Sequence[np.ndarray]

    def terms(self) -> dict[str, np.ndarray]:
        """What each feature adds to every gene's log-odds."""
        terms = {
            feature: self.scores.values[:, columns] @ self.score_weights[columns]
            for feature, columns in self.scores.positions().items()
        }
        for sets, weights in zip(self.collections, self.set_weights, strict=True):
            terms[sets.feature] = sets.damped @ weights
        return terms

    def log_odds(self, genes: np.ndarray) -> np.ndarray:
        pairs = zip(self.collections, self.set_weights, strict=True)
        of_sets = sum(sets.damped[genes] @ weights for sets, weights in pairs)
        return self.intercept + self.scores.values[genes] @ self.score_weights + of_sets

    def parameters(self) -> dict[str, Any]:
        return {
            "intercept": self.intercept,
            "scores": _named(self.scores.column_names(), self.score_weights),
            "set_count_power": SET_COUNT_POWER,
            "sets": {
                sets.feature: _named(sets.names.tolist(), weights)
                for sets, weights in zip(self.collections, self.set_weights, strict=True)
            },
        }


def fit_linear(
    scores: Features,
    collections: Sequence[GeneSets],
    training: np.ndarray,
    labels: np.ndarray,
    score_scale: float = SCORE_SCALE,
) -> LinearModel:
    """Scores stay dense and memberships sparse; scikit-learn needs them in one slower matrix."""
    dense = np.float32(score_scale) * scores.values[training]
    blocks = [SET_SCALE * sets.damped[training] for sets in collections]
    members = sparse.hstack([sparse.csr_array((len(training), 0)), *blocks], format="csr")
    # A set with no training gene keeps a weight of zero. Most do, when only known genes train.
    is_held = np.bincount(members.indices, minlength=members.shape[1]) > 0
    members, n_scores = members[:, np.flatnonzero(is_held)], dense.shape[1]
    prior_log_odds = logit(labels.mean())

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        shift, of_scores, of_sets = np.split(point, [1, 1 + n_scores])
        log_odds = prior_log_odds + SCORE_SCALE * shift + members @ of_sets
        log_odds += dense @ of_scores.astype(np.float32)
        errors, weights = expit(log_odds) - labels, point[1:]
        value = np.logaddexp(0, log_odds).sum() - log_odds[labels].sum() + weights @ weights / 2
        by_score = errors.astype(np.float32) @ dense + of_scores
        return value, np.hstack([SCORE_SCALE * errors.sum(), by_score, errors @ members + of_sets])

    start = np.zeros(1 + n_scores + members.shape[1])
    point = minimize(loss, start, jac=True, method="L-BFGS-B", options=SOLVER_OPTIONS).x
    shift, score_weights, of_held = np.split(point, [1, 1 + n_scores])
    of_all = np.zeros(len(is_held))
    of_all[is_held] = of_held
    set_weights = np.split(of_all, np.cumsum([block.shape[1] for block in blocks], dtype=int))[:-1]
    return LinearModel(
        scores,
        collections,
        float(prior_log_odds + SCORE_SCALE * shift[0]),
        score_scale * score_weights,
        [SET_SCALE * weights for weights in set_weights],
    )


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    pairs = zip(names, weights.round(8).tolist(), strict=True)
    return {name: weight for name, weight in pairs if weight}
