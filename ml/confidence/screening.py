"""Choosing each gene's most correlated features inside every fold, from one matrix product.

A correlation is made of sums over lines, so a training set's sums are those of the other folds
added up. Each line is multiplied once, however many folds there are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from oncomart.ml.kernel_cache import njit
from oncomart.ml.screens.blocks import (
    CONSTANT_SHARE,
    blocks_of,
    gap_patterns,
    keep_better,
    seed_for,
    standardised,
)

FEATURES_PER_BLOCK = 2048


def patient_folds(patients: Sequence[str], folds: int, seed: int) -> np.ndarray:
    """Each line's fold. A patient's lines stay together, and folds are as even as that allows."""
    sizes = pd.Series(patients).value_counts().to_dict()
    filled, fold_of = np.zeros(folds, int), {}
    for patient in sorted(sizes, key=lambda name: (-sizes[name], seed_for(seed, name))):
        fold_of[patient] = int(filled.argmin())
        filled[fold_of[patient]] += sizes[patient]
    return np.array([fold_of[patient] for patient in patients])


@dataclass(frozen=True)
class FoldedFeatures:
    """Standardised features x lines, gaps at the mean, with each fold's lines side by side."""

    values: np.ndarray
    lines: np.ndarray  # the input column that each column holds
    edges: np.ndarray  # where each fold starts, and where the last ends
    sums: np.ndarray  # (values, squares) x folds x features


def fold_features(
    matrices: Sequence[np.ndarray], lines: np.ndarray, folds: np.ndarray
) -> FoldedFeatures:
    """Stacks the given columns of features x lines matrices, where `folds` has each one's fold."""
    lines = lines[np.argsort(folds, kind="stable")]
    edges = np.concatenate([[0], np.unique(folds, return_counts=True)[1].cumsum()])
    values = np.empty((sum(map(len, matrices)), len(lines)), np.float32)
    filled = 0
    for matrix in matrices:
        for block in blocks_of(len(matrix), FEATURES_PER_BLOCK):
            own = standardised(matrix[block].take(lines, axis=1))
            values[filled + block.start : filled + block.stop] = own
        filled += len(matrix)
    everywhere = np.ones((1, len(lines)), np.float32)
    # How BLAS rounds can depend on its threads, and rounding can decide a near tie of features.
    with threadpool_limits(1):
        sums = _sums_over(everywhere, values, edges)[0]
    return FoldedFeatures(values, lines, edges, sums)


def screen(
    targets: np.ndarray,
    present: np.ndarray,
    features: FoldedFeatures,
    subsets: Sequence[np.ndarray],
    keep: int,
) -> np.ndarray:
    """The best features: genes x (all features, the gene's subset) x (folds, then no fold) x keep.

    `targets` are standardised, in the features' line order. Unfilled places hold -1.
    """
    edges, (patterns, pattern_of) = features.edges, gap_patterns(present)
    has_gaps = patterns.min(axis=1) == 0
    # Where each gene's sums are: with all the lines first, and then each pattern of gaps.
    sums_of = (has_gaps.cumsum() * has_gaps)[pattern_of]
    counts = np.add.reduceat(present, edges[:-1], axis=1, dtype=np.float64)
    totals = np.add.reduceat(targets, edges[:-1], axis=1, dtype=np.float64)
    members = np.concatenate([np.zeros(0, np.int64), *subsets])
    owners = np.repeat(np.arange(len(subsets)), [len(subset) for subset in subsets])
    chosen = np.full((len(targets), 2, len(edges), keep), -1)
    state = CONSTANT_SHARE * present.shape[1], chosen, np.zeros(chosen.shape, np.float32)
    space = np.empty((len(edges) - 1) * len(targets) * FEATURES_PER_BLOCK, np.float32)
    for block in blocks_of(len(features.values), FEATURES_PER_BLOCK):
        values, inside = features.values[block], (members >= block.start) & (members < block.stop)
        shape = len(edges) - 1, len(targets), len(values)
        products = space[: np.prod(shape)].reshape(shape)
        for fold, (start, stop) in enumerate(pairwise(edges)):
            np.matmul(targets[:, start:stop], values[:, start:stop].T, out=products[fold])
        partial = _sums_over(patterns[has_gaps], values, edges)
        sums = np.concatenate([features.sums[None, ..., block], partial])
        starts = np.searchsorted(owners[inside], np.arange(len(targets) + 1))
        _choose(
            products, block.start, sums, sums_of, counts, totals, members[inside], starts, *state
        )
    return chosen


