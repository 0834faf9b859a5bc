"""Reads the tumours' alterations from published tables, for the fit and for `compare-tumours`."""

from collections.abc import Callable

import pandas as pd

from oncomart.ml.clinical.cohort import Tumours

DRIVERS = "select distinct gene_id, symbol, false as is_by_mutation from scores.altered_drivers"
SAMPLES = f"""
    select
        sample_id, donor_id, coverage, panel,
        if(subtype = 'all', 'all (subtype)', subtype) as subtype,
        has_segments or has_gene_calls as has_copy_number,
        fusion_testing in ('tested', 'positives only') as has_fusions,
        coalesce(n_passengers, 0) as n_passengers
    from core.samples join core.sample_assays using (sample_id)
    left join (
        select sample_id, count(*) as n_passengers
        from core.gene_alterations anti join ({DRIVERS}) using (gene_id)
        where kind = 'mutated' group by sample_id
    ) using (sample_id)
    order by sample_id
"""
REARRANGED = """
    select distinct sample_id, chrom from core.gene_alterations join core.gene_loci using (gene_id)
    where kind != 'mutated'
"""
LISTING_FUSIONS = """
    select sample_id, gene_id_5p, gene_id_3p
    from core.fusions join core.sample_assays using (sample_id)
    where fusion_testing = 'positives only'
        and exists (from core.sample_assays where fusion_testing = 'unknown')
"""


def read_tumours(frame: Callable[[str], pd.DataFrame], genes: str = DRIVERS) -> Tumours:
    """`genes` is a query like `DRIVERS`. A gene that `is_by_mutation` keeps only its mutations."""
    loci = frame(f"""
        select gene_id, min(genes.symbol) as symbol, min(chrom) as chrom
        from ({genes}) as genes left join core.gene_loci using (gene_id) group by gene_id
    """)
    events = frame(f"""
        select sample_id, gene_id, kind from core.gene_alterations join ({genes}) using (gene_id)
        where kind = 'mutated' or not is_by_mutation
    """)
    fusions = frame("select distinct gene_id_5p, gene_id_3p from core.fusions").dropna()
    return Tumours(
        samples=frame(SAMPLES),
        genes=loci.set_index("gene_id"),
        events=events,
        panel_genes=frame("select panel, gene_id from core.panel_genes"),
        rearranged=frame(REARRANGED),
        partners=frozenset(map(frozenset, fusions.to_numpy())),
        listing_fusions=frame(LISTING_FUSIONS),
    )
