"""Scores from one count alone, which show how much of a model is study bias."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from oncomart.ml.cancer_genes.folds import Split


def count_only_log_odds(counts: np.ndarray, split: Split) -> np.ndarray:
    """Out-of-fold, from a logistic regression on the logarithm of the count."""
    column = np.log1p(counts.astype(float))[:, None]
    return split.gather(
        [
            LogisticRegression()
            .fit(column[fold.training], fold.labels)
            .decision_function(column[fold.scored])
            for fold in split.folds()
        ]
    )
