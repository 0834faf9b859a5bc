"""The full and the related model of every screened gene."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import (
    line_features,
    primary_profiles,
    screened_lines,
)
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.predictability import Targets, predictability, related_rows
from oncomart.ml.confidence.screening import FoldedFeatures, fold_features, patient_folds
from oncomart.ml.screens.reasons import too_few_lines


def fit_predictability(fitting: Fitting) -> dict[str, pd.DataFrame]:
    settings = fitting.settings
    gene_ids, profiles = primary_profiles(fitting)
    lines = np.flatnonzero(~np.isnan(profiles).all(axis=0))
    if len(lines) < settings.predictability_min_lines:
        raise TooLittleDataError(too_few_lines(settings.predictability_min_lines, len(lines)))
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
    # The publication's features, of which disease is none.
    labels, matrices = line_features(fitting, "kind != 'disease'")
    patients = screened_lines(fitting)["patient"].iloc[lines].tolist()
    folds = patient_folds(patients, fitting.settings.predictability_folds, fitting.seed)
    return labels, fold_features(matrices, lines, folds)
