"""Delimited text, spreadsheets and Parquet, as users really save them."""

from oncomart.warehouse.readers.tables.cells import MISSING_WORDS
from oncomart.warehouse.readers.tables.columns import Column, find_columns, read_columns
from oncomart.warehouse.readers.tables.layout import header_key
from oncomart.warehouse.readers.tables.matrix import MatrixBlock, read_matrix
from oncomart.warehouse.readers.tables.sources import Peek, peek
from oncomart.warehouse.readers.tables.streams import open_input

__all__ = [
    "MISSING_WORDS",
    "Column",
    "MatrixBlock",
    "Peek",
    "find_columns",
    "header_key",
    "open_input",
    "peek",
    "read_columns",
    "read_matrix",
]
