"""A VCF's header, and its records as columns of text."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MIB
from oncomart.warehouse.readers.genomes.cuts import Cut, RowError, flags, holds
from oncomart.warehouse.readers.genomes.lines import coordinates, read_lines

FIXED_COLUMNS = ("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO")
# A draft assembly's 100,000 contigs take about 5 MiB.
MAX_HEADER_BYTES = 32 * MIB
QUOTED = "cells stand in quotes, as a spreadsheet saves them. Use the file as its caller wrote it."
_HEADER_BLOCK_BYTES = 2**15
_BLOCK_BYTES = 4 * MIB
_FIRST_RECORDS = 100


class Alleles:
    """A block of records, with a row for each ALT allele."""

    def __init__(self, path: Path, rows: pa.Table, fields: Cut) -> None:
        self.fields, self.n_alts = fields, np.ones(len(rows), int)
        self.line = rows["line"].to_numpy()
        self.position = coordinates(path, rows, fields.at(1)).to_numpy()
        self.alt = self.alts = fields.at(4)
        self.number = self.n_alts
        """Of the allele in its record, from 1."""
        if holds(self.alts, '"') and flags(pc.starts_with(self.alts, '"')).any():
            raise InputError(path, QUOTED)
        if holds(self.alts, ","):
            alts = Cut(self.alts, ",")
            record = alts.rows
            self.fields = fields = fields.of(record)
            self.line, self.position = self.line[record], self.position[record]
            self.alt, self.alts, self.n_alts = alts.pieces, fields.at(4), alts.counts[record]
            self.number = np.arange(len(record)) - alts.starts[record] + 1
        self.contig, self.ref, self.filter = (fields.at(place) for place in (0, 3, 6))

    def __len__(self) -> int:
        return len(self.line)


@dataclass(frozen=True)
class VcfFile:
    path: Path
    header: str
    """The lines above the header row, each after a newline."""
    header_end: int
    columns: list[str]
    has_filters: bool
    """Whether any of the first records has a FILTER."""

    @property
    def samples(self) -> list[str]:
        return self.columns[len(FIXED_COLUMNS) + 1 :]

    def blocks(self) -> Iterator[Alleles]:
        for rows in read_lines(self.path, _BLOCK_BYTES):
            rows = rows.slice(np.searchsorted(rows["line"].to_numpy(), self.header_end, "right"))
            if pc.any(pc.starts_with(rows["text"], "#")).as_py():
                rows = rows.filter(pc.invert(pc.starts_with(rows["text"], "##")))
            if len(rows):
                text = rows["text"].chunk(0)
                fields = Cut(text, "\t")
                try:
                    self._check(text, fields)
                except RowError as error:
                    line = rows["line"][error.row].as_py()
                    raise InputError(self.path, error.problem, line) from None
                yield Alleles(self.path, rows, fields)

    def _check(self, text: pa.Array, fields: Cut) -> None:
        if (is_header := flags(pc.starts_with(text, FIXED_COLUMNS[0]))).any():
            raise RowError(
                is_header.argmax(), "a second header starts. List joined VCFs one by one."
            )
        if (is_ragged := fields.counts != len(self.columns)).any():
            raise RowError(
                is_ragged.argmax(),
                f"the row has {fields.counts[is_ragged][0]} fields between tabs, but the header "
                f"has {len(self.columns)}. Is the file cut off?",
            )


def open_vcf(path: Path) -> VcfFile:
    header: list[str] = []
    filters: list[str] = []
    n_bytes, header_end = 0, None
    with closing(read_lines(path, _HEADER_BLOCK_BYTES)) as blocks:
        for line, text in (pair for rows in blocks for pair in _numbered(rows)):
            if header_end:
                filters += text.split("\t", 7)[6:7]
                if len(filters) == _FIRST_RECORDS:
                    break
            elif text.startswith('"#'):
                raise InputError(path, QUOTED, line)
            elif not text.startswith("#"):
                raise InputError(path, "the header row, which begins #CHROM, is missing.", line)
            elif (n_bytes := n_bytes + len(text)) > MAX_HEADER_BYTES:
                limit = MAX_HEADER_BYTES // MIB
                raise InputError(path, f"the header is past the limit of {limit} MiB.", line)
            else:
                header.append(text)
                header_end = line if text.startswith(FIXED_COLUMNS[0]) else None
    if not header_end:
        raise InputError(path, "the file ends before its header row (#CHROM). Is it cut off?")
    columns = [name.strip() for name in header.pop().split("\t")]
    if tuple(columns[: len(FIXED_COLUMNS)]) != FIXED_COLUMNS:
        problem = f"the header row must begin {' '.join(FIXED_COLUMNS)}, with tabs between."
        raise InputError(path, problem, header_end)
    has_filters = set(filters) != {"."}
    vcf = VcfFile(path, "".join(f"\n{text}" for text in header), header_end, columns, has_filters)
    if len(set(vcf.samples)) < len(vcf.samples):
        raise InputError(path, "two sample columns have one name. Rename one.", header_end)
    return vcf


def _numbered(rows: pa.Table) -> Iterator[tuple[int, str]]:
    return zip(rows["line"].to_pylist(), rows["text"].to_pylist(), strict=True)
