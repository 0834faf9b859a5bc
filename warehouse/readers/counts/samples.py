"""Which line, screen and reference each column of a count table belongs to."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column

SHEET = (
    Column("sample", (*headers.REPLICATE[:2], "sample", "sample_id", "sample_name")),
    Column("line_label", [name for name in headers.LINE if "sample" not in name], "id"),
    Column("days", ("days", "day"), "number", required=False),
    Column("reference", ("reference", "pDNA_batch"), "id", required=False),
    Column("screen", ("screen", *headers.SCREEN), "id", required=False),
    Column("passes_qc", headers.PASSES_QC, "flag", required=False),
    Column("is_excluded", ("ExcludeFromCRISPRCombined", "exclude", "excluded"), "flag", False),
    Column("is_treated", ("DrugTreated",), "flag", required=False),
)
_PLASMID = ("pdna", "plasmid")
REPLICATE_MARK = re.compile(r"[-_. ]*(rep(licate)?|r)?[-_. ]*\d+$|[-_. ]+(rep)?[a-z]$", re.I)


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
    for faulty, problem in (
        (sheet.duplicated("sample"), "is described twice, differently. Keep one row"),
        (sheet["line_label"].isna(), "has no cell line. Write `pDNA` for a reference"),
        (sheet["days"] < 0, "has a negative number of days"),
    ):
        for name, line in sheet.loc[faulty, ["sample", "line"]].to_numpy()[:1]:
            raise InputError(path, f"the sample {name!r} {problem}", int(line))
    return sheet


def describe(file: InputFile, sheet: pd.DataFrame | None, names: Sequence[str]) -> pd.DataFrame:
    """A row for each of `names`. A replicate has `references`, as places in `names`."""
    rows = _from_options(file, names) if sheet is None else _from_sheet(file, sheet, names)
    is_used = rows["reason"].isna()
    lines = rows["line_label"].str.lower()
    rows["line_label"] = rows["line_label"].groupby(lines).transform("min")
    is_plasmid = lines.isin(_PLASMID)
    is_start = is_plasmid | (rows["days"] == 0) | rows["sample"].isin(rows["reference"].dropna())
    starts, replicates = rows[is_used & is_start], rows[is_used & ~is_start]
    if replicates.empty:
        problem = "no column is a replicate: each is a reference, fails QC or is not in the sheet"
        raise InputError(file.path, problem)
    references = {}
    for at, row in replicates.iterrows():
        if pd.notna(row["reference"]):
            own = starts[starts["sample"] == row["reference"]]
            own = own if len(own) else starts[starts["reference"] == row["reference"]]
            advice = f"{row['reference']!r} is no usable column, and no batch of a `pDNA` row"
        else:
            own = starts[starts["line_label"] == row["line_label"]]
            own = own[own["screen"].isna() | (own["screen"] == row["screen"])]
            own = own if len(own) else starts[is_plasmid[starts.index]]
            advice = "In the sheet, give the plasmid or day-0 column the cell line `pDNA`"
        if own.empty:
            raise InputError(file.path, f"the sample {row['sample']!r} has no reference. {advice}")
        references[at] = own.index.tolist()
    return rows.assign(
        line_label=replicates["line_label"],
        screen=replicates["screen"].fillna(_screens(replicates)),
        reference_positions=[references.get(at) for at in rows.index],
    )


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
    blank = {"days": float("nan"), "reference": None, "screen": None, "reason": None}
    return pd.DataFrame({"sample": names, "line_label": lines, **blank})


def _from_sheet(file: InputFile, sheet: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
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
    rows = sheet.set_index("sample").reindex(pd.Index(names, name="sample")).reset_index()
    rows["reason"] = None
    rows.loc[rows["passes_qc"].eq(False), "reason"] = "sample that its sheet says fails QC"
    is_other = rows["is_excluded"].eq(True) | rows["is_treated"].eq(True)
    rows.loc[is_other, "reason"] = "excluded or drug-treated sample"
    rows.loc[rows["line"].isna(), "reason"] = "not in the sample sheet"
    return rows


def _screens(replicates: pd.DataFrame) -> pd.Series:
    """A line's name; or its samples' stems, if they form sets such as A_R1, A_R2, B_R1, B_R2."""
    lines, stems = (
        replicates["line_label"],
        replicates["sample"].str.replace(REPLICATE_MARK, "", regex=True),
    )
    sizes = stems.groupby([lines, stems]).transform("size").groupby(lines)
    is_split = (sizes.transform("min") > 1) & (stems.groupby(lines).transform("nunique") > 1)
    return stems.where(is_split, lines)
