"""Ridge logistic regression on normal scores and on the membership of each single gene set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from oncomart.ml.cancer_genes.features import Features
from oncomart.ml.cancer_genes.gene_sets import GeneSets

# Under a unit ridge penalty, a column's scale is the prior deviation of its effect on the log-odds.
SCORE_SCALE = 0.1
SET_SCALE = 0.55
# A gene's sets overlap, so each counts for less the more of them it is in.
SET_COUNT_POWER = -0.35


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
            terms[sets.feature] = _damped(sets) @ weights
        return terms

    def log_odds(self) -> np.ndarray:
        return self.intercept + np.sum(list(self.terms().values()), axis=0)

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
    scores: Features, collections: Sequence[GeneSets], training: np.ndarray, labels: np.ndarray
) -> LinearModel:
    design = SCORE_SCALE * scores.values[training].astype(float)
    if collections:
        memberships = [SET_SCALE * _damped(sets)[training] for sets in collections]
        design = sparse.hstack([sparse.csr_array(design), *memberships], format="csr")
    # Newton's method needs several times fewer passes over the genes than L-BFGS does here.
    fitted = LogisticRegression(solver="newton-cg", tol=1e-5).fit(design, labels)
    widths = [scores.values.shape[1], *(len(sets.names) for sets in collections)]
    score_weights, *set_weights = np.split(fitted.coef_[0], np.cumsum(widths)[:-1])
    return LinearModel(
        scores,
        collections,
        float(fitted.intercept_[0]),
        SCORE_SCALE * score_weights,
        [SET_SCALE * weights for weights in set_weights],
    )


def _damped(sets: GeneSets) -> sparse.csr_array:
    counts = np.maximum(np.diff(sets.members.indptr), 1)
    return sparse.diags_array(counts**SET_COUNT_POWER) @ sets.members


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    pairs = zip(names, weights.round(8).tolist(), strict=True)
    return {name: weight for name, weight in pairs if weight}
