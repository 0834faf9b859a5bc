"""Calls of the other build, moved by a UCSC chain file on their way to `raw.calls`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Rows, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.assembly import build_of, chromosome_named, lengths
from oncomart.warehouse.readers.genomes.build_evidence import MIN_GAP_CHROMOSOMES, in_grch37_gap
from oncomart.warehouse.readers.role import Role
from oncomart.warehouse.readers.tables import open_input

if TYPE_CHECKING:
    from liftover import ChainFile

OTHER = {"GRCh37": "GRCh38", "GRCh38": "GRCh37"}
CHAINS = {"GRCh37": "hg38ToHg19.over.chain.gz", "GRCh38": "hg19ToHg38.over.chain.gz"}
UNMAPPED = "the chain gives it no one place on a chromosome of the release's build"
_COMPLEMENT = str.maketrans("ACGT", "TGCA")

Call = tuple[str, int, str, str]
Opener = Callable[[InputFile], Any]


def check_chain(file: InputFile) -> None:
    """Refuse what is no chain, and a chain that leads away from the release's build."""
    with open_input(file.path) as stream:
        lines = stream.read(1 << 16).decode(errors="replace").splitlines()
    header = next((line.split() for line in lines if line.strip() and line[0] != "#"), [])
    build = build_of(file)
    advice = f"Use {CHAINS[build]}, which `oncomart fetch chains DIR` downloads."
    if header[:1] != ["chain"] or len(header) < 12:
        raise InputError(file.path, f"this is not a UCSC chain file. {advice}")
    for contig, size, wanted in ((*header[2:4], OTHER[build]), (*header[7:9], build)):
        chrom = chromosome_named(contig)
        if chrom and chrom != "MT" and size != str(lengths(wanted)[chrom]):
            problem = f"this chain does not lead from {OTHER[build]} to {build}."
            raise InputError(file.path, f"{problem} {advice}")


def read_chain(file: InputFile, sink: Sink) -> None:
    check_chain(file)
    load_chain(file.path)
    sink.count(1)


def stated_build(file: InputFile, opener: Opener) -> str | None:
    """The build that the file's options or header give. Without a chain it can only be ours."""
    ours, given = build_of(file), file.options.get("file_build")
    if "chain" not in file.options:
        if given not in (None, ours):
            raise InputError(file.path, f"calls of build {given} need `genomes.chain`.")
        return ours
    fitting = []
    for build in [given] if given else [ours, OTHER[ours]]:
        with suppress(InputError):
            opener(as_build(file, build))
            fitting.append(build)
    return None if len(fitting) == 2 else (*fitting, given or ours)[0]


def as_build(file: InputFile, build: str) -> InputFile:
    return replace(file, options={**file.options, "build": build})


def read_lifted(file: InputFile, sink: Sink, opener: Opener) -> None:
    """Read a file of either build as calls of the release's."""
    build = stated_build(file, opener) or _evident_build(file, opener)
    if build == build_of(file):
        opener(file).read(sink)
        return
    chain = Path(file.options["chain"])
    lifting = _LiftingSink(sink, load_chain(chain))
    opener(as_build(file, build)).read(lifting)
    # UCSC's chains place over 95% of real calls.
    if lifting.n_lost > max(lifting.n_moved, 20):
        n_calls = lifting.n_lost + lifting.n_moved
        problem = f"{chain.name} places only {lifting.n_moved:,} of its {n_calls:,} calls."
        raise InputError(file.path, f"{problem} Is it a whole chain, and are these of {build}?")


def lift(chain: "ChainFile", chrom: str, position: int, ref: str, alt: str) -> Call | None:
    """The call in MAF's spelling, if both its ends map, once, and lie as far apart as before."""
    if chrom == "MT":
        # Both builds have the revised sequence. UCSC's chains are for hg19's older one.
        return chrom, position, ref, alt
    # An insertion lies between its position and the next base.
    span = 1 if ref == NO_BASES else len(ref) - 1
    first = chain.query(chrom, position)
    last = chain.query(chrom, position + span) if span else first
    if len(first) != 1 or len(last) != 1:
        return None
    contig, start, strand = first[0]
    end = start + (span if strand == "+" else -span)
    if last[0] != (contig, end, strand) or not (placed := chromosome_named(contig)):
        return None
    if strand == "-":
        ref, alt = (allele.translate(_COMPLEMENT)[::-1] for allele in (ref, alt))
    return placed, min(start, end), ref, alt


