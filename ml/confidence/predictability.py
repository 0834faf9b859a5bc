"""How well a gene's profile is predicted from the lines' features, and by which of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper, serial
from oncomart.ml.confidence.blocks import blocks_of, feature_rows, seed_for, standardised, varies
from oncomart.ml.confidence.screening import FoldedFeatures, screen
from oncomart.ml.confidence.settings import ScreensSettings
from oncomart.ml.confidence.trees import CUT_POOL, grow_forest

MODELS = ("full", "related")
# Enough rows for an efficient matrix product; a block holds 70 MB of them at 55,000 features.
GENES_PER_BLOCK = 64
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
    return [np.union1d(common, rows) for rows in feature_rows(gene_ids, feature_genes, pairs)]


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
    is_held_out = folds == np.arange(len(selections))[:, None]
    predicted, importances = _weighted_sums(features, target, lines, is_held_out, selections)
    if not importances.any() or np.ptp(predicted) == 0:
        return None
    rows, observed = selections[-1], target[lines]
    signs = np.corrcoef([observed, predicted, features[rows[0], lines]])[0]
    if max(signs[1], abs(signs[2])) >= settings.predictability_forest_from:
        halves = selections[:, : (selections.shape[1] + 1) // 2]
        by_trees, gains = _forests(features, target, lines, is_held_out, halves, randoms, settings)
        predicted += FOREST_WEIGHT * by_trees
        importances = gains if gains.any() else importances
    best = np.argsort(-importances, kind="stable")[: settings.top_features]
    best = best[importances[best] > 0]
    correlations = np.corrcoef(np.vstack([observed, predicted, features[rows[best]][:, lines]]))[0]
    shares = importances[best] / importances.sum()
    ranks = np.arange(1, len(best) + 1)
    return correlations[1], np.column_stack([ranks, rows[best], shares, correlations[2:]])


def _weighted_sums(
    features: np.ndarray,
    target: np.ndarray,
    lines: np.ndarray,
    is_held_out: np.ndarray,
    selections: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Out-of-fold predictions, and each feature's part in the last fit, for all folds at once.

    A feature weighs by how far its covariance exceeds that of the last one selected.
    """
    training = np.zeros((len(selections), len(target)), np.float32)
    training[:, lines] = ~is_held_out
    sizes = training.sum(axis=1, keepdims=True)
    centred = training * (target - (training * target).sum(axis=1, keepdims=True) / sizes)
    sums = np.empty_like(training)
    for fit, selection in enumerate(selections):
        inputs = features[selection]
        covariances = inputs @ centred[fit] * (selection >= 0)
        weights = covariances - SHRINKAGE * abs(covariances).min() * np.sign(covariances)
        sums[fit] = weights @ inputs
    sums -= (sums * training).sum(axis=1, keepdims=True) / sizes
    spreads = np.einsum("ij,ij,ij->i", sums, sums, training, dtype=np.float64)
    slopes = np.einsum("ij,ij->i", sums, centred) / np.where(spreads > 0, spreads, np.inf)
    return slopes @ (sums[:, lines] * is_held_out), weights * covariances


def _forests(
    features: np.ndarray,
    target: np.ndarray,
    lines: np.ndarray,
    is_held_out: np.ndarray,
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
    for selection, held_out in zip(selections, is_held_out, strict=True):
        order = np.concatenate([lines[~held_out], lines[held_out]])
        inputs = features[selection[selection >= 0]].T.take(order, axis=0)
        predicted[held_out], importances = grow_forest(
            inputs, target[order], int((~held_out).sum()), shape, randoms
        )
    return predicted, importances
