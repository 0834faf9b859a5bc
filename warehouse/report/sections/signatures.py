"""The mutational processes that were at work in each subtype."""

from oncomart.warehouse.report.cohorts import (
    COHORTS,
    MEMBERS,
    MIN_DONORS,
    SUBTYPE,
    cohort_heading,
    cohort_name,
)
from oncomart.warehouse.report.parts import (
    Columns,
    Figure,
    Section,
    axis,
    bars,
    by_column,
    heatmap,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed, sentence

COLUMNS: Columns = {
    "signature": ("Signature", "The signature's name in the file of signatures."),
    **SUBTYPE,
    "mean_share": (
        "Share of substitutions",
        "The signature's share of a donor's substitutions, averaged over all fitted donors.",
    ),
    "cause": ("Cause", "The process that is thought to leave the signature."),
    "active_share": ("Share of donors", "The share of the fitted donors in whom it was found."),
    "n_active": ("Donors", "The donors in whom the signature was found."),
    "n_certain": ("Certain in", "The donors in whom the 95% interval of its share excludes 0."),
    "n_donors": ("Donors fitted", "The donors with enough substitutions to fit signatures."),
    "is_artefact": ("May be an artefact", "Whether sequencing can make this signature."),
}
SIGNATURES = f"""
    from scores.subtype_signatures join ({COHORTS}) using (subtype)
    where n_donors >= {MIN_DONORS} order by place, mean_share desc, signature
"""
TUMOURS = """
    select count(*) as n, count(leading_signature) as n_fitted,
        count(*) filter (fits_poorly) as n_poor, count(*) filter (is_artefact) as n_artefact
    from scores.tumour_signatures
"""
SELDOM_FITTED = f"""
    select subtype, any_value(n_donors) as n_fitted, count(distinct donor_id) as n
    from ({MEMBERS}) join ({COHORTS}) using (subtype)
    join (select distinct subtype, n_donors from scores.subtype_signatures) using (subtype)
    group by subtype having n_fitted >= {MIN_DONORS} and 2 * n_fitted < n
    order by n_fitted / n, subtype
"""
# A signature is drawn if it has this share of some subtype's substitutions.
LEAST_DRAWN, MOST_DRAWN = 0.02, 30
LEAST_NAMED, NAMED = 0.1, 4


def section(db: Published) -> Section | None:
    tumours = db.row(TUMOURS)
    if not tumours.get("n"):
        return None
    rows = db.rows(SIGNATURES)
    findings = [f"Signatures are shown only for groups of {MIN_DONORS} or more fitted donors."]
    if rows:
        findings = _leading(rows) + _distinctive(rows)
    findings.append(
        f"Signatures were fitted in {tumours['n_fitted']:,} of {count(tumours['n'], 'tumour')}."
        + f" They explain {tumours['n_poor']:,} of these poorly." * bool(tumours["n_poor"])
    )
    findings += _seldom_fitted(db)
    if tumours["n_artefact"]:
        names = listed(grouped([row for row in rows if row["is_artefact"]], "signature"), 4)
        findings.append(
            sentence(
                f"Check {count(tumours['n_artefact'], 'tumour')} in `scores.tumour_signatures`: "
                "most of their substitutions may be artefacts" + f" ({names})" * bool(names)
            )
        )
    return Section(
        "signatures",
        "Which processes made the mutations?",
        findings + skipped(db, "signature"),
        [_shares(rows), table("signatures", "Signatures", "row", by_column(rows), COLUMNS)],
        (f"{tumours['n_fitted']:,}", "tumours with signatures"),
    )


def _seldom_fitted(db: Published) -> list[str]:
    rows = db.rows(SELDOM_FITTED)
    named = listed(
        f"{cohort_name(row['subtype'])} ({row['n_fitted']:,} of {row['n']:,})" for row in rows
    )
    said = (
        f"Fewer than half of the donors were fitted in {named}. A fit needs enough substitutions, "
        "so these shares may describe only the most mutated tumours, or those with artefacts."
    )
    return [said] if rows else []


def _leading(rows: list[Row]) -> list[str]:
    cohorts = grouped(rows, "subtype")
    if len(cohorts) == 1:
        named = (f"{row['signature']} ({row['mean_share']:.0%})" for row in rows)
        opening = "The leading signatures, with their mean share of a donor's substitutions"
        return [f"{opening}: {listed(named, NAMED)}.", *filter(None, map(_cause, rows[:1]))]
    firsts = grouped([own[0] for name, own in cohorts.items() if name != "all"], "signature")
    return [
        f"{signature} makes the most substitutions in {listed(map(_where, own), NAMED)}. "
        f"{_cause(own[0])}".strip()
        for signature, own in sorted(firsts.items(), key=lambda pair: -len(pair[1]))[:NAMED]
    ]


def _distinctive(rows: list[Row]) -> list[str]:
    """The known causes that most exceed their share of the whole cohort."""
    usual = {row["signature"]: row["mean_share"] for row in rows if row["subtype"] == "all"}
    raised = [
        row
        for row in sorted(rows, key=lambda row: usual[row["signature"]] - row["mean_share"])
        if row["cause"]
        and not row["is_artefact"]
        and row["mean_share"] >= max(LEAST_NAMED, 2 * usual[row["signature"]])
    ]
    firsts = [own[0] for own in grouped(raised, "cause").values()][:NAMED]
    named = listed(f"{row['signature']} ({_short_cause(row)}) in {_where(row)}" for row in firsts)
    return [f"At least twice as strong as in the whole cohort: {named}."] if firsts else []


def _where(row: Row) -> str:
    return f"{row['subtype']} ({row['mean_share']:.0%} in {row['n_donors']:,} donors)"


def _short_cause(row: Row) -> str:
    """Without the detail in brackets."""
    return str(row["cause"] or "").partition(" (")[0]


def _cause(row: Row) -> str:
    return (
        sentence(f"The cause of {row['signature']} is given as “{row['cause']}”")
        if row["cause"]
        else ""
    )


def _shares(rows: list[Row]) -> Figure | None:
    cells = [
        {
            "row": ": ".join(filter(None, (row["signature"], _short_cause(row)))),
            "column": f"{cohort_heading(row['subtype'])} ({row['n_donors']:,})",
            "value": row["mean_share"],
        }
        for row in rows
    ]
    largest = sorted(cells, key=lambda cell: -cell["value"])
    notable = [cell for cell in largest if cell["value"] >= LEAST_DRAWN]
    names, columns = list(grouped(notable, "row"))[:MOST_DRAWN], list(grouped(cells, "column"))
    if not names:
        return None
    cells = [cell for cell in largest if cell["row"] in names and cell["value"] >= 0.005]
    reading = (
        "A signature's share of a donor's substitutions, averaged over the donors. Only signatures "
        f"that reach {LEAST_DRAWN:.0%} somewhere are drawn."
    )
    if len(columns) == 1:
        named = [{"name": cell["row"], "value": cell["value"]} for cell in cells]
        drawn = bars(named, axis("Share of substitutions", tickFormat="~%"))
    else:
        drawn = heatmap(cells, names, columns)
        reading += " The brackets count the fitted donors. A blank cell is below 0.005."
    return Figure("Signatures by subtype", reading, [drawn], is_wide=True)
