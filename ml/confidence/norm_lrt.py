"""NormLRT: how much better a skew-t fits a profile than a normal does.

The likelihood's peaks are sought on a sketch of the profile, in which neighbouring values are one
weighted point. Only the highest are then climbed to their top on all the values.
"""

import math
from functools import cache

import numpy as np

from oncomart.ml.common import Mapper, serial
from oncomart.ml.confidence.skew_t import MAX_TAIL, MIN_TAIL, likelihood_table, log_likelihood
from oncomart.ml.kernel_cache import njit
from oncomart.ml.screens.blocks import blocks_of, varies
from oncomart.ml.screens.settings import ScreensSettings

GENES_PER_BLOCK = 128
MAX_STEPS = 200
# A climb ends when a full step promises less log-likelihood than this.
TOLERANCE = 1e-5
# In standard deviations. Keeps the likelihood finite when most values are tied.
MIN_SCALE = 1e-3
# A one-sided start this far below the best fit so far, in log-likelihood, is not climbed.
HOPELESS = 30.0
# A peak of the sketch this close to its highest may be the higher one on all the values.
RIVAL = 3.0
# Climbs that end this close in every parameter have found one peak.
SAME_PEAK = 0.02
# A point of the sketch stands for this share of the values beyond it, so the tails stay whole.
POINT_SHARE = 1 / 8


def norm_lrt(
    profiles: np.ndarray, settings: ScreensSettings, mapper: Mapper = serial
) -> np.ndarray:
    """Twice the log-likelihood ratio of each row; NaN for a constant row or too few values."""
    blocks = [profiles[block] for block in blocks_of(len(profiles), GENES_PER_BLOCK)]
    return np.concatenate([[], *mapper(_fit_block, blocks, settings, label="NormLRT")])


def _fit_block(profiles: np.ndarray, settings: ScreensSettings) -> np.ndarray:
    max_shape = math.asinh(settings.norm_lrt_max_shape)
    lower = np.array([-np.inf, math.log(MIN_SCALE), -max_shape, MIN_TAIL])
    upper = np.array([np.inf, np.inf, max_shape, MAX_TAIL])
    table = likelihood_table()
    counts = (~np.isnan(profiles)).sum(axis=1)
    ordered = np.sort(profiles, axis=1).astype(np.float64)
    ratios = np.full(len(profiles), np.nan)
    for gene in np.flatnonzero((counts >= settings.norm_lrt_min_lines) & varies(profiles)):
        values = ordered[gene, : counts[gene]]
        values = (values - values.mean()) / values.std()
        firsts, sizes = _sketch_points(len(values))
        sketch = np.add.reduceat(values, firsts) / sizes
        starts = _starts(values, max_shape).clip(lower, upper)
        best = _highest_peak(values, sketch, sizes, starts, lower, upper, table)
        normal = -len(values) / 2 * (1 + math.log(2 * math.pi))
        # The normal is itself a limit of the skew-t, so the best fit is never below it.
        ratios[gene] = 2 * max(best - normal, 0)
    return ratios


