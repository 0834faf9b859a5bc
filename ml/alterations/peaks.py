"""Peaks of focal gain and loss, peeled off one after another as in GISTIC2 (Mermel 2011)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from oncomart.ml.alterations.chance import log_expected_peaks
from oncomart.ml.alterations.focal import BIN, MIN_LENGTH, Profiles, covering_sum, focal_profiles

KINDS = {"gain": 1, "loss": -1}
COLUMNS = ["kind", "chrom", "start_pos", "end_pos", "summit", "n_altered", "score", "fdr"]
# Two tumours' events overlap too easily by coincidence, or because they are one patient's.
MIN_DONORS = 3
# A cohort has peaks only if its best one has this FDR, so that one without any rarely shows some.
MAX_BEST_FDR = 0.01
# The search of a chromosome stops at a peak of which chance gives this many in a genome.
MAX_EXPECTED = 50
# A peak reaches as far as the score is within this many standard errors of its summit's.
BOUNDARY_ERRORS = 3.0


def find_peaks(segments: pd.DataFrame, arms: pd.DataFrame, max_fdr: float) -> pd.DataFrame:
    """One cohort's peaks, best first. Both tables have `chrom` and what `focal_profiles` needs."""
    lengths = arms.groupby("chrom")["end_pos"].max()
    found = []
    for chrom, own in segments.groupby("chrom", observed=True):
        for kind, sign in KINDS.items():
            profiles = focal_profiles(own, arms[arms["chrom"] == chrom], sign)
            # Chance has as many tries as there are such chromosomes in the genome, for each kind.
            log_tries = np.log(len(KINDS) * lengths.sum() / lengths[chrom])
            found += [{"kind": kind, "chrom": chrom, **p} for p in _peel(profiles, log_tries)]
    peaks = pd.DataFrame(found, columns=[*COLUMNS[:-1], "log_expected"])
    peaks = peaks.sort_values(["log_expected", "kind", "chrom", "summit"], ignore_index=True)
    # Benjamini and Hochberg's rule: false peaks expected, over peaks found.
    rates = np.exp(peaks["log_expected"].to_numpy(float)) / np.arange(1, len(peaks) + 1)
    peaks["fdr"] = np.minimum.accumulate(rates[::-1])[::-1]
    peaks["end_pos"] = np.minimum(peaks["end_pos"], peaks["chrom"].map(lengths))
    has_peaks = (peaks["fdr"] <= MAX_BEST_FDR).any()
    return peaks.loc[has_peaks & (peaks["fdr"] <= max_fdr), COLUMNS]


def _peel(profiles: Profiles, log_tries: float) -> Iterator[dict[str, float]]:
    """The highest peak, then the highest of the events that it does not explain, and so on."""
    event_start, event_end = profiles.start[profiles.first], profiles.end[profiles.last]
    is_left = np.ones(len(profiles.score), bool)
    # Chance is always judged with every event. Without the peeled ones the rest would seem crowded.
    all_scores, n_bins = profiles.segment_scores(is_left), profiles.end - profiles.start
    while is_left.any():
        score = profiles.segment_scores(is_left)
        total = covering_sum(profiles.start, profiles.end, score, profiles.end.max())
        highest = np.flatnonzero(total == total.max())
        summit = highest[len(highest) // 2]
        log_expected = log_tries + log_expected_peaks(
            profiles.tumour, n_bins, all_scores, total[summit]
        )
        if log_expected > np.log(MAX_EXPECTED):
            return
        at_summit = (profiles.start <= summit) & (profiles.end > summit) & (score > 0)
        start, end = _extent(profiles, score, at_summit, total, summit)
        if at_summit.sum() >= MIN_DONORS:
            yield {
                # Shorter segments were passed over, so an end is uncertain by as much.
                "start_pos": max(start * BIN - MIN_LENGTH, 0),
                "end_pos": end * BIN + MIN_LENGTH,
                "summit": summit * BIN + BIN // 2,
                "n_altered": at_summit.sum(),
                "score": total[summit],
                "log_expected": log_expected,
            }
        is_left &= (event_end <= start) | (event_start >= end)
        # An event on top of one that the peak explains is part of the same amplicon or deletion.
        is_left &= profiles.segment_scores(~is_left)[profiles.first] == 0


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
