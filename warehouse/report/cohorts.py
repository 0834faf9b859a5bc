"""The groups of donors that a report shows: the subtypes and the whole cohort."""

from collections.abc import Callable

from oncomart.warehouse.report.queries import Row, grouped
from oncomart.warehouse.report.words import count, listed, percent

# What is said of a smaller group is nearly said of a person.
MIN_DONORS = 10
# Each sample stands under its subtype and under `all`, as in the tables of scores.
MEMBERS = """
    select * replace (unnest([if(subtype = 'all', 'all (subtype)', subtype), 'all']) as subtype)
    from core.samples
"""
# The largest subtype has the first `place`, and the whole cohort the last. A subtype that holds
# every donor would only repeat the whole cohort.
COHORTS = f"""
    select subtype, row_number() over (
        order by subtype = 'all', count(distinct donor_id) desc, subtype
    ) as place
    from ({MEMBERS}) where subtype is not null group by subtype
    having count(distinct donor_id) >= {MIN_DONORS} and (
        subtype = 'all'
        or count(distinct donor_id) < (select count(distinct donor_id) from core.samples)
    )
"""
SUBTYPE = {"subtype": ("Subtype", "The tumour subtype. The word “all” means the whole cohort.")}
LEADERS_NAMED = 6


def cohort_name(subtype: str) -> str:
    return "the whole cohort" if subtype == "all" else subtype


def cohort_heading(subtype: str) -> str:
    return "Whole cohort" if subtype == "all" else subtype


def leaders(opening: str, rows: list[Row], key: str, measure: Callable[[Row], str]) -> str:
    """Names the first row of each subtype, or the first few rows if all are of one subtype."""
    groups = grouped(rows, "subtype")
    if len(groups) == 1:
        where = "" if "all" in groups else f" in {rows[0]['subtype']}"
        named = (f"{row[key]} ({measure(row)})" for row in rows)
        return f"{opening}{where}: {listed(named, LEADERS_NAMED)}."
    firsts = [own[0] for own in groups.values()]
    named = (
        f"{row[key]} in {cohort_name(row['subtype'])} ({measure(row)})"
        for row in firsts[:LEADERS_NAMED]
    )
    n_more = sum(row["subtype"] != "all" for row in firsts[LEADERS_NAMED:])
    more = f" The table has {count(n_more, 'more subtype')}." if n_more else ""
    return f"{opening}, by subtype: {listed(named)}.{more}"


def donors_with(n_donors: int, share: float | None) -> str:
    """A share of donors, or their number where it is not known who was tested."""
    if share is None:
        return count(n_donors, "donor")
    return percent(share)
