"""The fits of the `screens` section."""

import pandas as pd

from oncomart.flows.fits.screens_profiles import LINES, PROFILES, primary_profiles, screened_lines
from oncomart.flows.fitting import Fitting, fit
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.codependencies import codependencies
from oncomart.ml.confidence.lineages import compare_lineages
from oncomart.ml.confidence.norm_lrt import norm_lrt
from oncomart.ml.confidence.score import PUBLISHED_WEIGHTS, score_genes


@fit("norm_lrt", "screens", reads=(PROFILES,))
def fit_norm_lrt(fitting: Fitting) -> dict[str, pd.DataFrame]:
    gene_ids, profiles = primary_profiles(fitting)
    ratios = norm_lrt(profiles, fitting.settings, fitting.map)
    fitted = pd.DataFrame({"gene_id": gene_ids, "norm_lrt": ratios}).dropna()
    if fitted.empty:
        raise TooLittleDataError(
            f"no gene varies over {fitting.settings.norm_lrt_min_lines} or more cell lines"
        )
    return {"results.skew_t_ratios": fitted}


@fit("confidence", "screens", reads=("features.confidence_features", "features.training_labels"))
def fit_confidence(fitting: Fitting) -> dict[str, pd.DataFrame]:
    genes = fitting.frame(
        "from features.confidence_features join features.training_labels using (gene_id) "
        "order by gene_id"
    )
    if genes[list(PUBLISHED_WEIGHTS)].isna().all(axis=None):
        raise TooLittleDataError("no gene has any of the nine features")
    scores, terms = score_genes(genes, fitting.settings, fitting.seed)
    n_bad, needed = (genes["training_label"] == "bad").sum(), fitting.settings.caution_min_bad_genes
    if n_bad < needed:
        fitting.skip("needs_caution", f"{n_bad} genes are labelled bad, and {needed} are needed")
    return {"results.confidence_scores": scores, "scores.confidence_weights": terms}


@fit("lineages", "screens", reads=(PROFILES, *LINES))
def fit_lineages(fitting: Fitting) -> dict[str, pd.DataFrame]:
    lineages = screened_lines(fitting)["lineage"]
    tests = compare_lineages(*primary_profiles(fitting), lineages, fitting.settings, fitting.map)
    return {"results.lineage_tests": tests}


@fit("codependencies", "screens", reads=(PROFILES,))
def fit_codependencies(fitting: Fitting) -> dict[str, pd.DataFrame]:
    correlates = codependencies(*primary_profiles(fitting), fitting.settings, fitting.map)
    return {"results.gene_correlates": correlates}
