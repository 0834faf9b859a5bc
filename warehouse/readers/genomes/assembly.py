"""Genome builds: one naming of chromosomes, their lengths, and what contradicts a build."""

import csv
import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.builds import BUILDS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink

# NCBI36 is not supported, but a file that names it must not pass for one of the others.
KNOWN_BUILDS = {**BUILDS, **dict.fromkeys(("36", "hg18", "ncbi36"), "NCBI36")}
# UCSC's hg19 has an older mitochondrial sequence, two bases longer than that of either build.
HG19_MITOCHONDRION = 16_571
UNPLACED = "on an unplaced or unknown contig"
_ADVICE = (
    "Correct `build`, or use a file made for that build. Calls can be converted with "
    "`genomes.chain`, or with `--chain` in `classify`."
)


def packaged_rows(name: str) -> list[dict[str, str]]:
    """The rows of a table that ships beside this module."""
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


_CHROMOSOMES = packaged_rows("chromosomes.tsv")
_ALIASES = {
    alias: row["chrom"]
    for row in _CHROMOSOMES
    for alias in (row["chrom"], *row["aliases"].split(","))
}


def build_of(file: InputFile) -> str:
    return file.options["build"]


@lru_cache(maxsize=1 << 14)
def chromosome_named(contig: str) -> str | None:
    """`1`..`22`, `X`, `Y` or `MT`, and None for any other contig."""
    # The suffix is an accession's version, or what a spreadsheet makes of a whole number.
    name = re.sub(r"^CHR|(?<=^NC_\d{6})\.\d+$|\.0$", "", contig.strip().upper())
    return _ALIASES.get(name.lstrip("0"))


@cache
def lengths(build: str) -> dict[str, int]:
    return {row["chrom"]: int(row[build]) for row in _CHROMOSOMES}


def chromosome_table(build: str) -> pa.Table:
    return pa.table(
        {
            "chrom": list(lengths(build)),
            "length": list(lengths(build).values()),
            "is_autosome": [row["is_autosome"] == "true" for row in _CHROMOSOMES],
        }
    )


def build_named(stated: str) -> str | None:
    # What follows the mark is a patch level or a second name: `GRCh37.p13`, `GRCh38/hg38`.
    return KNOWN_BUILDS.get(re.split(r"[./]", stated.strip().lower())[0])


def check_build_name(file: InputFile, stated: str, line: int | None = None) -> None:
    """Refuse a file that says that it is of another build."""
    if build_named(stated) not in (None, build_of(file)):
        problem = f"the file is of build {stated}, but the manifest says {build_of(file)}."
        raise InputError(file.path, f"{problem} {_ADVICE}", line)


def check_length(path: Path, build: str, contig: str, length: int) -> None:
    """Refuse a file that gives a chromosome another length than the build does."""
    chrom = chromosome_named(contig)
    if chrom is None or chrom == "MT" or length == lengths(build)[chrom]:
        return
    fits = "".join(f", as in {b}" for b in {*BUILDS.values()} if lengths(b)[chrom] == length)
    raise InputError(
        path,
        f"contig {contig} is {length:,} bases long{fits}, but {lengths(build)[chrom]:,} in the "
        f"manifest's build, {build}. {_ADVICE}",
    )


def keep_rows(rows: pa.Table, keep: pa.Array, sink: Sink, reason: str, shown: str) -> pa.Table:
    """The rows to keep. The others are counted, with a cell of column `shown` as the example."""
    if pc.all(keep, min_count=0).as_py():
        return rows
    dropped = rows.select([shown, "line"]).filter(pc.invert(keep))
    sink.drop(reason, len(dropped), f"{dropped[shown][0]} (line {dropped['line'][0]})")
    return rows.filter(keep)


class Placer:
    """Puts one file's rows on the chromosomes of the manifest's build."""

    def __init__(self, file: InputFile, sink: Sink) -> None:
        self.file, self.sink = file, sink
        self.n_placed = 0
        self.first_contig: str | None = None

    def place(self, rows: pa.Table, last_base: str) -> pa.Table:
        """Add `chrom` to rows that have `contig` and `line`, leaving out other contigs."""
        build = build_of(self.file)
        contigs = rows["contig"].combine_chunks().dictionary_encode()
        names = contigs.dictionary.to_pylist()
        self.first_contig = self.first_contig or next(iter(names), None)
        chroms = [chromosome_named(name) for name in names]
        ends = pa.array([lengths(build)[chrom] if chrom else None for chrom in chroms], pa.int64())
        rows = rows.append_column("chrom", pa.array(chroms, pa.string()).take(contigs.indices))
        is_past = pc.fill_null(pc.greater(rows[last_base], ends.take(contigs.indices)), False)
        if pc.any(is_past).as_py():
            self._refuse_past_end(rows.filter(is_past), last_base)
            reason = "past the end of the revised mitochondrial sequence"
            rows = keep_rows(rows, pc.invert(is_past), self.sink, reason, last_base)
        rows = keep_rows(rows, pc.is_valid(rows["chrom"]), self.sink, UNPLACED, "contig")
        self.n_placed += len(rows)
        return rows

    def require_some(self) -> None:
        """Refuse a file that had rows, all of them on other contigs."""
        if self.first_contig is not None and not self.n_placed:
            raise InputError(
                self.file.path,
                f"every row is {UNPLACED}, such as {self.first_contig}. Chromosomes must be "
                "named 1 to 22, X, Y and MT, with or without `chr`.",
            )

    def _refuse_past_end(self, rows: pa.Table, last_base: str) -> None:
        build = build_of(self.file)
        is_hg19 = (pc.field("chrom") == "MT") & (pc.field(last_base) <= HG19_MITOCHONDRION)
        for row in rows.filter(~is_hg19).slice(0, 1).to_pylist():
            raise InputError(
                self.file.path,
                f"position {row[last_base]:,} is past the end of chromosome {row['chrom']}, which "
                f"has {lengths(build)[row['chrom']]:,} bases in build {build}. {_ADVICE}",
                row["line"],
            )
