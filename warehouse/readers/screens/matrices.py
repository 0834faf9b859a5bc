"""Gene effects and omics: lines x genes or genes x lines, written as one list per gene."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Options, Role, Signature, When, texts
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.axes import Axes, find_axes, line_axis, mostly_match
from oncomart.warehouse.readers.screens.blocks import as_lists, checksums, turned
from oncomart.warehouse.readers.tables import MatrixBlock
from oncomart.warehouse.readers.tables.cells import CellError, convert
from oncomart.warehouse.readers.tables.columns import SUMMARY

# A DepMap model or screen, a Sanger model, or a CCLE name such as A673_BONE.
PUBLIC_LINE = re.compile(r"ACH-\d+|SC-\d+\.\w+|SIDM\d+|[A-Z0-9]+_[A-Z_]{4,}")
# What the option `kind` may say of a matrix; `intermediate.matrix_verdicts` acts on it.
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
    # written both ways round, and `intermediate.matrix_gene_matches` keeps the right one.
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


MATRIX_TABLES = ("raw.matrix_genes", "raw.matrix_lines", "raw.matrix_kinds")
MATRIX_OPTIONS: Options = {"id": "text", "exclude": "list", "missing": "list"}
MEASURE_OPTIONS = MATRIX_OPTIONS | texts("kind")

ROLES = (
    Role(
        "screens.gene_effect",
        "the CRISPR gene effects to score",
        writes=MATRIX_TABLES,
        read=read,
        check=check,
        is_required=True,
        options=MEASURE_OPTIONS,
        instead="screens.read_counts",
        signatures=[
            Signature(
                "DepMap gene effects by screen",
                [When(name="^screengeneeffect", matrix=True)],
                rank=46,
            ),
            Signature(
                "Avana gene effects",
                [When(name="^(achilles|avana)geneeffect$", matrix=True)],
                rank=46,
            ),
            Signature(
                "Avana gene effects by another method",
                [When(name="^(achilles|avana)(naive)?geneeffect", matrix=True)],
                rank=46,
            ),
            Signature(
                "DepMap gene effects merged over libraries",
                [When(name="^crisprgeneeffect", matrix=True)],
                rank=46,
            ),
            Signature("Gene effects", [When(name="geneeffect", matrix=True)], rank=46),
        ],
    ),
    Role(
        "screens.second_crispr",
        "an independent screen, for agreement with it",
        writes=MATRIX_TABLES,
        read=read,
        check=check,
        options=MEASURE_OPTIONS,
        signatures=[
            Signature(
                "Project Score gene effects",
                [When(path="project[-_ ]?score|(^|/)sanger", name="geneeffects?$", matrix=True)],
                rank=10,
            ),
            Signature(
                "Sanger (KY library) gene effects",
                [When(name="^(ky(naive)?geneeffect|secondcrispr)", matrix=True)],
                rank=10,
            ),
        ],
    ),
    Role(
        "screens.rnai",
        "RNAi scores, for agreement with them",
        writes=MATRIX_TABLES,
        read=read,
        check=check,
        options=MEASURE_OPTIONS,
        signatures=[
            Signature(
                "DEMETER2 RNAi scores",
                [When(name="^d2combinedgenedepscores", matrix=True)],
                rank=11,
            ),
            Signature(
                "RNAi scores",
                [
                    When(
                        name="^d2[a-z]*genedepscores|^rnai|rnai(scores|geneeffects?)?$", matrix=True
                    )
                ],
                rank=11,
            ),
        ],
    ),
    Role(
        "screens.expression",
        "expression, for predictability",
        writes=MATRIX_TABLES,
        read=read,
        check=check,
        options=MEASURE_OPTIONS,
        signatures=[
            Signature(
                "Expression of protein-coding genes",
                [
                    When(
                        name="^omicsexpression(proteincodinggenestpmlogp1|tpmlogp1humanproteincodinggenes)$",
                        matrix=True,
                    ),
                    When(name="^ccleexpression$", matrix=True),
                ],
                rank=52,
            ),
            Signature("Expression", [When(name="expression", matrix=True)], rank=52),
        ],
    ),
    Role(
        "screens.copy_number",
        "copy number, for predictability",
        writes=MATRIX_TABLES,
        read=read,
        check=check,
        options=MEASURE_OPTIONS,
        signatures=[
            Signature(
                "Copy number of genes",
                [When(name="^(omicscngene(wgs)?|cclegenecn)$", matrix=True)],
                rank=53,
            ),
            Signature("Copy number", [When(name="cngene|genecn|copynumber", matrix=True)], rank=53),
        ],
    ),
)
