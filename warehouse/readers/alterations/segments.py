"""Copy-number segments: SEG, and the tables of CNVkit, PURPLE, ASCAT and Battenberg."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.alterations import builds
from oncomart.warehouse.readers.alterations.tumours import (
    SAMPLE_HEADERS,
    Tumours,
    whole_table,
    with_columns,
)
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import UNPLACED, build_of, keep_rows
from oncomart.warehouse.readers.genomes.lines import refuse, require_cells
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, with_options

NO_VALUE = "the segment has no value"
UNLIFTED = "the chain does not keep the segment in one piece"
SCALES = ("log2_ratio", "ratio", "copies", "log2_copies")
CHROM = Column("chrom", ("chromosome", "chrom", "chr", "contig", "seqnames"), "id")
START = Column(
    "start",
    ("start", "loc.start", "startpos", "start.bp", "Start Position", "chromStart"),
    "integer",
)
END = Column("end", ("end", "loc.end", "endpos", "end.bp", "End Position", "chromEnd"), "integer")
MARKERS = Column(
    "n_markers",
    ("num.mark", "Num_Probes", "Num.Markers", "probes", "n_probes", "NUM_POINTS_COPY_RATIO"),
    "number",
    required=False,
)
# People write log ratios, plain ratios and copies under these, so the values must tell.
SEG_VALUES = ("seg.mean", "Segment_Mean", "Seg.CN")
LOG_RATIOS = ("log2", "log2_ratio", "MEAN_LOG2_COPY_RATIO", "logR")
COPIES = ("copyNumber", "Tumour TCN", "Tumor TCN", "total_cn", "tcn.em", "tcn", "CNt", "cn")
# A tool that counts reads in bins may round a chromosome's last bin up, by at most its width.
_BIN_EDGE, _MAX_BIN = 10_000, 1_000_000


@dataclass(frozen=True)
class Measure:
    """How a tool writes a segment's level."""

    scale: str | None
    columns: Sequence[Column]
    level: Callable[[pa.Table], pa.ChunkedArray] = lambda rows: rows["value"]


def _numbers(*names: str, required: bool = True) -> list[Column]:
    return [Column(name, kind="number", required=required) for name in names]


def _battenberg_copies(rows: pa.Table) -> pa.ChunkedArray:
    """The mean over the one or two clones of its first solution."""
    first, second = (
        pc.multiply(pc.add(rows[f"nMaj{n}_A"], rows[f"nMin{n}_A"]), rows[f"frac{n}_A"])
        for n in (1, 2)
    )
    return pc.add(first, second.fill_null(0))


# Best first. Battenberg also has a raw log ratio, and CNVkit's `cn` only rounds its `log2`.
MEASURES = (
    Measure(
        "copies",
        _numbers("nMaj1_A", "nMin1_A", "frac1_A")
        + _numbers("nMaj2_A", "nMin2_A", "frac2_A", required=False),
        _battenberg_copies,
    ),
    Measure(
        "copies", _numbers("nMajor", "nMinor"), lambda rows: pc.add(rows["nMajor"], rows["nMinor"])
    ),
    Measure(None, [Column("value", SEG_VALUES, "number")]),
    Measure("log2_ratio", [Column("value", LOG_RATIOS, "number")]),
    Measure("copies", [Column("value", COPIES, "number")]),
)
KNOWN_HEADERS = (*CHROM.headers, *START.headers, *END.headers)
# ascatNgs writes no header.
_ASCAT_NGS = [
    Column("number"),
    *(CHROM, START, END),
    *_numbers("normal_total", "normal_minor", "value", "tumour_minor"),
    *(MARKERS, Column("sample_label", required=False)),
]


