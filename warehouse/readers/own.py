"""The user's own `tables`, whose columns are whatever their files hold."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.tables import MISSING_WORDS, Column, peek, read_columns

# A column has the first type that all of its cells fit. `007` and a long barcode are no numbers.
CELL_PATTERNS = {
    "integer": r"[-+]?(0|[1-9]\d{0,14})",
    "number": r"[-+\x{2212}]?((0|[1-9]\d{0,14})([.,]\d+)*\.?|\.\d+)(e[-+]?\d+)?",
    "flag": "true|false",
    "date": r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])",
}
IS_ID = re.compile(r"(^|[ _.])id$", re.IGNORECASE)
TYPES = {"integer": "int64", "number": "double", "flag": "bool", "date": "date32"}


def table_of(file: InputFile) -> str:
    return f"custom.{file.name}"


def check(file: InputFile) -> dict[str, Column]:
    """The file's columns, by the names that they are published under."""
    header = peek(file.path, ()).header
    names = [header[0] or "row_name", *header[1:]]
    if "" in names:
        raise InputError(file.path, f"column {names.index('') + 1} has no name. Give it one")
    name, count = Counter(name.lower() for name in names).most_common(1)[0]
    if count > 1:
        raise InputError(file.path, f"{count} columns are called {name!r}. Rename all but one")
    return {name: Column(str(at), (header[at],)) for at, name in enumerate(names)}


def read(file: InputFile, sink: Sink) -> None:
    columns = check(file)
    kinds = _kinds(file, columns)
    schema = pa.schema([(name, TYPES.get(kind, "string")) for name, kind in kinds.items()])
    as_read: dict[str, Any] = {
        name: "id" if kind == "date" else kind for name, kind in kinds.items()
    }
    typed = [replace(column, kind=as_read[name]) for name, column in columns.items()]
    sink.write(table_of(file), schema.empty_table())
    for batch in read_columns(file.path, typed):
        sink.count(len(batch))
        try:
            rows = batch.drop_columns("line").rename_columns(schema.names).cast(schema)
        except pa.ArrowInvalid as error:
            raise InputError(file.path, f"a date is not in the calendar: {error}") from error
        sink.write(table_of(file), rows)


def _kinds(file: InputFile, columns: dict[str, Column]) -> dict[str, Any]:
    fitting: dict[str, list[str]] = {}
    for batch in read_columns(file.path, list(columns.values())):
        for name, column in columns.items():
            cells = pc.utf8_lower(batch[column.name]).drop_null()
            if len(cells := cells.filter(pc.invert(pc.is_in(cells, pa.array(MISSING_WORDS))))):
                fitting[name] = [
                    kind
                    for kind in fitting.get(name, CELL_PATTERNS)
                    if not pc.match_substring_regex(cells, f"^({CELL_PATTERNS[kind]})$").false_count
                ]
    # The IDs of the release are text, and so must those be that join to them.
    return {
        name: "text" if IS_ID.search(name) else next(iter(fitting.get(name, ())), "text")
        for name in columns
    }
