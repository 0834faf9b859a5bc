"""The cancer-gene probability, with the figures of Safadi, Lovell and Doig's study."""

from oncomart.warehouse.report.parts import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    Figure,
    Section,
    axis,
    bars,
    mark,
    panel,
    rule,
    skipped,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed, property_name

MODELS = {
    "combined": ("With mutations", PURPLE),
    "full": ("Full model", BLUE),
    "paper": ("Paper's features", GREEN),
    "publications_only": ("Publications alone", ORANGE),
    "degree_only": ("Partners alone", GREY),
}
CLASSES = {"Other": GREY, "Cancer": BLUE, "Onco.": RED, "Suppr.": GREEN}
PUBLISHED = "model = 'full' and evaluation = 'out_of_fold'"
VIOLINS, IMPACTS = 6, 14
# The best of each group come first, so that near copies of one feature do not fill the figure.
PERCENTILES = f"""
    with candidates as (
        select feature, abs(auroc - 0.5) as gap,
            row_number() over (partition by feature_group order by gap desc, feature) as in_group
        from scores.cancer_gene_feature_comparisons
        where gene_class = 'cancer_genes'
            and feature in (select source || ': ' || property from core.property_columns)
    ),
    chosen as (
        select feature, row_number() over (order by in_group, gap desc, feature) as place
        from candidates qualify place <= {VIOLINS}
    ),
    genes as (
        select place, feature,
            100 * (rank() over by_value - 1 + count(*) over (partition by feature, value) / 2)
                / count(*) over (partition by feature) as percentile,
            [if(is_known, 'Cancer', 'Other'), if(is_oncogene, 'Onco.', null),
                if(is_tumour_suppressor, 'Suppr.', null)] as kinds
        from core.gene_properties
        join chosen on feature = source || ': ' || property
        join scores.cancer_genes using (gene_id)
        left join (from core.gene_labels where label_set = 'labels') using (gene_id)
        where value is not null
        window by_value as (partition by feature order by value)
    )
    select place, feature, kind, quantile_cont(percentile, [0.25, 0.5, 0.75]) as quartiles,
        histogram(floor(percentile / 10)::integer) as tenths
    from (select *, unnest(kinds) as kind from genes) where kind is not null
    group by place, feature, kind order by place, kind
"""

Metrics = dict[tuple[str, str, str], float]


def candidates(db: Published) -> str:
    """A query for the shortlist. An older release lacks its ranks."""
    rank = "row_number() over (order by probability desc, gene_id) as candidate_rank"
    if db.has("scores.cancer_genes", "candidate_rank"):
        rank = "candidate_rank"
    return f"select gene_id, symbol, {rank} from scores.cancer_genes where is_candidate"


def section(db: Published) -> Section | None:
    metrics = {
        (row["model"], row["evaluation"], row["metric"]): row["value"]
        for row in db.rows("from scores.cancer_gene_metrics where value is not null")
    }
    if ("full", "out_of_fold", "auroc") not in metrics:
        return None
    genes = db.row("""
        select count(*) as n, count(*) filter (is_known) as n_known,
            count(*) filter (is_candidate) as n_candidates
        from scores.cancer_genes
    """)
    best = db.columns(f"{candidates(db)} order by candidate_rank").get("symbol", ["none"])
    found = (
        f"Of {count(genes['n'], 'gene')}, {genes['n_known']:,} are labelled cancer genes. "
        f"The likeliest unlabelled candidates: {listed(best)}."
    )
    if ("combined", "out_of_fold", "auroc") in metrics:
        found += " Their order counts the cohort's mutations too."
    return Section(
        "cancer-genes",
        "Is it a cancer gene?",
        [found, *_trust(db, metrics), *skipped(db, "^cancer.gene(?: [^f]|s)")],
        [
            _roc(db, metrics),
            _bias(metrics),
            _lift(db),
            _predictions(db),
            _impact(db),
            _violins(db),
        ],
        (f"{genes['n_candidates']:,}", "cancer-gene candidates"),
        "After Safadi, Lovell and Doig (Scientific Reports, 2024).",
    )


