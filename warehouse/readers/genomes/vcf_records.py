"""A VCF's records, parsed by htslib, each with its line number.

htslib is handed checked pieces of the file, not the file itself. By itself it takes a short row
or a cut-off archive without complaint, reads no zip, and cannot say on which line it stopped.
"""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pysam

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MIB
from oncomart.warehouse.readers.genomes.lines import START_BYTES, coordinates, read_lines, refuse

FIXED_COLUMNS = ("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO")
# A draft assembly's 100,000 contigs take about 5 MiB.
MAX_HEADER_BYTES = 32 * MIB
# What pysam raises for text that htslib refuses, or for a field that contradicts the header.
HTSLIB_ERRORS = (OSError, ValueError, KeyError, IndexError, TypeError)


class VcfFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.header_lines, self.header_end = _read_header(path)
        self.columns = self.header_lines[-1].split("\t")
        self.samples = self.columns[len(FIXED_COLUMNS) + 1 :]
        if tuple(self.columns[: len(FIXED_COLUMNS)]) != FIXED_COLUMNS:
            problem = f"the header row must begin {' '.join(FIXED_COLUMNS)}, with tabs between."
            raise InputError(path, problem, self.header_end)
        if len(set(self.samples)) < len(self.samples):
            raise InputError(path, "two sample columns have one name. Rename one.", self.header_end)
        if not self.samples:
            self.header_lines[-1] = "\t".join(FIXED_COLUMNS)
        with self._parsed([]) as parsed:
            self.header = parsed.header.copy()

    def blocks(self) -> Iterator[Iterator[tuple[int, str, pysam.VariantRecord]]]:
        """Blocks of each record's line number, text and parsed form."""
        for rows in read_lines(self.path):
            is_record = pc.and_not(
                pc.greater(rows["line"], self.header_end), pc.starts_with(rows["text"], "##")
            )
            if len(rows := rows.filter(is_record)):
                self._check(rows)
                yield self._records(rows["line"].to_pylist(), rows["text"].to_pylist())

    def malformed(self, line: int) -> InputError:
        problem = "the record is not valid VCF, or its fields contradict the header."
        return InputError(self.path, f"{problem} `bcftools view` tells more.", line)

    def _check(self, rows: pa.Table) -> None:
        n_fields = pc.add(pc.count_substring(rows["text"], "\t"), 1)
        problem = (
            f"the row has {{n_fields}} fields between tabs, but the header has {len(self.columns)}."
            " Is the file cut off?"
        )
        is_ragged = pc.not_equal(n_fields, len(self.columns))
        refuse(self.path, rows.append_column("n_fields", n_fields), is_ragged, problem)
        is_damaged = pc.match_substring(rows["text"], "\0")
        refuse(self.path, rows, is_damaged, "the row holds a zero byte. Is the file damaged?")
        is_header = pc.starts_with(rows["text"], FIXED_COLUMNS[0])
        refuse(self.path, rows, is_header, "a second header starts. List joined VCFs one by one.")
        positions = pc.list_element(pc.split_pattern(rows["text"], "\t", max_splits=2), 1)
        coordinates(self.path, rows, positions)

    def _records(
        self, lines: list[int], texts: list[str]
    ) -> Iterator[tuple[int, str, pysam.VariantRecord]]:
        with self._parsed(texts) as parsed:
            for line, text in zip(lines, texts, strict=True):
                try:
                    record = next(parsed)
                except (*HTSLIB_ERRORS, StopIteration) as error:
                    raise self.malformed(line) from error
                yield line, text, record

    @contextmanager
    def _parsed(self, texts: list[str]) -> Iterator[pysam.VariantFile]:
        # htslib would print its own warnings, about a temporary file.
        pysam.set_verbosity(0)
        with tempfile.NamedTemporaryFile(suffix=".vcf") as piece:
            piece.write("\n".join([*self.header_lines, *texts, ""]).encode())
            piece.flush()
            try:
                parsed = pysam.VariantFile(piece.name)
            except HTSLIB_ERRORS as error:
                problem = "the header is not valid VCF. `bcftools view` tells more."
                raise InputError(self.path, problem, self.header_end) from error
            with parsed:
                yield parsed


def _read_header(path: Path) -> tuple[list[str], int]:
    """The header's lines, and the number of its last."""
    header: list[str] = []
    n_bytes = 0
    with closing(read_lines(path, START_BYTES)) as blocks:
        for rows in blocks:
            for line, text in zip(rows["line"].to_pylist(), rows["text"].to_pylist(), strict=True):
                if not text.startswith("#") or "\0" in text:
                    raise InputError(path, "the header row, which begins #CHROM, is missing.", line)
                if (n_bytes := n_bytes + len(text)) > MAX_HEADER_BYTES:
                    limit = MAX_HEADER_BYTES // MIB
                    raise InputError(path, f"the header is past the limit of {limit} MiB.", line)
                if text.startswith(("##", FIXED_COLUMNS[0])):
                    header.append(text)
                if text.startswith(FIXED_COLUMNS[0]):
                    if not header[0].startswith("##fileformat=VCF"):
                        header.insert(0, "##fileformat=VCFv4.2")
                    return header, line
    raise InputError(path, "the file ends before its header row (#CHROM). Is it cut off?")
