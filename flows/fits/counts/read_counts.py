"""A lab's own screens: from read counts to effects, quality and hits."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from oncomart.flows.fits.counts.libraries import libraries
from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.counts.effects import LibraryFit, fit_library
from oncomart.ml.counts.hits import call_hits
from oncomart.ml.counts.library import is_stand_in
from oncomart.ml.counts.quality import LateReferenceError
from oncomart.ml.counts.selectivity import compare_with_public
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.screens.blocks import as_lists

COPIES = "intermediate.own_copy_numbers"
PUBLIC, AXIS = "intermediate.public_profiles", "intermediate.model_axis"
REPLICATES_QUOTED = 6


def fit_read_counts(fitting: Fitting) -> None:
    settings = fitting.settings.counts
    axis = fitting.frame(f"select model_id from {AXIS} order by position")["model_id"]
    genes, profiles = fitting.matrix(PUBLIC, "effects", ("gene_id",), "dataset = 'primary'")
    public = pd.DataFrame(profiles, genes["gene_id"], axis if len(genes) else None)
    by_line = fitting.frame(COPIES).set_index("gene_id").groupby("model_id")["copies"]
    copies, typical = dict(iter(by_line)), public.median(axis=1)
    try:
        fits = [
            fit_library(library, copies, typical, settings, fitting.map)
            for library in libraries(fitting)
        ]
    except LateReferenceError as error:
        raise InputError(*error.args) from None

    quality = pd.concat([own.quality for own in fits])
    quality = quality.assign(passes=quality["reason"].isna()).replace({"condition": {"": None}})
    fitting.write("scores.screen_quality", quality)
    fits = [own for own in fits if len(own.effects)]
    if not fits:
        replicates = quality[quality["level"] == "replicate"]
        raise TooLittleDataError(_why_no_effects(replicates))
    effects = pd.concat([own.effects for own in fits], ignore_index=True)
    hits, effects = call_hits(effects), effects[~is_stand_in(effects)]
    fitting.write("core.screen_effects", effects)
    fitting.write("results.line_hits", hits.assign(is_hit=hits["fdr"] <= settings.hit_fdr))
    fitting.write("results.own_selectivity", compare_with_public(effects, public, settings))
    profiles = hits.pivot(index="gene_id", columns="model_id", values="effect")
    dataset = "primary" if public.empty else "own"
    labels = profiles.index.to_frame().assign(dataset=dataset)
    fitting.write("results.own_profiles", _along(axis, labels, profiles))
    for guides, lfcs in _guides(fits):
        fitting.write("results.own_guides", _along(axis, guides.assign(dataset=dataset), lfcs))


def _why_no_effects(replicates: pd.DataFrame) -> str:
    controls = replicates[replicates["is_control_arm"]]
    if controls["reason"].isna().any():
        return "gene effects need a plasmid or day-0 sample. The arms are compared without one"
    figures = [
        f"{row.replicate} has {row.reads_per_guide:.0f} reads per guide"
        + ("" if np.isnan(row.nnmd) else f" and an NNMD of {row.nnmd:.1f}")
        for row in controls.head(REPLICATES_QUOTED).itertuples()
    ]
    reasons = "; ".join(controls["reason"].unique())
    return f"no replicate passes: {reasons}. {', '.join(figures)}. See scores.screen_quality"


def _guides(fits: list[LibraryFit]) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Two libraries may give one name to different guides, which then carry the library's too."""
    names = pd.concat([own.guides["guide"] for own in fits])
    for own in fits:
        guides = own.guides[~is_stand_in(own.guides)].assign(library=own.effects["library"][0])
        is_shared = guides["guide"].isin(names[names.duplicated()])
        guides.loc[is_shared, "guide"] += " (" + guides["library"] + ")"
        yield guides, own.lfcs.loc[guides.index]


def _along(axis: pd.Series, labels: pd.DataFrame, by_line: pd.DataFrame) -> pa.Table:
    values = as_lists(by_line.reindex(columns=axis).to_numpy(np.float32))
    return pa.Table.from_pandas(labels, preserve_index=False).append_column("profile", values)
