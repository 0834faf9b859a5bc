"""The pairs of drivers that are altered together more or less often than by chance."""

from oncomart.warehouse.report.cohorts import COHORTS, SUBTYPE, cohort_name
from oncomart.warehouse.report.parts import (
    BLUE,
    FDR,
    GENE,
    GENE_ID,
    GREY,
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
from oncomart.warehouse.report.words import count, headline, listed

COLUMNS: Columns = {
    **GENE,
    "other_symbol": ("Second gene", "The symbol of the less often altered gene of the pair."),
    **SUBTYPE,
    "direction": ("Pattern", "Whether the genes are altered in different donors or the same ones."),
    "n_both": ("Donors with both", "The donors in whom both genes are altered."),
    "expected_both": (
        "Expected by chance",
        "The donors in whom chance would alter both genes, given their subtypes and burdens.",
    ),
    "odds_ratio": ("Odds ratio", "It is below 1 if the genes exclude each other."),
    **FDR,
    "n_altered": ("With the first", "The donors in whom the first gene is altered."),
    "n_other_altered": ("With the second", "The donors in whom the second gene is altered."),
    "n_donors": ("Donors profiled", "The donors who were profiled for both genes."),
    **GENE_ID,
    "other_gene_id": ("[Second gene's ID]", "The ID of the second gene."),
}
VIEWS: Views = {
    "Mutually exclusive": {"direction": "is:exclusive"},
    "Co-occurring": {"direction": "is:co-occurring"},
}
TESTED = f"from scores.co_occurrence join ({COHORTS}) using (subtype) where fdr is not null"
PAIRS = f"""
    select *, count(distinct subtype) over () = 1 and subtype = 'all' as is_one_cohort
    {TESTED} and direction is not null
    order by subtype = 'all', p_value, place, symbol, other_symbol
"""
PATTERNS = {"exclusive": ("Mutually exclusive", BLUE), "co-occurring": ("Co-occurring", RED)}
CHANCE = "Expected by chance"
PAIRS_NAMED, PAIRS_DRAWN = 4, 10


def section(db: Published) -> Section | None:
    n_tested = db.row(f"select count(*) as n from ({TESTED})").get("n")
    if not n_tested:
        return None
    passing = db.rows(PAIRS)
    in_a_subtype = {_identity(pair) for pair in passing if pair["subtype"] != "all"}
    pairs = [
        pair for pair in passing if pair["subtype"] != "all" or _identity(pair) not in in_a_subtype
    ]
    kinds = grouped(pairs, "direction")
    findings = [
        f"{name}, strongest first: {listed(map(_described, kinds[kind]), PAIRS_NAMED)}."
        for kind, (name, _) in PATTERNS.items()
        if kind in kinds
    ]
    findings.append(
        f"Of {count(n_tested, 'test')} of a pair, {len(passing) or 'none'} pass a false discovery "
        "rate of 0.05. Each test allows for the donors' subtypes and burdens."
    )
    if n_repeats := len(passing) - len(pairs):
        findings.append(
            f"The whole cohort repeats {count(n_repeats, 'pair')} of its subtypes. Such repeats "
            "are listed only in `scores.co_occurrence`."
        )
    n_distinct = len(set(map(_identity, pairs)))
    return Section(
        "co-occurrence",
        "Which drivers go together, and which exclude each other?",
        findings + skipped(db, "co.occurrence"),
        [
            _pairs(kinds),
            table("pairs", "Pairs beyond chance", "pair", by_column(pairs), COLUMNS, VIEWS),
        ],
        headline(n_distinct, "driver pair beyond chance", "driver pairs beyond chance"),
    )


def _identity(pair: Row) -> frozenset[str]:
    return frozenset((pair["gene_id"], pair["other_gene_id"], pair["direction"]))


def _name(pair: Row) -> str:
    where = "" if pair["is_one_cohort"] else f" in {cohort_name(pair['subtype'])}"
    return f"{pair['symbol']} with {pair['other_symbol']}{where}"


def _described(pair: Row) -> str:
    donors = count(pair["n_both"], "donor")
    return f"{_name(pair)} ({donors} against {pair['expected_both']:.1f} by chance)"


def _pairs(kinds: dict[str, list[Row]]) -> Figure | None:
    panels = []
    for kind, (pattern, _) in PATTERNS.items():
        points = [
            {"name": _name(pair), "value": pair[key], "kind": label}
            for pair in kinds.get(kind, [])[:PAIRS_DRAWN]
            for key, label in (("expected_both", CHANCE), ("n_both", pattern))
        ]
        if points:
            panels.append(
                panel(
                    mark("line", points, x="value", y="name", z="name", stroke=GREY),
                    mark("dot", points, x="value", y="name", fill="kind", r=4.5, tip=True),
                    rows=list(grouped(points, "name")),
                    x=axis("Donors with both", zero=True, nice=True, inset=6),
                    heading=pattern,
                )
            )
    reading = "The coloured dot counts the donors in whom both genes are altered."
    legend = dict(PATTERNS.values()) | {CHANCE: GREY}
    return Figure("The strongest pairs", reading, panels, legend, is_wide=True) if panels else None
