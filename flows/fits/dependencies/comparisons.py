"""The fits of the `screens` section that need only its profiles."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import primary_profiles, screened_lines
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.confidence.norm_lrt import norm_lrt
from oncomart.ml.dependencies.codependencies import codependencies
from oncomart.ml.dependencies.lineages import compare_lineages


def fit_norm_lrt(fitting: Fitting) -> dict[str, pd.DataFrame]:
    gene_ids, profiles = primary_profiles(fitting)
    ratios = norm_lrt(profiles, fitting.settings, fitting.map)
    fitted = pd.DataFrame({"gene_id": gene_ids, "norm_lrt": ratios}).dropna()
    if fitted.empty:
        raise TooLittleDataError(
            f"no gene varies over {fitting.settings.norm_lrt_min_lines} or more cell lines"
        )
    return {"results.skew_t_ratios": fitted}


def fit_lineages(fitting: Fitting) -> dict[str, pd.DataFrame]:
    return {"results.lineage_tests": _compare_by(fitting, "lineage")}


def fit_diseases(fitting: Fitting) -> dict[str, pd.DataFrame]:
    return {"results.disease_tests": _compare_by(fitting, "disease")}


def _compare_by(fitting: Fitting, column: str) -> pd.DataFrame:
    lines = screened_lines(fitting).merge(fitting.frame("scores.line_controls"), "left", "model_id")
    groups, cutoffs = lines[column], lines["dependency_cutoff"].to_numpy("float32")
    patients = pd.factorize(lines["patient"])[0]
    tests = compare_lineages(
        *primary_profiles(fitting), groups, cutoffs, fitting.settings, fitting.map, patients
    )
    if lines["dependency_cutoff"].isna().all():
        tests = tests.assign(n_dependent=None, n_other_dependent=None)
    return tests


def fit_codependencies(fitting: Fitting) -> dict[str, pd.DataFrame]:
    correlates = codependencies(*primary_profiles(fitting), fitting.settings, fitting.map)
    return {"results.gene_correlates": correlates}
