"""Streams a matrix of numbers in blocks of rows.

CSV parsers pay for each column of each block, which dominates at 20,000 columns. Here all the
cells of a chunk form one Arrow array, laid over the file's own bytes and converted in one call.
"""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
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
        with ThreadPoolExecutor(n_threads) as pool:
            pending: deque[Future[MatrixBlock]] = deque()
            chunks = table.chunks()
            while True:
                while len(pending) <= n_threads and (chunk := next(chunks, None)):
                    pending.append(pool.submit(parser.from_chunk, table, chunk))
                if not pending:
                    return
                if len((block := pending.popleft().result()).lines):
                    yield block


class _Parser:
    def __init__(self, table: Table, label_columns: Sequence[int]) -> None:
        self._table, self._labels = table, list(label_columns)
        self._width = len(table.layout.header)
        if any(at >= self._width for at in self._labels):
            raise InputError(table.path, "the table has too few columns to be a matrix")
        self._values = np.delete(np.arange(self._width), self._labels)

    def from_chunk(self, table: DelimitedTable, chunk: Chunk) -> MatrixBlock:
        if not table.layout.decimal_comma and (block := self._from_plain_chunk(chunk)):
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
            for row, at in zip(values, self._values, strict=True):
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
        data = chunk.data if chunk.data.endswith(b"\n") else chunk.data + b"\n"
        text = np.frombuffer(data, np.uint8)
        is_end = text == ord(self._table.layout.delimiter)
        is_end |= text == _NEWLINE
        ends = np.flatnonzero(is_end)
        if len(ends) != chunk.n_lines * self._width:
            return None
        # Slot 2i of the array is cell i. Slot 2i + 1 is the delimiter after it, and is NULL.
        offsets = np.zeros(2 * len(ends) + 1, np.int32)
        offsets[1::2], offsets[2::2] = ends, ends + 1
        starts, stops = (offsets[at:-1:2].reshape(-1, self._width) for at in (0, 1))
        if (text[stops[:, -1]] != _NEWLINE).any():
            return None
        stops[:, -1] -= text[stops[:, -1] - 1] == _RETURN
        is_number = self._holds_number(text, starts, stops)
        slots = np.packbits(is_number.astype("<u2").view(np.uint8), bitorder="little")
        buffers = [pa.py_buffer(part) for part in (slots, offsets, data)]
        try:
            numbers = pa.Array.from_buffers(pa.string(), 2 * len(ends), buffers).cast(pa.float32())
            labels = [_label_cells(data, starts[:, at], stops[:, at]) for at in self._labels]
        except (pa.ArrowInvalid, csv.Error):
            return None
        grid = np.frombuffer(numbers.buffers()[1], np.float32, len(numbers))[::2].reshape(
            starts.shape
        )
        values = np.delete(np.where(is_number, grid, np.float32("nan")), self._labels, axis=1)
        # A row without numbers may be a blank or a comment.
        if np.isinf(values).any() or not is_number.any(axis=1).all():
            return None
        return self._block(labels, values, chunk.first_line + np.arange(chunk.n_lines))

    def _holds_number(self, text: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        lengths = stops - starts
        is_number = lengths > 0
        short = np.nonzero(lengths == 2)
        is_number[short] = (text[starts[short]] != ord("N")) | (text[starts[short] + 1] != ord("A"))
        is_number[:, self._labels] = False
        return is_number

    def _block(
        self, labels: Sequence[pa.Array], values: np.ndarray, lines: np.ndarray
    ) -> MatrixBlock:
        names = [self._table.layout.header[at] for at in self._labels]
        return MatrixBlock(
            pa.table([convert(cells, "text") for cells in labels], names), values, lines
        )


def _label_cells(data: bytes, starts: np.ndarray, stops: np.ndarray) -> pa.Array:
    cells = [
        data[start:stop].decode()
        for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)
    ]
    return pa.array(
        [next(csv.reader([cell], strict=True))[0] if cell[:1] == '"' else cell for cell in cells],
        pa.string(),
    )


def _to_float32(cells: pa.Array, decimal_comma: bool) -> np.ndarray:
    values = to_numbers(cells, decimal_comma).cast(pa.float32()).to_numpy(zero_copy_only=False)
    refuse(cells, pa.array(np.isinf(values)), "is too large for a measurement")
    return values
