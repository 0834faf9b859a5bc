"""The per-sample subtype model: its controls, every sample's verdict, and the stored models."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.subtypes import tumours
from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.batches import compare_with_batch, predict_from_batch
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.experts import MIN_TESTED_DONORS
from oncomart.ml.subtypes.places import STRIDE
from oncomart.ml.subtypes.splits import Split, make_splits
from oncomart.ml.subtypes.storage import to_bytes
from oncomart.ml.subtypes.tumour_features import Tumours
from oncomart.ml.subtypes.tumour_model import Model
from oncomart.ml.subtypes.tumour_study import FINAL, TumourStudy, call_all, evaluate
from oncomart.ml.subtypes.verdicts import NO_SKILL, Judge

# From here on the batch explains more of the accuracy than all else does.
MAX_BATCH_SHARE = 0.5


def call_tumours(fitting: Fitting) -> dict[str, pd.DataFrame]:
    settings = tumours.Settings.model_validate(fitting.settings, from_attributes=True)
    study = _read_study(fitting, settings)
    copies, warnings = study.copies(), []

    n_splits = fitting.settings.splits_of(study.labelled.n_samples)
    splits = make_splits(study.cohort, n_splits, fitting.seed)
    for held_out in evaluate(study, copies, _immunoglobulin_loci(fitting), splits, fitting.map):
        fitting.write("results.holdout_calls", held_out)
        if len(full := held_out[held_out["model"] == "full"]):
            warnings += _check_batches(fitting, study, splits, full)

    verdicts, models = call_all(study, copies, fitting.map)
    if n_guesses := verdicts.calls["reason"].str.endswith(NO_SKILL).sum():
        fitting.skip("subtype calls", f"{n_guesses:,} samples get none, since {NO_SKILL}.")
    _note_unused_sources(fitting, models[FINAL], copies.plain)
    for fold, model in models.items():
        fitting.save(tumours.model_file(fold), to_bytes(model))
    record = tumours.Record(
        version=tumours.MODEL_VERSION,
        settings=settings,
        assay=study.judge.assay,
        columns={name: list(table.columns) for name, table in study.labelled.tables.items()},
        sources=list(models[FINAL].experts),
        warnings=warnings,
    )
    fitting.save(tumours.RECORD, record.model_dump_json(indent=1).encode())
    flags = verdicts.calls[["sample_id", "typicality", "is_unlike_any"]]
    flags = flags.assign(is_out_of_fold=verdicts.calls["fold"] >= 0)
    return {
        "results.verdicts": verdicts.calls,
        "scores.subtype_predictions": verdicts.probabilities.merge(flags),
    }


def _read_study(fitting: Fitting, settings: tumours.Settings) -> TumourStudy:
    samples = tumours.read_samples(fitting.frame)
    tables = tumours.read_tables(fitting.frame, samples["sample_id"])
    calls, atlas = tumours.with_events(fitting.frame, *tumours.read_calls(fitting.frame, tables))
    samples, assay = Assay.screen(tumours.mark_panels(samples, calls, atlas), settings.min_calls)
    cohort = make_cohort(samples, settings.min_donors)
    judge = Judge(samples, assay, settings.rules, atlas)
    return TumourStudy.of(cohort, assay.on_target(calls), judge, fitting.seed)


def _check_batches(
    fitting: Fitting, study: TumourStudy, splits: list[Split], full: pd.DataFrame
) -> list[str]:
    """Publishes what the batch alone explains, and returns the warning if that is too much."""
    batches = study.judge.samples["batch"]
    if batches.isna().all():
        return []
    true = [split for split in splits if not split.is_permuted]
    by_batch = predict_from_batch(study.cohort, batches, true, study.judge.rules.min_probability)
    fitting.write("results.holdout_calls", by_batch)
    effect = compare_with_batch(full, by_batch)
    fitting.write("scores.subtype_batch_effect", pd.DataFrame([effect]))
    if not effect["share_explained"] > MAX_BATCH_SHARE:
        return []
    warning = (
        f"the batch alone predicts the subtype of {effect['batch_accuracy']:.0%} of held-out "
        f"tumours, against {effect['accuracy']:.0%} for the model, so the model may be telling "
        "batches apart rather than subtypes (see scores.subtype_batch_effect)"
    )
    fitting.warn("genomes.samples", "batch", warning)
    return [warning]


def _note_unused_sources(fitting: Fitting, model: Model, cohort: Tumours) -> None:
    needed = f"{MIN_TESTED_DONORS} tested donors"
    for name in cohort.sources:
        step = f"subtype evidence from {name}"
        if name not in model.experts:
            fitting.skip(step, f"Fewer than two subtypes have {needed}.")
        elif len(untested := model.subtypes[model.experts[name].shares == 0]):
            fitting.skip(step, f"It says nothing of {', '.join(untested)}, for want of {needed}.")


def _immunoglobulin_loci(fitting: Fitting) -> np.ndarray:
    first = f"(chrom::bigint - 1) * {STRIDE}"
    loci = fitting.frame(
        f"select {first} + start_pos, {first} + end_pos "
        "from features.study_windows where is_immunoglobulin"
    )
    return loci.to_numpy().T
