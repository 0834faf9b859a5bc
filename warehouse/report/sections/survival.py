"""Survival by subtype and by driver. Every figure here is of a group, never of a patient."""

from oncomart.warehouse.report.cohorts import (
    COHORTS,
    MIN_DONORS,
    SUBTYPE,
    cohort_heading,
    cohort_name,
)
from oncomart.warehouse.report.parts import (
    BLUE,
    FDR,
    GENE,
    GENE_ID,
    PALETTE,
    RED,
    Columns,
    Figure,
    Section,
    Views,
    axis,
    by_column,
    mark,
    palette,
    panel,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import capital, count, headline, listed

LEVEL = 0.05
COLUMNS: Columns = {
    **GENE,
    **SUBTYPE,
    "endpoint": ("Endpoint", "What was followed, such as OS for overall survival."),
    "hazard_ratio": ("Hazard ratio", "It is above 1 if donors with the gene altered do worse."),
    "hazard_ratio_low": ("95% low", "The lower end of the hazard ratio's confidence interval."),
    "hazard_ratio_high": ("95% high", "The upper end of the hazard ratio's confidence interval."),
    **FDR,
    "n_altered": ("Donors altered", "The tested donors in whom the gene is altered."),
    "n_donors": ("Donors", "The donors who have an outcome and were profiled for the gene."),
    "is_age_adjusted": ("Allows for age", "Whether the Cox regression holds age fixed."),
    **GENE_ID,
}
ENDPOINTS = {
    "OS": "overall survival",
    "DSS": "disease-specific survival",
    "DFS": "disease-free survival",
    "DFI": "disease-free interval",
    "PFS": "progression-free survival",
    "PFI": "progression-free interval",
    "RFS": "relapse-free survival",
}
TESTS = f"""
    from scores.survival join ({COHORTS}) using (subtype)
    where fdr is not null and least(n_altered, n_donors - n_altered) >= {MIN_DONORS}
    order by fdr >= {LEVEL}, subtype = 'all', p_value, place, endpoint, gene_id
"""
CURVES = f"""
    from scores.survival_curves join ({COHORTS}) using (subtype)
    where n_at_risk >= {MIN_DONORS} order by endpoint != 'OS', endpoint, place, is_altered, months
"""
SIDES = {True: "Altered", False: "Not altered"}
CURVES_END = f"A curve ends when fewer than {MIN_DONORS} donors are still followed."
TESTS_NAMED, PANELS_SHOWN, MOST_PANELS = 4, 8, 100


def section(db: Published) -> Section | None:
    tests, points = db.rows(TESTS), db.rows(CURVES)
    if not tests and not points:
        return None
    found = [test for test in tests if test["fdr"] < LEVEL]
    findings = [finding(test) for test in _distinct(found)[:TESTS_NAMED]]
    if tests:
        findings.append(
            f"Of {count(len(tests), 'test')} of a driver against an outcome, "
            f"{len(found) or 'none'} pass a false discovery rate of {LEVEL}."
            + " An association is no proof of cause: stage and treatment are not allowed for."
            * bool(found)
        )
    else:
        findings.append(f"No driver could be tested: each side needs {MIN_DONORS} donors.")
    views: Views = {f"FDR at most {LEVEL}": {"fdr.max": LEVEL}}
    return Section(
        "survival",
        "Does a driver go with survival?",
        findings + skipped(db, "survival"),
        [
            _by_driver(found, points),
            _by_subtype([point for point in points if point["gene_id"] is None]),
            table("survival", "Tests of survival", "test", by_column(tests), COLUMNS, views),
        ],
        headline(
            len(grouped(found, "gene_id")), "driver goes with survival", "drivers go with survival"
        )
        if tests
        else None,
    )


def curve_panel(rows: list[Row], heading: str) -> Row:
    """Of each `group`'s `survival` at its `months`."""
    look = {"x": "months", "y": "survival", "stroke": "group", "curve": "step-after", "tip": True}
    return panel(
        mark(
            "line",
            [{key: row[key] for key in ("group", "months", "survival")} for row in rows],
            **look,
        ),
        heading=heading,
        x=axis("Months", zero=True),
        y=axis("Share without an event", 0, 1, tickFormat="~%", ticks=5, grid=True),
        height=220,
    )


def _endpoint(name: str) -> str:
    return ENDPOINTS.get(name, name)


def _distinct(tests: list[Row]) -> list[Row]:
    """The first test of each gene in each subtype, since endpoints mostly agree."""
    firsts: dict[tuple[str, str], Row] = {}
    for test in tests:
        firsts.setdefault((test["subtype"], test["gene_id"]), test)
    return list(firsts.values())


def _hazard(test: Row) -> str:
    if test["hazard_ratio"] is None:
        return "one side has no event"
    low, high = test["hazard_ratio_low"], test["hazard_ratio_high"]
    return f"hazard ratio {test['hazard_ratio']:.2f}, 95% interval {low:.2f} to {high:.2f}"


def finding(test: Row) -> str:
    ratio = test["hazard_ratio"]
    fate = "a different" if ratio is None else "a shorter" if ratio > 1 else "a longer"
    return (
        f"In {cohort_name(test['subtype'])}, the {test['n_altered']:,} donors with "
        f"{test['symbol']} altered have {fate} {_endpoint(test['endpoint'])} than the other "
        f"{test['n_donors'] - test['n_altered']:,} ({_hazard(test)})."
    )


def _by_driver(found: list[Row], points: list[Row]) -> Figure | None:
    keys = ("subtype", "endpoint", "gene_id")
    curves: dict[tuple[str, ...], list[Row]] = {}
    for point in points:
        if point["gene_id"] is not None:
            own = curves.setdefault(tuple(point[key] for key in keys), [])
            own.append(point | {"group": SIDES[point["is_altered"]]})
    panels = []
    leading = _distinct(found)
    for test in (leading + [test for test in found if test not in leading])[:MOST_PANELS]:
        if rows := curves.get(tuple(test[key] for key in keys)):
            sizes = {row["is_altered"]: row["n_donors"] for row in rows}
            ratio = (
                "" if test["hazard_ratio"] is None else f"Hazard ratio {test['hazard_ratio']:.2f}; "
            )
            heading = (
                f"{test['symbol']} in {cohort_name(test['subtype'])}, {test['endpoint']}\n"
                f"{sizes.get(True, 0):,} altered, {sizes.get(False, 0):,} not\n"
                f"{ratio}FDR {test['fdr']:.1g}"
            )
            panels.append(curve_panel(rows, heading))
    reading = f"Kaplan-Meier curves of the tests that pass. {CURVES_END}"
    if len(grouped(points, "subtype")) > 1 and any(test["subtype"] == "all" for test in found):
        reading += " Curves of the whole cohort mix its subtypes, although their tests do not."
    if not panels:
        return None
    legend = {SIDES[True]: RED, SIDES[False]: BLUE}
    terms = {
        name: capital(ENDPOINTS[name]) for name in grouped(found, "endpoint") if name in ENDPOINTS
    }
    return Figure("Survival by driver", reading, panels, legend, True, terms, PANELS_SHOWN)


def _by_subtype(points: list[Row]) -> Figure | None:
    subtypes = [name for name in grouped(points, "subtype") if name != "all"] or ["all"]
    drawn = subtypes[: len(PALETTE)]
    rows = [
        point | {"group": cohort_heading(point["subtype"])}
        for point in points
        if point["subtype"] in drawn
    ]
    panels = [
        curve_panel(own, capital(_endpoint(name)))
        for name, own in grouped(rows, "endpoint").items()
    ]
    reading = f"Kaplan-Meier curves. {CURVES_END}"
    if len(subtypes) > len(drawn):
        reading += (
            f" These are the {len(drawn)} largest subtypes. The curves of "
            f"{listed(subtypes[len(drawn) :], 3)} are in scores.survival_curves."
        )
    legend = palette(map(cohort_heading, drawn))
    return Figure("Survival by subtype", reading, panels, legend, is_wide=True) if panels else None
