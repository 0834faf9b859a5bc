"""One arm against its control arm, from reads to each gene's z and false discovery rate.

1. Each replicate's guides are compared with its partner in the control arm.
2. A treatment that slows growth spares the knockouts that grow slowly anyway (Dempster 2021). So
   what is usual for guides that fare alike in the control arm is taken off.
3. A guide's noise is that of the guides with about as many reads (Colic 2019).
4. Guides are summed with a bounded influence, and compared with random sets of guides (Li 2014).
   Each direction has a sum of its own, in which a guide that does not move costs the gene little.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.contrasts.permutation import permutation_z
from oncomart.ml.contrasts.trends import Bins
from oncomart.ml.counts.library import Library
from oncomart.ml.counts.robust import column_means, median, row_medians, spread

# Added to both counts, so that a few reads make no large ratio: reads, and a share of the median.
PSEUDO_READS, PSEUDO_SHARE = 5, 0.1
# Fewer genes do not show what is usual.
MIN_GENES = 30
# In standard deviations. Beyond this a guide's score grows only as a logarithm.
LINEAR_UP_TO = 3.0
# No screen repeats a guide's log2 ratio better than this.
LEAST_NOISE = 0.05
# Scores scatter less than this only where most guides have no read at all.
LEAST_SPREAD = 0.5
# Genes of equal fitness differ by about this share of what the trend takes off.
TREND_ERROR = 0.15
# Knockouts that outgrow the rest, such as TP53's, are too few to show a trend. Their gain differs
# between two cultures by about this share.
OUTGROWTH_ERROR = 0.2
# In standard deviations of all genes' fitness. A gain up to this is noise, and no outgrowth.
CHANCE_GAIN = 2
# Between replicates of one arm, genes' scores have tails like Student's t with this freedom.
FREEDOM = 60
# Genes that pass this FDR leave the null, which is then drawn again.
NULL_FDR, NULL_ROUNDS = 0.05, 3
# A supporting guide lies beyond 95% of the null, on its gene's side.
SUPPORT_Z = 1.645


@dataclass(frozen=True)
class Arms:
    """Rows of `Library.counts`."""

    treated: tuple[int, ...]
    partners: tuple[tuple[int, ...], ...]
    """For each of `treated`, the controls that it is compared with."""
    controls: tuple[int, ...]
    references: tuple[int, ...]
    """The control arm's plasmid or day 0, if it has one."""


@dataclass(frozen=True)
class Contrast:
    genes: pd.DataFrame
    """`gene_id`, `difference`, `z`, `n_guides`, `n_supporting_guides` and `control_lfc`."""
    relative_growth: float
    replicate_agreement: float


def contrast_arms(arms: Arms, library: Library, min_reads: int) -> Contrast:
    control = _pooled(library, arms.controls)
    fitness, abundance = _in_control_arm(control, arms.references, library, min_reads)
    pairs = [
        (library.counts[column], _pooled(library, partners))
        for column, partners in zip(arms.treated, arms.partners, strict=True)
    ]
    ratios = np.array([_log_ratios(*pair, library.pools) for pair in pairs])
    most_reads = np.fmax.reduce([control, *(reads for reads, _ in pairs)])
    is_measured = ~np.isnan(fitness + column_means(ratios)) & (most_reads >= min_reads)
    fitness[~is_measured] = ratios[:, ~is_measured] = np.nan
    n_guides = library.gene_sums(is_measured)
    if (n_guides > 0).sum() < MIN_GENES:
        raise TooLittleDataError(f"fewer than {MIN_GENES} genes have reads in both arms")

    by_fitness = Bins(library.gene_means(fitness))
    differences = library.gene_means(column_means(ratios))
    usual = _growth_trend(differences, by_fitness)
    growth = _relative_growth(differences, by_fitness.covariate, library)
    residuals = ratios - library.per_guide(usual)
    residuals -= row_medians(residuals)[:, None]
    noise = np.array([_noise(own, abundance) for own in residuals])
    scores, precisions = _bounded(residuals / noise), np.nansum(noise**-2, axis=0)
    guide_z = column_means(scores) * np.sqrt((~np.isnan(scores)).sum(axis=0))
    guide_z = _bounded(guide_z / max(spread(guide_z), LEAST_SPREAD))

    up, down = (
        np.maximum(_gene_z(_rises(side * guide_z), np.sqrt(precisions), by_fitness, library), 0)
        for side in (1, -1)
    )
    z = up - down
    taken_off = usual - median(usual)
    if arms.references:
        gain = np.maximum(by_fitness.covariate - CHANCE_GAIN * spread(by_fitness.covariate), 0)
        trend_error = np.hypot(TREND_ERROR * taken_off, OUTGROWTH_ERROR * gain)
    else:
        # A gene may be rare because it is needed, or because the library held few of its guides.
        unevenness = spread(by_fitness.covariate[library.nonessentials])
        trend_error = np.nan_to_num(abs(1 - growth) * unevenness)
        # The trend makes a false sensitiser only by taking too much off.
        trend_error = np.where(z < 0, np.clip(taken_off, 0, trend_error), trend_error)
    z = _as_normal(z / np.sqrt(1 + trend_error**2 * library.gene_sums(precisions)))

    genes = library.genes[["gene_id"]].assign(
        difference=library.gene_means(column_means(residuals), precisions),
        z=z,
        n_guides=n_guides,
        n_supporting_guides=library.gene_sums(guide_z * library.per_guide(np.sign(z)) > SUPPORT_Z),
        control_lfc=by_fitness.covariate if arms.references else np.nan,
    )
    return Contrast(genes[n_guides > 0], growth, _agreement(scores, library))


