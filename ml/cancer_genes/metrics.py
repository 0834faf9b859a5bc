"""How good a score is."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu, rankdata
from sklearn.metrics import average_precision_score

# A model that cannot pass this test names no candidates.
CHANCE_P_VALUE = 0.01


def auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive outscores a negative, a tie counting half."""
    n_positives, n_negatives = int(labels.sum()), int((~labels).sum())
    wins = rankdata(scores)[labels].sum(dtype=float) - n_positives * (n_positives + 1) / 2
    return _ratio(wins, n_positives * n_negatives)


def matched_auroc(labels: np.ndarray, scores: np.ndarray, bins: np.ndarray) -> float:
    """AUROC within each bin that has both classes, averaged with weights by positives."""
    total, weight = 0.0, 0
    for genes in pd.Series(bins).groupby(bins).indices.values():
        if 0 < (n_positives := labels[genes].sum()) < len(genes):
            total += n_positives * auroc(labels[genes], scores[genes])
            weight += n_positives
    return _ratio(total, weight)


def log_loss(labels: np.ndarray, probabilities: np.ndarray) -> float:
    likelihoods = np.where(labels, probabilities, 1 - probabilities)
    return float(-np.log(np.maximum(likelihoods, np.finfo(float).eps)).mean())


def threshold_at(labels: np.ndarray, probabilities: np.ndarray, specificity: float) -> float:
    """The lowest probability that at least this share of the negatives do not exceed."""
    return float(np.quantile(probabilities[~labels], specificity, method="inverted_cdf"))


def beats_chance(labels: np.ndarray, scores: np.ndarray) -> bool:
    test = mannwhitneyu(scores[labels], scores[~labels], alternative="greater")
    return bool(test.pvalue < CHANCE_P_VALUE)


def confusion(labels: np.ndarray, is_called: np.ndarray) -> dict[str, int]:
    return {
        "true_positives": int(np.sum(labels & is_called)),
        "false_positives": int(np.sum(~labels & is_called)),
        "false_negatives": int(np.sum(labels & ~is_called)),
        "true_negatives": int(np.sum(~labels & ~is_called)),
    }


def all_metrics(
    labels: np.ndarray, probabilities: np.ndarray, threshold: float
) -> dict[str, float]:
    tp, fp, fn, tn = confusion(labels, probabilities > threshold).values()
    return {
        "auroc": auroc(labels, probabilities),
        "auprc": average_precision_score(labels, probabilities),
        "log_loss": log_loss(labels, probabilities),
        "mean_probability": probabilities.mean(),
        "base_rate": labels.mean(),
        "sensitivity": _ratio(tp, tp + fn),
        "specificity": _ratio(tn, tn + fp),
        "precision": _ratio(tp, tp + fp),
        "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        "mcc": _ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5),
    }


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else np.nan
