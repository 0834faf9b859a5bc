"""Non-negative least squares by Lawson and Hanson's active sets, from a warm start.

Backward elimination refits each spectrum many times, with a few signatures fewer each time. SciPy's
`nnls` would begin each of those fits from nothing. Here a fit begins at the last one's exposures,
and works on the Gram matrix, which is computed once.
"""

import numpy as np

from oncomart.ml.kernel_cache import njit

# A signature enters if the slope of the fit along it is this share of its pull.
LEAST_SLOPE = 1e-9
# It stays out if those that are in leave less than this share of its squared length unexplained.
LEAST_NOVELTY = 1e-11
# Rounding could make signatures enter and leave in a circle.
STEPS_PER_SIGNATURE = 5


@njit(cache=True, nogil=True, error_model="numpy")
def _forward(factor: np.ndarray, values: np.ndarray, first: int, size: int) -> None:
    """Solves the lower triangle in place, for `values` that are 0 before `first`."""
    for row in range(first, size):
        total = values[row]
        for column in range(first, row):
            total -= factor[row, column] * values[column]
        values[row] = total / factor[row, row]


@njit(cache=True, nogil=True, error_model="numpy")
def _extend(factor: np.ndarray, gram: np.ndarray, used: np.ndarray, size: int, new: int) -> bool:
    """Adds a signature to the Cholesky factor of the first `size` used, unless they span it."""
    row = factor[size]
    for at in range(size):
        row[at] = gram[new, used[at]]
    _forward(factor, row, 0, size)
    rest = gram[new, new]
    for at in range(size):
        rest -= row[at] ** 2
    if rest <= LEAST_NOVELTY * gram[new, new]:
        return False
    row[size], used[size] = np.sqrt(rest), new
    return True


@njit(cache=True, nogil=True, error_model="numpy")
def _factorise(
    factor: np.ndarray, gram: np.ndarray, used: np.ndarray, size: int, exposures: np.ndarray
) -> int:
    """Keeps those of `used` that have an exposure, and returns their number."""
    n_kept = 0
    for at in range(size):
        signature = used[at]
        if exposures[signature] > 0 and _extend(factor, gram, used, n_kept, signature):
            n_kept += 1
        else:
            exposures[signature] = 0
    return n_kept


@njit(cache=True, nogil=True, error_model="numpy")
def _approach(
    factor: np.ndarray, pull: np.ndarray, used: np.ndarray, size: int, exposures: np.ndarray
) -> bool:
    """Moves towards the best fit of the used signatures. False if one reaches 0 on the way."""
    best = np.empty(size)
    for at in range(size):
        best[at] = pull[used[at]]
    _forward(factor, best, 0, size)
    for row in range(size - 1, -1, -1):
        best[row] /= factor[row, row]
        for column in range(row):
            best[column] -= factor[row, column] * best[row]
    step, blocking = 1.0, -1
    for at in range(size):
        now = exposures[used[at]]
        if best[at] < 0 and now / (now - best[at]) <= step:
            step, blocking = now / (now - best[at]), used[at]
    for at in range(size):
        exposures[used[at]] += step * (best[at] - exposures[used[at]])
    if blocking >= 0:
        exposures[blocking] = 0
    return blocking < 0


@njit(cache=True, nogil=True, error_model="numpy")
def _steepest(
    gram: np.ndarray, pull: np.ndarray, is_kept: np.ndarray, exposures: np.ndarray
) -> int:
    """The unused signature that would improve the fit most, or -1."""
    slopes = pull.copy()
    for one in range(len(pull)):
        exposure = exposures[one]
        if exposure > 0:
            for other in range(len(pull)):
                slopes[other] -= exposure * gram[one, other]
    steepest, most = -1, 0.0
    for one in range(len(pull)):
        if is_kept[one] and exposures[one] == 0 and slopes[one] > LEAST_SLOPE * pull[one]:
            gain = slopes[one] ** 2 / gram[one, one]
            if gain > most:
                steepest, most = one, gain
    return steepest


@njit(cache=True, nogil=True, error_model="numpy")
def refit(
    grams: np.ndarray,
    pulls: np.ndarray,
    rows: np.ndarray,
    is_kept: np.ndarray,
    exposures: np.ndarray,
) -> np.ndarray:
    """For the spectra of `rows`, moves `exposures` to the least `e @ gram @ e - 2 * pull @ e`.

    Returns Wald's statistics: what that would rise by without each signature, if no other entered.
    """
    n_signatures = len(is_kept)
    factor, column = np.empty((n_signatures, n_signatures)), np.empty(n_signatures)
    used, losses = np.empty(n_signatures, np.int64), np.zeros(exposures.shape)
    for spectrum in rows:
        gram, pull, own = grams[spectrum], pulls[spectrum], exposures[spectrum]
        for signature in range(n_signatures):
            used[signature] = signature
            own[signature] *= is_kept[signature]
        size = _factorise(factor, gram, used, n_signatures, own)
        for _ in range(STEPS_PER_SIGNATURE * n_signatures):
            while not _approach(factor, pull, used, size, own):
                size = _factorise(factor, gram, used, size, own)
            new = _steepest(gram, pull, is_kept, own)
            if new < 0 or not _extend(factor, gram, used, size, new):
                break
            size += 1
        for at in range(size):
            for later in range(at, size):
                column[later] = later == at
            _forward(factor, column, at, size)
            variance = 0.0
            for later in range(at, size):
                variance += column[later] ** 2
            losses[spectrum, used[at]] = own[used[at]] ** 2 / variance
    return losses


def normal_equations(
    counts: np.ndarray, profiles: np.ndarray, variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each spectrum's Gram matrix and pull. `counts` and `variances` are spectra by contexts."""
    weighted = profiles / variances[:, None, :]
    return weighted @ profiles.T, (weighted @ counts[:, :, None])[:, :, 0]
