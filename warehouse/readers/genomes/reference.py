"""The role `reference`: a FASTA file, which is read one chromosome at a time and not indexed."""

from collections.abc import Iterator

import numpy as np
import pysam

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.limits import MIB
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import UNPLACED, chromosome_named
from oncomart.warehouse.readers.tables import open_input

_PLAIN_OR_GZIP = (b">", b"\x1f")


def check_reference(file: InputFile) -> None:
    with open_input(file.path) as stream:
        is_fasta = stream.read(1) == b">"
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
