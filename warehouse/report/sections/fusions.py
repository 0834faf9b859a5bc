"""The gene fusions that recur."""

from oncomart.warehouse.report.cohorts import COHORTS, SUBTYPE, donors_with, leaders
from oncomart.warehouse.report.parts import Columns, Section, by_column, table
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, headline

COLUMNS: Columns = {
    "fusion": (
        "Fusion",
        "The two genes, in the order that most donors have in the files. The order can be that of "
        "the reciprocal fusion, and some files do not put the 5' gene first.",
    ),
    **SUBTYPE,
    "n_fused": ("Donors", "The donors with the fusion."),
    "n_tested": ("Donors tested", "The donors who were tested for it, where that is known."),
    "fused_share": ("Share of donors", "The share of the tested donors who have the fusion."),
    "symbol_5p": ("[First gene]", "The symbol of the first partner."),
    "symbol_3p": ("[Second gene]", "The symbol of the second partner."),
}
FUSIONS = f"""
    from scores.recurrent_fusions join ({COHORTS}) using (subtype)
    order by subtype = 'all', n_fused desc, fusion, place
"""


def section(db: Published) -> Section | None:
    rows = db.rows(FUSIONS)
    if not rows:
        return None
    n_fusions = len(grouped([row for row in rows if row["subtype"] == "all"], "fusion"))
    findings = [
        leaders("The most frequent fusions", rows, "fusion", _donors),
        f"Two or more donors share {count(n_fusions, 'fusion')}. These counts are not tested "
        "against chance.",
    ]
    if all(row["fused_share"] is None for row in rows):
        findings.append("No shares are given, because it is not known who was tested for fusions.")
    return Section(
        "fusions",
        "Which genes are fused?",
        findings,
        [table("fusions", "Recurrent fusions", "row", by_column(rows), COLUMNS)],
        headline(n_fusions, "recurrent fusion", "recurrent fusions"),
    )


def _donors(row: Row) -> str:
    return donors_with(row["n_fused"], row["fused_share"])
