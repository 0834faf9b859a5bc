"""Which lines need a gene: all, all a little, some and not others, or none."""

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.dependencies.lines import Controls, centre_and_spread, medians_of
from oncomart.ml.screens.reasons import too_few_lines
from oncomart.ml.screens.settings import ScreensSettings

# In robust SDs of the control genes' log spread, which is wide when lines are few.
CLEAR, DOUBTFUL = 3, 2
# A line stands out at these many SDs of its noise. Two lines far out count as much as more nearby.
OUTLYING_DEPTHS = (4, 6)


def without_quality(profiles: np.ndarray, covariates: np.ndarray) -> np.ndarray:
    """Each profile less its mean and what the orthonormal `covariates` explain, gaps kept."""
    present = np.isfinite(profiles)
    values = np.where(present, profiles, 0).astype(np.float32)
    counts = np.maximum(present.sum(axis=1, keepdims=True), 1)
    values -= (values.sum(axis=1, keepdims=True, dtype=np.float64) / counts).astype(np.float32)
    values *= present
    basis = covariates.astype(np.float32)
    values -= values @ basis.T @ basis
    return np.where(present, values, np.nan)


def classify(
    profiles: np.ndarray,
    lines: pd.DataFrame,
    controls: Controls,
    covariates: np.ndarray,
    settings: ScreensSettings,
) -> pd.DataFrame:
    """Per gene: `n_dependent`, `excess_spread`, and `dependency_class` or `class_reason`.

    Only lines with a `dependency_cutoff` count.
    """
    cutoffs = lines["dependency_cutoff"].to_numpy(np.float32)
    profiles = np.where(np.isnan(cutoffs), np.nan, profiles)
    n, is_dependent = np.isfinite(profiles).sum(axis=1), profiles < cutoffs
    n_dependent, medians = is_dependent.sum(axis=1), medians_of(profiles.T)
    has_lines = n >= settings.class_min_lines
    is_reference = (controls.is_nonessential | controls.is_essential) & has_lines

    deviations = _in_noise_units(without_quality(profiles, covariates), medians, controls)
    with np.errstate(divide="ignore", invalid="ignore"):
        sums = np.nansum(deviations, axis=1, dtype=np.float64)
        squares = np.nansum(np.square(deviations), axis=1, dtype=np.float64) - sums**2 / n
        log_spread = np.log(np.maximum(squares / (n - 1), 1e-6)) / 2
        usual, width = centre_and_spread(log_spread[is_reference, None])
        # Never narrower than sampling alone makes it over this gene's lines.
        sampling_error = np.sqrt(0.5 / (n - 1))
        width = np.maximum(width, sampling_error)
    excess = log_spread - usual
    least_excess = excess + special.ndtri(settings.selective_outlier_p) * sampling_error
    is_wide = (excess > np.log(settings.selective_min_spread)) & (excess > CLEAR * width)
    is_wide |= (least_excess > np.log(settings.selective_sure_spread)) & (excess > DOUBTFUL * width)
    is_nearly_wide = (excess > np.log(settings.selective_sure_spread)) & (n_dependent > 0)

    own_noise = np.fmax(centre_and_spread(deviations.T)[1], 1)[:, None].astype(np.float32)
    fewest = np.maximum(settings.selective_min_lines, settings.selective_min_share * n)
    has_outliers = np.zeros(len(n), bool)
    for depth in OUTLYING_DEPTHS:
        counts = (is_dependent & (deviations < -depth * own_noise)).sum(axis=1)
        rate = (counts[is_reference].sum() + 1) / (n[is_reference].sum() + 2)
        by_chance = special.bdtrc(counts - 1, n, rate)
        has_outliers |= (counts >= fewest) & (by_chance < settings.selective_outlier_p)

    def is_common(n_lines: np.ndarray) -> np.ndarray:
        # The 90th percentile is below the threshold.
        mild = (profiles < settings.essential_effect).sum(axis=1) > 0.9 * (n - 1)
        return mild & (n_lines >= settings.essential_min_share * n)

    is_depleted = medians < settings.essential_effect
    rules = {
        "selective": (is_wide | has_outliers) & (n_dependent >= fewest) & ~is_common(n_dependent),
        # Noise moves single lines either way, so it needs no allowance in a share of most lines.
        "common essential": is_common((profiles < settings.dependency_threshold).sum(axis=1)),
        "weakly essential": is_depleted & ~is_nearly_wide,
        "inconclusive": is_nearly_wide & is_depleted
        | (n_dependent > 0) & ((excess > DOUBTFUL * width) | (counts > 0)),
    }
    classes = np.select(list(rules.values()), list(rules), "not dependent")
    is_known = has_lines & np.isfinite(excess)
    reasons = pd.Series(n).map(lambda found: too_few_lines(settings.class_min_lines, found, "it"))
    return pd.DataFrame(
        {
            "n_dependent": pd.Series(n_dependent, dtype="Int64").where(n > 0),
            "excess_spread": np.where(is_known, np.exp(excess), np.nan),
            "dependency_class": pd.Series(classes).where(is_known),
            "class_reason": reasons.where(~has_lines, "too few control genes").where(~is_known),
        }
    )


def _in_noise_units(residuals: np.ndarray, medians: np.ndarray, controls: Controls) -> np.ndarray:
    """Each value's distance from the gene's median, in the noise of its line at the gene's depth.

    Noise grows with depletion, from that of the nonessential genes to that of the essential ones.
    """
    residuals -= medians_of(residuals.T)[:, None].astype(np.float32)
    flat, deep = (
        np.square(centre_and_spread(residuals[genes])[1], dtype=np.float32)
        for genes in (controls.is_nonessential, controls.is_essential)
    )
    flat = np.maximum(flat, 1e-4)
    depth = np.clip(-medians, 0, 1)[:, None].astype(np.float32)
    return residuals / np.sqrt(flat + depth * np.fmax(deep - flat, 0))
