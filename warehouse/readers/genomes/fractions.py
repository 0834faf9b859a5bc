"""The share of a tumour's reads that show an allele, from the columns of a table."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.cuts import holds, numbers
from oncomart.warehouse.readers.genomes.dialects import listed
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.tables import Column
from oncomart.warehouse.readers.tables.cells import CellError, convert

# They are read as text, since Funcotator writes a word of its own for a missing number.
READ_COLUMNS = tuple(
    Column(name, listed(name), required=False)
    for name in ("allele_fraction", "alt_reads", "ref_reads", "depth")
)
# A column holds percentages if this share of its values is above 1. Fewer are mistakes.
PERCENT_SHARE = 0.1
NO_FRACTION = "calls have no allele fraction, because the file's value is not a fraction of reads"


class Fractions:
    def __init__(self, doubts: Doubts, headers: dict[str, str]) -> None:
        self.doubts, self.headers = doubts, headers
        self.unit: int | None = None
        """What the column of fractions gives for all reads: 1 or 100."""

    def __call__(self, rows: pa.RecordBatch) -> pa.Array:
        """From the read counts where they tell, and else from the file's own fraction."""
        found = np.full(len(rows), np.nan)
        if "alt_reads" in self.headers:
            alt, ref, depth = (self._reads(rows, n) for n in ("alt_reads", "ref_reads", "depth"))
            depth = np.where(np.isnan(ref), depth, alt + ref)
            np.divide(alt, depth, out=found, where=depth > 0)
        if "allele_fraction" in self.headers:
            found = np.where(np.isnan(found), self._stated(rows["allele_fraction"]), found)
        self.doubts.count(NO_FRACTION, (found > 1).sum())
        return pa.array(found, mask=~((found >= 0) & (found <= 1)))

    def _reads(self, rows: pa.RecordBatch, name: str) -> np.ndarray:
        """NaN where the count is missing, which cBioPortal writes as -1."""
        if name not in self.headers:
            return np.full(len(rows), np.nan)
        counts = _counts(self.doubts.file.path, self.headers[name], rows[name], rows["line"])
        return np.where(counts < 0, np.nan, counts)

    def _stated(self, cells: pa.Array) -> np.ndarray:
        has_sign = holds(cells, "%")
        if has_sign or holds(cells, ","):
            cells = pc.replace_substring(pc.ascii_rtrim(cells, "% "), ",", ".")
        values = numbers(cells)
        if self.unit is None and len(known := values[np.isfinite(values) & (values > 0)]):
            self.unit = 100 if has_sign or np.mean(known > 1) > PERCENT_SHARE else 1
        return values / (self.unit or 1)


def _counts(path: Path, header: str, cells: pa.Array, lines: pa.Array) -> np.ndarray:
    if holds(cells, "_"):
        cells = pc.replace_substring(cells, "__UNKNOWN__", "")
    try:
        return convert(cells, "number").to_numpy(zero_copy_only=False)
    except CellError as fault:
        line = lines[fault.index].as_py()
        raise InputError(path, f"in column {header!r}, {fault.problem}", line) from None
