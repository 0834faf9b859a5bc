"""The background of a gene panel, whose genes were chosen because many of them are drivers."""

import numpy as np

from oncomart.ml.drivers.background import Background, at_least_the_silent_rate, count_tail

# A panel has too few genes to show how their rates vary. In exomes, the squared coefficient of
# variation that length alone leaves is about this.
DISPERSION = 0.3
# The first guess is the rate that this share of the panel's bases stays under, so that three
# quarters of them may lie in drivers.
QUIET_QUANTILE = 0.25
# Genes this far above the rate are left out of its next estimate.
OUTLIER_P_VALUE = 0.01
NON_SILENT_PER_SILENT = 3
ROUNDS = 10


def fit_panel_background(
    weights: np.ndarray, silent: np.ndarray, non_silent: np.ndarray
) -> Background:
    """Scales `weights`, the relative rates of the panel's genes, to its quietest genes."""
    rate = _first_guess(weights, silent, non_silent)
    for _ in range(ROUNDS):
        is_quiet = count_tail(non_silent, rate * weights, DISPERSION) >= OUTLIER_P_VALUE
        calls = non_silent[is_quiet].sum() + 1
        exposure = weights[is_quiet].sum()
        if silent.any():
            calls += silent.sum()
            exposure += weights.sum() / NON_SILENT_PER_SILENT
        rate = calls / exposure
    floor = at_least_the_silent_rate(silent, NON_SILENT_PER_SILENT)
    return Background(np.maximum(rate * weights, floor), np.full(len(weights), DISPERSION))


def _first_guess(weights: np.ndarray, silent: np.ndarray, non_silent: np.ndarray) -> float:
    if silent.any():
        return NON_SILENT_PER_SILENT * silent.sum() / weights.sum()
    rates = (non_silent + 1) / weights
    return float(np.quantile(rates, QUIET_QUANTILE, weights=weights, method="inverted_cdf"))
