"""The log-likelihood of Azzalini's skew-t and its gradient, from a table of the Student-t CDF.

The parameters are chosen so that the likelihood is near quadratic in them: location, log scale,
asinh(shape) and tail = log(1 + 4 / degrees of freedom), which is 0 for the skew-normal.
"""

import math
from functools import cache

import numpy as np
from scipy import special

from oncomart.ml.kernel_cache import njit

# A million degrees of freedom is the skew-normal to within the table's precision. Below a half,
# a few tied values would make the likelihood unbounded.
MIN_TAIL, MAX_TAIL = math.log1p(4 / 1e6), math.log1p(4 / 0.5)
TAIL_NODES = 96
TAIL_STEP = (MAX_TAIL - MIN_TAIL) / (TAIL_NODES - 1)
# The CDF's argument w is tabulated by asinh(w), out to |w| = 1,490.
REACH, NODES = 8.0, 257
STEP = 2 * REACH / (NODES - 1)


@cache
def likelihood_table() -> np.ndarray:
    """Per tail node: log CDF at each argument node, plus the log of the density's constant."""
    freedom = 4 / np.expm1(np.linspace(MIN_TAIL, MAX_TAIL, TAIL_NODES))[:, None]
    w = np.sinh(np.linspace(-REACH, REACH, NODES))
    m = freedom + 1
    cdf = special.stdtr(m, w)
    with np.errstate(divide="ignore"):
        # Where the CDF underflows, it is the density times Mills' ratio.
        far = _log_constant(m) - (m + 1) / 2 * np.log1p(w**2 / m) + np.log((1 + w**2 / m) / abs(w))
        log_cdf = np.where(cdf > 1e-300, np.log(cdf), far)
    return log_cdf + math.log(2) + _log_constant(freedom)


def _log_constant(freedom: np.ndarray) -> np.ndarray:
    return -special.betaln(freedom / 2, 0.5) - np.log(freedom) / 2


@njit(cache=True, nogil=True, error_model="numpy")
def _cubic(position: float, nodes: int) -> tuple[int, tuple[float, ...], tuple[float, ...]]:
    """The first of four nodes around a position, their weights, and the weights of the slope."""
    first = min(max(int(position) - 1, 0), nodes - 4)
    a = position - first
    b, c, d = a - 1, a - 2, a - 3
    weights = (-b * c * d / 6, a * c * d / 2, -a * b * d / 2, a * b * c / 6)
    slopes = (
        -(b * c + b * d + c * d) / 6,
        (a * c + a * d + c * d) / 2,
        -(a * b + a * d + b * d) / 2,
        (a * b + a * c + b * c) / 6,
    )
    return first, weights, slopes


@njit(cache=True, nogil=True, error_model="numpy")
def log_likelihood(
    values: np.ndarray, sizes: np.ndarray, point: np.ndarray, table: np.ndarray, scores: np.ndarray
) -> float:
    """Of `values` that each stand `sizes` times. Fills `scores` with the gradient of each."""
    location, inverse_scale = point[0], math.exp(-point[1])
    shape, shape_slope = math.sinh(point[2]), math.cosh(point[2])
    freedom = 4 / math.expm1(point[3])
    freedom_slope = -freedom * (freedom + 4) / 4

    first, weights, slopes = _cubic((point[3] - MIN_TAIL) / TAIL_STEP, TAIL_NODES)
    curve, curve_by_tail = np.zeros(NODES), np.zeros(NODES)
    for k in range(4):
        for node in range(NODES):
            curve[node] += weights[k] * table[first + k, node]
            curve_by_tail[node] += slopes[k] / TAIL_STEP * table[first + k, node]

    total = 0.0
    for i in range(len(values)):
        z = (values[i] - location) * inverse_scale
        inverse = 1 / (freedom + z * z)
        pull = (freedom + 1) * inverse
        root = math.sqrt(pull)
        w = shape * z * root
        hypotenuse = math.sqrt(1 + w * w)
        argument = math.copysign(min(math.log(abs(w) + hypotenuse), REACH), w)
        first, weights, slopes = _cubic((argument + REACH) / STEP, NODES)
        skewing = by_w = by_tail = 0.0
        for k in range(4):
            near = np.uint64(first + k)
            skewing += weights[k] * curve[near]
            by_w += slopes[k] * curve[near]
            by_tail += weights[k] * curve_by_tail[near]
        by_w /= STEP * hypotenuse
        decay = -math.log(freedom * inverse)
        total += sizes[i] * (skewing - (freedom + 1) / 2 * decay - point[1])
        by_z = by_w * shape * root * freedom * inverse - pull * z
        by_freedom = (pull * z * z / freedom - decay) / 2
        by_freedom += by_w * w * (z * z - 1) * inverse / (2 * (freedom + 1))
        scores[0, i] = -by_z * inverse_scale
        scores[1, i] = -by_z * z - 1
        scores[2, i] = by_w * z * root * shape_slope
        scores[3, i] = by_tail + by_freedom * freedom_slope
    return total
