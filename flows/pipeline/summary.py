"""What a refresh tells its user when it is done."""

import io
import textwrap

import duckdb

from oncomart.warehouse.results import printable, write_table
from oncomart.warehouse.store.home import Home

WIDTH = 100
SKIPPED = """
    select '- ' || string_agg(step, '; ' order by step) || ': ' || reason
    from meta.skipped group by reason order by all
"""
WARNINGS = """
    select
        format('- {} ({:,}): ', warning, count(*))
        || array_to_string(min(subject, 3), ', ') || if(count(*) > 3, ', ...', '')
    from meta.warnings group by role, warning
    order by role != 'genomes.samples', role, count(*) desc, warning
"""
SECTIONS = {
    "Rows left out (meta.dropped)": """
        select role, sum(n_rows) as n_rows, arg_max(reason, n_rows) as commonest_reason
        from meta.dropped group by role order by role
    """,
    "Inputs changed since the last release (meta.source_changes)": """
        select role, change, count(*) as files, min(file) as example
        from meta.source_changes group by role, change order by role, change
    """,
    "Genes that moved most (scores.release_changes)": """
        select score, symbol, previous, current from scores.release_changes
        where score in ('confidence', 'cancer_probability') and abs(change) > 1e-6
        qualify row_number() over (partition by score order by abs(change) desc, gene_id) <= 5
        order by score, abs(change) desc
    """,
}


def summary(home: Home) -> str:
    with home.connect() as connection:
        ((release_id, is_simulated, n_steps, n_reused),) = connection.sql("""
            select release_id, is_simulated, count(*), count(*) filter (is_reused)
            from meta.release, meta.steps where step not like 'publish %' group by all
        """).fetchall()
        kind = "simulated release" if is_simulated else "release"
        lines = warning_lines(connection)
        lines.append(f"Published {kind} {release_id} at {printable(str(home.link))}")
        if n_reused:
            lines.append(f"Reused {n_reused} of {n_steps} steps (meta.steps).")
        if skipped := connection.sql(SKIPPED).fetchall():
            lines += ["", "Skipped (meta.skipped):", *wrapped(skipped)]
        for title, query in SECTIONS.items():
            if len(rows := connection.sql(query)):
                lines += ["", f"{title}:", indented_table(rows)]
    return "\n".join(lines)


def warning_lines(connection: duckdb.DuckDBPyConnection) -> list[str]:
    found = connection.sql(WARNINGS).fetchall()
    return ["Check these first (meta.warnings):", *wrapped(found), ""] if found else []


def wrapped(rows: list[tuple[str]]) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, "  ", "    ", break_on_hyphens=False)
    return [line for (text,) in rows for line in wrapper.wrap(printable(text))]


def indented_table(rows: duckdb.DuckDBPyRelation) -> str:
    text = io.StringIO()
    write_table(rows, text)
    return textwrap.indent("\n".join(map(str.rstrip, text.getvalue().splitlines())), "  ")
