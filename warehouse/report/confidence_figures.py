"""The figures of DepMap's gene-confidence study, from this release."""

import numpy as np

from oncomart.warehouse.report.figure import BLUE, GREY, HALF, INK, RED, WIDE, Plot, panels
from oncomart.warehouse.report.queries import FEATURE_NAMES, Database

COMPARISONS = {
    "guides": "Guide against guide",
    "second_crispr": "Against the second CRISPR set",
    "rnai": "Against RNAi",
}


def consistency(db: Database) -> Plot | None:
    bins = db.sql("from scores.consistency_distributions order by bin_start").df()
    aurocs = dict(db.sql("select comparison, auroc from scores.consistency_forests").fetchall())
    shown = [comparison for comparison in COMPARISONS if comparison in aurocs]
    if not shown:
        return None
    figure, axes = panels(len(shown), width=WIDE, height=2.8)
    for ax, comparison in zip(axes, shown, strict=True):
        for is_same, label, colour in ((False, "Two genes", GREY), (True, "Same gene", BLUE)):
            part = bins[(bins.comparison == comparison) & (bins.is_same_gene == is_same)]
            ax.bar(
                part.bin_start,
                part.n_pairs,
                part.bin_end - part.bin_start,
                align="edge",
                color=colour,
                alpha=0.7,
                label=label,
            )
        ax.set(
            title=f"{COMPARISONS[comparison]}, AUROC {aurocs[comparison]:.2f}",
            xlabel="Agreement, out of fold",
            xlim=(0, 1),
        )
    axes[0].set_ylabel("Pairs of profiles")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    best = max(shown, key=lambda comparison: aurocs[comparison])
    reading = (
        "The further apart the colours, the more agreement says about a gene; "
        f"“{COMPARISONS[best]}” reaches AUROC {aurocs[best]:.2f}."
    )
    return Plot("Consistency", reading, figure)


def confidence(db: Database) -> Plot | None:
    genes = db.sql("from scores.gene_confidence where confidence is not null").df()
    if genes.empty:
        return None
    figure, (ax,) = panels(width=HALF, height=3.3)
    labels = genes.training_label.fillna("rescued")
    kinds = {"bad": RED, "rescued": GREY, "good": BLUE}
    ax.hist(
        [genes.confidence[labels == kind] for kind in kinds],
        np.linspace(0, 1, 41).tolist(),
        stacked=True,
        color=list(kinds.values()),
        label=[f"{kind.capitalize()} ({(labels == kind).sum():,})" for kind in kinds],
    )
    ax.set(xlabel="Confidence", ylabel="Genes", xlim=(0, 1))
    figure.legend(loc="outside lower center", ncols=3)
    caution = f"{genes.needs_caution.sum():,} of {len(genes):,} genes need caution"
    if genes.needs_caution.isna().all():
        caution = "too few genes are labelled bad to flag any"
    reading = (
        f"Confidence ranks genes, coloured by the rule-made labels it was fitted to; {caution}."
    )
    return Plot("Confidence", reading, figure)


def weights(db: Database) -> Plot | None:
    terms = db.sql("from scores.confidence_weights").df().set_index("feature")
    if terms.empty:
        return None
    terms = terms.reindex(list(FEATURE_NAMES))
    figure, (ax,) = panels(width=HALF, height=3.3)
    places = np.arange(len(terms))
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.hlines(places, terms.weight_low, terms.weight_high, color=BLUE)
    ax.plot(terms.weight, places, "o", color=BLUE, label="Fitted, 90% interval")
    ax.plot(terms.published_weight, places, "|", color=INK, markersize=9, label="Published")
    ax.set_yticks(places, list(FEATURE_NAMES.values()))
    ax.set(xlabel="Standardised weight", ylim=(len(terms) - 0.5, -0.5))
    figure.legend(loc="outside lower center", ncols=2)
    if terms.weight.isna().all():
        return None
    reading = f"“{FEATURE_NAMES[terms.weight.abs().idxmax()]}” weighs most."
    if terms.weight.isna().any():
        reading += " A feature without a dot is measured for no gene."
    return Plot("Feature weights", reading, figure)


FIGURES = (consistency, confidence, weights)
