"""From guides to genes, one gene at a time over all the screens of a library.

    depletion[guide, screen] = efficacy[guide] * effect[screen] + offset[guide] + noise

Efficacy is shared across screens, as in JACKS (Allen 2019) and Chronos (Dempster 2021). The offset
is what a guide does in every screen that its siblings do not: an error in the reference, or a
second target. Offsets and noise are Student-t, so an outlying guide or value loses its weight.
"""

import numpy as np

from oncomart.ml.counts.robust import row_medians
from oncomart.ml.kernel_cache import njit

EFFICACY_SD = 0.3
OFFSET_SD = 0.2
# Noise grows with the effect, by this share of it.
RELATIVE_NOISE = 0.15
FREEDOM = 10
ROUNDS = 8


@njit(cache=True, nogil=True, error_model="numpy")
def fit_genes(
    depletions: np.ndarray, variances: np.ndarray, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Effects, and their variances within and shared by screens (genes x screens); efficacies.

    Inputs are guides x screens. A value that is missing has an infinite variance.
    """
    shape = (len(starts) - 1, depletions.shape[1])
    effects, within, shared = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    efficacies = np.ones(len(depletions))
    for gene in range(shape[0]):
        own = slice(starts[gene], starts[gene + 1])
        y, noise, x = depletions[own], variances[own], efficacies[own]
        effect, unsure = effects[gene], within[gene]
        offsets, firmness = np.zeros(len(y)), np.full(len(y), OFFSET_SD**-2)
        weights = 1 / (noise.astype(np.float64) + OFFSET_SD**2)
        _update_effects(y, weights, x, offsets, effect, unsure)
        weights = 1 / noise.astype(np.float64)
        for _ in range(ROUNDS):
            _update_guides(y, weights, effect, unsure, x, offsets, firmness)
            _update_effects(y, weights, x, offsets, effect, unsure)
            for g in range(len(y)):
                for s in range(shape[1]):
                    fitted = x[g] * effect[s]
                    misfit = (y[g, s] - offsets[g] - fitted) ** 2 + unsure[s] * x[g] ** 2
                    usual = noise[g, s] + (RELATIVE_NOISE * fitted) ** 2
                    weights[g, s] = (FREEDOM + 1) / (FREEDOM * usual + misfit)
        # Stated for one of the gene's better guides, so that a dead one does not dilute it.
        better = 1 + x.std()
        x /= better
        for s in range(shape[1]):
            effect[s] = effect[s] * better if (weights[:, s] > 0).any() else np.nan
            shared[gene, s] = 1 / (firmness * x**2 * (weights[:, s] > 0)).sum()
        unsure *= better**2
    return effects, within, shared, efficacies


@njit(cache=True, nogil=True, error_model="numpy")
def _update_effects(
    y: np.ndarray,
    weights: np.ndarray,
    x: np.ndarray,
    offsets: np.ndarray,
    effect: np.ndarray,
    unsure: np.ndarray,
) -> None:
    for s in range(len(effect)):
        total, precision = 0.0, 1e-9
        for g in range(len(y)):
            total += weights[g, s] * x[g] * (y[g, s] - offsets[g])
            precision += weights[g, s] * x[g] ** 2
        effect[s], unsure[s] = total / precision, 1 / precision


@njit(cache=True, nogil=True, error_model="numpy")
def _update_guides(
    y: np.ndarray,
    weights: np.ndarray,
    effect: np.ndarray,
    unsure: np.ndarray,
    x: np.ndarray,
    offsets: np.ndarray,
    firmness: np.ndarray,
) -> None:
    """A ridge regression of each guide on the gene's effects."""
    for g in range(len(y)):
        xx, xo, oo, xy, oy = EFFICACY_SD**-2, 0.0, firmness[g], 0.0, 0.0
        for s in range(len(effect)):
            w, rest = weights[g, s], y[g, s] - effect[s]
            xx, xo, oo = xx + w * (effect[s] ** 2 + unsure[s]), xo + w * effect[s], oo + w
            xy, oy = xy + w * effect[s] * rest, oy + w * rest
        x[g] = max(1 + (xy * oo - oy * xo) / (xx * oo - xo**2), 0.05)
        offsets[g] = (oy - xo * (x[g] - 1)) / oo
        firmness[g] = (FREEDOM + 1) / (FREEDOM * OFFSET_SD**2 + offsets[g] ** 2 + 1 / oo)
    # What all guides share is the gene's.
    x /= x.mean()
    offsets -= x * (firmness * offsets * x).sum() / (firmness * x**2).sum()


def borrow_strength(effects: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """Posterior means, where a gene's effects (a row) mostly lie close together and some do not.

    How close is learnt for each gene. An effect far from the others keeps nearly all of its size.
    """
    if effects.shape[1] < 3:
        return effects
    known = ~np.isnan(effects)
    centre = row_medians(effects)[:, None]
    apart_share, apart_variance, prior_screens = 0.03, 0.5**2, 5
    close = prior = 0.07**2 + (0.2 * centre) ** 2
    for _ in range(4):
        distance = np.where(known, effects - centre, 0)
        near, far = variances + close, variances + close + apart_variance
        odds = np.sqrt(far / near) * np.exp(distance**2 / 2 * (1 / far - 1 / near))
        is_close = known * (1 - apart_share / (apart_share + (1 - apart_share) * odds))
        weights = is_close / near + known * (1 - is_close) / far
        centre = centre + _sums(weights * distance) / (_sums(weights) + 1e-12)
        kept = close / near
        scatter = _sums(is_close * ((kept * distance) ** 2 + kept * variances))
        close = (prior_screens * prior + scatter) / (prior_screens + _sums(is_close))
    return effects - (effects - centre) * variances * weights


def _sums(values: np.ndarray) -> np.ndarray:
    return values.sum(axis=1, keepdims=True)
