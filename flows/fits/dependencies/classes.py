"""Each line's controls, and what follows from them: dependent lines, classes and spread."""

import numpy as np
import pyarrow as pa

from oncomart.flows.fits.fitting import PROFILES_PER_BATCH, Fitting
from oncomart.flows.fits.screens.profiles import CONTEXTS, measured_profiles
from oncomart.ml.confidence.reliability import spreads
from oncomart.ml.dependencies.classes import classify
from oncomart.ml.dependencies.lines import (
    Controls,
    dependency_probabilities,
    quality_covariates,
    screen_lines,
)
from oncomart.ml.screens.blocks import blocks_of

# How a line grows is biology as much as it is a batch: blood cancers grow in suspension.
QUALITY = "kind = 'confounder' and not starts_with(source, 'growth_pattern=')"


def fit_dependencies(fitting: Fitting) -> None:
    gene_ids, profiles = measured_profiles(fitting)
    model_ids = fitting.frame("from intermediate.model_axis order by position")["model_id"].tolist()
    listed = fitting.frame("intermediate.scale_controls").set_index("gene_id")["is_essential"]
    listed = listed.reindex(gene_ids)
    given = Controls(listed.isin([False]).to_numpy(), listed.isin([True]).to_numpy())
    scale = fitting.frame("from core.matrix_scales where dataset = 'primary' and not is_on_scale")
    scale_fault = next(iter(scale["note"]), None)

    lines, controls = screen_lines(profiles, model_ids, given, fitting.settings, scale_fault)
    measured = lines.assign(model_id=model_ids)[np.isfinite(profiles).any(axis=0)]
    fitting.write("scores.line_controls", measured)
    fitting.write("results.unused_lines", measured[~measured["is_used"]])
    if len(faulty := measured.dropna(subset="reason")):
        fitting.skip(
            "dependency_probability",
            f"{len(faulty)} of {len(measured)} cell lines have none (scores.line_controls), such "
            f"as {faulty['model_id'].iloc[0]}: {faulty['reason'].iloc[0]}",
        )
    profiles[:, ~lines["is_used"].to_numpy()] = np.nan
    for block in blocks_of(len(gene_ids), PROFILES_PER_BATCH):
        chances = _lists(dependency_probabilities(profiles[block], lines).round(3))
        rows = pa.table({"gene_id": gene_ids[block], "probabilities": chances})
        fitting.write("results.dependency_profiles", rows)

    confounders = fitting.matrix(CONTEXTS, "measurements", ("source",), QUALITY)[1]
    covariates = quality_covariates(lines, confounders)
    rows = pa.table({"component": range(len(covariates)), "loadings": _lists(covariates)})
    fitting.write("results.quality_covariates", rows)
    genes = classify(profiles, lines, controls, covariates, fitting.settings)
    genes = genes.join(spreads(profiles, controls.is_nonessential, covariates))
    fitting.write("results.unused_lines", measured[~measured["is_used"]])
    if len(faulty) == len(measured):
        genes["class_reason"] = f"no cell line can be judged: {faulty['reason'].mode()[0]}"
    fitting.write("results.gene_classes", genes.assign(gene_id=gene_ids))
    if genes["dependency_class"].isna().all():
        fitting.skip("dependency_class", genes["class_reason"].mode()[0])


def _lists(rows: np.ndarray) -> pa.Array:
    offsets = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    return pa.ListArray.from_arrays(offsets, rows.ravel())
