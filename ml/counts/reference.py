"""The part of a fold change that is an error of the reference.

A day-0 sample is itself a draw of cells. A guide that it holds too often by chance then seems
depleted in every replicate, and one that it holds too seldom seems to thrive.
"""

import numpy as np

from oncomart.ml.counts.library import Library
from oncomart.ml.counts.robust import median, spread

# In standard deviations. A control guide that lies further out counts as lying here.
FURTHEST = 2.5
# The line is not drawn beyond the controls, nor to this share of them at either end.
OUTERMOST_SHARE = 0.005
# A slope of fewer standard errors than this may be chance, and is not used.
CHANCE_SLOPE = 2


def reference_bias(lfcs: np.ndarray, start: np.ndarray, library: Library) -> np.ndarray:
    """Each guide's log2 fold change if it were harmless, by a line through the controls' guides."""
    is_null = library.per_guide(library.nonessentials) & ~np.isnan(lfcs)
    abundance = np.log2(start + 1)
    for pool in range(library.pools.max() + 1):
        own = library.pools == pool
        abundance[own] -= median(abundance[own & is_null])
    abundance = np.nan_to_num(abundance)
    ends = np.quantile(abundance[is_null], [OUTERMOST_SHARE, 1 - OUTERMOST_SHARE])
    abundance = abundance.clip(*ends)

    x, y = abundance[is_null] - abundance[is_null].mean(), lfcs[is_null]
    if not x.any():
        return np.zeros(len(lfcs))
    slope, rest = 0.0, y
    for _ in range(3):
        rest = y - slope * x - median(y - slope * x)
        rest = rest.clip(-FURTHEST * spread(rest), FURTHEST * spread(rest))
        slope += x @ rest / (x @ x)
    by_chance = CHANCE_SLOPE**2 * rest.var() / (x @ x)
    return abundance * (slope - by_chance / slope if slope**2 > by_chance else 0)
