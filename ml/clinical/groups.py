"""What differs between two groups of donors: genes, signatures and survival."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from oncomart.ml.clinical import survival
from oncomart.ml.clinical.cohort import MIN_DONORS, SELECTED, Cohort, Gene
from oncomart.ml.clinical.exact import associate, false_discovery_rates

# A signature is tested at two cuts. The median finds a shift in most donors, and the upper cut a
# signature that only a few donors have.
SIGNATURE_QUANTILES = (0.5, 0.8)
LINKED = "one segment or one fusion can alter this gene and the gene that makes the groups"
UNPROFILED = f"under {MIN_DONORS} donors of one group were profiled"
NO_CONTRAST = "within each subtype, the donors are all alike or all of one group"
SHARES = ["n_group", "n_others", "group_share", "others_share"]
GENE_COLUMNS = ["symbol", *SHARES, "n_group_altered", "n_others_altered", "odds_ratio", "p_value"]
GENE_COLUMNS += ["burden_p_value", "evidence", "reason", "gene_id"]


@dataclass(frozen=True)
class Differences:
    genes: pd.DataFrame
    signatures: pd.DataFrame
    survival: pd.DataFrame


def find_differences(
    cohort: Cohort,
    in_group: np.ndarray,
    genes: Sequence[Gene],
    shares: pd.DataFrame,
    endpoints: Sequence[survival.Endpoint],
    strata: np.ndarray,
    anchor: Gene | None = None,
) -> Differences:
    """`shares` has a row per donor and a column per signature. `anchor` made the groups.

    Each table's rates are multiplied by the number of tables that have tests. Chance then gives
    at most 1 comparison in 20 any finding, and many genes do not drown a few endpoints.
    """
    gene_rows = [_gene(cohort, gene, in_group, strata, anchor) for gene in genes]
    signature_rows = [_signature(shares[name], in_group, strata) for name in shares]
    everyone = np.ones(len(in_group), bool)
    survival_rows = [{"endpoint": one.name} | one.test(in_group, everyone) for one in endpoints]
    tables = [
        pd.DataFrame(gene_rows, columns=GENE_COLUMNS),
        pd.DataFrame(signature_rows, columns=["signature", *SHARES, "p_value", "reason"]),
        pd.DataFrame(survival_rows, columns=["endpoint", *survival.COLUMNS]),
    ]
    n_tested = sum(table["p_value"].notna().any() for table in tables)
    for table in tables:
        for name in table.columns.intersection(["p_value", "burden_p_value"]):
            rates = np.minimum(1, n_tested * false_discovery_rates(table[name].to_numpy(float)))
            table.insert(table.columns.get_loc(name) + 1, name.replace("p_value", "fdr"), rates)
    return Differences(
        *(table.sort_values(["p_value", table.columns[0]], ignore_index=True) for table in tables)
    )


def _gene(
    cohort: Cohort, gene: Gene, in_group: np.ndarray, strata: np.ndarray, anchor: Gene | None
) -> dict[str, Any]:
    is_linked = anchor is not None and cohort.are_linked(gene, anchor)
    kept = gene.is_profiled
    if anchor is not None:
        kept = kept & cohort.unselected(gene, anchor)
    is_altered, in_group = gene.counted(is_linked)[kept], in_group[kept]
    row: dict[str, Any] = {"symbol": gene.symbol, "gene_id": gene.gene_id}
    row |= {"evidence": ", ".join(gene.assays)} | _shares(is_altered, in_group)
    if gene.is_selected:
        # The test holds, but a share among these donors is not the group's.
        row |= {"group_share": np.nan, "others_share": np.nan}
        if "reason" in row or is_altered.sum() < MIN_DONORS:
            return row | {"reason": f"too few donors: {SELECTED}"}
    if "reason" in row:
        return row
    row |= {
        "n_group_altered": is_altered[in_group].sum(),
        "n_others_altered": is_altered[~in_group].sum(),
    }
    if anchor and is_linked and gene.is_structural and anchor.is_structural:
        return row | {"reason": LINKED}
    found = associate(is_altered, in_group, strata[kept])
    if np.isnan(found.p_value):
        return row | {"reason": NO_CONTRAST}
    alike = cohort.burden_strata(gene, subtypes=strata)[kept]
    return (
        row | found._asdict() | {"burden_p_value": associate(is_altered, in_group, alike).p_value}
    )


def _signature(shares: pd.Series, in_group: np.ndarray, strata: np.ndarray) -> dict[str, Any]:
    kept = shares.notna().to_numpy()
    shares, in_group, strata = shares[kept], in_group[kept], strata[kept]
    row = {"signature": shares.name} | _shares(shares.to_numpy(), in_group)
    if "reason" in row:
        return row
    cuts = (shares.groupby(strata).transform("quantile", at) for at in SIGNATURE_QUANTILES)
    p_values = [associate((shares > cut).to_numpy(), in_group, strata).p_value for cut in cuts]
    if np.isnan(p_values).all():
        return row | {"reason": NO_CONTRAST}
    return row | {"p_value": min(1, len(p_values) * np.nanmin(p_values))}


def _shares(values: np.ndarray, in_group: np.ndarray) -> dict[str, Any]:
    sizes = {"n_group": in_group.sum(), "n_others": (~in_group).sum()}
    if min(sizes.values()) < MIN_DONORS:
        return sizes | {"reason": UNPROFILED}
    return sizes | {
        "group_share": values[in_group].mean(),
        "others_share": values[~in_group].mean(),
    }
