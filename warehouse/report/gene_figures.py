"""The plots of one gene's card."""

import textwrap
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from oncomart.warehouse.report.figure import BLUE, GREY, HALF, ORANGE, RED, WIDE, Plot, panels
from oncomart.warehouse.report.queries import FEATURE_NAMES, Database, record

DATASETS = {"second_crispr": "Second CRISPR dataset", "rnai": "RNAi"}
GUIDES_SHOWN = 4


def profile(db: Database, gene_id: str) -> Plot | None:
    lines = _frame(
        db,
        """
        select effect, name, lineage from core.gene_effects join core.models using (model_id)
        where gene_id = $gene and dataset = 'primary' order by effect, model_id
        """,
        gene_id,
    )
    if lines.empty:
        return None
    lineage = record(db, "from scores.targets where gene_id = $gene", gene=gene_id).get(
        "strongest_lineage"
    )
    figure, (ax,) = panels(width=WIDE, height=2.9)
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.plot(lines.index + 1, lines.effect, ".", color=BLUE)
    if lineage:
        marked = lines[lines.lineage == lineage]
        ax.legend(
            ax.plot(marked.index + 1, marked.effect, "o", color=ORANGE, markersize=5),
            [lineage],
            loc="lower right",
        )
    ax.set(xlabel="Cell lines, most dependent first", ylabel="Gene effect")
    return Plot(
        "Profile across lines", f"The most dependent lines are {', '.join(lines.name[:5])}.", figure
    )


def guides(db: Database, gene_id: str) -> Plot | None:
    # A query for each guide, because a constant lets DuckDB skip the rest of a huge table.
    chosen = _frame(
        db,
        "select guide from scores.guides where gene_id = $gene order by mean_agreement "
        "nulls last, guide",
        gene_id,
    )
    query = "select model_id, lfc from core.guide_effects where guide = $guide"
    measured = {
        guide: db.sql(query, params={"guide": guide}).df().set_index("model_id").lfc
        for guide in chosen.guide
    }
    names = [guide for guide, lfc in measured.items() if len(lfc)]
    pairs = list(combinations(names[:GUIDES_SHOWN], 2))
    if not pairs:
        return None
    columns = min(3, len(pairs))
    figure, axes = panels(
        columns,
        len(pairs) // columns,
        width=WIDE,
        height=2.7 * (len(pairs) // columns),
        sharex=True,
        sharey=True,
    )
    for ax, (first, second) in zip(axes, pairs, strict=True):
        _scatter(ax, measured[first], measured[second])
        ax.set_xlabel(first, fontsize=8)
        ax.set_ylabel(second, fontsize=8)
    which = (
        f"the {GUIDES_SHOWN} least agreeing of its {len(names)} guides"
        if len(names) > GUIDES_SHOWN
        else "its guides"
    )
    return Plot(
        "Guide against guide",
        f"Log fold changes of {which}; guides that agree follow the diagonal.",
        figure,
    )


def other_datasets(db: Database, gene_id: str) -> Plot | None:
    effects = _frame(
        db, "select dataset, model_id, effect from core.gene_effects where gene_id = $gene", gene_id
    )
    wide = effects.pivot(index="model_id", columns="dataset", values="effect")
    shown = [
        name
        for name in DATASETS
        if {name, "primary"} <= set(wide) and len(wide[[name, "primary"]].dropna())
    ]
    if not shown:
        return None
    figure, axes = panels(len(shown), width=WIDE if len(shown) > 1 else HALF, height=3.2)
    for ax, name in zip(axes, shown, strict=True):
        _scatter(ax, wide.primary, wide[name])
        ax.set(xlabel="Effect in the primary dataset", ylabel=DATASETS[name])
    return Plot(
        "Other datasets",
        "A true dependency shows in other libraries and methods too; a few shared lines say "
        "little.",
        figure,
    )


def confidence_contributions(db: Database, gene_id: str) -> Plot | None:
    terms = _frame(
        db,
        "from scores.confidence_evidence where gene_id = $gene and (value is not null or "
        "is_imputed)",
        gene_id,
    )
    terms["name"] = [
        FEATURE_NAMES[row.feature] + " (imputed)" * row.is_imputed for row in terms.itertuples()
    ]
    return _contributions(terms, "Contributions to confidence")


def cancer_contributions(db: Database, gene_id: str) -> Plot | None:
    terms = _frame(
        db,
        "select *, feature as name from scores.cancer_gene_contributions where gene_id = $gene",
        gene_id,
    )
    return _contributions(terms, "Contributions to the cancer-gene probability")


def _contributions(terms: pd.DataFrame, title: str) -> Plot | None:
    if terms.empty:
        return None
    terms = terms.sort_values(["contribution", "name"])
    figure, (ax,) = panels(width=HALF, height=3.3)
    places = np.arange(len(terms))
    ax.barh(places, terms.contribution, color=np.where(terms.contribution > 0, BLUE, RED))
    ax.set_yticks(places, [textwrap.fill(name, 32) for name in terms.name], fontsize=7.5)
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.set_xlabel("Change in log-odds")
    return Plot(
        title, "Blue raises the score above that of the average gene, and red lowers it.", figure
    )


def _scatter(ax: Axes, x: pd.Series, y: pd.Series) -> None:
    both = pd.DataFrame({"x": x, "y": y}).dropna()
    ax.axline((0, 0), slope=1, color=GREY, linewidth=0.8)
    ax.plot(both.x, both.y, ".", color=BLUE, alpha=0.6)
    correlation = f"r = {both.x.corr(both.y):.2f}, " if both.nunique().min() > 2 else ""
    ax.set_title(f"{correlation}{len(both)} lines")


def _frame(db: Database, query: str, gene_id: str) -> pd.DataFrame:
    return db.sql(query, params={"gene": gene_id}).df()


FIGURES = (profile, guides, other_datasets, confidence_contributions, cancer_contributions)
