"""DepMap's screen QC report, or any table keyed by line, as one row per value."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.rows import Uncounted
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.axes import naming_column
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column, find_columns, peek

# One name for what the eras call differently.
_RENAMED = {
    "nnmd": ("ScreenNNMD", "cell_line_NNMD"),
    "cas9_activity": ("CasActivity", "cas9_activity"),
    "growth_pattern": headers.GROWTH_PATTERN,
}
_ABOUT_THE_SCREEN = (
    Column("screen_id", headers.SCREEN, "id", required=False),
    Column("library", headers.LIBRARY, "id", required=False),
    Column("passes_qc", headers.PASSES_QC, "flag", required=False),
    Column("can_include", ("CanInclude",), "flag", required=False),
)
_NUMBER = "[-+\N{MINUS SIGN}]?" + r"(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"
_PLAIN_NUMBER = str.maketrans(",\N{MINUS SIGN}", ".-")


def check(file: InputFile) -> tuple[list[Column], dict[str, Column]]:
    """The columns that say which line or screen a row is about, and each confounder's."""
    known = (*headers.LINE, *headers.SCREEN)
    start = peek(file.path, [file.options["line"]] if "line" in file.options else known)
    header = start.header
    line = header[naming_column(file, start, known, "line")]
    keys = [Column("line_label", (line,)), *_ABOUT_THE_SCREEN]
    taken = [name for key in keys for name in key.headers] + [*headers.LINE, ""]
    not_values = set(headers.places(header, taken))
    renamed = {
        place: name for name, olds in _RENAMED.items() for place in headers.places(header, olds)[:1]
    }
    # The rest of a DepMap models table is biology, such as lineage, which is no confounder.
    places = renamed if _is_models_table(header) else range(len(header))
    confounders = {
        renamed.get(place, header[place].strip()): Column(f"value_{place}", (header[place],), "id")
        for place in places
        if place not in not_values
    }
    if not confounders:
        raise InputError(file.path, "there is no column of confounders beside the line's name")
    keys.append(Column("screen_type", headers.SCREEN_TYPE, "id", required=False))
    find_columns(file.path, [*keys, *confounders.values()])
    return keys, confounders


def read(file: InputFile, sink: Sink) -> None:
    keys, confounders = check(file)
    text = whole_table(file, [*keys, *confounders.values()], sink)
    sink.count(len(text))
    is_empty = text[[column.name for column in confounders.values()]].isna().all(axis=1)
    if is_empty.any():
        sink.drop("no value", int(is_empty.sum()), f"line {text['line'][is_empty].iloc[0]}")
    numbers = _numbers(file, text, keys[0], confounders, sink)
    for name, column in confounders.items():
        rows = text[["line", *(key.name for key in keys)]].assign(
            confounder=name,
            number=numbers.get(column.name, float("nan")),
            category=None if column.name in numbers else text[column.name],
        )
        sink.write("raw.line_confounders", rows[~is_empty])


def _is_models_table(header: Sequence[str]) -> bool:
    return bool(headers.places(header, headers.STRIPPED_NAME))


def _numbers(
    file: InputFile, text: pd.DataFrame, key: Column, confounders: dict[str, Column], sink: Sink
) -> dict[str, pd.Series]:
    """The columns that hold mostly numbers, read again so that stray text in one is an error."""
    numbers = {}
    strict = []
    for name, column in confounders.items():
        cells = text[column.name].dropna()
        is_number = cells.str.fullmatch(_NUMBER)
        if name not in ("nnmd", "cas9_activity") and 2 * is_number.sum() <= len(cells):
            continue
        if name == "cas9_activity" and not is_number.all():
            # DepMap's own sample_info has remarks such as "good" in this column.
            remarks = cells[~is_number]
            sink.drop("remark in place of a Cas9 activity (cells)", len(remarks), remarks.iloc[0])
            numbers[column.name] = cells[is_number].str.translate(_PLAIN_NUMBER).astype(float)
        else:
            strict.append(replace(column, kind="number"))
    if strict:
        parsed = whole_table(file, [key, *strict], Uncounted())
        numbers |= {column.name: parsed[column.name] for column in strict}
    return numbers


ROLES = (
    Role(
        "screens.confounders",
        "screen quality, to tell biomarkers from artefacts",
        writes=("raw.line_confounders",),
        read=read,
        check=check,
        options=texts("line"),
        signatures=[
            Signature(
                "Screen quality report",
                [
                    When(header=[["ScreenID"], ["ScreenNNMD"]]),
                    When(name="^achillesmetadata|confounder", header=[headers.KNOWN_LINE]),
                ],
            ),
        ],
    ),
)
