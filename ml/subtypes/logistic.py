"""Multinomial logistic regression, with a normal prior on each weight.

scikit-learn has no weights that classes share, which is what lets ten donors train a subtype.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

# Prior standard deviations. A family's score for a subtype may count much for that subtype, by one
# weight that all subtypes share.
OWN_SCORE_SD, MARKER_SD, INTERCEPT_SD = 2.0, 1.0, 3.0
# The search ends when a step lowers the loss by less than this share of it.
TOLERANCE = 3e-4
# The usual variance of a label, p (1 - p) summed over the classes, by which steps are scaled.
CURVATURE = 0.3
# Keeps one wild value from deciding a prediction.
MAX_Z = 6


@dataclass(frozen=True)
class Examples:
    """`votes` is examples by classes: each example's weight, in the column of its class."""

    dense: np.ndarray
    markers: sparse.csr_array
    votes: np.ndarray
    dense_sd: float
    """The prior standard deviation of a weight on a dense column that is no score."""
    score_sd: float = 0
    """The same for each class's own weight on a score."""
    n_families: int = 0
    n_scored: int = 0
    """The last dense columns are each family's scores for the first `n_scored` classes."""


@dataclass(frozen=True)
class Weights:
    """Inputs by classes."""

    dense: np.ndarray
    markers: np.ndarray
    intercept: np.ndarray

    def logits(self, dense: np.ndarray, markers: sparse.csr_array) -> np.ndarray:
        return dense @ self.dense + markers @ self.markers + self.intercept


def fit_logistic(examples: Examples) -> Weights:
    """The most probable weights. The logits leave out how common each class is in the examples."""
    # Classes run down the first axis, where sums over them are several times faster.
    dense, markers = examples.dense.astype(np.float32), examples.markers.astype(np.float32)
    votes, transposed = np.ascontiguousarray(examples.votes.T, np.float32), markers.T.tocsr()
    n_classes, sizes = len(votes), votes.sum(axis=0)
    offset = np.log(np.maximum(votes.sum(axis=1, keepdims=True), np.finfo(np.float32).tiny))
    n_families, n_scored, width = examples.n_families, examples.n_scored, dense.shape[1]
    n_plain = width - n_families * n_scored
    sds = np.repeat(
        [examples.dense_sd, examples.score_sd, MARKER_SD, INTERCEPT_SD],
        [n_plain, width - n_plain, markers.shape[1], 1],
    )[:, None]
    own = np.arange(n_plain, width), np.tile(np.arange(n_scored), n_families)
    # Steps in units of each weight's rough posterior spread take a third as many iterations.
    squares = np.r_[sizes @ dense**2, sizes @ markers.power(2), sizes.sum()]
    steps = (sds**-2 + squares[:, None] * CURVATURE / n_classes) ** -0.5
    own_step = (OWN_SCORE_SD**-2 + float(sizes.sum()) * CURVATURE) ** -0.5

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        shared = flat[:n_families] * own_step
        free = flat[n_families:].reshape(-1, n_classes) * steps
        weights = free.astype(np.float32)
        weights[own] += np.repeat(shared, n_scored)
        return shared, free, np.split(weights, [width, -1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shared, free, (on_dense, on_markers, intercept) = unpack(flat)
        logits = on_dense.T @ dense.T
        logits += (markers @ on_markers).T
        logits += intercept.T + offset
        logits -= logits.max(axis=0)
        # Smaller odds change nothing, and arithmetic on denormal numbers is slow.
        errors = np.exp(logits.clip(-40))
        totals = errors.sum(axis=0)
        misfit = sizes * np.log(totals) - np.einsum("ke,ke->e", votes, logits)
        errors *= sizes / totals
        errors -= votes
        slopes = np.vstack([(errors @ dense).T, transposed @ errors.T, errors.sum(axis=1)])
        of_shared = slopes[own].reshape(n_families, n_scored).sum(axis=1) + shared / OWN_SCORE_SD**2
        penalty = np.sum((free / sds) ** 2) + np.sum((shared / OWN_SCORE_SD) ** 2)
        gradient = np.r_[of_shared * own_step, ((slopes + free / sds**2) * steps).ravel()]
        return misfit.sum(dtype=float) + penalty / 2, gradient

    start = np.zeros(n_families + len(sds) * n_classes)
    options = {"ftol": TOLERANCE, "maxcor": 5}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    on_dense, on_markers, intercept = unpack(best.x)[2]
    return Weights(on_dense, on_markers, intercept[0])


def standardised(values: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """NaN counts as the mean."""
    z = (values - centre) / spread
    z[np.isnan(z)] = 0
    return z.clip(-MAX_Z, MAX_Z, out=z)
