"""Whether a tumour resembles any trained subtype. Probabilities cannot say: they add up to 1."""

import numpy as np

from oncomart.ml.subtypes.shingles import CONSTANT_VARIANCE

# A subtype's own spread is blended with this many tumours' worth of the spread of all subtypes.
PRIOR_TUMOURS = 10


def distances_to_subtypes(
    products: np.ndarray, targets: np.ndarray, visible: np.ndarray
) -> np.ndarray:
    """Rows by subtypes: the root mean square distance to the subtype's tumours of other donors.

    `products` holds the inner products of all rows, the training rows first.
    """
    n_train, norms = len(targets), np.diag(products)
    squares = (norms[:, None] + norms[:n_train] - 2 * products[:, :n_train]).clip(0)
    return np.sqrt((squares * visible) @ targets / np.maximum(visible @ targets, 1))


def typicality(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each row after the training rows, the share of training tumours at least as strange.

    `distances` is rows by subtypes by feature spaces. A tumour's strangeness to a subtype sums
    its squared excess distance over the spaces, in units of the spread of the subtype's own
    tumours; the subtype that it is least strange to counts. The share is a conformal p-value.
    """
    n_train = len(labels)
    own = distances[np.arange(n_train), labels]
    # Rows by subtypes: sums over each subtype's tumours. A tumour never sets its own yardstick.
    is_own = np.zeros((*distances.shape[:2], 1))
    is_own[np.arange(n_train), labels] = 1
    targets = is_own[:n_train, :, 0]
    sizes = np.maximum(is_own.sum(axis=0) - is_own, 1)
    usual = (targets.T @ own - is_own * distances) / sizes
    scatter = targets.T @ own**2 - is_own * distances**2 - sizes * usual**2
    pooled = scatter.sum(axis=1, keepdims=True) / sizes.sum(axis=1, keepdims=True)
    variance = (scatter + PRIOR_TUMOURS * pooled) / (sizes + PRIOR_TUMOURS)
    varies = variance > CONSTANT_VARIANCE * usual**2
    excess = (distances - usual).clip(0) ** 2 / np.where(varies, variance, np.inf)
    strangeness = excess.sum(axis=2).min(axis=1)
    as_strange = (strangeness[:n_train] >= strangeness[n_train:, None]).sum(axis=1)
    return (as_strange + 1) / (n_train + 1)
