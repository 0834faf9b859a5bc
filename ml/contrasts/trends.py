"""How the centre and the scatter of values change along a covariate, without assuming a shape."""

import numpy as np

MOST_BINS, LEAST_PER_BIN = 30, 100
# This share of each bin's largest deviations is capped, so that hits do not widen their own null.
CAPPED_SHARE = 0.05
# The mean absolute value of a standard normal that is capped in that way.
CAPPED_MEAN = 0.779


class Bins:
    """The known values of a covariate in equally full bins, which are finer at its low end."""

    def __init__(self, covariate: np.ndarray, is_used: np.ndarray | bool = True) -> None:
        self.covariate = covariate
        known = np.flatnonzero(~np.isnan(covariate) & is_used)
        order = known[np.argsort(covariate[known], kind="stable")]
        self.members = np.array_split(order, np.clip(len(order) // LEAST_PER_BIN, 1, MOST_BINS))
        # The most depleted genes are few and far apart.
        while len(self.members[0]) >= 2 * LEAST_PER_BIN:
            self.members[:1] = np.array_split(self.members[0], 2)
        self.middles = np.array([covariate[own[len(own) // 2]] for own in self.members])

    def centres(self, values: np.ndarray) -> np.ndarray:
        return self._along([np.median(values[own]) for own in self.members])

    def scatters(self, deviations: np.ndarray) -> np.ndarray:
        """Standard deviations. Unlike a median deviation, these hold when most values are equal."""
        sizes = (np.abs(deviations[own]) for own in self.members)
        means = [np.minimum(own, np.quantile(own, 1 - CAPPED_SHARE)).mean() for own in sizes]
        return self._along(means) / CAPPED_MEAN

    def _along(self, of_bins: list[float]) -> np.ndarray:
        return np.interp(self.covariate, self.middles, of_bins)
