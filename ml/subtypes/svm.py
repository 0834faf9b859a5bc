"""Support vector machines with C = 1, from inner products.

The solver takes the steps of libsvm's (Fan, Chen and Lin 2005), and so gives the machines of
scikit-learn's `SVC`. The study fits some 60,000 of them, each to about 150 points. At that size
libsvm spends most of its time on the bookkeeping that large problems need.
"""

from dataclasses import dataclass

import numpy as np

from oncomart.ml.kernel_cache import njit

# These are libsvm's own.
TOLERANCE, MAX_STEPS, MIN_CURVATURE, MAX_STEPS_UNSHRUNK = 1e-3, 10_000_000, 1e-12, 1_000


@dataclass(frozen=True)
class Machines:
    """One for each pair of classes. A positive margin is a vote for the first of the pair."""

    classes: np.ndarray
    duals: np.ndarray
    """Pairs by training points."""
    intercepts: np.ndarray

    def vote(self, products: np.ndarray) -> np.ndarray:
        """Each point's class. `products` is points by pairs: their inner products with `duals`."""
        n_points, n_classes = len(products), len(self.classes)
        winners = np.where(products + self.intercepts > 0, *np.triu_indices(n_classes, 1))
        cells = winners + n_classes * np.arange(n_points)[:, None]
        votes = np.bincount(cells.ravel(), minlength=n_points * n_classes)
        return self.classes[votes.reshape(n_points, n_classes).argmax(axis=1)]


def fit_svm(kernel: np.ndarray, labels: np.ndarray, *, balanced: bool) -> Machines:
    """If `balanced`, each class weighs the same whatever its size."""
    classes, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    costs = len(labels) / (len(classes) * counts) if balanced else np.ones(len(classes))
    kernel, (first, second) = np.ascontiguousarray(kernel), np.triu_indices(len(classes), 1)
    members = [np.flatnonzero(codes == code) for code in range(len(classes))]
    duals, intercepts = np.zeros((len(first), len(labels))), np.zeros(len(first))
    for pair, (one, other) in enumerate(zip(first, second, strict=True)):
        points = np.concatenate([members[one], members[other]])
        highest = np.where(codes[points] == one, costs[one], 0.0)
        lowest = np.where(codes[points] == one, 0.0, -costs[other])
        duals[pair, points], intercepts[pair] = _solve(kernel, points, lowest, highest)
    return Machines(classes, duals, intercepts)


@njit(cache=True, nogil=True, error_model="numpy")
def _solve(
    kernel: np.ndarray, points: np.ndarray, lowest: np.ndarray, highest: np.ndarray
) -> tuple[np.ndarray, float]:
    """Signed duals within their bounds, and the intercept.

    A point's residual is its class, 1 or -1, less its margin. Each step moves weight from a point
    with a low residual to the one with the highest, until no two such points differ.
    """
    n = len(points)
    products, diagonal = np.empty((n, n), np.float32), np.empty(n)
    duals, residuals, gains = np.zeros(n), np.empty(n), np.empty(n)
    for k in range(n):
        row = kernel[points[k]]
        for other in range(n):
            products[k, other] = row[points[other]]
        diagonal[k], residuals[k] = row[points[k]], 1 if highest[k] > 0 else -1
    # Added to a residual, these hide a point whose dual may not rise, or may not fall.
    no_rise, no_fall = np.empty(n), np.empty(n)
    _reopen(duals, lowest, highest, no_rise, no_fall)
    until_shrinking, was_near = min(n, MAX_STEPS_UNSHRUNK), False
    for _ in range(MAX_STEPS):
        i, top, bottom = _extremes(residuals, no_rise, no_fall)
        if until_shrinking == 0:
            until_shrinking = min(n, MAX_STEPS_UNSHRUNK)
            if not was_near and top - bottom <= 10 * TOLERANCE:
                was_near = True
                _reopen(duals, lowest, highest, no_rise, no_fall)
            # A point at a bound that no step would now choose is set aside.
            for k in range(n):
                if duals[k] >= highest[k] and residuals[k] > top:
                    no_fall[k] = np.inf
                if duals[k] <= lowest[k] and residuals[k] < bottom:
                    no_rise[k] = -np.inf
            i, top, bottom = _extremes(residuals, no_rise, no_fall)
        until_shrinking -= 1
        if top - bottom < TOLERANCE:
            _reopen(duals, lowest, highest, no_rise, no_fall)
            i, top, bottom = _extremes(residuals, no_rise, no_fall)
            if top - bottom < TOLERANCE:
                break
            until_shrinking = 0

        of_i, own = products[i], diagonal[i]
        for k in range(n):
            gap = max(top - (residuals[k] + no_fall[k]), 0.0)
            gains[k] = gap * gap / max(own + diagonal[k] - 2.0 * of_i[k], MIN_CURVATURE)
        j, best = 0, 0.0
        for k in range(n):
            if gains[k] >= best:
                j, best = k, gains[k]

        step = (top - residuals[j]) / max(own + diagonal[j] - 2.0 * of_i[j], MIN_CURVATURE)
        total, risen, fallen = duals[i] + duals[j], duals[i] + step, duals[j] - step
        if risen > highest[i]:
            risen, fallen = highest[i], total - highest[i]
        if fallen < lowest[j]:
            risen, fallen = total - lowest[j], lowest[j]
        of_j, rise, fall = products[j], risen - duals[i], fallen - duals[j]
        for k in range(n):
            residuals[k] -= of_i[k] * rise + of_j[k] * fall
        duals[i], duals[j] = risen, fallen
        for k in (i, j):
            no_rise[k], no_fall[k] = _hidden(duals[k], lowest[k], highest[k])

    n_free, of_free = 0, 0.0
    for k in range(n):
        if lowest[k] < duals[k] < highest[k]:
            n_free, of_free = n_free + 1, of_free + residuals[k]
    return duals, of_free / n_free if n_free else (top + bottom) / 2


@njit(inline="always")
def _extremes(
    residuals: np.ndarray, no_rise: np.ndarray, no_fall: np.ndarray
) -> tuple[int, float, float]:
    """The point of highest residual that may rise, that residual, and the lowest that may fall."""
    point, top, bottom = 0, -np.inf, np.inf
    for k in range(len(residuals)):
        if residuals[k] + no_rise[k] >= top:
            point, top = k, residuals[k] + no_rise[k]
        bottom = min(bottom, residuals[k] + no_fall[k])
    return point, top, bottom


@njit(inline="always")
def _hidden(dual: float, lowest: float, highest: float) -> tuple[float, float]:
    return 0.0 if dual < highest else -np.inf, 0.0 if dual > lowest else np.inf


@njit()
def _reopen(
    duals: np.ndarray,
    lowest: np.ndarray,
    highest: np.ndarray,
    no_rise: np.ndarray,
    no_fall: np.ndarray,
) -> None:
    for k in range(len(duals)):
        no_rise[k], no_fall[k] = _hidden(duals[k], lowest[k], highest[k])