class _LiftingSink:
    def __init__(self, sink: Sink, chain: "ChainFile") -> None:
        self.sink, self.chain, self.count, self.drop = sink, chain, sink.count, sink.drop
        self.n_moved = self.n_lost = 0

    def write(self, table: str, rows: Rows) -> None:
        if table != "raw.calls" or not len(rows):
            return self.sink.write(table, rows)
        names = ["chrom", "position", "ref", "alt"]
        calls = list(zip(*(rows[name].to_pylist() for name in names), strict=True))
        lifted = [lift(self.chain, *call) for call in calls]
        if lost := [call for call, moved in zip(calls, lifted, strict=True) if not moved]:
            self.n_lost += len(lost)
            self.drop(UNMAPPED, len(lost), "{}:{} {}>{}".format(*lost[0]))
        if moved := list(filter(None, lifted)):
            self.n_moved += len(moved)
            rows = rows.filter(pa.array(list(map(bool, lifted))))
            unlifted = rows["position"]
            rows = rows.drop_columns([*names, "unlifted_position"])
            rows = rows.append_column("unlifted_position", unlifted)
            for name, values in zip(names, zip(*moved, strict=True), strict=True):
                rows = rows.append_column(name, pa.array(values))
            self.sink.write(table, rows)
        return None


class _Places:
    """A sink that keeps only the last position on each chromosome, and the gaps that hold calls."""

    def __init__(self) -> None:
        self.last: dict[str, int] = {}
        self.gaps: set[str] = set()

    def write(self, table: str, rows: Rows) -> None:
        if table == "raw.calls":
            with duckdb.connect() as connection:
                places = connection.from_arrow(rows.select(["chrom", "position"]))
                found = places.aggregate(f"chrom, max(position), bool_or({in_grch37_gap()})")
                for chrom, last, has_gap_call in found.fetchall():
                    self.last[chrom] = max(last, self.last.get(chrom, 0))
                    self.gaps |= {chrom} if has_gap_call else set()

    def count(self, n_rows: int) -> None: ...

    def drop(self, reason: str, n_rows: int, example: str) -> None: ...


def _evident_build(file: InputFile, opener: Opener) -> str:
    ours, places = build_of(file), _Places()
    try:
        opener(file).read(places)
    except InputError:
        # A position past a chromosome's end. Any other fault is met again when the file is read.
        return OTHER[ours]
    if not places.last or any(at > lengths(OTHER[ours])[c] for c, at in places.last.items()):
        return ours
    if len(places.gaps) >= MIN_GAP_CHROMOSOMES:
        return "GRCh38"
    if "likely_build" in file.options:
        return file.options["likely_build"]
    raise InputError(
        file.path,
        "the file states no build, and its calls fit both GRCh37 and GRCh38. With `genomes.chain`, "
        f"give it the option `build`: {{path: {file.label}, build: {OTHER[ours]}}}.",
    )


def load_chain(path: Path) -> "ChainFile":
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> "ChainFile":
    from liftover import ChainFile

    # Reading to the end finds a cut-off archive, which the library would take in silence.
    with open_input(path) as stream:
        while stream.read(1 << 20):
            pass
    try:
        return ChainFile(path, one_based=True)
    except (ValueError, RuntimeError, IndexError) as error:
        raise InputError(
            path, f"this chain file is damaged ({error}). Download it again."
        ) from error


ROLES = (
    Role(
        "genomes.chain",
        "a UCSC chain file, to convert calls of the other build",
        writes=(),
        read=read_chain,
        check=check_chain,
    ),
)
