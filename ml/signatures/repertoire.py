"""Which signatures a group of tumours shows beyond doubt, by backward elimination.

No catalogue describes real tumours exactly, and a subtype's tumours depart from it in the same way.
Some spare signature always absorbs a little of that misfit in every tumour. Weak evidence is
therefore never added up over tumours: one spectrum alone must need the signature. That spectrum
may be the sum of the group, in which noise averages out and a shared misfit does not.
"""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from oncomart.ml.signatures.nonnegative import normal_equations, refit
from oncomart.ml.signatures.posterior import DISPERSIONS, MIN_VARIANCE, least_squares
from oncomart.ml.signatures.priors import COMMON, SPORADIC, UNEXPECTED, USUAL, caution

# Twice the log of a likelihood ratio. Chance reaches it in fewer than one test of a million, so
# hardly ever among all tumours and signatures.
NEEDED = 25
# The order of elimination may be this far from exact, which spares most refits.
NEARLY_LEAST = 1.5
# While more signatures than this are in doubt, the weakest quarter leave at once, by Wald's test.
FEW_DOUBTED = 12
# The tumours with most mutations tell most. The others can still show a signature of their own.
MAX_WITNESSES = 60
# The others stay out of the group's sum, so that no single tumour makes a signature common.
TYPICAL_SHARE = 0.8


class _Fit(NamedTuple):
    """Each has a row for every spectrum."""

    exposures: np.ndarray
    misfits: np.ndarray
    """Twice the negative log-likelihood."""


@dataclass(frozen=True)
class _Spectra:
    """Spectra by contexts, and the weighted least squares that fit them."""

    counts: np.ndarray
    profiles: np.ndarray
    variances: np.ndarray
    dispersions: np.ndarray
    grams: np.ndarray
    pulls: np.ndarray
    rough: np.ndarray
    """The exposures from which the variances came."""

    @classmethod
    def weighted(cls, counts: np.ndarray, profiles: np.ndarray) -> "_Spectra":
        rough = least_squares(counts, profiles)
        fitted = rough @ profiles
        variances = fitted + MIN_VARIANCE + DISPERSIONS[:, None, None] * fitted**2
        misfits = ((counts - fitted) ** 2 / variances).sum(axis=2)
        n_free = counts.shape[1] - np.count_nonzero(rough, axis=1)
        best = np.argmin(np.abs(misfits - n_free), axis=0)
        variances = variances[best, np.arange(len(counts))]
        equations = normal_equations(counts, profiles, variances)
        return cls(counts, profiles, variances, DISPERSIONS[best], *equations, rough)

    def residuals(self, exposures: np.ndarray) -> np.ndarray:
        return (self.counts - exposures @ self.profiles) / np.sqrt(self.variances)

    def misfits(self, exposures: np.ndarray, rows: np.ndarray) -> np.ndarray:
        # The negative binomial deviance, since squares would understate a peak that is left out.
        size = 1 / self.dispersions[rows, None]
        seen = self.counts[rows] + MIN_VARIANCE
        fitted = exposures[rows] @ self.profiles + MIN_VARIANCE
        terms = seen * np.log(seen / fitted) - (seen + size) * np.log(
            (seen + size) / (fitted + size)
        )
        # Above what noise explains, the misfit is taken for more noise, so it counts for less.
        excess = 2 * terms.mean(axis=1)
        return terms.shape[1] * (excess.clip(max=1) + np.log(excess.clip(min=1)))

    def narrowed(self, fit: _Fit, is_kept: np.ndarray) -> _Fit:
        """Only the spectra that used a signature which has left are fitted again."""
        exposures, misfits = fit.exposures.copy(), fit.misfits.copy()
        rows = np.flatnonzero(exposures[:, ~is_kept].any(axis=1))
        refit(self.grams, self.pulls, rows, is_kept, exposures)
        misfits[rows] = self.misfits(exposures, rows)
        return _Fit(exposures, misfits)

    def wald_losses(self, is_kept: np.ndarray, exposures: np.ndarray) -> np.ndarray:
        """Roughly what each misfit would rise by without each signature. Refits `exposures`."""
        losses = refit(self.grams, self.pulls, np.arange(len(self.counts)), is_kept, exposures)
        return losses / (self.residuals(exposures) ** 2).mean(axis=1, keepdims=True).clip(min=1)


