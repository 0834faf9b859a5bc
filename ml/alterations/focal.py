"""Takes tumours' segments apart into events, and weighs each event by how focal it is.

A profile is a stack of events. For example, the levels 0.4, 1.5, 0.4 along an arm are a gain of
the whole arm by 0.4, and on top of it a short gain by 1.1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

# Positions are counted in bins of this many bases.
BIN = 25_000
# Beyond this log2 ratio a platform's range matters more than the tumour's copies.
MAX_AMPLITUDE = 1.0
# Smaller differences from the baseline are noise.
MIN_AMPLITUDE = 0.1
# An event that covers more than this share of an arm is an arm-level event.
MAX_ARM_SHARE = 0.7
# The longer an event, the less it says of any one place. Its weight falls to 0 at this length. The
# length is the same on every arm, or long arms would have higher scores by chance alone.
MAX_LENGTH = 50_000_000
# An event below this length counts in proportion to it, since noise makes many of them.
FULL_WEIGHT_LENGTH = 500_000
# Inherited variants and faulty probes give segments that are very short, or that are short and
# have the same two ends in several tumours.
MIN_LENGTH, MAX_INHERITED_LENGTH, MIN_SHARING = 100_000, 500_000, 3
# A gain this short does not end the loss on both sides of it, and the other way round.
MAX_INTERRUPTION = 5_000_000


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
    is_terminal: np.ndarray
    """Whether each event runs to an end of the chromosome."""

    @cached_property
    def event_start(self) -> np.ndarray:
        return self.start[self.first]

    @cached_property
    def event_end(self) -> np.ndarray:
        return self.end[self.last]

    @cached_property
    def all_scores(self) -> np.ndarray:
        """Each segment's score, with every event counted."""
        return self.segment_scores(np.ones(len(self.score), bool))

    @cached_property
    def rises(self) -> np.ndarray:
        """How far each segment's score is above that of the tumour's segment before it."""
        is_later = np.diff(self.tumour, prepend=-1) == 0
        return is_later * np.maximum(np.diff(self.all_scores, prepend=0), 0)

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
    for arm_start, arm_end in zip(arms["start_pos"] // BIN, arms["end_pos"] // BIN, strict=True):
        covered = np.maximum(np.minimum(end, arm_end) - np.maximum(start, arm_start), 0)
        floor = _arm_levels(tumour, level, covered / (arm_end - arm_start))[tumour]
        # Gains can cut an arm's loss into pieces, which would each pass for a focal loss.
        level = np.where(2 * covered > end - start, np.maximum(level, floor), level)
    first, last, height = stacked_events(tumour, level)
    weight = _weights(start[first] * BIN, end[last] * BIN, arms)
    bounded = np.concatenate([[-1], tumour, [-1]])
    is_terminal = (bounded[first] != tumour[first]) | (bounded[last + 2] != tumour[last])
    events = (values[weight > 0] for values in (first, last, height * weight, is_terminal))
    return Profiles(tumour, start, end, *events)


def _arm_levels(tumour: np.ndarray, level: np.ndarray, share: np.ndarray) -> np.ndarray:
    """The level that each tumour reaches in most of an arm, given each segment's share of it."""
    order = np.lexsort([-level, tumour])
    totals = np.bincount(tumour, share)
    reached = np.cumsum(share[order]) - (np.cumsum(totals) - totals)[tumour]
    levels = np.zeros(len(totals))
    np.maximum.at(levels, tumour, level[order] * (reached > MAX_ARM_SHARE))
    return levels


def _weights(start_pos: np.ndarray, end_pos: np.ndarray, arms: pd.DataFrame) -> np.ndarray:
    """How focal each event is, from 0 to 1."""
    length = end_pos - start_pos
    weight = np.minimum(length / FULL_WEIGHT_LENGTH, 1) * np.maximum(1 - length / MAX_LENGTH, 0)
    for arm_start, arm_end in zip(arms["start_pos"], arms["end_pos"], strict=True):
        covered = np.minimum(end_pos, arm_end) - np.maximum(start_pos, arm_start)
        weight[covered > MAX_ARM_SHARE * (arm_end - arm_start)] = 0
    return weight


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
