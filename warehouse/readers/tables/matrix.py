"""Streams a matrix of numbers in blocks of rows.

CSV parsers pay for each column of each block, which dominates at 20,000 columns. Here all the
cells of a chunk form one Arrow array, laid over the file's own bytes and converted in one call.
"""

import csv
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.tables.cells import CellError, convert, refuse, to_numbers
from oncomart.warehouse.readers.tables.columns import cell_fault
from oncomart.warehouse.readers.tables.delimited import Chunk, DelimitedTable
from oncomart.warehouse.readers.tables.parquet import ParquetTable
from oncomart.warehouse.readers.tables.sources import Table, open_table

# One thread reads and decompresses, and cannot feed more parsers than this.
_MOST_THREADS = 6
_NEWLINE, _RETURN = b"\n\r"


@dataclass(frozen=True)
class MatrixBlock:
    labels: pa.Table
    """The label columns as text, NULL where blank, in the order asked for."""
    values: np.ndarray
    """float32, rows by the other columns, NaN where missing."""
    lines: np.ndarray
    """Each row's line in the file."""


def read_matrix(
    path: Path, label_columns: Sequence[int], known: Sequence[str] = ()
) -> Iterator[MatrixBlock]:
    """`label_columns` are positions in `peek(path, known).header`; all others hold numbers."""
    with open_table(path, known) as table:
        parser = _Parser(table, label_columns)
        if isinstance(table, ParquetTable):
            for arrays, lines in table.batches(range(len(table.layout.header))):
                yield parser.from_columns(arrays, lines)
            return
        n_threads = min(pa.cpu_count(), _MOST_THREADS)
        blocks = _in_order(partial(parser.from_chunk, table), table.chunks(), n_threads)
        yield from (block for block in blocks if len(block.lines))


def _in_order(
    parse: Callable[[Chunk], MatrixBlock], chunks: Iterator[Chunk], n_threads: int
) -> Iterator[MatrixBlock]:
    """Unlike `Executor.map`, this reads only a few chunks ahead."""
    with ThreadPoolExecutor(n_threads) as pool:
        pending: deque[Future[MatrixBlock]] = deque()
        for chunk in chunks:
            pending.append(pool.submit(parse, chunk))
            if len(pending) > n_threads:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


class _Parser:
    def __init__(self, table: Table, label_columns: Sequence[int]) -> None:
        self._table, self._labels = table, list(label_columns)
        self._width = len(table.layout.header)
        if any(at >= self._width for at in self._labels):
            raise InputError(table.path, "the table has too few columns to be a matrix")
        self._values = np.delete(np.arange(self._width), self._labels)

    def from_chunk(self, table: DelimitedTable, chunk: Chunk) -> MatrixBlock:
        if block := self._from_plain_chunk(chunk):
            return block
        rows, lines = table.rows(chunk)
        cells = pa.array(rows, pa.list_(pa.string())).flatten()
        grid = np.arange(len(cells)).reshape(len(rows), self._width)
        try:
            values = _to_float32(
                cells.take(grid[:, self._values].ravel()), table.layout.decimal_comma
            )
        except CellError as error:
            row, column = divmod(error.index, len(self._values))
            raise cell_fault(table, self._values[column], lines[row], error) from None
        labels = [cells.take(grid[:, at]) for at in self._labels]
        return self._block(labels, values.reshape(len(rows), len(self._values)), lines)

    def from_columns(self, arrays: Sequence[pa.Array], lines: np.ndarray) -> MatrixBlock:
        values = np.empty((len(self._values), len(lines)), np.float32)
        with np.errstate(over="ignore"):
            for row, at in zip(values, self._values.tolist(), strict=True):
                is_text = arrays[at].type == pa.string()
                row[:] = np.inf if is_text else arrays[at].to_numpy(zero_copy_only=False)
        for column in np.flatnonzero(np.isinf(values).any(axis=1)):
            at = self._values[column]
            try:
                values[column] = _to_float32(arrays[at], decimal_comma=False)
            except CellError as error:
                raise cell_fault(self._table, at, lines[error.index], error) from None
        return self._block([arrays[at] for at in self._labels], values.T.copy(), lines)

    def _from_plain_chunk(self, chunk: Chunk) -> MatrixBlock | None:
        """None unless every line is a full row of plainly written numbers."""
        layout = self._table.layout
        data = chunk.data if chunk.data.endswith(b"\n") else chunk.data + b"\n"
        offsets = _cell_offsets(data, layout.delimiter, chunk.n_lines, layout.width)
        if offsets is None:
            return None
        starts, stops = (offsets[at:-1:2].reshape(-1, layout.width) for at in (0, 1))
        is_number = _is_filled(data, offsets).reshape(starts.shape)
        is_number[:, self._labels] = False
        # A row without numbers may be a blank or a comment.
        if not is_number.any(axis=1).all() or is_number[:, self._width :].any():
            return None
        try:
            labels = [_label_cells(data, starts[:, at], stops[:, at]) for at in self._labels]
            if layout.decimal_comma:
                if data.count(b".") > sum(cell.count(".") for cells in labels for cell in cells):
                    return None
                data = data.replace(b",", b".")
            grid = _numbers(data, offsets, is_number)
        except (pa.ArrowInvalid, csv.Error):
            return None
        values = np.delete(grid[:, : self._width], self._labels, axis=1)
        if np.isinf(values).any():
            return None
        lines = chunk.first_line + np.arange(chunk.n_lines)
        return self._block([pa.array(cells, pa.string()) for cells in labels], values, lines)

    def _block(
        self, labels: Sequence[pa.Array], values: np.ndarray, lines: np.ndarray
    ) -> MatrixBlock:
        names = [self._table.layout.header[at] for at in self._labels]
        return MatrixBlock(
            pa.table([convert(cells, "text") for cells in labels], names), values, lines
        )


