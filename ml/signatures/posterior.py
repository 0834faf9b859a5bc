"""One tumour's posterior, given a prior.

A context's count has the variance of a Poisson count, plus the overdispersion times the sum of the
squares of what each signature contributes to it: a signature differs a little between tumours.
"""

import zlib
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from oncomart.ml.signatures.priors import USUAL_DISPERSION, Prior
from oncomart.ml.signatures.sampler import sweep

LOG_DISPERSIONS = np.linspace(np.log(1e-4), np.log(2), 21)
# Counts near 0 are far from normal. Without this, one stray mutation would prove a signature.
MIN_VARIANCE = 0.5


@dataclass(frozen=True)
class Chain:
    """Where a tumour's sampling stands."""

    counts: np.ndarray
    draws: np.ndarray
    """The latest draws of its exposures, in mutations."""
    log_dispersion: float
    dispersion_variance: float
    residuals: np.ndarray


def least_squares(counts: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """Non-negative exposures, with each context weighted by a first guess at its variance."""
    weights = 1 / np.sqrt(counts + 1 + USUAL_DISPERSION * counts**2)
    return nnls((profiles * weights).T, counts * weights, maxiter=10_000)[0]


def start(counts: np.ndarray, profiles: np.ndarray, prior: Prior) -> Chain:
    exposures = np.zeros(len(profiles))
    exposures[prior.is_expected] = least_squares(counts, profiles[prior.is_expected])
    return Chain(counts, exposures[None], np.log(USUAL_DISPERSION), 0.0, np.zeros_like(counts))


def advance(chain: Chain, profiles: np.ndarray, prior: Prior, n_draws: int, seed: int) -> Chain:
    """Estimates the overdispersion from the latest draw, and draws anew."""
    counts, exposures = chain.counts, chain.draws[-1].astype(float)
    usual = chain.draws.mean(axis=0)
    poisson, squares = usual @ profiles + MIN_VARIANCE, usual**2 @ profiles**2
    variances = poisson + np.exp(LOG_DISPERSIONS)[:, None] * squares
    misfit = ((counts - exposures @ profiles) ** 2 / variances + np.log(variances)).sum(axis=1)
    misfit += ((LOG_DISPERSIONS - prior.log_dispersion) / prior.dispersion_spread) ** 2
    chances = np.exp((misfit.min() - misfit) / 2)
    chances /= chances.sum()
    log_dispersion = chances @ LOG_DISPERSIONS

    variance = poisson + np.exp(log_dispersion) * squares
    weighted = profiles / (variance * prior.caution)
    draws = np.empty((n_draws, len(profiles)))
    sweep(
        weighted @ profiles.T,
        weighted @ counts,
        prior.prevalence,
        prior.centre(counts.sum()),
        prior.spread,
        exposures,
        draws,
        zlib.crc32(counts.tobytes(), seed),
    )
    uncertainty = chances @ (LOG_DISPERSIONS - log_dispersion) ** 2
    residuals = (counts - exposures @ profiles) / np.sqrt(variance)
    return Chain(counts, draws, log_dispersion, uncertainty, residuals)
