"""How well one tumour's subtype is called."""

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Figure,
    Section,
    Table,
    axis,
    bars,
    heatmap,
    mark,
    panel,
    skipped,
    table_columns,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed

CONTROLS = {
    "full": "The model",
    "substitutions_only": "Substitutions only",
    "half_the_calls": "Half the calls",
    "with_noise": "With false calls added",
    "without_sample_features": "Without sample features",
    "immunoglobulin_masked": "Immunoglobulin loci masked",
    "burden_only": "Mutation burden alone",
    "permuted": "Permuted subtypes",
}
CALLS = {
    "sample_id": "Sample",
    "donor_id": "Donor",
    "given_subtype": "Given subtype",
    "predicted": "Called as",
    "probability": "Probability",
    "reason": "Why no call",
    "evidence": "Evidence",
    "is_unlike_any": "[Unlike any subtype]",
    "runner_up": "[Runner-up]",
    "runner_up_probability": "[Runner-up's probability]",
    "n_mutations": "Mutations",
    "is_out_of_fold": "[Out of fold]",
}
VARIED = {"min_probability": "Least probability", "unlike_any_rate": "Least typicality"}


def section(db: Published) -> Section | None:
    models = db.keyed("model", "from scores.subtype_model_summary")
    if "full" not in models:
        return None
    return Section(
        "tumours",
        "Which subtype is a tumour?",
        [
            *accuracy(db),
            _cohort(db),
            *skipped(db, "^(subtype |tumour|training on|some samples as)"),
        ],
        [_calls(db), _abstention(db), _controls(models), _confusion(db)],
        (f"{models['full']['accuracy']:.0%}", "of held-out tumours typed right"),
    )


def accuracy(db: Published) -> list[str]:
    models = db.keyed("model", "from scores.subtype_model_summary")
    full = models["full"]
    baselines = listed(
        f"{models[model]['accuracy']:.0%} {words}"
        for model, words in (("burden_only", "from burden alone"), ("permuted", "by chance"))
        if model in models
    )
    said = [
        f"For tumours of held-out donors, the likeliest subtype is right {full['accuracy']:.0%} of "
        f"the time (macro-F1 {full['macro_f1']:.2f})"
        + f", against {baselines}" * bool(baselines)
        + "."
    ]
    if full.get("called_accuracy") is not None:
        said.append(
            f"It gives {full['share_called']:.0%} of them a call, and "
            f"{full['called_accuracy']:.0%} of those are right. For the rest it says why not."
        )
    unseen = db.row("""
        select sum(share_called * n_samples) / sum(n_samples) as share from scores.subtype_left_out
    """).get("share")
    if unseen is not None:
        said.append(
            f"Of a subtype left out of training, {unseen:.0%} still get a call, a wrong one."
        )
    weakest = db.row("""
        select subtype, avg(f1) as f1, max(n_donors) as n_donors from scores.subtype_model_f1
        where model = 'full' group by subtype order by 2, 1
    """)
    said.append(
        f"The hardest subtype is {weakest['subtype']}, with F1 {weakest['f1']:.2f} from "
        f"{count(weakest['n_donors'], 'donor')}."
    )
    return said


def _cohort(db: Published) -> str:
    calls = db.row("""
        select count(*) as n, count(predicted) as n_called,
            count(*) filter (predicted != given_subtype) as n_other,
            count(*) filter (predicted != given_subtype and given_subtype not in (
                select subtype from scores.subtype_model_f1
            )) as n_untrained
        from scores.subtype_calls
    """)
    return (
        f"Of the cohort's {count(calls['n'], 'tumour')}, {calls['n_called']:,} have a call, and "
        f"{calls['n_other']:,} of those differ from the given subtype"
        + f" ({calls['n_untrained']:,} are of a subtype too small to train on)"
        * bool(calls["n_untrained"])
        + "."
        + " A report made with --with-samples lists them." * (not db.with_samples)
    )


def _calls(db: Published) -> Table | None:
    if not db.with_samples:
        return None
    found = db.columns("""
        select *, predicted != given_subtype as differs from scores.subtype_calls order by sample_id
    """)
    columns = table_columns(db, found, CALLS | {"differs": "[Differs]"}, "scores.subtype_calls")
    for column in columns:
        column["help"] = column["help"] or "Whether the call differs from the given subtype."
    views: dict[str, dict[str, object]] = {
        "No call": {"predicted": "blank"},
        "Differs from the given subtype": {"differs": "is:true"},
        "No given subtype": {"given_subtype": "blank"},
    }
    return Table("calls", "Each tumour's call", "tumour", columns, views, is_private=True)


def _abstention(db: Published) -> Figure | None:
    rows = [
        row | {"kind": VARIED[row["varied"]]}
        for row in db.rows("""
            from scores.subtype_abstention where accuracy is not null order by varied, threshold
        """)
    ]
    if not rows:
        return None
    chosen = [row for row in rows if row["is_chosen"]]
    panels = [
        panel(
            mark("line", rows, x="share_called", y=y, stroke="kind", marker="dot", tip=True),
            mark("dot", chosen, x="share_called", y=y, stroke=INK, r=7),
            x=axis("Share of held-out tumours called", tickFormat="~%", nice=True, inset=8),
            y=axis(label, tickFormat="~%", grid=True, nice=True, inset=8),
            height=240,
        )
        for y, label in (
            ("accuracy", "Calls that are right"),
            ("untrained_share_called", "Untrained subtypes called"),
        )
        if any(row[y] is not None for row in rows)
    ]
    return Figure(
        "Accuracy against the share called",
        "Each line tightens one threshold, from right to left: fewer tumours get a call, and fewer "
        "calls are wrong. The ring is this release's setting.",
        panels,
        dict(zip(VARIED.values(), (BLUE, ORANGE), strict=True)),
        is_wide=True,
    )


def _controls(models: dict[str, Row]) -> Figure:
    rows = []
    for model, name in CONTROLS.items():
        if row := models.get(model):
            f1, sd = row["macro_f1"], row["macro_f1_sd"] or 0
            kind = "Baseline" if model in ("burden_only", "permuted") else "Model"
            rows.append(
                {"name": name, "value": f1, "low": f1 - sd, "high": min(f1 + sd, 1), "kind": kind}
            )
    spread = mark("ruleY", rows, y="name", x1="low", x2="high", stroke=INK)
    return Figure(
        "Stress tests and controls",
        "A sound model keeps its score when its input changes, and stays far above the baselines.",
        [bars(rows, axis("Macro-F1, ± SD over splits", 0, 1), spread, fill="kind")],
        {"Model": BLUE, "Baseline": GREY},
    )


def _confusion(db: Published) -> Figure:
    called = "likeliest" if db.has("scores.subtype_holdout", "likeliest") else "predicted"
    cells = db.rows(f"""
        select subtype as "row", {called} as "column",
            count(*) / sum(count(*)) over (partition by subtype) as value
        from scores.subtype_holdout where {called} is not null group by 1, 2 order by 1, 2
    """)
    names = sorted({*grouped(cells, "row"), *grouped(cells, "column")})
    return Figure(
        "Confusion matrix",
        "Each row shares out one subtype's held-out tumours by their likeliest subtype, so the "
        "diagonal is right.",
        [heatmap(cells, names, names)],
        is_wide=len(names) > 8,
    )