def _trust(db: Published, metrics: Metrics) -> list[str]:
    def auroc(model: str, evaluation: str = "out_of_fold", kind: str = "auroc") -> str:
        value = metrics.get((model, evaluation, kind))
        return "" if value is None else f"{value:.2f}"

    said = []
    lists = db.keyed("list", "from scores.cancer_gene_shortlist where n_later_listed is not null")
    if len(lists) == 3:
        own, famous, chance = (
            lists[name]["n_later_listed"] for name in ("candidates", "most_published", "chance")
        )
        said.append(
            f"A later list of cancer genes added {own:.0f} of the candidates, against "
            f"{famous:.0f} of as many most-published genes and {chance:.1f} by chance."
        )
    if later := auroc("full", "later"):
        said.append(f"The probability ranks the genes that were listed later with AUROC {later}.")
    bias = "Without publication counts, study bias is not measured."
    if auroc("publications_only") and (matched := auroc("full", kind="auroc_matched")):
        bias = (
            f"Counting publications alone gives {auroc('publications_only')}; among equally "
            f"studied genes the model keeps {matched}."
        )
    said.append(f"On labels that it never saw, its AUROC is {auroc('full')}; chance is 0.5. {bias}")
    if combined := auroc("combined"):
        later = auroc("combined", "later")
        said.append(
            "With the cohort's mutations it is "
            + f"{later} on later-listed genes and " * bool(later)
            + f"{combined} on the labels, which flatters it if they were made from this cohort."
        )
    return said


def _roc(db: Published, metrics: Metrics) -> Figure:
    points = db.rows("""
        select model, false_positive_rate as x, true_positive_rate as y
        from scores.cancer_gene_roc where evaluation = 'out_of_fold' order by model, point
    """)
    names = {
        model: f"{name}, {metrics[model, 'out_of_fold', 'auroc']:.3f}"
        for model, (name, _) in MODELS.items()
        if (model, "out_of_fold", "auroc") in metrics
    }
    curves = [row | {"model": names[row["model"]]} for row in points if row["model"] in names]
    return Figure(
        "ROC curves",
        "The nearer a curve to the top left corner, the better; the legend gives each AUROC.",
        [
            panel(
                mark("line", [(0, 0), (1, 1)], stroke=GREY, strokeDasharray="3 3"),
                mark("line", curves, x="x", y="y", stroke="model"),
                x=axis("Share of other genes above the cut", 0, 1),
                y=axis("Share of cancer genes above the cut", 0, 1),
            )
        ],
        {name: MODELS[model][1] for model, name in names.items()},
    )


def _bias(metrics: Metrics) -> Figure:
    kinds = {"auroc": "All genes", "auroc_matched": "Equally studied genes"}
    rows: list[Row] = [
        {"name": name, "kind": kind, "value": metrics[model, "out_of_fold", metric]}
        for model, (name, _) in MODELS.items()
        for metric, kind in kinds.items()
        if (model, "out_of_fold", metric) in metrics
    ]
    dots = mark("dot", rows, x="value", y="name", fill="kind", symbol="kind", r=5, tip=True)
    x = axis("AUROC, out of fold", min(0.4, *(row["value"] for row in rows)), 1, grid=True)
    return Figure(
        "Study bias",
        "A model that only knows which genes are famous falls to 0.5 among equally studied genes.",
        [panel(rule("x", 0.5), dots, rows=list(grouped(rows, "name")), rowHeight=44, x=x)],
        dict(zip(kinds.values(), (BLUE, ORANGE), strict=True)),
    )


