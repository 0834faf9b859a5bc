"""Takes one input file's rows, and its account of them."""

import pyarrow as pa

from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.readers.base import InputFile, Rows

WARNINGS = "raw.flow_warnings"
ACCOUNT_TABLES = ("meta.sources", "raw.reader_dropped", WARNINGS)
"""Every reader may write these."""
NOTE_TABLES = ("meta.skipped", WARNINGS)
"""Every fit may write these."""


class FileSink:
    def __init__(self, writer: StepWriter, file: InputFile) -> None:
        self.writer, self.file = writer, file
        self.n_rows = 0
        self.dropped: dict[str, tuple[int, str]] = {}

    def write(self, table: str, rows: Rows) -> None:
        file = self.file
        self.writer.write(table, rows, role=file.role, file=file.label, file_index=file.index)

    def count(self, n_rows: int) -> None:
        self.n_rows += int(n_rows)

    def drop(self, reason: str, n_rows: int, example: str) -> None:
        if n_rows:
            so_far, first_example = self.dropped.get(reason, (0, str(example)))
            self.dropped[reason] = (so_far + int(n_rows), first_example)

    def close(self, sha256: str) -> None:
        self.write("meta.sources", pa.table({"sha256": [sha256], "n_rows": [self.n_rows]}))
        drops = [
            {"reason": reason, "n_rows": n_rows, "example": example}
            for reason, (n_rows, example) in self.dropped.items()
        ]
        self.write("raw.reader_dropped", pa.Table.from_pylist(drops))
