"""Numbered lines of the formats that have no header row: GTF, GFF3, BED and VCF."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MAX_LINE_BYTES, MIB
from oncomart.warehouse.readers.tables import open_text

BLOCK_BYTES = 8 * MIB
# Enough for the comments and first rows of a file.
START_BYTES = MIB // 4


def read_lines(path: Path, block_bytes: int = BLOCK_BYTES) -> Generator[pa.Table]:
    """Blocks of the lines that are not blank, as `line` (from 1) and `text`."""
    n_lines, is_empty = 0, True
    with open_text(path) as stream:
        while block := stream.read(block_bytes).encode():
            rest = stream.readline(MAX_LINE_BYTES).encode()
            if len(rest) >= MAX_LINE_BYTES:
                problem = f"a line is longer than the limit of {MAX_LINE_BYTES // MIB} MiB."
                raise InputError(path, problem, n_lines + block.count(b"\n") + 1)
            text = pc.ascii_rtrim(_split(path, block + rest, n_lines), "\n\r\t ")
            rows = pa.table({"line": np.arange(len(text)) + n_lines + 1, "text": text})
            if not (lengths := pc.binary_length(text).to_numpy()).all():
                rows = rows.filter(lengths > 0)
            n_lines += len(text)
            if len(rows):
                is_empty = False
                yield rows
    if is_empty:
        raise InputError(path, "the file is empty. Download or export it again.")


def first_lines(path: Path) -> pa.Table:
    with closing(read_lines(path, START_BYTES)) as blocks:
        return next(blocks)


def refuse(path: Path, rows: pa.Table, is_bad: pa.Array, problem: str) -> None:
    """Raise for the first bad row, whose cells fill the braces of `problem`."""
    if pc.any(is_bad).as_py():
        row = rows.filter(is_bad).slice(0, 1).to_pylist()[0]
        raise InputError(path, problem.format_map(row), row["line"])


def require_cells(path: Path, rows: pa.Table, names: Sequence[str]) -> None:
    for name in names:
        if rows[name].null_count:
            problem = f"the row has no {name.replace('_', ' ')}. Fill it in or remove the row."
            refuse(path, rows, pc.is_null(rows[name]), problem)


def coordinates(path: Path, rows: pa.Table, cells: pa.Array) -> pa.Array:
    """Text cells as positions."""
    cells = pc.ascii_trim_whitespace(cells)
    # No chromosome needs more digits, and these cannot overflow.
    is_whole = pc.and_(pc.ascii_is_decimal(cells), pc.less(pc.binary_length(cells), 16))
    if not pc.all(is_whole, min_count=0).as_py():
        shown = pa.table({"line": rows["line"], "cell": cells})
        refuse(path, shown, pc.invert(is_whole), "{cell!r:.40} is not a position (a whole number).")
    return cells.cast(pa.int64())


def _split(path: Path, block: bytes, lines_before: int) -> pa.Array:
    """A block's lines with their ends, without copying them."""
    if (zero := block.find(b"\0")) >= 0:
        line = lines_before + block.count(b"\n", 0, zero) + 1
        raise InputError(path, "the row holds a zero byte. Is the file damaged?", line)
    starts = np.flatnonzero(np.frombuffer(block, np.uint8)[:-1] == ord("\n")) + 1
    offsets = np.concatenate([[0], starts, [len(block)]]).astype(np.int32)
    return pa.StringArray.from_buffers(len(starts) + 1, pa.py_buffer(offsets), pa.py_buffer(block))
