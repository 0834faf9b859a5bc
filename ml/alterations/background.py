"""Which places a peak is compared with.

Events that run to a telomere are far commoner than others of their length, whatever genes lie
there. A place is therefore compared with the places that are as far from a chromosome's end.
"""

from collections.abc import Sequence

import numpy as np

from oncomart.ml.alterations.chance import Chance, Stretches
from oncomart.ml.alterations.focal import BIN, Profiles

# The distances from the nearer end at which one zone gives way to the next. The rate of events
# changes fastest near the end, and hardly at all beyond the last distance.
ZONE_EDGES = np.array([1, 2.5, 5, 8, 12, 17, 23, 30, 40]) * 1e6 / BIN
ZONES = range(len(ZONE_EDGES) + 1)
# The zone of a bin that is left out of the background.
NO_ZONE = -1


def zones_of(profiles: Profiles) -> np.ndarray:
    """The zone of each bin. A chromosome ends where its segments do."""
    bins = np.arange(profiles.end.max())
    return np.digitize(np.minimum(bins - profiles.start.min(), bins[::-1]), ZONE_EDGES)


def stretches_in(profiles: Profiles, is_inside: np.ndarray) -> Stretches:
    """The parts of a chromosome's segments that lie in the given bins."""
    n_before = np.concatenate([[0], np.cumsum(is_inside)])
    n_bins = n_before[profiles.end] - n_before[profiles.start]
    rise = profiles.rises * is_inside[profiles.start]
    columns = (profiles.tumour, n_bins, profiles.all_scores, rise)
    return Stretches(*(values[n_bins > 0] for values in columns))


class Background:
    """One kind's chance in each zone. Chance has as many tries as the whole search has."""

    def __init__(
        self, chromosomes: Sequence[tuple[Profiles, np.ndarray]], n_bins: float, n_ends: int
    ) -> None:
        """Takes each chromosome's profiles and zones."""
        self._chances = []
        for zone in ZONES:
            parts = [stretches_in(profiles, zones == zone) for profiles, zones in chromosomes]
            pooled = Stretches(*map(np.concatenate, zip(*parts, strict=True)))
            self._chances.append(Chance(pooled, n_bins, n_ends))

    def log_expected(self, zones: np.ndarray, total: np.ndarray) -> np.ndarray:
        """For each bin of a chromosome, what `Chance` says of its summed score."""
        found = np.full(len(total), np.inf)
        for zone, chance in enumerate(self._chances):
            found[zones == zone] = chance.log_expected(total[zones == zone])
        return found
