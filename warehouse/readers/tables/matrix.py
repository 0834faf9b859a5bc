"""Streams a matrix of numbers in blocks of rows.

CSV parsers pay for each column of each block, which dominates at 20,000 columns. Here all the
cells of a chunk form one Arrow array, laid over the file's own bytes and converted in one call.
"""

import csv
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.parallel import in_order
from oncomart.warehouse.readers.tables.cells import CellError, convert, refuse
from oncomart.warehouse.readers.tables.columns import cell_fault
from oncomart.warehouse.readers.tables.delimited import Chunk, DelimitedTable
from oncomart.warehouse.readers.tables.sources import ParquetTable, Table, open_table


class MatrixBlock(NamedTuple):
    labels: pa.Table  # The label columns as text, NULL where blank, in the order asked for.
    values: np.ndarray  # float32, rows by the other columns, NaN where missing.
    lines: np.ndarray  # Each row's line in the file.


def read_matrix(
    path: Path, label_columns: Sequence[int], known: Sequence[str] = ()
) -> Iterator[MatrixBlock]:
    """`label_columns` are positions in `peek(path, known).header`; all others hold numbers."""
    with open_table(path, known) as table:
        header, places = table.start.header, list(label_columns)
        if max(places, default=0) >= len(header):
            raise InputError(path, "the table has too few columns to be a matrix")
        read = _from_parquet if isinstance(table, ParquetTable) else _from_text
        for labels, values, lines in read(table, places):  # type: ignore[arg-type]
            if len(lines):
                text = [convert(pa.array(cells), "text") for cells in labels]
                yield MatrixBlock(pa.table(text, [header[at] for at in places]), values, lines)


def _from_parquet(table: ParquetTable, places: list[int]) -> Iterator[tuple]:
    others = np.delete(np.arange(len(table.start.header)), places).tolist()
    for columns, lines in table.batches(range(len(table.start.header))):
        kind = "double" if all(pa.types.is_primitive(columns[at].type) for at in others) else "str"
        cells = pa.chunked_array([columns[at].cast(kind) for at in others], kind).combine_chunks()
        by_row = np.arange(len(cells)).reshape(-1, len(lines)).T.ravel()
        yield (
            [columns[at] for at in places],
            _values(table, cells.take(by_row), others, lines),
            lines,
        )


def _from_text(table: DelimitedTable, places: list[int]) -> Iterator[tuple]:
    n_threads = min(pa.cpu_count(), 6)  # One thread reads, and cannot feed more parsers.
    with ThreadPoolExecutor(n_threads) as pool:
        parse = partial(_from_chunk, table, places=places)
        yield from in_order(pool, parse, table.chunks(), 2 * n_threads)


def _from_chunk(table: DelimitedTable, chunk: Chunk, places: list[int]) -> tuple:
    with suppress(ValueError, csv.Error):
        return *_from_plain_chunk(table, chunk, places), chunk.first_line + np.arange(chunk.n_lines)
    rows, lines = table.rows(chunk)
    others = np.delete(np.arange(len(table.start.header)), places).tolist()
    cells = pa.array([row[at] for row in rows for at in others], pa.string())
    return [[row[at] for row in rows] for at in places], _values(table, cells, others, lines), lines


def _values(table: Table, cells: pa.Array, others: Sequence[int], lines: np.ndarray) -> np.ndarray:
    try:
        numbers = convert(cells, "number", table.start.decimal_comma).cast(pa.float32())
        values = numbers.to_numpy(zero_copy_only=False, writable=True)
        refuse(cells, pa.array(np.isinf(values)), "is too large for a measurement")
    except CellError as error:
        row, column = divmod(error.index, len(others))
        raise cell_fault(table, others[column], lines[row], error) from None
    return values.reshape(len(lines), len(others))


def _from_plain_chunk(table: DelimitedTable, chunk: Chunk, places: list[int]) -> tuple:
    """Raises ValueError unless every line is a full row of plainly written numbers."""
    data, layout = chunk.data if chunk.data.endswith(b"\n") else chunk.data + b"\n", table.start
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((text == ord(layout.delimiter)) | (text == ord("\n")))
    # In the string array with these offsets, slot 2i is cell i and 2i + 1 the separator after it.
    offsets = np.zeros(2 * len(ends) + 1, np.int32)
    offsets[1::2], offsets[2::2] = ends, ends + 1
    starts, stops = (offsets[at:-1:2].reshape(chunk.n_lines, layout.width) for at in (0, 1))
    is_number, is_short = stops > starts, stops - starts == len("NA")
    is_number[is_short] = (text[at := starts[is_short]] != ord("N")) | (text[at + 1] != ord("A"))
    is_number[:, places] = False
    spans = (zip(starts[:, at], stops[:, at], strict=True) for at in places)
    labels = [[_unquoted(data[start:stop].decode()) for start, stop in span] for span in spans]
    if layout.decimal_comma:
        if data.count(b".") > sum(cell.count(".") for cells in labels for cell in cells):
            raise ValueError("decimal points among decimal commas")
        data = data.replace(b",", b".")
    # Widening each flag to two bytes marks the separator after its cell as NULL.
    is_valid = np.packbits(is_number.astype("<u2").view(np.uint8), bitorder="little")
    buffers = [pa.py_buffer(part) for part in (is_valid, offsets, data)]
    slots = pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers).cast(pa.float64())
    with np.errstate(over="ignore"):
        grid = np.frombuffer(slots.buffers()[1], np.float64, len(slots))[::2].astype(np.float32)
    grid[~is_number.ravel()] = np.nan
    values = np.delete(grid.reshape(starts.shape)[:, : len(layout.header)], places, axis=1)
    is_whole = (text[stops[:, -1]] == ord("\n")).all() and is_number.any(axis=1).all()
    if not is_whole or is_number[:, len(layout.header) :].any() or np.isinf(values).any():
        raise ValueError("a ragged or blank row, a comment, or a value to refuse")
    return labels, values


def _unquoted(cell: str) -> str:
    return next(csv.reader([cell], strict=True))[0] if cell[:1] == '"' else cell
