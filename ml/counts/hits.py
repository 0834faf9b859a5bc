"""Which genes a line needs, at a stated false discovery rate."""

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.counts.library import is_stand_in, spread

TAIL_SHARE, TAIL_POWER = 0.04, 10
# In standard deviations of the controls' upper half.
MOST_DEPLETED_FAMILY_MEMBER = -5


def call_hits(effects: pd.DataFrame, null_is_families: bool = False) -> pd.DataFrame:
    """One row per line and gene, from `LibraryFit.effects` of any number of libraries."""
    lines = [
        _line_hits(own, null_is_families).assign(model_id=line)
        for line, own in effects.groupby("model_id")
    ]
    return pd.concat(lines, ignore_index=True)


def _line_hits(screens: pd.DataFrame, null_is_families: bool) -> pd.DataFrame:
    averaged, counted = (
        ["effect", "alone", "copy_number_shift"],
        ["n_guides", "n_supporting_guides"],
    )
    weights = screens["standard_error"] ** -2
    gene, gene_ids = pd.factorize(screens["gene_id"])
    precision = np.bincount(gene, weights)
    genes = pd.DataFrame(
        {name: np.bincount(gene, weights * screens[name]) / precision for name in averaged}
    ).assign(gene_id=gene_ids, standard_error=precision**-0.5)
    # Two screens of one library hold the same guides.
    genes[counted] = screens.groupby([gene, "library"])[counted].max().groupby(level=0).sum()
    # The evidence is the line's own: nothing that was borrowed from other lines makes a hit.
    scores = (genes["alone"] / genes["standard_error"]).to_numpy()
    is_null = np.bincount(gene, screens["is_nonessential"]) > 0
    if null_is_families:
        # Guides cut many members of a family at once, which is deadly and says nothing of others.
        centre, upper = np.quantile(scores[is_null], [0.5, 0.84])
        is_null &= scores >= centre + MOST_DEPLETED_FAMILY_MEMBER * (upper - centre)
    # Screens' errors are not independent: they share guides and the line's copy number.
    genes["standard_error"] *= max(spread(scores[is_null]), 1)
    is_gene = ~is_stand_in(genes)
    chances = null_chances(scores[is_gene], scores[is_null])
    return genes[is_gene].assign(fdr=stats.false_discovery_control(chances))


def null_chances(scores: np.ndarray, null: np.ndarray) -> np.ndarray:
    """The chance that a nonessential gene scores as low.

    Guides with second targets give the controls a long tail, and few controls lie in it. It is
    smoothed and extended by a Lomax distribution, which falls more slowly than an exponential.
    """
    null = np.sort(null)
    n_tail = max(int(len(null) * TAIL_SHARE), min(10, len(null) // 2))
    length = TAIL_POWER * (null[n_tail] - null[:n_tail]).mean() + 1e-9
    beyond = np.maximum(null[n_tail] - scores, 0)
    n_lower = np.maximum(np.searchsorted(null, scores), n_tail)
    return (n_lower + 1) / (len(null) + 1) * (1 + beyond / length) ** -TAIL_POWER
