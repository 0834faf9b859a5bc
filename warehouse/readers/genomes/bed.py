"""Intervals as BED, or as a table with a header and BED's coordinates."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.assembly import chromosome_named
from oncomart.warehouse.readers.genomes.lines import (
    BLOCK_BYTES,
    first_lines,
    read_lines,
    refuse,
    require_cells,
)
from oncomart.warehouse.readers.tables import Column, header_key, read_columns
from oncomart.warehouse.readers.tables.cells import CellError, convert

COLUMNS = (
    Column("contig", ("chrom", "chr", "chromosome", "Chromosome name", "contig")),
    Column("start_pos", ("start", "chromStart", "start_pos", "Start position"), "integer"),
    Column("end_pos", ("end", "chromEnd", "end_pos", "End position", "stop"), "integer"),
    Column("name", ("band", "name", "cytoband"), required=False),
)
_NOT_A_ROW = r"^(#|track\s|browser\s|[,;]+$)"
# A title may stand above the header.
_HEADER_LINES = 20


def read_bed(path: Path, block_bytes: int = BLOCK_BYTES) -> Iterator[pa.Table]:
    """Blocks of `line, contig, start_pos, end_pos, name`, 0-based and half-open."""
    for rows in _with_header(path) if _has_header(path) else _without_header(path, block_bytes):
        require_cells(path, rows, ["contig", "start_pos", "end_pos"])
        is_backwards = pc.or_(
            pc.less(rows["start_pos"], 0), pc.less(rows["end_pos"], rows["start_pos"])
        )
        refuse(path, rows, is_backwards, "the start must be at least 0, and not after the end.")
        yield rows


def _has_header(path: Path) -> bool:
    starts = {header_key(header) for header in COLUMNS[1].headers}
    return any(
        starts & {header_key(cell.strip('"')) for cell in cells} and len(cells) >= 3
        for text in first_lines(path)["text"][:_HEADER_LINES].to_pylist()
        if not any(map(str.isdecimal, cells := re.split("[\t,;]", text)))
    )


def _with_header(path: Path) -> Iterator[pa.Table]:
    return (pa.Table.from_batches([batch]) for batch in read_columns(path, COLUMNS))


def _first_row(path: Path) -> int:
    """Below any title: the first line that begins with a chromosome, or a name and two numbers."""
    for row in first_lines(path).slice(0, _HEADER_LINES).to_pylist():
        first, *others = re.split(r'[\s,;"]+', row["text"].strip('" '))
        if chromosome_named(first) or (others[1:] and all(map(str.isdecimal, others[:2]))):
            return row["line"]
    return 1


def _without_header(path: Path, block_bytes: int) -> Iterator[pa.Table]:
    first_line = _first_row(path)
    for rows in read_lines(path, block_bytes):
        is_row = pc.greater_equal(rows["line"], first_line)
        rows = rows.filter(pc.and_not(is_row, pc.match_substring_regex(rows["text"], _NOT_A_ROW)))
        if not len(rows):
            continue
        # R quotes text by default. Only the first four cells are read, and none holds a mark.
        text = pc.ascii_ltrim(pc.replace_substring(rows["text"], '"', ""), " ")
        mark = re.match(r"\S+? *([\t,;])", text[0].as_py())
        fields = pc.split_pattern(text, mark[1]) if mark else pc.ascii_split_whitespace(text)
        problem = "a BED row has a chromosome, a start and an end. Is the file cut off?"
        refuse(path, rows, pc.less(pc.list_value_length(fields), 3), problem)
        names = pc.list_element(pc.list_slice(fields, 3, 4, return_fixed_size_list=True), 0)
        yield pa.table(
            {
                "line": rows["line"],
                "contig": pc.list_element(fields, 0),
                "start_pos": _positions(path, rows, pc.list_element(fields, 1)),
                "end_pos": _positions(path, rows, pc.list_element(fields, 2)),
                "name": convert(names, "text"),
            }
        )


def _positions(path: Path, rows: pa.Table, cells: pa.ChunkedArray) -> pa.Array:
    """As in any table, since R writes 100000 as 1e+05."""
    try:
        return convert(cells.combine_chunks(), "integer")
    except CellError as error:
        raise InputError(path, error.problem, rows["line"][error.index].as_py()) from None
