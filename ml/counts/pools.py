"""Libraries that come in pools, which are grown and sequenced apart and so differ in depth."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from oncomart.ml.counts.robust import median, spread

# The median of fewer guides is noisier than most differences of depth.
MIN_ANCHORS = 20
# A pool with under this share of the best pool's depth holds only stray reads of other samples.
STRAY_SHARE = 0.02
# In log2. Whole chromosomes that are gained or lost move their guides by less.
MIN_STEP = 0.6
MIN_LEVEL_SHARE = 0.15


def without_absent_pools(counts: np.ndarray, pools: np.ndarray) -> np.ndarray:
    """Samples x guides, with NaN for each pool that a sample does not hold."""
    if not pools.any():
        return counts
    depths = np.array([np.bincount(pools, np.nan_to_num(reads)) for reads in counts])
    depths /= np.bincount(pools)
    is_absent = depths < STRAY_SHARE * depths.max(axis=1, keepdims=True)
    return np.where(is_absent[:, pools], np.nan, counts)


def pool_depths(
    ratios: np.ndarray, pools: np.ndarray, is_null: np.ndarray, is_essential: np.ndarray
) -> np.ndarray:
    """For each guide, the ratio of reads that a harmless guide of its pool has."""
    depths = np.full(pools.max(initial=0) + 1, median(ratios[is_null]))
    if len(depths) == 1:
        return depths[pools]
    is_known = ~np.isnan(ratios)
    has_null = np.bincount(pools, is_null & is_known) >= MIN_ANCHORS
    for pool in np.flatnonzero(has_null):
        depths[pool] = median(ratios[is_null & (pools == pool)])
    with np.errstate(divide="ignore", invalid="ignore"):
        levels = np.log2(ratios / depths[pools])
        for pool in np.flatnonzero(~has_null):
            own, anchored = is_known & (pools == pool), has_null[pools]
            if (own & is_essential).sum() < MIN_ANCHORS:
                continue
            # Depth moves essential and other genes alike. A pool's choice of genes does not.
            shifts = [
                median(levels[own & kind]) - median(levels[anchored & kind])
                for kind in (is_essential, ~is_essential & ~is_null)
            ]
            depths[pool] *= 2 ** np.nan_to_num(np.median([0, *shifts]))
    return depths[pools]


def two_levels(lfcs: np.ndarray) -> tuple[float, float] | None:
    """The levels of guides that should have one, if they have two. `lfcs` are in file order."""
    lfcs = lfcs[~np.isnan(lfcs)]
    if len(lfcs) < 2 * MIN_ANCHORS:
        return None
    for is_first in (_before_a_step(lfcs), _below_a_valley(lfcs)):
        if MIN_LEVEL_SHARE < is_first.mean() < 1 - MIN_LEVEL_SHARE:
            low, high = sorted([median(lfcs[is_first]), median(lfcs[~is_first])])
            if high - low > MIN_STEP:
                return low, high
    return None


def _before_a_step(lfcs: np.ndarray) -> np.ndarray:
    """Pools that were pasted below one another show as a step along the rows."""
    signs = np.sign(lfcs - median(lfcs))
    drift = np.abs(np.cumsum(signs - signs.mean())) / np.sqrt(len(lfcs))
    # By Kolmogorov's distribution, chance drifts this far in under one of a million samples.
    return (np.arange(len(lfcs)) <= drift.argmax()) & (drift.max() > 2.7)


def _below_a_valley(lfcs: np.ndarray) -> np.ndarray:
    """Pools whose rows are mixed show as two peaks."""
    width = max(spread(lfcs), 0.1) / 10
    counts, edges = np.histogram(lfcs, np.arange(lfcs.min(), lfcs.max() + 2 * width, width))
    density = gaussian_filter1d(counts.astype(float), 1.5, mode="constant")
    peaks = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    shares = np.cumsum(counts) / len(lfcs)
    is_inside = (shares > MIN_LEVEL_SHARE) & (shares < 1 - MIN_LEVEL_SHARE)
    # The valley must be deep, and deeper than chance makes it among so few guides.
    is_valley = is_inside & (density < 0.7 * peaks) & (peaks - density > 2 * np.sqrt(peaks))
    deepest = np.argmax(is_valley * (peaks - density))
    return (lfcs < edges[deepest + 1]) & is_valley.any()
