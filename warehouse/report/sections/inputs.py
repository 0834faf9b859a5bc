"""What was read, left out and skipped. File names and examples of rows can name a patient."""

from oncomart.warehouse.report.parts import NO_SECTION, Columns, Section, table
from oncomart.warehouse.report.queries import Published
from oncomart.warehouse.report.words import count, sentence

COLUMNS: Columns = {
    "role": ("Input", "The key of the manifest that names the files."),
    "step": ("Steps", "The analyses, or parts of them, that were skipped for this reason."),
    "reason": ("Reason", "Why the step was skipped, or why the rows were left out."),
    "warning": ("Warning", "What should be looked at."),
    "n_files": ("Files", "The number of files."),
    "n_rows": ("Rows", "The number of rows."),
    "is_routine": ("Routine", "Whether a sound file is expected to lose such rows."),
}
NAMING: Columns = {
    "file": ("File", "The file, as the manifest names it."),
    "example": ("Example", "One of the rows that were left out."),
    "subject": ("Sample or file", "What the warning is about."),
}
SKIPPED = f"""
    select reason, if(
        regexp_matches(reason, '{NO_SECTION}'),
        'every analysis of that section',
        string_agg(replace(step, '_', ' '), '; ' order by step)
    ) as step
    from meta.skipped group by reason order by count(*), step, reason
"""
LOSSES_SHOWN = 4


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
    findings += [sentence(f"{count(row['n'], 'warning')}: {row['warning']}") for row in warnings]
    findings += _losses(db)
    files = "select role, count(*) as n_files, sum(n_rows) as n_rows from meta.sources group by 1"
    if db.with_samples:
        files = "select role, file, n_rows from meta.sources"
    else:
        findings.append(
            "File names and examples of rows can name a patient, so they are not shown."
        )
    order = "is_routine, " * db.has("meta.dropped", "is_routine") + "role, n_rows desc, reason"
    tables = (
        ("skipped", "Steps skipped", "reason", SKIPPED),
        ("dropped", "Rows left out", "reason", f"from meta.dropped order by {order}"),
        ("sources", "Files read", "row", f"{files} order by all"),
        *[("warnings", "Warnings", "warning", "from meta.warnings")] * db.with_samples,
    )
    columns = COLUMNS | NAMING if db.with_samples else COLUMNS
    options = {"is_private": db.with_samples, "is_prose": True}
    parts = [
        table(name, title, noun, db.columns(query), columns, None, **options)
        for name, title, noun, query in tables
    ]
    return Section("inputs", "Inputs", findings, parts, (f"{read['n']:,}", "input files"))


def _losses(db: Published) -> list[str]:
    """The largest losses that are not routine. An older release does not say which those are."""
    if not db.has("meta.dropped", "is_routine"):
        return []
    losses = db.rows("from meta.dropped where not is_routine order by n_rows desc, role, reason")
    said = [
        sentence(f"Check `{row['role']}` ({row['n_rows']:,} of its entries): {row['reason']}")
        for row in losses[:LOSSES_SHOWN]
    ]
    if len(losses) > LOSSES_SHOWN:
        said.append(f"The table below has {len(losses) - LOSSES_SHOWN:,} more losses to check.")
    return said
