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
from scipy.optimize import nnls

from oncomart.ml.signatures.posterior import LOG_DISPERSIONS, MIN_VARIANCE, least_squares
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
    is_used: np.ndarray
    misfit: float
    """Twice the negative log-likelihood."""


@dataclass(frozen=True)
class _Spectrum:
    """Counts and profiles, both divided by each context's standard deviation."""

    counts: np.ndarray
    profiles: np.ndarray
    residuals: np.ndarray
    deviations: np.ndarray
    dispersion: float

    @classmethod
    def weighted(cls, counts: np.ndarray, profiles: np.ndarray, is_kept: np.ndarray) -> "_Spectrum":
        exposures = least_squares(counts, profiles[is_kept])
        fitted = exposures @ profiles[is_kept]
        variances = fitted + MIN_VARIANCE + np.exp(LOG_DISPERSIONS)[:, None] * fitted**2
        misfits = ((counts - fitted) ** 2 / variances).sum(axis=1)
        n_free = len(counts) - np.count_nonzero(exposures)
        best = np.argmin(np.abs(misfits - n_free))
        deviations, dispersion = np.sqrt(variances[best]), np.exp(LOG_DISPERSIONS[best])
        residuals = (counts - fitted) / deviations
        return cls(counts / deviations, profiles / deviations, residuals, deviations, dispersion)

    def fit(self, is_kept: np.ndarray) -> _Fit:
        exposures, _ = nnls(self.profiles[is_kept].T, self.counts, maxiter=10_000)
        is_used = is_kept.copy()
        is_used[is_kept] = exposures > 0
        # The negative binomial deviance, since squares would understate a peak that is left out.
        size = 1 / self.dispersion
        seen = self.counts * self.deviations + MIN_VARIANCE
        fitted = exposures @ self.profiles[is_kept] * self.deviations + MIN_VARIANCE
        terms = seen * np.log(seen / fitted) - (seen + size) * np.log(
            (seen + size) / (fitted + size)
        )
        # Above what noise explains, the misfit is taken for more noise, so it counts for less.
        excess = 2 * terms.mean()
        return _Fit(is_used, len(terms) * (excess if excess < 1 else 1 + np.log(excess)))

    def wald_losses(self, is_kept: np.ndarray) -> np.ndarray:
        """What the misfit would rise by without each signature, roughly and without a refit."""
        exposures, distance = nnls(self.profiles[is_kept].T, self.counts, maxiter=10_000)
        used, losses = np.flatnonzero(is_kept)[exposures > 0], np.zeros(len(is_kept))
        covariance = np.linalg.inv(self.profiles[used] @ self.profiles[used].T)
        losses[used] = exposures[exposures > 0] ** 2 / covariance.diagonal()
        return losses / max(1, distance**2 / len(self.counts))


def _thinned(
    spectra: list[_Spectrum], is_kept: np.ndarray, is_safe: np.ndarray, needed: float
) -> np.ndarray:
    is_kept = is_kept.copy()
    while True:
        losses = np.array([spectrum.wald_losses(is_kept) for spectrum in spectra])
        doubted = np.flatnonzero(is_kept & ~is_safe & (losses.max(axis=0) < needed))
        if len(doubted) <= FEW_DOUBTED:
            return is_kept
        weakest_first = doubted[np.argsort(losses.sum(axis=0)[doubted], kind="stable")]
        is_kept[weakest_first[: len(doubted) // 4]] = False


def _eliminated(
    spectra: list[_Spectrum], is_allowed: np.ndarray, is_safe: np.ndarray, needed: float
) -> np.ndarray:
    """The safe signatures, and those that one of the spectra needs beside them."""
    is_kept = _thinned(spectra, is_allowed, is_safe, needed)
    fits = [spectrum.fit(is_kept) for spectrum in spectra]
    # A signature's loss mostly grows as others leave, so only the least needs to be measured again.
    waiting = [(0.0, int(signature)) for signature in np.flatnonzero(is_kept & ~is_safe)]
    while waiting and is_kept.sum() > 1:
        _, signature = heapq.heappop(waiting)
        others = is_kept & (np.arange(len(is_kept)) != signature)
        refits = [
            spectrum.fit(others) if fit.is_used[signature] else fit
            for spectrum, fit in zip(spectra, fits, strict=True)
        ]
        losses = [new.misfit - old.misfit for new, old in zip(refits, fits, strict=True)]
        if waiting and sum(losses) > NEARLY_LEAST * waiting[0][0]:
            heapq.heappush(waiting, (sum(losses), signature))
        elif max(losses) < needed:
            is_kept, fits = others, refits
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
    typical = _Spectrum.weighted(_typical(counts, weights), profiles, is_allowed)
    witnesses = [_Spectrum.weighted(own, profiles, is_allowed) for own in counts[-MAX_WITNESSES:]]
    needed = NEEDED * caution(np.array([witness.residuals for witness in witnesses]))

    is_common = _eliminated([typical], is_allowed, is_universal, needed)
    is_common &= is_universal | (typical.wald_losses(is_common) >= needed)
    is_shown = _eliminated([typical, *witnesses], is_allowed, is_common, needed)
    otherwise = UNEXPECTED if is_listed is None else SPORADIC * is_listed
    kinds = [is_common & is_universal, is_common, is_shown]
    return np.select(kinds, [USUAL, COMMON, SPORADIC], otherwise)
