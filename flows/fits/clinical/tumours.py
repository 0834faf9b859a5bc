"""Reads the tumours' alterations from published tables, for the fit and for `compare-tumours`."""

from collections.abc import Callable

import pandas as pd

from oncomart.ml.clinical.cohort import Tumours

DRIVERS = "select distinct gene_id, symbol, false as is_by_mutation from scores.altered_drivers"
SAMPLES = f"""
    select
        sample_id, donor_id, panel,
        if(subtype = 'all', 'all (subtype)', subtype) as subtype,
        coalesce(n_passengers, 0) as n_passengers
    from core.samples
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
    from core.fusions join core.samples using (sample_id)
    anti join (
        from core.samples join core.sample_assays using (sample_id) where fusion_testing = 'tested'
    ) using (donor_id)
    where exists (from core.sample_assays where fusion_testing = 'unknown')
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
    tested = frame(f"""
        select gene_id, assay, list(scope_id order by scope_id) as scope_ids from (
            select gene_id, scope_id,
                unnest(['mutations', 'copy number', 'fusions']) as assay,
                unnest([for_mutations, for_copy_number, for_fusions]) as is_tested
            from core.scope_genes semi join ({genes}) using (gene_id)
        )
        where is_tested group by gene_id, assay
    """)
    fusions = frame("select distinct gene_id_5p, gene_id_3p from core.fusions").dropna()
    return Tumours(
        samples=frame(SAMPLES),
        genes=loci.set_index("gene_id"),
        events=events,
        scopes=frame("select sample_id, scope_id from core.sample_scopes"),
        tested=tested,
        rearranged=frame(REARRANGED),
        partners=frozenset(map(frozenset, fusions.to_numpy())),
        listing_fusions=frame(LISTING_FUSIONS),
    )
