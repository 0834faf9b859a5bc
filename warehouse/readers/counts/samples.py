"""Which line, arm, screen and reference each column of a count table belongs to."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.counts.arms import FACTORS, name_arms, refuse_unnamed_arms
from oncomart.warehouse.readers.counts.names import PLASMID, parse_names, stems
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.maps import REPLICATE_FLAGS, whole_table
from oncomart.warehouse.readers.tables import Column

SHEET = (
    Column("sample", (*headers.REPLICATE[:2], "sample", "sample_id", "sample_name")),
    Column("line_label", [name for name in headers.LINE if "sample" not in name], "id"),
    Column("days", ("days", "day"), "number", required=False),
    Column("reference", ("reference", "pDNA_batch"), "id", required=False),
    Column("screen", ("screen", *headers.SCREEN), "id", required=False),
    Column("pair", ("pair", "replicate", "rep", "biological_replicate"), "id", required=False),
    Column("dose", ("dose", "concentration"), "id", required=False),
    *(Column(name, kind="id", required=False) for name in FACTORS),
    *REPLICATE_FLAGS,
)
_FLAGS = [column.name for column in REPLICATE_FLAGS]
_START = r"(?i)pdna|plasmid|initial|(t|d|day)[-_ ]?0"


def read_sheet(file: InputFile) -> pd.DataFrame | None:
    path = file.options.get("samples") or file.options.get("replicate_map")
    if path is None:
        return None
    if {"line", "reference"} & file.options.keys():
        raise InputError(file.path, "give it either a sheet, or `line` and `reference`, not both")
    sheet = whole_table(replace(file, path=path, options={}), SHEET).dropna(subset="sample")
    if sheet.empty:
        raise InputError(path, "no row names a sample")
    sheet = sheet.drop_duplicates([column.name for column in SHEET])
    # Up to 22Q2, DepMap leaves a plasmid's line blank.
    is_plasmid = sheet["line_label"].isna() & sheet["sample"].str.contains(PLASMID)
    sheet["line_label"] = sheet["line_label"].astype("str").mask(is_plasmid, "pDNA")
    for faulty, problem in (
        (sheet.duplicated("sample"), "is described twice, differently. Keep one row"),
        (sheet["line_label"].isna(), "has no cell line. Write `pDNA` for a reference"),
        (sheet["days"] < 0, "has a negative number of days"),
    ):
        for name, line in sheet.loc[faulty, ["sample", "line"]].to_numpy()[:1]:
            raise InputError(path, f"the sample {name!r} {problem}", int(line))
    return sheet


def describe(file: InputFile, sheet: pd.DataFrame | None, names: Sequence[str]) -> pd.DataFrame:
    """A row for each of `names`. SQL decides which of them the sheet's flags leave out.

    Only a replicate has a `line_label`. Its references are places in `names`.
    """
    listed = _from_options(file, names) if sheet is None else _matching(file, sheet, names)
    listed = listed.assign(
        is_plasmid=listed["line_label"].str.fullmatch(PLASMID),
        # DepMap's maps mark a treated screen, and name samples by their batch.
        names_arms=listed["screen_type"].notna() | listed["is_treated"].notna(),
    )
    said = listed[list(FACTORS[1:])].astype("str").apply(lambda cells: cells.str.fullmatch(_START))
    listed["is_start"] = (
        listed["is_plasmid"]
        | (listed["days"] == 0)
        | said.any(axis=1)
        | listed["sample"].isin(listed["reference"].dropna())
    )
    if listed["is_start"][listed["sample"].isin(names)].all():
        problem = "no column is a replicate: each is a reference or is not in the sheet"
        raise InputError(file.path, problem)
    # Arms are named from the whole sheet, since two tables may share one.
    arms = name_arms(file, listed[~listed["is_start"]])
    listed["start_of"] = listed[list(FACTORS)].astype("str").fillna("").sum(axis=1).str.lower()
    listed = listed.drop(columns="condition").join(arms)
    lines = listed["line_label"].str.lower()
    listed["has_arms"] = listed["is_control_arm"].eq(False).groupby(lines).transform("any")
    listed["names_arms"] |= listed["has_arms"]

    rows = listed.set_index("sample").reindex(pd.Index(names, name="sample")).reset_index()
    starts, replicates = rows[rows["is_start"].eq(True)], rows[rows["is_start"].eq(False)]
    replicates = replicates.astype({"names_arms": bool})
    refuse_unnamed_arms(file, replicates, has_sheet=sheet is not None)
    references = {at: _references(file, row, starts) for at, row in replicates.iterrows()}
    by_line = replicates.groupby(replicates["line_label"].str.lower())
    marks = pd.concat(parse_names(own["sample"])["pair"] for _, own in by_line)
    return rows.assign(
        is_listed=rows["line_label"].notna(),
        line_label=replicates["line_label"],
        screen_id=replicates["screen"],
        screen=replicates["screen"].astype("str").fillna(_screens(replicates)),
        pair=replicates["pair"].astype("str").fillna(marks.astype("str")),
        reference_positions=[references.get(at, (None, None))[0] for at in rows.index],
        spare_positions=[references.get(at, (None, None))[1] for at in rows.index],
    )


def _references(
    file: InputFile, replicate: pd.Series, starts: pd.DataFrame
) -> tuple[list[int], list[int]]:
    """Its references, and the plasmids that serve if the sheet's flags leave those out."""
    plasmids = starts[starts["is_plasmid"].astype(bool)]
    if pd.notna(named := replicate["reference"]):
        own, spare = starts[starts["sample"] == named], starts[:0]
        own = own if len(own) else starts[starts["reference"] == named]
        advice = f"{named!r} is no column, and no batch of a `pDNA` row"
    else:
        own, spare = (
            starts[starts["line_label"].str.lower() == replicate["line_label"].lower()],
            plasmids,
        )
        own = own[own["screen"].isna() | (own["screen"] == replicate["screen"])]
        # Each genotype of an isogenic pair may have a day 0 of its own.
        same_arm = own[own["start_of"] == replicate["start_of"]]
        own = same_arm if len(same_arm) else own
        advice = "In the sheet, give the plasmid or day-0 column the cell line `pDNA`"
    needs_none = replicate["has_arms"] and pd.isna(named)
    if own.empty and spare.empty and not needs_none and replicate[_FLAGS].isna().all():
        problem = f"the sample {replicate['sample']!r} has no reference. {advice}"
        raise InputError(file.path, problem)
    return own.index.tolist(), spare.index.tolist()


