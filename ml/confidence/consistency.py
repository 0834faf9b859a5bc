"""Consistency: a random forest's probability that two profiles belong to the same gene."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.confidence.agreement import METRICS, agreement_metrics
from oncomart.ml.screens.settings import ScreensSettings

FOLDS = 5
# Six genes a fold. With fewer, a forest whose leaves hold five pairs learns next to nothing.
MIN_GENES = 30
HISTOGRAM_BINS = 20


@dataclass(frozen=True)
class Consistency:
    agreement: np.ndarray
    """Of each same-gene pair; NaN where too few lines are shared."""
    auroc: float
    n_genes: int
    leaf_size: int
    histogram: pd.DataFrame
    """Of the training pairs' out-of-fold probabilities."""


def learn_consistency(
    profiles: np.ndarray,
    pairs: pd.DataFrame,
    settings: ScreensSettings,
    seed: int,
    mapper: Mapper = serial,
) -> Consistency:
    """Trains on a sample of `pairs` and on mismatched pairs, and scores each gene out of fold.

    `pairs` has every same-gene pair: `gene_id`, `row_1` and `row_2` of `profiles`, and metrics.
    """
    is_measured = pairs["n_models"] >= settings.min_shared_lines
    if not is_measured.any():
        most = max(pairs["n_models"], default=0)
        raise TooLittleDataError(
            f"the profiles of a gene share at most {most} cell lines, "
            f"and {settings.min_shared_lines} are needed"
        )
    generator = np.random.default_rng(seed)
    pairs = pairs.assign(fold=gene_folds(pairs, generator))
    same, mismatched = sample_pairs(pairs, is_measured, settings.consistency_genes, generator)
    different = agreement_metrics(profiles, mismatched, settings, mapper)
    # A gene whose mismatched pair gives no evidence is left out, to keep the classes even.
    is_usable = (different["n_models"] >= settings.min_shared_lines).to_numpy()
    n_genes = int(is_usable.sum())
    if n_genes < MIN_GENES:
        raise TooLittleDataError(
            f"only {n_genes} genes have profiles that share {settings.min_shared_lines} cell lines "
            f"with their own and with another gene's, and {MIN_GENES} are needed"
        )

    inputs = pd.concat([same[is_usable], different[is_usable]])[list(METRICS)].to_numpy()
    is_same = np.repeat([True, False], n_genes)
    folds = np.tile(same["fold"][is_usable], 2)
    leaf = max(settings.consistency_min_leaf, round(settings.consistency_leaf_share * len(inputs)))
    forest = RandomForestClassifier(
        settings.consistency_trees,
        max_depth=settings.consistency_depth,
        min_samples_leaf=leaf,
        random_state=int(generator.integers(2**32)),
    )
    if len(np.unique(folds)) < FOLDS:
        raise TooLittleDataError("too few genes have guides of their own to hold any out")
    held_out, scored = np.empty(len(inputs)), np.empty(len(pairs))
    for fold in range(FOLDS):
        forest.fit(inputs[folds != fold], is_same[folds != fold])
        held_out[folds == fold] = forest.predict_proba(inputs[folds == fold])[:, 1]
        in_fold = (pairs["fold"] == fold).to_numpy()
        scored[in_fold] = forest.predict_proba(pairs.loc[in_fold, list(METRICS)].to_numpy())[:, 1]
    return Consistency(
        agreement=np.where(is_measured, scored, np.nan),
        auroc=float(roc_auc_score(is_same, held_out)),
        n_genes=n_genes,
        leaf_size=leaf,
        histogram=_histogram(held_out, is_same),
    )


def gene_folds(pairs: pd.DataFrame, generator: np.random.Generator) -> np.ndarray:
    """Each pair's fold. A gene's pairs stay together, and so do genes that share a guide."""
    size = pairs[["row_1", "row_2"]].to_numpy().max() + 1
    links = coo_array((np.ones(len(pairs)), (pairs["row_1"], pairs["row_2"])), shape=(size, size))
    families = pd.factorize(connected_components(links, directed=False)[1][pairs["row_1"]])[0]
    return generator.permutation(families.max() + 1)[families] % FOLDS


def sample_pairs(
    pairs: pd.DataFrame, is_measured: pd.Series, max_genes: int, generator: np.random.Generator
) -> tuple[pd.DataFrame, np.ndarray]:
    """One same-gene pair of each sampled gene, and the rows of a mismatched pair.

    A gene is mismatched with the next of its own `fold`, so neither is trained on when held out.
    """
    one_each = pairs[is_measured].sample(frac=1, random_state=generator).drop_duplicates("gene_id")
    same = one_each.sample(min(max_genes, len(one_each)), random_state=generator)
    others = same.groupby("fold")["row_2"].transform(lambda rows: np.roll(rows, -1))
    mismatched = np.column_stack([same["row_1"], others])
    # Genes can share a guide, which is no negative for itself or for its siblings.
    siblings = set(zip(pairs["row_1"], pairs["row_2"], strict=True))
    is_foreign = np.array([a != b and not {(a, b), (b, a)} & siblings for a, b in mismatched])
    return same[is_foreign], mismatched[is_foreign]


def _histogram(probabilities: np.ndarray, is_same: np.ndarray) -> pd.DataFrame:
    edges = np.arange(HISTOGRAM_BINS + 1) / HISTOGRAM_BINS
    return pd.concat(
        pd.DataFrame(
            {
                "is_same_gene": side,
                "bin_start": edges[:-1],
                "bin_end": edges[1:],
                "n_pairs": np.histogram(probabilities[is_same == side], edges)[0],
            }
        )
        for side in (False, True)
    )
