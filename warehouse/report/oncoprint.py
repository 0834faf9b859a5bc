"""The data of the oncoprint, which the browser draws for the genes that the reader chooses.

A donor is a list of gene-level alterations, without an ID, a position or a protein change.
"""

from oncomart.warehouse.report.cohorts import COHORTS, MEMBERS, cohort_heading, donors_with
from oncomart.warehouse.report.embedding import zipped
from oncomart.warehouse.report.parts import BLUE, EFFECTS, GREEN, Oncoprint
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.results import printable

# Enough for the cancer genes or a large panel, and far from a donor's whole exome.
GENES_HELD = 600
KINDS = EFFECTS | {"amplified": "#c8102e", "deleted": BLUE, "fused": GREEN}
# A gene that is altered in one donor would say more about the donor than about the gene.
GENES = f"""
    select gene_id, min(symbol) as symbol, row_number() over (
        order by gene_id in (select gene_id from drivers) desc,
            gene_id in (select gene_id from scores.cancer_genes where is_known) desc,
            count(distinct donor_id) filter (kind not in ('amplified', 'deleted')) desc,
            count(distinct donor_id) desc, gene_id
    ) - 1 as gene
    from events join core.samples using (sample_id)
    where symbol is not null group by gene_id having count(distinct donor_id) > 1
    qualify gene < {GENES_HELD}
"""
# Each donor's alterations are `gene * 8 + kind`, with the gravest of a gene's mutations alone.
# `profiled` has a bit for each gene.
DONORS = f"""
    scopes as (
        select scope_id, bool_or(for_mutations) as for_mutations,
            bool_or(for_copy_number) as for_copy_number, bool_or(for_fusions) as for_fusions,
            bitstring_agg(gene, 0, {GENES_HELD - 1}) as profiled
        from scope_genes left join genes using (gene_id)
        where for_mutations or for_copy_number or for_fusions group by scope_id
    ),
    assays as (
        select sample_id, bool_or(for_mutations is true) as for_mutations,
            bool_or(for_copy_number is true) as for_copy_number,
            bool_or(for_fusions is true) as for_fusions, bit_or(profiled) as profiled
        from sample_scopes left join scopes using (scope_id) group by sample_id
    ),
    members as (from ({MEMBERS}) join ({COHORTS}) using (subtype) join assays using (sample_id)),
    cells as (
        select place, donor_id, gene * 8 + min(list_position($kinds, kind)) - 1 as cell
        from events join genes using (gene_id) join members using (sample_id)
        group by place, donor_id, gene, if(kind in ('amplified', 'deleted', 'fused'), kind, '')
    ),
    altered as (select place, donor_id, list(cell order by cell) as cells from cells group by all),
    donors as (
        select place, subtype, donor_id,
            [bool_or(for_mutations), bool_or(for_copy_number), bool_or(for_fusions)] as assays,
            bit_or(profiled) as profiled
        from members group by place, subtype, donor_id
    )
    select place, subtype, assays, coalesce(cells, []) as cells, profiled
    from donors left join altered using (place, donor_id)
    where list_bool_or(assays) or cells is not null
    order by all
"""
SHARES = f"""
    select place, gene, n_altered, altered_share,
        (subtype, gene_id) in (select (subtype, gene_id) from drivers) as is_driver
    from shares join genes using (gene_id) join ({COHORTS}) using (subtype)
    order by place, n_altered desc, genes.symbol
"""
MUTATIONS = """
    select sample_id, gene_id, symbol, effect as kind from core.mutation_genes
    where effect != 'silent'
"""
SOURCES = f"""
    events as (
        {MUTATIONS} union all
        select sample_id, gene_id, symbol, kind from core.gene_alterations where kind != 'mutated'
    ),
    sample_scopes as (from core.sample_scopes),
    scope_genes as (from core.scope_genes),
    drivers as (select subtype, gene_id from scores.altered_drivers),
    shares as (select subtype, gene_id, n_altered, altered_share from scores.altered_genes)
"""
# An older release has mutations alone, and counts every donor with a call as profiled.
OLDER_SOURCES = f"""
    events as ({MUTATIONS}),
    sample_scopes as (select sample_id, 0 as scope_id from core.samples where n_mutations > 0),
    scope_genes as (
        select distinct 0 as scope_id, gene_id,
            true as for_mutations, false as for_copy_number, false as for_fusions
        from events
    ),
    drivers as (select subtype, gene_id from scores.mutated_genes where is_driver),
    shares as (
        select subtype, gene_id, n_mutated as n_altered, mutated_share as altered_share
        from scores.mutated_genes
    )
"""
READING = (
    "A column is a donor. A staircase shows genes that are seldom altered together. Each "
    "percentage is of the donors who were profiled for the gene."
)


def oncoprint(db: Published) -> Oncoprint | None:
    sources = SOURCES if db.has("core.scope_genes", "gene_id") else OLDER_SOURCES
    genes = db.columns(f"with {sources} from ({GENES}) order by gene")
    if not genes:
        return None
    start = f"""
        with {sources}, genes as (
            select unnest($ids) as gene_id, unnest($symbols) as symbol,
                unnest(range(len($ids))) as gene
        )
    """
    held = {"ids": list(genes["gene_id"]), "symbols": list(genes["symbol"])}
    donors = db.rows(f"{start}, {DONORS}", kinds=list(KINDS), **held)
    if not donors:
        return None
    shares = grouped(db.rows(f"{start} {SHARES}", **held), "place")
    # Donors who were profiled for the same genes share one list of them.
    panels: dict[str, int] = {}
    for donor in donors:
        donor["panel"] = panels.setdefault(donor["profiled"] or "", len(panels))
    data = {
        "symbols": [printable(symbol) for symbol in genes["symbol"]],
        "panels": [[gene for gene, bit in enumerate(bits) if bit == "1"] for bits in panels],
        "cohorts": [
            _cohort(own, shares.get(place, [])) for place, own in grouped(donors, "place").items()
        ],
    }
    return Oncoprint(
        "Oncoprint", READING, [], KINDS, is_wide=True, donors=zipped(data), symbols=genes["symbol"]
    )


def _cohort(donors: list[Row], shares: list[Row]) -> Row:
    return {
        "name": printable(cohort_heading(donors[0]["subtype"])),
        "donors": [(donor["assays"], donor["panel"], donor["cells"]) for donor in donors],
        # The most often altered gene comes first.
        "genes": [
            (row["gene"], donors_with(row["n_altered"], row["altered_share"]), row["is_driver"])
            for row in shares
        ],
    }
