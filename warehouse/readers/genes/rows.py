"""What the readers of gene files do alike with a batch of rows."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Rows, Sink

HUMAN_TAXON = "9606"


class Uncounted:
    """A sink for a second pass over a file, which must leave out the same rows as the first."""

    def write(self, table: str, rows: Rows) -> None: ...

    def count(self, n_rows: int) -> None: ...

    def drop(self, reason: str, n_rows: int, example: str) -> None: ...


def counted(
    file: InputFile, sink: Sink, batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Count the rows that pass, and refuse a file that has none."""
    n_rows = 0
    for batch in batches:
        sink.count(len(batch))
        n_rows += len(batch)
        yield batch
    if n_rows == 0:
        raise InputError(file.path, "the file has a header but no rows. Download or save it again")


def keep(batch: pa.RecordBatch, is_kept: pa.Array, sink: Sink, reason: str) -> pa.RecordBatch:
    """The rows where `is_kept` is true. The others are counted under `reason`."""
    is_kept = is_kept.fill_null(False)
    if is_kept.false_count:
        line = batch["line"][pc.index(is_kept, False).as_py()]
        sink.drop(reason, is_kept.false_count, f"line {line}")
    return batch.filter(is_kept)


def with_constants(batch: pa.RecordBatch, **constants: object) -> pa.RecordBatch:
    for name, value in constants.items():
        batch = batch.append_column(name, pa.repeat(value, len(batch)))
    return batch


def with_blanks(batch: pa.RecordBatch, *names: str) -> pa.RecordBatch:
    """Add, all NULL, those of the columns that this layout of the file lacks."""
    return with_constants(batch, **{name: None for name in names if name not in batch.schema.names})
