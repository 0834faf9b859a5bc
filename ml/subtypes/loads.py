"""Sparse matrices of samples by windows, and their inner products."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

TILING_SECTORS = ("exonic", "intronic", "annotated", "dark")
SECTORS = {
    **{sector: (sector,) for sector in TILING_SECTORS},
    "genic": ("exonic", "intronic"),
    "non_genic": ("annotated", "dark"),
    "non_coding": ("intronic", "annotated", "dark"),
    "non_dark": ("exonic", "intronic", "annotated"),
    "genome": TILING_SECTORS,
}

# Windows made dense at a time: 12 MB for 727 samples.
BLOCK_WINDOWS = 2_048
# BLAS does about this many multiplications in the time that a sparse product takes for one.
DENSE_ADVANTAGE = 250
EXACT_IN_FLOAT32 = 2**23


@dataclass(frozen=True)
class SectorLoads:
    """One matrix for each of `TILING_SECTORS`, all of one shape."""

    tiles: dict[str, sparse.csc_array]

    def of(self, sector: str) -> sparse.csc_array:
        """The loads of any of the nine sectors."""
        first, *rest = (self.tiles[part] for part in SECTORS[sector])
        return sum(rest, first)

    def within(self, windows: np.ndarray) -> "SectorLoads":
        """Only these columns."""
        return SectorLoads({sector: tile[:, windows] for sector, tile in self.tiles.items()})


def gram(loads: sparse.csc_array) -> np.ndarray:
    """Every pair of samples' inner product, which is exact for counts by either route."""
    n_samples, n_windows = loads.shape
    sparse_work = np.square(np.diff(loads.indptr), dtype=float).sum()
    if sparse_work * DENSE_ADVANTAGE < n_samples**2 * n_windows:
        precise = loads.astype(float)
        return (precise @ precise.T).toarray()
    products = np.zeros((n_samples, n_samples))
    for start in range(0, n_windows, BLOCK_WINDOWS):
        part = loads[:, start : start + BLOCK_WINDOWS]
        block = part.toarray()
        # Single precision is twice as fast, and holds whole numbers exactly up to a point.
        is_whole = np.array_equal(part.data, np.rint(part.data))
        if not (is_whole and np.einsum("ij,ij->i", block, block).max() < EXACT_IN_FLOAT32):
            block = block.astype(float)
        products += block @ block.T
    return products


def dense_blocks(loads: sparse.csc_array) -> Iterator[np.ndarray]:
    """The matrix, a few windows at a time."""
    for start in range(0, loads.shape[1], BLOCK_WINDOWS):
        yield loads[:, start : start + BLOCK_WINDOWS].astype(float).toarray()


def most_variable(loads: sparse.csc_array, rows: np.ndarray, limit: int | None) -> sparse.csc_array:
    """The windows, at most `limit`, whose loads vary most among `rows`."""
    seen = loads[rows].astype(float)
    variance = seen.power(2).mean(axis=0) - seen.mean(axis=0) ** 2
    chosen = np.argsort(-variance, kind="stable")[:limit]
    return loads[:, np.sort(chosen[variance[chosen] > 0])]
