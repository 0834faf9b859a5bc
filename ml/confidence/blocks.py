"""Cutting genes into blocks of work, and the small helpers that the block kernels share."""

import hashlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numba import njit

# A standardised row has a sum of squares near its number of lines. One that keeps less than this
# share of it over some of the lines is constant there, but for float32 rounding.
CONSTANT_SHARE = 1e-5


def blocks_of(count: int, size: int) -> list[slice]:
    """Consecutive slices. Their size never depends on the thread count, so rounding does not."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def seed_for(seed: int, name: str) -> int:
    """A 64-bit seed that belongs to one named thing, whatever else is in the release."""
    return int.from_bytes(hashlib.blake2b(f"{seed}:{name}".encode(), digest_size=8).digest())


def feature_rows(
    gene_ids: Sequence[str], feature_genes: pd.Series, pairs: pd.DataFrame
) -> list[np.ndarray]:
    """Per gene, the positions in `feature_genes` of every `partner_id` that `pairs` gives it."""
    features = pd.DataFrame(
        {"partner_id": feature_genes, "row": range(len(feature_genes))}
    ).dropna()
    found = pairs.astype(object).merge(features.astype({"partner_id": object}), on="partner_id")
    rows, places = found["row"].to_numpy(int), found.groupby("gene_id").indices
    return [np.unique(rows[places.get(gene, slice(0))]) for gene in gene_ids]


def standardised(rows: np.ndarray) -> np.ndarray:
    """Each row at mean 0 and variance 1 over its values, with 0 in gaps and in constant rows."""
    present = ~np.isnan(rows)
    counts = np.maximum(present.sum(axis=1, keepdims=True), 1)
    values = np.where(present, rows, 0).astype(np.float64)
    values -= values.sum(axis=1, keepdims=True) / counts
    values *= present & varies(rows)[:, None]
    spread = np.sqrt(np.einsum("ij,ij->i", values, values)[:, None] / counts)
    return (values / np.where(spread > 0, spread, 1)).astype(np.float32)


def varies(rows: np.ndarray) -> np.ndarray:
    """Whether each row holds two different values."""
    return np.fmax.reduce(rows, axis=1, initial=-np.inf) > np.fmin.reduce(
        rows, axis=1, initial=np.inf
    )


def gap_patterns(present: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of a presence mask, as float32, and which of them each row is.

    Genes mostly lack the same lines, so sums over "the lines that this gene has" are few.
    """
    packed = np.ascontiguousarray(np.packbits(present, axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, pattern_of = np.unique(keys, return_index=True, return_inverse=True)
    return present[first].astype(np.float32), pattern_of


@njit(cache=True, nogil=True)
def keep_best(scores: np.ndarray, best: np.ndarray) -> None:
    """Fills `best` with the positions of the highest scores above 0, best first, then -1.

    Of equal scores the earlier wins.
    """
    best[:] = -1
    last = len(best) - 1
    floor = 0.0
    for position in range(len(scores)):
        score = scores[position]
        if score > floor:
            slot = last
            while slot > 0 and (best[slot - 1] < 0 or scores[best[slot - 1]] < score):
                best[slot] = best[slot - 1]
                slot -= 1
            best[slot] = position
            if best[last] >= 0:
                floor = scores[best[last]]
