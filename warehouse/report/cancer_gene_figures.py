"""The figures of Safadi, Lovell and Doig's cancer-gene study, from this release."""

import textwrap

import numpy as np

from oncomart.warehouse.report.figure import (
    BLUE,
    GREEN,
    GREY,
    HALF,
    INK,
    ORANGE,
    RED,
    WIDE,
    Plot,
    panels,
)
from oncomart.warehouse.report.queries import Database

MODELS = {
    "full": ("Full model", BLUE),
    "paper": ("Paper's features", GREEN),
    "publications_only": ("Publications alone", ORANGE),
    "degree_only": ("Degree alone", GREY),
}
CLASSES = {"Other": GREY, "Cancer": BLUE, "Onco": RED, "Suppr.": GREEN}
PUBLISHED = "model = 'full' and evaluation = 'out_of_fold'"
VIOLINS, IMPACTS = 8, 14


def violins(db: Database) -> Plot | None:
    # The best of each group first, so that near copies of one feature do not fill the figure.
    values = db.sql(f"""
        with candidates as (
            select feature, abs(auroc - 0.5) as gap, row_number() over (
                partition by feature_group order by gap desc, feature
            ) as in_group
            from scores.cancer_gene_feature_comparisons
            where gene_class = 'cancer_genes' and feature in (
                select source || ': ' || property from core.gene_properties where value is not null
            )
        ),
        chosen as (
            select feature, row_number() over (order by in_group, gap desc, feature) as place
            from candidates
        )
        select place, feature, is_known,
            100 * (rank() over by_value + (count(*) over (partition by feature, value) - 1) / 2)
                / count(*) over (partition by feature) as percentile,
            coalesce(is_oncogene, false) as is_oncogene,
            coalesce(is_tumour_suppressor, false) as is_suppressor
        from core.gene_properties
        join chosen on feature = source || ': ' || property and place <= {VIOLINS}
        join scores.cancer_genes using (gene_id)
        left join (from core.gene_labels where label_set = 'labels') using (gene_id)
        where value is not null
        window by_value as (partition by feature order by value)
        order by all
    """).df()
    if values.empty:
        return None
    features = list(values.groupby("place"))
    n_rows = -(-len(features) // 4)
    figure, axes = panels(4, n_rows, width=WIDE, height=2.3 * n_rows, sharey=True)
    for ax, (_, genes) in zip(axes, features, strict=False):
        members = (~genes.is_known, genes.is_known, genes.is_oncogene, genes.is_suppressor)
        for place, (is_member, colour) in enumerate(zip(members, CLASSES.values(), strict=True)):
            sample = genes.percentile[is_member]
            if sample.nunique() > 1:
                ax.violinplot(
                    sample, [place], widths=0.85, showextrema=False, facecolor=(colour, 0.45)
                )
                ax.vlines(place, *sample.quantile([0.25, 0.75]), color=INK, linewidth=1.2)
                ax.plot(
                    place, sample.median(), "o", color="white", markeredgecolor=INK, markersize=4
                )
        ax.set_xticks(range(len(CLASSES)), list(CLASSES), fontsize=8)
        ax.set(title=textwrap.fill(genes.feature.iloc[0], 26), xlim=(-0.6, 3.6))
    for ax in axes[len(features) :]:
        ax.set_visible(False)
    figure.supylabel("Percentile among protein-coding genes", fontsize=9)
    reading = (
        "The properties of each group that most set cancer genes, oncogenes and tumour suppressors "
        "apart from other genes, with medians and quartiles."
    )
    return Plot("Gene properties", reading, figure)


def roc(db: Database) -> Plot | None:
    points = db.sql(
        "from scores.cancer_gene_roc where evaluation = 'out_of_fold' order by point"
    ).df()
    aurocs = _metric(db, "auroc")
    if "full" not in aurocs:
        return None
    figure, (ax,) = panels(width=HALF, height=3.6)
    ax.plot([0, 1], [0, 1], ":", color=GREY)
    for model, (label, colour) in MODELS.items():
        if not (curve := points[points.model == model]).empty:
            ax.plot(
                curve.false_positive_rate,
                curve.true_positive_rate,
                color=colour,
                label=f"{label}, {aurocs[model]:.3f}",
            )
    ax.set(
        xlabel="Share of other genes called",
        ylabel="Share of cancer genes called",
        xlim=(0, 1),
        ylim=(0, 1),
    )
    ax.legend(loc="lower right", title="AUROC")
    return Plot(
        "ROC curves",
        f"On genes whose labels it never saw, the full model has AUROC {aurocs['full']:.3f}.",
        figure,
    )


def lift(db: Database) -> Plot | None:
    bins = db.sql(f"from scores.cancer_gene_lift where {PUBLISHED} order by bin").df()
    if bins.empty:
        return None
    figure, (ax,) = panels(width=HALF, height=3.6)
    ax.bar(bins.bin, bins.actual_rate, color=BLUE, alpha=0.7, label="Actual")
    ax.plot(bins.bin, bins.mean_probability, "o-", color=INK, markersize=4, label="Predicted")
    ax.set(
        xlabel="Tenth of the genes, by probability",
        ylabel="Share that are cancer genes",
        xticks=bins.bin,
    )
    ax.legend()
    top = bins.iloc[-1]
    reading = (
        f"The top tenth is {top.actual_rate:.1%} cancer genes ({top.mean_probability:.1%} "
        f"predicted), {top.lift:.1f} times the base rate."
    )
    return Plot("Lift", reading, figure)


def predictions(db: Database) -> Plot | None:
    bands = db.sql(f"from scores.cancer_gene_distribution where {PUBLISHED} and n_genes > 0").df()
    if bands.empty:
        return None
    call = db.sql(f"from scores.cancer_gene_confusion where {PUBLISHED}").df().iloc[0]
    figure, axes = panels(1, 2, width=WIDE, height=3.2, sharex=True)
    for ax, is_cancer, colour in zip(axes, (False, True), (GREY, BLUE), strict=True):
        part = bands[bands.is_cancer_gene == is_cancer]
        ax.bar(
            part.bin_start,
            100 * part.share,
            part.bin_end - part.bin_start,
            align="edge",
            color=colour,
        )
        ax.axvline(call.threshold, color=INK, linestyle="--", linewidth=1)
        ax.set_ylabel(f"% of {'cancer' if is_cancer else 'other'}\ngenes")
    axes[1].set(xlabel="Probability, out of fold (dashed: the threshold)", xlim=(0, 1))
    reading = (
        f"Above the threshold lie {call.true_positives:,} of "
        f"{call.true_positives + call.false_negatives:,} "
        f"known cancer genes and {call.false_positives:,} of "
        f"{call.false_positives + call.true_negatives:,} others."
    )
    return Plot("Distribution of predictions", reading, figure)


def impact(db: Database) -> Plot | None:
    features = db.sql(f"""
        from scores.cancer_gene_feature_impact where model = 'full'
        order by impact desc, feature limit {IMPACTS}
    """).df()
    if features.empty:
        return None
    figure, (left, right) = panels(2, width=WIDE, height=3.7, width_ratios=(3, 2))
    places = np.arange(len(features))
    left.barh(places, features.impact, color=BLUE)
    left.set_yticks(places, [textwrap.shorten(name, 64) for name in features.feature], fontsize=8)
    left.set(
        title="Loss from shuffling a feature",
        xlabel="% of the greatest",
        ylim=(len(features) - 0.4, -0.6),
    )
    overall, matched = _metric(db, "auroc"), _metric(db, "auroc_matched")
    models = [model for model in MODELS if model in overall]
    right.axvline(0.5, color=GREY, linestyle=":")
    for scores, label, face in (
        (overall, "All genes", BLUE),
        (matched, "Equally studied", "white"),
    ):
        if scores:
            values = [scores.get(model, np.nan) for model in models]
            right.plot(
                values, range(len(models)), "o", color=BLUE, markerfacecolor=face, label=label
            )
    right.set_yticks(range(len(models)), [MODELS[model][0] for model in models])
    right.set(
        title="Beside the bias baselines",
        xlabel="AUROC, out of fold",
        xlim=(0.4, 1),
        ylim=(len(models) + 0.3, -0.5),
    )
    right.legend(loc="lower right")
    reading = "Without publication counts, study bias is not measured."
    if "full" in matched and "publications_only" in overall:
        reading = (
            f"Publication count alone gives AUROC {overall['publications_only']:.2f}; among "
            "equally "
            f"studied genes the full model keeps {matched['full']:.2f} of its "
            f"{overall['full']:.2f}."
        )
    return Plot("Feature impact and study bias", reading, figure)


def _metric(db: Database, metric: str) -> dict[str, float]:
    query = """
        select model, value from scores.cancer_gene_metrics
        where evaluation = 'out_of_fold' and metric = $metric and value is not null
    """
    return dict(db.sql(query, params={"metric": metric}).fetchall())


FIGURES = (violins, roc, lift, predictions, impact)