def _thinned(spectra: _Spectra, is_safe: np.ndarray, needed: float) -> tuple[np.ndarray, _Fit]:
    is_kept, exposures = np.ones(len(is_safe), bool), spectra.rough.copy()
    while True:
        losses = spectra.wald_losses(is_kept, exposures)
        doubted = np.flatnonzero(is_kept & ~is_safe & (losses.max(axis=0) < needed))
        if len(doubted) <= FEW_DOUBTED:
            return is_kept, _Fit(exposures, spectra.misfits(exposures, np.arange(len(exposures))))
        weakest_first = doubted[np.argsort(losses.sum(axis=0)[doubted], kind="stable")]
        is_kept[weakest_first[: len(doubted) // 4]] = False


def _eliminated(spectra: _Spectra, is_safe: np.ndarray, needed: float) -> np.ndarray:
    """The safe signatures, and those that one of the spectra needs beside them."""
    is_kept, fit = _thinned(spectra, is_safe, needed)
    # A signature's loss mostly grows as others leave, so only the least needs to be measured again.
    waiting = [(0.0, int(signature)) for signature in np.flatnonzero(is_kept & ~is_safe)]
    while waiting and is_kept.sum() > 1:
        _, signature = heapq.heappop(waiting)
        others = is_kept & (np.arange(len(is_kept)) != signature)
        without = spectra.narrowed(fit, others)
        losses = without.misfits - fit.misfits
        if waiting and losses.sum() > NEARLY_LEAST * waiting[0][0]:
            heapq.heappush(waiting, (losses.sum(), signature))
        elif losses.max() < needed:
            is_kept, fit = others, without
    return is_kept


def _typical(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The sum of the tumours, without the most unusual and with hypermutated ones scaled down."""
    burdens = counts.sum(axis=1)
    roots = np.sqrt(counts / burdens[:, None])
    distances = np.linalg.norm(roots - np.median(roots, axis=0), axis=1)
    is_typical = distances <= np.quantile(distances, TYPICAL_SHARE, method="higher")
    return weights * is_typical * np.minimum(1, np.quantile(burdens, 0.75) / burdens) @ counts


def repertoire(
    group: tuple[np.ndarray, np.ndarray, np.ndarray | None],
    profiles: np.ndarray,
    is_universal: np.ndarray,
) -> np.ndarray:
    """Each signature's prior prevalence, from a group's counts, weights and list, if it has one."""
    counts, weights, is_listed = group
    is_allowed = np.ones(len(profiles), bool) if is_listed is None else is_listed
    order = np.lexsort([*counts.T, counts.sum(axis=1)])
    counts, weights = counts[order], weights[order]
    profiles, is_universal = profiles[is_allowed], is_universal[is_allowed]
    summed = _typical(counts, weights)[None]
    typical = _Spectra.weighted(summed, profiles)
    witnesses = _Spectra.weighted(np.concatenate([summed, counts[-MAX_WITNESSES:]]), profiles)
    needed = NEEDED * caution(witnesses.residuals(witnesses.rough)[1:])

    is_common = _eliminated(typical, is_universal, needed)
    is_common &= is_universal | (typical.wald_losses(is_common, typical.rough.copy())[0] >= needed)
    is_shown = _eliminated(witnesses, is_common, needed)
    kinds = [is_common & is_universal, is_common, is_shown]
    prevalence = np.zeros(len(is_allowed))
    otherwise = UNEXPECTED if is_listed is None else SPORADIC
    prevalence[is_allowed] = np.select(kinds, [USUAL, COMMON, SPORADIC], otherwise)
    return prevalence
