"""Scores from counts alone, which show how much of a model is study bias."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from oncomart.ml.cancer_genes.folds import Split


def count_only_log_odds(counts: np.ndarray, split: Split) -> np.ndarray:
    """Out-of-fold, from a logistic regression on the logarithms of one count, or of several."""
    columns = np.log1p(counts.astype(float).clip(min=0)).reshape(len(counts), -1)
    columns = (columns - columns.mean(axis=0)) / np.maximum(columns.std(axis=0), 1e-9)
    return split.gather(
        [
            LogisticRegression()
            .fit(columns[fold.training], fold.labels)
            .decision_function(columns[fold.scored])
            for fold in split.folds()
        ]
    )
