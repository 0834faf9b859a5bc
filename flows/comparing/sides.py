"""Each way of naming a group of cell lines, and the lines that it is compared with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import duckdb
import pandas as pd

from oncomart.flows.comparing.lists import is_control, read_list
from oncomart.flows.comparing.names import find_lines, nearest, some, spelled
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.lookup import find_gene

Lines: TypeAlias = PathLike[str] | str | Iterable[str]
"""IDs or names, or a file that lists them."""
# The lines between the two thirds would blur the difference.
RESPONSE_PARTS = 3
TOO_OLD = "this release is too old to hold {}. Refresh it"


@dataclass(frozen=True)
class Sides:
    """Masks over all the known lines."""

    in_group: pd.Series
    in_others: pd.Series
    group_name: str
    others_name: str = "other"
    is_unknown: pd.Series | bool = False
    unknown: str = ""
    """What the lines that `is_unknown` marks lack, which keeps them off both sides."""
    is_listed: pd.Series | bool = False
    """Whether the user named the line, and so should hear if it cannot be used."""


def all_lines(db: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    """Every known line. A release from before lines were judged uses all that it measured."""
    measured = "select model_id, is_used from scores.line_controls"
    if not _has_rows(db, "scores", "line_controls"):
        measured = """
            select distinct model_id, true as is_used from core.gene_effects
            where dataset = 'primary'
        """
    models = db.sql(f"""
        select models.*, measured.is_used is not false as is_used,
            measured.is_used is not null as is_measured
        from core.models left join ({measured}) as measured using (model_id) order by model_id
    """).df()
    if not models["is_measured"].any():
        raise OncomartError("this release has no screens: its manifest needs a `screens` section")
    lacking = {"sanger_id", "cosmic_id"} - set(models)
    models = models.assign(**dict.fromkeys(lacking))
    return models.set_index("model_id", drop=False).rename_axis(None)


def by_mutation(db: duckdb.DuckDBPyConnection, models: pd.DataFrame, typed: str) -> Sides:
    gene = find_gene(db, typed)
    query = (
        "select model_id, value from core.model_features where kind = 'mutation' and gene_id = ?"
    )
    values = db.execute(query, [gene["gene_id"]]).df().set_index("model_id")["value"]
    if values.empty:
        raise OncomartError(
            f"this release holds no mutation of {gene['symbol']} in any cell line. "
            "Check the manifest's `screens.mutations`"
        )
    values = values.reindex(models.index)
    return Sides(
        values > 0,
        values <= 0,
        f"{gene['symbol']}-mutated",
        is_unknown=values.isna(),
        unknown="with no mutation data",
    )


def by_origin(models: pd.DataFrame, typed: str, *columns: str) -> Sides:
    """The lines of a lineage, disease or subtype: the first of `columns` that has the name."""
    held = [column for column in columns if column in models]
    known = {column: set(models.loc[models["is_measured"], column].dropna()) for column in held}
    for column, names in known.items():
        if name := spelled(typed, names):
            is_member, is_unknown = models[column] == name, models[column].isna()
            lacking = f"of unknown {column}"
            return Sides(is_member, ~is_member & ~is_unknown, name, "other", is_unknown, lacking)
    if not held:
        raise OncomartError(TOO_OLD.format("diseases"))
    every, what = sorted(set().union(*known.values())), " or ".join(held)
    if not every:
        raise OncomartError(f"no screened line has a {what}: the manifest needs `screens.models`")
    near = ", ".join(nearest(typed, every)) or some(every)
    problem = f"no screened line has the {what} `{typed}`. Near: {near}"
    if len(held) < len(columns):
        problem += f". If you mean a disease, {TOO_OLD.format('diseases')}"
    raise OncomartError(problem)


def by_drug(
    db: duckdb.DuckDBPyConnection, models: pd.DataFrame, typed: str, is_eligible: pd.Series
) -> Sides:
    """The most sensitive third of the eligible lines against the most resistant third."""
    if not _exists(db, "core", "drug_responses"):
        raise OncomartError(TOO_OLD.format("drugs") + ", with `screens.drug_response`")
    if not _has_rows(db, "core", "drug_responses"):
        raise OncomartError("this release has no drugs: its manifest needs `screens.drug_response`")
    drugs = dict(db.sql("select drug, drug_ids from core.drugs").fetchall())
    by_id = [drug for drug, ids in drugs.items() if typed in (ids or "").split(", ")]
    if not (name := spelled(typed, drugs) or (by_id[0] if len(by_id) == 1 else None)):
        near = ", ".join(by_id or nearest(typed, drugs))
        raise OncomartError(f"this release has no drug `{typed}`" + (near and f". Near: {near}"))
    query = "select model_id, response from core.drug_responses where drug = ?"
    responses = db.execute(query, [name]).df().set_index("model_id")["response"]
    responses = responses.reindex(models.index).where(is_eligible)
    low, high = responses.quantile([1 / RESPONSE_PARTS, 1 - 1 / RESPONSE_PARTS])
    # Where most lines share one value, as at a drug's top dose, they all stay on one side.
    is_sensitive = (responses <= low) & (responses < high)
    if not is_sensitive.any():
        is_sensitive = responses <= low
    return Sides(
        is_sensitive,
        (responses >= high) & ~is_sensitive,
        f"{name}-sensitive",
        "resistant",
        responses.isna() & is_eligible,
        f"not tested with {name}",
    )


def by_list(models: pd.DataFrame, lines: Lines, against: Lines | None) -> Sides:
    """The listed lines against `against` or all others, or the two sides that a file gives."""
    listed = _listed(models, lines)
    if "group" in listed and listed["group"].nunique() > 1:
        return _by_groups(models, listed, against)
    is_member = models["model_id"].isin(listed["model_id"])
    sides = Sides(is_member, ~is_member, "listed", is_listed=is_member)
    return sides if against is None else narrowed(sides, models, against)


def narrowed(sides: Sides, models: pd.DataFrame, against: Lines) -> Sides:
    """Keeps, of the other lines, those of a lineage or disease, or those that are listed."""
    if isinstance(against, str) and not Path(against).is_file():
        if Path(against).suffix.lower() in (".txt", ".csv", ".tsv", ".xlsx"):
            raise OncomartError(f"there is no file {against}")
        origin = by_origin(models, against, "lineage", "disease", "subtype")
        is_shared = (origin.in_group & sides.in_group).any()
        return replace(
            sides,
            in_others=sides.in_others & origin.in_group,
            others_name="other " * bool(is_shared) + origin.group_name,
            is_unknown=sides.is_unknown & origin.in_group,
        )
    listed = _listed(models, against)
    if "group" in listed and listed["group"].nunique() > 1:
        raise OncomartError("the file of --against holds several groups. Give it as --lines")
    is_named = models["model_id"].isin(listed["model_id"])
    _refuse_both_sides(models, is_named & sides.in_group)
    return replace(
        sides,
        in_others=sides.in_others & is_named,
        others_name="listed control",
        is_unknown=sides.is_unknown & is_named,
        is_listed=sides.is_listed | is_named,
    )


def _by_groups(models: pd.DataFrame, listed: pd.DataFrame, against: Lines | None) -> Sides:
    groups = listed["group"].dropna().unique().tolist()
    if against is not None:
        controls = [name for name in groups if name.casefold() == str(against).casefold()]
    elif len(groups) == 2:
        controls = [name for name in groups if is_control(name)][-1:] or groups[1:]
    else:
        controls = []
    if not controls:
        raise OncomartError(
            f"the file of lines holds the groups {some(groups)}. Name the control with --against"
        )

    def lines_in(names: list[str]) -> pd.Series:
        return models["model_id"].isin(listed.loc[listed["group"].isin(names), "model_id"])

    cases = [name for name in groups if name not in controls]
    in_group, in_others = lines_in(cases), lines_in(controls)
    _refuse_both_sides(models, in_group & in_others)
    is_listed = models["model_id"].isin(listed["model_id"])
    is_unknown = is_listed & ~in_group & ~in_others
    names = " or ".join(cases), controls[0]
    return Sides(in_group, in_others, *names, is_unknown, "with no group in the file", is_listed)


def _listed(models: pd.DataFrame, lines: Lines) -> pd.DataFrame:
    if isinstance(lines, PathLike | str):
        listed = read_list(Path(lines))
    else:
        listed = pd.DataFrame({"name": list(lines)})
    return listed.assign(model_id=find_lines(models, listed["name"]))


def _refuse_both_sides(models: pd.DataFrame, is_on_both: pd.Series) -> None:
    if is_on_both.any():
        names = some(models.loc[is_on_both, "name"])
        raise OncomartError(f"a line can be on one side only, and these are on both: {names}")


def _exists(db: duckdb.DuckDBPyConnection, schema: str, table: str) -> bool:
    query = "from information_schema.tables where table_schema = ? and table_name = ?"
    return bool(db.execute(query, [schema, table]).fetchall())


def _has_rows(db: duckdb.DuckDBPyConnection, schema: str, table: str) -> bool:
    return _exists(db, schema, table) and bool(db.sql(f"from {schema}.{table} limit 1").fetchall())
