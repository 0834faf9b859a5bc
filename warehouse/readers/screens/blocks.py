"""Blocks of a matrix as rows of `float[]`, the form in which SQL gets them."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

# About 10 MB a block at DepMap's size, so that turning a matrix never needs a second copy.
TURNED_ROWS = 2048


def as_lists(values: np.ndarray) -> pa.ListArray:
    n_rows, width = values.shape
    offsets = np.arange(n_rows + 1, dtype=np.int32) * width
    return pa.ListArray.from_arrays(offsets, values.ravel())


def turned(blocks: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """The transpose of the matrix whose rows are `blocks`, in blocks again."""
    for start in range(0, blocks[0].shape[1], TURNED_ROWS):
        columns = np.concatenate([block[:, start : start + TURNED_ROWS] for block in blocks])
        yield np.ascontiguousarray(columns.T)


def checksums(values: np.ndarray) -> list[int]:
    """Tells a row that is repeated from one with other values, without comparing lists in SQL."""
    return [zlib.crc32(row) for row in np.ascontiguousarray(values)]
