"""How unusual the mean of a gene's guides is among sets of as many guides drawn at random.

This is the null of Li 2014. A saddlepoint approximation takes the place of drawing, so it is fast,
has no seed, and reaches far into the tails. It holds for skewed scores too, as when a strong
selection leaves a few lucky guides with all the reads.
"""

import numpy as np
from scipy.special import logsumexp

N_BINS = 200
TILTS = np.sinh(np.linspace(-4.5, 4.5, 600))
# The pool is blurred by this share of its spread, so that a mean beyond all of it has a finite z.
BLUR = 0.25


def permutation_z(means: np.ndarray, sizes: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """The normal score of each mean of `sizes` values, were those drawn from `pool`."""
    centre, deviation = pool.mean(), pool.std() + 1e-9
    means = (means - centre) / deviation
    counts, edges = np.histogram((pool - centre) / deviation, N_BINS)
    values, shares = ((edges[1:] + edges[:-1]) / 2)[counts > 0], counts[counts > 0] / len(pool)
    values = (values - shares @ values) * np.sqrt(1 - BLUR**2)

    # The cumulant generating function at each tilt, and its first two derivatives.
    exponents = np.outer(TILTS, values) + np.log(shares)
    cumulant = logsumexp(exponents, axis=1)
    tilted = np.exp(exponents - cumulant[:, None])
    first = tilted @ values
    second = tilted @ values**2 - first**2 + BLUR**2
    cumulant, first = cumulant + (BLUR * TILTS) ** 2 / 2, first + BLUR**2 * TILTS

    # Barndorff-Nielsen's r*, for one value. The number of values only scales its two terms.
    root = np.sign(TILTS) * np.sqrt(2 * (TILTS * first - cumulant))
    skew = np.log(TILTS * np.sqrt(second) / root) / root
    root_sizes = np.sqrt(sizes)
    return np.interp(means, first, root) * root_sizes + np.interp(means, first, skew) / root_sizes
