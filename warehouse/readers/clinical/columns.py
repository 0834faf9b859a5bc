"""Finds a clinical table's columns, and reads their numbers."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd
import pyarrow as pa

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.samples import NO_COLUMN
from oncomart.warehouse.readers.tables import header_key

# GDC begins each header with the name of its record.
_GDC_RECORD = re.compile(r"^(demographic|diagnoses)\.|\.(demographic|diagnoses)$")
# `007` is a code.
_PLAIN_NUMBER = r"[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"


def column_key(header: str) -> str:
    """What `OS_MONTHS` and `OS (months)` have in common."""
    return re.sub(r"[()]", "", header_key(_GDC_RECORD.sub("", header)))


class Headers:
    def __init__(self, file: InputFile, names: Sequence[str]) -> None:
        self.file, self.names = file, names
        self._by_key = {column_key(name): name for name in reversed(names)}

    def all_of(self, spellings: Iterable[str]) -> list[str]:
        return [self._by_key[key] for key in map(column_key, spellings) if key in self._by_key]

    def first_of(self, spellings: Iterable[str]) -> str | None:
        return next(iter(self.all_of(spellings)), None)

    def chosen(self, option: str, usual: Iterable[str] = ()) -> str | None:
        """The column that an option names, or else the first of the usual ones."""
        given = self.file.options.get(option)
        if given is None:
            return self.first_of(usual)
        if given in self.names:
            return str(given)
        found = self.first_of([given])
        if found is None and given != NO_COLUMN:
            problem = f"the option `{option}` names {given!r}, which is no column."
            raise InputError(self.file.path, f"{problem} {suggestion(given, self.names)}")
        return found


def numbers(cells: pd.Series, ignoring: str = "") -> pd.Series:
    """Each cell's number, or NaN. `ignoring` is a pattern that is first taken out of text."""
    if cells.dtype.kind in "iuf":
        return cells.astype(float)
    text = cells.astype("string")
    if ignoring:
        text = text.str.replace(ignoring, "", regex=True)
    return text.where(text.str.fullmatch(_PLAIN_NUMBER, na=False)).astype("Float64").astype(float)


def warn(sink: Sink, file: InputFile, column: str, warning: str) -> None:
    row = {"subject": f"{column} in {file.path.name}", "warning": warning}
    sink.write("raw.flow_warnings", pa.Table.from_pylist([row]))
