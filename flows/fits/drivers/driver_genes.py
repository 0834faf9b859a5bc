"""The test of which genes are mutated beyond chance. It reads nothing of the `genes` section."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.drivers.cohort import find_drivers

EXTENTS, CALLS = "features.gene_extents", "features.donor_calls"
GENES = (
    f"select *, row_number() over (order by chrom, start_pos, gene_id) - 1 as gene from {EXTENTS}"
)
CODED_CALLS = f"""
    select
        gene::integer as gene,
        position,
        dense_rank() over (order by donor_id)::integer as donor,
        hash(calls.chrom, position, ref, alt) as variant,
        site,
        coalesce(subtype, '') as subtype,
        effect
    from {CALLS} as calls join ({GENES}) using (gene_id)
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
    genes = fitting.frame(f"from ({GENES}) order by gene")
    calls = fitting.frame(CODED_CALLS).astype({"subtype": "category", "effect": "category"})
    found = find_drivers(calls, genes, fitting.map)
    fitting.write("results.gene_tests", found.genes.join(genes["gene_id"], on="gene"))
    fitting.write("results.site_tests", found.sites.join(genes["gene_id"], on="gene"))
    for subtype, reason in found.untested.items():
        fitting.skip(f"driver genes of {subtype or 'donors without a subtype'}", reason)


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
    elif gaps.n_calls and not gaps.n_silent:
        fitting.skip(
            "driver background from silent calls",
            "the files hold none, so more of the driver genes will be false",
        )
