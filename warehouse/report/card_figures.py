"""The plots of one gene's card."""

from contextlib import suppress
from statistics import StatisticsError, correlation, fmean

from oncomart.warehouse.report.card import DRUGS_SHOWN, judged_guides, weighed_evidence
from oncomart.warehouse.report.parts import (
    BLUE,
    EFFECTS,
    GREY,
    ORANGE,
    RED,
    Figure,
    axis,
    bars,
    mark,
    panel,
    rule,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import (
    DATASETS,
    capital,
    codon,
    confidence_name,
    count,
    listed,
    property_name,
)

LINE = "concat_ws(', ', name, lineage)"
LABELLED, GUIDES_SHOWN, OWN_LINES_SHOWN = 6, 12, 40


def card_figures(db: Published, gene_id: str) -> list[Figure]:
    plotters = (
        _profile,
        _own_screens,
        _drugs,
        _guides,
        _datasets,
        _mutations,
        _confidence,
        _cancer,
    )
    return [figure for plotter in plotters if (figure := plotter(db, gene_id))]


def _profile(db: Published, gene_id: str) -> Figure | None:
    lines = db.rows(
        f"""
        select row_number() over (order by effect, model_id) as place, effect, models.*,
            printf('%s\nEffect %.2f', {LINE}, effect) as tip
        from core.gene_effects join core.models using (model_id)
        where gene_id = $gene and dataset = 'primary' order by place
        """,
        gene=gene_id,
    )
    if len(lines) < 2:
        return None
    feature, legend = _colour(db, gene_id, lines)
    look: Row = {"fill": "kind", "symbol": "kind"} if legend else {"fill": BLUE}
    look |= {"y": "effect", "title": "tip", "tip": True, "r": 4 if len(lines) < 200 else 2.5}
    # The lines that bear the biomarker are drawn last, on top.
    drawn = sorted(lines, key=lambda line: legend.get(line.get("kind", "")) == RED)
    y = axis("Gene effect", grid=True, inset=10)
    panels = [
        panel(
            rule("y", 0),
            mark("dot", drawn, x="place", **look),
            mark("labels", lines, x="place", y="effect", text="name", first=LABELLED),
            x=axis(
                "Cell lines, most dependent first", inset=8, zero=True, ticks=min(len(lines), 6)
            ),
            y=y,
        )
    ]
    if measured := [line for line in drawn if "measurement" in line]:
        dots = mark("dot", measured, x="measurement", **look)
        panels.append(panel(rule("y", 0), dots, x=axis(feature, nice=True), y=y))
    reading = f"The most dependent lines are {listed(line['name'] for line in lines[:LABELLED])}."
    if not db.row("from core.matrix_scales where dataset = 'primary' and not is_on_scale"):
        reading += " 0 is no effect, and -1 that of a typical essential gene."
    return Figure("Profile across lines", reading, panels, legend, is_wide=True)


def _colour(db: Published, gene_id: str, lines: list[Row]) -> tuple[str, dict[str, str]]:
    """Gives each line its `kind` by the gene's biomarker, else by its strongest lineage."""
    target = db.row("from scores.targets where gene_id = $gene", gene=gene_id)
    source = "biomarkers" if db.has("scores.biomarkers", "kind") else "predictive_features"
    marker = db.row(
        f"""
        select feature, kind, feature_gene_id, feature_symbol
        from scores.{source} join scores.targets using (gene_id)
        where gene_id = $gene and feature = top_biomarker
        """,
        gene=gene_id,
    )
    feature = marker.get("feature", "")
    if marker.get("feature_gene_id"):
        values = db.keyed(
            "model_id",
            "from core.model_features where gene_id = $gene and kind = $kind",
            gene=marker["feature_gene_id"],
            kind=marker["kind"],
        )
        measured = [line for line in lines if line["model_id"] in values]
        # The tidy table does not tell a hotspot from another mutation.
        cut, above, below = 0.0, f"{marker['feature_symbol']} mutated", "Wild type"
        if marker["kind"] != "mutation":
            cut = fmean(values[line["model_id"]]["value"] for line in measured)
            above, below = f"{feature} above its mean", "Below it"
        for line in measured:
            value = values[line["model_id"]]["value"]
            line["kind"] = above if value > cut else below
            if marker["kind"] != "mutation":
                line["measurement"] = value
        legend = {above: RED, below: BLUE}
        for line in lines:
            legend.setdefault(line.setdefault("kind", "Not measured"), GREY)
        return feature, legend
    kind = "disease" if marker.get("kind") == "disease" else "lineage"
    group = feature.removesuffix(f" {kind}") or target.get("strongest_lineage")
    if not group:
        return "", {}
    for line in lines:
        line["kind"] = group if line[kind] == group else f"Other {kind}s"
    return feature, {group: RED, f"Other {kind}s": BLUE}


def _own_screens(db: Published, gene_id: str) -> Figure | None:
    lines = db.rows(
        f"""
        select name, effect, if(is_hit, 'Hit', 'No hit') as kind,
            effect - 2 * standard_error as low, effect + 2 * standard_error as high
        from scores.screen_hits join core.models using (model_id)
        where gene_id = $gene order by effect, model_id limit {OWN_LINES_SHOWN}
        """,
        gene=gene_id,
    )
    drawn = panel(
        rule("x", 0),
        mark("ruleY", lines, y="name", x1="low", x2="high", stroke="kind"),
        mark("dot", lines, x="effect", y="name", fill="kind", symbol="kind", r=4, tip=True),
        rows=list(grouped(lines, "name")),
        x=axis("Gene effect", nice=True),
    )
    reading = "The most dependent of your lines, with two standard errors each way."
    return Figure("Your screens", reading, [drawn], {"No hit": GREY, "Hit": RED}) if lines else None


def _drugs(db: Published, gene_id: str) -> Figure | None:
    points = db.rows(
        f"""
        with best as (
            from scores.drug_associations where gene_id = $gene and is_supported
                and gene_id not in (select gene_id from scores.targets where is_unexpressed_effect)
            order by is_target desc, p_value, drug limit {DRUGS_SHOWN}
        )
        select drug, correlation, is_target, effect as x, response as y, {LINE} as tip
        from best join core.drug_responses using (drug)
        join core.gene_effects using (gene_id, model_id) join core.models using (model_id)
        where dataset = 'primary' order by is_target desc, p_value, drug, model_id
        """,
        gene=gene_id,
    )
    look = {"x": "x", "y": "y", "fill": BLUE, "fillOpacity": 0.6, "title": "tip", "tip": True}
    panels = [
        panel(
            mark("dot", rows, **look),
            x=axis("Gene effect", inset=6),
            y=axis("Response, in standard deviations", inset=6),
            heading=f"{drug}{', which targets it' if rows[0]['is_target'] else ''}\n"
            f"Partial correlation {rows[0]['correlation']:.2f}",
            height=220,
        )
        for drug, rows in grouped(points, "drug").items()
    ]
    reading = "A line at the lower left both needs the gene and is killed by the drug."
    return Figure("Drugs", reading, panels, is_wide=len(panels) > 1) if panels else None


def _guides(db: Published, gene_id: str) -> Figure | None:
    primary = "and dataset = 'primary'" * db.has("core.guide_effects", "dataset")
    points = db.rows(
        f"""
        with own as (
            select *, is_discordant is true as is_odd from ({judged_guides(db)})
            where gene_id = $gene
        ),
        effects as (
            select guide, is_odd, is_most_discordant is not null as is_judged, model_id, lfc
            from core.guide_effects join own using (guide)
            where lfc is not null {primary}
        )
        select guide, is_odd, is_judged, lfc as y, {LINE} as tip, median(lfc) over (
            partition by model_id rows between unbounded preceding and unbounded following
            exclude current row
        ) as x
        from effects join core.models using (model_id)
        qualify x is not null order by is_odd desc, guide, model_id
        """,
        gene=gene_id,
    )
    if not points:
        return None
    guides = list(grouped(points, "guide").items())[:GUIDES_SHOWN]
    ends = _extent(points)
    panels = [
        _scatter(rows, "Median of the other guides", "This guide", ends, guide, rows[0]["is_odd"])
        for guide, rows in guides
    ]
    odd = f"{points[0]['guide']} is" if points[0]["is_odd"] else "No guide is"
    if not any(point["is_judged"] for point in points):
        odd = "There are too few lines or guides to call one"
    reading = (
        "Log fold changes in each line. A guide that agrees with its siblings follows the "
        f"diagonal. {odd} discordant."
    )
    return Figure("Guides", reading, panels, is_wide=True)


def _datasets(db: Published, gene_id: str) -> Figure | None:
    points = db.rows(
        f"""
        with effects as (from core.gene_effects where gene_id = $gene)
        select other.dataset, main.effect as x, other.effect as y, {LINE} as tip
        from effects as main join effects as other using (model_id)
        join core.models using (model_id)
        where main.dataset = 'primary' and other.dataset != 'primary' order by 1 desc, model_id
        """,
        gene=gene_id,
    )
    panels = [
        _scatter(rows, "Primary dataset", "Gene effect", _extent(rows), capital(DATASETS[name]))
        for name, rows in grouped(points, "dataset").items()
    ]
    reading = "A true dependency shows in other libraries and methods too. Few lines say little."
    return Figure("Other datasets", reading, panels, is_wide=len(panels) > 1) if panels else None


def _extent(points: list[Row]) -> tuple[float, float]:
    values = [point[side] for point in points for side in "xy"]
    return min(*values, -1), max(*values, 0)


def _scatter(
    rows: list[Row], x: str, y: str, ends: tuple[float, float], name: str, is_odd: bool = False
) -> Row:
    fit = count(len(rows), "line")
    if len(rows) > 2:
        with suppress(StatisticsError):
            fit += f", r = {correlation(*([row[side] for row in rows] for side in 'xy')):.2f}"
    points = [{key: row[key] for key in ("x", "y", "tip")} for row in rows]
    look = {"fill": RED if is_odd else BLUE, "fillOpacity": 0.6, "title": "tip", "tip": True}
    return panel(
        mark("line", [(end, end) for end in ends], stroke=GREY, strokeDasharray="3 3"),
        mark("dot", points, x="x", y="y", **look),
        x=axis(x, *ends, inset=6),
        y=axis(y, *ends, inset=6),
        heading=f"{name}\n{'Discordant: ' * is_odd}{fit}",
        height=220,
    )


def _mutations(db: Published, gene_id: str) -> Figure | None:
    calls = """
        from core.mutation_genes join core.samples using (sample_id)
        where gene_id = $gene and effect != 'silent'
    """
    found = db.row(
        f"select count(*) as n, count(protein_position) as n_placed {calls}", gene=gene_id
    )
    if not found.get("n"):
        return None
    place, label, name = "position", "Position on the chromosome", "chrom || ':' || position"
    reading = (
        "A tall stem is a hotspot, as in oncogenes; scattered truncations suggest a suppressor."
    )
    if found["n_placed"] > found["n"] / 2:
        place, label = "protein_position", "Amino acid"
        name = "string_agg(distinct protein_change, ', ' order by protein_change)"
        if n_unplaced := found["n"] - found["n_placed"]:
            reading += f" Not drawn: {count(n_unplaced, 'call')} without a place in the protein."
    sites = db.rows(
        f"""
        select {place} as x, effect, count(distinct donor_id) as donors, {name} as name
        {calls} and {place} is not null group by chrom, {place}, effect
        order by donors desc, x, effect
        """,
        gene=gene_id,
    )
    for site in sites:
        site["tip"] = f"{site['name']}\n{count(site['donors'], 'donor')}"
        site["name"] = site["name"] if place == "position" else codon(site["name"])
    look = {"x": "x", "y": "donors"}
    n_named = sum(site["donors"] > 1 for site in sites[:LABELLED])
    drawn = panel(
        mark("ruleX", sites, **look, stroke=GREY),
        mark("dot", sites, **look, fill="effect", symbol="effect", r=4, title="tip", tip=True),
        mark("labels", sites, **look, text="name", first=n_named),
        x=axis(label, zero=place != "position", inset=12, tickSpacing=110),
        y=axis("Donors", zero=True, ticks=min(sites[0]["donors"], 5), tickFormat="d", insetTop=14),
        height=230,
    )
    return Figure("Mutations along the gene", reading, [drawn], EFFECTS, is_wide=True)


def _confidence(db: Published, gene_id: str) -> Figure | None:
    query = "from scores.confidence_evidence where gene_id = $gene and contribution is not null"
    terms = {
        confidence_name(row["feature"]) + " (imputed)" * row["is_imputed"]: row["contribution"]
        for row in weighed_evidence(db.rows(query, gene=gene_id))
        if row["value"] is not None or row["is_imputed"]
    }
    return _contributions(terms, "Contributions to confidence")


def _cancer(db: Published, gene_id: str) -> Figure | None:
    rows = db.rows("from scores.cancer_gene_contributions where gene_id = $gene", gene=gene_id)
    terms = {
        name: sum(row["contribution"] for row in same)
        for name, same in grouped(
            [row | {"name": property_name(row["feature"])} for row in rows], "name"
        ).items()
    }
    return _contributions(terms, "Contributions to the cancer-gene probability")


def _contributions(terms: dict[str, float], title: str) -> Figure | None:
    rows = [
        {"name": name, "value": value, "kind": "For" if value > 0 else "Against"}
        for name, value in sorted(terms.items(), key=lambda term: (-term[1], term[0]))
    ]
    drawn = bars(rows, axis("Change in log-odds"), rule("x", 0), fill="kind")
    reading = "A bar to the right raises the score above that of the average gene."
    return Figure(title, reading, [drawn], {"For": BLUE, "Against": ORANGE}) if rows else None