def _from_options(file: InputFile, names: Sequence[str]) -> pd.DataFrame:
    for key in ("reference", "line"):
        if key not in file.options:
            raise InputError(
                file.path,
                f"it has no `{key}`. Give it `line` and `reference` (the plasmid or day-0 column), "
                "or a sheet as `samples`",
            )
    references = file.options["reference"]
    for name in references:
        if name not in names:
            problem = f"the reference {name!r} is not a column. {suggestion(name, names)}"
            raise InputError(file.path, problem)
    lines = ["pDNA" if name in references else file.options["line"] for name in names]
    blank = {column.name: None for column in SHEET} | {"days": float("nan")}
    return pd.DataFrame(blank | {"sample": names, "line_label": lines})


def _matching(file: InputFile, sheet: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    listed = sheet["sample"].tolist()
    absent = sorted(set(listed) - set(names))
    if len(absent) == len(listed):
        raise InputError(
            file.path,
            f"the sample sheet matches no column: it has {listed[0]!r}, and the table "
            f"{names[0]!r}. Name samples as the table's header does",
        )
    for name in sorted(set(names) - set(listed)):
        for near in difflib.get_close_matches(name, absent, n=1, cutoff=0.85):
            problem = f"the sample sheet has {near!r}, and the table {name!r}. Spell them alike"
            raise InputError(file.path, problem)
    lines = sheet["line_label"].str.lower()
    return sheet[lines.isin(lines[sheet["sample"].isin(names)])]


def _screens(replicates: pd.DataFrame) -> pd.Series:
    """The samples' stems, where an arm's form sets such as A_R1, A_R2, B_R1, B_R2."""
    arms = replicates["line_label"] + replicates["condition"].astype("str").fillna("")
    arms, own = arms.str.lower(), stems(replicates["sample"])
    sizes = own.groupby([arms, own]).transform("size").groupby(arms)
    return own.where((sizes.transform("min") > 1) & (own.groupby(arms).transform("nunique") > 1))
