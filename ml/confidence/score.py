"""The confidence score: the publication's logistic regression, and terms for replication."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit, ndtri

from oncomart.ml.screens.blocks import seed_for
from oncomart.ml.screens.settings import ScreensSettings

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
# Fixed and equal. The labels cannot fit them: they mark off-target profiles, which spread widely.
ADDED_WEIGHTS = {"spread": 0.75, "guide_reliability": 0.75}
# The labels rest on a few noisy lines, and weights fitted to them make these four predict
# replication worse. So confidence gives them half of their published weights.
FIXED_WEIGHTS = ADDED_WEIGHTS | {
    feature: PUBLISHED_WEIGHTS[feature] / 2
    for feature in (
        "norm_lrt",
        "predictability",
        "top_feature_importance",
        "top_feature_confounder",
    )
}
# The log-odds that a gene loses if no line expresses it.
UNEXPRESSED_PENALTY = 0.5
# Over this many lines, a correlation of 0.3 is two standard errors: half of the evidence is in.
HALF_EVIDENCE_LINES = 50
THIN_SCREEN_WEIGHT = 1.5
FEATURES = [*PUBLISHED_WEIGHTS, *ADDED_WEIGHTS]
FOLDS = 5
# Newton's last step is one that promises less log-probability than this.
TOLERANCE = 1e-9
# A feature whose values differ by less than this differs only by rounding.
MIN_SPREAD = 1e-9


@dataclass(frozen=True)
class Scores:
    genes: pd.DataFrame
    """`confidence` with its interval, and `published_confidence`."""
    terms: pd.DataFrame
    contributions: pd.DataFrame
    """Genes x features: with the intercept, they add up to the logit of `confidence`."""


def score_genes(genes: pd.DataFrame, settings: ScreensSettings, seed: int) -> Scores:
    """Both confidences. No gene is scored with weights that were fitted on its own label.

    `genes` has `gene_id`, every feature, the added ones' standard errors (`..._se`),
    `unexpressed_share`, `is_unexpressed_effect`, `lines_screened`, `training_label` and
    `is_unexpressed_dependent`.
    """
    features = genes[FEATURES].astype(float)
    filled = features.fillna(features.median())
    # Else a feature that few genes have would put those genes hundreds of SDs out.
    sd = np.maximum(filled.std(ddof=0), features.std(ddof=0) / 2).where(lambda sd: sd > MIN_SPREAD)
    scaled = ((filled - filled.mean()) / sd).fillna(0)
    design = np.column_stack([np.ones(len(genes)), scaled[list(PUBLISHED_WEIGHTS)].to_numpy()])
    centre = np.array([0, *PUBLISHED_WEIGHTS.values()])
    prior_sd = np.array([settings.intercept_prior_sd, *[settings.prior_sd] * len(centre[1:])])
    is_good = genes["training_label"].isin(["good"]).to_numpy()
    weights = label_weights(genes, settings.unexpressed_total_weight)
    fitted = fit_logistic(design, is_good, weights, centre, prior_sd)

    folds = np.array([seed_for(seed, str(gene)) % FOLDS for gene in genes["gene_id"]])
    slopes = np.empty((len(genes), len(centre)))
    for fold in range(FOLDS):
        is_training = folds != fold
        own = label_weights(genes[is_training], settings.unexpressed_total_weight)
        slopes[folds == fold] = fit_logistic(
            design[is_training], is_good[is_training], own, centre, prior_sd
        )
    # One intercept serves all genes: a fold's own would only rank them by their fold.
    published = fitted[0] + (design * slopes)[:, 1:].sum(axis=1)
    added = pd.Series(ADDED_WEIGHTS)
    contributions = scaled[list(PUBLISHED_WEIGHTS)] * slopes[:, 1:]
    fixed = pd.Series(FIXED_WEIGHTS)
    contributions[fixed.index] = scaled[fixed.index] * fixed
    contributions = contributions.join(_penalties(genes, contributions[fixed.index].sum(axis=1)))
    logit = fitted[0] + contributions.sum(axis=1)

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
    # The same few lines move both added features, so their errors add up in full.
    errors = genes[added.index + "_se"].astype(float).set_axis(added.index, axis=1)
    from_lines = (errors * added / sd[added.index]).sum(axis=1)
    bounds = [(1 - settings.interval_level) / 2, (1 + settings.interval_level) / 2]
    is_fitted = ~np.isin(["intercept", *PUBLISHED_WEIGHTS], list(FIXED_WEIGHTS))
    from_labels = (design[:, is_fitted] @ refits[:, is_fitted].T).std(axis=1)
    margin = ndtri(bounds[1]) * np.hypot(from_lines, from_labels)
    scores = genes[["gene_id"]].assign(
        confidence=expit(logit),
        confidence_low=expit(logit - margin),
        confidence_high=expit(logit + margin),
        published_confidence=expit(published),
    )
    low, high = np.quantile(refits, bounds, axis=0)
    terms = pd.DataFrame(
        {"weight": [*fitted, *added], "weight_low": [*low, *added], "weight_high": [*high, *added]},
        index=pd.Index(["intercept", *FEATURES]),
    )
    terms.loc[features.columns[features.count() == 0]] = np.nan
    terms = terms.assign(
        published_weight=pd.Series(PUBLISHED_WEIGHTS),
        n_genes_measured=features.count().astype("Int64"),
        fill_value=features.median(),
        mean=filled.mean(),
        sd=sd,
        fixed_weight=fixed,
    )
    return Scores(scores, terms.reset_index(names="feature"), contributions)


def _penalties(genes: pd.DataFrame, earned: pd.Series) -> pd.DataFrame:
    """What a gene loses for depletion in unexpressing lines, and for having few of the lines.

    `earned` is what its profile adds to the logit. An off-target profile spreads widely too, so
    an unexpressed effect gives all of that back, and pays the penalty a second time.
    """
    share, n_lines = genes["unexpressed_share"].astype(float), genes["lines_screened"].astype(float)
    is_artefact = genes["is_unexpressed_effect"].isin([True])
    lost = UNEXPRESSED_PENALTY * share.fillna(0)
    lost += is_artefact * (UNEXPRESSED_PENALTY + earned.clip(lower=0))
    evidence = n_lines / (n_lines + HALF_EVIDENCE_LINES)
    return pd.DataFrame(
        {
            "unexpressed_share": 0 - lost,
            "lines_screened": THIN_SCREEN_WEIGHT * np.log(evidence / evidence.max()),
        }
    )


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
