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

    @classmethod
    def weighted(cls, counts: np.ndarray, profiles: np.ndarray, is_kept: np.ndarray) -> "_Spectrum":
        exposures = least_squares(counts, profiles[is_kept])
        fitted = exposures @ profiles[is_kept]
        variances = fitted + MIN_VARIANCE + np.exp(LOG_DISPERSIONS)[:, None] * fitted**2
        misfits = ((counts - fitted) ** 2 / variances).sum(axis=1)
        n_free = len(counts) - np.count_nonzero(exposures)
        deviations = np.sqrt(variances[np.argmin(np.abs(misfits - n_free))])
        return cls(counts / deviations, profiles / deviations, (counts - fitted) / deviations)

    def fit(self, is_kept: np.ndarray) -> _Fit:
        exposures, distance = nnls(self.profiles[is_kept].T, self.counts, maxiter=10_000)
        is_used = is_kept.copy()
        is_used[is_kept] = exposures > 0
        # Above what noise explains, the misfit is taken for more noise, so it counts for less.
        n_contexts = len(self.counts)
        excess = distance**2 / n_contexts
        return _Fit(is_used, n_contexts * (excess if excess < 1 else 1 + np.log(excess)))


def repertoire(
    group: tuple[np.ndarray, np.ndarray, np.ndarray | None],
    profiles: np.ndarray,
    is_universal: np.ndarray,
) -> np.ndarray:
    """Each signature's prior prevalence, from a group's counts, weights and list, if it has one."""
    counts, weights, is_listed = group
    is_kept = np.ones(len(profiles), bool) if is_listed is None else is_listed
    burdens = counts.sum(axis=1)
    witnesses = counts[np.lexsort([*counts.T, burdens])[-MAX_WITNESSES:]]
    # Hypermutated tumours are scaled down, or the sum would be theirs alone.
    total = weights * np.minimum(1, np.quantile(burdens, 0.75) / burdens) @ counts
    spectra = [_Spectrum.weighted(own, profiles, is_kept) for own in (total, *witnesses)]
    needed = NEEDED * caution(np.array([spectrum.residuals for spectrum in spectra[1:]]))

    def without(signature: int) -> np.ndarray:
        return is_kept & (np.arange(len(profiles)) != signature)

    fits = [spectrum.fit(is_kept) for spectrum in spectra]
    # A signature's loss mostly grows as others leave, so only the least needs to be measured again.
    waiting = [(0.0, int(signature)) for signature in np.flatnonzero(is_kept & ~is_universal)]
    while waiting and is_kept.sum() > 1:
        _, signature = heapq.heappop(waiting)
        others = without(signature)
        refits = [
            spectrum.fit(others) if fit.is_used[signature] else fit
            for spectrum, fit in zip(spectra, fits, strict=True)
        ]
        losses = [new.misfit - old.misfit for new, old in zip(refits, fits, strict=True)]
        if waiting and sum(losses) > NEARLY_LEAST * waiting[0][0]:
            heapq.heappush(waiting, (sum(losses), signature))
        elif max(losses) < needed:
            is_kept, fits = others, refits

    prevalence = np.full(len(profiles), UNEXPECTED) if is_listed is None else SPORADIC * is_listed
    for signature in np.flatnonzero(is_kept):
        is_sure = is_universal[signature] or is_kept.sum() == 1
        is_common = is_sure or spectra[0].fit(without(signature)).misfit > fits[0].misfit + needed
        prevalence[signature] = COMMON if is_common else SPORADIC
    return prevalence
