"""How often a genome's summed score would reach a level if its events lay at random.

Each tumour's score at a place is drawn from that tumour's scores at comparable places. The tail of
the sum over tumours comes from a saddlepoint approximation, and the number of separate peaks from
the Poisson clumping heuristic.
"""

from typing import NamedTuple

import numpy as np

# The saddlepoints at which the tail is worked out. At the last of them, the tilted distribution is
# nearly all at each tumour's highest score, since no score is above 1.
_TILTS = np.geomspace(0.02, 60, 36)


class Stretches(NamedTuple):
    """The parts of segments that lie in a set of comparable places."""

    tumour: np.ndarray
    n_bins: np.ndarray
    score: np.ndarray
    rise: np.ndarray
    """How much the score steps up where the stretch begins."""


class Chance:
    """The peaks that chance gives in `n_bins` such places, which form `n_runs` separate runs."""

    def __init__(self, stretches: Stretches, n_bins: float, n_runs: int) -> None:
        spans = np.bincount(stretches.tumour, stretches.n_bins)
        scored = np.flatnonzero(stretches.score > 0)
        scored = scored[np.argsort(stretches.tumour[scored], kind="stable")]
        tumour, length, score, rise = (values[scored] for values in stretches)
        _, firsts, owner = np.unique(tumour, return_index=True, return_inverse=True)

        def by_tumour(values: np.ndarray) -> np.ndarray:
            return np.add.reduceat(values, firsts, axis=-1)

        # From here on there is a row for each tilt.
        share = length / spans[tumour]
        mass = share * np.exp(np.outer(_TILTS, score))
        generating = np.maximum(1 - by_tumour(share), 0) + by_tumour(mass)
        probability = mass / generating[:, owner]
        means = by_tumour(probability * score)
        self._levels = means.sum(axis=1)
        variance = probability @ score**2 - (means**2).sum(axis=1)
        spread = _TILTS * np.sqrt(2 * np.pi * np.maximum(variance, 0))
        log_tail = np.log(generating).sum(axis=1) - _TILTS * self._levels
        log_tail -= np.log(np.maximum(spread, 1))

        # A peak begins at a step up in some tumour's score, and counts once if the sum then falls.
        starts_per_bin = (probability * np.expm1(-np.outer(_TILTS, rise)) ** 2) @ (1 / length)
        log_expected = log_tail + np.log(n_runs + starts_per_bin * n_bins)
        self._log_expected = np.maximum.accumulate(log_expected[::-1])[::-1]

    def log_expected(self, level: np.ndarray | float) -> np.ndarray:
        """The natural logarithm of the number of peaks expected at each level or above."""
        found = np.interp(level, self._levels, self._log_expected)
        return np.where(level > self._levels[0], found, np.inf)
