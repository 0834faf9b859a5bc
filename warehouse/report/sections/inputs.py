"""What was read, left out and skipped. File names and examples of rows can name a patient."""

from oncomart.warehouse.report.parts import Section, Table, table_columns
from oncomart.warehouse.report.queries import Published
from oncomart.warehouse.report.words import count, sentence

HEADINGS = {
    "role": "Input",
    "step": "Step",
    "reason": "Reason",
    "warning": "Warning",
    "n_files": "Files",
    "n_rows": "Rows",
}
NAMING = {"file": "File", "example": "Example", "subject": "Sample or file"}
NOTABLE_LOSS, LOSSES_SHOWN = 0.1, 3


def section(db: Published) -> Section:
    read = db.row("select count(distinct file) as n, sum(n_rows) as n_rows from meta.sources")
    findings = [
        f"The release read {count(read['n_rows'] or 0, 'row')} of {count(read['n'], 'file')}."
    ]
    # A warning can quote a FILTER, which is free text.
    warnings = db.rows("""
        select regexp_replace(warning, 'FILTER is .*', 'of their FILTER') as warning, count(*) as n
        from meta.warnings group by 1 order by n desc, 1
    """)
    findings += [sentence(f"{row['warning']}: {row['n']:,}") for row in warnings]
    losses = db.rows(f"""
        select *, n_rows / n_read as share from meta.dropped
        join (select role, sum(n_rows) as n_read from meta.sources group by role) using (role)
        where share between {NOTABLE_LOSS} and 1 and not contains(reason, '(columns)')
            and regexp_matches(role, '^screens|labels|mutations|sample')
        order by share desc, role, reason limit {LOSSES_SHOWN}
    """)
    findings += [
        sentence(f"Left out of {row['role']}, {row['share']:.0%} of its rows: {row['reason']}")
        for row in losses
    ]
    files = "select role, count(*) as n_files, sum(n_rows) as n_rows from meta.sources group by 1"
    if db.with_samples:
        files = "select role, file, n_rows from meta.sources"
    else:
        findings.append(
            "File names and examples of rows can name a patient, so they are not shown."
        )
    tables = (
        ("skipped", "Steps skipped", "step", "from meta.skipped order by all"),
        ("dropped", "Rows left out", "reason", "from meta.dropped order by role, n_rows desc, 2"),
        ("sources", "Files read", "row", f"{files} order by all"),
        *[("warnings", "Warnings", "warning", "from meta.warnings")] * db.with_samples,
    )
    headings = HEADINGS | NAMING if db.with_samples else HEADINGS
    parts = [
        Table(name, title, noun, columns, is_private=db.with_samples)
        for name, title, noun, query in tables
        if (columns := table_columns(db, db.columns(query), headings, f"meta.{name}"))
    ]
    return Section("inputs", "Inputs", findings, parts, (f"{read['n']:,}", "input files"))
