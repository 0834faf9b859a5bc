"""The role `reference`: a FASTA file, which is read one chromosome at a time and not indexed."""

import codecs
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pysam

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MIB
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.assembly import UNPLACED, chromosome_named
from oncomart.warehouse.readers.tables import open_input

_PLAIN_OR_GZIP = (b">", b"\x1f")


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


def chromosome_sequences(file: InputFile) -> Iterator[tuple[str, np.ndarray]]:
    """Each chromosome's name and bases, as bytes in the file's own case."""
    pysam.set_verbosity(0)
    try:
        with pysam.FastxFile(str(file.path.resolve()), persist=False) as sequences:
            for entry in sequences:
                if chrom := chromosome_named(entry.name or ""):
                    yield chrom, np.frombuffer((entry.sequence or "").encode(), np.uint8)
    except (OSError, ValueError) as error:
        raise InputError(file.path, "this is not valid FASTA. Download it again.") from error


def indel_shifts(file: InputFile, indels: pa.Table) -> Iterator[pa.Table]:
    """Those indels (`chrom, position, ref, alt`) that a repeat lets move left, and where to."""
    for chrom, bases in chromosome_sequences(file):
        sequence, shifts = bases.tobytes().upper(), []
        for indel in indels.filter(pc.equal(indels["chrom"], chrom)).to_pylist():
            position, ref, alt = _left_aligned(
                sequence, indel["position"], indel["ref"], indel["alt"]
            )
            if position != indel["position"]:
                shifts.append(indel | {"left_position": position, "left_ref": ref, "left_alt": alt})
        if shifts:
            yield pa.Table.from_pylist(shifts)


def _left_aligned(sequence: bytes, position: int, ref: str, alt: str) -> tuple[int, str, str]:
    is_insertion = ref == NO_BASES
    moved = (alt if is_insertion else ref).encode()
    n_before, n_steps = position - (not is_insertion), 0
    is_there = n_before <= len(sequence) and (is_insertion or sequence.startswith(moved, n_before))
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
