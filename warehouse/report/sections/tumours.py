"""How well one tumour's subtype is predicted."""

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Columns,
    Figure,
    Section,
    Table,
    Views,
    axis,
    bars,
    heatmap,
    mark,
    panel,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed

CONTROLS = {
    "full": "The model",
    "calls_only": "Calls alone",
    "without_copy_number": "Without copy number",
    "without_fusions": "Without fusions",
    "without_structural_variants": "Without structural variants",
    "without_sample_features": "Without sample features",
    "substitutions_only": "Calls alone, substitutions only",
    "coding_only": "Calls alone, coding only",
    "half_the_calls": "Calls alone, half of them",
    "with_noise": "Calls alone, with false ones",
    "half_the_purity": "Half the purity",
    "noisy_segments": "Noisy segments",
    "coarse_segments": "Coarse segments",
    "immunoglobulin_masked": "Immunoglobulin loci masked",
    "burden_only": "Mutation burden alone",
    "batch_only": "Batch alone",
    "permuted": "Permuted subtypes",
}
BASELINES = {
    "burden_only": "from burden alone",
    "batch_only": "from the batch alone",
    "permuted": "by chance",
}
COLUMNS: Columns = {
    "sample_id": ("Sample", "The sample's ID."),
    "donor_id": ("Donor", "The patient's ID."),
    "given_subtype": ("Given subtype", "The subtype in the sample sheet."),
    "predicted": ("Predicted subtype", "The subtype from a model that never saw this donor."),
    "probability": ("Probability", "The probability of the likeliest subtype."),
    "reason": ("Why none is assigned", "Why the model assigns no subtype to this tumour."),
    "evidence": ("Evidence", "What most favours the likeliest subtype over the runner-up."),
    "is_unlike_any": ("[Unlike any subtype]", "Whether it is unlike every trained subtype."),
    "runner_up": ("[Runner-up]", "The second likeliest subtype."),
    "runner_up_probability": ("[Runner-up's probability]", "The second subtype's probability."),
    "n_mutations": ("Mutations", "The sample's somatic calls."),
    "is_out_of_fold": ("[Out of fold]", "Whether the donor was held out of a model's training."),
    "differs": ("[Differs]", "Whether the predicted subtype differs from the given one."),
}
VARIED = {
    "min_probability": "Threshold on probability",
    "unlike_any_rate": "Threshold on likeness to a trained subtype",
}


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
        for model, words in BASELINES.items()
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
            f"It assigns a subtype to {full['share_called']:.0%} of them, and "
            f"{full['called_accuracy']:.0%} of those are right. For the rest it says why not."
        )
    unseen = db.row("""
        select sum(share_called * n_samples) / sum(n_samples) as share from scores.subtype_left_out
    """).get("share")
    if unseen is not None:
        said.append(
            f"When a subtype is left out of training, {unseen:.0%} of its tumours are wrongly "
            "assigned to another."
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
        f"Of the cohort's {count(calls['n'], 'tumour')}, {calls['n_called']:,} are assigned a "
        f"subtype. For {calls['n_other']:,} of those it differs from the given subtype"
        + f" ({calls['n_untrained']:,} are of a subtype too small to train on)"
        * bool(calls["n_untrained"])
        + "."
        + " A report made with `--with-samples` lists them." * (not db.with_samples)
    )


def _calls(db: Published) -> Table | None:
    if not db.with_samples:
        return None
    found = db.columns("""
        select *, predicted != given_subtype as differs from scores.subtype_calls order by sample_id
    """)
    views: Views = {
        "None assigned": {"predicted": "blank"},
        "Differs from the given subtype": {"differs": "is:true"},
        "No given subtype": {"given_subtype": "blank"},
    }
    return table("calls", "Each tumour's subtype", "tumour", found, COLUMNS, views, is_private=True)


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
            x=axis("Share of held-out tumours assigned", tickFormat="~%", nice=True, inset=8),
            y=axis(label, tickFormat="~%", grid=True, nice=True, inset=8),
            height=240,
        )
        for y, label in (
            ("accuracy", "Assignments that are right"),
            ("untrained_share_called", "Untrained subtypes assigned"),
        )
        if any(row[y] is not None for row in rows)
    ]
    return Figure(
        "Accuracy against the share assigned",
        "Each line tightens one threshold, from right to left. Fewer tumours are then assigned a "
        "subtype, and fewer assignments are wrong. The ring is this release's setting.",
        panels,
        dict(zip(VARIED.values(), (BLUE, ORANGE), strict=True)),
        is_wide=True,
    )


def _controls(models: dict[str, Row]) -> Figure:
    rows = []
    for model, name in CONTROLS.items():
        if row := models.get(model):
            f1, sd = row["macro_f1"], row["macro_f1_sd"] or 0
            kind = "Baseline" if model in BASELINES else "Model"
            rows.append(
                {"name": name, "value": f1, "low": f1 - sd, "high": min(f1 + sd, 1), "kind": kind}
            )
    spread = mark("ruleY", rows, y="name", x1="low", x2="high", stroke=INK)
    return Figure(
        "Stress tests and controls",
        "A sound model keeps its score when its input changes, and stays far above the baselines.",
        [bars(rows, axis("Macro-F1, ± SD over splits", 0, 1), spread, fill="kind")],
        {"Model": BLUE, "Baseline": GREY},
        is_wide=True,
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
        "A row is a true subtype, and a column is the likeliest subtype of its held-out tumours. "
        "The diagonal holds the share that is right.",
        [heatmap(cells, names, names)],
        is_wide=True,
    )
