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
LOG_ROOT_TAU = math.log(math.tau) / 2


@njit(cache=True, nogil=True, error_model="numpy")
def _log_normal(value: float, centre: float, spread: float) -> float:
    """The log of the log-normal density."""
    log_value = math.log(value)
    return -(((log_value - centre) / spread) ** 2) / 2 - log_value - math.log(spread) - LOG_ROOT_TAU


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
def _log_weight(
    value: float, best: float, curvature: float, prevalence: float, centre: float, spread: float
) -> float:
    """The log of posterior over proposal density, but for the other exposures' priors."""
    offered = min(max(prevalence, RAREST_PROPOSAL), COMMONEST_PROPOSAL)
    fit = -curvature * (value - best) ** 2 / 2
    if value == 0:
        return fit + math.log((1 - prevalence) / (1 - offered))
    prior = _log_normal(value, centre, spread)
    proposal = (math.exp(prior) + math.exp(fit - LOG_ROOT_TAU) * math.sqrt(curvature)) / 2
    return fit + prior + math.log(prevalence / offered / max(proposal, 1e-300))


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
    others, shifts = np.empty(n_signatures, np.int64), np.empty(n_signatures)
    system = np.empty((n_signatures, n_signatures))
    for draw in range(len(draws)):
        for chosen in range(n_signatures):
            old = exposures[chosen]
            offered = min(max(prevalence[chosen], RAREST_PROPOSAL), COMMONEST_PROPOSAL)
            is_offered = np.random.random() < offered
            if old == 0 and not is_offered:
                continue

            # Each other exposure falls by its `shifts` for every mutation that this one gains.
            size = 0
            for other in range(n_signatures):
                if exposures[other] > 0 and other != chosen:
                    others[size] = other
                    size += 1
            for row in range(size):
                shifts[row] = gram[chosen, others[row]]
                for column in range(row, size):
                    system[row, column] = gram[others[row], others[column]]
                # The prior holds small exposures in place, which could not give much up.
                system[row, row] += math.exp(-2 * centre[others[row]]) / 2
            _solve(system, shifts, size)

            slope, curvature = pull[chosen] - gram[chosen, chosen] * old, gram[chosen, chosen]
            for row in range(size):
                other = others[row]
                own_slope, crossed = pull[other] - gram[other, chosen] * old, 0.0
                for column in range(size):
                    own_slope -= gram[other, others[column]] * exposures[others[column]]
                    crossed += gram[other, others[column]] * shifts[column]
                slope -= gram[chosen, other] * exposures[other] + shifts[row] * own_slope
                curvature += shifts[row] * (crossed - 2 * gram[chosen, other])
            curvature = max(curvature, 1e-12 * gram[chosen, chosen])
            best = old + slope / curvature

            new = 0.0
            if is_offered:
                normal = np.random.standard_normal()
                if np.random.random() < 0.5:
                    new = best + normal / math.sqrt(curvature)
                else:
                    new = math.exp(centre[chosen] + spread[chosen] * normal)
            is_possible = new > 0 or not is_offered
            for row in range(size):
                is_possible &= exposures[others[row]] > shifts[row] * (new - old)
            if not is_possible:
                continue

            prior = prevalence[chosen], centre[chosen], spread[chosen]
            gain = _log_weight(new, best, curvature, *prior)
            gain -= _log_weight(old, best, curvature, *prior)
            for row in range(size):
                other = others[row]
                moved = exposures[other] - shifts[row] * (new - old)
                gain += _log_normal(moved, centre[other], spread[other])
                gain -= _log_normal(exposures[other], centre[other], spread[other])
            if math.log(1 - np.random.random()) < gain:
                exposures[chosen] = new
                for row in range(size):
                    exposures[others[row]] -= shifts[row] * (new - old)
        for signature in range(n_signatures):
            draws[draw, signature] = exposures[signature]
