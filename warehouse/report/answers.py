"""What the pages of `compare` and `classify` show."""

from math import log10

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    Figure,
    Section,
    Table,
    axis,
    bars,
    mark,
    panel,
    rule,
)
from oncomart.warehouse.report.queries import Row, grouped
from oncomart.warehouse.report.words import count, listed, sentence

# Labels keep clear of the highest points.
FDR, LABELLED, CLEARED = 0.05, 12, 1000
MORE, LESS, NEITHER = "Needed more", "Needed less", f"FDR above {FDR}"
COLUMNS = {
    "symbol": ("Gene", "The gene's symbol."),
    "difference": (
        "Difference",
        "The group's mean effect less the others'. Negative is more needed.",
    ),
    "effect_size": ("Effect size", "The difference in standard deviations."),
    "mean_group": ("Group's mean", "The mean gene effect in the group."),
    "mean_others": ("Others' mean", "The mean gene effect in the other lines."),
    "fdr": ("FDR", "The false discovery rate over all genes."),
    "confidence": ("Confidence", "How far the gene's CRISPR profile can be trusted, as a ranking."),
    "needs_caution": ("Needs caution", "Whether the gene's profile may be an artefact."),
    "dependency_class": ("Dependency", "The gene's class over all lines."),
}


def volcano(genes: list[Row], notes: list[str]) -> Section:
    """`genes` are the rows of a comparison, the one that the group needs most first."""
    points = [
        {
            "symbol": f"{gene['symbol']} (caution)"
            if gene.get("needs_caution")
            else gene["symbol"],
            "x": gene["difference"],
            "y": -log10(max(gene["p_value"], 1e-300)),
            "kind": NEITHER if gene["fdr"] > FDR else MORE if gene["difference"] < 0 else LESS,
        }
        for gene in genes
        if gene["fdr"] is not None
    ]
    points.sort(key=lambda point: -point["y"])
    kinds = grouped(points, "kind")
    findings = [
        f"{kind} by the group, at a false discovery rate of {FDR}: {len(kinds[kind]):,} of "
        f"{count(len(points), 'gene')} ({listed(point['symbol'] for point in kinds[kind])})."
        for kind in (MORE, LESS)
        if kind in kinds
    ] or [f"None of {count(len(points), 'gene')} differs at a false discovery rate of {FDR}."]
    figure = Figure(
        "Volcano plot",
        "The group needs genes on the left more than the other lines do. The higher a gene, the "
        f"stronger the evidence; the {LABELLED} highest are named.",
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
        {NEITHER: GREY, MORE: RED, LESS: BLUE},
        is_wide=True,
    )
    columns = [
        {"key": key, "heading": heading, "help": text, "values": [gene[key] for gene in genes]}
        for key, (heading, text) in COLUMNS.items()
    ]
    table = Table("genes", "Genes", "gene", columns, {f"FDR at most {FDR}": {"fdr.max": FDR}})
    return Section(
        "comparison", "What differs", [*findings, *map(sentence, notes)], [figure, table]
    )


def tumour(place: int, call: Row, probabilities: list[Row], evidence: list[Row]) -> Section:
    used = f"It rests on {count(call['n_calls'], 'somatic call')}."
    findings = [sentence(f"No call: {call['reason']}"), used]
    if call["predicted"] is not None:
        findings[0] = (
            f"Called {call['predicted']}, with probability {call['probability']:.2f}. "
            f"The runner-up is {call['runner_up']}, at {call['runner_up_probability']:.2f}."
        )
    # The model shares all belief among the subtypes that it knows, even for a tumour of none.
    if call["probability"] is None:
        return Section(f"tumour-{place}", call["sample_id"], findings, [])
    odds = [
        {"name": row["subtype"], "value": row["probability"]}
        for row in sorted(probabilities, key=lambda row: -row["probability"])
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
            "Among the subtypes that the model was trained on; it knows no others.",
            [bars(odds, axis("Probability", 0, 1))],
        ),
        Figure(
            "Evidence",
            "What speaks for the likeliest subtype, to the right, and for the runner-up.",
            [bars(reasons, axis("Change in log-odds"), rule("x", 0), fill="kind")],
            sides,
        )
        if reasons
        else None,
    ]
    return Section(f"tumour-{place}", call["sample_id"], findings, figures)
