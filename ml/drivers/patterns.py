"""Whether a gene's calls are of another kind, or closer together, than its number of them explains.

Both tests take the gene's number of calls as given, so a wrong background rate cannot mislead them.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats
from scipy.optimize import minimize_scalar

from oncomart.ml.drivers.background import OUTLIER_P_VALUE

# How alike genes are in their share of truncating calls, as the size of a beta distribution.
MIN_SIZE, MAX_SIZE = 2.0, 60.0
# The usual share of a passenger's calls that truncate it, which counts as this many calls.
PRIOR_TRUNCATING, PRIOR_CALLS = 0.15, 20
# Genes fall into classes by their introns per base. Each class starts from the cohort's share.
DENSITY_CLASSES, CLASS_PRIOR_CALLS = 5, 200
# Until silent calls say otherwise, two calls share a site three times as often as on an even gene.
PRIOR_COLLISIONS, PRIOR_UNEVENNESS = 3.0, 2.0
MIN_UNEVENNESS = 0.1


def share_tail(k: ArrayLike, n: ArrayLike, a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """The beta-binomial chance of at least `k` of `n`. SciPy's is slow, and rounds it to zero."""
    k, n, a, b = np.broadcast_arrays(k, n, a, b)
    terms = np.where(k > 0, n - k + 1, 0)
    row = np.repeat(np.arange(len(k)), terms)
    value = k[row] + np.arange(len(row)) - (np.cumsum(terms) - terms)[row]
    masses = stats.betabinom.pmf(value, n[row], a[row], b[row])
    return np.where(k > 0, np.bincount(row, masses, len(k)), 1).clip(max=1)


def truncation_shapes(
    truncating: np.ndarray, others: np.ndarray, intron_density: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each gene, the beta distribution of its share of truncating calls as a passenger.

    A gene with more introns for its length has more splice sites to lose.
    """
    total = truncating + others
    edges = np.quantile(intron_density, np.linspace(0, 1, DENSITY_CLASSES + 1)[1:-1])
    density_class = np.searchsorted(edges, intron_density)

    def shares_among(is_kept: np.ndarray) -> np.ndarray:
        hits, calls = (
            np.bincount(density_class, is_kept * counts, DENSITY_CLASSES)
            for counts in (truncating, total)
        )
        overall = (hits.sum() + PRIOR_CALLS * PRIOR_TRUNCATING) / (calls.sum() + PRIOR_CALLS)
        return ((hits + CLASS_PRIOR_CALLS * overall) / (calls + CLASS_PRIOR_CALLS))[density_class]

    share = shares_among(total > 0)
    is_passenger = (
        share_tail(truncating, total, MAX_SIZE * share, MAX_SIZE * (1 - share)) > OUTLIER_P_VALUE
    )
    share, kept = shares_among(is_passenger), is_passenger & (total > 1)

    def loss(size: float) -> float:
        shapes = size * share[kept], size * (1 - share[kept])
        return -stats.betabinom.logpmf(truncating[kept], total[kept], *shapes).sum()

    size = minimize_scalar(loss, bounds=(MIN_SIZE, MAX_SIZE), options={"xatol": 1}).x
    return size * share, size * (1 - share)


def truncation_p_values(
    truncating: np.ndarray, others: np.ndarray, shapes: tuple[np.ndarray, np.ndarray]
) -> np.ndarray:
    """Mid-p-values, since with a handful of calls the plain tail is far too cautious."""
    total, at = truncating + others, truncating > 0
    arguments = truncating[at], total[at], shapes[0][at], shapes[1][at]
    p_values = np.ones(len(total))
    p_values[at] = share_tail(*arguments) - stats.betabinom.pmf(*arguments) / 2
    return p_values


def donors_by_site(calls: pd.DataFrame, column: str) -> pd.Series:
    """Indexed by `gene` and `column`."""
    return calls[["gene", column, "donor"]].drop_duplicates().groupby(["gene", column]).size()


def unevenness(donors: pd.Series, n_sites: np.ndarray) -> float:
    """The squared coefficient of variation of the rate among a gene's sites.

    From how often two neutral calls meet at one site. CpGs and hairpins make that common.
    """
    totals = donors.groupby(level="gene").sum()
    by_chance = np.sum(totals * (totals - 1) / n_sites[totals.index]) / 2
    collisions = np.sum(donors * (donors - 1)) / 2
    prior = PRIOR_COLLISIONS / (1 + PRIOR_UNEVENNESS)
    return max((collisions + PRIOR_COLLISIONS) / (by_chance + prior) - 1, MIN_UNEVENNESS)


def clustering_p_values(donors: pd.Series, n_sites: np.ndarray, uneven: float) -> np.ndarray:
    """The chance that any of a gene's sites holds as many of its calls as the fullest does."""
    by_gene = donors.groupby(level="gene").agg(["max", "sum"]).query("max > 1")
    sites = n_sites[by_gene.index]
    tails = share_tail(by_gene["max"], by_gene["sum"], 1 / uneven, (sites - 1) / uneven)
    p_values = np.ones(len(n_sites))
    p_values[by_gene.index] = sites * tails
    return p_values.clip(max=1)


def at_least_as_common(p_values: np.ndarray, of_neutral: np.ndarray, n_tests: float) -> np.ndarray:
    """Raises each p-value to the share of tests in which neutral calls look as striking."""
    return np.maximum(p_values, np.searchsorted(np.sort(of_neutral), p_values, "right") / n_tests)
