"""What a refresh tells its user when it is done."""

import io
import textwrap

import duckdb

from oncomart.flows.pipeline.screen_summary import SCREEN_SECTIONS
from oncomart.warehouse.results import printable, write_table
from oncomart.warehouse.store.home import Home

WIDTH = 100
SKIPPED = """
    select '- ' || string_agg(step, '; ' order by step) || ': ' || reason
    from meta.skipped where reason not like 'the manifest has no % section'
    group by reason order by all
"""
WARNINGS = """
    select
        format('- {} ({:,}): ', warning, count(*))
        || array_to_string(min(subject, 3), ', ') || if(count(*) > 3, ', ...', '')
    from meta.warnings group by role, warning
    order by role != 'genomes.samples', role, count(*) desc, warning
"""
UNEXPECTED_LOSSES = """
    select
        format('- {} ({:,}): {}', role, n_rows, reason)
        || coalesce(', such as ' || nullif(example, ''), '')
    from meta.dropped where not is_routine order by n_rows desc, role, reason
"""
SECTIONS = SCREEN_SECTIONS | {
    "Rows left out for routine reasons (meta.dropped)": """
        select role, n_rows, reason from meta.dropped where is_routine
        order by role, n_rows desc, reason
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
        lines = [*loss_lines(connection), *warning_lines(connection)]
        lines.append(f"Published {kind} {release_id} at {printable(str(home.link))}")
        if n_reused:
            lines.append(f"Reused {n_reused} of {n_steps} steps (meta.steps).")
        if skipped := connection.sql(SKIPPED).fetchall():
            lines += ["", "Skipped (meta.skipped):", *wrapped(skipped)]
        for title, query in SECTIONS.items():
            if len(rows := connection.sql(query)):
                lines += ["", f"{title}:", indented_table(rows)]
    return "\n".join(lines)


def loss_lines(connection: duckdb.DuckDBPyConnection) -> list[str]:
    found = connection.sql(UNEXPECTED_LOSSES).fetchall()
    title = "Check these rows, which were left out unexpectedly (meta.dropped):"
    return [title, *wrapped(found), ""] if found else []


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
