"""Each arm of a lab's own screens against its control arm."""

from collections.abc import Iterator

import pandas as pd

from oncomart.flows.fits.counts.libraries import SAMPLES, libraries
from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.contrasts.contrast import Arms, Contrast, contrast_arms
from oncomart.ml.contrasts.design import CONTRAST, combine_libraries, plan_contrasts
from oncomart.ml.counts.library import Library, is_stand_in

QUALITY = "select file, replicate, reason from scores.screen_quality where level = 'replicate'"


def fit_contrasts(fitting: Fitting) -> None:
    if fitting.frame(f"from {SAMPLES} where has_arms").empty:
        return
    fitted = list(_by_library(fitting))
    if not fitted:
        raise TooLittleDataError("no arm could be compared with its control. See meta.warnings")
    summaries = pd.DataFrame([summary for summary, _ in fitted])
    for key, own in summaries.groupby(CONTRAST, dropna=False):
        labels = dict(zip(CONTRAST, key, strict=True)) | {"control": own["control"].min()}
        genes = combine_libraries(pd.concat([fitted[at][1] for at in own.index], ignore_index=True))
        is_hit = genes["fdr"] <= fitting.settings.counts.hit_fdr
        fitting.write("results.gene_contrasts", genes.assign(**labels, is_hit=is_hit))
    fitting.write("results.library_contrasts", summaries)


def _by_library(fitting: Fitting) -> Iterator[tuple[dict[str, object], pd.DataFrame]]:
    quality, min_reads = fitting.frame(QUALITY), fitting.settings.counts.min_reference_reads
    for library in libraries(fitting):
        plans = list(plan_contrasts(library.replicates.merge(quality)))
        arms = [own for _, own in plans]
        results = fitting.map(_contrast, arms, library, min_reads, label="contrasts")
        for (labels, _), result in zip(plans, results, strict=True):
            if isinstance(result, str):
                subject = f"{labels['model_id']} {labels['condition']}"
                fitting.warn("screens.read_counts", subject, f"arms left out: {result}")
                continue
            measures = {
                "relative_growth": result.relative_growth,
                "replicate_agreement": result.replicate_agreement,
            }
            yield labels | measures, result.genes[~is_stand_in(result.genes)]


def _contrast(arms: Arms | None, library: Library, min_reads: int) -> Contrast | str:
    """Or else the reason."""
    if arms is None:
        return "their library has no control replicate that passes"
    try:
        return contrast_arms(arms, library, min_reads)
    except TooLittleDataError as shortfall:
        return str(shortfall)
