"""Drug responses, as a matrix either way round or as a table with a row for each measurement.

Both become a grid: labelled rows and columns, and its filled cells. SQL finds the side of a
matrix that holds the cell lines, by matching the labels.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.drugs import descriptions, headers
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens.axes import Axes, find_axes
from oncomart.warehouse.readers.screens.headers import places
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column, find_columns, peek

FILES, LABELS, CELLS = "raw.drug_files", "raw.drug_labels", "raw.drug_cells"
_DRUG = (*headers.DRUG_ID, *headers.DRUG_NAME)
_KNOWN = (*_DRUG, *headers.ANY_LINE, *headers.MEASURE)
_ABOUT_DRUGS = (*headers.SCREEN, *headers.DOSE, *headers.TARGETS, *headers.MECHANISM)


def check(file: InputFile) -> object:
    if file.options.get("sensitive", "low") not in ("low", "high"):
        problem = "the option `sensitive` says which values mean that a drug kills: `low` or `high`"
        raise InputError(file.path, problem)
    return find_columns(file.path, columns) if (columns := _long_columns(file)) else _axes(file)


def read(file: InputFile, sink: Sink) -> None:
    check(file)
    if columns := _long_columns(file):
        _read_long(file, columns, sink)
    else:
        _read_matrix(_axes(file), sink)
    about = {
        "is_long": bool(columns),
        "measure": find_columns(file.path, columns)["value"] if columns else None,
        "sensitive": file.options.get("sensitive"),
    }
    sink.write(FILES, pd.DataFrame([about]))


def _header(file: InputFile) -> list[str]:
    stated = [file.options[key] for key in ("drug", "line", "value") if key in file.options]
    return peek(file.path, [*stated, *_KNOWN]).header


def _long_columns(file: InputFile) -> list[Column]:
    """The columns of a long table. A matrix has none, since one of its sides is its header."""
    header, options = _header(file), file.options

    def spellings(option: str, usual: Sequence[str]) -> Sequence[str]:
        return (options[option],) if option in options else usual

    lines = [spellings("line", ())] if "line" in options else list(headers.LINE)
    has_lines = "line" in options or places(header, headers.ANY_LINE)
    has_drugs = "drug" in options or places(header, (*headers.DRUG_ID, *headers.KNOWN_DRUG_NAME))
    has_values = "value" in options or places(header, headers.MEASURE)
    if not (has_values or (has_lines and has_drugs)):
        return []
    found = {"line": has_lines, "drug": has_drugs or places(header, _DRUG), "value": has_values}
    for option, is_found in found.items():
        if not is_found:
            problem = f"no header says which column holds the {option}s"
            raise InputError(file.path, f"{problem}. Name it in the option `{option}`")
    return [
        Column("label", spellings("drug", _DRUG), "id"),
        Column("value", spellings("value", headers.MEASURE), "number"),
        *(Column(f"line_{at}", names, "id", "line" in options) for at, names in enumerate(lines)),
        Column("name", spellings("drug", headers.DRUG_NAME), "id", required=False),
        Column("screen", headers.SCREEN, "id", required=False),
        Column("dose", headers.DOSE, "id", required=False),
        Column("passes", ("passed_str_profiling",), "flag", required=False),
        *descriptions.COLUMNS[2:],
    ]


def _read_long(file: InputFile, columns: list[Column], sink: Sink) -> None:
    rows = whole_table(file, columns, sink)
    sink.count(len(rows))
    rows["label"] = rows["label"].fillna(rows["name"])
    faults = {
        "no value": rows["value"].isna(),
        "line that fails STR profiling": rows["passes"].eq(False),
    }
    for reason, is_faulty in faults.items():
        faulty = rows[is_faulty[rows.index]]
        sink.drop(reason, len(faulty), f"line {faulty['line'].min()}")
        rows = rows.drop(faulty.index)
    if rows.empty:
        raise InputError(file.path, "no row has a usable value")

    line_labels = [column.name for column in columns if column.name.startswith("line_")]
    assay_of, assays = _distinct(rows, ["label", "name", "screen", "dose"])
    line_of, lines = _distinct(rows, line_labels)
    _write_labels(sink, "row", [assays["label"]], assays["name"])
    _write_labels(sink, "column", [lines[name] for name in line_labels])
    _write_cells(sink, assay_of, line_of, rows["value"].to_numpy())
    described = rows[["label", "name", "targets", "mechanism"]].drop_duplicates()
    described = described.dropna(subset=["targets", "mechanism"], how="all")
    sink.write(descriptions.TABLE, described.rename(columns={"label": "drug_id"}))


def _distinct(rows: pd.DataFrame, keys: list[str]) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's place among the distinct keys, and those keys."""
    numbers = rows.groupby(keys, dropna=False, sort=False).ngroup().to_numpy()
    return numbers, rows.iloc[np.unique(numbers, return_index=True)[1]]


