"""Gene confidence, and its test against each dataset that it is made without."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import EFFECTS, primary_profiles
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.caution import cautions
from oncomart.ml.confidence.reliability import MIN_LINES
from oncomart.ml.confidence.score import score_genes
from oncomart.ml.confidence.validation import replication, validate, without_dataset

# Features are standardised over the genes, and the score only ranks them.
MIN_GENES = 30
BASELINES = """
    select gene_id, sd_effect as spread, -mean_effect as mean_effect,
        guide_consistency_mean as guide_agreement, guide_correlation
    from features.effect_summaries join features.confidence_features using (gene_id)
"""


def _scorable_genes(fitting: Fitting) -> pd.DataFrame:
    genes = fitting.frame(
        "from features.confidence_features join features.training_labels using (gene_id) "
        "where spread is not null order by gene_id"
    )
    if len(genes) < MIN_GENES:
        raise TooLittleDataError(
            f"it ranks genes, and needs {MIN_GENES} that vary over {MIN_LINES} distinct cell lines "
            "with a usable screen"
        )
    return genes


def fit_confidence(fitting: Fitting) -> dict[str, pd.DataFrame]:
    genes = _scorable_genes(fitting)
    scores = score_genes(genes, fitting.settings, fitting.seed)
    published = scores.genes["published_confidence"]
    flags, fault = cautions(genes.assign(published_confidence=published), fitting.settings)
    if fault:
        fitting.skip("needs_caution", f"{fault}. Only unexpressed effects get a caution")
    contributions = scores.contributions.assign(gene_id=genes["gene_id"])
    return {
        "results.confidence_scores": scores.genes.join(flags),
        "results.confidence_contributions": contributions.melt("gene_id", var_name="feature"),
        "scores.confidence_weights": scores.terms,
    }


def validate_confidence(fitting: Fitting) -> None:
    genes, rules = _scorable_genes(fitting), fitting.frame("features.fired_rules")
    labels, others = fitting.matrix(
        EFFECTS, "effects", ("dataset", "gene_id"), "dataset != 'primary'"
    )
    if labels.empty:
        raise TooLittleDataError("the release has no second CRISPR or RNAi dataset to test it on")
    gene_ids, profiles = primary_profiles(fitting)
    baselines = fitting.frame(BASELINES).set_index("gene_id")
    for dataset, rows in labels[labels["gene_id"].isin(genes["gene_id"])].groupby("dataset"):
        own = profiles[pd.Index(gene_ids).get_indexer(rows["gene_id"])]
        try:
            agreed = replication(own, others[rows.index])
        except TooLittleDataError as reason:
            fitting.skip(f"confidence_validation on {dataset}", str(reason))
            continue
        blind = without_dataset(genes, rules, str(dataset))
        scores = score_genes(blind, fitting.settings, fitting.seed).genes.set_index("gene_id")
        predictors = scores[["confidence", "published_confidence"]].join(baselines)
        tested = predictors.loc[rows["gene_id"].iloc[agreed.index]]
        found = validate(tested, agreed["agreement"], fitting.seed)
        n_models = int(agreed["n_models"].median())
        fitting.write(
            "scores.confidence_validation", found.assign(dataset=dataset, n_models=n_models)
        )