def _sums_over(masks: np.ndarray, values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Masks x (values, squares) x folds x features: sums over the lines of each mask."""
    sums = np.empty((len(masks), 2, len(edges) - 1, len(values)), np.float32)
    for block in blocks_of(len(values) if len(masks) else 0, FEATURES_PER_BLOCK):
        for fold, (start, stop) in enumerate(pairwise(edges)):
            part = values[block, start:stop]
            sums[:, 0, fold, block] = masks[:, start:stop] @ part.T
            sums[:, 1, fold, block] = masks[:, start:stop] @ np.square(part).T
    return sums


@njit(cache=True, nogil=True, error_model="numpy")
def _choose(
    products: np.ndarray,
    first: int,
    sums: np.ndarray,
    sums_of: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
    members: np.ndarray,
    starts: np.ndarray,
    floor: float,
    chosen: np.ndarray,
    its_scores: np.ndarray,
) -> None:
    """Takes in one block of features, whose rows begin at `first`."""
    folds, genes, width = products.shape
    space = np.empty((4, width), np.float32)
    all_xy, all_x, all_xx, scores = space[0], space[1], space[2], space[3]
    for gene in range(genes):
        own, all_n, all_y = sums[sums_of[gene]], 0.0, 0.0
        for fold in range(folds):
            all_n += counts[gene, fold]
            all_y += totals[gene, fold]
            _add(products[fold, gene], all_xy, fold > 0)
            if gene == 0 or sums_of[gene] != sums_of[gene - 1]:
                _add(own[0, fold], all_x, fold > 0)
                _add(own[1, fold], all_xx, fold > 0)
        for fit in range(folds + 1):
            # The last fit holds nothing out: it subtracts a fold times zero.
            fold, out = fit % folds, np.float32(fit < folds)
            n = all_n - out * counts[gene, fold]
            share, mean = np.float32(1 / n), np.float32((all_y - out * totals[gene, fold]) / n)
            held = products[fold, gene], own[0, fold], own[1, fold]
            _score(all_xy, all_x, all_xx, *held, out, share, mean, np.float32(floor), scores)
            keep_better(scores, first, chosen[gene, 0, fit], its_scores[gene, 0, fit])
            for row in members[starts[gene] : starts[gene + 1]]:
                its_own = scores[row - first : row - first + 1]
                keep_better(its_own, row, chosen[gene, 1, fit], its_scores[gene, 1, fit])


@njit(cache=True, nogil=True)
def _add(part: np.ndarray, total: np.ndarray, is_begun: bool) -> None:
    for f in range(len(total)):
        total[f] = total[f] + part[f] if is_begun else part[f]


@njit(cache=True, nogil=True, error_model="numpy")
def _score(
    all_xy: np.ndarray,
    all_x: np.ndarray,
    all_xx: np.ndarray,
    held_xy: np.ndarray,
    held_x: np.ndarray,
    held_xx: np.ndarray,
    out: np.float32,
    share: np.float32,
    mean: np.float32,
    floor: np.float32,
    scores: np.ndarray,
) -> None:
    """r squared, but for the target's own spread, which is the same for every feature."""
    for f in range(len(scores)):
        x = all_x[f] - out * held_x[f]
        spread = all_xx[f] - out * held_xx[f] - x * x * share
        together = all_xy[f] - out * held_xy[f] - x * mean
        scores[f] = together * together / (spread if spread > floor else np.float32(np.inf))
