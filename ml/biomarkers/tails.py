"""The chance of a correlation under shuffled lines, by Daniels's saddlepoint approximation.

Profiles have a few outlying lines, and mutations a few carriers. Where those meet by chance, a
t-test is wrong by many orders of magnitude, and no affordable number of shuffles reaches the tail.
"""

import math

import numpy as np

from oncomart.ml.kernel_cache import njit

BINS = 24
STEPS = 60
# A lineage's own variance counts as much as that of all lines once it has this many.
POOLED_LINES = 20


class LineageShuffle:
    """Lines are shuffled at the scale of their lineage, since a gene varies most where needed."""

    def __init__(self, residual: np.ndarray, lineages: np.ndarray) -> None:
        self._values = values = residual.astype(np.float64)
        squares = lineages @ np.square(values) / np.mean(np.square(values))
        variances = (squares + POOLED_LINES) / (lineages.sum(axis=1) + POOLED_LINES)
        self._scales = np.sqrt(1 + (variances - 1) @ lineages)
        self._scaled = values / self._scales
        self._scaled -= self._scaled.mean()

    def p_value(self, feature: np.ndarray, design_effect: float) -> float:
        weights = feature - feature.mean(dtype=np.float64)
        total = weights @ self._values / np.sqrt(design_effect)
        return shuffled_p_value(np.sign(total) * weights * self._scales, self._scaled, abs(total))


@njit(cache=True, nogil=True, error_model="numpy")
def shuffled_p_value(weights: np.ndarray, values: np.ndarray, total: float) -> float:
    """Twice the chance that `weights` times a resample of centred `values` sums to `total` or more.

    Both are binned; the variance that this loses is put back as a normal term.
    """
    x, n_x = _binned(weights)
    y, n_y = _binned(values)
    variance = np.sum(weights**2) * np.mean(values**2)
    binned = np.sum(n_x * x**2) * np.sum(n_y * y**2) / len(values)
    lost = max(variance - binned, 1e-4 * variance)
    if total < math.sqrt(variance):
        return math.erfc(total / math.sqrt(2 * variance))
    low, high, tilt = 0.0, np.inf, total / variance
    for _ in range(STEPS):
        height, slope, curve = lost * tilt**2 / 2, lost * tilt, lost
        for a in range(len(x)):
            top = tilt * x[a] * (y[-1] if x[a] > 0 else y[0])
            mass = first = second = 0.0
            for b in range(len(y)):
                share = n_y[b] * math.exp(tilt * x[a] * y[b] - top)
                mass, first, second = mass + share, first + share * y[b], second + share * y[b] ** 2
            height += n_x[a] * (top + math.log(mass / len(values)))
            slope += n_x[a] * x[a] * first / mass
            curve += n_x[a] * x[a] ** 2 * (second / mass - (first / mass) ** 2)
        if abs(slope - total) < 0.01 * math.sqrt(curve):
            break
        low, high = (tilt, high) if slope < total else (low, tilt)
        newton = min(tilt + (total - slope) / curve, 4 * tilt)
        tilt = newton if low < newton < high else (low + high) / 2
    root = math.sqrt(max(2 * (tilt * total - height), 1e-12))
    adjusted = root + math.log(tilt * math.sqrt(curve) / root) / root
    return min(1.0, math.erfc(adjusted / math.sqrt(2)))


@njit(cache=True, nogil=True, error_model="numpy")
def _binned(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the count of each occupied bin, in order."""
    low = values.min()
    scale = (BINS - 1e-6) / max(values.max() - low, 1e-30)
    sums, counts = np.zeros(BINS), np.zeros(BINS)
    for value in values:
        place = int((value - low) * scale)
        sums[place] += value
        counts[place] += 1
    return sums[counts > 0] / counts[counts > 0], counts[counts > 0]
