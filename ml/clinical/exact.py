"""Fisher's exact test, extended to donors in strata. SciPy has it for one table only."""

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from scipy import special, stats

# Probabilities this close are taken as equal, as in R's and SciPy's tests.
_TIE = 1 + 1e-7


class Association(NamedTuple):
    expected_both: float
    odds_ratio: float
    """Mantel and Haenszel's. It can be 0, and is NaN where it would be infinite."""
    p_value: float
    """Two-sided. NaN if no stratum has donors with and without each of the two."""


def associate(one: np.ndarray, other: np.ndarray, strata: np.ndarray) -> Association:
    """Whether two flags go together within strata, which are numbered from 0.

    Given a stratum's totals, its count of donors with both is hypergeometric. The distribution of
    the sum over the strata is the convolution of theirs.
    """
    size = 4 * (strata.max(initial=0) + 1)
    cells = np.bincount(4 * strata + 2 * one + other, minlength=size).reshape(-1, 4)
    cells = cells[cells.any(axis=1)]
    neither, only_other, only_one, both = cells.T
    n, n_one, n_other = cells.sum(axis=1), only_one + both, only_other + both
    expected = float((n_one * n_other / n).sum())
    least = np.maximum(0, n_one + n_other - n)
    is_free = least < np.minimum(n_one, n_other)
    if not is_free.any():
        return Association(expected, np.nan, np.nan)
    totals = np.column_stack([n, n_one, n_other])[is_free].tolist()
    chances = reduce(np.convolve, (_hypergeometric(*own) for own in totals))
    p_value = chances[chances <= _TIE * chances[(both - least).sum()]].sum()
    agreeing, opposed = (both * neither / n).sum(), (only_one * only_other / n).sum()
    return Association(expected, agreeing / opposed if opposed else np.nan, min(1.0, p_value))


def false_discovery_rates(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's, over the tests that could be made."""
    rates, is_tested = np.full(len(p_values), np.nan), ~np.isnan(p_values)
    rates[is_tested] = stats.false_discovery_control(p_values[is_tested])
    return rates


@lru_cache(maxsize=2**14)
def _hypergeometric(n: int, n_one: int, n_other: int) -> np.ndarray:
    """The chance of each possible count, from the least."""
    both = np.arange(max(0, n_one + n_other - n), min(n_one, n_other) + 1)
    cells = np.array([both, n_one - both, n_other - both, n - n_one - n_other + both])
    logs = -special.gammaln(cells + 1).sum(axis=0)
    chances = np.exp(logs - logs.max())
    return chances / chances.sum()
