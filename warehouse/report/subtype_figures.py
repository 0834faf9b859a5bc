"""The figures of Parida and others' ReVeaL study, and of the one-tumour model."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from oncomart.warehouse.report.figure import (
    BLUE,
    GREY,
    HALF,
    INK,
    WIDE,
    Plot,
    category_style,
    panels,
)
from oncomart.warehouse.report.queries import Database, record

SECTORS = [
    "exonic",
    "intronic",
    "annotated",
    "dark",
    "genic",
    "non_genic",
    "non_coding",
    "non_dark",
    "genome",
]
SHINGLE_SVM = "protocol = 'shingle' and classifier = 'linear_svm'"
GROUP_F1 = "F1 on groups of tumours"
NOT_ACCURACY = "Groups are drawn from known subtypes, so this is signal, not accuracy on a patient."
WINDOWS_SHOWN = 20
CONTROLS = {
    "full": "The model",
    "without_sample_features": "Without sample features",
    "immunoglobulin_masked": "Immunoglobulin loci masked",
    "burden_only": "Mutation burden alone",
    "permuted": "Permuted subtypes",
}


def sectors(db: Database) -> Plot | None:
    scores = db.sql(f"""
        select sector, is_permuted, split, avg(f1) as f1 from scores.sector_f1
        where {SHINGLE_SVM} group by sector, is_permuted, split order by all
    """).df()
    if scores.empty:
        return None
    names = [sector for sector in SECTORS if sector in set(scores.sector)]
    figure, (ax,) = panels(width=WIDE, height=3.0)
    for is_permuted, label, colour in (
        (False, "True subtypes", BLUE),
        (True, "Permuted subtypes", GREY),
    ):
        part = scores[scores.is_permuted == is_permuted]
        splits = np.array([part.f1[part.sector == sector] for sector in names])
        places = np.arange(len(names)) + (0.19 if is_permuted else -0.19)
        ax.bar(places, splits.mean(axis=1), 0.36, color=colour, alpha=0.7, label=label)
        spread = np.linspace(-0.11, 0.11, splits.shape[1])
        ax.plot(places[:, None] + spread, splits, ".", color=INK, markersize=3)
    ax.set_xticks(range(len(names)), names)
    ax.set(ylabel=f"{GROUP_F1},\nmean over subtypes", ylim=(0, 1.03))
    figure.legend(loc="outside lower center", ncols=2)
    means = scores.groupby(["is_permuted", "sector"]).f1.mean()
    best = means[False].idxmax()
    reading = (
        f"With a dot for each split, {best} scores highest: {means[False][best]:.2f} against "
        f"{means[True][best]:.2f} by chance. {NOT_ACCURACY}"
    )
    return Plot("Signal by sector", reading, figure)


def sectors_by_subtype(db: Database) -> Plot | None:
    scores = db.sql(f"""
        select *, subtype || ' (' || n_donors || ')' as name
        from scores.sector_subtype_summary where {SHINGLE_SVM}
    """).df()
    if scores.empty:
        return None
    names = [sector for sector in SECTORS if sector in set(scores.sector)]
    figure, axes = panels(2, width=WIDE, height=1.3 + 0.32 * scores.name.nunique(), sharey=True)
    for ax, column, title in zip(
        axes,
        ("median_f1", "permuted_median_f1"),
        ("True subtypes", "Permuted subtypes"),
        strict=True,
    ):
        image = _heatmap(
            ax,
            scores.pivot(index="name", columns="sector", values=column)[names],
            title,
            is_slanted=True,
        )
    axes[0].set_ylabel("Subtype (donors)")
    figure.colorbar(image, ax=axes, label="Median group F1", pad=0.02)
    return Plot(
        "Signal by sector and subtype",
        f"A cell counts only as far as it beats its permuted twin. {NOT_ACCURACY}",
        figure,
    )


def chromosomes(db: Database) -> Plot | None:
    sector = _widest_sector(db, "scores.chromosome_f1")
    if sector is None:
        return None
    scores = db.sql(
        """
        select is_permuted, subtype, chrom::integer as chrom, median(f1) as f1
        from scores.chromosome_f1 where sector = $sector group by all
        """,
        params={"sector": sector},
    ).df()
    figure, axes = panels(1, 2, width=WIDE, height=1.4 + 0.5 * scores.subtype.nunique())
    for ax, (is_permuted, part) in zip(axes, scores.groupby("is_permuted"), strict=True):
        title = "Permuted subtypes" if is_permuted else "True subtypes"
        image = _heatmap(ax, part.pivot(index="subtype", columns="chrom", values="f1"), title)
    axes[1].set_xlabel(f"Chromosome, sector {sector}")
    figure.colorbar(image, ax=axes, label="Median group F1", pad=0.02)
    best = scores.groupby(["is_permuted", "subtype"]).f1.max().groupby("is_permuted").mean()
    reading = (
        f"A subtype's best chromosome averages {best[False]:.2f}; taking the best gives "
        f"{best[True]:.2f} by chance. {NOT_ACCURACY}"
    )
    return Plot("Signal by chromosome", reading, figure)


def top_windows(db: Database) -> Plot | None:
    sector = _widest_sector(db, "scores.top_windows")
    if sector is None:
        return None
    query = (
        f"from scores.top_windows where sector = $sector and rank <= {WINDOWS_SHOWN} order by rank"
    )
    windows = db.sql(query, params={"sector": sector}).df()
    figure, (ax,) = panels(width=WIDE, height=1.2 + 0.19 * len(windows))
    subtypes = _subtypes(db)
    colours = [category_style(subtypes.index(subtype))["color"] for subtype in windows.subtype]
    ax.barh(windows["rank"], windows.coefficient, color=colours)
    labels = [
        f"{row.chrom}:{row.window_start / 1e6:.2f} Mb, "
        f"{'IG locus' if row.is_immunoglobulin else row.gene}"
        for row in windows.assign(
            gene=windows.nearest_genes.fillna("no gene").str.split(",").str[0]
        ).itertuples()
    ]
    ax.set_yticks(windows["rank"], labels, fontsize=8)
    ax.set(
        xlabel=f"Linear SVM coefficient, mean over splits (sector {sector})",
        ylim=(len(windows) + 0.6, 0.4),
    )
    _subtype_legend(ax, subtypes)
    f1 = record(
        db,
        """
        select avg(f1) filter (not is_permuted) as real, avg(f1) filter (is_permuted) as permuted
        from scores.best_windows_f1 where selection = 'top_windows' and sector = $sector
        """,
        sector=sector,
    )
    reading = (
        "By consensus rank, with the nearest gene. Top windows alone give a group F1 of "
        f"{f1['real']:.2f} on held-out donors, against {f1['permuted']:.2f} by chance."
    )
    return Plot("Top windows", reading, figure)


def embedding(db: Database) -> Plot | None:
    sector = _widest_sector(db, "scores.subtype_embedding")
    if sector is None:
        return None
    points = db.sql(
        "from scores.subtype_embedding where sector = $sector order by point",
        params={"sector": sector},
    ).df()
    maps = {
        ("shingle", False): "Groups",
        ("shingle", True): "Groups, permuted subtypes",
        ("sample", False): "Single tumours",
    }
    figure, axes = panels(len(maps), width=WIDE, height=3.2)
    subtypes = _subtypes(db)
    for ax, ((unit, is_permuted), title) in zip(axes, maps.items(), strict=True):
        shown = points[(points.unit == unit) & (points.is_permuted == is_permuted)]
        for (is_test, subtype), part in shown.groupby(["is_test", "subtype"]):
            look: dict[str, Any] = (
                {"s": 16, "edgecolors": INK, "linewidths": 0.4}
                if is_test
                else {"s": 9, "alpha": 0.3, "linewidths": 0}
            )
            ax.scatter(part.x, part.y, **category_style(subtypes.index(subtype)), **look)
        ax.set(title=title, xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")
    _subtype_legend(axes[0], subtypes)
    reading = (
        "Training groups (pale) cluster even by chance; signal shows as test points (outlined) "
        "lying with their own colour."
    )
    return Plot(f"t-SNE on the top windows of sector {sector}", reading, figure)


def confusion(db: Database) -> Plot | None:
    calls = db.sql("select subtype, predicted from scores.subtype_holdout").df()
    if calls.empty:
        return None
    subtypes = _subtypes(db)
    shares = pd.crosstab(calls.subtype, calls.predicted, normalize="index").reindex(
        index=subtypes, columns=subtypes, fill_value=0
    )
    figure, (ax,) = panels(
        width=HALF if len(subtypes) <= 8 else WIDE, height=max(3.8, 0.4 * len(subtypes))
    )
    _heatmap(ax, shares, "", is_slanted=True)
    ax.set(xlabel="Called as", ylabel="True subtype")
    accuracy = (calls.subtype == calls.predicted).mean()
    reading = (
        f"Of single tumours from held-out donors, {accuracy:.0%} are called right; each row's "
        "shares add up to 1."
    )
    return Plot("One tumour: confusion matrix", reading, figure)


def controls(db: Database) -> Plot | None:
    scores = db.sql("from scores.subtype_model_summary").df().set_index("model")
    if scores.empty:
        return None
    scores = scores.loc[[model for model in CONTROLS if model in scores.index]]
    figure, (ax,) = panels(width=HALF, height=3.8)
    colours = [BLUE if model == "full" else GREY for model in scores.index]
    ax.barh(
        [CONTROLS[model] for model in scores.index],
        scores.macro_f1,
        xerr=scores.macro_f1_sd,
        color=colours,
        height=0.6,
    )
    ax.set(xlabel="Macro-F1, ± SD over splits", xlim=(0, 1), ylim=(len(scores) - 0.4, -0.6))
    f1 = scores.macro_f1
    reading = (
        f"On single held-out tumours macro-F1 is {f1['full']:.2f}, against "
        f"{f1['burden_only']:.2f} from burden alone and {f1['permuted']:.2f} by chance."
    )
    return Plot("One tumour: controls", reading, figure)


def _subtypes(db: Database) -> list[str]:
    found = db.sql("select subtype from scores.study_subtypes where is_studied order by subtype")
    return [subtype for (subtype,) in found.fetchall()]


def _widest_sector(db: Database, table: str) -> str | None:
    return record(
        db, f"select sector from {table} order by sector <> 'genome', sector limit 1"
    ).get("sector")


def _subtype_legend(ax: Axes, subtypes: list[str]) -> None:
    marks = [Line2D([], [], linestyle="", **category_style(i)) for i in range(len(subtypes))]
    ax.figure.legend(
        marks,
        subtypes,
        loc="outside lower center",
        ncols=min(len(subtypes), 6),
        handletextpad=0.1,
        columnspacing=1,
    )


def _heatmap(ax: Axes, cells: pd.DataFrame, title: str, is_slanted: bool = False) -> AxesImage:
    values = cells.to_numpy(float)
    image = ax.imshow(values, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    slant: dict[str, Any] = (
        {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
    )
    ax.set_xticks(range(values.shape[1]), list(cells.columns), fontsize=8, **slant)
    ax.set_yticks(range(values.shape[0]), list(cells.index), fontsize=8)
    ax.set_title(title)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    for (row, column), value in np.ndenumerate(values):
        if np.isfinite(value):
            ax.text(
                column,
                row,
                f"{value:.2f}",
                ha="center",
                va="center",
                fontsize=7,
                color="white" if value > 0.6 else INK,
            )
    return image


FIGURES = (sectors, sectors_by_subtype, chromosomes, top_windows, embedding, confusion, controls)
