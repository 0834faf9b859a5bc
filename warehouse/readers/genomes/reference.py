"""The role `reference`: a FASTA file, which needs no index."""

import codecs
import mmap
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pysam

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MIB
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.assembly import UNPLACED, chromosome_named
from oncomart.warehouse.readers.role import Role, Signature, When
from oncomart.warehouse.readers.tables import open_input

_PLAIN_OR_GZIP = (b">", b"\x1f")
# Up to this many places are looked up, each with this many bases on either side.
MAX_LOOKUPS, REACH = 100_000, 2_000

Bases = bytes | mmap.mmap


def check_reference(file: InputFile) -> None:
    with open_input(file.path) as stream:
        is_fasta = stream.read(4).removeprefix(codecs.BOM_UTF8).startswith(b">")
    if not is_fasta:
        raise InputError(file.path, "this is not FASTA, whose first line begins with `>`.", 1)
    with file.path.open("rb") as stored:
        if stored.read(1) not in _PLAIN_OR_GZIP:
            problem = "a FASTA file must be plain text without a byte-order mark, gzip or bgzip."
            raise InputError(file.path, f"{problem} Unpack it, or save it again.")


def read_reference(file: InputFile, sink: Sink) -> None:
    """Counts the sequences, and finds a cut-off archive, which htslib would take in silence."""
    check_reference(file)
    with open_input(file.path) as stream:
        while block := stream.read(8 * MIB):
            start = block.find(b">")
            if start >= 0:
                block += stream.readline(MIB)
            while start >= 0:
                end = block.find(b"\n", start) % (len(block) + 1)
                name = b"".join(block[start + 1 : end].split()[:1]).decode(errors="replace")
                sink.count(1)
                if chromosome_named(name) is None:
                    sink.drop(UNPLACED, 1, name)
                start = block.find(b">", end)


def chromosome_sequences(
    file: InputFile, places: pa.Table | None = None
) -> Iterator[tuple[str, Bases]]:
    """Each chromosome's name and bases, in capitals.

    Given a few `places` (`chrom, position`) and an index, only the bases near those are read.
    """
    pysam.set_verbosity(0)
    try:
        if places is not None and len(places) <= MAX_LOOKUPS and _is_indexed(file.path):
            yield from _near(file.path, places)
            return
        with pysam.FastxFile(str(file.path.resolve()), persist=False) as sequences:
            for entry in sequences:
                if chrom := chromosome_named(entry.name or ""):
                    yield chrom, (entry.sequence or "").encode().upper()
    except (OSError, ValueError) as error:
        raise InputError(file.path, "this is not valid FASTA. Download it again.") from error


def _is_indexed(path: Path) -> bool:
    """By an index that is there already, since htslib would write one beside the user's file."""
    with path.open("rb") as stored:
        endings = (".fai",) if stored.read(1) == b">" else (".fai", ".gzi")
    indexes = [path.with_name(path.name + ending) for ending in endings]
    return all(i.is_file() and i.stat().st_mtime >= path.stat().st_mtime for i in indexes)


def _near(path: Path, places: pa.Table) -> Iterator[tuple[str, Bases]]:
    with pysam.FastaFile(str(path.absolute())) as fasta:
        for contig, length in zip(fasta.references, fasta.lengths, strict=True):
            if length and (chrom := chromosome_named(contig)):
                # Untouched pages take no memory.
                bases = mmap.mmap(-1, length)
                for at in places["position"].filter(pc.equal(places["chrom"], chrom)).to_pylist():
                    start = min(max(at - REACH, 0), length)
                    found = fasta.fetch(contig, start, at + REACH).upper().encode()
                    bases[start : start + len(found)] = found
                yield chrom, bases


def indel_shifts(file: InputFile, indels: pa.Table) -> Iterator[pa.Table]:
    """Those indels (`chrom, position, ref, alt`) that a repeat lets move left, and where to."""
    for chrom, sequence in chromosome_sequences(file, indels):
        shifts = []
        for indel in indels.filter(pc.equal(indels["chrom"], chrom)).to_pylist():
            position, ref, alt = _left_aligned(
                sequence, indel["position"], indel["ref"], indel["alt"]
            )
            if position != indel["position"]:
                shifts.append(indel | {"left_position": position, "left_ref": ref, "left_alt": alt})
        if shifts:
            yield pa.Table.from_pylist(shifts)


def _left_aligned(sequence: Bases, position: int, ref: str, alt: str) -> tuple[int, str, str]:
    is_insertion = ref == NO_BASES
    moved = (alt if is_insertion else ref).encode()
    n_before, n_steps = position - (not is_insertion), 0
    is_there = n_before <= len(sequence) and (
        is_insertion or sequence[n_before : n_before + len(moved)] == moved
    )
    if not is_there or b"N" in moved:
        return position, ref, alt
    # One base stays before the indel, as in VCF.
    while n_steps < n_before - 1 and (
        sequence[n_before - n_steps - 1] == moved[-1 - n_steps % len(moved)]
    ):
        n_steps += 1
    cut = len(moved) - n_steps % len(moved)
    bases = (moved[cut:] + moved[:cut]).decode()
    return position - n_steps, *((ref, bases) if is_insertion else (bases, alt))


ROLES = (
    Role(
        "genomes.reference",
        "a FASTA file, to count mutation contexts",
        writes=(),
        read=read_reference,
        check=check_reference,
        signatures=[
            Signature(
                "Reference genome",
                [When(text=r"\A>(chr|NC_0000)?(\d+|M|MT)\b.*\n[ACGTNacgtn]{20}")],
                rank=73,
            ),
        ],
    ),
)
