"""How many non-silent calls each gene would have if none were selected for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import minimize_scalar
from scipy.special import gammaincinv, gammaln

# Genes on each side: a cluster of paralogues, and a domain of replication timing.
NEIGHBOURHOODS = (3, 30)
# A neighbourhood's rate starts from the cohort's, which counts as this many calls.
PRIOR_CALLS = 10
# Genes this far above their rate are likely drivers, and are kept out of the background.
OUTLIER_P_VALUE = 1e-4
PRIOR_DEVIATION = 0.3
# A rate under which a gene's silent calls would be this unlikely is too low.
SILENT_BOUND = 1e-3
# The squared coefficient of variation of a gene's true rate around the fitted one.
MIN_DISPERSION, MAX_DISPERSION = 0.02, 20.0
# A short gene averages over few sites, so its rate is less predictable. Below this many bases the
# dispersion grows as the length falls, up to this multiple.
SHORT_GENE_BASES, MAX_SHORT_GENE_FOLD = 1500, 3
ROUNDS, NEWTON_STEPS = 3, 4


@dataclass(frozen=True)
class Background:
    """Each gene's calls are negative binomial, with variance `calls + dispersion * calls**2`."""

    calls: np.ndarray
    dispersion: np.ndarray


def count_tail(counts: np.ndarray, means: np.ndarray, dispersion: float | np.ndarray) -> np.ndarray:
    """The negative binomial chance of at least `counts`."""
    return stats.nbinom.sf(counts - 1, 1 / dispersion, 1 / (1 + dispersion * means))


def fit_background(
    genes: pd.DataFrame, silent: np.ndarray, non_silent: np.ndarray, start: np.ndarray
) -> Background:
    """Bends `start`, a first guess at the genes' relative rates, to the cohort's counts.

    `genes` are in genome order. Only its silent calls move the rate of a gene itself.
    """
    lengths = np.log(genes[["coding_length", "exon_length", "n_exons"]].to_numpy(float))
    guess = start * non_silent.sum() / start.sum()
    capped = np.minimum(non_silent, stats.poisson.isf(OUTLIER_P_VALUE, 2 * guess))
    counts = silent + capped
    expected = start * counts.sum() / start.sum()
    nearby = [
        np.log(_around(counts, genes, reach) / _around(expected, genes, reach))
        for reach in NEIGHBOURHOODS
    ]
    covariates = np.column_stack([lengths, *nearby])
    folds = (SHORT_GENE_BASES / genes["coding_length"].to_numpy(float)).clip(1, MAX_SHORT_GENE_FOLD)
    priors = np.zeros(covariates.shape[1])
    if silent.any():
        # Silent calls are never trimmed: a gene with far too many is just what they are to show.
        quiet = _regress(silent, start, covariates, priors, folds, outlier_p_value=0)
        own = np.log((1 + quiet.dispersion * silent) / (1 + quiet.dispersion * quiet.calls))
        covariates, priors = np.column_stack([covariates, own]), np.append(priors, 1)
    fitted = _regress(non_silent, start, covariates, priors, folds, OUTLIER_P_VALUE)
    floor = at_least_the_silent_rate(silent, non_silent.sum() / max(silent.sum(), 1))
    return Background(np.maximum(fitted.calls, floor), fitted.dispersion)


def at_least_the_silent_rate(silent: np.ndarray, non_silent_per_silent: float) -> np.ndarray:
    """A fit shrinks every gene alike, yet some, such as AID's targets, are far more mutable."""
    return np.nan_to_num(gammaincinv(silent, SILENT_BOUND)) * non_silent_per_silent


def expected_donors(shares: np.ndarray, burdens: np.ndarray) -> np.ndarray:
    """How many donors are hit in a stretch that takes this share of each one's calls."""
    grid = np.linspace(np.log(shares.min()), np.log(shares.max()), 200)
    donors = -np.expm1(-np.outer(np.exp(grid), burdens)).sum(axis=1)
    return np.exp(np.interp(np.log(shares), grid, np.log(donors)))


def _around(values: np.ndarray, genes: pd.DataFrame, reach: int) -> np.ndarray:
    """The prior and the sum over each gene's neighbours on its chromosome, without the gene."""
    chrom, place = pd.factorize(genes["chrom"])[0], np.arange(len(genes))
    first = np.maximum(place - reach, np.searchsorted(chrom, chrom))
    last = np.minimum(place + reach + 1, np.searchsorted(chrom, chrom, side="right"))
    running = np.append(0, np.cumsum(values))
    return PRIOR_CALLS + running[last] - running[first] - values


def _regress(
    counts: np.ndarray,
    start: np.ndarray,
    covariates: np.ndarray,
    priors: np.ndarray,
    folds: np.ndarray,
    outlier_p_value: float,
) -> Background:
    """Negative binomial regression. Small cohorts stay near the weights' `priors`.

    Each gene's dispersion is its entry of `folds` times one fitted number.
    """
    design = np.column_stack([np.ones(len(counts)), covariates - covariates.mean(axis=0)])
    offset = np.log(start * counts.sum() / start.sum())
    weights = centre = np.append(0, priors)
    penalty = np.append(1, np.full(len(priors), PRIOR_DEVIATION**-2))
    means, dispersion = np.exp(offset), folds
    for _ in range(ROUNDS):
        kept = count_tail(counts, means, dispersion) >= outlier_p_value
        for _ in range(NEWTON_STEPS):
            means = np.exp(offset + design @ weights)
            damping = kept / (1 + dispersion * means)
            slope = design.T @ (damping * (counts - means)) - penalty * (weights - centre)
            curvature = (design.T * damping * means) @ design + np.diag(penalty)
            weights = weights + np.linalg.solve(curvature, slope).clip(-1, 1)
        means = np.exp(offset + design @ weights)
        dispersion = folds * _dispersion(counts[kept], means[kept], folds[kept])
    return Background(means, dispersion)


def _dispersion(counts: np.ndarray, means: np.ndarray, folds: np.ndarray) -> float:
    """The likeliest value and a standard error more, so that few calls do not look regular."""

    is_hit = counts > 0

    def loss(log_dispersion: float) -> float:
        # The negative binomial's log-likelihood, less the terms that do not change.
        shape = np.exp(-log_dispersion) / folds
        ways = gammaln(counts[is_hit] + shape[is_hit]) - gammaln(shape[is_hit])
        return (
            np.sum((shape + counts) * np.log1p(means / shape) + counts * np.log(shape)) - ways.sum()
        )

    bounds = np.log([MIN_DISPERSION, MAX_DISPERSION])
    best = np.exp(minimize_scalar(loss, bounds=bounds, options={"xatol": 0.05}).x)
    information = np.sum((folds * means / (1 + best * folds * means)) ** 2) / 2
    return float(best + max(information, MAX_DISPERSION**-2) ** -0.5)
