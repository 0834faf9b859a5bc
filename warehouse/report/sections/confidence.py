"""How far CRISPR profiles can be trusted, with the figures of DepMap's study."""

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    INK,
    RED,
    Figure,
    Section,
    axis,
    mark,
    panel,
    rule,
    skipped,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import DATASETS, capital, confidence_name, count, listed

COMPARISONS = {
    "guides": "Guide against guide",
    "second_crispr": "Against the second CRISPR set",
    "rnai": "Against RNAi",
}
PREDICTORS = {"published_confidence": "the published score", "spread": "the profile's spread"}


def section(db: Published) -> Section | None:
    genes = db.row("""
        select count(confidence) as n, sum(needs_caution::integer) as n_caution,
            count(confidence) filter (needs_caution is null) as n_unknown
        from scores.gene_confidence
    """)
    if not genes["n"]:
        return None
    ranked = f"Confidence ranks {count(genes['n'], 'gene')}"
    findings = [f"{ranked}. The release cannot tell which need caution."]
    headline = f"{genes['n']:,}", "profiles ranked by confidence"
    if (n_caution := genes["n_caution"]) is not None:
        findings = [f"{ranked}, and {n_caution:,} ({n_caution / genes['n']:.0%}) need caution."]
        if n_unknown := genes["n_unknown"]:
            findings[0] += f" For {n_unknown:,} others the release cannot tell."
        headline = f"{n_caution:,}", "profiles need caution"
    tests = grouped(
        db.rows("""
            from scores.confidence_validation where spearman is not null
            order by dataset desc, predictor != 'confidence', spearman desc
        """),
        "dataset",
    )
    findings += [_verdict(dataset, rows) for dataset, rows in tests.items()] or [
        "This release does not test confidence against a second dataset: it is not validated."
    ]
    return Section(
        "confidence",
        "Can I trust a gene's CRISPR profile?",
        findings + skipped(db, "consistency|^(confidence|predictability|norm_lrt)"),
        [_validation(tests), _distribution(db), _weights(db), _consistency(db)],
        headline,
        "After DepMap's gene confidence score (2020).",
    )


def _predictor(row: Row) -> str:
    return PREDICTORS.get(row["predictor"]) or row["predictor"].replace("_", " ")


def _scored(row: Row) -> str:
    return f"{_predictor(row)} ({row['spearman']:.2f})"


def _verdict(dataset: str, rows: list[Row]) -> str:
    own, *baselines = rows
    phrases = {"worse": "is worse than", "level": "is level with", "better": "beats"}
    verdicts = grouped(baselines, "verdict")
    against = "; it ".join(
        f"{phrase} {listed(map(_scored, verdicts[verdict]))}"
        for verdict, phrase in phrases.items()
        if verdict in verdicts
    )
    return (
        f"Made without {DATASETS[dataset]}, confidence predicts which profiles agree with it at "
        f"Spearman {own['spearman']:.2f}, over {count(own['n_genes'], 'gene')} and about "
        f"{own['n_models']:.0f} shared lines." + f" It {against}." * bool(against)
    )


def _validation(tests: dict[str, list[Row]]) -> Figure | None:
    panels = []
    for dataset, found in tests.items():
        rows = [row | {"name": capital(_predictor(row))} for row in found]
        panels.append(
            panel(
                rule("x", 0),
                mark("ruleY", rows, y="name", x1="spearman_low", x2="spearman_high", stroke=GREY),
                mark("dot", rows, x="spearman", y="name", fill=GREY, r=4, tip=True),
                mark("dot", rows[:1], x="spearman", y="name", fill=BLUE, r=5),
                rows=[row["name"] for row in rows],
                x=axis("Spearman correlation", nice=True),
                heading=f"Replication in {DATASETS[dataset]}",
            )
        )
    reading = (
        "The further right, the better a score foretells which profiles replicate. Lines are 95% "
        "intervals."
    )
    return Figure("Validation", reading, panels, is_wide=True) if panels else None


def _distribution(db: Published) -> Figure:
    bins = db.rows("""
        select least(floor(confidence * 40), 39) / 40 as start, start + 1 / 40 as stop,
            coalesce(training_label, 'rescued') as kind, count(*) as genes
        from scores.gene_confidence where confidence is not null group by all order by all
    """)
    return Figure(
        "Confidence",
        "Genes are coloured by the rule-made labels of its training: bad ones should lie "
        "to the left. It is a ranking, not a probability.",
        [
            panel(
                mark("rectY", bins, x1="start", x2="stop", y="genes", fill="kind", tip=True),
                x=axis("Confidence", 0, 1),
                y=axis("Genes"),
            )
        ],
        {"bad": RED, "rescued": GREY, "good": BLUE},
    )


def _weights(db: Published) -> Figure | None:
    found = db.rows("""
        from scores.confidence_weights
        where weight is not null and feature in (select feature from scores.confidence_evidence)
        order by weight desc, feature
    """)
    if not found:
        return None
    rows = [row | {"name": confidence_name(row["feature"])} for row in found]
    helps = db.dictionary["scores.gene_confidence"]
    return Figure(
        "Feature weights",
        "A feature to the right of zero raises confidence. Lines are 90% intervals, which a "
        "fixed weight lacks, and ticks are the published weights.",
        [
            panel(
                rule("x", 0),
                mark("ruleY", rows, y="name", x1="weight_low", x2="weight_high", stroke=BLUE),
                mark("tickX", rows, x="published_weight", y="name", stroke=INK, inset=4),
                mark("dot", rows, x="weight", y="name", fill=BLUE, r=4, tip=True),
                rows=[row["name"] for row in rows],
                x=axis("Standardised weight", nice=True),
            )
        ],
        terms={row["name"]: helps[row["feature"]] for row in rows if row["feature"] in helps},
    )


def _consistency(db: Published) -> Figure | None:
    bins = db.rows("""
        select *, if(is_same_gene, 'Same gene', 'Two genes') as kind
        from scores.consistency_distributions join scores.consistency_forests using (comparison)
        order by comparison != 'guides', comparison desc, is_same_gene, bin_start
    """)
    look = {"x1": "bin_start", "x2": "bin_end", "y1": 0, "y2": "n_pairs", "fillOpacity": 0.7}
    panels = [
        panel(
            mark("rect", rows, fill="kind", **look),
            x=axis("Agreement, out of fold", 0, 1),
            y=axis("Pairs of profiles"),
            heading=f"{COMPARISONS[comparison]}, AUROC {rows[0]['auroc']:.2f}",
            height=220,
        )
        for comparison, rows in grouped(bins, "comparison").items()
    ]
    reading = "The further apart the colours, the more agreement says about a gene."
    legend = {"Two genes": GREY, "Same gene": BLUE}
    return Figure("Consistency", reading, panels, legend, len(panels) > 1) if panels else None
