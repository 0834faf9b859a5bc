"""Writes tables and matrices as text, and keeps a folder's other data safe."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from xopen import xopen

from oncomart.warehouse.digests import file_sha256
from oncomart.warehouse.errors import OncomartError

Progress = Callable[[str, float], None]
"""Told a file's name and the share of it that is written."""

RECORD = ".simulated.json"
STAGING = ".simulating"
# About 40 MB of doubles: large enough that Arrow's cost per column does not matter.
CELLS_PER_BLOCK = 5_000_000


def table_of(columns: Mapping[str, Any]) -> pa.Table:
    """An Arrow table in which a single value stands for a constant column, and NaN is blank."""
    rows = max(len(column) for column in columns.values() if not np.isscalar(column))
    return pa.table(
        {
            name: pa.repeat(column, rows)
            if np.isscalar(column)
            else column
            if isinstance(column, pa.Array)
            else pa.array(column, from_pandas=True)
            for name, column in columns.items()
        }
    )


def write_rows(stream: IO[bytes], table: pa.Table, delimiter: str) -> None:
    """Appends rows without quotes, as genomics tools write them."""
    options = csv.WriteOptions(include_header=False, delimiter=delimiter, quoting_style="none")
    csv.write_csv(table, stream, options)


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of a matrix's rows that each fit in a small amount of memory."""
    step = max(1, CELLS_PER_BLOCK // columns)
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


@dataclass(frozen=True)
class Output:
    """A folder being filled. Each writer returns the name that the manifest needs."""

    folder: Path
    progress: Progress

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with xopen(path, "wb", compresslevel=1, threads=0) as stream:
            yield stream

    def text(self, name: str, text: str) -> str:
        with self.open(name) as stream:
            stream.write(text.encode())
        return name

    def frame(self, name: str, columns: Mapping[str, Any] | pd.DataFrame) -> str:
        """A small table: commas in a `.csv` file, else tabs."""
        delimiter = "," if name.endswith(".csv") else "\t"
        frame = pd.DataFrame(columns)
        return self.text(name, frame.to_csv(sep=delimiter, index=False, lineterminator="\n"))

    def table(self, name: str, columns: Mapping[str, Any], header: str | None = None) -> str:
        """A long tab-separated table. `header` replaces the line of column names."""
        with self.open(name) as stream:
            stream.write(("\t".join(columns) + "\n" if header is None else header).encode())
            write_rows(stream, table_of(columns), "\t")
        self.progress(name, 1.0)
        return name

    def matrix(
        self,
        name: str,
        labels: Mapping[str, np.ndarray],
        headers: Sequence[str] | np.ndarray,
        values_of: Callable[[slice], np.ndarray],
    ) -> str:
        """A CSV matrix. `values_of` is asked for one block of rows after another."""
        rows = len(next(iter(labels.values())))
        names = [*labels, *headers]
        with self.open(name) as stream:
            stream.write((",".join(names) + "\n").encode())
            for block in row_blocks(rows, len(headers)):
                columns = [label[block] for label in labels.values()]
                columns.extend(np.ascontiguousarray(values_of(block).T))
                arrays = [pa.array(column, from_pandas=True) for column in columns]
                write_rows(stream, pa.table(arrays, names=names), ",")
                self.progress(name, block.stop / rows)
        return name


@contextmanager
def replacing_simulation(folder: Path, entries: Sequence[str]) -> Iterator[Path]:
    """Yields a private folder whose content then takes the place of `entries` in `folder`.

    Only files that an earlier simulation wrote, and that nobody has changed, are replaced.
    """
    record = folder / RECORD
    earlier = json.loads(record.read_text()) if record.exists() else {}
    for path in _files(folder / entry for entry in entries):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or name not in earlier or earlier[name] != file_sha256(path):
            raise OncomartError(
                f"{path} is not as an earlier simulation wrote it, and simulating here would "
                "replace it. Choose a new or empty folder"
            )
    staging = folder / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        yield staging
        written = {p.relative_to(staging).as_posix(): file_sha256(p) for p in _files([staging])}
        for entry in entries:
            if (folder / entry).is_dir():
                shutil.rmtree(folder / entry)
            (folder / entry).unlink(missing_ok=True)
        record.write_text(json.dumps(written, indent=1))
        for entry in entries:
            if (staging / entry).exists():
                (staging / entry).rename(folder / entry)
    finally:
        shutil.rmtree(staging)


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir():
            yield from _files(sorted(path.iterdir()))