@cache
def _sketch_points(n_values: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each point begins among the sorted values, and how many it stands for."""
    edges = [0]
    while edges[-1] < n_values // 2:
        edges.append(min(edges[-1] + max(1, int(POINT_SHARE * edges[-1])), n_values // 2))
    both_ends = np.union1d(edges, n_values - np.array(edges))
    return both_ends[:-1], np.diff(both_ends).astype(float)


def _starts(ordered: np.ndarray, max_shape: float) -> np.ndarray:
    """The likelihood can peak on either side of symmetry, and at either bound of the shape."""
    n = len(ordered)
    median = ordered[n // 2]
    spread = max(ordered[3 * n // 4] - ordered[n // 4], MIN_SCALE)
    starts = [[median - side * spread / 2, math.log(spread), side, 0.5] for side in (-1, 1)]
    for side, edge in ((-1, ordered[-1]), (1, ordered[0])):
        # The median of a half-t with moderate tails is about 0.7 of its scale.
        scale = max(abs(median - edge) / 0.7, MIN_SCALE)
        location = edge - side * scale / math.sinh(max_shape)
        starts.append([location, math.log(scale), side * max_shape, 0.2])
    return np.array(starts)


@njit(cache=True, nogil=True)
def _highest_peak(
    values: np.ndarray,
    sketch: np.ndarray,
    sizes: np.ndarray,
    points: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    table: np.ndarray,
) -> float:
    heights, top, best = np.empty(4), -np.inf, -np.inf
    for start in range(4):
        floor = top - HOPELESS if start >= 2 else -np.inf
        heights[start] = _climb(sketch, sizes, points[start], lower, upper, floor, table)
        top = max(top, heights[start])
    for start in range(4):
        is_new = heights[start] > top - RIVAL
        for other in range(start):
            distance = 0.0
            for i in range(4):
                distance = max(distance, abs(points[start, i] - points[other, i]))
            is_new &= distance > SAME_PEAK or not heights[other] > top - RIVAL
        if is_new:
            ones = np.ones(len(values))
            best = max(best, _climb(values, ones, points[start], lower, upper, -np.inf, table))
    return best


@njit(cache=True, nogil=True, error_model="numpy")
def _direction(curvature: np.ndarray, gradient: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Solves curvature x step = gradient over the free parameters, by Gauss-Jordan elimination."""
    system = np.zeros((4, 5))
    for i in range(4):
        for j in range(4):
            system[i, j] = curvature[i, j] if free[i] and free[j] else 0.0
        system[i, i] = system[i, i] * (1 + 1e-10) + 1e-10
        system[i, 4] = gradient[i] if free[i] else 0.0
    for i in range(4):
        for other in range(4):
            factor = system[other, i] / system[i, i] if other != i else 0.0
            for j in range(5):
                system[other, j] -= factor * system[i, j]
    step = np.empty(4)
    for i in range(4):
        step[i] = system[i, 4] / system[i, i]
    return step


@njit(cache=True, nogil=True)
def _dot(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@njit(cache=True, nogil=True, error_model="numpy")
def _climb(
    values: np.ndarray,
    sizes: np.ndarray,
    point: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    floor: float,
    table: np.ndarray,
) -> float:
    """Moves `point` up to a local maximum, by BFGS within bounds, unless it is below `floor`."""
    scores, weighted = np.empty((4, len(values))), np.empty(len(values))
    height = log_likelihood(values, sizes, point, table, scores)
    if height < floor:
        return height
    curvature, free = np.empty((4, 4)), np.empty(4, np.bool_)
    gradient, trial, moved, turned, bent = np.empty((5, 4))
    # The scores' outer product estimates the curvature: it starts BFGS, and confirms its end.
    is_fresh, restarted_at = True, height
    for _ in range(MAX_STEPS):
        for i in range(4):
            if is_fresh:
                gradient[i] = _dot(scores[i], sizes)
                for at in range(len(values)):
                    weighted[at] = scores[i, at] * sizes[at]
                for j in range(i + 1):
                    curvature[i, j] = curvature[j, i] = _dot(weighted, scores[j])
            free[i] = point[i] < upper[i] if gradient[i] > 0 else point[i] > lower[i]
        step = _direction(curvature, gradient, free)
        longest = max(abs(step[0]), abs(step[1]), abs(step[2]), abs(step[3]), 1.0)
        length, reached = 1 / longest, -np.inf
        while _dot(gradient, step) * length > TOLERANCE and not reached > height:
            for i in range(4):
                trial[i] = min(max(point[i] + length * step[i], lower[i]), upper[i])
            reached = log_likelihood(values, sizes, trial, table, scores)
            length /= 3
        is_fresh = not reached > height
        if is_fresh:
            if height - restarted_at < 100 * TOLERANCE:
                break
            restarted_at = log_likelihood(values, sizes, point, table, scores)
            continue
        height = reached
        for i in range(4):
            slope = _dot(scores[i], sizes)
            moved[i], turned[i] = trial[i] - point[i], gradient[i] - slope
            point[i], gradient[i] = trial[i], slope
        for i in range(4):
            bent[i] = _dot(curvature[i], moved)
        observed, expected = _dot(moved, turned), _dot(moved, bent)
        for i in range(4):
            for j in range(4):
                # Where the surface is not concave, only lengthen the next step this way.
                if observed > 0:
                    curvature[i, j] += turned[i] * turned[j] / observed
                    curvature[i, j] -= bent[i] * bent[j] / expected
                else:
                    curvature[i, j] -= 0.8 * bent[i] * bent[j] / expected
    return height
