"""What changes between the arms of a screen, such as a drug and its vehicle."""

from math import log10

from oncomart.warehouse.report.parts import (
    BLUE,
    FDR,
    GENE,
    GENE_ID,
    GREY,
    RED,
    Columns,
    Figure,
    Section,
    Table,
    Views,
    axis,
    bars,
    mark,
    panel,
    rule,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.sections.gene_sets import SET_COLUMNS, best_sets
from oncomart.warehouse.report.words import count, headline, listed

CONTRAST: Columns = {"contrast": ("Contrast", "The line, the arm and its control arm.")}
COLUMNS: Columns = {
    **GENE,
    "direction": ("Hit", "Whether the knockout sensitises or protects. It is blank for no hit."),
    "difference": (
        "Difference",
        "The log2 change of the gene's guides against the control arm, after allowing for growth. "
        "It is negative if the knockout does worse in the arm.",
    ),
    "z": ("z", "The evidence for the difference, as a standard normal score."),
    **FDR,
    "n_supporting_guides": ("Supporting guides", "The guides that clearly move with the gene."),
    "n_guides": ("Guides", "The gene's guides that were measured in both arms."),
    "control_lfc": (
        "Change in the control arm",
        "The log2 change of the gene's guides in the control arm since day 0.",
    ),
    **CONTRAST,
    **GENE_ID,
}
VIEWS: Views = {
    "Sensitise": {"direction": "is:sensitises", "sort": "z"},
    "Protect": {"direction": "is:protects", "sort": "-z"},
}
CONTRASTS = """
    select contrasts.*, row_number() over (order by name, model_id, condition, days) as place,
        concat(coalesce(name, model_id), ', ', condition, ' against ', control,
            ', day ' || printf('%g', days::double)) as contrast
    from scores.contrasts join core.models using (model_id)
"""
OF_CONTRAST = f"""
    as own join ({CONTRASTS}) as contrasts on own.model_id = contrasts.model_id
        and own.condition = contrasts.condition and own.days is not distinct from contrasts.days
"""
GENES = f"""
    select own.* replace (coalesce(symbol, gene_id) as symbol), place, contrast,
        case when is_hit then if(z < 0, 'sensitises', 'protects') end as direction
    from scores.screen_contrasts {OF_CONTRAST} where z is not null
"""
SETS = f"""
    select own.*, place, contrast from scores.gene_set_enrichment {OF_CONTRAST}
    where is_enriched order by place, p_value, gene_set, direction
"""
# Of the thousands of other genes that fall on one spot of a plot, one is drawn.
POINTS = f"""
    select place, symbol, difference as x, abs(z) as y, coalesce(direction, 'no hit') as kind
    from ({GENES})
    qualify is_hit or 1 = row_number() over (
        partition by place, is_hit, round(difference * 80), round(z * 16)
        order by abs(z) desc, gene_id
    )
    order by place, y desc, gene_id
"""
COLOURS = {"sensitises": RED, "protects": BLUE}
CONTRASTS_DRAWN, SETS_DRAWN, ROWS_SHOWN = 20, 10, 60_000
# The genes of each direction that a finding names, and that a plot does.
NAMED, LABELLED = 8, 12


def section(db: Published) -> Section | None:
    contrasts = db.rows(f"{CONTRASTS} order by place")
    if not contrasts:
        return None
    points, sets = grouped(db.rows(POINTS), "place"), grouped(db.rows(SETS), "place")
    findings: list[str] = []
    figures: list[Figure | None] = []
    for contrast in contrasts[:CONTRASTS_DRAWN]:
        genes, own_sets = points.get(contrast["place"], []), sets.get(contrast["place"], [])
        findings += _findings(contrast, genes, own_sets)
        figures += [_volcano(contrast, genes, is_wide=not own_sets), _sets(contrast, own_sets)]
    if len(contrasts) > CONTRASTS_DRAWN:
        findings.append(f"The tables hold {len(contrasts) - CONTRASTS_DRAWN:,} more contrasts.")
    n_genes = db.row(
        "select count(distinct gene_id) as n from scores.screen_contrasts where is_hit"
    )
    headings = SET_COLUMNS | CONTRAST
    return Section(
        "contrasts",
        "Which knockouts differ between my arms?",
        findings + skipped(db, "contrast|gene.set"),
        [
            *figures,
            _genes(db, sum(contrast["n_genes"] for contrast in contrasts)),
            table("contrast-sets", "Enriched gene sets", "row", db.columns(SETS), headings),
        ],
        headline(n_genes["n"], "gene differs between arms", "genes differ between arms"),
    )


def _findings(contrast: Row, genes: list[Row], sets: list[Row]) -> list[str]:
    name, hits, enriched = contrast["contrast"], grouped(genes, "kind"), grouped(sets, "direction")
    said = []
    for direction in COLOURS:
        if own := hits.get(direction):
            verb = direction if len(own) == 1 else direction.removesuffix("s")
            said.append(
                f"{name}: {count(len(own), 'knockout')} {verb} the cells "
                f"({listed((gene['symbol'] for gene in own), NAMED)})."
                + best_sets(enriched.get(direction, []))
            )
    said = said or [f"{name}: none of {count(contrast['n_genes'], 'knockout')} differs."]
    if min(contrast["n_replicates"], contrast["n_control_replicates"]) == 1:
        said[-1] += " One of these arms has a single replicate."
    return said


def _volcano(contrast: Row, genes: list[Row], is_wide: bool) -> Figure | None:
    if not genes:
        return None
    points = [{key: gene[key] for key in ("symbol", "x", "y", "kind")} for gene in genes]
    kinds = grouped(points, "kind")
    named = [gene for kind in COLOURS for gene in kinds.get(kind, [])[:LABELLED]]
    cleared = named + [gene for kind in COLOURS for gene in kinds.get(kind, [])[LABELLED:]]
    look = {"x": "x", "y": "y", "fill": "kind", "title": "symbol", "tip": True, "r": 2.5}
    reading = "A knockout on the left does worse in the arm, and one on the right does better."
    if (growth := contrast["relative_growth"]) is not None:
        reading += f" The arm grew {growth:.0%} as much as its control, which is allowed for."
    drawn = panel(
        rule("x", 0),
        mark("dot", points[::-1], **look),
        mark("labels", cleared, x="x", y="y", text="symbol", first=len(named)),
        x=axis("Difference from the control arm (log2)", nice=True, inset=10),
        y=axis("Evidence (|z|)", zero=True, insetTop=14),
        height=400,
    )
    return Figure(contrast["contrast"], reading, [drawn], COLOURS | {"no hit": GREY}, is_wide)


def _sets(contrast: Row, sets: list[Row]) -> Figure | None:
    rows = [
        {
            "name": f"{row['gene_set']} ({row['n_hits']}/{row['n_genes']})",
            "value": -log10(max(row["fdr"], 1e-300)),
            "kind": row["direction"],
        }
        for row in sets[:SETS_DRAWN]
    ]
    reading = "The brackets count the hits among a set's screened genes. Related sets share hits."
    drawn = [bars(rows, axis("Evidence (-log10 FDR)"), fill="kind")]
    legend = {kind: COLOURS[kind] for kind in grouped(rows, "kind")}
    return Figure(f"Gene sets: {contrast['contrast']}", reading, drawn, legend) if rows else None


def _genes(db: Published, n_rows: int) -> Table | None:
    found = db.columns(f"{GENES} order by abs(z) desc, gene_id, place limit {ROWS_SHOWN}")
    title = "Genes, strongest evidence first"
    if n_rows > ROWS_SHOWN:
        title += f": {ROWS_SHOWN:,} of the {n_rows:,} rows of scores.screen_contrasts"
    return table("knockouts", title, "row", found, COLUMNS, VIEWS)
