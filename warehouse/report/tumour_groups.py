"""The page of `compare-tumours`."""

from oncomart.warehouse.report.answers import FDR
from oncomart.warehouse.report.pages import _page
from oncomart.warehouse.report.parts import (
    BLUE,
    RED,
    Figure,
    Section,
    Views,
    axis,
    by_column,
    mark,
    panel,
    table,
)
from oncomart.warehouse.report.queries import Database, Published, Row, grouped, records
from oncomart.warehouse.report.sections.survival import curve_panel
from oncomart.warehouse.report.words import count, listed, sentence

DRAWN = 15
_SIZES = {
    "n_group": ("First group", "The first group's donors who were profiled for it."),
    "n_others": ("Second group", "The second group's donors who were profiled for it."),
}
_VERDICT = {
    "fdr": ("FDR", "The false discovery rate."),
    "reason": ("Not tested", "Why there is no test."),
}
GENE_COLUMNS = {
    "symbol": ("Gene", "The gene's symbol."),
    "group_share": ("Share in first", "The share of the first group in whom the gene is altered."),
    "others_share": ("Share in second", "The same share in the second group."),
    "odds_ratio": ("Odds ratio", "Above 1, the gene is altered more often in the first group."),
    **_VERDICT,
    "burden_fdr": ("FDR at like burden", "The false discovery rate among donors of like burden."),
    **_SIZES,
    "evidence": ("Data", "The kinds of data that a donor needs to count as profiled."),
}
SIGNATURE_COLUMNS = {
    "signature": ("Signature", "The mutational signature."),
    "group_share": ("Share in first", "Its mean share of the first group's substitutions."),
    "others_share": ("Share in second", "Its mean share of the second group's substitutions."),
    **_VERDICT,
    **_SIZES,
}


def groups_page(
    release: Database, found: Database, title: str, names: tuple[str, str], notes: list[str]
) -> str:
    """`found` holds a comparison's tables as gene, signature, survival and curves."""
    db = Published(release)
    legend = dict(zip(map(db.hide, names), (RED, BLUE), strict=True))

    def rows(table: str) -> list[Row]:
        return [
            row
            | {key: db.hide(row[key]) for key in row.keys() & {"group", "endpoint", "signature"}}
            for row in records(found, f"from {table}")
        ]

    sections = [
        _differences("gene", "Share of donors altered", rows("gene"), GENE_COLUMNS, legend),
        _differences(
            "signature", "Mean share of substitutions", rows("signature"), SIGNATURE_COLUMNS, legend
        ),
        _survival(rows("survival"), rows("curves"), legend),
        Section("notes", "Notes", [sentence(db.hide(note)) for note in notes], []),
    ]
    return _page(db, db.hide(title), [section for section in sections if section.findings])


def _differences(
    noun: str,
    measure: str,
    rows: list[Row],
    headings: dict[str, tuple[str, str]],
    legend: dict[str, str],
) -> Section:
    name, title = next(iter(headings)), f"{noun.capitalize()}s"
    tested = [row for row in rows if row["fdr"] is not None]
    if not tested:
        return Section(f"{noun}s", title, [f"No {noun} could be tested."], [])
    found = [row for row in tested if row["fdr"] < FDR]
    finding = (
        f"At a false discovery rate of {FDR}, the groups differ in {len(found) or 'none'} of "
        f"{count(len(tested), noun)}{f': {listed(row[name] for row in found)}' if found else ''}."
    )
    drawn = [row for row in found if row["group_share"] is not None][:DRAWN]
    points = [
        {"name": row[name], "value": row[key], "group": group}
        for row in drawn
        for key, group in zip(("group_share", "others_share"), legend, strict=True)
    ]
    figure = Figure(
        f"{title} that differ",
        f"The {noun} with the strongest evidence is at the top.",
        [
            panel(
                mark("line", points, x="value", y="name", z="name", strokeOpacity=0.3),
                mark("dot", points, x="value", y="name", fill="group", r=5, tip=True),
                rows=[row[name] for row in drawn],
                x=axis(measure, zero=True, nice=True, inset=10),
            )
        ],
        legend,
    )
    views: Views = {f"FDR below {FDR}": {"fdr.max": FDR}}
    listing = table(f"{noun}s", f"All {noun}s", noun, by_column(rows), headings, views)
    return Section(f"{noun}s", title, [finding], [figure if drawn else None, listing])


def _survival(tests: list[Row], curves: list[Row], legend: dict[str, str]) -> Section:
    findings = [f"{test['endpoint']}: {_verdict(test, next(iter(legend)))}" for test in tests]
    panels = [curve_panel(rows, name) for name, rows in grouped(curves, "endpoint").items()]
    reading = (
        "Kaplan-Meier estimates at round times. A curve ends when under 10 donors are at risk."
    )
    figure = Figure("Survival curves", reading, panels, legend, is_wide=True) if panels else None
    return Section("survival", "Survival", findings, [figure])


def _verdict(test: Row, group: str) -> str:
    if test["fdr"] is None:
        return f"not tested ({test['reason']})."
    differs = f"the groups {'differ' if test['fdr'] < FDR else 'do not clearly differ'}"
    differs += f" (FDR {test['fdr']:.2g})."
    if test["hazard_ratio"] is None:
        return f"{differs} {sentence(test['reason'])}"
    return (
        f"{differs} The hazard ratio of {group} is {test['hazard_ratio']:.2f}, with a 95% interval "
        f"of {test['hazard_ratio_low']:.2f} to {test['hazard_ratio_high']:.2f}. "
        f"It {'allows' if test['is_age_adjusted'] else 'does not allow'} for age."
    )
