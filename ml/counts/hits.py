"""Which genes a line needs, at a stated false discovery rate.

Each guide is ranked among the thousands of nonessential controls' guides, and a gene's guides are
summed as normal scores. Off-target cuts give guides a long tail, which the ranks take out. What is
left for the few hundred control genes to tell is one centre and one scale, so no single control
decides the result.
"""

import numpy as np
import pandas as pd
from scipy import special, stats

from oncomart.ml.counts.library import Library, is_stand_in
from oncomart.ml.counts.robust import spread

# A guide errs by about this variance however many reads it has.
GUIDE_VARIANCE = 0.03
# Below this share of the controls' guides, ranks are smoothed by an exponential tail.
TAIL_SHARE, FEWEST_IN_TAIL = 0.02, 5
# A lucky clone hides no hit, because a guide's score is clipped to this range.
GUIDE_SCORES = (-4.5, 1)
# One toxic guide makes no hit, because it counts as at most this far below its gene's next guide.
MOST_LEAD = 1.25
# The standard deviation of such a clipped normal score. Controls that scatter less are too few.
LEAST_SPREAD = 0.85
# This share of the controls' lower half counts as no lower than the next one.
WINSORISED_SHARE = 0.01
# The null is made this much wider. Without it, held-out controls of ten public screens were hits
# about half as often again as the FDR allows.
MARGIN = 1.05
# However clean a screen, cutting alone moves an effect by about this much.
LEAST_ERROR = 0.06
# In standard deviations of the controls' upper half.
MOST_DEPLETED_FAMILY_MEMBER = -5


def gene_scores(
    depletions: np.ndarray,
    variances: np.ndarray,
    doubts: np.ndarray,
    is_null: np.ndarray,
    library: Library,
) -> np.ndarray:
    """One screen's evidence for each gene. `doubts` are variances that a gene's guides share."""
    is_measured = ~np.isnan(depletions)
    variances = variances + GUIDE_VARIANCE
    shared = library.per_guide(doubts * library.gene_sums(is_measured))
    values = depletions / np.sqrt(variances + shared)
    null = np.sort(values[is_measured & library.per_guide(is_null)])
    n_tail = min(max(int(TAIL_SHARE * len(null)), FEWEST_IN_TAIL), len(null) // 2)
    length = (null[n_tail] - null[:n_tail]).mean() + 1e-9
    ranks = np.maximum(np.searchsorted(null, values), n_tail) + 0.5
    log_chances = np.log(ranks / (len(null) + 1)) - np.maximum(null[n_tail] - values, 0) / length
    scores = special.ndtri_exp(log_chances).clip(*GUIDE_SCORES)
    scores = np.nan_to_num(np.fmax(scores, library.per_guide(_second(scores, library)) - MOST_LEAD))
    weights = np.where(is_measured, variances**-0.5, 0)
    with np.errstate(invalid="ignore"):
        return library.gene_sums(weights * scores) / np.sqrt(library.gene_sums(weights**2))


def _second(scores: np.ndarray, library: Library) -> np.ndarray:
    """Each gene's second lowest score; NaN if it has one guide."""
    ordered = scores[np.lexsort((scores, library.guides["gene"]))]
    places = np.minimum(library.starts[:-1] + 1, len(scores) - 1)
    return np.where(np.diff(library.starts) > 1, ordered[places], np.nan)


def plainly_depleted(scores: np.ndarray, is_null: np.ndarray) -> np.ndarray:
    """Guides cut many members of a family at once, which is deadly and says nothing of others."""
    centre, upper = np.nanquantile(scores[is_null], [0.5, 0.84])
    return scores < centre + MOST_DEPLETED_FAMILY_MEMBER * (upper - centre)


def call_hits(effects: pd.DataFrame) -> pd.DataFrame:
    """One row per line and gene, from `LibraryFit.effects` of any number of libraries."""
    lines = [_line_hits(own).assign(model_id=line) for line, own in effects.groupby("model_id")]
    return pd.concat(lines, ignore_index=True)


def _line_hits(screens: pd.DataFrame) -> pd.DataFrame:
    averaged = ["effect", "alone", "copy_number_shift"]
    counted = ["n_guides", "n_supporting_guides"]
    weights = screens["standard_error"] ** -2
    gene, gene_ids = pd.factorize(screens["gene_id"])
    precision = np.bincount(gene, weights)
    genes = pd.DataFrame(
        {name: np.bincount(gene, weights * screens[name]) / precision for name in averaged}
    ).assign(gene_id=gene_ids, standard_error=precision**-0.5)
    by_guides = screens.groupby([gene, "library", "guide_set"])
    genes[counted] = by_guides[counted].max().groupby(level=0).sum()
    is_null = np.bincount(gene, screens["is_null"]) > 0
    # Screens' errors are not independent: they share guides and the line's copy number.
    errors = (genes["alone"] / genes["standard_error"]).to_numpy()
    genes["standard_error"] *= max(spread(errors[is_null]), 1)

    # The evidence is the line's own: nothing that was borrowed from other lines makes a hit.
    trust = 1 / screens.groupby(["file", "screen"])["standard_error"].transform("median")
    scores = np.bincount(gene, trust * screens["score"]) / np.sqrt(np.bincount(gene, trust**2))
    is_gene = ~is_stand_in(genes)
    chances = np.maximum(
        null_chances(scores[is_gene], scores[is_null]),
        stats.norm.cdf(genes["alone"][is_gene], scale=LEAST_ERROR),
    )
    return genes[is_gene].assign(score=scores[is_gene], fdr=stats.false_discovery_control(chances))


def null_chances(scores: np.ndarray, null: np.ndarray) -> np.ndarray:
    """The chance that a nonessential gene scores as low, by a logistic fit to their lower half.

    Some controls' guides all cut a gene family, so a normal curve's tail would be too short.
    """
    centre = np.median(null)
    below = np.sort(centre - null[null <= centre])[::-1]
    below = np.minimum(below, below[int(np.ceil(WINSORISED_SHARE * len(below)))])
    deviation = MARGIN * max(np.sqrt(np.mean(below**2)), LEAST_SPREAD)
    return stats.logistic.cdf(scores, centre, deviation * np.sqrt(3) / np.pi)
