"""The per-sample subtype model: its controls, every sample's call, and the stored models."""

from dataclasses import replace

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.subtypes import tumours
from oncomart.flows.fits.subtypes.inputs import read_samples
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.splits import make_splits
from oncomart.ml.subtypes.storage import to_bytes
from oncomart.ml.subtypes.tumour_features import STRIDE, Calls, feature_tables
from oncomart.ml.subtypes.tumour_study import TumourStudy, call_all, evaluate
from oncomart.ml.subtypes.verdicts import NO_SKILL, Judge


def call_tumours(fitting: Fitting) -> dict[str, pd.DataFrame]:
    settings, (samples, assay) = fitting.settings, read_samples(fitting)
    cohort = make_cohort(samples, settings.min_donors)
    long_tables = map(fitting.frame, (tumours.CONTEXTS, "core.sample_features"))
    tables = feature_tables(*(tumours.wide(t, samples["sample_id"]) for t in long_tables))
    calls, genes = tumours.read_calls(fitting.frame, assay, tables)
    judge = Judge(samples, assay, settings, genes.to_numpy())
    study = TumourStudy(cohort, calls, judge, fitting.seed)
    copies = study.copies()

    splits = make_splits(cohort, settings.splits_of(len(samples)), fitting.seed)
    masked = replace(study, calls=_outside_immunoglobulins(fitting, calls))
    for held_out in evaluate(study, copies, masked, splits, fitting.map):
        fitting.write("results.holdout_calls", held_out)

    verdicts, models = call_all(study, copies, fitting.map)
    if n_guesses := verdicts.calls["reason"].str.endswith(NO_SKILL).sum():
        fitting.skip("subtype calls", f"{n_guesses:,} samples get none, since {NO_SKILL}.")
    for fold, model in models.items():
        fitting.save(tumours.model_file(fold), to_bytes(model))
    record = tumours.Record(
        settings=settings,
        assay=assay,
        columns={name: list(table.columns) for name, table in tables.items()},
    )
    fitting.save(tumours.RECORD, record.model_dump_json(indent=1).encode())
    flags = verdicts.calls[["sample_id", "typicality", "is_unlike_any"]]
    flags = flags.assign(is_out_of_fold=verdicts.calls["fold"] >= 0)
    return {
        "results.verdicts": verdicts.calls,
        "scores.subtype_predictions": verdicts.probabilities.merge(flags),
    }


def _outside_immunoglobulins(fitting: Fitting, calls: Calls) -> Calls:
    edges = fitting.frame(
        f"select (chrom::bigint - 1) * {STRIDE} + unnest([start_pos, end_pos]) as edge "
        "from features.study_windows where is_immunoglobulin"
    )["edge"]
    return calls.where(np.searchsorted(edges, calls.rows["place"], side="right") % 2 == 0)
