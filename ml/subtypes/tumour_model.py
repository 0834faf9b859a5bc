"""Calls the subtype of one tumour.

A ridge regression per feature family scores each subtype, and a logistic regression turns those
scores into probabilities. It learns from scores that left the tumour's donor out, which ridge
regression gives in closed form, so it knows how far to trust each family on a new patient.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg
from sklearn.linear_model import LogisticRegression

from oncomart.ml.subtypes.novelty import distances_to_subtypes, typicality
from oncomart.ml.subtypes.tumour_features import TumourFeatures

# A constant this large in the kernel leaves the intercept all but unpenalised.
INTERCEPT = 10.0
# Scores that vary less than this carry nothing; scaling them up would amplify rounding error.
MIN_SCORE_SPREAD = 0.02
# Tight enough that the solver's path does not show in the sixth decimal of a probability.
TOLERANCE = 1e-8


@dataclass(frozen=True)
class Calls:
    """For each tumour asked about: a probability per subtype, and how typical of any it is."""

    probabilities: np.ndarray
    typicality: np.ndarray


def call_subtypes(
    features: TumourFeatures,
    labels: np.ndarray,
    donors: np.ndarray,
    train: np.ndarray,
    asked: np.ndarray,
) -> Calls:
    """Train on the rows `train`, which hold every subtype and no donor of the rows `asked`."""
    rows, n_train = np.concatenate([train, asked]), len(train)
    known = labels[train]
    targets = np.eye(known.max() + 1)[known]
    # Which training tumours each row may learn from: those of other donors.
    visible = donors[rows, None] != donors[train]

    inputs = [features.burden[rows]]
    spaces = [inputs[0] @ inputs[0].T]
    for family in features.families:
        products = family.products(train)[np.ix_(rows, rows)]
        variance = np.diag(products)[:n_train].mean()
        if variance > TOLERANCE:
            scores = ridge_scores(
                products[:, :n_train] / variance, targets, visible, family.penalty
            )
            inputs.append(scores)
            spaces += [products, scores @ scores.T]

    stacked = np.hstack(inputs)
    seen = stacked[:n_train]
    stacked = (stacked - seen.mean(axis=0)) / np.maximum(seen.std(axis=0), MIN_SCORE_SPREAD)
    stacker = LogisticRegression(solver="newton-cholesky", tol=TOLERANCE)
    stacker.fit(stacked[:n_train], known)
    distances = np.stack([distances_to_subtypes(space, targets, visible) for space in spaces], -1)
    return Calls(stacker.predict_proba(stacked[n_train:]), typicality(distances, known))


def ridge_scores(
    kernel: np.ndarray, targets: np.ndarray, visible: np.ndarray, penalty: float
) -> np.ndarray:
    """Each row's subtype scores from a model of the training rows `visible` to it, less the prior.

    The training rows come first. Leaving a donor out makes its own subtype a little rarer, which
    would betray the label: subtracting each row's own prior removes that.
    """
    n_train = len(targets)
    kernel = kernel + INTERCEPT
    inverse = linalg.inv(kernel[:n_train] + penalty * np.eye(n_train), assume_a="pos")
    duals = inverse @ targets
    same_donor = ~visible[:n_train]
    residuals = duals / np.diag(inverse)[:, None]
    shared = np.flatnonzero(same_donor.sum(axis=1) > 1)
    residuals[shared] = np.linalg.solve(
        (inverse * same_donor)[np.ix_(shared, shared)], duals[shared]
    )
    prior = visible @ targets / visible.sum(axis=1, keepdims=True)
    return np.vstack([targets - residuals, kernel[n_train:] @ duals]) - prior
