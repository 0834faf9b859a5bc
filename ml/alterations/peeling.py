"""Takes one chromosome's peaks off one after another, as GISTIC2 does (Mermel 2011)."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from oncomart.ml.alterations.background import NO_ZONE, Background, stretches_in, zones_of
from oncomart.ml.alterations.chance import Chance
from oncomart.ml.alterations.focal import BIN, MIN_LENGTH, Profiles, covering_sum

# Two tumours' events overlap too easily by coincidence, or because they are one patient's.
MIN_DONORS = 3
# A place is clearly a peak if chance gives no more than this many such places in a genome.
CLEAR_EXPECTED = 0.25
# A peak this strong, such as CDKN2A's in glioblastoma, raises the score this far beyond its ends.
STRONG_EXPECTED, FLANK = 1e-10, 10_000_000
# A peak reaches as far as the score is within this many standard errors of its summit's.
BOUNDARY_ERRORS = 3.0


class Peak(NamedTuple):
    start_pos: int
    end_pos: int
    summit: int
    n_altered: int
    score: float
    log_expected: float
    log_expected_locally: float
    """Of its events that reach no telomere, if its chromosome's events lay at random on it."""


class Peeling:
    """The search of one chromosome for one kind of event. It can be paused and taken up again."""

    def __init__(self, profiles: Profiles, centromere: int, n_bins: float, n_ends: int) -> None:
        """`n_bins` and `n_ends` are those of the whole search."""
        self.profiles, self.peaks = profiles, list[Peak]()
        self._centromere, self._tries = centromere, (n_bins, n_ends)
        self._zones = zones_of(profiles)
        # The peaks found so far, and the flanks of the strong ones, are in no zone here.
        self.background_zones = self._zones.copy()
        self._is_left = np.ones(len(profiles.score), bool)

    def peel(self, background: Background, max_expected: float) -> None:
        """Add the best peak, then the best of the events that it does not explain, and so on."""
        profiles = self.profiles
        while self._is_left.any():
            score = profiles.segment_scores(self._is_left)
            total = covering_sum(profiles.start, profiles.end, score, len(self._zones))
            log_expected = background.log_expected(self._zones, total)
            if log_expected.min() > np.log(max_expected):
                return
            # A strong peak raises its own zone's background, so its flank may seem less likely.
            candidates = total * (log_expected <= max(log_expected.min(), np.log(CLEAR_EXPECTED)))
            highest = np.flatnonzero(candidates == candidates.max())
            summit = int(highest[len(highest) // 2])
            at_summit = (profiles.start <= summit) & (profiles.end > summit) & (score > 0)
            start, end = _extent(profiles, score, at_summit, total, summit)
            if (n_altered := int(at_summit.sum())) >= MIN_DONORS:
                self._add(start, end, summit, n_altered, total[summit], log_expected[summit])
            self._remove_events(start, end)

    def _add(
        self, start: int, end: int, summit: int, n_altered: int, score: float, log_expected: float
    ) -> None:
        profiles, position = self.profiles, summit * BIN + BIN // 2
        is_on_p = position < self._centromere
        if any((peak.summit < self._centromere) == is_on_p for peak in self.peaks):
            # An arm with one peak has many passengers too, so another must stand out from those.
            log_expected = max(log_expected, float(self._own_chance.log_expected(score)))
        is_over = (profiles.event_start <= summit) & (profiles.event_end > summit)
        inner_score = profiles.score[self._is_left & is_over & ~profiles.is_terminal].sum()
        locally = float(self._own_chance.log_expected(inner_score))
        # Shorter segments were passed over, so an end is uncertain by as much.
        ends = max(start * BIN - MIN_LENGTH, 0), end * BIN + MIN_LENGTH
        self.peaks.append(Peak(*ends, position, n_altered, score, log_expected, locally))
        flank = FLANK // BIN if log_expected <= np.log(STRONG_EXPECTED) else 0
        self.background_zones[max(start - flank, 0) : end + flank] = NO_ZONE

    def _remove_events(self, start: int, end: int) -> None:
        profiles = self.profiles
        self._is_left &= (profiles.event_end <= start) | (profiles.event_start >= end)
        # An event on top of one that the peak explains is part of the same amplicon or deletion.
        self._is_left &= profiles.segment_scores(~self._is_left)[profiles.first] == 0

    @cached_property
    def _own_chance(self) -> Chance:
        """With every event. Without the peeled ones, the rest would seem crowded together."""
        everywhere = np.ones(len(self._zones), bool)
        return Chance(stretches_in(self.profiles, everywhere), *self._tries)


def _extent(
    profiles: Profiles, score: np.ndarray, at_summit: np.ndarray, total: np.ndarray, summit: int
) -> tuple[int, int]:
    """The bins around the summit that, tumour by tumour, cannot be told from it."""
    peak_scores = np.bincount(profiles.tumour, score * at_summit)
    # The sum over tumours of (score at the summit - score here) squared.
    terms = score * (score - 2 * peak_scores[profiles.tumour])
    squares = peak_scores @ peak_scores + covering_sum(
        profiles.start, profiles.end, terms, len(total)
    )
    fall = total[summit] - total
    is_close = fall <= BOUNDARY_ERRORS * np.sqrt(np.maximum(squares, 0)) + 1e-6
    # A few tumours tell no place from another, so the score must also stay above half its height.
    outside = np.flatnonzero(~is_close | (fall > (total[summit] - np.median(total)) / 2))
    start = outside[outside < summit].max(initial=-1) + 1
    return int(start), int(outside[outside > summit].min(initial=len(total)))