def _cell_offsets(data: bytes, delimiter: str, n_rows: int, width: int) -> np.ndarray | None:
    """Offsets of a string array whose slot 2i is cell i, and 2i + 1 the delimiter after it."""
    text = np.frombuffer(data, np.uint8)
    is_end = text == ord(delimiter)
    is_end |= text == _NEWLINE
    ends = np.flatnonzero(is_end)
    row_ends = ends[width - 1 :: width]
    if len(ends) != n_rows * width or (text[row_ends] != _NEWLINE).any():
        return None
    offsets = np.zeros(2 * len(ends) + 1, np.int32)
    offsets[1::2] = ends
    offsets[2::2] = offsets[1::2] + 1
    offsets[2 * width - 1 :: 2 * width] -= text[row_ends - 1] == _RETURN
    return offsets


def _is_filled(data: bytes, offsets: np.ndarray) -> np.ndarray:
    """Which cells are neither blank nor `NA`. Arrow itself reads `NaN`."""
    text = np.frombuffer(data, np.uint8)
    lengths = offsets[1::2] - offsets[:-1:2]
    is_filled = lengths > 0
    short = np.flatnonzero(lengths == len("NA"))
    starts = offsets[2 * short]
    is_filled[short] = (text[starts] != ord("N")) | (text[starts + 1] != ord("A"))
    return is_filled


def _numbers(data: bytes, offsets: np.ndarray, is_number: np.ndarray) -> np.ndarray:
    # Widening each flag to two bytes marks the delimiter after its cell as NULL.
    is_valid = np.packbits(is_number.astype("<u2").view(np.uint8), bitorder="little")
    buffers = [pa.py_buffer(part) for part in (is_valid, offsets, data)]
    slots = pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers).cast(pa.float64())
    numbers = np.frombuffer(slots.buffers()[1], np.float64, len(slots))[::2]
    with np.errstate(over="ignore"):
        grid = numbers.astype(np.float32).reshape(is_number.shape)
    grid[~is_number] = np.nan
    return grid


def _label_cells(data: bytes, starts: np.ndarray, stops: np.ndarray) -> list[str]:
    cells = (data[start:stop].decode() for start, stop in zip(starts, stops, strict=True))
    return [next(csv.reader([cell], strict=True))[0] if cell[:1] == '"' else cell for cell in cells]


def _to_float32(cells: pa.Array, decimal_comma: bool) -> np.ndarray:
    values = to_numbers(cells, decimal_comma).cast(pa.float32()).to_numpy(zero_copy_only=False)
    refuse(cells, pa.array(np.isinf(values)), "is too large for a measurement")
    return values