def _axes(file: InputFile) -> Axes:
    header = _header(file)
    stated = [file.options[option] for option in ("drug", "line") if option in file.options]
    names = [header[at] for at in places(header, (*headers.DRUG_ID, *headers.ANY_LINE, *_DRUG))]
    remarks = [header[at] for at in places(header, _ABOUT_DRUGS)]
    options: dict[str, object] = {"exclude": [*names, *remarks]}
    if naming := [*stated, *names]:
        options["id"] = naming[0]
    return find_axes(replace(file, options=options))


def _read_matrix(axes: Axes, sink: Sink) -> None:
    naming = dict.fromkeys([axes.name_places[0], *places(axes.header, headers.ANY_LINE)])
    labels: dict[int, list[str]] = {at: [] for at in axes.label_places}
    n_rows = 0
    for _, block in axes.blocks(sink):
        for at, cells in labels.items():
            cells += axes.labels(block, at)
        row, column = np.nonzero(np.isfinite(block.values))
        _write_cells(sink, n_rows + row, column, block.values[row, column])
        n_rows += len(block.values)
    sink.count(n_rows)
    names = next((labels[at] for at in places(axes.header, headers.DRUG_NAME)), None)
    _write_labels(sink, "row", [labels[at] for at in naming], names)
    _write_labels(sink, "column", [axes.columns])


def _write_labels(
    sink: Sink,
    side: str,
    alternatives: Sequence[Sequence[str] | pd.Series],
    names: Sequence[str] | pd.Series | None = None,
) -> None:
    """`alternatives` are the ways in which the file labels this side, the surest first."""
    for preference, labels in enumerate(alternatives):
        rows = pd.DataFrame({"label": list(labels), "name": None if names is None else list(names)})
        rows = rows.astype("str").replace("", None)
        rows["label"] = rows["label"].str.removesuffix(".0")
        sink.write(LABELS, rows.assign(side=side, position=rows.index, preference=preference))


def _write_cells(sink: Sink, row: np.ndarray, column: np.ndarray, values: np.ndarray) -> None:
    sink.write(CELLS, pd.DataFrame({"row_place": row, "column_place": column, "value": values}))


ROLES = (
    Role(
        "screens.drug_response",
        "which drugs kill the lines that need a gene",
        writes=(FILES, LABELS, CELLS, descriptions.TABLE),
        read=read,
        check=check,
        shape="list",
        options=texts("drug", "line", "value", "sensitive"),
        signatures=[
            Signature(
                "Drug response",
                [
                    When(
                        header=[
                            (*headers.DRUG_ID, *headers.KNOWN_DRUG_NAME),
                            headers.ANY_LINE,
                            headers.KNOWN_MEASURE,
                        ]
                    ),
                    When(name="ic50|(gdsc|prism|ctrp|drug).*auc|drug(response|sens)", matrix=True),
                    When(name="^repurposing.*datamatrix", matrix=True),
                    When(name="^primaryscreenreplicatecollapsedlogfoldchange", matrix=True),
                ],
                rank=18,
            )
        ],
    ),
)
