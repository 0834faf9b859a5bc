"""The quality and the hits of screens that came as read counts."""

from oncomart.warehouse.report.parts import (
    BLUE,
    FDR,
    GENE,
    GENE_ID,
    GREY,
    ORANGE,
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
    table,
)
from oncomart.warehouse.report.queries import Published, Row
from oncomart.warehouse.report.sections.gene_sets import SET_COLUMNS
from oncomart.warehouse.report.words import count, listed

LINE: Columns = {"name": ("Line", "The cell line.")}
LINE_ID: Columns = {"model_id": ("[Line's ID]", "The cell line's ID in the release.")}
QUALITY: Columns = {
    "screen": ("Screen", "The screen's name, which is usually that of its line."),
    "condition": ("Arm", "The treatment, as the sample sheet names it."),
    "replicate": ("Replicate", "The sample's name. It is blank in the row of a whole screen."),
    "passes": ("Passes", "Whether the replicate or screen is used."),
    "reads_per_guide": ("Reads per guide", "The mean number of reads of a guide."),
    "zero_share": ("Guides without reads", "The share of the library's guides that have no read."),
    "gini": ("Unevenness (Gini)", "It is 0 when all guides are equally common."),
    "replicate_agreement": (
        "Replicate agreement",
        "The correlation of the genes' log fold changes with those of the other replicates.",
    ),
    "nnmd": (
        "Control separation (NNMD)",
        "How far the essential controls fall below the nonessential ones. More negative is better.",
    ),
    "control_auroc": (
        "Control AUROC",
        "The chance that an essential control is more depleted than a nonessential one.",
    ),
    "closer_to": ("Closer to", "Another line that the replicate resembles more, as after a swap."),
    "reason": ("Why it fails", "Why the replicate or screen is not used."),
    "copy_number_correction": (
        "[Copy-number correction]",
        "Whether copy number, the guides' positions or nothing corrected the screen.",
    ),
    "level": ("[Level]", "Whether the row is a replicate or a whole screen."),
    **LINE_ID,
}
HITS: Columns = {
    **GENE,
    **LINE,
    "effect": ("Effect", "It is 0 for a nonessential gene, and -1 for a typical essential one."),
    **FDR,
    "n_supporting_guides": (
        "Supporting guides",
        "The gene's guides that are more depleted than 95% of the control guides.",
    ),
    "n_guides": ("Guides", "The gene's guides that were measured."),
    "n_lines": ("Lines with the hit", "How many of your lines have this gene as a hit."),
    "is_essential": (
        "Essential control",
        "Whether it is on the list of essential controls. Many other genes are needed by every "
        "line too.",
    ),
    "is_selective": (
        "Unusual among public lines",
        "Whether the line needs the gene far more than public lines do.",
    ),
    "public_median": ("Public median", "The gene's median effect in the public lines."),
    "may_be_mislabelled": (
        "[Line may be mislabelled]",
        "Whether a replicate of the line was left out because it looked like another line.",
    ),
    "selectivity_note": ("[Verdict]", "The comparison with the public lines, in words."),
    "copy_number_shift": (
        "[Copy-number shift]",
        "What was taken off the effect for the number of copies around the gene.",
    ),
    **LINE_ID,
    **GENE_ID,
}
SETS = """
    select sets.*, name from scores.gene_set_enrichment as sets join core.models using (model_id)
    where is_enriched and direction = 'needed'
    qualify row_number() over (partition by model_id order by p_value, gene_set) <= 50
    order by name, model_id, p_value, gene_set
"""
ALL_HITS = """
    select *, count(*) over (partition by gene_id) as n_lines, gene_id in (
        select gene_id from core.control_genes where control = 'common_essential'
    ) as is_essential
    from scores.screen_hits join core.models using (model_id) where is_hit
"""
HITS_ORDER = "is_selective is not true, is_essential, n_lines, fdr, effect, gene_id, model_id"
HITS_SHOWN, SCREENS_DRAWN = 20_000, 60


def section(db: Published) -> Section | None:
    order = "order by passes, screen, file, replicate nulls first"
    quality = db.columns(f"from scores.screen_quality {order}")
    if not quality:
        return None
    lines = db.rows(f"""
        select min(name) as name, count(*) as value, count(*) filter (n_lines = 1) as n_alone,
            count(*) filter (is_selective) as n_selective, max(fdr) as fdr,
            bool_or(may_be_mislabelled) as is_doubtful
        from ({ALL_HITS}) group by model_id order by value desc, name
    """)
    views: Views = {"Screens": {"level": "is:screen"}, "Failed": {"passes": "is:false"}}
    n_genes = db.row(f"select count(distinct gene_id) as n from ({ALL_HITS})")["n"]
    return Section(
        "screens",
        "Did my screens work, and what did they find?",
        _findings(db, lines, n_genes),
        [
            _quality(db),
            _hits_by_line(lines),
            _hits(db, sum(line["value"] for line in lines)),
            table(
                "line-sets",
                "Each line's leading gene sets",
                "row",
                db.columns(SETS),
                SET_COLUMNS | LINE,
            ),
            table(
                "quality", "Quality of each screen and replicate", "row", quality, QUALITY, views
            ),
        ],
        (f"{n_genes:,}", "genes are hits in your screens") if lines else None,
    )


