"""What the calls themselves say of their build, when their file says nothing.

A position past a chromosome's end is refused by the readers. Two more signs need a cohort that is
free of them, since invented calls and partial annotations show them too.
"""

from functools import cache

import duckdb

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.genomes.assembly import packaged_rows

MIN_GAP_CHROMOSOMES, MIN_MISPLACED = 2, 5

_SIGNS = """
    select
        sample_id,
        count(*) as n_calls,
        count(*) filter (is_in_gap) as n_in_gaps,
        count(distinct chrom) filter (is_in_gap) as n_gaps,
        count(*) filter (impact = 'MODERATE') as n_coding,
        count(*) filter (impact = 'MODERATE' and sector != 'exonic') as n_misplaced
    from (select *, {in_gap} as is_in_gap from {calls}) group by sample_id
"""
_SUSPECTS = f"""
    with own as ({{own}}), cohort as ({{cohort}}),
    totals as (select sum(columns(* exclude (sample_id))) from cohort),
    judged as (
        select
            own.*,
            own.n_gaps >= {MIN_GAP_CHROMOSOMES} and own.n_in_gaps > 0.003 * own.n_calls
                and totals.n_in_gaps - coalesce(cohort.n_in_gaps, 0)
                < 0.001 * (totals.n_calls - coalesce(cohort.n_calls, 0) - 1000) as has_gap_calls,
            own.n_misplaced >= {MIN_MISPLACED} and own.n_misplaced > 0.5 * own.n_coding
                and totals.n_misplaced - coalesce(cohort.n_misplaced, 0)
                < 0.05 * (totals.n_coding - coalesce(cohort.n_coding, 0) - 100) as is_misplaced
        from own cross join totals left join cohort using (sample_id)
    )
    select sample_id, has_gap_calls, n_in_gaps, n_misplaced, n_coding, count(*) over ()
    from judged where has_gap_calls or is_misplaced order by sample_id limit 1
"""


@cache
def in_grch37_gap() -> str:
    """SQL for a `chrom` and `position` where GRCh37 has no sequence: 2% of GRCh38's calls."""
    by_chrom: dict[str, list[str]] = {}
    for row in packaged_rows("grch37_gaps.tsv"):
        start, end = (round(float(row[key]) * 1e6) for key in ("start_mb", "end_mb"))
        by_chrom.setdefault(row["chrom"], []).append(f"position between {start} and {end}")
    cases = (f"when '{chrom}' then {' or '.join(gaps)}" for chrom, gaps in by_chrom.items())
    return f"case chrom {' '.join(cases)} else false end"


def refuse_other_build(
    connection: duckdb.DuckDBPyConnection, build: str, calls: str, cohort: str, advice: str
) -> None:
    """`calls` and `cohort` name tables like `core.mutations`, and may be the same."""
    in_gap = in_grch37_gap() if build == "GRCh37" else "false"
    own, usual = (_SIGNS.format(calls=table, in_gap=in_gap) for table in (calls, cohort))
    query = _SUSPECTS.format(own=own, cohort="from own" if calls == cohort else usual)
    for sample, has_gap_calls, n_in_gaps, n_misplaced, n_coding, n in connection.sql(
        query
    ).fetchall():
        sign = (
            f"{n_in_gaps:,} lie where {build} has no sequence"
            if has_gap_calls
            else f"{n_misplaced:,} of its {n_coding:,} protein changes lie in no exon"
        )
        others = f" Nor are those of {n - 1:,} more." if n > 1 else ""
        raise OncomartError(
            f"the calls of sample {sample!r} are not of build {build}: {sign}.{others} {advice}"
        )
