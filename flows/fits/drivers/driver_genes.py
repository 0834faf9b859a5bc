"""The test of which genes are mutated beyond chance. It reads nothing of the `genes` section."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.drivers.artefacts import repeat_unit
from oncomart.ml.drivers.chance import has_silent_calls
from oncomart.ml.drivers.cohort import find_drivers

EXTENTS, CALLS = "features.gene_extents", "features.donor_calls"
SAMPLES, PANEL_GENES = "features.cohort_samples", "core.panel_genes"
GENES = (
    f"select *, row_number() over (order by chrom, start_pos, gene_id) - 1 as gene from {EXTENTS}"
)
# Donors with the same panels have one assay. An exome makes it assay 0, whose list is empty.
DONORS = f"""
    select
        donor_id,
        (row_number() over (order by donor_id))::integer as donor,
        if(bool_or(panel is null), [], list_sort(list(distinct panel))) as panels,
        dense_rank() over (order by panels) - (min(len(panels)) over () = 0)::integer as assay
    from {SAMPLES} group by donor_id
"""
COVERED = f"""
    select assay, gene, max(least(covered_bases, coding_length)) as n_bases
    from (select distinct assay, unnest(panels) as panel from ({DONORS}))
    join {PANEL_GENES} using (panel) join ({GENES}) using (gene_id)
    group by assay, gene order by assay, gene
"""
CODED_CALLS = f"""
    select
        gene::integer as gene,
        position,
        donor,
        hash(calls.chrom, position, ref, alt) as variant,
        site,
        coalesce(subtype, '') as subtype,
        effect,
        assay::integer as assay,
        batch,
        relative_fraction,
        case
            when len(trim(ref, '-')) != len(trim(alt, '-')) then 'indel'
            when ref in ('A', 'G') then translate(ref || '>' || alt, 'ACGT', 'TGCA')
            when len(ref) = 1 then ref || '>' || alt
            else 'several bases'
        end as change,
        if(change = 'indel', if(alt = '-' or len(ref) > len(alt), ref, alt), '') as repeat_unit
    from {CALLS} as calls join ({GENES}) using (gene_id) join ({DONORS}) using (donor_id)
    order by gene, position, donor, variant, subtype
"""
GAPS = f"""
    select
        count(*) as n_calls,
        count(*) filter (effect = 'silent') as n_silent,
        count(*) filter (effect = 'unknown') as n_unknown,
        count(distinct gene_id) filter (effect != 'silent' and n_exons is null) as n_unplaced,
        mode(symbol order by symbol) filter (effect != 'silent' and n_exons is null) as example
    from {CALLS} left join {EXTENTS} using (gene_id)
"""


def run_drivers(fitting: Fitting) -> None:
    _report_gaps(fitting, fitting.frame(GAPS).iloc[0])
    calls, genes, panels = read_cohort(fitting.frame)
    found = find_drivers(calls, genes, panels, fitting.map)
    fitting.write("results.gene_tests", found.genes.join(genes["gene_id"], on="gene"))
    fitting.write("results.site_tests", found.sites.join(genes["gene_id"], on="gene"))
    for subtype, reason in found.untested.items():
        fitting.skip(f"driver genes of {subtype}", reason)


def read_cohort(
    frame: Callable[[str], pd.DataFrame],
) -> tuple[pd.DataFrame, pd.DataFrame, np.ndarray]:
    """The first three arguments of `find_drivers`."""
    genes, covered = frame(f"from ({GENES}) order by gene"), frame(COVERED)
    labels = ("subtype", "effect", "batch", "change", "repeat_unit")
    calls = frame(CODED_CALLS).astype(dict.fromkeys(labels, "category"))
    calls["repeat_unit"] = calls["repeat_unit"].map(repeat_unit)
    panels = np.zeros((covered["assay"].to_numpy().max(initial=0), len(genes)))
    panels[covered["assay"] - 1, covered["gene"]] = covered["n_bases"]
    return calls, genes, panels


def _report_gaps(fitting: Fitting, gaps: pd.Series) -> None:
    if gaps.n_unplaced:
        fitting.skip(
            "driver test of some genes",
            f"`annotation` has no protein-coding gene for {gaps.n_unplaced:,} of the mutated "
            f"genes, such as {gaps.example}",
        )
    if gaps.n_unknown:
        fitting.skip(
            "effects of unannotated calls",
            f"{gaps.n_unknown:,} of {gaps.n_calls:,} coding calls have no consequence in their "
            "file, and count as non-silent. Annotate the files, as with VEP",
        )
    if not has_silent_calls(gaps.n_silent, gaps.n_calls - gaps.n_unknown):
        fitting.skip(
            "driver background from silent calls",
            f"{gaps.n_silent:,} of the {gaps.n_calls:,} coding calls are silent, where a "
            "quarter would be. A gene that is merely mutable may then pass as a driver",
        )
