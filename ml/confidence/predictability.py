"""How well a gene's profile is predicted from the lines' features, and by which of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper, serial
from oncomart.ml.confidence.screening import FoldedFeatures, screen
from oncomart.ml.confidence.trees import CUT_POOL, grow_forest
from oncomart.ml.kernel_cache import njit
from oncomart.ml.screens.blocks import blocks_of, feature_rows, seed_for, standardised, varies
from oncomart.ml.screens.settings import ScreensSettings

MODELS = ("full", "related")
# Enough rows for an efficient matrix product.
GENES_PER_BLOCK = 256
# Short of 1, so that a lone feature keeps a weight.
SHRINKAGE = 0.95
# Against 1 for the weighted sum, which smooths the noise of so few trees.
FOREST_WEIGHT = 3


@dataclass(frozen=True)
class Targets:
    """Genes, their profiles (genes x lines), and the feature rows of each one's related model."""

    gene_ids: Sequence[str]
    profiles: np.ndarray
    related: Sequence[np.ndarray]


def related_rows(
    gene_ids: Sequence[str], feature_genes: pd.Series, partners: pd.DataFrame
) -> list[np.ndarray]:
    """Per gene, the features of itself, of its partners, and of no gene (lineage, confounders)."""
    common = np.flatnonzero(feature_genes.isna())
    pairs = pd.concat([partners, pd.DataFrame({"gene_id": gene_ids, "partner_id": gene_ids})])
    return [
        np.sort(np.append(common, rows)) for rows in feature_rows(gene_ids, feature_genes, pairs)
    ]


