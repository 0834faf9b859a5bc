"""Turns each model's out-of-fold probabilities into metrics, curves and charts."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import roc_curve

from oncomart.ml.cancer_genes import metrics
from oncomart.ml.cancer_genes.folds import HOLDOUT

N_LIFT_BINS = 10
N_PROBABILITY_BANDS = 50
MAX_ROC_POINTS = 200


def evaluate(predictions: pd.DataFrame, specificity: float) -> dict[str, pd.DataFrame]:
    """From rows of `model, fold, probability, is_known, is_later, study_bin`."""
    tables = defaultdict(list)
    for model, genes in predictions.groupby("model"):
        folds = genes[genes["fold"] != HOLDOUT]
        threshold = metrics.threshold_at(
            folds["is_known"].to_numpy(), folds["probability"].to_numpy(), specificity
        )
        for evaluation, judged, labels in _evaluations(genes):
            for name, table in _judge(judged, labels, threshold).items():
                tables[name].append(table.assign(model=model, evaluation=evaluation))
    return {name: pd.concat(parts, ignore_index=True) for name, parts in tables.items()}


def _evaluations(genes: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, np.ndarray]]:
    for evaluation, judged, label in (
        ("cv", genes[genes["fold"] != HOLDOUT], "is_known"),
        ("holdout", genes[genes["fold"] == HOLDOUT], "is_known"),
        ("out_of_fold", genes, "is_known"),
        ("later", genes[~genes["is_known"]], "is_later"),
    ):
        if judged[label].nunique() == 2:
            yield evaluation, judged, judged[label].to_numpy()


def _judge(genes: pd.DataFrame, labels: np.ndarray, threshold: float) -> dict[str, pd.DataFrame]:
    probabilities = genes["probability"].to_numpy()
    figures = metrics.all_metrics(labels, probabilities, threshold)
    if genes["study_bin"].notna().all():
        bins = genes["study_bin"].to_numpy(int)
        figures["auroc_matched"] = metrics.matched_auroc(labels, probabilities, bins)
    counts = pd.DataFrame([metrics.confusion(labels, probabilities > threshold)])
    return {
        "metrics": pd.DataFrame(figures.items(), columns=["metric", "value"]),
        "confusion": counts.assign(
            threshold=threshold, beats_chance=metrics.beats_chance(labels, probabilities)
        ),
        "roc": roc_points(labels, probabilities),
        "lift": lift_chart(labels, probabilities),
        "distribution": distribution(labels, probabilities),
    }


def roc_points(labels: np.ndarray, probabilities: np.ndarray) -> pd.DataFrame:
    """Points of the exact curve, spaced evenly along its length."""
    false_rate, true_rate, thresholds = roc_curve(labels, probabilities, drop_intermediate=False)
    kept = np.unique(np.searchsorted(false_rate + true_rate, np.linspace(0, 2, MAX_ROC_POINTS)))
    return pd.DataFrame(
        {
            "point": np.arange(len(kept)),
            "threshold": np.where(kept == 0, np.nan, thresholds[kept]),
            "false_positive_rate": false_rate[kept],
            "true_positive_rate": true_rate[kept],
        }
    )


def lift_chart(labels: np.ndarray, probabilities: np.ndarray) -> pd.DataFrame:
    order = np.argsort(probabilities, kind="stable")
    bins = 1 + np.arange(len(order)) * N_LIFT_BINS // len(order)
    sizes = np.bincount(bins)
    filled = np.flatnonzero(sizes)
    actual_rate = np.bincount(bins, labels[order])[filled] / sizes[filled]
    return pd.DataFrame(
        {
            "bin": filled,
            "n_genes": sizes[filled],
            "mean_probability": np.bincount(bins, probabilities[order])[filled] / sizes[filled],
            "actual_rate": actual_rate,
            "lift": actual_rate / labels.mean(),
        }
    )


def distribution(labels: np.ndarray, probabilities: np.ndarray) -> pd.DataFrame:
    edges = np.arange(N_PROBABILITY_BANDS + 1) / N_PROBABILITY_BANDS
    counts = np.array([np.histogram(probabilities[labels == is_], edges)[0] for is_ in (0, 1)])
    return pd.DataFrame(
        {
            "is_cancer_gene": np.repeat([False, True], N_PROBABILITY_BANDS),
            "bin_start": np.tile(edges[:-1], 2),
            "bin_end": np.tile(edges[1:], 2),
            "n_genes": counts.ravel(),
            "share": (counts / counts.sum(axis=1, keepdims=True)).ravel(),
        }
    )
