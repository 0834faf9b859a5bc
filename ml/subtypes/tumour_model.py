"""Calls the subtype of one tumour.

A ridge regression per feature family scores each subtype, and a logistic regression turns those
scores into probabilities. It learns from scores that left the tumour's donor out, which ridge
regression gives in closed form, so it knows how far to trust each family on a new patient.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import linalg
from sklearn.linear_model import LogisticRegression

from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.novelty import distances_to_subtypes, typicality
from oncomart.ml.subtypes.splits import deal_folds
from oncomart.ml.subtypes.tumour_features import TumourFeatures

# A constant this large in the kernel leaves the intercept all but unpenalised.
INTERCEPT = 10.0
# Scores that vary less than this carry nothing; scaling them up would amplify rounding error.
MIN_SCORE_SPREAD = 0.02
# Tight enough that the solver's path does not show in the sixth decimal of a probability.
TOLERANCE = 1e-9
# The logistic regression's C, weakest penalty first. Weak signal needs a strong penalty, or the
# probabilities are overconfident; each training side chooses its own by cross-validation.
C_GRID = (3.0, 1.0, 0.1, 0.01, 0.001)
INNER_FOLDS = 4

# Each family's inner products between all samples, and its ridge penalty.
Kernels = list[tuple[np.ndarray, float]]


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
    kernels = _kernels(features, train)
    rows, n_train = np.concatenate([train, asked]), len(train)
    targets, visible = _targets(labels, train), donors[rows, None] != donors[train]
    scores = _score_families(kernels, labels, donors, train, asked)

    c = _choose_c(features.burden, kernels, labels, donors, train)
    stacker = LogisticRegression(C=c, solver="newton-cg", tol=TOLERANCE)
    seen, unseen = _standardise([features.burden[rows], *scores], n_train)
    probabilities = stacker.fit(seen, labels[train]).predict_proba(unseen)

    spaces = chain(
        (kernel[np.ix_(rows, rows)] for kernel, _ in kernels),
        (values @ values.T for values in (features.burden[rows], *scores)),
    )
    distances = np.stack([distances_to_subtypes(space, targets, visible) for space in spaces], -1)
    return Calls(probabilities, typicality(distances, labels[train]))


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


def _kernels(features: TumourFeatures, train: np.ndarray) -> Kernels:
    """The families that vary among the training rows, each scaled to a mean diagonal of 1."""
    kernels = []
    for family in features.families:
        products = family.products(train)
        variance = np.diag(products)[train].mean()
        if variance > TOLERANCE:
            kernels.append((products / variance, family.penalty))
    return kernels


def _targets(labels: np.ndarray, train: np.ndarray) -> np.ndarray:
    return (labels[train, None] == np.unique(labels[train])).astype(float)


def _score_families(
    kernels: Kernels, labels: np.ndarray, donors: np.ndarray, train: np.ndarray, asked: np.ndarray
) -> list[np.ndarray]:
    rows = np.concatenate([train, asked])
    targets, visible = _targets(labels, train), donors[rows, None] != donors[train]
    return [
        ridge_scores(kernel[rows][:, train], targets, visible, penalty)
        for kernel, penalty in kernels
    ]


def _standardise(columns: list[np.ndarray], n_train: int) -> list[np.ndarray]:
    """The training rows and the others, on the scale of the former."""
    values = np.hstack(columns)
    seen = values[:n_train]
    spread = np.maximum(seen.std(axis=0), MIN_SCORE_SPREAD)
    return np.split((values - seen.mean(axis=0)) / spread, [n_train])


def _choose_c(
    burden: np.ndarray, kernels: Kernels, labels: np.ndarray, donors: np.ndarray, train: np.ndarray
) -> float:
    """Go down `C_GRID` for as long as log loss on held-out training donors falls.

    The ridge regressions are refitted too. Otherwise chance likenesses between two tumours would
    appear on both sides, and pass for signal.
    """
    side = Cohort(train, donors[train], labels[train], np.unique(labels[train]))
    folds, trials = deal_folds(side, INNER_FOLDS, seed=0), []
    for fold in np.unique(folds):
        kept, held = train[folds != fold], train[folds == fold]
        scores = _score_families(kernels, labels, donors, kept, held)
        inputs = _standardise([burden[np.concatenate([kept, held])], *scores], len(kept))
        trials.append((*inputs, labels[kept], labels[held]))

    best, least_loss = C_GRID[0], np.inf
    for c in C_GRID:
        loss = 0.0
        for seen, unseen, known, truth in trials:
            model = LogisticRegression(C=c, max_iter=1_000).fit(seen, known)
            loss -= model.predict_log_proba(unseen)[truth[:, None] == model.classes_].sum()
        if loss >= least_loss:
            break
        best, least_loss = c, loss
    return best
