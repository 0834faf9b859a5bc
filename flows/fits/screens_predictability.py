"""The full and the related model of every screened gene."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.screens_profiles import LINES, PROFILES, primary_profiles, screened_lines
from oncomart.flows.fitting import Fitting, fit
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.predictability import Targets, predictability, related_rows
from oncomart.ml.confidence.screening import FoldedFeatures, fold_features, patient_folds

OMICS, CONTEXTS = "features.omics_profiles", "features.context_profiles"


@fit(
    "predictability",
    "screens",
    reads=(PROFILES, OMICS, CONTEXTS, "features.related_partners", *LINES),
)
def fit_predictability(fitting: Fitting) -> dict[str, pd.DataFrame]:
    settings = fitting.settings
    gene_ids, profiles = primary_profiles(fitting)
    lines = np.flatnonzero(~np.isnan(profiles).all(axis=0))
    if len(lines) < settings.predictability_min_lines:
        raise TooLittleDataError(
            f"{len(lines)} cell lines are screened, "
            f"and {settings.predictability_min_lines} are needed"
        )
    labels, features = _features(fitting, lines)
    partners = fitting.frame("features.related_partners")
    targets = Targets(
        gene_ids, profiles, related_rows(gene_ids, labels["feature_gene_id"], partners)
    )
    accuracy, top = predictability(targets, features, settings, fitting.seed, fitting.map)
    if accuracy.empty:
        raise TooLittleDataError("no feature separates the cell lines of any gene across patients")
    return {
        "results.profile_models": accuracy,
        "results.profile_predictors": top.join(labels, on="feature_row"),
    }


def _features(fitting: Fitting, lines: np.ndarray) -> tuple[pd.DataFrame, FoldedFeatures]:
    omics_labels, omics = fitting.matrix(OMICS, "measurements", ("kind", "source", "gene_id"))
    context_labels, contexts = fitting.matrix(CONTEXTS, "measurements", ("kind", "source"))
    labels = pd.concat([omics_labels, context_labels], ignore_index=True)
    if labels.empty:
        raise TooLittleDataError(
            "the release has no omics, lineages or confounders to predict from"
        )
    patients = screened_lines(fitting)["patient"].iloc[lines].tolist()
    folds = patient_folds(patients, fitting.settings.predictability_folds, fitting.seed)
    features = fold_features([omics, contexts], lines, folds)
    return labels.rename(columns={"gene_id": "feature_gene_id"}), features
