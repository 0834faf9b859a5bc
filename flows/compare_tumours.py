"""What sets one group of a published release's donors apart from another."""

from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from oncomart.flows import tumour_groups
from oncomart.flows.fits.clinical.tumours import SAMPLES, read_tumours
from oncomart.flows.tumour_groups import Groups
from oncomart.ml.clinical.cohort import FDR, MIN_DONORS, SELECTED, Cohort, Tumours
from oncomart.ml.clinical.groups import find_differences
from oncomart.ml.clinical.survival import MIN_GROUP, Endpoint, endpoints_of
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.report.words import count
from oncomart.warehouse.store.home import Home

# Beside the drivers, so many of the most often mutated genes are tested.
MAX_GENES = 2000
GENES = f"""
    with drivers as (
        select gene_id, symbol from scores.altered_drivers
        where subtype = 'all' or subtype in (select subtype from chosen)
        union from anchor
    )
    select gene_id, min(symbol) as symbol, false as is_by_mutation from drivers group by gene_id
    union all (
        select gene_id, min(symbol), true from core.gene_alterations
        join chosen using (sample_id) anti join drivers using (gene_id)
        where kind = 'mutated' group by gene_id having count(distinct donor_id) >= {MIN_DONORS}
        order by count(distinct donor_id) desc, gene_id limit {MAX_GENES}
    )
"""
# `share` leans towards the tumour's subtype, and so would differ between any two subtypes.
SHARES = f"""
    select donor_id, signature, avg(pooled_share) as share
    from scores.signature_exposures join (select sample_id, donor_id from chosen) using (sample_id)
    where pooled_share is not null group by donor_id, signature
    qualify count(*) filter (max(share) > 0) over (partition by signature) >= {MIN_DONORS}
"""


@dataclass(frozen=True)
class TumourComparison:
    """Each table has its strongest difference first. None of them names a donor."""

    genes: pd.DataFrame
    signatures: pd.DataFrame
    survival: pd.DataFrame
    curves: pd.DataFrame
    """Kaplan-Meier curves: endpoint, group, n_donors, months, survival, n_at_risk."""
    names: tuple[str, str]
    """What the group and the others are called."""
    description: str
    notes: list[str]


def compare_tumours(
    home: Path | str | None = None,
    *,
    by: str | None = None,
    value: str | None = None,
    altered: str | None = None,
    subtype: str | None = None,
    against: str | None = None,
    within: str | None = None,
) -> TumourComparison:
    """Tests genes, signatures and survival between two groups of donors.

    The groups are made `by` a column, by whether a gene is `altered`, or by `subtype`. `value`
    and `against` choose among a column's values, and `against` also names the second subtype.
    """
    _check_choices(by, value, altered, subtype, against, within)
    with Home(None if home is None else Path(home)).connect() as db:
        samples = _samples(db)
        if within is not None:
            within = tumour_groups.subtype_named(samples, within)
            samples = samples[samples["subtype"] == within]
        anchor = [] if altered is None else [find_gene(db, altered)]
        db.register("anchor", pd.DataFrame(anchor, columns=["gene_id", "symbol"], dtype="string"))
        if subtype is not None:
            groups = tumour_groups.by_subtype(samples, subtype, against)
        elif by is not None:
            groups = tumour_groups.by_column(db, samples, by, value, against)
        else:
            known = _read(db, "select *, false as is_by_mutation from anchor")
            groups = tumour_groups.by_gene(samples, Cohort(known, samples), anchor[0]["gene_id"])
        chosen, notes = _members(samples, groups)
        sides = chosen.groupby("donor_id")["in_group"].first()
        description = _description(groups, sides, within)
        if min(sides.sum(), (~sides).sum()) < MIN_DONORS:
            problem = f"{description} are too few to test: each group needs {MIN_DONORS} donors"
            raise OncomartError(". ".join([problem, *notes]))
        db.register("chosen", chosen[["sample_id", "donor_id", "subtype"]].astype("string"))
        tumours = _read(db, GENES)
        shares = db.sql(SHARES).df().pivot(index="donor_id", columns="signature", values="share")
        outcomes = db.sql("from core.outcomes").df()

    cohort = Cohort(tumours, chosen)
    in_group = sides[cohort.donors].to_numpy(bool)
    strata = cohort.subtypes if subtype is None else np.zeros(len(in_group), int)
    endpoints = [replace(one, strata=strata) for one in endpoints_of(cohort, outcomes)]
    tested = tumours.genes.index.difference([gene["gene_id"] for gene in anchor])
    genes = [gene for gene in map(cohort.gene, tested) if gene.is_common]
    shares = shares.reindex(cohort.donors)
    found = find_differences(cohort, in_group, genes, shares, endpoints, strata, groups.anchor)
    if strata.any():
        notes.append(
            "The tests and ratios compare donors within each subtype. The shares and curves pool "
            "the subtypes"
        )
    if n_selected := sum(gene.is_selected for gene in genes):
        notes.append(f"There are no shares of {count(n_selected, 'fused gene')}: {SELECTED}")
    if n_unsure := ((found.genes["fdr"] < FDR) & ~(found.genes["burden_fdr"] < FDR)).sum():
        notes.append(
            f"For {n_unsure:,} of the genes that differ, the groups' burdens of alterations may be "
            f"the cause: their `burden_fdr` is not below {FDR}"
        )
    curves = _curves(endpoints, in_group, groups.names)
    return TumourComparison(
        found.genes, found.signatures, found.survival, curves, groups.names, description, notes
    )


