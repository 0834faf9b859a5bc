"""Decides which donors and subtypes can be tested, and tests the whole cohort and then each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper, TooLittleDataError, serial
from oncomart.ml.drivers.artefacts import suspect_alleles
from oncomart.ml.drivers.chance import WHOLE
from oncomart.ml.drivers.significance import WIDTHS, examine

WHOLE_COHORT = "all"
MIN_DONORS, MIN_GENES = 10, 30
# A hypermutator has over this multiple of the median coding calls of its subtype and assay.
HYPERMUTATOR_FOLD = 5
# It also has more calls than this, so that a quiet subtype does not lose ordinary tumours.
HYPERMUTATOR_CALLS, HYPERMUTATOR_PANEL_CALLS = 100, 20
# Unrelated tumours share a few hotspots, but never this many calls with as many donors each.
MAX_COMMON_CALLS = 10


@dataclass(frozen=True)
class Drivers:
    genes: pd.DataFrame
    """A row per tested subtype and gene mutated there."""
    sites: pd.DataFrame
    untested: dict[str, str]
    """Why, by subtype."""


def find_drivers(
    calls: pd.DataFrame,
    genes: pd.DataFrame,
    panels: np.ndarray | None = None,
    mapper: Mapper = serial,
) -> Drivers:
    """`genes` are in genome order, with `chrom, coding_length, exon_length, n_exons`.

    `calls` have `subtype` ("" for none), `donor`, `batch`, `assay`, `gene` (a row of `genes`),
    `effect`, `position`, `site`, `change` (such as `C>T`, or `indel`), an indel's `repeat_unit`,
    `relative_fraction`, and `variant`, which is the same for one allele in any donor.

    Assay 0 reads every gene. Row n - 1 of `panels` has the bases of each gene that assay n reads.
    """
    lengths = genes["coding_length"].to_numpy(float)
    covered = np.vstack([lengths, *(() if panels is None else panels)])
    if len(genes) < MIN_GENES and (calls["assay"] == WHOLE).all():
        raise TooLittleDataError(
            f"`annotation` has {len(genes)} protein-coding genes; a background needs {MIN_GENES}"
        )
    calls = calls.assign(
        region=calls["position"] // WIDTHS["region"],
        is_mitochondrial=(genes["chrom"] == "MT").to_numpy()[calls["gene"]],
        is_tested=~_is_of_hypermutator(calls),
    )
    calls["suspicion"] = suspect_alleles(calls, covered)
    whole = calls.sort_values("is_tested", ascending=False, kind="stable")
    whole = _without_few_exomes(whole.drop_duplicates(["donor", "variant"]))
    if reason := _why_too_few(whole) or _why_not_independent(whole):
        raise TooLittleDataError(reason)

    groups, untested = {}, {}
    for subtype, rows in calls[calls["subtype"] != ""].groupby("subtype", observed=True):
        group = _without_few_exomes(rows)
        if reason := _why_too_few(group) or _why_not_independent(group):
            untested[str(subtype)] = reason
        else:
            groups[str(subtype)] = group
    # Each subtype starts from the whole cohort's rates, which rest on far more calls.
    pooled = examine(whole, genes, covered, lengths)
    if [len(group) for group in groups.values()] == [len(calls)]:
        found = [pooled]
    else:
        shared = genes, covered, pooled.rates
        found = list(mapper(examine, list(groups.values()), *shared, label="Drivers"))
    gene_tables, site_tables = [], []
    for (subtype, rows), findings in zip(
        [(WHOLE_COHORT, whole), *groups.items()], [pooled, *found], strict=True
    ):
        mutated = findings.genes["gene"].isin(rows.loc[rows["effect"] != "silent", "gene"])
        table = findings.genes[mutated]
        tested = rows[rows["is_tested"]].drop_duplicates("donor")
        n_by_assay = np.bincount(tested["assay"], minlength=len(covered))
        n_tested = n_by_assay @ (covered[:, table["gene"]] > 0)
        is_exome_wide = n_by_assay[WHOLE] > 0
        gene_tables.append(
            table.assign(subtype=subtype, n_tested=n_tested, is_exome_wide=is_exome_wide)
        )
        site_tables.append(findings.sites.assign(subtype=subtype))
    return Drivers(pd.concat(gene_tables), pd.concat(site_tables), untested)


def _is_of_hypermutator(calls: pd.DataFrame) -> np.ndarray:
    """Their passengers follow other rules, and would drown the other donors' drivers."""
    keys = ["subtype", "assay", "donor"]
    donors = calls.groupby(keys, observed=True, as_index=False).size()
    medians = donors.groupby(keys[:2], observed=True)["size"].transform("median")
    least = np.where(donors["assay"] == WHOLE, HYPERMUTATOR_CALLS, HYPERMUTATOR_PANEL_CALLS)
    donors["is_hypermutator"] = donors["size"] > np.maximum(least, HYPERMUTATOR_FOLD * medians)
    return calls[keys].merge(donors, how="left")["is_hypermutator"].to_numpy(bool)


def _without_few_exomes(calls: pd.DataFrame) -> pd.DataFrame:
    """Beside panels, a few exomes would add thousands of tests and next to no evidence."""
    is_whole = calls["assay"] == WHOLE
    if is_whole.all() or _n_tested(calls[is_whole]) >= MIN_DONORS:
        return calls
    return calls.assign(is_tested=calls["is_tested"] & ~is_whole)


def _n_tested(calls: pd.DataFrame) -> int:
    return calls.loc[calls["is_tested"] & (calls["effect"] != "silent"), "donor"].nunique()


def _why_too_few(calls: pd.DataFrame) -> str | None:
    if (n_donors := _n_tested(calls)) >= MIN_DONORS:
        return None
    return (
        f"a test needs {MIN_DONORS} donors that have a non-silent coding call and are not "
        f"hypermutators; there are {n_donors}"
    )


def _why_not_independent(calls: pd.DataFrame) -> str | None:
    """Samples are merged by their rarer calls, which dozens of one patient's may not have."""
    is_common = calls["variant"].map(calls["variant"].value_counts()) >= MAX_COMMON_CALLS
    by_donor = is_common.groupby(calls["donor"]).agg(["sum", "mean"])
    is_copy = (by_donor["sum"] >= MAX_COMMON_CALLS) & (by_donor["mean"] > 0.5)
    if is_copy.sum() < MAX_COMMON_CALLS:
        return None
    return (
        f"{is_copy.sum():,} donors share most of their calls with many others. Are they samples of "
        "one patient, which the sheet's `donor` should say, or do the files hold germline calls?"
    )
