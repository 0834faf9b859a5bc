"""Choosing each gene's most correlated features inside every fold, from one matrix product.

A correlation is made of sums over lines, so a training set's sums are those of the other folds
added up. Each line is multiplied once, however many folds there are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numba import njit
from threadpoolctl import threadpool_limits

from oncomart.ml.confidence.blocks import (
    CONSTANT_SHARE,
    blocks_of,
    gap_patterns,
    keep_best,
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
            values[filled + block.start : filled + block.stop] = standardised(matrix[block, lines])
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
    edges = features.edges
    products = np.empty((len(edges) - 1, len(targets), len(features.values)), np.float32)
    for fold, (start, stop) in enumerate(pairwise(edges)):
        np.matmul(targets[:, start:stop], features.values[:, start:stop].T, out=products[fold])
    patterns, pattern_of = gap_patterns(present)
    has_gaps = patterns.min(axis=1) == 0
    partial = iter(_sums_over(patterns[has_gaps], features.values, edges))
    sums = [next(partial) if gaps else features.sums for gaps in has_gaps]
    counts = np.add.reduceat(present, edges[:-1], axis=1, dtype=np.float64)
    totals = np.add.reduceat(targets, edges[:-1], axis=1, dtype=np.float64)
    floor = CONSTANT_SHARE * present.shape[1]
    chosen = np.empty((len(targets), 2, len(edges), keep), np.int64)
    for gene, subset in enumerate(subsets):
        own = sums[pattern_of[gene]]
        _choose(products, gene, own, counts[gene], totals[gene], floor, subset, chosen[gene])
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
    gene: int,
    sums: np.ndarray,
    counts: np.ndarray,
    totals: np.ndarray,
    floor: float,
    subset: np.ndarray,
    chosen: np.ndarray,
) -> None:
    folds, _, width = products.shape
    all_xy, all_x, all_xx = np.zeros((3, width), np.float32)
    all_n = all_y = 0.0
    for fold in range(folds):
        all_n += counts[fold]
        all_y += totals[fold]
        for f in range(width):
            all_xy[f] += products[fold, gene, f]
            all_x[f] += sums[0, fold, f]
            all_xx[f] += sums[1, fold, f]
    scores, subset_scores = np.empty(width, np.float32), np.empty(len(subset), np.float32)
    for fit in range(folds + 1):
        # The last fit holds nothing out: it subtracts a fold times zero.
        fold, out = fit % folds, np.float32(fit < folds)
        n = all_n - out * counts[fold]
        share, mean = np.float32(1 / n), np.float32((all_y - out * totals[fold]) / n)
        for f in range(width):
            x = all_x[f] - out * sums[0, fold, f]
            spread = all_xx[f] - out * sums[1, fold, f] - x * x * share
            together = all_xy[f] - out * products[fold, gene, f] - x * mean
            # r squared, but for the target's own spread, which is the same for every feature.
            scores[f] = together * together / spread if spread > np.float32(floor) else 0
        keep_best(scores, chosen[0, fit])
        for i in range(len(subset)):
            subset_scores[i] = scores[subset[i]]
        best = chosen[1, fit]
        keep_best(subset_scores, best)
        for i in range(len(best)):
            best[i] = subset[best[i]] if best[i] >= 0 else -1
