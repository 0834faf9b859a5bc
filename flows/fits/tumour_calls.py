"""The per-sample subtype model and its controls."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.genome_inputs import LOAD_TABLES, read_loads, read_samples, read_windows
from oncomart.flows.fitting import Fitting, fit
from oncomart.ml.subtypes.cohort import Cohort, make_cohort
from oncomart.ml.subtypes.splits import make_splits
from oncomart.ml.subtypes.tumour_features import TumourFeatures, describe_calls, describe_table
from oncomart.ml.subtypes.tumour_study import call_all, hold_out

CONTEXTS = "select sample_id, context as feature, mutations as value from core.sample_contexts"


@fit(
    "tumour_calls",
    "genomes",
    reads=(*LOAD_TABLES, "features.mutation_types", "core.sample_contexts", "core.sample_features"),
)
def call_tumours(fitting: Fitting) -> dict[str, pd.DataFrame]:
    settings = fitting.settings
    cohort = make_cohort(read_samples(fitting), settings.min_donors)
    splits = make_splits(cohort, settings.splits, fitting.seed)
    true = [split for split in splits if not split.is_permuted]
    permuted = [split for split in splits if split.is_permuted]

    of_calls, of_masked_calls = _describe_calls(fitting, cohort)
    contexts = describe_table(_wide(fitting.frame(CONTEXTS), cohort).fillna(0))
    given = describe_table(_wide(fitting.frame("core.sample_features"), cohort))
    full = of_calls.plus(contexts + given)
    models = {
        "full": (full, true),
        "permuted": (full, permuted),
        "burden_only": (TumourFeatures(full.burden), true),
        "immunoglobulin_masked": (of_masked_calls.plus(contexts + given), true),
    }
    if given:
        models["without_sample_features"] = (of_calls.plus(contexts), true)
    tables = {
        "results.holdout_calls": pd.concat(
            hold_out(cohort, sides, features, fitting.map, f"{model} model").assign(model=model)
            for model, (features, sides) in models.items()
        ),
        "scores.subtype_predictions": call_all(cohort, full, fitting.seed, fitting.map),
    }
    return {
        name: calls.assign(is_unlike_any=calls["typicality"] <= settings.unlike_any_rate)
        for name, calls in tables.items()
    }


def _describe_calls(fitting: Fitting, cohort: Cohort) -> tuple[TumourFeatures, TumourFeatures]:
    """The features of all autosomal calls, and of those outside the immunoglobulin loci."""
    windows, n_samples = read_windows(fitting), len(cohort.sample_ids)
    loads = read_loads(fitting, (n_samples, len(windows)))
    counts = fitting.frame("features.mutation_types")
    outside = np.flatnonzero(~windows["is_immunoglobulin"])
    return (
        describe_calls(loads, windows, counts),
        describe_calls(
            loads.within(outside), windows.iloc[outside], counts[~counts["is_immunoglobulin"]]
        ),
    )


def _wide(values: pd.DataFrame, cohort: Cohort) -> pd.DataFrame:
    table = values.pivot(index="sample_id", columns="feature", values="value")
    return table.reindex(cohort.sample_ids).astype(float)
