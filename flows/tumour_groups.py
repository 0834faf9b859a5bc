"""Which donors of a published release make the two groups of `compare-tumours`."""

from dataclasses import dataclass, field

import duckdb
import pandas as pd

from oncomart.ml.clinical.cohort import MIN_DONORS, SELECTED, Cohort, Gene
from oncomart.warehouse.errors import OncomartError, suggestion

# These are no category, unless the user names one.
UNKNOWN = ("unknown", "not reported", "not available", "not applicable", "not evaluated")
VALUES = """
    select sample_id, attribute, value, number from core.clinical
    union all
    select sample_id, attribute, value, try_cast(value as double) as number from (
        unpivot (
            select sample_id, columns(* exclude (sample_id))::varchar from (
                select sample_id, batch, panel, mutations_per_megabase, is_hypermutated,
                    altered_genome_share, leading_signature, predicted_subtype
                from scores.tumours join core.samples using (sample_id)
            )
        ) on columns(* exclude (sample_id)) into name attribute value value
    )
    where attribute not in (select attribute from core.clinical)
"""


@dataclass(frozen=True)
class Groups:
    names: tuple[str, str]
    sides: pd.Series
    """By sample: true in the group, and false among the others. The rest are absent."""
    left_out: str = ""
    """What the absent samples' donors are."""
    anchor: Gene | None = field(default=None, repr=False)


def subtype_named(samples: pd.DataFrame, typed: str) -> str:
    known = sorted(samples["subtype"].dropna().unique())
    found = [name for name in known if name == typed]
    found = found or [name for name in known if name.casefold() == typed.casefold()]
    if not found:
        raise OncomartError(f"no sample has the subtype `{typed}`. {suggestion(typed, known)}")
    return str(found[0])


def by_subtype(samples: pd.DataFrame, subtype: str, against: str | None) -> Groups:
    subtypes = samples.set_index("sample_id")["subtype"].dropna()
    subtype = subtype_named(samples, subtype)
    if against is None:
        return Groups((subtype, "other subtypes"), subtypes == subtype, "without a subtype")
    against = subtype_named(samples, against)
    return Groups((subtype, against), subtypes[subtypes.isin([subtype, against])] == subtype)


def by_gene(samples: pd.DataFrame, cohort: Cohort, gene_id: str) -> Groups:
    gene = cohort.gene(gene_id)
    donors = pd.Series(gene.is_altered, cohort.donors)[gene.is_profiled]
    sides = samples.set_index("sample_id")["donor_id"].map(donors).dropna().astype(bool)
    names = (f"{gene.symbol} altered", f"{gene.symbol} not altered")
    left_out = f"not profiled for {' and '.join(gene.assays)} of the gene"
    return Groups(names, sides, f"because {SELECTED}" if gene.is_selected else left_out, gene)


def by_column(
    db: duckdb.DuckDBPyConnection,
    samples: pd.DataFrame,
    typed: str,
    value: str | None,
    against: str | None,
) -> Groups:
    """Two values of a column, or its numbers above and not above their median."""
    known = [name for (name,) in db.sql(f"select distinct attribute from ({VALUES})").fetchall()]
    found = sorted(name for name in known if name.casefold() == typed.casefold())
    if not found:
        raise OncomartError(f"there is no column `{typed}`. {suggestion(typed, sorted(known))}")
    column = typed if typed in found else found[0]
    rows = db.execute(f"from ({VALUES}) where attribute = ? order by all", [column]).df()
    rows = rows.merge(samples[["sample_id", "donor_id"]]).set_index("sample_id")
    rows["key"] = rows["value"].str.casefold()
    named = [word.casefold() for word in (value, against) if word is not None]
    rows = rows[~rows["key"].isin(UNKNOWN) | rows["key"].isin(named)]
    sizes = rows.groupby("key")["donor_id"].nunique()
    # A rare value could point to a person, so no message shows one.
    common = rows.groupby("key")["value"].min()[sizes >= MIN_DONORS]
    is_numeric = rows["number"].notna().all()
    if value is None and is_numeric and len(sizes) > 2:
        median = rows.groupby("donor_id")["number"].median().median()
        names = (f"{column} above {median:g}", f"{column} at most {median:g}")
        return Groups(names, rows["number"] > median, f"without a value of {column}")
    if value is None and len(common) == 2:
        # So that `yes` stands against `no`, and 1 against 0.
        against, value = common
    if value is None:
        shown = f" Its commoner values are: {', '.join(common[:20])}" if len(common) else ""
        raise OncomartError(
            f"{column} has {len(sizes)} values, which do not make two groups. Choose with --value, "
            f"and perhaps --against.{shown}"
        )
    for word in (value, against):
        if word is not None and word.casefold() not in sizes:
            advice = suggestion(word, common[:20]) if len(common) else ""
            raise OncomartError(f"no donor has the {column} `{word}`. {advice}".strip())
    if against is not None:
        rows = rows[rows["key"].isin([value.casefold(), against.casefold()])]
    names = (f"{column} {value}", f"another {column}" if against is None else f"{column} {against}")
    return Groups(names, rows["key"] == value.casefold(), f"with no {column} of either group")
