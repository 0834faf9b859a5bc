"""The arms and the short stretches of the genome that tumours gain and lose."""

from oncomart.warehouse.report.cohorts import (
    COHORTS,
    MIN_DONORS,
    SUBTYPE,
    cohort_heading,
    leaders,
)
from oncomart.warehouse.report.parts import (
    BLUE,
    FDR,
    GREY,
    PAGE_WIDE,
    RED,
    Columns,
    Figure,
    Section,
    Views,
    axis,
    by_column,
    mark,
    panel,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, headline, listed, percent

PEAK_COLUMNS: Columns = {
    "region": ("Peak", "The cytoband of the peak's summit, or else its position."),
    **SUBTYPE,
    "kind": ("Kind", "Whether the stretch is gained or lost."),
    "symbol": ("Likeliest target", "The gene to which this cohort's alterations point, if any."),
    "other_candidates": ("Other candidates", "The genes that have nearly the same evidence."),
    "n_altered": ("Donors", "The donors with a focal gain or loss at the summit, however slight."),
    "altered_share": ("Share of donors", "The share of the searched donors with such an event."),
    **FDR,
    "n_genes": ("Genes in the peak", "The number of protein-coding genes that overlap the peak."),
    "genes": ("Genes", "The peak's genes, with the nearest to the summit first."),
    "is_in_long_gene": (
        "May be a fragile site",
        "Whether it is a loss within a very long gene. Such losses are often not selected for.",
    ),
    "chrom": ("[Chromosome]", "The peak's chromosome."),
    "start_pos": ("[Start]", "The peak's first base, counted from 0."),
    "end_pos": ("[End]", "The base after the peak's last one."),
    "gene_id": ("[Gene ID]", "The ID of the likeliest target."),
}
ARM_COLUMNS: Columns = {
    "arm": ("Arm", "The chromosome and its short (p) or long (q) arm."),
    **SUBTYPE,
    "gained_share": ("Gained", "The share of the measured donors in whom the arm is gained."),
    "lost_share": ("Lost", "The share of the measured donors in whom the arm is lost."),
    "n_donors": ("Donors measured", "The donors whose segments cover the arm."),
}
# Each chromosome's start on an axis that lays the autosomes end to end.
CHROMOSOMES = """
    select chrom, length, sum(length) over (order by chrom::integer) - length as shift
    from core.chromosomes where is_autosome
"""
ARMS = f"""
    select *, shift + start_pos as start, shift + end_pos as stop
    from scores.arm_changes join ({COHORTS}) using (subtype)
    join core.chromosome_arms using (chrom, arm) join ({CHROMOSOMES}) using (chrom)
    where n_donors >= $least order by place, greatest(gained_share, lost_share) desc, start
"""
PEAKS = f"""
    select *, target_id as gene_id, target as symbol,
        coalesce(band, printf('chr%s:%.1f Mb', chrom, summit / 1e6)) as region,
        n_altered / n_donors as altered_share, shift + summit as x
    from scores.copy_number_peaks join ({COHORTS}) using (subtype)
    join ({CHROMOSOMES}) using (chrom)
    order by place, rank
"""
COLOURS = {"gain": RED, "loss": BLUE}
SIGNS = {"gain": 1, "loss": -1}
PANELS_SHOWN, LABELLED = 4, 10


def section(db: Published) -> Section | None:
    arms = db.rows(ARMS, least=MIN_DONORS)
    if not arms:
        return None
    peaks = db.rows(PEAKS)
    findings = []
    for kind, own in sorted(grouped(peaks, "kind").items()):
        findings.append(leaders(f"The strongest peaks of focal {kind}", own, "region", _share))
    findings.append(leaders("The most often changed arms", arms, "arm", _change))
    n_regions = len({(peak["kind"], peak["region"]) for peak in peaks})
    n_donors = max(arm["n_donors"] for arm in arms)
    views: Views = {"Gains": {"kind": "is:gain"}, "Losses": {"kind": "is:loss"}}
    return Section(
        "copy-number",
        "Which parts of the genome are gained or lost?",
        findings + skipped(db, "peak"),
        [
            _along_the_genome(db, arms, peaks),
            table("peaks", "Focal peaks", "peak", by_column(peaks), PEAK_COLUMNS, views),
            table("arms", "Whole arms", "row", by_column(arms), ARM_COLUMNS),
        ],
        headline(n_regions, "region with a focal peak", "regions with a focal peak")
        if peaks
        else (f"{n_donors:,}", "donors with copy number"),
    )


def _gene(peak: Row) -> str:
    """The likeliest target, or else the gene of a fragile site or of a peak with no other."""
    is_plain = peak["is_in_long_gene"] or peak["n_genes"] == 1
    return str(peak["symbol"] or (peak["genes"].partition(",")[0] if is_plain else ""))


def _share(peak: Row) -> str:
    words = percent(peak["altered_share"])
    if gene := _gene(peak):
        words += f"; holds {gene}"
    return f"{words}; perhaps a fragile site" if peak["is_in_long_gene"] else words


def _change(arm: Row) -> str:
    if arm["gained_share"] > arm["lost_share"]:
        return f"gained in {arm['gained_share']:.0%}"
    return f"lost in {arm['lost_share']:.0%}"


def _along_the_genome(db: Published, arms: list[Row], peaks: list[Row]) -> Figure:
    chromosomes = db.rows(f"""
        select chrom, shift as start, shift + length as stop, shift + length / 2 as middle
        from ({CHROMOSOMES}) order by start
    """)
    peaks_of = grouped(peaks, "place")
    panels = [
        _genome(chromosomes, own, peaks_of.get(place, []))
        for place, own in grouped(arms, "place").items()
    ]
    reading = (
        "A block shows the share of donors who gain an arm, above the line, or lose it, below the "
        "line."
    )
    if peaks:
        reading += (
            " A pin is a focal peak, at the share of donors with a short event there. The most "
            "significant peaks are named. A gene in the name lies in the peak, but need not be "
            "its target."
        )
    # The whole cohort has the last place, and is drawn first.
    panels.insert(0, panels.pop())
    title = "Copy number along the genome"
    return Figure(title, reading, panels, COLOURS, is_wide=True, n_shown=PANELS_SHOWN)


def _genome(chromosomes: list[Row], arms: list[Row], peaks: list[Row]) -> Row:
    blocks = [
        {
            "start": arm["start"],
            "stop": arm["stop"],
            "kind": kind,
            "y": SIGNS[kind] * arm[key],
            "tip": f"{arm['arm']}: {kind} in {arm[key]:.0%}",
        }
        for arm in arms
        for kind, key in (("gain", "gained_share"), ("loss", "lost_share"))
    ]
    pins = [
        {
            "x": peak["x"],
            "y": SIGNS[peak["kind"]] * peak["altered_share"],
            "kind": peak["kind"],
            "name": f"{peak['region']} {_gene(peak)}".strip(),
            "tip": f"{peak['region']}: {listed((peak['genes'] or 'no gene').split(', '))}",
        }
        for peak in peaks
    ]
    span, tips = {"x1": "start", "x2": "stop"}, {"title": "tip", "tip": True}
    donors = count(max(arm["n_donors"] for arm in arms), "donor")
    return panel(
        mark("rect", chromosomes[1::2], **span, fill="#f1f3f4"),
        mark("rect", blocks, **span, y1=0, y2="y", fill="kind", fillOpacity=0.4, title="tip"),
        mark("ruleY", [0], stroke=GREY),
        mark("ruleX", pins, x="x", y="y", stroke="kind"),
        mark("dot", pins, x="x", y="y", fill="kind", r=2.5, **tips),
        mark("labels", pins, x="x", y="y", text="name", first=LABELLED, keepsSide=True),
        mark("ticks", chromosomes, x="middle", text="chrom"),
        heading=f"{cohort_heading(arms[0]['subtype'])}, {donors}",
        x=axis("", 0, chromosomes[-1]["stop"], axis=None),
        y=axis("Share of donors", nice=True, inset=12, ticks=5, isMirrored=True),
        height=240,
        marginBottom=22,
        leastWidth=PAGE_WIDE,
    )
