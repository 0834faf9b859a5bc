"""The confidence score: a weighted logistic regression, pulled towards the published weights."""

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit

from oncomart.ml.confidence.settings import ScreensSettings

# On standardised features, from DepMap's Cancer Data Science blog (2020).
PUBLISHED_WEIGHTS = {
    "guide_consistency_mean": 0.312,
    "guide_consistency_max": -0.129,
    "unique_guides": 0.082,
    "score_consistency": 0.733,
    "rnai_consistency": 0.338,
    "norm_lrt": 0.113,
    "predictability": 0.214,
    "top_feature_importance": 0.005,
    "top_feature_confounder": -0.028,
}
# Newton's last step is one that promises less log-probability than this.
TOLERANCE = 1e-9
# A feature whose values differ by less than this differs only by rounding.
MIN_SPREAD = 1e-9


def score_genes(
    genes: pd.DataFrame, settings: ScreensSettings, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each gene's confidence with its interval, and the model's terms.

    `genes` has `gene_id`, the nine features, `training_label` and `is_unexpressed_dependent`.
    """
    measured = genes[list(PUBLISHED_WEIGHTS)].astype(float).dropna(axis=1, how="all")
    filled = measured.fillna(measured.median())
    spread = filled.std(ddof=0).where(lambda sd: sd > MIN_SPREAD)
    scaled = ((filled - filled.mean()) / spread).fillna(0)
    design = np.column_stack([np.ones(len(genes)), scaled.to_numpy(float)])
    centre = np.array([0, *(PUBLISHED_WEIGHTS[name] for name in measured)], float)
    prior_sd = np.array([settings.intercept_prior_sd, *[settings.prior_sd] * measured.shape[1]])

    is_good = genes["training_label"].isin(["good"]).to_numpy()
    weights = label_weights(genes, settings.unexpressed_total_weight)
    fitted = fit_logistic(design, is_good, weights, centre, prior_sd)

    generator = np.random.default_rng(seed)
    # The prior is redrawn too: with few labels it carries the fit, and resampling those labels
    # alone would claim the narrowest interval where least is known.
    refits = np.array(
        [
            fit_logistic(
                design,
                is_good,
                weights * _resample(is_good, weights > 0, generator),
                generator.normal(centre, prior_sd),
                prior_sd,
            )
            for _ in range(settings.interval_resamples)
        ]
    )
    bounds = [(1 - settings.interval_level) / 2, (1 + settings.interval_level) / 2]
    low, high = expit(np.quantile(design @ refits.T, bounds, axis=1))
    confidence = expit(design @ fitted)
    scores = genes[["gene_id"]].assign(
        confidence=confidence,
        confidence_low=np.minimum(low, confidence),
        confidence_high=np.maximum(high, confidence),
    )
    weight_low, weight_high = np.quantile(refits, bounds, axis=0)
    terms = pd.DataFrame(
        {"weight": fitted, "weight_low": weight_low, "weight_high": weight_high},
        index=pd.Index(["intercept", *measured]),
    )
    terms = terms.reindex(["intercept", *PUBLISHED_WEIGHTS]).assign(
        published_weight=pd.Series(PUBLISHED_WEIGHTS),
        n_genes_measured=measured.count().reindex(PUBLISHED_WEIGHTS, fill_value=0).astype("Int64"),
        fill_value=measured.median(),
        mean=filled.mean(),
        sd=spread,
    )
    return scores, terms.reset_index(names="feature")


def label_weights(genes: pd.DataFrame, unexpressed_total: float) -> np.ndarray:
    """What DepMap's sampling of labels amounts to on average. Rescued genes weigh nothing."""
    is_bad, is_good = (
        genes["training_label"].isin([label]).to_numpy() for label in ("bad", "good")
    )
    is_unexpressed = is_bad & genes["is_unexpressed_dependent"].to_numpy(bool)
    weights = is_bad.astype(float)
    weights[is_unexpressed] = min(1, unexpressed_total / max(is_unexpressed.sum(), 1))
    weights[is_good] = weights.sum() / max(is_good.sum(), 1)
    return weights


def fit_logistic(
    design: np.ndarray,
    is_good: np.ndarray,
    weights: np.ndarray,
    centre: np.ndarray,
    prior_sd: np.ndarray,
) -> np.ndarray:
    """The most probable coefficients under a Gaussian prior, by Newton's method.

    scikit-learn's penalty has one strength and is centred on zero, so it cannot express this.
    """
    used = weights > 0
    signed, weights = design[used] * np.where(is_good[used], 1, -1)[:, None], weights[used]
    precision = prior_sd**-2.0

    def log_posterior(point: np.ndarray) -> float:
        return weights @ log_expit(signed @ point) - precision @ (point - centre) ** 2 / 2

    point, height = centre, log_posterior(centre)
    while True:
        wrong = expit(-signed @ point)
        gradient = (weights * wrong) @ signed - precision * (point - centre)
        curvature = (signed.T * (weights * wrong * (1 - wrong))) @ signed + np.diag(precision)
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < TOLERANCE:
            return point + step
        while (reached := log_posterior(point + step)) < height:
            step /= 2
        if reached == height:
            return point
        point, height = point + step, reached


def _resample(
    is_good: np.ndarray, is_used: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """How often each gene is drawn when the good and the bad are each resampled."""
    draws = [
        generator.choice(np.flatnonzero(is_used & side), (is_used & side).sum())
        for side in (is_good, ~is_good)
    ]
    return np.bincount(np.concatenate(draws), minlength=len(is_good))
