"""Whole columns of text, cut at a separator and read as numbers."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.readers.tables import MISSING_WORDS

_NO_NUMBERS = pa.array([".", ""])


class RowError(Exception):
    """A fault in one row of a block. The caller knows that row's line."""

    def __init__(self, row: int | np.integer, problem: str) -> None:
        self.row, self.problem = int(row), problem


class Cut:
    """The pieces of each row of a column. A row that is NULL has none."""

    def __init__(self, text: pa.Array, separator: str, max_splits: int | None = None) -> None:
        if not holds(text, separator):
            self.pieces, self.starts = text, np.arange(len(text))
            self.counts = np.ones(len(text), int)
            if text.null_count:
                self.counts = flags(text.is_valid()).astype(int)
                self.pieces, self.starts = text.drop_null(), np.cumsum(self.counts) - self.counts
            return
        lists = pc.split_pattern(text, separator, max_splits=max_splits)
        offsets = lists.offsets.to_numpy()
        self.pieces, self.starts, self.counts = lists.values, offsets[:-1], np.diff(offsets)

    def at(self, place: int | np.ndarray) -> pa.Array:
        """One piece of each row, counted from 0, and NULL where there is no such piece."""
        return pick(self.pieces, self.starts + place, (place >= 0) & (place < self.counts))

    def of(self, rows: np.ndarray) -> "Cut":
        """Some of the rows, without copying their text."""
        chosen = copy(self)
        chosen.starts, chosen.counts = self.starts[rows], self.counts[rows]
        return chosen

    @property
    def rows(self) -> np.ndarray:
        """The row of each piece."""
        return np.repeat(np.arange(len(self.counts)), self.counts)


def pick(cells: pa.Array, index: np.ndarray, is_there: np.ndarray) -> pa.Array:
    if cells.null_count == len(cells):
        return pa.nulls(len(index), cells.type)
    if not is_there.all():
        return cells.take(pa.array(index, mask=~is_there))
    is_same = len(index) == len(cells) and np.array_equal(index, np.arange(len(cells)))
    return cells if is_same else cells.take(index)


def holds(text: pa.Array, mark: str) -> bool:
    """False if no cell holds the mark's first character. Far quicker than a search of each cell."""
    data = text.buffers()[2]
    return data is not None and bool((np.frombuffer(data, np.uint8) == ord(mark[0])).any())


def flags(truths: pa.Array) -> np.ndarray:
    """NULL is false."""
    return (truths.fill_null(False) if truths.null_count else truths).to_numpy(False)


def distinct(cells: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A column's different texts, with "" for NULL, and the place of each cell among them."""
    if isinstance(cells, pa.ChunkedArray):
        cells = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
    encoded = (cells.fill_null("") if cells.null_count else cells).dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy().astype(np.intp)


def map_distinct(cells: pa.Array, function: Callable[[str], Any], kind: Any) -> Any:
    """Apply a Python function once to each distinct text. `kind` is an Arrow or a NumPy type."""
    texts, codes = distinct(cells)
    results = [function(text) for text in texts.to_pylist()]
    if isinstance(kind, pa.DataType):
        return pa.array(results, kind).take(codes)
    return np.array(results, kind)[codes]


def numbers(cells: pa.Array) -> np.ndarray:
    """NaN where a number is missing, and infinity for other text."""
    try:
        present = pc.if_else(pc.is_in(cells, _NO_NUMBERS), pa.nulls(len(cells), cells.type), cells)
        return present.cast(pa.float64()).to_numpy(False)
    except pa.ArrowInvalid:
        return map_distinct(cells, _number, float)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan if text.strip().lower() in (*MISSING_WORDS, "__unknown__") else np.inf
