"""What one group of a published release's cell lines needs and the others do not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import duckdb
import pandas as pd

from oncomart.flows.matrices import profiles
from oncomart.ml.screens.groups import MIN_GROUP, compare_groups
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.tables import Column, read_columns
from oncomart.warehouse.report.lookup import find_gene
from oncomart.warehouse.store.home import Home

LINE_NAMES = ("model_id", "name", "ccle_name")
# The words that may head a list of lines.
LINE_HEADER = re.compile(r"(CELL|STRIPPEDCELL)?(LINE|MODEL|DEPMAP|CCLE|SAMPLE|)(NAME|ID|)S?|X")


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
    lines: Path | str | Iterable[str] | None = None,
    within: str | None = None,
) -> Comparison:
    """Tests every gene between a group of lines and the other lines, or the others `within`.

    The group is the lines in which a gene is `mutated`, those of a `lineage`, or `lines`: IDs or
    names, or a file that lists them.
    """
    if sum(choice is not None for choice in (mutated, lineage, lines)) != 1:
        raise OncomartError("name one group: --mutated GENE, --lineage NAME or --lines FILE")
    if lineage is not None and within is not None:
        raise OncomartError("--within goes with --mutated or --lines: a line has one lineage")
    with Home(None if home is None else Path(home)).connect() as db:
        models = _models(db)
        if mutated is not None:
            label, member, unknown = _mutated(db, models, mutated)
        elif lineage is not None:
            label, unknown = f"{_lineage(models, lineage)} lines", "of unknown lineage"
            member = (models["lineage"] == _lineage(models, lineage)).where(
                models["lineage"].notna()
            )
        else:
            label, member, unknown = (
                "listed lines",
                _listed(models, () if lines is None else lines),
                "",
            )
        pool = "" if within is None else _lineage(models, within)
        is_inside = (models["lineage"] == pool) | (within is None)
        is_wanted = is_inside & models["is_measured"]
        is_listed = member.eq(True) & (lines is not None)
        left_out = {
            "with no primary screen": is_listed & ~models["is_measured"],
            f"outside {pool}": is_listed & ~is_inside,
            unknown: is_wanted & member.isna(),
            "that scores.line_controls does not use": is_wanted & ~models["is_used"],
        }
        notes = [
            f"Left out, {reason}: {_some(models.loc[mask, 'name'])}"
            for reason, mask in left_out.items()
            if mask.any()
        ]
        in_group = member[is_wanted & models["is_used"] & member.notna()].astype(bool)
        group, others = (in_group.index[side].tolist() for side in (in_group, ~in_group))
        description = f"{len(group)} {label} against {len(others)} other {pool} lines"
        description = description.replace("  ", " ")
        if min(len(group), len(others)) < MIN_GROUP:
            problem = f"{description} are too few to test: each side needs {MIN_GROUP}"
            raise OncomartError(". ".join([problem, *notes]))
        genes = db.sql(
            "select symbol, confidence, dependency_class, gene_id from scores.targets "
            "where n_models is not null order by gene_id"
        ).df()
        effects = profiles(db, "gene_effect", genes["gene_id"], in_group.index)
    patients = models["patient_id"].fillna(models["model_id"])[in_group.index]
    test = compare_groups(effects, in_group.to_numpy(), patients=pd.factorize(patients)[0])
    if test.kinship > 1:
        notes.append("Many of these lines share a patient, so `fdr` counts each patient once")
    if test.is_recalibrated:
        notes.append(
            f"Outlying lines make the t-test find genes in {test.false_alarms:.0%} of random "
            "groups of this size, so `fdr` is raised to what those groups show"
        )
    genes = pd.concat([genes[["symbol"]], test.genes, genes.drop(columns="symbol")], axis=1)
    genes = genes.sort_values(["t", "symbol"], ignore_index=True)
    return Comparison(genes, group, others, description, notes)


def _models(db: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    """Every known line. A release from before lines were judged uses all that it measured."""
    is_judged = db.sql("from duckdb_tables() where table_name = 'line_controls'").fetchall()
    unused = "select model_id from scores.line_controls where not is_used" if is_judged else "''"
    models = db.sql(f"""
        select *, model_id not in ({unused}) as is_used,
            model_id in (select model_id from core.gene_effects where dataset = 'primary')
                as is_measured
        from core.models order by model_id
    """).df()
    if not models["is_measured"].any():
        raise OncomartError("this release has no screens: its manifest needs a `screens` section")
    return models.set_index("model_id", drop=False).rename_axis(None)


def _mutated(
    db: duckdb.DuckDBPyConnection, models: pd.DataFrame, typed: str
) -> tuple[str, pd.Series, str]:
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
    member = (values > 0).reindex(models.index)
    return f"{gene['symbol']}-mutated lines", member, "with no mutation data"


def _lineage(models: pd.DataFrame, typed: str) -> str:
    known = sorted(set(models.loc[models["is_measured"], "lineage"].dropna()))
    if not known:
        raise OncomartError("no screened line has a lineage: the manifest needs `screens.models`")
    if found := [name for name in known if name == typed] or [
        name for name in known if _key(name) == _key(typed)
    ]:
        return found[0]
    near = _nearest(typed, known) or known
    raise OncomartError(f"no screened line has the lineage `{typed}`. Near: {', '.join(near)}")


def _listed(models: pd.DataFrame, lines: Path | str | Iterable[str]) -> pd.Series:
    """An ID outranks a name, and a name as written one without its case and punctuation."""
    if isinstance(lines, Path | str):
        batches = read_columns(Path(lines), [Column("line_label", kind="id")], header=False)
        typed = [name for batch in batches for name in batch["line_label"].to_pylist() if name]
    else:
        typed = list(lines)
    names = models.melt(value_vars=LINE_NAMES, ignore_index=False)["value"].dropna()
    exact, loose = (names.groupby(by).groups for by in (names.values, names.map(_key).values))
    chosen, problems = set(), []
    for place, name in enumerate(typed):
        found = {name} & set(models.index) or set(exact.get(name, loose.get(_key(name), ())))
        found = {line for line in found if models.at[line, "is_measured"]} or found
        if len(found) == 1:
            chosen |= found
        elif found:
            problems.append(f"`{name}` can mean {' or '.join(sorted(found))}")
        elif place or not LINE_HEADER.fullmatch(_key(name)):
            near = ", ".join(_nearest(name, names)) if len(problems) < 5 else ""
            problems.append(f"there is no cell line `{name}`" + (near and f" (near: {near})"))
    if problems:
        raise OncomartError(_some(problems, "; "))
    return models["model_id"].isin(chosen)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).upper()


def _nearest(typed: str, names: Iterable[str]) -> list[str]:
    by_key, key = {_key(name): name for name in names}, _key(typed)
    near = [*get_close_matches(key, by_key), *(known for known in by_key if key and key in known)]
    return [by_key[known] for known in dict.fromkeys(near)][:5]


def _some(texts: Iterable[str], separator: str = ", ") -> str:
    texts = list(texts)
    return separator.join(texts[:5]) + (f" and {len(texts) - 5} more" if len(texts) > 5 else "")
