"""Decides which donors and subtypes can be tested, and tests the whole cohort and then each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.drivers.significance import WIDTHS, examine

WHOLE_COHORT = "all"
MIN_DONORS, MIN_GENES = 10, 30
# A hypermutator has more coding calls than this, and than this multiple of its subtype's median.
HYPERMUTATOR_CALLS, HYPERMUTATOR_FOLD = 100, 5
# Exomes reach about 0.9 of the genes that chance would. A few drivers may take any share of calls.
MIN_SPREAD, N_LEADING_GENES = 0.65, 3


@dataclass(frozen=True)
class Drivers:
    genes: pd.DataFrame
    """A row per tested subtype and gene mutated there."""
    sites: pd.DataFrame
    untested: dict[str, str]
    """Why, by subtype."""


def find_drivers(calls: pd.DataFrame, genes: pd.DataFrame, mapper: Mapper = serial) -> Drivers:
    """`genes` are in genome order, with `chrom, coding_length, exon_length, n_exons`.

    `calls` have `subtype` ("" for none), `donor`, `gene` (a row of `genes`), `effect`, `position`,
    `site`, and `variant`, which is the same for one change in any donor.
    """
    if len(genes) < MIN_GENES:
        raise TooLittleDataError(
            f"`annotation` has {len(genes)} protein-coding genes; a background needs {MIN_GENES}"
        )
    lengths = genes["coding_length"].to_numpy(float)
    calls = calls.assign(region=calls["position"] // WIDTHS["region"], is_tested=False)
    untested = {}
    for subtype, rows in calls.groupby("subtype", observed=True):
        ordinary = without_hypermutators(rows)
        if reason := _why_not_exomes(ordinary, lengths):
            untested[str(subtype)] = reason
        else:
            calls.loc[ordinary.index, "is_tested"] = True
    whole = calls.sort_values("is_tested", ascending=False, kind="stable")
    whole = whole.drop_duplicates(["donor", "variant"])
    if reason := _why_too_few(whole) or _why_not_exomes(whole[whole["is_tested"]], lengths):
        raise TooLittleDataError(next(iter(untested.values()), reason))

    groups = {}
    for subtype, rows in calls[calls["subtype"] != ""].groupby("subtype", observed=True):
        if reason := untested.get(str(subtype)) or _why_too_few(rows):
            untested[str(subtype)] = reason
        else:
            groups[str(subtype)] = rows
    # Each subtype starts from the whole cohort's rates, which rest on far more calls.
    pooled = examine(whole, genes, lengths)
    found = list(mapper(examine, list(groups.values()), genes, pooled.rates, label="Drivers"))
    gene_tables, site_tables = [], []
    for (subtype, rows), findings in zip(
        [(WHOLE_COHORT, whole), *groups.items()], [pooled, *found], strict=True
    ):
        mutated = np.unique(rows.loc[rows["effect"] != "silent", "gene"])
        n_tested = rows.loc[rows["is_tested"], "donor"].nunique()
        gene_tables.append(findings.genes.iloc[mutated].assign(subtype=subtype, n_tested=n_tested))
        site_tables.append(findings.sites.assign(subtype=subtype))
    return Drivers(pd.concat(gene_tables), pd.concat(site_tables), untested)


def without_hypermutators(calls: pd.DataFrame) -> pd.DataFrame:
    """Their passengers follow other rules, and would drown the other donors' drivers."""
    burdens = calls["donor"].value_counts()
    limit = max(HYPERMUTATOR_CALLS, HYPERMUTATOR_FOLD * burdens.median())
    return calls[calls["donor"].isin(burdens.index[burdens <= limit])]


def _why_too_few(calls: pd.DataFrame) -> str | None:
    n_donors = calls.loc[calls["is_tested"] & (calls["effect"] != "silent"), "donor"].nunique()
    if n_donors >= MIN_DONORS:
        return None
    return (
        f"a test needs {MIN_DONORS} donors that have a non-silent coding call and are no "
        f"hypermutators; there are {n_donors}"
    )


def _why_not_exomes(calls: pd.DataFrame, lengths: np.ndarray) -> str | None:
    """Against the whole exome's rate, every gene of a panel would be a driver."""
    counts = np.sort(np.bincount(calls["gene"], minlength=len(lengths)))[:-N_LEADING_GENES]
    by_chance = -np.expm1(-counts.sum() * lengths / lengths.sum()).sum()
    if np.count_nonzero(counts) >= MIN_SPREAD * by_chance:
        return None
    return (
        f"the calls fall in {calls['gene'].nunique():,} genes, where exomes with as many would "
        f"reach about {by_chance:,.0f}. Are they from a gene panel, filtered to some genes, or "
        "from one patient under several donor IDs?"
    )
