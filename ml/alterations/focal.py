"""Takes tumours' segments apart into events, and weighs each event by how focal it is.

A profile is a stack of events. For example, the levels 0.4, 1.5, 0.4 along an arm are a gain of
the whole arm by 0.4, and on top of it a short gain by 1.1.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# Positions are counted in bins of this many bases.
BIN = 25_000
# Beyond this log2 ratio a platform's range matters more than the tumour's copies.
MAX_AMPLITUDE = 1.0
# Smaller differences from the baseline are noise.
MIN_AMPLITUDE = 0.1
# An event longer than this share of its chromosome's shorter arm is an arm-level event.
MAX_ARM_SHARE = 0.7
# A shorter event counts in proportion to its length, since noise makes many of them.
FULL_WEIGHT_LENGTH = 500_000
# Inherited variants and faulty probes give segments that are very short, or that are short and
# have the same two ends in several tumours.
MIN_LENGTH, MAX_INHERITED_LENGTH, MIN_SHARING = 100_000, 500_000, 3
# A gain this short does not end the loss on both sides of it, and the other way round.
MAX_INTERRUPTION = 5_000_000
# Segments end this near to a centromere if they end at it, since it has no probes.
CENTROMERE_REACH = 5_000_000


@dataclass(frozen=True)
class Profiles:
    """One chromosome's segments, in order of tumour and bin, and the focal events above them."""

    tumour: np.ndarray
    start: np.ndarray
    end: np.ndarray
    first: np.ndarray
    """Each event's first segment."""
    last: np.ndarray
    score: np.ndarray
    """Each event's height times its weight."""

    def segment_scores(self, is_counted: np.ndarray) -> np.ndarray:
        """For each segment, the sum of the counted events that hold it."""
        first, last, score = (a[is_counted] for a in (self.first, self.last, self.score))
        return covering_sum(first, last + 1, score, len(self.tumour))


def covering_sum(start: np.ndarray, end: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """For each of `size` places, the sum of the values of the intervals that hold it."""
    steps = np.bincount(start, values, size + 1) - np.bincount(end, values, size + 1)
    # Rounding keeps what is added and taken away again from leaving a trace.
    return np.cumsum(steps)[:size].round(8)


def focal_profiles(segments: pd.DataFrame, arms: pd.DataFrame, sign: int) -> Profiles:
    """The gains (`sign` 1) or the losses (-1) of one chromosome.

    `segments` has `tumour` (a number from 0), `start_pos`, `end_pos` and `log2_ratio`, and is
    sorted by the first two. `arms` has the `start_pos` and `end_pos` of the chromosome's arms.
    """
    tumour, start, end, level = _cleaned(segments, sign)
    first, last, height = stacked_events(tumour, level)
    length = (end[last] - start[first]) * BIN
    is_focal = length <= MAX_ARM_SHARE * (arms["end_pos"] - arms["start_pos"]).min()
    weight = is_focal * np.minimum(length / FULL_WEIGHT_LENGTH, 1)

    bounded = np.concatenate([[-1], tumour, [-1]])
    is_open = (bounded[first] != tumour[first], bounded[last + 2] != tumour[last])
    centromere = arms["start_pos"].max()
    is_at_centromere = [
        abs(e * BIN - centromere) <= CENTROMERE_REACH for e in (start[first], end[last])
    ]
    is_whole = ~is_focal & (is_open[0] | is_at_centromere[0]) & (is_open[1] | is_at_centromere[1])
    # A whole arm or chromosome has no breakpoint within an arm, and says nothing about stumps.
    others = (values[~is_whole] for values in (weight, length, height, np.logical_or(*is_open)))
    weight[~is_whole] = _with_stumps_imputed(*others)
    counts = weight > 0
    return Profiles(tumour, start, end, first[counts], last[counts], (height * weight)[counts])


def _cleaned(segments: pd.DataFrame, sign: int) -> tuple[np.ndarray, ...]:
    """Each segment's tumour, bins and level. The neighbours share one that is passed over."""
    start, end = ((segments[c].to_numpy() + BIN // 2) // BIN for c in ("start_pos", "end_pos"))
    level, length = sign * segments["log2_ratio"].to_numpy(), (end - start) * BIN
    is_passed = length < MIN_LENGTH
    is_passed |= (level <= -MIN_AMPLITUDE) & (length <= MAX_INTERRUPTION)
    short = np.flatnonzero(length <= MAX_INHERITED_LENGTH)
    ends = start[short].astype(np.int64) << 32 | end[short]
    _, same, n_sharing = np.unique(ends, return_inverse=True, return_counts=True)
    is_passed[short] |= n_sharing[same] >= MIN_SHARING

    tumour, start, end, level = (
        values[~is_passed] for values in (segments["tumour"].to_numpy(), start, end, level)
    )
    is_bridged = (tumour[1:] == tumour[:-1]) & (start[1:] - end[:-1] <= MAX_INHERITED_LENGTH // BIN)
    end[:-1][is_bridged] = start[1:][is_bridged] = (end[:-1] + start[1:])[is_bridged] // 2
    return tumour, start, end, np.where(level < MIN_AMPLITUDE, 0, np.minimum(level, MAX_AMPLITUDE))


def _with_stumps_imputed(
    weight: np.ndarray, length: np.ndarray, height: np.ndarray, is_cut: np.ndarray
) -> np.ndarray:
    """An event that runs off the chromosome's end takes the mean weight of the longer events.

    It may be the stump of a much longer one, and at its own length it would make a peak of every
    telomere. This is Kaplan and Meier's treatment of a censored length, with events counted by
    their height.
    """
    order = np.lexsort([~is_cut, -length])
    # From the longest event down, each uncut one moves the mean this far towards its own weight.
    pull = (~is_cut * height)[order] / (MAX_AMPLITUDE + np.cumsum(height[order]))
    kept = np.cumprod(1 - pull)
    means = np.empty(len(order))
    means[order] = kept * np.cumsum(pull * weight[order] / kept)
    return np.where(is_cut, means, weight)


def stacked_events(tumour: np.ndarray, level: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each event's first segment, its last segment and its height."""
    first, left = _reach(tumour, level, np.greater)
    reversed_last, right = _reach(tumour[::-1], level[::-1], np.greater_equal)
    height = level - np.maximum(left, right[::-1])
    is_top = height > 0
    return first[is_top], len(level) - 1 - reversed_last[::-1][is_top], height[is_top]


def _reach(tumour: np.ndarray, level: np.ndarray, is_higher: np.ufunc) -> tuple[np.ndarray, ...]:
    """How far back each segment's run of higher ones goes, and the level just before that run."""
    first = np.arange(len(level))
    before = np.where(np.diff(tumour, prepend=-1) == 0, np.roll(level, 1), 0)
    moving = np.flatnonzero(level > 0)
    while len(moving := moving[is_higher(before[first[moving]], level[moving])]):
        # The higher neighbour's own run is higher too, so it is passed in one step.
        first[moving] = first[first[moving] - 1]
    return first, before[first]
