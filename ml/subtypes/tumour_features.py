"""What the per-sample model knows of a tumour, in families that are each modelled on their own.

Nothing here looks at a label, and no sample's features depend on another sample. Counts become
square roots of shares, which evens out their noise and leaves burden to its own feature.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.subtypes.loads import TILING_SECTORS, SectorLoads, gram

# Regional mutation rate follows the cell of origin's chromatin and replication timing at 1 Mb;
# 10 Mb adds arm-level gains and losses.
COARSE_WINDOWS = (1_000_000, 10_000_000)
CONTEXT_NAME = r"[ACGT]\[[ACGT]>[ACGT]\][ACGT]"
# Keeps one wild value in a user's feature from deciding a call.
MAX_Z = 10
# Ridge penalties, for a kernel whose mean diagonal is 1. Contexts are the least noisy family.
PENALTY, CONTEXT_PENALTY = 1.0, 0.3


@dataclass(frozen=True)
class Columns:
    """A few features, standardised on the training rows. NaN counts as their mean."""

    values: np.ndarray
    weights: np.ndarray | float = 1.0
    penalty: float = PENALTY

    def products(self, train: np.ndarray) -> np.ndarray:
        """Inner products of all samples."""
        seen = np.ma.masked_invalid(self.values[train])
        varies = np.ma.filled(seen.max(axis=0) > seen.min(axis=0), False)
        spread = np.where(varies, np.ma.filled(seen.std(axis=0), 1), np.inf)
        z = np.nan_to_num((self.values - np.ma.filled(seen.mean(axis=0), 0)) / spread)
        weighted = z.clip(-MAX_Z, MAX_Z) * np.sqrt(self.weights)
        return weighted @ weighted.T


@dataclass(frozen=True)
class Windows:
    """Thousands of windows, left unscaled and held as their Gram matrix."""

    gram: np.ndarray
    penalty: float = PENALTY

    def products(self, train: np.ndarray) -> np.ndarray:
        """Inner products of all samples, about the mean of the training rows."""
        to_mean = self.gram[:, train].mean(axis=1)
        return self.gram - to_mean - to_mean[:, None] + to_mean[train].mean()


Family = Columns | Windows


@dataclass(frozen=True)
class TumourFeatures:
    """Log burden, and the families."""

    burden: np.ndarray
    families: tuple[Family, ...] = ()

    def plus(self, families: tuple[Family, ...]) -> "TumourFeatures":
        return TumourFeatures(self.burden, self.families + families)


def describe_calls(
    loads: SectorLoads, windows: pd.DataFrame, counts: pd.DataFrame
) -> TumourFeatures:
    """Features of the calls themselves.

    `counts` holds `mutations` by `sample_index`, `mutation_type` and `spacing`.
    """
    sectors = np.column_stack([loads.of(s).sum(axis=1, dtype=float) for s in TILING_SECTORS])
    burden = np.log1p(sectors.sum(axis=1, keepdims=True))
    types, spacings = (
        counts.pivot_table("mutations", "sample_index", column, "sum", fill_value=0)
        .reindex(range(len(burden)), fill_value=0)
        .to_numpy(float)
        for column in ("mutation_type", "spacing")
    )
    parts = (
        (burden, 0.3),
        (_root_shares(types), 1.0),
        (_root_shares(sectors), 0.1),
        (_root_shares(spacings), 0.3),
    )
    overview = Columns(
        np.hstack([values for values, _ in parts]),
        np.concatenate([np.full(v.shape[1], weight) / v.shape[1] for v, weight in parts]),
    )
    genome = loads.of("genome")
    scales = [genome, *(_pool(genome, windows, size) for size in COARSE_WINDOWS)]
    # Whether a window's exons are hit at all is what marks a driver gene.
    exons_hit = Windows(gram(loads.of("exonic").sign()))
    return TumourFeatures(burden, (overview, *map(_window_shares, scales), exons_hit))


def describe_table(table: pd.DataFrame) -> tuple[Family, ...]:
    """Families from samples by named features: trinucleotide contexts, and any others."""
    is_context = table.columns.astype(str).str.fullmatch(CONTEXT_NAME) & ~(table < 0).any()
    contexts, others = (table.loc[:, kept].to_numpy(float) for kept in (is_context, ~is_context))
    families = (
        Columns(_root_shares(contexts), penalty=CONTEXT_PENALTY),
        # Like a logarithm for counts, yet defined for any number.
        Columns(np.arcsinh(others)),
    )
    return tuple(family for family in families if family.values.shape[1])


def _root_shares(counts: np.ndarray) -> np.ndarray:
    totals = np.nansum(counts, axis=1, keepdims=True, dtype=float)
    return np.sqrt(counts / np.where(totals > 0, totals, np.nan))


def _window_shares(loads: sparse.csc_array) -> Windows:
    scale = 1 / np.sqrt(np.maximum(loads.sum(axis=1, dtype=float), 1))
    return Windows(gram(loads.sqrt()) * scale * scale[:, None])


def _pool(loads: sparse.csc_array, windows: pd.DataFrame, size: int) -> sparse.csc_array:
    pooled = windows.groupby(["chrom", windows["start_pos"] // size]).ngroup().to_numpy()
    ones = np.ones(len(pooled), loads.dtype)
    return loads @ sparse.csc_array((ones, (np.arange(len(pooled), dtype=np.int32), pooled)))
