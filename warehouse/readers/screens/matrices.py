"""Gene effects and omics: lines x genes or genes x lines, written as one list per gene."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.axes import Axes, find_axes, line_axis, mostly_match
from oncomart.warehouse.readers.screens.blocks import as_lists, checksums, turned
from oncomart.warehouse.readers.tables import MatrixBlock
from oncomart.warehouse.readers.tables.cells import CellError, convert
from oncomart.warehouse.readers.tables.columns import SUMMARY

# A DepMap model or screen, a Sanger model, or a CCLE name such as A673_BONE.
PUBLIC_LINE = re.compile(r"ACH-\d+|SC-\d+\.\w+|SIDM\d+|[A-Z0-9]+_[A-Z_]{4,}")
# What the option `kind` may say of a matrix; `staging.matrix_verdicts` acts on it.
KINDS = {
    "screens.expression": ("scaled", "tpm"),
    "screens.copy_number": ("scaled", "log2_ratio", "absolute"),
}


def check(file: InputFile) -> Axes:
    kinds = KINDS.get(file.role, ("scaled", "reversed"))
    if (kind := file.options.get("kind", "scaled")) not in kinds:
        raise InputError(
            file.path, f"`{kind}` is no `kind` of `{file.role}`. {suggestion(kind, kinds)}"
        )
    axes = find_axes(file)
    if mostly_match(PUBLIC_LINE, axes.columns):
        axes.refuse_repeated_columns("cell line")
    return axes


def read(file: InputFile, sink: Sink) -> None:
    axes = check(file)
    axes.count_remarks(sink)
    if "kind" in file.options:
        sink.write("raw.matrix_kinds", pa.table({"kind": [file.options["kind"]]}))
    rows, row_numbers, blocks = _default_rows(axes, sink)
    # Users' own line names cannot be told from gene symbols without HGNC. Such a matrix is
    # written both ways round, and `staging.matrix_gene_matches` keeps the right one.
    columns = axes.columns
    in_rows, in_columns = mostly_match(PUBLIC_LINE, rows), mostly_match(PUBLIC_LINE, columns)
    if in_rows or not in_columns:
        sink.write("raw.matrix_lines", line_axis(rows, row_numbers, lines_in_rows=True))
        _write_genes(sink, columns, turned(blocks), lines_in_rows=True)
    if in_columns or not in_rows:
        sink.write("raw.matrix_lines", line_axis(columns, axes.column_numbers, lines_in_rows=False))
        _write_genes(sink, rows, blocks, lines_in_rows=False)


def _default_rows(axes: Axes, sink: Sink) -> tuple[list[str], list[int], list[np.ndarray]]:
    """The names, file lines and values of the rows, less a line's further omics profiles."""
    rows: list[str] = []
    numbers: list[int] = []
    blocks = []
    for names, block in axes.blocks(sink):
        sink.count(len(names))
        keep = _is_default(axes, block)
        reason = "not the line's default omics profile"
        sink.drop(reason, int((~keep).sum()), names[keep.argmin()])
        is_note = keep & pc.match_substring_regex(pa.array(names), SUMMARY).to_numpy(False)
        sink.drop("total or note", int(is_note.sum()), names[is_note.argmax()])
        keep = keep & ~is_note
        rows += compress(names, keep)
        numbers += block.lines[keep].tolist()
        blocks.append(block.values[keep])
    if not rows:
        raise InputError(
            axes.path, "no row has Yes under IsDefaultEntryForModel, or all are totals"
        )
    return rows, numbers, blocks


def _is_default(axes: Axes, block: MatrixBlock) -> np.ndarray:
    places = headers.places(block.labels.column_names, headers.IS_DEFAULT)
    if not places:
        return np.ones(len(block.lines), dtype=bool)
    try:
        flags = convert(block.labels.column(places[0]).combine_chunks(), "flag")
    except CellError as error:
        problem = f"in column 'IsDefaultEntryForModel', {error.problem}"
        raise InputError(axes.path, problem, int(block.lines[error.index])) from None
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def _write_genes(
    sink: Sink, labels: Sequence[str], blocks: Iterable[np.ndarray], lines_in_rows: bool
) -> None:
    start = 0
    for values in blocks:
        stop = start + len(values)
        genes = {
            "lines_in_rows": np.full(len(values), lines_in_rows),
            "gene_position": np.arange(start, stop),
            "gene_label": pa.array(labels[start:stop], pa.string()),
            "n_measured": (~np.isnan(values)).sum(axis=1),
            "checksum": pa.array(checksums(values), pa.int64()),
            "measurements": as_lists(values),
        }
        sink.write("raw.matrix_genes", pa.table(genes))
        start = stop
