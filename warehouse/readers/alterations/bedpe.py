"""Structural variants as BEDPE, with or without a header."""

import re
from typing import Any

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations import builds
from oncomart.warehouse.readers.alterations.junctions import (
    FAILED,
    FLIPPED,
    STRANDS,
    End,
    Junction,
    write_junctions,
)
from oncomart.warehouse.readers.alterations.tumours import Tumours, whole_table
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.doubts import BLANK_KEYS, Doubts, word_key
from oncomart.warehouse.readers.genomes.lines import require_cells
from oncomart.warehouse.readers.genomes.verdicts import Filters
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek

_SIDES = ((1, "A"), (2, "B"))
PLACES = [
    column
    for number, letter in _SIDES
    for column in (
        Column(f"chrom{number}", (f"chrom{number}", f"chr{number}", f"chrom_{letter}"), "id"),
        Column(f"start{number}", (f"start{number}", f"start_{letter}"), "integer"),
        Column(f"end{number}", (f"end{number}", f"end_{letter}"), "integer"),
    )
]
# In BEDPE's own order, which a file without a header follows.
COLUMNS = [
    *PLACES,
    Column("name", required=False),
    Column("score", required=False),
    *(Column(f"strand{n}", (f"strand{n}", f"strand_{x}"), required=False) for n, x in _SIDES),
    Column("kind", ("svclass", "svtype", "type"), required=False),
    Column("filter", kind="id", required=False),
]
_N_STANDARD = 10
UNKNOWN_KIND = (
    "structural variants of an unknown kind were read by their strands alone. Write deletions, "
    "duplications and insertions as DEL, DUP and INS"
)
# By each word's key. The kinds that are None do not tell a junction's strands.
KINDS: dict[str, str | None] = {
    **dict.fromkeys(("del", "deletion"), "deletion"),
    **dict.fromkeys(("dup", "duplication", "duptandem", "tandemduplication"), "duplication"),
    **dict.fromkeys(("ins", "insertion"), "insertion"),
    **dict.fromkeys(("inv", "inversion", "h2hinv", "t2tinv", "bnd", "sgl", *BLANK_KEYS)),
    **dict.fromkeys(("tra", "translocation", "ctx", "itx")),
}
# R writes a round position as 1e+06, and pandas may write 1000000.0.
_POSITION = re.compile(r"-?\d+([.,]\d*)?(e\+?\d+)?", re.IGNORECASE)
_STRAND_WORDS = {"+": "+", "-": "-", "1": "+", "-1": "-", ".": None, "NA": None, None: None}
# Whether to flip the first and the second strand. BRASS gives a deletion as +/+.
_CONVENTIONS = ((False, False), (False, True), (True, True), (True, False))
# The share of deletions and duplications whose strands one convention must explain.
_MIN_AGREEMENT = 0.8


class BedpeTable:
    def __init__(self, file: InputFile) -> None:
        self.file, self.tumours = file, Tumours(file, "junctions")
        self.stated_build = builds.stated_build(file)
        header = peek(file.path, [name for column in PLACES for name in column.headers]).header
        self.has_header = not {*map(header_key, header)}.isdisjoint(
            map(header_key, [name for column in PLACES for name in column.headers])
        )
        if self.has_header:
            self.columns = [*COLUMNS, self.tumours.column(header)]
            find_columns(file.path, self.columns)
        elif len(header) >= len(PLACES) and _POSITION.fullmatch(header[1]):
            self.columns = COLUMNS[:_N_STANDARD]
        else:
            raise InputError(
                file.path,
                "this is neither a VCF nor BEDPE, whose columns begin chrom1, start1, end1, "
                "chrom2, start2, end2. A table of gene names belongs under `fusions`.",
            )

    def read(self, sink: Sink) -> None:
        path = self.file.path
        table = self.tumours.labelled(whole_table(path, self.columns, sink, self.has_header))
        require_cells(path, table, ["chrom1", "start1", "end1"])
        rows, doubts = table.to_pylist(), Doubts(self.file)
        if self.has_header and rows:
            is_failed, _ = Filters(doubts)(table["filter"].combine_chunks().fill_null(""))
            sink.drop(FAILED, is_failed.sum(), f"line {rows[is_failed.argmax()]['line']}")
            rows = [row for row, has_failed in zip(rows, is_failed, strict=True) if not has_failed]
        kinds = [_kind(row.get("kind") or "", doubts) for row in rows]
        junctions = [self._junction(row, kind) for row, kind in zip(rows, kinds, strict=True)]
        flips = self._convention(junctions, kinds)
        junctions = [_oriented(j, kind, flips) for j, kind in zip(junctions, kinds, strict=True)]
        write_junctions(self.file, sink, junctions, self.stated_build)
        self.tumours.write(sink, table["sample_label"].unique().to_pylist())
        doubts.close(sink, len(table))

    def _junction(self, row: dict[str, Any], kind: str | None) -> Junction:
        ends = []
        for side in (1, 2) if row["chrom2"] and kind != "insertion" else (1,):
            start, end, strand = (row[f"{name}{side}"] for name in ("start", "end", "strand"))
            if strand not in _STRAND_WORDS:
                problem = f"a strand is {strand!r}, but must be +, - or a full stop."
                raise InputError(self.file.path, problem, row["line"])
            if start is None or end is None or end < start:
                problem = "a breakpoint lacks its start or end, or ends before it starts."
                raise InputError(self.file.path, problem, row["line"])
            # An interval is the breakpoint's uncertainty.
            ends.append(End(row[f"chrom{side}"], (start + 1 + end) // 2, _STRAND_WORDS[strand]))
        second = ends[1] if len(ends) == 2 else None
        return Junction(row["line"], row["sample_label"], ends[0], second, kind == "insertion")

    def _convention(self, junctions: list[Junction], kinds: list[str | None]) -> tuple[bool, bool]:
        """Tools differ in what a strand means. The file's deletions and duplications tell."""
        told = [
            (junction, kind)
            for junction, kind in zip(junctions, kinds, strict=True)
            if kind in STRANDS and junction.second and all(end.strand for end in junction.ends)
        ]
        for flips in _CONVENTIONS:
            n_agreeing = sum(
                _rising_strands(_oriented(junction, kind, flips)) == STRANDS[kind]
                for junction, kind in told
            )
            if n_agreeing >= _MIN_AGREEMENT * len(told):
                return flips
        raise InputError(
            self.file.path,
            "the strands of its deletions and duplications follow no one convention. A deletion "
            "should be +/- and a duplication -/+.",
        )


def _kind(word: str, doubts: Doubts) -> str | None:
    if word_key(word) not in KINDS:
        doubts.name(UNKNOWN_KIND, word)
    return KINDS.get(word_key(word))


def _rising_strands(junction: Junction) -> tuple[str | None, ...]:
    return tuple(end.strand for end in sorted(junction.ends, key=lambda end: end.position))


def _oriented(junction: Junction, kind: str | None, flips: tuple[bool, bool]) -> Junction:
    first, second = junction.first, junction.second
    if second is None:
        return junction
    if kind in STRANDS and not (first.strand and second.strand):
        first, second = sorted(junction.ends, key=lambda end: end.position)
        strands: tuple[str | None, ...] = STRANDS[kind]
    else:
        pairs = zip(junction.ends, flips, strict=True)
        strands = tuple(FLIPPED[end.strand] if flip else end.strand for end, flip in pairs)
    return junction._replace(
        first=first._replace(strand=strands[0]), second=second._replace(strand=strands[1])
    )
