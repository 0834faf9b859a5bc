"""Cox regression with Efron's ties, and the log-rank test, both with strata.

SciPy's log-rank test has no strata. statsmodels' PHReg loops over the times in Python, which is
too slow for the thousands of fits of a release.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

MAX_STEPS, TOLERANCE = 50, 1e-9


class CoxFit(NamedTuple):
    coefficients: np.ndarray
    errors: np.ndarray
    log_likelihood: float


class LogRank(NamedTuple):
    expected: float
    """The group's events, if its hazard were that of the others."""
    p_value: float


class RiskSets:
    """Who is still at risk at each event. Donors are sorted by stratum, then from the latest."""

    def __init__(self, times: np.ndarray, has_event: np.ndarray, strata: np.ndarray) -> None:
        self._order = np.lexsort((has_event, -times, strata))
        times, strata = times[self._order], strata[self._order]
        self._events = np.flatnonzero(has_event[self._order])
        runs = np.cumsum(np.r_[0, (np.diff(times) != 0) | (np.diff(strata) != 0)])
        own = runs[self._events]
        # An event's risk set reaches from its stratum's start to the last donor of its time.
        self._start = np.searchsorted(strata, strata[self._events])
        self._end = np.searchsorted(runs, own, "right")
        self._n_tied = np.bincount(own)[own]
        self._first_tied = self._end - self._n_tied
        self._share_gone = (self._events - self._first_tied) / self._n_tied

    def log_rank(self, in_group: np.ndarray) -> LogRank:
        in_group = in_group[self._order]
        running, n = np.r_[0, np.cumsum(in_group)], self._end - self._start
        share = (running[self._end] - running[self._start]) / n
        variance = (share * (1 - share) * (n - self._n_tied) / np.maximum(n - 1, 1)).sum()
        excess = in_group[self._events].sum() - share.sum()
        return LogRank(share.sum(), special.chdtrc(1, excess**2 / variance) if variance else np.nan)

    def cox(self, covariates: np.ndarray) -> CoxFit:
        """By Newton's method. `covariates` has a row per donor, and may have no column."""
        x = (covariates - covariates.mean(axis=0))[self._order]
        coefficients = np.zeros(x.shape[1])
        height, slope, information = self._likelihood(x, coefficients)
        step = np.linalg.pinv(information) @ slope
        for _ in range(MAX_STEPS):
            if slope @ step < TOLERANCE:
                break
            tried = self._likelihood(x, coefficients + step)
            if tried[0] >= height:
                coefficients = coefficients + step
                height, slope, information = tried
                step = np.linalg.pinv(information) @ slope
            else:
                step = step / 2
        return CoxFit(coefficients, np.sqrt(np.diag(np.linalg.pinv(information))), height)

    def _likelihood(
        self, x: np.ndarray, coefficients: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """The log partial likelihood, its gradient, and the information matrix."""
        n, width = x.shape
        scores = x @ coefficients
        scores -= scores.max()
        products = (x[:, :, None] * x[:, None, :]).reshape(n, width**2)
        terms = np.exp(scores)[:, None] * np.column_stack([np.ones(n), x, products])
        running = np.vstack([np.zeros(terms.shape[1]), np.cumsum(terms, axis=0)])
        tied = running[self._end] - running[self._first_tied]
        sums = running[self._end] - running[self._start] - self._share_gone[:, None] * tied
        if (sums[:, 0] <= 0).any():
            return -np.inf, np.zeros(width), np.zeros((width, width))
        means, squares = np.hsplit(sums[:, 1:] / sums[:, :1], [width])
        return (
            scores[self._events].sum() - np.log(sums[:, 0]).sum(),
            (x[self._events] - means).sum(axis=0),
            squares.sum(axis=0).reshape(width, width) - means.T @ means,
        )
