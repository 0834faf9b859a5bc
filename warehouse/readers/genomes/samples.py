"""The roles `samples` and `sample_features`: small tables with one row per tumour."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, read_columns

SAMPLE_HEADERS = ("sample", "sample_id", "Tumor_Sample_Barcode")
REPEATED_ROW = "the row repeats an earlier one"


def sample_name(text: str) -> str:
    """Undo what a spreadsheet does to a whole number; any other name stays as it is."""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def check_samples(file: InputFile) -> object:
    return find_columns(file.path, _sheet_columns(file))


def read_samples(file: InputFile, sink: Sink) -> None:
    rows = list(_one_row_each(file.path, _sheet_columns(file), sink))
    sink.write("raw.samples", pa.Table.from_pylist(rows))


def check_sample_features(file: InputFile) -> object:
    return find_columns(file.path, _feature_columns(file.path))


def read_sample_features(file: InputFile, sink: Sink) -> None:
    sample, *features = _feature_columns(file.path)
    names = [feature.headers[0] for feature in features]
    for row in _one_row_each(file.path, [sample, *features], sink):
        values = pa.array([row[feature.name] for feature in features], pa.float64())
        samples = [row["sample_id"]] * len(names)
        table = pa.table({"sample_id": samples, "feature": names, "value": values})
        sink.write("raw.sample_feature_values", table)


def _sheet_columns(file: InputFile) -> list[Column]:
    def headers(option: str, *usual: str) -> tuple[str, ...]:
        return (file.options[option],) if option in file.options else usual

    return [
        Column("sample_id", headers("sample", *SAMPLE_HEADERS)),
        Column("subtype", headers("subtype", "subtype"), "id"),
        Column("donor_id", headers("donor", "donor", "donor_id"), "id", "donor" in file.options),
    ]


def _feature_columns(path: Path) -> list[Column]:
    """The samples' column, which is the first unless another is named so, then the features."""
    header = peek(path, SAMPLE_HEADERS).header
    by_key = {header_key(name): name for name in header}
    named = [by_key[key] for key in map(header_key, SAMPLE_HEADERS) if key in by_key]
    sample = (named or header)[0]
    features = [name for name in header if name and name != sample]
    if not features:
        raise InputError(path, "there is no feature column beside the samples' names.")
    return [
        Column("sample_id", (sample,)),
        *(Column(f"feature {at}", (name,), "number") for at, name in enumerate(features)),
    ]


def _one_row_each(path: Path, columns: list[Column], sink: Sink) -> Iterator[dict[str, Any]]:
    """Each sample's row, once. Two rows of a sample that differ are refused."""
    seen: dict[str, tuple[int, int]] = {}
    for batch in read_columns(path, columns):
        sink.count(len(batch))
        for row in batch.to_pylist():
            line = row.pop("line")
            if row["sample_id"] is None:
                raise InputError(path, "the row has no sample. Fill it in or remove the row.", line)
            name = row["sample_id"] = sample_name(row["sample_id"])
            content = hash(repr(row))
            first_line, first_content = seen.setdefault(name, (line, content))
            if first_line == line:
                yield row
            elif first_content == content:
                sink.drop(REPEATED_ROW, 1, f"{name} (line {line})")
            else:
                problem = f"sample {name!r} is also on line {first_line}, with other values."
                raise InputError(path, f"{problem} Keep one of the rows.", line)
    if not seen:
        raise InputError(path, "the table has a header but no samples.")