def _check_choices(*choices: str | None) -> None:
    by, value, altered, subtype, against, within = (choice is not None for choice in choices)
    if by + altered + subtype != 1:
        raise OncomartError(
            "make the groups one way: --by COLUMN, --altered GENE or --subtype NAME"
        )
    if value and not by:
        raise OncomartError("--value goes with --by")
    if against and not (subtype or value):
        raise OncomartError("--against goes with --subtype, or with --by and --value")
    if within and subtype:
        raise OncomartError("--within goes with --by or --altered: a sample has one subtype")


def _samples(db: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    if not db.sql("from duckdb_tables() where table_name = 'scope_genes'").fetchall():
        raise OncomartError("an earlier version made this release. Refresh it to compare tumours")
    samples = db.sql(SAMPLES).df()
    if samples.empty:
        raise OncomartError("this release has no tumours: its manifest needs a `genomes` section")
    return samples


def _read(db: duckdb.DuckDBPyConnection, genes: str) -> Tumours:
    db.register("tested_genes", db.sql(genes).to_arrow_table())
    return read_tumours(lambda query: db.sql(query).df(), "from tested_genes")


def _members(samples: pd.DataFrame, groups: Groups) -> tuple[pd.DataFrame, list[str]]:
    """The samples of the donors who are on one side only, and notes on the other donors."""
    chosen = samples[samples["sample_id"].isin(groups.sides.index)]
    chosen = chosen.assign(in_group=chosen["sample_id"].map(groups.sides).astype(bool))
    is_torn = chosen.groupby("donor_id")["in_group"].transform("nunique") > 1
    left_out = {
        groups.left_out: samples["donor_id"].nunique() - chosen["donor_id"].nunique(),
        "with samples in both groups": chosen.loc[is_torn, "donor_id"].nunique(),
    }
    notes = [f"Left out: {count(n, 'donor')} {why}" for why, n in left_out.items() if n and why]
    return chosen[~is_torn], notes


def _description(groups: Groups, sides: pd.Series, within: str | None) -> str:
    sizes = (int(sides.sum()), int((~sides).sum()))
    both = (f"{name} ({count(n, 'donor')})" for name, n in zip(groups.names, sizes, strict=True))
    return " against ".join(both) + ("" if within is None else f" within {within}")


def _curves(
    endpoints: list[Endpoint], in_group: np.ndarray, names: tuple[str, str]
) -> pd.DataFrame:
    """Both groups' or neither's, since one curve and the subtype's would give the other away."""
    rows = [
        {"endpoint": endpoint.name, "group": name} | row
        for endpoint in endpoints
        if np.bincount(in_group[~np.isnan(endpoint.months)], minlength=2).min() >= MIN_GROUP
        for name, members in zip(names, (in_group, ~in_group), strict=True)
        for row in endpoint.curve(members).to_dict("records")
    ]
    columns = ["endpoint", "group", "n_donors", "months", "survival", "n_at_risk"]
    return pd.DataFrame(rows, columns=columns)