class SegmentTable:
    def __init__(self, file: InputFile) -> None:
        self.file, self.tumours = file, Tumours(file, "segments")
        self.stated_build = builds.stated_build(file)
        self.has_header = ".copynumber.caveman." not in file.path.name.lower()
        self.counts_from = 1
        if self.has_header:
            self._find_columns()
        else:
            self.measure, self.columns = MEASURES[-1], _ASCAT_NGS
        self.scale = file.options.get("scale", self.measure.scale)
        if self.scale not in (None, *SCALES):
            problem = f"the option `scale` is {self.scale!r}. {suggestion(self.scale, SCALES)}"
            raise InputError(file.path, problem)

    def _find_columns(self) -> None:
        path, options = self.file.path, self.file.options
        places = with_options([CHROM, START, END], options)
        header = peek(path, [name for column in places for name in column.headers]).header
        keys = [header_key(name) for name in header]

        def is_there(column: Column) -> bool:
            return not column.required or any(header_key(n) in keys for n in column.spellings)

        chrom = find_columns(path, places)["chrom"]
        measures = [measure for measure in MEASURES if all(map(is_there, measure.columns))]
        if "value" in options:
            measures = [Measure(None, [Column("value", (options["value"],), "number")])]
        if not measures:
            raise InputError(
                path,
                "no column holds a segment's level, as `seg.mean`, `log2` or `copyNumber` would. "
                "Name it with the option `value`.",
            )
        self.measure = measures[0]
        # SEG's first column is the sample, whatever it is called.
        is_seg = self.measure.scale is None and header.index(chrom) == 1 and header[0]
        sample = self.tumours.column(header, (*SAMPLE_HEADERS, *header[: bool(is_seg)], "ID"))
        self.columns = [*places, MARKERS, *self.measure.columns, sample]
        find_columns(path, self.columns)
        if {"gene", "log2"} <= set(keys):
            # Of these tools only CNVkit counts from 0.
            self.counts_from = 0

    def read(self, sink: Sink) -> None:
        path = self.file.path
        rows = self.tumours.labelled(whole_table(path, self.columns, sink, self.has_header))
        if not len(rows):
            raise InputError(path, "the table has no segments. Even a quiet tumour has some.")
        require_cells(path, rows, ["chrom", "start", "end"])
        is_backwards = pc.or_(pc.less(rows["start"], 0), pc.less(rows["end"], rows["start"]))
        refuse(path, rows, is_backwards, "the segment's start is negative, or after its end.")
        labels = rows["sample_label"].unique().to_pylist()
        rows = with_columns(
            rows,
            contig=rows["chrom"],
            chrom=builds.chromosomes(rows["chrom"]),
            start_pos=np.maximum(rows["start"].to_numpy() - self.counts_from, 0),
            end_pos=rows["end"],
            value=self.measure.level(rows),
            n_markers=pc.round(rows["n_markers"]),
            scale=pa.repeat(pa.scalar(self.scale, pa.string()), len(rows)),
        )
        rows = keep_rows(rows, rows["chrom"].is_valid(), sink, UNPLACED, "contig")
        rows = keep_rows(rows, rows["value"].is_valid(), sink, NO_VALUE, "contig")
        if not len(rows):
            raise InputError(path, "no segment has a value and lies on chromosome 1 to 22, X or Y.")
        sink.write("raw.segment_rows", self._on_our_build(rows, sink))
        self.tumours.write(sink, labels)

    def _on_our_build(self, rows: pa.Table, sink: Sink) -> pa.Table:
        start, end = rows["start_pos"].to_numpy(), rows["end_pos"].to_numpy()
        last = np.where(end % _BIN_EDGE == 0, np.maximum(start + 1, end - _MAX_BIN), end)
        places = with_columns(rows.select(["chrom", "line"]), position=last)
        build = builds.build_of_places(self.file, places, self.stated_build)
        end = np.minimum(end, builds.chromosome_ends(rows["chrom"], build))
        if build == build_of(self.file):
            return with_columns(rows, end_pos=end, is_lifted=np.zeros(len(rows), bool))
        lifter = builds.Lifter(self.file)
        stretches = zip(rows["chrom"].to_pylist(), (start + 1).tolist(), end.tolist(), strict=True)
        first, last = np.array([lifter.stretch(*stretch) or (0, 0) for stretch in stretches]).T
        builds.require_most_lifted(self.file, first > 0)
        rows = with_columns(rows, start_pos=first - 1, end_pos=last, is_lifted=first > 0)
        return keep_rows(rows, rows["is_lifted"], sink, UNLIFTED, "contig")