def _findings(db: Published, lines: list[Row], n_genes: int) -> list[str]:
    levels = db.keyed(
        "level",
        """
        select level, count(*) as n, count(*) filter (passes) as n_passing,
            median(control_auroc) filter (passes) as auroc,
            count(*) filter (copy_number_correction = 'none') as n_uncorrected
        from scores.screen_quality group by level order by level desc
        """,
    )
    passing = (f"{row['n_passing']} of {count(row['n'], level)}" for level, row in levels.items())
    said = [f"Quality control passes {listed(passing)}."]
    if (auroc := levels["screen"]["auroc"]) is not None:
        said.append(
            f"The median screen tells essential from nonessential controls with AUROC {auroc:.3f}; "
            "chance is 0.5."
        )
    if lines:
        said.append(
            f"The hits are {count(n_genes, 'gene')} in {count(len(lines), 'line')}, at a false "
            f"discovery rate of at most {max(line['fdr'] for line in lines):.2g}. They include the "
            "genes that every cell needs."
        )
    leading = db.rows(f"from ({ALL_HITS}) where not is_essential order by {HITS_ORDER} limit 6")
    if leading:
        named = listed(
            f"{hit['symbol']} in {hit['name']}" if len(lines) > 1 else f"{hit['symbol']}"
            for hit in leading
        )
        said.append(f"The leading hits outside the list of essential controls: {named}.")
        if len(lines) == 1 and all(hit["is_selective"] is None for hit in leading):
            said[-1] += " One line alone cannot show whether other lines need them too."
    if n_selective := sum(line["n_selective"] for line in lines):
        said.append(f"Far stronger than in public lines: {count(n_selective, 'hit')}.")
    failed = db.rows("""
        select coalesce(replicate, screen) || ' (' || reason || ')' as text
        from scores.screen_quality where not passes order by level desc, text
    """)
    if failed:
        said.append(f"Left out: {listed((row['text'] for row in failed), 4)}.")
    if doubtful := [line["name"] for line in lines if line["is_doubtful"]]:
        said.append(
            f"Check the identity of {listed(doubtful)}: counts cannot show which side of a swap "
            "is the true line."
        )
    if n_uncorrected := levels["screen"]["n_uncorrected"]:
        said.append(
            f"Without copy number or guide positions for {count(n_uncorrected, 'screen')}, an "
            "amplified region there can read as a row of hits."
        )
    return said


def _quality(db: Published) -> Figure | None:
    has_arms = bool(db.row("from scores.contrasts limit 1"))
    arm = (
        "concat_ws(', ', screen, condition)"
        if db.has("scores.screen_quality", "condition")
        else "screen"
    )
    rows = db.rows(f"""
        with arms as (select * replace ({arm} as screen) from scores.screen_quality),
        quality as (
            select *, max(nnmd) filter (level = 'screen') over (partition by screen) as own
            from arms where nnmd is not null
        )
        select screen, nnmd, coalesce(replicate, screen) as name, coalesce(own, 0) as whole,
            case when not passes then 'Fails' when level = 'screen' then 'Screen'
                else 'Replicate' end as kind
        from quality
        qualify dense_rank() over (order by whole desc, screen) <= {SCREENS_DRAWN}
        order by whole, screen, level, name
    """)
    if not rows:
        return None
    look = {"fill": "kind", "symbol": "kind", "r": 4.5, "title": "name", "tip": True}
    screens = list(dict.fromkeys(row["screen"] for row in rows))
    x = axis("Control separation (NNMD)", zero=True, grid=True, inset=8)
    return Figure(
        "Screen quality",
        "The further left, the better a screen separates essential from nonessential controls."
        + " Compare arms by their replicates, since a treated arm's point is only their mean."
        * has_arms
        + f" These are the {SCREENS_DRAWN} weakest." * (len(screens) == SCREENS_DRAWN),
        [panel(mark("dot", rows, x="nnmd", y="screen", **look), rows=screens, x=x)],
        {"Screen": BLUE, "Replicate": GREY, "Fails": RED},
    )


def _hits_by_line(lines: list[Row]) -> Figure | None:
    if not 1 < len(lines) <= SCREENS_DRAWN:
        return None
    rows = [line | {"kind": "Shared", "alone": "In this line alone"} for line in lines]
    alone = mark("barX", rows, x="n_alone", y="name", fill="alone")
    return Figure(
        "Hits of each line",
        "A weak screen finds fewer hits. A line's own needs are among those that it alone has.",
        [bars(rows, axis("Hits"), alone, fill="kind")],
        {"In this line alone": ORANGE, "Shared": BLUE},
    )


def _hits(db: Published, n_hits: int) -> Table | None:
    found = db.columns(f"""
        from ({ALL_HITS}) order by {HITS_ORDER} limit {HITS_SHOWN}
    """)
    title = "Hits, least shared first"
    if len(set(found.get("model_id", ()))) == 1:
        title = "Hits"
        del found["n_lines"]
    if n_hits > HITS_SHOWN:
        title += f": {HITS_SHOWN:,} of the {n_hits:,} in scores.screen_hits"
    views: Views = {
        "Not essential controls": {"is_essential": "is:false"},
        "In one line alone": {"n_lines.max": 1},
        "Unusual among public lines": {"is_selective": "is:true"},
    }
    return table("hits", title, "hit", found, HITS, views)
