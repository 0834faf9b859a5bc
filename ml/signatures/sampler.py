"""Draws a tumour's exposures from their posterior, by Metropolis-Hastings.

The log-likelihood of exposures e is `pull @ e - e @ gram @ e / 2`, that of weighted least squares.
A priori each signature is absent, or else has a log-normal exposure. A move sets one exposure anew
and shifts the other active ones to make up for it, so that look-alike signatures trade places.
"""

import math

import numpy as np

from oncomart.ml.kernel_cache import njit

# A signature is proposed about as often as it is prevalent, but within these bounds.
RAREST_PROPOSAL, COMMONEST_PROPOSAL = 0.1, 0.85
LARGEST_EXPONENT = 600
UNKNOWN = -1


@njit(cache=True, nogil=True, error_model="numpy")
def _log_normal(log_value: float, centre: float, spread: float) -> float:
    """The log of the log-normal density, but for a term that depends on the spread alone."""
    return -(((log_value - centre) / spread) ** 2) / 2 - log_value


@njit(cache=True, nogil=True, error_model="numpy")
def _solve(system: np.ndarray, values: np.ndarray, size: int) -> None:
    """Gaussian elimination in place. LAPACK's overhead would exceed the work at these sizes."""
    for pivot in range(size):
        for row in range(pivot + 1, size):
            factor = system[pivot, row] / system[pivot, pivot]
            values[row] -= factor * values[pivot]
            for column in range(row, size):
                system[row, column] -= factor * system[pivot, column]
    for row in range(size - 1, -1, -1):
        for column in range(row + 1, size):
            values[row] -= system[row, column] * values[column]
        values[row] /= system[row, row]


@njit(cache=True, nogil=True, error_model="numpy")
def _find_move(
    gram: np.ndarray,
    stiffness: np.ndarray,
    exposures: np.ndarray,
    chosen: int,
    others: np.ndarray,
    shifts: np.ndarray,
    bends: np.ndarray,
    system: np.ndarray,
) -> int:
    """Lists the other active signatures, and returns their number.

    For every mutation that the chosen one gains, each of them falls by its `shifts`, and the slope
    of the log-likelihood along each signature falls by its `bends`.
    """
    size = 0
    for other in range(len(exposures)):
        if exposures[other] > 0 and other != chosen:
            others[size] = other
            size += 1
    for row in range(size):
        shifts[row] = gram[chosen, others[row]]
        for column in range(row, size):
            system[row, column] = gram[others[row], others[column]]
        system[row, row] += stiffness[others[row]]
    _solve(system, shifts, size)
    for signature in range(len(exposures)):
        bends[signature] = gram[chosen, signature]
    for row in range(size):
        for signature in range(len(exposures)):
            bends[signature] -= shifts[row] * gram[others[row], signature]
    return size


@njit(cache=True, nogil=True, error_model="numpy")
def _proposal_excess(fit: float, curvature: float, log_prior: float, spread: float) -> float:
    """The proposal's density over the prior's. It draws from likelihood and prior equally often."""
    return (
        1 + math.exp(min(fit - log_prior, LARGEST_EXPONENT)) * math.sqrt(curvature) * spread
    ) / 2


@njit(cache=True, nogil=True, error_model="numpy")
def sweep(
    gram: np.ndarray,
    pull: np.ndarray,
    prevalence: np.ndarray,
    centre: np.ndarray,
    spread: np.ndarray,
    exposures: np.ndarray,
    draws: np.ndarray,
    seed: int,
) -> None:
    """Moves `exposures` in place, and fills a row of `draws` after each pass over signatures."""
    np.random.seed(seed)
    n_signatures = len(pull)
    square = (n_signatures, n_signatures)
    offered, odds, stiffness = np.empty_like(pull), np.empty_like(pull), np.empty_like(pull)
    log_priors, moved_priors, slopes = np.empty_like(pull), np.empty_like(pull), np.empty_like(pull)
    for one in range(n_signatures):
        offered[one] = min(max(prevalence[one], RAREST_PROPOSAL), COMMONEST_PROPOSAL)
        odds[one] = prevalence[one] / offered[one] * (1 - offered[one]) / (1 - prevalence[one])
        # The prior holds small exposures in place, which could not give much up.
        stiffness[one] = math.exp(-2 * centre[one]) / 2
        log_priors[one] = _log_normal(math.log(exposures[one]), centre[one], spread[one])
        slopes[one] = pull[one]
        for other in range(n_signatures):
            slopes[one] -= gram[one, other] * exposures[other]

    # A signature's move stays the same until another one enters or leaves.
    others, shifts, bends = np.empty(square, np.int64), np.empty(square), np.empty(square)
    system, sizes = np.empty(square), np.full(n_signatures, UNKNOWN)
    for draw in range(len(draws)):
        for chosen in range(n_signatures):
            old, lot = exposures[chosen], np.random.random()
            is_offered = lot < offered[chosen]
            if old == 0 and not is_offered:
                continue
            if sizes[chosen] == UNKNOWN:
                move = others[chosen], shifts[chosen], bends[chosen]
                sizes[chosen] = _find_move(gram, stiffness, exposures, chosen, *move, system)
            size, slope, curvature = sizes[chosen], slopes[chosen], bends[chosen, chosen]
            for row in range(size):
                slope -= shifts[chosen, row] * slopes[others[chosen, row]]
                curvature -= shifts[chosen, row] * bends[chosen, others[chosen, row]]
            curvature = max(curvature, 1e-12 * gram[chosen, chosen])
            best = old + slope / curvature

            new = 0.0
            if lot < offered[chosen] / 2:
                new = best + np.random.standard_normal() / math.sqrt(curvature)
            elif is_offered:
                new = math.exp(centre[chosen] + spread[chosen] * np.random.standard_normal())
            is_possible = new > 0 or not is_offered
            for row in range(size):
                is_possible &= exposures[others[chosen, row]] > shifts[chosen, row] * (new - old)
            if not is_possible:
                continue

            new_fit, old_fit = (
                -curvature * (new - best) ** 2 / 2,
                -curvature * (old - best) ** 2 / 2,
            )
            gain, ratio, new_prior = new_fit - old_fit, 1.0, 0.0
            if new > 0:
                new_prior = _log_normal(math.log(new), centre[chosen], spread[chosen])
                excess = _proposal_excess(new_fit, curvature, new_prior, spread[chosen])
                ratio *= odds[chosen] / excess
            if old > 0:
                excess = _proposal_excess(old_fit, curvature, log_priors[chosen], spread[chosen])
                ratio *= excess / odds[chosen]
            for row in range(size):
                other = others[chosen, row]
                moved = exposures[other] - shifts[chosen, row] * (new - old)
                moved_priors[other] = _log_normal(math.log(moved), centre[other], spread[other])
                gain += moved_priors[other] - log_priors[other]
            if not np.random.random() < ratio * math.exp(gain):
                continue

            exposures[chosen], log_priors[chosen] = new, new_prior
            for row in range(size):
                other = others[chosen, row]
                exposures[other] -= shifts[chosen, row] * (new - old)
                log_priors[other] = moved_priors[other]
            for signature in range(n_signatures):
                slopes[signature] -= bends[chosen, signature] * (new - old)
                if (new > 0) != (old > 0) and signature != chosen:
                    sizes[signature] = UNKNOWN
        for signature in range(n_signatures):
            draws[draw, signature] = exposures[signature]
