"""What every format of structural variants goes through on its way to `raw.junction_rows`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations import builds
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import UNPLACED, build_of, chromosome_named

UNLIFTED = "the chain gives a breakpoint no one place"
FAILED = "the structural variant failed a filter"
FLIPPED: dict[str | None, str | None] = {"+": "-", "-": "+", None: None}
# The strands that the simple kinds have, from the lower position to the higher.
STRANDS = {"deletion": ("+", "-"), "duplication": ("-", "+")}


class End(NamedTuple):
    chrom: str
    position: int
    """From 1."""
    strand: str | None
    """`+` if the sequence before the position is joined, and `-` if that after it is."""


class Junction(NamedTuple):
    line: int
    sample_label: str
    first: End
    second: End | None
    """None for an insertion or a single breakend."""
    is_insertion: bool = False

    @property
    def ends(self) -> list[End]:
        return [self.first, self.second] if self.second else [self.first]


_SCHEMA = pa.schema(
    {
        "sample_label": pa.string(),
        "is_insertion": pa.bool_(),
        "chrom1": pa.string(),
        "position1": pa.int64(),
        "strand1": pa.string(),
        "chrom2": pa.string(),
        "position2": pa.int64(),
        "strand2": pa.string(),
    }
)


def write_junctions(
    file: InputFile, sink: Sink, junctions: Sequence[Junction], stated_build: str | None
) -> None:
    """Takes junctions with their contigs as the file spells them."""
    placed = []
    for junction in junctions:
        chroms = [chromosome_named(end.chrom) for end in junction.ends]
        if None in chroms or "MT" in chroms:
            sink.drop(UNPLACED, 1, f"line {junction.line}")
        elif min(end.position for end in junction.ends) < 0:
            raise InputError(file.path, "a position is negative.", junction.line)
        else:
            pairs = zip(junction.ends, chroms, strict=True)
            placed.append(_with_ends(junction, [end._replace(chrom=str(c)) for end, c in pairs]))
    places = pa.Table.from_pylist(
        [{**end._asdict(), "line": junction.line} for junction in placed for end in junction.ends],
        pa.schema({"chrom": pa.string(), "position": pa.int64(), "line": pa.int64()}),
    )
    if builds.build_of_places(file, places, stated_build) != build_of(file):
        placed = _lifted(file, sink, placed)
    rows = [(j.sample_label, j.is_insertion, *j.first, *(j.second or [None] * 3)) for j in placed]
    named = [dict(zip(_SCHEMA.names, row, strict=True)) for row in rows]
    sink.write("raw.junction_rows", pa.Table.from_pylist(named, _SCHEMA))


def in_order(one: End, other: End) -> tuple[End, End]:
    """Chromosomes 1 to 22, X and Y, and then positions."""

    def place(end: End) -> tuple[bool, int, str, int]:
        return end.chrom.isalpha(), len(end.chrom), end.chrom, end.position

    return (one, other) if place(one) <= place(other) else (other, one)


def _with_ends(junction: Junction, ends: Sequence[End]) -> Junction:
    first, second = in_order(*ends) if len(ends) == 2 else (ends[0], None)
    return junction._replace(first=first, second=second)


def _lifted(file: InputFile, sink: Sink, junctions: Sequence[Junction]) -> list[Junction]:
    lifter, moved = builds.Lifter(file), []
    for junction in junctions:
        ends = []
        for end in junction.ends:
            if place := lifter.place(end.chrom, end.position):
                chrom, position, direction = place
                ends.append(
                    End(chrom, position, end.strand if direction == "+" else FLIPPED[end.strand])
                )
        if len(ends) == len(junction.ends):
            moved.append(_with_ends(junction, ends))
        else:
            sink.drop(UNLIFTED, 1, f"line {junction.line}")
    builds.require_most_lifted(file, np.arange(len(junctions)) < len(moved))
    return moved
