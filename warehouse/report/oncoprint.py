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
DONORS = f"""
    members as (from ({MEMBERS}) join ({COHORTS}) using (subtype) join assays using (sample_id)),
    cells as (
        select place, donor_id, gene * 8 + min(list_position($kinds, kind)) - 1 as cell
        from events join genes using (gene_id) join members using (sample_id)
        group by place, donor_id, gene, if(kind in ('amplified', 'deleted', 'fused'), kind, '')
    ),
    altered as (select place, donor_id, list(cell order by cell) as cells from cells group by all),
    donors as (
        select place, subtype, donor_id,
            [bool_or(is_sequenced), bool_or(has_copy_number), bool_or(has_fusions)] as assays,
            bool_or(is_whole and (is_sequenced or has_copy_number or has_fusions)) as is_whole,
            list_sort(list(distinct own_panel) filter (is_sequenced and not is_whole)) as panels
        from members group by place, subtype, donor_id
    )
    select place, subtype, assays, coalesce(cells, []) as cells,
        if(is_whole, null, coalesce(panels, [])) as panels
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
    assays as (
        select sample_id, coverage != 'none' as is_sequenced, panel is null as is_whole,
            panel as own_panel, has_segments or has_gene_calls as has_copy_number,
            fusion_testing in ('tested', 'positives only') as has_fusions
        from core.samples join core.sample_assays using (sample_id)
    ),
    drivers as (select subtype, gene_id from scores.altered_drivers),
    shares as (select subtype, gene_id, n_altered, altered_share from scores.altered_genes)
"""
# An older release has mutations alone, and counts every donor with a call as profiled.
OLDER_SOURCES = f"""
    events as ({MUTATIONS}),
    assays as (
        select sample_id, n_mutations > 0 as is_sequenced, true as is_whole, '' as own_panel,
            false as has_copy_number, false as has_fusions
        from core.samples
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
    sources = SOURCES if db.has("scores.altered_drivers", "gene_id") else OLDER_SOURCES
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
    panels = _panels(db, donors, genes["gene_id"])
    for donor in donors:
        donor["panel"] = None if donor["panels"] is None else list(panels).index(donor["panels"])
    data = {
        "symbols": [printable(symbol) for symbol in genes["symbol"]],
        "panels": list(panels.values()),
        "cohorts": [
            _cohort(own, shares.get(place, [])) for place, own in grouped(donors, "place").items()
        ],
    }
    return Oncoprint(
        "Oncoprint", READING, [], KINDS, is_wide=True, donors=zipped(data), symbols=genes["symbol"]
    )


def _panels(
    db: Published, donors: list[Row], gene_ids: tuple[str, ...]
) -> dict[tuple[str, ...], list[int]]:
    """For each set of panels that a donor had, the places of the genes that are on one of them."""
    listed = db.rows("select gene_id, list(panel) as panels from core.panel_genes group by gene_id")
    panels_of = {row["gene_id"]: set(row["panels"]) for row in listed}
    found: dict[tuple[str, ...], list[int]] = {}
    for donor in donors:
        if donor["panels"] is not None:
            donor["panels"] = names = tuple(donor["panels"])
            if names not in found:
                found[names] = [
                    place
                    for place, gene_id in enumerate(gene_ids)
                    if panels_of.get(gene_id, set()).intersection(names)
                ]
    return found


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
