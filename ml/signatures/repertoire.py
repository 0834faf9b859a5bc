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
from oncomart.ml.signatures.priors import COMMON, SPORADIC, UNEXPECTED, caution

# Twice the log of a likelihood ratio. Chance reaches it in fewer than one test of a million, so
# hardly ever among all tumours and signatures.
NEEDED = 25
# The order of elimination may be this far from exact, which spares most refits.
NEARLY_LEAST = 1.5
# While more signatures than this are in doubt, the weakest quarter leave at once, by Wald's test.
FEW_DOUBTED = 12
# The tumours with most mutations tell most. The others can still show a signature of their own.
MAX_WITNESSES = 60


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
    spectra: list[_Spectrum], is_kept: np.ndarray, is_universal: np.ndarray, needed: float
) -> np.ndarray:
    is_kept = is_kept.copy()
    while True:
        losses = np.array([spectrum.wald_losses(is_kept) for spectrum in spectra])
        doubted = np.flatnonzero(is_kept & ~is_universal & (losses.max(axis=0) < needed))
        if len(doubted) <= FEW_DOUBTED:
            return is_kept
        weakest_first = doubted[np.argsort(losses.sum(axis=0)[doubted], kind="stable")]
        is_kept[weakest_first[: len(doubted) // 4]] = False


def repertoire(
    group: tuple[np.ndarray, np.ndarray, np.ndarray | None],
    profiles: np.ndarray,
    is_universal: np.ndarray,
) -> np.ndarray:
    """Each signature's prior prevalence, from a group's counts, weights and list, if it has one."""
    counts, weights, is_listed = group
    is_kept = np.ones(len(profiles), bool) if is_listed is None else is_listed
    burdens = counts.sum(axis=1)
    order = np.lexsort([*counts.T, burdens])
    # Hypermutated tumours are scaled down, or the sum would be theirs alone.
    scaled = (weights * np.minimum(1, np.quantile(burdens, 0.75) / burdens))[order, None] * counts[
        order
    ]
    sums = [part.sum(axis=0) for part in (scaled, scaled[::2], scaled[1::2]) if len(part)]
    whole, *halves = (_Spectrum.weighted(own, profiles, is_kept) for own in sums)
    witnesses = [_Spectrum.weighted(counts[at], profiles, is_kept) for at in order[-MAX_WITNESSES:]]
    spectra = [whole, *witnesses]
    discount = caution(np.array([witness.residuals for witness in witnesses]))
    # Shared misfit would otherwise spread a signature from the one tumour that has it to the rest.
    needed, sporadic = NEEDED * discount, SPORADIC**discount
    is_kept = _thinned(spectra, is_kept, is_universal, needed)

    fits = [spectrum.fit(is_kept) for spectrum in spectra]
    # A signature's loss mostly grows as others leave, so only the least needs to be measured again.
    waiting = [(0.0, int(signature)) for signature in np.flatnonzero(is_kept & ~is_universal)]
    while waiting and is_kept.sum() > 1:
        _, signature = heapq.heappop(waiting)
        others = is_kept & (np.arange(len(profiles)) != signature)
        refits = [
            spectrum.fit(others) if fit.is_used[signature] else fit
            for spectrum, fit in zip(spectra, fits, strict=True)
        ]
        losses = [new.misfit - old.misfit for new, old in zip(refits, fits, strict=True)]
        if waiting and sum(losses) > NEARLY_LEAST * waiting[0][0]:
            heapq.heappush(waiting, (sum(losses), signature))
        elif max(losses) < needed:
            is_kept, fits = others, refits

    prevalence = np.full(len(profiles), UNEXPECTED) if is_listed is None else sporadic * is_listed
    prevalence[is_kept] = sporadic
    # Both halves of the group must need a common signature, so that no one tumour makes it so.
    is_common = np.min([half.wald_losses(is_kept) for half in halves], axis=0) >= needed
    prevalence[is_kept & (is_universal | is_common)] = COMMON
    return prevalence
