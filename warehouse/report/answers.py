"""What the pages of `compare` and `classify` show."""

from math import log10

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    Columns,
    Figure,
    Section,
    Views,
    axis,
    bars,
    by_column,
    mark,
    panel,
    rule,
    table,
)
from oncomart.warehouse.report.queries import Row, grouped
from oncomart.warehouse.report.words import capital, count, listed, sentence

# Labels keep clear of the highest points.
FDR, LABELLED, CLEARED = 0.05, 12, 1000
LINES_NAMED, SUBTYPES_DRAWN = 200, 8
NEITHER = f"FDR above {FDR}"
COLUMNS: Columns = {
    "symbol": ("Gene", "The gene's symbol."),
    "difference": (
        "Difference",
        "The group's mean effect minus the others'. It is negative if the group needs it more.",
    ),
    "effect_size": ("Effect size", "The difference in standard deviations."),
    "mean_group": ("Group's mean", "The mean gene effect in the group."),
    "mean_others": ("Others' mean", "The mean gene effect in the other lines."),
    "fdr": ("FDR", "The false discovery rate over all genes."),
    "confidence": ("Confidence", "How far the gene's CRISPR profile can be trusted, as a ranking."),
    "needs_caution": ("Needs caution", "Whether the gene's profile may be an artefact."),
    "dependency_class": ("Dependency", "The gene's class over all lines."),
}


def volcano(title: str, lines: list[str], genes: list[Row], notes: list[str]) -> Section:
    """`genes` are the rows of a comparison, the one that the group of `lines` needs most first."""
    group = f"the {title.partition(' lines against ')[0]} lines"
    more, less = f"Needed more by {group}", "Needed less by them"
    points = [
        {
            "symbol": f"{gene['symbol']}{' (caution)' if gene.get('needs_caution') else ''}",
            "x": gene["difference"],
            "y": -log10(max(gene["p_value"], 1e-300)),
            "kind": NEITHER if gene["fdr"] > FDR else more if gene["difference"] < 0 else less,
        }
        for gene in genes
        if gene["fdr"] is not None
    ]
    kinds = grouped(points, "kind")
    # The strongest of each side stand at the two ends of the table.
    sides = {"more": kinds.get(more, []), "less": kinds.get(less, [])[::-1]}
    findings = [
        f"Needed {side} by {group}, at a false discovery rate of {FDR}: {len(own):,} of "
        f"{count(len(points), 'gene')} ({listed(point['symbol'] for point in own)})."
        for side, own in sides.items()
        if own
    ] or [f"None of {count(len(points), 'gene')} differs at a false discovery rate of {FDR}."]
    findings.append(f"{capital(group)} are {listed(lines, LINES_NAMED)}.")
    points.sort(key=lambda point: -point["y"])
    figure = Figure(
        "Volcano plot",
        f"{capital(group)} need the genes on the left more than the other lines do. The higher a "
        f"gene, the stronger the evidence. The {LABELLED} highest are named.",
        [
            panel(
                rule("x", 0),
                mark("dot", points, x="x", y="y", fill="kind", title="symbol", tip=True),
                mark("labels", points[:CLEARED], x="x", y="y", text="symbol", first=LABELLED),
                x=axis("Difference in gene effect", nice=True, inset=10),
                y=axis("-log10 p", zero=True, insetTop=14),
                height=460,
            )
        ],
        {NEITHER: GREY, more: RED, less: BLUE},
        is_wide=True,
    )
    views: Views = {f"FDR at most {FDR}": {"fdr.max": FDR}}
    parts = [figure, table("genes", "Genes", "gene", by_column(genes), COLUMNS, views)]
    return Section("comparison", "What differs", [*findings, *map(sentence, notes)], parts)


def tumour(place: int, call: Row, probabilities: list[Row], evidence: list[Row]) -> Section:
    used = f"It rests on {count(call['n_calls'], 'somatic call')}."
    findings = [sentence(f"No subtype is assigned: {call['reason']}"), used]
    if call["predicted"] is not None:
        findings[0] = (
            f"The predicted subtype is {call['predicted']}, with probability "
            f"{call['probability']:.2f}. The runner-up is {call['runner_up']}, at "
            f"{call['runner_up_probability']:.2f}."
        )
    # The model shares all belief among the subtypes that it knows, even for a tumour of none.
    if call["probability"] is None:
        return Section(f"tumour-{place}", call["sample_id"], findings, [])
    odds = [
        {"name": row["subtype"], "value": row["probability"]}
        for row in sorted(probabilities, key=lambda row: -row["probability"])[:SUBTYPES_DRAWN]
    ]
    sides = {call["likeliest"]: BLUE, call["runner_up"]: ORANGE}
    reasons = [
        {
            "name": row["feature"],
            "value": row["log_odds"],
            "kind": call["likeliest" if row["log_odds"] > 0 else "runner_up"],
        }
        for row in sorted(evidence, key=lambda row: -abs(row["log_odds"]))[:LABELLED]
    ]
    figures = [
        Figure(
            "Probabilities",
            "These are the likeliest subtypes. The model knows only those it was trained on.",
            [bars(odds, axis("Probability", 0, 1))],
        ),
        Figure(
            "Evidence",
            "A bar to the right favours the likeliest subtype, and one to the left the runner-up.",
            [bars(reasons, axis("Change in log-odds"), rule("x", 0), fill="kind")],
            sides,
        )
        if reasons
        else None,
    ]
    return Section(f"tumour-{place}", call["sample_id"], findings, figures)
