"""Whether a tumour resembles any trained subtype. Probabilities cannot say: they add up to 1."""

import numpy as np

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
    targets = np.eye(distances.shape[1])[labels]
    sizes = targets.sum(axis=0)[:, None]
    usual = targets.T @ own / sizes
    squares = (own - usual[labels]) ** 2
    variance = (targets.T @ squares + PRIOR_TUMOURS * squares.mean(axis=0)) / (
        sizes + PRIOR_TUMOURS
    )
    excess = (distances - usual).clip(0) ** 2 / np.where(variance > 1e-12, variance, np.inf)
    strangeness = excess.sum(axis=2).min(axis=1)
    as_strange = (strangeness[:n_train] >= strangeness[n_train:, None]).sum(axis=1)
    return (as_strange + 1) / (n_train + 1)
