"""Delimited text, spreadsheets and Parquet, by the rules under "Any table" in docs/inputs.md."""

from oncomart.warehouse.readers.tables.cells import MISSING_WORDS
from oncomart.warehouse.readers.tables.columns import (
    Column,
    find_columns,
    read_columns,
    with_options,
)
from oncomart.warehouse.readers.tables.layout import Peek, header_key
from oncomart.warehouse.readers.tables.matrix import MatrixBlock, read_matrix
from oncomart.warehouse.readers.tables.records import read_records, record_names
from oncomart.warehouse.readers.tables.sources import peek
from oncomart.warehouse.readers.tables.streams import open_input, open_text

__all__ = ["MISSING_WORDS", "Column", "MatrixBlock", "Peek", "find_columns", "header_key"]
__all__ += ["open_input", "open_text", "peek", "read_columns", "read_matrix", "with_options"]
__all__ += ["read_records", "record_names"]
