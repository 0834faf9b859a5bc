"""Adds what the cohort's mutations say of a gene to what its properties say."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from oncomart.ml.cancer_genes.folds import Split

SMALLEST_P_VALUE = 1e-300


def combined_log_odds(
    log_odds: np.ndarray, rehearsals: np.ndarray, p_values: np.ndarray, split: Split
) -> np.ndarray:
    """A logistic regression for each quarter, trained on the other three and their `rehearsals`.

    `p_values` has a row per gene, with 1 where the cohort says nothing.
    """
    # A p-value of 0.1 says next to nothing, and a hundred zeros little more than twenty.
    evidence = np.log1p(-np.log10(p_values.clip(min=SMALLEST_P_VALUE))) ** 2
    combined = np.zeros(len(log_odds))
    for quarter, rehearsed in enumerate(rehearsals):
        own = split.quarter_of == quarter
        known = np.column_stack([rehearsed, evidence])[~own]
        model = LogisticRegression().fit(known, split.labels[~own])
        combined[own] = np.column_stack([log_odds, evidence])[own] @ model.coef_[0]
        combined[own] += model.intercept_[0]
    return combined
