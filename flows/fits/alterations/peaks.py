"""The search for peaks of copy number, in each subtype and in the whole cohort."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.alterations.peaks import find_peaks

# Fewer donors have too few events to tell where chance would put them.
MIN_DONORS = 10
MEMBERS = """
    select subtype, dense_rank() over (order by sample_id)::integer - 1 as tumour, sample_id
    from features.peak_samples
"""
SEGMENTS = f"""
    select chrom, tumour, start_pos, end_pos, log2_ratio
    from features.peak_segments join (select distinct sample_id, tumour from ({MEMBERS}))
    using (sample_id)
"""


def search_peaks(fitting: Fitting) -> None:
    members = fitting.frame(MEMBERS)
    if members.empty:
        reason = "no sample has segments over the genome from an assay larger than a gene panel"
        fitting.skip("copy-number peaks", reason)
    cohorts = {}
    for subtype, own in members.groupby("subtype"):
        if len(own) >= MIN_DONORS:
            cohorts[subtype] = own["tumour"].to_numpy()
        else:
            reason = f"{len(own)} donors have segments, and it takes {MIN_DONORS}"
            fitting.skip(f"copy-number peaks of {subtype}", reason)
    segments = fitting.frame(SEGMENTS).astype({"chrom": "category"})
    shared = (segments, fitting.frame("core.chromosome_arms"), fitting.settings.peak_fdr)
    found = fitting.map(_peaks_of, list(cohorts.values()), *shared, label="copy-number peaks")
    for (subtype, tumours), peaks in zip(cohorts.items(), found, strict=True):
        fitting.write("results.found_peaks", peaks.assign(subtype=subtype, n_donors=len(tumours)))


def _peaks_of(
    tumours: np.ndarray, segments: pd.DataFrame, arms: pd.DataFrame, max_fdr: float
) -> pd.DataFrame:
    return find_peaks(segments[segments["tumour"].isin(tumours)], arms, max_fdr)
