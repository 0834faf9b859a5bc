"""What one group of a published release's cell lines needs and the others do not."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas as pd

from oncomart.flows.comparing import sides as choose
from oncomart.flows.comparing.names import some
from oncomart.flows.comparing.sides import Lines, Sides
from oncomart.flows.matrices import profiles
from oncomart.ml.screens.groups import LEVEL, MIN_GROUP, GroupTest, compare_groups
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.home import Home

GENES = """
    select symbol, confidence, dependency_class, gene_id, needs_caution from scores.targets
    where n_models is not null order by gene_id
"""


@dataclass(frozen=True)
class Comparison:
    genes: pd.DataFrame
    """One row per screened gene, the one that the group needs most first."""
    group: list[str]
    others: list[str]
    description: str
    notes: list[str]


def compare(
    home: Path | str | None = None,
    *,
    mutated: str | None = None,
    lineage: str | None = None,
    disease: str | None = None,
    drug: str | None = None,
    lines: Lines | None = None,
    against: Lines | None = None,
    within: str | None = None,
) -> Comparison:
    """Tests every gene between a group of lines and the other lines.

    The group is the lines in which a gene is `mutated`, those of a `lineage` or a `disease`, those
    sensitive to a `drug`, or `lines`: IDs or names, or a file that lists them. `against` narrows
    the other side to a lineage, a disease, a list, or a group of that file. `within` keeps both
    sides to one lineage or disease.
    """
    if sum(choice is not None for choice in (mutated, lineage, disease, drug, lines)) != 1:
        raise OncomartError(
            "name one group: --mutated GENE, --lineage NAME, --disease NAME, --drug NAME or "
            "--lines FILE"
        )
    if lineage is not None and within is not None:
        raise OncomartError("--within does not go with --lineage: a line has one lineage")
    if drug is not None and against is not None:
        raise OncomartError("--against does not go with --drug, whose other side is resistant")
    with Home(None if home is None else Path(home)).connect() as db:
        models = choose.all_lines(db)
        pool = None if within is None else choose.by_origin(models, within, "lineage", "disease")
        is_usable = models["is_measured"] & models["is_used"] & (pool.in_group if pool else True)
        if lines is not None:
            sides = choose.by_list(models, lines, against)
        elif drug is not None:
            sides = choose.by_drug(db, models, drug, is_usable)
        else:
            sides = _by_trait(db, models, mutated, lineage, disease)
            sides = sides if against is None else choose.narrowed(sides, models, against)

        notes = _left_out(models, sides, pool)
        group, others = (
            models.index[side & is_usable].tolist() for side in (sides.in_group, sides.in_others)
        )
        description = f"{len(group)} {sides.group_name} lines against {len(others)} "
        description += f"{sides.others_name} {pool.group_name + ' ' if pool else ''}lines"
        if min(len(group), len(others)) < MIN_GROUP:
            problem = f"{description} are too few to test: each side needs {MIN_GROUP}"
            raise OncomartError(". ".join([problem, *notes]))
        compared = models.loc[sorted([*group, *others])]
        genes = db.sql(GENES).df()
        effects = profiles(db, "gene_effect", genes["gene_id"], compared.index)
    patients = pd.factorize(compared["patient_id"].fillna(compared["model_id"]))[0]
    test = compare_groups(effects, compared.index.isin(group), patients=patients)
    genes = pd.concat([genes[["symbol"]], test.genes, genes.drop(columns="symbol")], axis=1)
    genes = genes.sort_values(["t", "symbol"], ignore_index=True)
    return Comparison(genes, group, others, description, notes + _caveats(test, genes))


def _by_trait(
    db: duckdb.DuckDBPyConnection,
    models: pd.DataFrame,
    mutated: str | None,
    lineage: str | None,
    disease: str | None,
) -> Sides:
    if mutated is not None:
        return choose.by_mutation(db, models, mutated)
    if lineage is not None:
        return choose.by_origin(models, lineage, "lineage")
    return choose.by_origin(models, str(disease), "disease", "subtype")


def _left_out(models: pd.DataFrame, sides: Sides, pool: Sides | None) -> list[str]:
    is_wanted = models["is_measured"] & (pool.in_group if pool else True)
    is_chosen = is_wanted & (sides.in_group | sides.in_others)
    reasons = {
        "with no primary screen": ~models["is_measured"] & sides.is_listed,
        sides.unknown: is_wanted & sides.is_unknown,
        "that scores.line_controls does not use": is_chosen & ~models["is_used"],
    }
    if pool:
        reasons[f"outside {pool.group_name}"] = ~pool.in_group & sides.is_listed
    return [
        f"Left out, {reason}: {some(models.loc[mask, 'name'])}"
        for reason, mask in reasons.items()
        if mask.any()
    ]


def _caveats(test: GroupTest, genes: pd.DataFrame) -> list[str]:
    notes = []
    if test.design_effect > 1:
        notes.append("Many of these lines share a patient, so `fdr` counts each patient once")
    if test.is_recalibrated:
        notes.append(
            f"Outlying lines make the t-test find genes in {test.false_alarms:.0%} of random "
            "groups of this size, so `fdr` is raised to what those groups show"
        )
    doubtful = genes[genes["needs_caution"].isin([True]) & (genes["fdr"] < LEVEL)]
    if len(doubtful):
        names = some(doubtful["symbol"].fillna(doubtful["gene_id"]))
        notes.append(f"These genes differ, but their profiles need caution: {names}")
    return notes
