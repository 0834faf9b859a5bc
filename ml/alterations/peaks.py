"""A cohort's peaks of focal gain and loss, with their false discovery rates."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from oncomart.ml.alterations.background import Background
from oncomart.ml.alterations.focal import BIN, focal_profiles
from oncomart.ml.alterations.peeling import CLEAR_EXPECTED, STRONG_EXPECTED, Peak, Peeling

KINDS = {"gain": 1, "loss": -1}
COLUMNS = ["kind", "chrom", "start_pos", "end_pos", "summit", "n_altered", "score", "fdr"]
# Some chromosomes merely break more often than others. A cohort therefore has peaks only if chance
# gives as few as this of one of them, both in the genome and within that peak's own chromosome.
MAX_BEST_EXPECTED = 0.05
# The search of a chromosome stops at a peak of which chance gives this many in a genome.
MAX_EXPECTED = 50


def find_peaks(segments: pd.DataFrame, arms: pd.DataFrame, max_fdr: float) -> pd.DataFrame:
    """One cohort's peaks, best first. Both tables have `chrom` and what `focal_profiles` needs."""
    peaks = candidate_peaks(segments, arms)
    log_expected = np.maximum(peaks["log_expected"], peaks["log_expected_locally"])
    has_peaks = (log_expected <= np.log(MAX_BEST_EXPECTED)).any()
    return peaks.loc[has_peaks & (peaks["fdr"] <= max_fdr), COLUMNS]


def candidate_peaks(segments: pd.DataFrame, arms: pd.DataFrame) -> pd.DataFrame:
    """Every peak that the search reaches, best first, with its `fdr`."""
    chromosomes = {str(chrom): own for chrom, own in segments.groupby("chrom", observed=True)}
    found = [row for kind in KINDS for row in _search(chromosomes, arms, kind)]
    peaks = pd.DataFrame(found, columns=["kind", "chrom", *Peak._fields])
    peaks = peaks.sort_values(["log_expected", "kind", "chrom", "summit"], ignore_index=True)
    # Benjamini and Hochberg's rule: false peaks expected, over peaks found.
    rates = np.exp(peaks["log_expected"].to_numpy(float)) / np.arange(1, len(peaks) + 1)
    peaks["fdr"] = np.minimum.accumulate(rates[::-1])[::-1]
    lengths = arms.groupby("chrom")["end_pos"].max()
    peaks["end_pos"] = np.minimum(peaks["end_pos"], peaks["chrom"].map(lengths))
    return peaks


def _search(chromosomes: dict[str, pd.DataFrame], arms: pd.DataFrame, kind: str) -> Iterator[tuple]:
    n_bins = len(KINDS) * (arms["end_pos"] - arms["start_pos"]).sum() / BIN
    n_ends = len(KINDS) * 2 * arms["chrom"].nunique()
    peelings = {}
    for chrom, own in chromosomes.items():
        own_arms = arms[arms["chrom"] == chrom]
        profiles = focal_profiles(own, own_arms, KINDS[kind])
        if len(profiles.tumour):
            peelings[chrom] = Peeling(profiles, own_arms["start_pos"].max(), n_bins, n_ends)
    # Stronger peaks come first, and are no part of the background that the rest are held against.
    for max_expected in (STRONG_EXPECTED, CLEAR_EXPECTED, MAX_EXPECTED) if peelings else ():
        places = [(one.profiles, one.background_zones) for one in peelings.values()]
        background = Background(places, n_bins, n_ends)
        for peeling in peelings.values():
            peeling.peel(background, max_expected)
    return ((kind, chrom, *peak) for chrom, one in peelings.items() for peak in one.peaks)
