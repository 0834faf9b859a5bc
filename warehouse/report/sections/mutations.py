"""The genes that each subtype mutates more than chance explains."""

from oncomart.warehouse.report.parts import (
    EFFECTS,
    Figure,
    Section,
    Table,
    axis,
    mark,
    panel,
    skipped,
    table_columns,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed

HEADINGS = {
    "symbol": "Gene",
    "subtype": "Subtype",
    "n_mutated": "Donors mutated",
    "expected_mutated": "Expected by chance",
    "mutated_share": "Share of donors",
    "truncating_share": "Share truncating",
    "hotspot_share": "Share at hotspots",
    "fdr": "FDR",
    "is_known": "Known cancer gene",
    "n_donors": "[Donors]",
    "gene_id": "[Gene ID]",
}
DRIVERS = """
    select drivers.*, is_known
    from scores.mutated_genes as drivers left join scores.cancer_genes using (gene_id)
    where is_driver
"""
GENES_DRAWN, SUBTYPES_DRAWN = 8, 40
# Donors are sorted by their pattern of mutations alone, and neighbours that look alike merge.
ONCOPRINT = f"""
    with drawn as (
        select * replace (max(n_donors) over (partition by subtype) as n_donors),
            row_number() over (partition by subtype order by n_mutated desc, rank) as place
        from scores.mutated_genes where is_driver qualify place <= {GENES_DRAWN}
    ),
    cells as (
        select drawn.subtype, place, donor_id, min(list_position($effects, effect)) as gravity
        from core.mutation_genes join core.samples as samples using (sample_id)
        join drawn using (gene_id)
        where effect != 'silent' and drawn.subtype in (
            'all', if(samples.subtype = 'all', 'all (subtype)', samples.subtype)
        )
        group by all
    ),
    donors as (
        select subtype, donor_id, row_number() over (
            partition by subtype order by sum(0.5 ^ place) desc, list(gravity order by place)
        ) as slot
        from cells group by subtype, donor_id
    ),
    runs as (
        select *,
            slot - row_number() over (partition by subtype, place, gravity order by slot) as run
        from cells join donors using (subtype, donor_id)
    )
    select subtype, n_donors, concat(symbol, printf(' %.0f%%', 100 * mutated_share)) as name,
        $effects[gravity] as effect, min(slot) - 1 as start, max(slot) as stop
    from runs join drawn using (subtype, place)
    group by subtype, n_donors, place, name, gravity, run
    order by n_donors desc, subtype, place, start
"""


def section(db: Published) -> Section | None:
    cohort = db.row("select n_donors, fdr from scores.mutated_genes order by n_donors desc, fdr")
    if not cohort:
        return None
    drivers = db.rows(f"{DRIVERS} order by subtype = 'all', n_donors desc, subtype, rank")
    genes = {row["gene_id"]: row for row in drivers}
    donors = count(cohort["n_donors"], "donor")
    findings = [
        f"The cohort of {donors} has {count(len(genes), 'driver')}: genes that are mutated more "
        "often than their length, the donors' burden and the local rate explain."
    ]
    if not db.row("from scores.mutated_genes where fdr is not null limit 1"):
        findings = [f"The {donors} have too few coding calls to test any gene."]
    elif drivers:
        findings += _leaders(drivers) + _against_labels(db, list(genes.values()))
    found = db.columns(f"{DRIVERS} order by subtype = 'all', fdr, rank, subtype")
    columns = table_columns(db, found, HEADINGS, "scores.cancer_genes", "scores.mutated_genes")
    views: dict[str, dict[str, object]] = {
        "Not known cancer genes": {"is_known": "is:false"},
        "The whole cohort": {"subtype": "is:all"},
    }
    return Section(
        "mutations",
        "Which genes are mutated in the cohort?",
        findings + skipped(db, "^driver"),
        [Table("drivers", "Drivers", "row", columns, views) if columns else None, _oncoprint(db)],
        (f"{len(genes):,}", "driver genes") if cohort["fdr"] is not None else None,
    )


def _leaders(drivers: list[Row]) -> list[str]:
    leaders = (
        f"{rows[0]['symbol']} in {'the whole cohort' if subtype == 'all' else subtype} "
        + (
            f"({count(rows[0]['n_mutated'], 'donor')})"
            if rows[0]["mutated_share"] is None
            else f"({rows[0]['mutated_share']:.0%} of donors)"
        )
        for subtype, rows in grouped(drivers, "subtype").items()
    )
    return [f"Leading: {listed(leaders, 5)}."]


def _against_labels(db: Published, genes: list[Row]) -> list[str]:
    base = db.row("select avg(is_known::integer) as share from scores.cancer_genes")["share"]
    if not base:
        return []
    known = sum(bool(gene["is_known"]) for gene in genes) / len(genes)
    return [
        f"The test never reads the labels, yet {known:.0%} of these are known cancer genes, "
        f"against {base:.1%} of all genes."
    ]


def _oncoprint(db: Published) -> Figure | None:
    subtypes = grouped(db.rows(ONCOPRINT, effects=list(EFFECTS)), "subtype")
    panels = []
    for subtype, runs in list(subtypes.items())[:SUBTYPES_DRAWN]:
        names, n_donors = list(grouped(runs, "name")), runs[0]["n_donors"]
        cells = [{key: run[key] for key in ("name", "effect", "start", "stop")} for run in runs]
        rows = [{"name": name} for name in names]
        panels.append(
            panel(
                mark("barX", rows, y="name", x1=0, x2=n_donors, fill="#eef0f2"),
                mark("barX", cells, y="name", x1="start", x2="stop", fill="effect"),
                rows=names,
                rowHeight=17,
                marginLeft=104,
                x=axis("", 0, n_donors, axis=None),
                heading=f"{'Whole cohort' if subtype == 'all' else subtype}, "
                + count(n_donors, "donor"),
            )
        )
    reading = (
        f"Each subtype's commonest drivers, at most {GENES_DRAWN}. A column is a donor, sorted by "
        "mutations alone; a staircase shows genes that are seldom mutated together."
        + f" These are the {SUBTYPES_DRAWN} largest subtypes."
        * (len(subtypes) > SUBTYPES_DRAWN)
    )
    return Figure("Oncoprint", reading, panels, EFFECTS, is_wide=True) if panels else None
