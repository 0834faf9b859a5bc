"""One tumour's posterior, given a prior.

A context's count has the variance of a Poisson count, plus the overdispersion times the sum of the
squares of what each signature contributes to it: a signature differs a little between tumours.
"""

import zlib
from typing import NamedTuple

import numpy as np

from oncomart.ml.kernel_cache import njit
from oncomart.ml.signatures.nonnegative import normal_equations, refit
from oncomart.ml.signatures.priors import USUAL_DISPERSION, Prior
from oncomart.ml.signatures.sampler import sweep

LOG_DISPERSIONS = np.linspace(np.log(1e-4), np.log(2), 21)
DISPERSIONS = np.exp(LOG_DISPERSIONS)
# Counts near 0 are far from normal. Without this, one stray mutation would prove a signature.
MIN_VARIANCE = 0.5
# So many variances can be multiplied without overflow, which spares all but one logarithm.
FACTORS_PER_LOG = 12


class Chain(NamedTuple):
    """Where a tumour's sampling stands."""

    counts: np.ndarray
    burden: float
    draws: np.ndarray
    """The latest draws of its exposures, in mutations."""
    log_dispersion: float
    dispersion_variance: float
    variance: np.ndarray
    """Of each context's count."""


def least_squares(counts: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """Each row's non-negative exposures, with contexts weighted by a first guess at variances."""
    grams, pulls = normal_equations(counts, profiles, counts + 1 + USUAL_DISPERSION * counts**2)
    exposures = np.zeros(pulls.shape)
    refit(grams, pulls, np.arange(len(counts)), np.ones(len(profiles), bool), exposures)
    return exposures


def start(counts: np.ndarray, exposures: np.ndarray) -> Chain:
    counts, draws = np.array(counts, float), np.array([exposures])
    return Chain(counts, counts.sum(), draws, np.log(USUAL_DISPERSION), 0.0, counts + MIN_VARIANCE)


def advance(chain: Chain, profiles: np.ndarray, prior: Prior, n_draws: int, seed: int) -> Chain:
    """Estimates the overdispersion from the latest draw, and draws anew."""
    counts, draws = chain.counts, np.empty((n_draws, len(profiles)))
    variance, log_dispersion, uncertainty = _variance(
        counts, profiles, chain.draws, prior.log_dispersion, prior.dispersion_spread
    )
    gram, pull = _likelihood(counts, profiles, variance, prior.caution)
    centre, exposures = prior.centre(chain.burden), chain.draws[-1].copy()
    seed = zlib.crc32(counts.tobytes(), seed)
    sweep(gram, pull, prior.prevalence, centre, prior.spread, exposures, draws, seed)
    return Chain(counts, chain.burden, draws, log_dispersion, uncertainty, variance)


@njit(cache=True, nogil=True, error_model="numpy")
def _likelihood(
    counts: np.ndarray, profiles: np.ndarray, variance: np.ndarray, caution: float
) -> tuple[np.ndarray, np.ndarray]:
    """`normal_equations` for one spectrum, where numpy's overhead would exceed the work."""
    weighted, weights = np.empty_like(profiles), 1 / (variance * caution)
    for signature in range(len(profiles)):
        for context in range(len(counts)):
            weighted[signature, context] = profiles[signature, context] * weights[context]
    return weighted @ profiles.T, weighted @ counts


@njit(cache=True, nogil=True, error_model="numpy")
def _variance(
    counts: np.ndarray, profiles: np.ndarray, draws: np.ndarray, centre: float, spread: float
) -> tuple[np.ndarray, float, float]:
    """Each context's variance, and the posterior mean and variance of the log overdispersion."""
    n_contexts = len(counts)
    poisson, squares = np.full(n_contexts, MIN_VARIANCE), np.zeros(n_contexts)
    residuals = counts.copy()
    for signature in range(len(profiles)):
        usual, latest = draws[:, signature].mean(), draws[-1, signature]
        for context in range(n_contexts):
            poisson[context] += usual * profiles[signature, context]
            squares[context] += (usual * profiles[signature, context]) ** 2
            residuals[context] -= latest * profiles[signature, context]

    misfits, products = ((LOG_DISPERSIONS - centre) / spread) ** 2, np.ones(len(DISPERSIONS))
    for context in range(n_contexts):
        for at in range(len(DISPERSIONS)):
            variance = poisson[context] + DISPERSIONS[at] * squares[context]
            misfits[at] += residuals[context] ** 2 / variance
            products[at] *= variance
        if (n_contexts - 1 - context) % FACTORS_PER_LOG == 0:
            for at in range(len(DISPERSIONS)):
                misfits[at] += np.log(products[at])
                products[at] = 1
    chances = np.exp((misfits.min() - misfits) / 2)
    mean = (chances * LOG_DISPERSIONS).sum() / chances.sum()
    uncertainty = (chances * (LOG_DISPERSIONS - mean) ** 2).sum() / chances.sum()
    return poisson + np.exp(mean) * squares, mean, uncertainty
