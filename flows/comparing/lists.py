"""Reads a file of cell lines, which may also put each line in a group."""

import re
from pathlib import Path

import pandas as pd
import pyarrow as pa

from oncomart.flows.comparing.names import key
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables import Column, peek, read_columns

# These patterns are matched with a cell's `key`.
LINE_HEADER = re.compile(
    r"(CELL|STRIPPEDCELL|SANGER)?(LINE|MODEL|DEPMAP|CCLE|COSMIC|SAMPLE|)(NAME|ID|)S?|X"
)
GROUP_HEADER = re.compile(r"(GROUP|CLASS|CONDITION|COHORT|ARM|LABEL|GENOTYPE)S?|.*(GROUP|STATUS)")
# These describe a line. A list that happens to hold two lineages is still one list.
ABOUT_LINES = re.compile(r".*(LINEAGE|TISSUE|DISEASE|SUBTYPE|PATTERN|SEX)|IS(SCREENED|OWN)")
CONTROL = re.compile(
    r"CONTROLS?|CTRL|WT|WILDTYPE|PARENTAL|UNTREATED|REFERENCE|OTHERS?|REST|RESISTANT"
    r"|NEG(ATIVE)?|NO|FALSE|0"
)


def read_list(path: Path) -> pd.DataFrame:
    """Each row's `name` and, if the file has a column of groups, its `group`."""
    width = len(peek(path, header=False).header)
    columns = [Column(f"cell_{at}", kind="id") for at in range(width)]
    batches = list(read_columns(path, columns, header=False))
    cells = pa.Table.from_batches(batches).to_pandas().drop(columns="line")
    cells = cells.set_axis(range(width), axis=1)
    first = [key(cell) for cell in cells.iloc[0].fillna("")]
    naming = [at for at, cell in enumerate(first) if cell and LINE_HEADER.fullmatch(cell)]
    has_header = bool(naming) or any(map(GROUP_HEADER.fullmatch, first[1:]))
    header, cells = (first, cells.iloc[1:]) if has_header else ([""] * width, cells)
    names = next(iter(naming), 0)
    cells = cells.dropna(subset=[names])
    groups = _group_column(path, header, cells.drop(columns=[names]))
    listed = pd.DataFrame({"name": cells[names]})
    if groups is None:
        return listed
    # `Mutant` and `mutant` are one group, spelled as it first is. `HER2+` and `HER2-` are two.
    labels = cells[groups]
    return listed.assign(group=labels.groupby(labels.str.casefold()).transform("first"))


def is_control(group: str) -> bool:
    return bool(CONTROL.fullmatch(key(group)))


def _group_column(path: Path, header: list[str], cells: pd.DataFrame) -> int | None:
    """The column whose header says so, else the one that splits the lines in two."""
    places = [int(at) for at in cells.columns]
    named = [at for at in places if GROUP_HEADER.fullmatch(header[at])]
    splitting = [
        at
        for at in places
        if not ABOUT_LINES.fullmatch(header[at]) and _is_split(cells[at].dropna().str.casefold())
    ]
    found = named or splitting
    if len(found) > 1:
        which = " or ".join(str(at + 1) for at in found)
        raise InputError(path, f"the groups could be in column {which}. Keep only one of those")
    return next(iter(found), None)


def _is_split(labels: pd.Series) -> bool:
    n_groups = labels.nunique()
    is_few = 2 <= n_groups <= len(labels) / 2
    return bool(is_few and (n_groups == 2 or any(map(is_control, labels))))
