"""The genes that each subtype alters more than chance explains."""

from oncomart.warehouse.report.cohorts import COHORTS, SUBTYPE, donors_with, leaders
from oncomart.warehouse.report.oncoprint import oncoprint
from oncomart.warehouse.report.parts import (
    FDR,
    GENE,
    GENE_ID,
    Columns,
    Section,
    Views,
    by_column,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, headline, listed

DRIVER_COLUMNS: Columns = {
    **GENE,
    **SUBTYPE,
    "n_mutated": ("Donors mutated", "The donors with a call that changes the gene's protein."),
    "mutated_share": (
        "Share of donors",
        "The share of the profiled donors who are mutated. It is blank where it is not known whose "
        "panel has the gene.",
    ),
    "n_donors": (
        "Donors profiled",
        "The donors who are known to have been sequenced for the gene.",
    ),
    "expected_mutated": (
        "Expected by chance",
        "The mutated donors that the gene's background rate and the donors' burdens would give.",
    ),
    "truncating_share": (
        "Share truncating",
        "The share of the mutated donors with a truncating call. It is high in tumour suppressors.",
    ),
    "hotspot_share": (
        "Share at hotspots",
        "The share of the mutated donors with a call at a hotspot. It is high in oncogenes.",
    ),
    **FDR,
    "is_known": ("Known cancer gene", "Whether the release's list of cancer genes has it."),
    **GENE_ID,
}
ALTERED_COLUMNS: Columns = {
    **GENE,
    **SUBTYPE,
    "n_altered": ("Donors altered", "The donors with any alteration of the gene."),
    "altered_share": (
        "Share of donors",
        "The share of the profiled donors with any alteration. It is blank where too many donors "
        "lack a kind of data.",
    ),
    "n_mutated": ("Mutated", "The donors with a call that changes the gene's protein."),
    "n_amplified": ("Amplified", "The donors in whom the gene is amplified."),
    "n_deleted": ("Deleted", "The donors in whom no copy of the gene is left."),
    "n_fused": ("Fused", "The donors in whom the gene is part of a fusion."),
    "evidence": ("Driver by", "The kinds of alteration that recur enough to make it a driver."),
    "n_profiled": ("Donors profiled", "The donors who were tested for some kind of alteration."),
    "reason": ("[Why no share]", "Why the share of altered donors cannot be told."),
    **GENE_ID,
}
DRIVERS = f"""
    select drivers.*, is_known
    from scores.mutated_genes as drivers left join scores.cancer_genes using (gene_id)
    join ({COHORTS}) using (subtype)
    where is_driver order by place, n_mutated desc, rank
"""
ALTERED = f"""
    select altered.*, evidence
    from scores.altered_genes as altered join scores.altered_drivers using (subtype, gene_id)
    join ({COHORTS}) using (subtype)
    where exists (from core.gene_alterations where kind != 'mutated') order by place, rank
"""
WHOLE_COHORT: Views = {"The whole cohort": {"subtype": "is:all"}}


def section(db: Published) -> Section | None:
    cohort = db.row("select max(n_donors) as n, count(fdr) as n_tests from scores.mutated_genes")
    if not cohort.get("n"):
        return None
    drivers, altered = db.rows(DRIVERS), db.rows(ALTERED)
    genes = [rows[0] for rows in grouped(drivers, "gene_id").values()]
    donors = count(cohort["n"], "donor")
    findings = [f"The {donors} have too few coding calls to test any gene."]
    if cohort["n_tests"]:
        findings = [
            f"The cohort of {donors} has {count(len(genes), 'driver')} by mutation. Such a gene is "
            "mutated more often than its length, the local rate and the donors' burdens explain."
        ]
    if drivers:
        findings.append(leaders("The most often mutated drivers", drivers, "symbol", _mutated))
        findings += _without_drivers(db) + _against_labels(db, genes)
    if altered:
        opening = "With the cohort's other kinds of alteration counted too"
        findings.append(leaders(opening, altered, "symbol", _altered))
        findings += _without_shares(altered)
    views = WHOLE_COHORT if len(grouped(drivers + altered, "subtype")) > 1 else {}
    unknown: Views = {"Not known cancer genes": {"is_known": "is:false"}}
    return Section(
        "mutations",
        "Which genes are altered in the cohort?",
        [*findings, *_panels(db), *_artefacts(db), *skipped(db, "^driver")],
        [
            oncoprint(db),
            table(
                "drivers",
                "Drivers by mutation",
                "row",
                by_column(drivers),
                DRIVER_COLUMNS,
                unknown | views,
            ),
            table(
                "altered",
                "Drivers by any alteration",
                "row",
                by_column(altered),
                ALTERED_COLUMNS,
                views,
            ),
        ],
        headline(len(genes), "driver by mutation", "drivers by mutation")
        if cohort["n_tests"]
        else None,
    )


def _mutated(row: Row) -> str:
    return donors_with(row["n_mutated"], row["mutated_share"])


def _altered(row: Row) -> str:
    return donors_with(row["n_altered"], row["altered_share"])


def _without_drivers(db: Published) -> list[str]:
    subtypes = db.rows(f"""
        select subtype, max(n_donors) as n
        from scores.mutated_genes join ({COHORTS}) using (subtype)
        where subtype != 'all' group by subtype, place
        having count(fdr) > 0 and not bool_or(is_driver) order by place
    """)
    named = listed(f"{row['subtype']} ({count(row['n'], 'donor')})" for row in subtypes)
    return [f"No gene is mutated beyond chance in {named}."] if subtypes else []


def _without_shares(altered: list[Row]) -> list[str]:
    withheld = [row for row in altered if row["altered_share"] is None and row["reason"]]
    return [
        f"A number of donors stands in place of the share for {listed(grouped(rows, 'symbol'), 3)}"
        f", because {reason}."
        for reason, rows in grouped(withheld, "reason").items()
    ]


def _against_labels(db: Published, genes: list[Row]) -> list[str]:
    base = db.row("select avg(is_known::integer) as share from scores.cancer_genes")["share"]
    if not base:
        return []
    known = sum(bool(gene["is_known"]) for gene in genes) / len(genes)
    return [
        f"The test never reads the list of cancer genes, yet {known:.0%} of its drivers are on it, "
        f"against {base:.1%} of all genes."
    ]


def _panels(db: Published) -> list[str]:
    if not db.has("core.samples", "panel"):
        return []
    found = db.row("select count(distinct donor_id) as n from core.samples where panel is not null")
    said = (
        f"Gene panels were used for {count(found['n'], 'donor')}. Each share counts only the "
        "donors who were profiled for that gene."
    )
    return [said] if found["n"] else []


def _artefacts(db: Published) -> list[str]:
    if not db.has("scores.mutated_genes", "artefact"):
        return []
    names = db.columns("""
        select symbol from scores.mutated_genes group by gene_id, symbol
        having count(artefact) > 0 and not bool_or(is_driver is true)
        order by max(n_mutated) desc, symbol
    """).get("symbol", ())
    said = f"Not counted as drivers, because their calls look like artefacts: {listed(names)}."
    return [said] if names else []
