"""Where in the genome subtypes differ, with the figures of Parida and others' ReVeaL study."""

from oncomart.warehouse.report.parts import (
    BLUE,
    GREY,
    INK,
    Figure,
    Section,
    axis,
    bars,
    heatmap,
    mark,
    palette,
    panel,
    skipped,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed

SECTORS = {
    "exonic": "An exon of a genic gene, such as a protein-coding one.",
    "intronic": "The rest of such a gene.",
    "annotated": "Any other gene, or a regulatory feature.",
    "dark": "All that no annotation covers.",
    "genic": "Exonic and intronic.",
    "non_genic": "Annotated and dark.",
    "non_coding": "All but exonic.",
    "non_dark": "All but dark.",
    "genome": "All four.",
}
SHINGLE_SVM = "protocol = 'shingle' and classifier = 'linear_svm'"
SIDES = {False: "True subtypes", True: "Permuted subtypes"}
WINDOWS_SHOWN = 20
SPREAD = f"""
    select coalesce(stddev(f1), 0) as sd from (
        select avg(f1) as f1 from scores.sector_f1
        where {SHINGLE_SVM} and not is_permuted and sector = $best group by split
    )
"""
# A subtype is told apart if three in four splits beat the usual score of permuted subtypes.
TOLD_APART = f"""
    select subtype, median_f1, lower_quartile_f1 > permuted_median_f1 as is_told_apart
    from scores.sector_subtype_summary where {SHINGLE_SVM} and sector = $best
    order by median_f1 desc, subtype
"""


def section(db: Published) -> Section | None:
    sectors = db.rows(f"from scores.sector_summary where {SHINGLE_SVM} order by -mean_f1, sector")
    if not sectors:
        return None
    best = sectors[0]
    found = db.columns("select subtype from scores.study_subtypes where is_studied order by 1")
    colours = palette(found["subtype"])
    findings = [
        *_best_sector(db, sectors),
        "These scores are of groups of tumours drawn from known subtypes. They measure signal, "
        "not accuracy on a patient.",
        f"The smallest subtype studied has {count(best['min_donors'], 'donor')}.",
    ]
    return Section(
        "subtypes",
        "Which parts of the genome tell subtypes apart?",
        findings
        + skipped(db, "^(sector|optional study|chromosome)|(windows|embedding|sector study)$"),
        [
            _sectors(db),
            _top_windows(db),
            _by_subtype(db),
            _chromosomes(db),
            _embedding(db, colours),
        ],
        (f"{best['mean_f1']:.2f}", "group F1 of the best sector"),
        "After Parida and others (PLoS Computational Biology, 2019).",
    )


def _best_sector(db: Published, sectors: list[Row]) -> list[str]:
    best = sectors[0]
    standing = "scores highest" if len(sectors) > 1 else "alone was studied"
    said = [
        f"Sector “{best['sector']}” {standing}: its F1 over "
        f"{count(best['n_subtypes'], 'subtype')} is {best['mean_f1']:.2f}, against "
        f"{best['permuted_mean_f1']:.2f} with the subtypes permuted."
    ]
    least = best["mean_f1"] - db.row(SPREAD, best=best["sector"])["sd"]
    if tied := [row for row in sectors[1:] if row["mean_f1"] >= least]:
        named = listed((f"“{row['sector']}” ({row['mean_f1']:.2f})" for row in tied), len(SECTORS))
        said.append(
            f"It ties with {named}: its lead is within its standard deviation over the splits."
        )
    verdicts = grouped(db.rows(TOLD_APART, best=best["sector"]), "is_told_apart")
    for verdict, words in ((True, "tells apart"), (False, "does not reliably tell apart")):
        if rows := verdicts.get(verdict):
            named = listed(f"{row['subtype']} ({row['median_f1']:.2f})" for row in rows)
            said.append(f"It {words} {count(len(rows), 'subtype')}, with median F1: {named}.")
    return said


def _widest(table: str) -> str:
    return f"sector = (select sector from {table} order by sector != 'genome', sector limit 1)"


def _sectors(db: Published) -> Figure:
    splits = db.rows(f"""
        select sector, is_permuted, avg(f1) as f1 from scores.sector_f1
        where {SHINGLE_SVM} group by sector, is_permuted, split order by all
    """)
    rows = [row | {"kind": SIDES[row["is_permuted"]]} for row in splits]
    look = {"fill": "kind", "symbol": "kind", "fillOpacity": 0.6, "r": 4, "tip": True}
    return Figure(
        "Signal by sector",
        "Each dot is a split of the donors. A sector holds signal as far as its true dots lie "
        "right of its permuted ones.",
        [
            panel(
                mark("dot", rows, x="f1", y="sector", **look),
                rows=[sector for sector in SECTORS if sector in grouped(rows, "sector")],
                rowHeight=26,
                x=axis("Group F1, mean over subtypes", 0, 1, grid=True, inset=6),
            )
        ],
        {SIDES[False]: BLUE, SIDES[True]: GREY},
        is_wide=True,
        terms=SECTORS,
    )


def _twin_heatmaps(cells: list[Row], columns: list[str]) -> list[Row]:
    rows, columns = (
        list(grouped(cells, "row")),
        [c for c in columns if c in grouped(cells, "column")],
    )
    return [
        heatmap(part, rows, columns, heading=SIDES[is_permuted])
        for is_permuted, part in grouped(cells, "is_permuted").items()
    ]


def _by_subtype(db: Published) -> Figure:
    cells = db.rows(f"""
        select unnest([false, true]) as is_permuted, subtype || ' (' || n_donors || ')' as "row",
            sector as "column", unnest([median_f1, permuted_median_f1]) as value
        from scores.sector_subtype_summary where {SHINGLE_SVM} order by all
    """)
    reading = (
        "Median group F1 of each subtype, with its donors in brackets. A cell counts only as far "
        "as it beats its permuted twin."
    )
    panels = _twin_heatmaps(cells, list(SECTORS))
    return Figure("Signal by sector and subtype", reading, panels, is_wide=True)


def _chromosomes(db: Published) -> Figure | None:
    cells = db.rows(f"""
        select is_permuted, sector, subtype as "row", chrom as "column", median(f1) as value
        from scores.chromosome_f1 where {_widest("scores.chromosome_f1")} group by all order by all
    """)
    if not cells:
        return None
    reading = (
        f"Median group F1 from sector “{cells[0]['sector']}” of one chromosome. The best of 22 "
        "scores well by chance too, so compare it with the best permuted one."
    )
    panels = _twin_heatmaps(cells, [str(chrom) for chrom in range(1, 23)])
    return Figure("Signal by chromosome", reading, panels, is_wide=True)


def _top_windows(db: Published) -> Figure | None:
    widest = _widest("scores.top_windows")
    windows = db.rows(f"""
        from scores.top_windows where {widest} and rank <= {WINDOWS_SHOWN} order by rank
    """)
    if not windows:
        return None
    named = [{"name": _window_name(row), "value": row["coefficient"]} for row in windows]
    f1 = db.row(f"""
        select avg(f1) filter (not is_permuted) as real, avg(f1) filter (is_permuted) as permuted
        from scores.best_windows_f1 where selection = 'top_windows' and {widest}
    """)
    return Figure(
        "Top windows",
        f"Each window of sector “{windows[0]['sector']}” is named by the subtype that has extra "
        "mutations there, its place, and its most often mutated gene or else the nearest one. "
        f"These windows alone give a group F1 of {f1['real']:.2f}, against {f1['permuted']:.2f} "
        "by chance.",
        [bars(named, axis("SVM coefficient")) | {"rowHeight": 18}],
        is_wide=True,
    )


def _window_name(window: Row) -> str:
    gene = (window["nearest_genes"] or "no gene").partition(",")[0]
    if window["is_immunoglobulin"]:
        gene = "IG locus"
    elif window["nearest_gene_distance"]:
        gene = f"near {gene}"
    place = f"chr{window['chrom']}:{window['window_start'] / 1e6:.2f} Mb"
    return f"{window['rank']}. {window['subtype']}: {place}, {gene}"


def _embedding(db: Published, colours: dict[str, str]) -> Figure | None:
    # Sorted by place, so that a point's turn says nothing of whose it is.
    points = db.rows(f"""
        select case when unit = 'sample' then 'Single tumours'
                when is_permuted then 'Groups, permuted subtypes' else 'Groups' end as kind,
            is_test, round(x, 1) as x, round(y, 1) as y, subtype, sector
        from scores.subtype_embedding
        where {_widest("scores.subtype_embedding")} and not (unit = 'sample' and is_permuted)
        order by all
    """)
    if not points:
        return None
    looks: dict[bool, Row] = {
        False: {"fillOpacity": 0.3, "r": 2.5},
        True: {"stroke": INK, "strokeWidth": 0.4, "r": 3},
    }
    panels = [
        panel(
            *(
                mark("dot", part, x="x", y="y", fill="subtype", symbol="subtype", **looks[is_test])
                for is_test, part in grouped(rows, "is_test").items()
            ),
            axis=None,
            inset=6,
            heading=kind,
        )
        for kind, rows in grouped(points, "kind").items()
    ]
    reading = (
        "Training points (pale) cluster even by chance. Signal shows as test points (outlined) "
        "lying with their own kind."
    )
    title = f"t-SNE on the top windows of sector “{points[0]['sector']}”"
    return Figure(title, reading, panels, colours, is_wide=True)