def _lift(db: Published) -> Figure | None:
    bins = db.rows(f"""
        select *, 'Actual' as bar, 'Predicted' as dot from scores.cancer_gene_lift
        where {PUBLISHED} order by bin
    """)
    if not bins:
        return None
    return Figure(
        "Lift",
        "Probabilities can be taken at face value where dots meet bars. The top tenth holds "
        f"{bins[-1]['lift']:.1f} times its share of cancer genes.",
        [
            panel(
                mark("barY", bins, x="bin", y="actual_rate", fill="bar", tip=True),
                mark("dot", bins, x="bin", y="mean_probability", fill="dot", r=4),
                x=axis("Tenth of the genes, by probability", type="band"),
                y=axis("Share that are cancer genes", tickFormat="~%"),
            )
        ],
        {"Actual": BLUE, "Predicted": ORANGE},
    )


def _predictions(db: Published) -> Figure | None:
    bands = db.rows(f"""
        select bin_start, bin_end, share, if(is_cancer_gene, 'Cancer genes', 'Others') as kind
        from scores.cancer_gene_distribution where {PUBLISHED} and n_genes > 0 order by kind desc, 1
    """)
    call = db.row(f"from scores.cancer_gene_confusion where {PUBLISHED}")
    if not bands or not call:
        return None
    look = {"x1": "bin_start", "x2": "bin_end", "y1": 0, "y2": "share", "fillOpacity": 0.7}
    return Figure(
        "Distribution of predictions",
        f"Right of the dashed threshold lie {call['true_positives']:,} of "
        f"{call['true_positives'] + call['false_negatives']:,} known cancer genes, and "
        f"{call['false_positives']:,} of {call['false_positives'] + call['true_negatives']:,} "
        "others.",
        [
            panel(
                mark("rect", bands, fill="kind", **look),
                rule("x", call["threshold"]),
                x=axis("Probability, out of fold", 0, 1),
                y=axis("Share of the group (square-root scale)", type="sqrt", tickFormat="~%"),
            )
        ],
        {"Others": GREY, "Cancer genes": BLUE},
    )


def _impact(db: Published) -> Figure | None:
    features = db.rows(f"""
        from scores.cancer_gene_feature_impact where model = 'full'
        order by impact desc, feature limit {IMPACTS}
    """)
    rows = [{"name": property_name(row["feature"]), "value": row["impact"]} for row in features]
    reading = "The longer a bar, the more the model loses when that feature is shuffled."
    drawn = [bars(rows, axis("% of the greatest loss"))]
    terms = {property_name(row["feature"]): f"{row['feature']} in the tables." for row in features}
    return Figure("Feature impact", reading, drawn, is_wide=True, terms=terms) if rows else None


def _violins(db: Published) -> Figure | None:
    panels = [
        panel(
            *(part for row in classes for part in _violin(row)),
            fx={"domain": list(CLASSES), "label": None, "axis": "bottom"},
            x={"domain": (-1, 1), "axis": None},
            y=axis("Percentile among genes", 0, 100),
            heading=property_name(feature),
            height=190,
        )
        for feature, classes in grouped(db.rows(PERCENTILES), "feature").items()
    ]
    reading = (
        "The properties that most set cancer genes, oncogenes and tumour suppressors apart from "
        "other genes. A shape is wide where genes are many; the bar joins the quartiles."
    )
    return Figure("Gene properties", reading, panels, is_wide=True) if panels else None


def _violin(genes: Row) -> list[Row]:
    kind, tenths, (low, median, high) = genes["kind"], genes["tenths"], genes["quartiles"]
    widths = [tenths.get(tenth, 0) / max(tenths.values()) for tenth in (0, *range(10), 9)]
    outline = [
        {"kind": kind, "y": y, "left": -width, "right": width}
        for y, width in zip((0, *range(5, 100, 10), 100), widths, strict=True)
    ]
    middle = [{"kind": kind, "low": low, "median": median, "high": high, "x": 0}]
    shape = {"curve": "monotone-y", "fill": CLASSES[kind], "fillOpacity": 0.5}
    return [
        mark("areaX", outline, fx="kind", y="y", x1="left", x2="right", **shape),
        mark("ruleX", middle, fx="kind", x="x", y1="low", y2="high", stroke=INK),
        mark("dot", middle, fx="kind", x="x", y="median", fill="white", stroke=INK),
    ]
