"""Whether a score made without a dataset ranks first the profiles that this dataset reproduces."""

import numpy as np
import pandas as pd

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.screens.blocks import blocks_of, standardised

MIN_LINES, MIN_GENES = 5, 30
RESAMPLES, RESAMPLES_PER_BLOCK = 2000, 100
BOUNDS = (0.025, 0.975)
# The feature and the label rules through which each dataset enters confidence.
USES = {
    "second_crispr": ("score_consistency", ["other_datasets_disagree"]),
    "rnai": ("rnai_consistency", ["other_datasets_disagree", "rnai_agrees"]),
}


def without_dataset(genes: pd.DataFrame, rules: pd.DataFrame, dataset: str) -> pd.DataFrame:
    """The features and the labels that `genes` would have in a release without the dataset."""
    if dataset not in USES:
        return genes
    feature, its_rules = USES[dataset]
    rules = rules[~rules["rule"].isin(its_rules)]
    is_suspect, is_rescued = (
        genes["gene_id"].isin(rules.loc[rules["kind"] == kind, "gene_id"])
        for kind in ("suspect", "rescue")
    )
    labels = is_suspect.map({False: "good", True: "bad"}).mask(is_suspect & is_rescued)
    return genes.assign(**{feature: np.nan}, training_label=labels)


def replication(first: np.ndarray, second: np.ndarray) -> pd.DataFrame:
    """Each pair of rows' Pearson `agreement` over its `n_models` shared lines."""
    is_shared = np.isfinite(first) & np.isfinite(second)
    a, b = (standardised(np.where(is_shared, side, np.nan)) for side in (first, second))
    n = is_shared.sum(axis=1)
    is_measured = (n >= MIN_LINES) & a.any(axis=1) & b.any(axis=1)
    if is_measured.sum() < MIN_GENES:
        raise TooLittleDataError(
            f"{is_measured.sum()} genes vary over {MIN_LINES} shared cell lines, "
            f"and {MIN_GENES} are needed"
        )
    r = np.einsum("ij,ij->i", a, b, dtype=np.float64) / np.maximum(n, 1)
    return pd.DataFrame({"agreement": r, "n_models": n})[is_measured]


def validate(predictors: pd.DataFrame, agreement: pd.Series, seed: int) -> pd.DataFrame:
    """Each predictor's Spearman correlation with `agreement`, and the first one's lead over it.

    The 95% intervals come from resampling genes, with their ranks. A gap takes the median, and a
    predictor with one value is left out.
    """
    predictors = predictors.loc[:, predictors.round(12).nunique() > 1]
    ranks = predictors.fillna(predictors.median()).rank(pct=True).to_numpy()
    target, genes = agreement.rank(pct=True).to_numpy()[:, None], len(agreement)

    def correlations(weights: np.ndarray) -> np.ndarray:
        x, y = weights @ ranks, weights @ target
        variances = (weights @ ranks**2 - x**2) * (weights @ target**2 - y**2)
        return (weights @ (ranks * target) - x * y) / np.sqrt(np.maximum(variances, 1e-18))

    generator = np.random.default_rng(seed)
    observed = correlations(np.full((1, genes), 1 / genes))[0]
    resampled = np.vstack(
        [
            # Rubin's Bayesian bootstrap: no gene's weight is 0, so no resample is constant.
            correlations(generator.dirichlet(np.ones(genes), block.stop - block.start))
            for block in blocks_of(RESAMPLES, RESAMPLES_PER_BLOCK)
        ]
    )
    low, high = np.quantile(resampled, BOUNDS, axis=0)
    lead_low, lead_high = np.quantile(resampled[:, :1] - resampled, BOUNDS, axis=0)
    leads = pd.DataFrame(
        {
            "lead": observed[0] - observed,
            "lead_low": lead_low,
            "lead_high": lead_high,
            "verdict": np.select([lead_low > 0, lead_high < 0], ["better", "worse"], "level"),
        }
    )
    own = {"spearman": observed, "spearman_low": low, "spearman_high": high}
    return pd.DataFrame({"predictor": predictors.columns, "n_genes": genes, **own}).join(leads[1:])
