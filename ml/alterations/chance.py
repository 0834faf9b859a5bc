"""How often a chromosome's summed score would reach a level if its events lay at random.

Under this null each tumour keeps its own events, and they stay on their chromosome. The tail of
the sum over tumours comes from a saddlepoint approximation, and the number of separate peaks from
the Poisson clumping heuristic.
"""

import numpy as np
from scipy.optimize import brentq

# At this exponent the tilted distribution is already all at each tumour's highest score.
_MAX_EXPONENT = 40.0


def log_expected_peaks(
    tumour: np.ndarray, n_bins: np.ndarray, score: np.ndarray, level: float
) -> float:
    """The natural logarithm of the number of peaks expected at this level or above.

    The arrays describe every segment of the chromosome, in order of tumour and position.
    """
    spans = np.bincount(tumour, n_bins)
    scored = np.flatnonzero(score > 0)
    owner, value = tumour[scored], score[scored]
    share = n_bins[scored] / spans[owner]
    unscored = np.maximum(1 - np.bincount(owner, share, len(spans)), 0)

    def tilted(tilt: float) -> tuple[np.ndarray, np.ndarray]:
        """Each tumour's moment-generating function, and each segment's tilted probability."""
        mass = share * np.exp(tilt * value)
        generating = unscored + np.bincount(owner, mass, len(spans))
        return generating, mass / generating[owner]

    def excess(tilt: float) -> float:
        return float(tilted(tilt)[1] @ value - level)

    if excess(0) >= 0:
        return np.inf
    tilt = _MAX_EXPONENT / value.max()
    if excess(tilt) > 0:
        tilt = brentq(excess, 0, tilt, rtol=1e-3)
    generating, probability = tilted(tilt)
    variance = probability @ value**2 - (np.bincount(owner, probability * value) ** 2).sum()
    spread = tilt * np.sqrt(2 * np.pi * max(variance, 0))
    log_tail = np.log(generating).sum() - tilt * level - np.log(max(spread, 1))

    # A peak begins at a step up in some tumour's score, and counts once if the sum then falls.
    before = np.where(tumour[scored - 1] == owner, score[scored - 1], 0) * (scored > 0)
    rise = -np.expm1(-tilt * np.maximum(value - before, 0))
    starts_per_bin = (probability / n_bins[scored]) @ rise**2
    return float(log_tail + np.log1p(starts_per_bin * spans.max()))