def predictability(
    targets: Targets,
    features: FoldedFeatures,
    settings: ScreensSettings,
    seed: int,
    mapper: Mapper = serial,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each model's out-of-fold `pearson`, and its top features by their row in `features`.

    A model has no rows if its gene has too few lines or one value, or if nothing predicts it.
    """
    blocks = [
        Targets(targets.gene_ids[block], targets.profiles[block], targets.related[block])
        for block in blocks_of(len(targets.gene_ids), GENES_PER_BLOCK)
    ]
    fits = [
        fit
        for block in mapper(_fit_block, blocks, features, settings, seed, label="predictability")
        for fit in block
    ]
    accuracy = pd.DataFrame([fit[:3] for fit in fits], columns=["gene_id", "model", "pearson"])
    top = pd.DataFrame(
        np.vstack([np.empty((0, 4)), *(fit[3] for fit in fits)]),
        columns=["rank", "feature_row", "importance", "correlation"],
    ).astype({"rank": int, "feature_row": int})
    owners = accuracy.loc[
        accuracy.index.repeat([len(fit[3]) for fit in fits]), ["gene_id", "model"]
    ]
    return accuracy, pd.concat([owners.reset_index(drop=True), top], axis=1)


def _fit_block(
    block: Targets, features: FoldedFeatures, settings: ScreensSettings, seed: int
) -> list[tuple[str, str, float, np.ndarray]]:
    profiles = np.ascontiguousarray(block.profiles[:, features.lines])
    present = ~np.isnan(profiles)
    targets = standardised(profiles)
    chosen = screen(targets, present, features, block.related, settings.predictability_features)
    folds = np.repeat(np.arange(len(features.edges) - 1), np.diff(features.edges))
    has_lines = present.sum(axis=1) >= settings.predictability_min_lines
    fits = []
    for gene in np.flatnonzero(has_lines & varies(profiles)).tolist():
        gene_id, lines = block.gene_ids[gene], np.flatnonzero(present[gene])
        generator = np.random.default_rng(seed_for(seed, gene_id))
        randoms = generator.random(CUT_POOL + settings.predictability_features, np.float32)
        for model, selections in zip(MODELS, chosen[gene], strict=True):
            fit = _fit_model(
                features.values, targets[gene], lines, folds[lines], selections, randoms, settings
            )
            if fit:
                fits.append((gene_id, model, *fit))
    return fits


def _fit_model(
    features: np.ndarray,
    target: np.ndarray,
    lines: np.ndarray,
    folds: np.ndarray,
    selections: np.ndarray,
    randoms: np.ndarray,
    settings: ScreensSettings,
) -> tuple[float, np.ndarray] | None:
    """Cross-validates one model. The last selection holds no line out, and gives importances.

    A weighted sum of features predicts a weak signal as well as trees do, at a tenth of the cost.
    So trees are grown only where the sum, or one feature alone, shows that there is more to find.
    """
    if folds[0] == folds[-1]:
        return None
    predicted, importances = _weighted_sums(features, target, lines, folds, selections)
    if not importances.any() or np.ptp(predicted) == 0:
        return None
    rows, observed = selections[-1], target[lines]
    pearson = _pearson(observed, predicted)
    (alone,) = _correlations(features, rows[:1], observed, lines)
    if max(pearson, abs(alone)) >= settings.predictability_forest_from:
        halves = selections[:, : (selections.shape[1] + 1) // 2]
        by_trees, gains = _forests(features, target, lines, folds, halves, randoms, settings)
        predicted += FOREST_WEIGHT * by_trees
        pearson = _pearson(observed, predicted)
        importances = gains if gains.any() else importances
    best = np.argsort(-importances, kind="stable")[: settings.top_features]
    best = best[importances[best] > 0]
    correlations = _correlations(features, rows[best], observed, lines)
    shares = importances[best] / importances.sum()
    ranks = np.arange(1, len(best) + 1)
    return pearson, np.column_stack([ranks, rows[best], shares, correlations])


@njit(cache=True, nogil=True, error_model="numpy")
def _pearson(a: np.ndarray, b: np.ndarray) -> float:
    sum_a = sum_b = sum_aa = sum_bb = sum_ab = 0.0
    for at in range(len(a)):
        x, y = np.float64(a[at]) - a[0], np.float64(b[at]) - b[0]
        sum_a, sum_b = sum_a + x, sum_b + y
        sum_aa, sum_bb, sum_ab = sum_aa + x * x, sum_bb + y * y, sum_ab + x * y
    n = len(a)
    r = (n * sum_ab - sum_a * sum_b) / np.sqrt((n * sum_aa - sum_a**2) * (n * sum_bb - sum_b**2))
    return np.sign(r) if abs(r) > 1 else r


@njit(cache=True, nogil=True)
def _correlations(
    features: np.ndarray, rows: np.ndarray, observed: np.ndarray, lines: np.ndarray
) -> np.ndarray:
    found, values = np.empty(len(rows)), np.empty(len(lines), features.dtype)
    for at, row in enumerate(rows):
        for place, line in enumerate(lines):
            values[place] = features[row, np.uint64(line)]
        found[at] = _pearson(observed, values)
    return found


@njit(cache=True, nogil=True, error_model="numpy")
def _weighted_sums(
    features: np.ndarray,
    target: np.ndarray,
    lines: np.ndarray,
    folds: np.ndarray,
    selections: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Out-of-fold predictions, and each feature's part in the last fit.

    A feature weighs by how far its covariance exceeds that of the last one selected.
    """
    predicted, parts = np.zeros(len(lines)), np.zeros(selections.shape[1], np.float32)
    centred, sums = np.zeros(len(target), np.float32), np.zeros(len(target), np.float32)
    for fit, selection in enumerate(selections):
        size = mean = level = spread = slope = 0.0
        for at, line in enumerate(lines):
            size, mean = size + (folds[at] != fit), mean + (folds[at] != fit) * target[line]
        for at, line in enumerate(lines):
            centred[line] = (folds[at] != fit) * (target[line] - mean / size)
        least = np.inf
        for at, row in enumerate(selection):
            parts[at] = np.dot(features[row], centred) if row >= 0 else 0
            least = min(least, abs(parts[at]))
        for line in range(len(sums)):
            sums[line] = 0
        for at, row in enumerate(selection):
            weight = np.float32(parts[at] - SHRINKAGE * least * np.sign(parts[at]))
            parts[at] *= weight
            for line in range(len(sums) if row >= 0 else 0):
                sums[line] += weight * features[row, line]
        for at, line in enumerate(lines):
            level += (folds[at] != fit) * sums[line]
        level /= size
        for at, line in enumerate(lines):
            spread += (folds[at] != fit) * (sums[line] - level) ** 2
            slope += (sums[line] - level) * centred[line]
        for at, line in enumerate(lines):
            if folds[at] == fit and spread > 0:
                predicted[at] = slope / spread * (sums[line] - level)
    return predicted, parts


def _forests(
    features: np.ndarray,
    target: np.ndarray,
    lines: np.ndarray,
    folds: np.ndarray,
    selections: np.ndarray,
    randoms: np.ndarray,
    settings: ScreensSettings,
) -> tuple[np.ndarray, np.ndarray]:
    """The same, from a forest for each fold."""
    shape = (
        settings.predictability_trees,
        settings.predictability_depth,
        settings.predictability_leaf,
    )
    predicted = np.empty(len(lines))
    for fit, selection in enumerate(selections):
        held_out = folds == fit
        order = np.concatenate([lines[~held_out], lines[held_out]])
        inputs = features[selection[selection >= 0]].T.take(order, axis=0)
        predicted[held_out], importances = grow_forest(
            inputs, target[order], int((~held_out).sum()), shape, randoms
        )
    return predicted, importances
