"""What a group of tumours teaches about each signature: how often it is active, and how much."""

from dataclasses import dataclass, replace

import numpy as np

# Before any tumour is seen, an active signature has about this share, with this spread of its log.
USUAL_SHARE, USUAL_SPREAD = 0.15, 1.2
# The first guess at overdispersion: a signature's contexts vary by about 15% between tumours.
USUAL_DISPERSION, DISPERSION_SPREAD = 0.02, 1.5
# What was believed before counts as this many tumours.
PREVALENCE_WEIGHT, SIZE_WEIGHT = 2, 3
# No signature is so rare or so common that a tumour's own counts cannot overrule the prior.
RAREST = 0.002
MIN_SPREAD = 0.3
# The first guess at the prevalence of a signature that every tumour is thought to have, that a
# group needs as a whole, that only some of its tumours need, and that none was seen to need. Only
# decisive counts overcome the last.
USUAL, COMMON, SPORADIC, UNEXPECTED = 0.9, 0.5, 0.05, 1e-5
# As in variational Bayes, half a tumour is not counted, so that a rare signature stays rare.
UNCOUNTED = 0.5
# Misfit that tumours share comes from processes that the catalogue lacks. Those resemble its
# signatures more than noise does, so that part of the variance counts this many times.
SHARED_MISFIT_FACTOR = 3
_PER_SIGNATURE = ("prevalence", "intercept", "slope", "spread")


@dataclass(frozen=True)
class Prior:
    prevalence: np.ndarray
    """Each signature's chance of being active. It is 0 for one that is not allowed."""
    intercept: np.ndarray
    slope: np.ndarray
    spread: np.ndarray
    """An active signature's log exposure is normal about a line in the tumour's log burden."""
    log_dispersion: float
    dispersion_spread: float
    caution: float = 1.0
    """The factor by which evidence is discounted."""

    @classmethod
    def vague(cls, prevalence: np.ndarray) -> "Prior":
        ones = np.ones(len(prevalence))
        return cls(
            prevalence=prevalence,
            intercept=ones * np.log(USUAL_SHARE),
            slope=ones,
            spread=ones * USUAL_SPREAD,
            log_dispersion=np.log(USUAL_DISPERSION),
            dispersion_spread=DISPERSION_SPREAD,
        )

    @property
    def is_expected(self) -> np.ndarray:
        return self.prevalence > UNEXPECTED

    def of(self, is_chosen: np.ndarray) -> "Prior":
        return replace(self, **{name: getattr(self, name)[is_chosen] for name in _PER_SIGNATURE})

    def within(self, whole: "Prior", is_chosen: np.ndarray) -> "Prior":
        """Undoes `whole.of(is_chosen)`."""
        arrays = {name: getattr(whole, name).copy() for name in _PER_SIGNATURE}
        for name, values in arrays.items():
            values[is_chosen] = getattr(self, name)
        return replace(self, **arrays)

    def centre(self, burden: float | np.ndarray) -> np.ndarray:
        return self.intercept + self.slope * np.log(burden)


@dataclass(frozen=True)
class Summary:
    """Means over the posterior draws. Arrays are tumours by signatures, or one value a tumour."""

    probability: np.ndarray
    log_sum: np.ndarray
    log_squares: np.ndarray
    """These two are of the log exposure, with 0 for a draw in which the signature is absent."""
    log_dispersion: np.ndarray
    dispersion_variance: np.ndarray
    residuals: np.ndarray
    """Tumours by contexts, in standard deviations."""


def design_effect(residuals: np.ndarray) -> float:
    """How many of these tumours are worth one independent tumour, since they misfit alike."""
    return max(1.0, (residuals.sum(axis=0) ** 2).sum() / max((residuals**2).sum(), 1e-9))


def caution(residuals: np.ndarray) -> float:
    correlation = (design_effect(residuals) - 1) / max(len(residuals) - 1, 1)
    return 1 + (SHARED_MISFIT_FACTOR - 1) * correlation


def updated(prior: Prior, seen: Summary, burdens: np.ndarray, weights: np.ndarray) -> Prior:
    """The prior once these tumours are seen, each counting as much as its weight."""
    weights = weights / design_effect(seen.residuals)
    n_active, n_tumours = weights @ seen.probability, weights.sum()
    discount, is_sporadic = caution(seen.residuals), prior.prevalence < COMMON
    counted = n_active - UNCOUNTED * is_sporadic + PREVALENCE_WEIGHT * prior.prevalence
    prevalence = np.maximum(counted, 0) / (n_tumours + PREVALENCE_WEIGHT)
    # Shared misfit would otherwise spread a signature from the one tumour that has it to the rest.
    prevalence[is_sporadic] **= discount**2

    # A ridge regression of log exposure on log burden, which is drawn towards the earlier line.
    log_burdens = np.log(burdens)
    middle = np.average(log_burdens, weights=weights)
    x, old_height = log_burdens - middle, prior.intercept + prior.slope * middle
    n, sum_x = n_active + SIZE_WEIGHT, weights * x @ seen.probability
    sum_xx = weights * x**2 @ seen.probability + SIZE_WEIGHT
    sum_y = weights @ seen.log_sum + SIZE_WEIGHT * old_height
    sum_xy = weights * x @ seen.log_sum + SIZE_WEIGHT * prior.slope
    sum_yy = weights @ seen.log_squares + SIZE_WEIGHT * (old_height**2 + prior.slope**2)
    slope = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)
    height = (sum_y - slope * sum_x) / n
    residual = sum_yy - height * sum_y - slope * sum_xy
    spread = np.sqrt((residual + SIZE_WEIGHT * prior.spread**2) / n)

    n_seen = n_tumours + SIZE_WEIGHT
    usual = (weights @ seen.log_dispersion + SIZE_WEIGHT * prior.log_dispersion) / n_seen
    squares = weights @ ((seen.log_dispersion - usual) ** 2 + seen.dispersion_variance)
    scatter = np.sqrt((squares + SIZE_WEIGHT * prior.dispersion_spread**2) / n_seen)
    return Prior(
        prevalence=prevalence.clip(RAREST, 1 - RAREST),
        intercept=height - slope * middle,
        slope=slope,
        spread=np.maximum(spread, MIN_SPREAD),
        log_dispersion=float(usual),
        dispersion_spread=max(float(scatter), MIN_SPREAD),
        caution=discount,
    )
