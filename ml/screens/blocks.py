"""Cutting genes into blocks of work, and the small helpers that the block kernels share."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.kernel_cache import njit

# A standardised row has a sum of squares near its number of lines. One that keeps less than this
# share of it over some of the lines is constant there, but for float32 rounding.
CONSTANT_SHARE = 1e-5
SCORES_PER_GLANCE = 64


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
    genes, partners = pd.Index(gene_ids), pd.Index(feature_genes.dropna().unique())
    is_partner = _links(
        genes.get_indexer(pairs["gene_id"]),
        partners.get_indexer(pairs["partner_id"]),
        (len(genes), len(partners)),
    )
    rows = np.arange(len(feature_genes))
    has_row = _links(partners.get_indexer(feature_genes), rows, (len(partners), len(rows)))
    found = (is_partner @ has_row).sorted_indices()
    columns = found.indices.astype(int)
    return [columns[start:stop] for start, stop in pairwise(found.indptr.tolist())]


def _links(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """True at each pair of places, unless one of them is -1."""
    is_known = (rows >= 0) & (columns >= 0)
    return sparse.csr_array((is_known[is_known], (rows[is_known], columns[is_known])), shape)


def standardised(rows: np.ndarray) -> np.ndarray:
    """Each row at mean 0 and variance 1 over its values, with 0 in gaps and in constant rows."""
    found = np.zeros(rows.shape, np.float32)
    _standardise(np.ascontiguousarray(rows, np.result_type(rows, np.float32)), found)
    return found


@njit(cache=True, nogil=True, error_model="numpy")
def _standardise(rows: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(rows)):
        # From one of the row's own values, so that a constant row has no variance at all.
        origin = n = total = squares = 0.0
        for value in rows[row]:
            if value == value:
                origin = origin if n else value
                n, total = n + 1, total + (value - origin)
        mean = total / n
        for value in rows[row]:
            squares += (value - origin - mean) ** 2 if value == value else 0.0
        scale = np.sqrt(n / squares)
        for line in range(rows.shape[1] if squares > 0 else 0):
            value = rows[row, line]
            found[row, line] = (value - origin - mean) * scale if value == value else 0.0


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
    keep_better(scores, 0, best, np.zeros(len(best), scores.dtype))


@njit(cache=True, nogil=True)
def keep_better(scores: np.ndarray, first: int, best: np.ndarray, its_scores: np.ndarray) -> None:
    """Adds more scores, whose positions count from `first`, to the `best` so far."""
    floor = its_scores[-1]
    for start in range(0, len(scores), SCORES_PER_GLANCE):
        # Few scores are good enough, and counting them is done in vector instructions.
        glance, n_better = min(SCORES_PER_GLANCE, len(scores) - start), np.int32(0)
        for at in range(glance):
            n_better = np.int32(n_better + np.int32(scores[np.uint64(start + at)] > floor))
        for position in range(start, start + glance if n_better else start):
            score, slot = scores[np.uint64(position)], np.uint64(len(best) - 1)
            if score > floor:
                while slot > 0 and its_scores[slot - np.uint64(1)] < score:
                    above = slot - np.uint64(1)
                    best[slot], its_scores[slot], slot = best[above], its_scores[above], above
                best[slot], its_scores[slot] = first + position, score
                floor = its_scores[-1]