def two_sided_fdr(z: np.ndarray) -> np.ndarray:
    return stats.false_discovery_control(2 * stats.norm.sf(np.abs(z)))


def _pooled(library: Library, columns: tuple[int, ...]) -> np.ndarray:
    """The samples' mean reads, each sample scaled to their mean depth."""
    reads = library.counts[list(columns)].astype(np.float64)
    depths = np.nanmean(reads, axis=1, keepdims=True)
    return column_means(reads / depths) * depths.mean()


def _in_control_arm(
    control: np.ndarray, references: tuple[int, ...], library: Library, min_reads: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each guide's log2 fitness and its abundance. Without a day 0, abundance tells both."""
    fitness, abundance = np.log2(control + PSEUDO_READS), control
    if references:
        start = library.reference(references)
        start[start < min_reads] = np.nan
        fitness, abundance = _log_ratios(control, start, library.pools), np.sqrt(control * start)
    null = median(fitness[library.per_guide(library.nonessentials)])
    return fitness - np.nan_to_num(null), abundance


def _log_ratios(reads: np.ndarray, base: np.ndarray, pools: np.ndarray) -> np.ndarray:
    """Each guide's reads against those that it would have if the two samples did not differ."""
    expected = np.full(len(reads), np.nan)
    for pool in range(pools.max() + 1):
        own = (pools == pool) & ~np.isnan(reads + base)
        if (usable := own & (base > 0)).any():
            expected[own] = base[own] * _depth(reads[usable], base[usable])
    floor = PSEUDO_READS + PSEUDO_SHARE * median(expected)
    return np.log2((reads + floor) / (expected + floor))


def _noise(residuals: np.ndarray, abundance: np.ndarray) -> np.ndarray:
    is_known = ~np.isnan(residuals)
    scatters = Bins(abundance, is_known).scatters(residuals)
    return np.where(is_known, np.maximum(scatters, LEAST_NOISE), np.nan)


def _depth(reads: np.ndarray, control: np.ndarray) -> float:
    """The usual ratio. Where most guides have no read, their share tells it, by Poisson's law."""
    return median(reads / control) or -np.log((reads == 0).mean()) / control.mean() + 1e-9


def _growth_trend(differences: np.ndarray, by_fitness: Bins) -> np.ndarray:
    """The difference that is usual for a gene's fitness in the control arm."""
    fitness = by_fitness.covariate
    known = ~np.isnan(fitness)
    # A line serves a library too small for bins, and reaches beyond the outermost ones.
    low, high = (
        fitness < np.quantile(fitness[known], 0.15),
        fitness >= np.median(fitness[known]),
    )
    rise = median(differences[high]) - median(differences[low])
    line = np.nan_to_num(rise / (median(fitness[high]) - median(fitness[low]))) * fitness
    return line + by_fitness.centres(differences - line)


def _as_normal(t: np.ndarray) -> np.ndarray:
    """The normal score with the same tail area, by Wallace's approximation."""
    return np.sign(t) * np.sqrt(FREEDOM * np.log1p(t**2 / FREEDOM))


def _bounded(z: np.ndarray) -> np.ndarray:
    return LINEAR_UP_TO * np.arcsinh(z / LINEAR_UP_TO)


def _rises(guide_z: np.ndarray) -> np.ndarray:
    """Scores that level off below 0. A guide that fell is most likely dead, however far it fell."""
    rises = np.log1p(np.exp(guide_z))
    return rises - np.nanmean(rises)


def _gene_z(
    guide_z: np.ndarray, weights: np.ndarray, by_fitness: Bins, library: Library
) -> np.ndarray:
    """Guides of a gene share some noise, so z is never taken as narrower than it is seen to be."""
    means, is_measured = library.gene_means(guide_z, weights), ~np.isnan(guide_z)
    known = ~np.isnan(means)
    means = means - by_fitness.centres(means) + median(means)
    with np.errstate(invalid="ignore"):
        sizes = library.gene_sums(weights) ** 2 / library.gene_sums(weights**2)
    is_null = known
    for _ in range(NULL_ROUNDS):
        z = permutation_z(means, sizes, guide_z[is_measured & library.per_guide(is_null)])
        z /= max(spread(z[is_null]), 1)
        is_null = known.copy()
        is_null[known] = two_sided_fdr(z[known]) > NULL_FDR
    return z


def _relative_growth(differences: np.ndarray, fitness: np.ndarray, library: Library) -> float:
    """How far the essential controls fell in the arm, as a share of how far in the control arm."""
    essential, null = library.essentials, library.nonessentials
    in_control = median(fitness[essential]) - median(fitness[null])
    spared = median(differences[essential]) - median(differences[null])
    return 1 + spared / in_control if in_control < -0.5 else np.nan


def _agreement(scores: np.ndarray, library: Library) -> float:
    """The mean correlation, over genes, between two replicates' differences."""
    correlations = pd.DataFrame(library.gene_means(scores).T).corr().to_numpy()
    pairs = correlations[np.triu_indices(len(scores), 1)]
    return float(column_means(pairs))
