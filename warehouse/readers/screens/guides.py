"""Log fold changes of guides in replicates: the one screens file that can reach gigabytes."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When
from oncomart.warehouse.readers.screens import matrices
from oncomart.warehouse.readers.screens.axes import Axes, find_axes, line_axis, mostly_match
from oncomart.warehouse.readers.screens.blocks import as_lists, checksums, turned

GUIDE_SEQUENCE = re.compile(r"[ACGT]{17,}", re.IGNORECASE)

_Block = tuple[list[str], np.ndarray]


def check(file: InputFile) -> Axes:
    axes = find_axes(file)
    if not mostly_match(GUIDE_SEQUENCE, axes.columns):
        axes.refuse_repeated_columns("replicate")
    return axes


def read(file: InputFile, sink: Sink) -> None:
    axes = check(file)
    axes.count_remarks(sink)
    if mostly_match(GUIDE_SEQUENCE, axes.columns):
        _write_guides(file, sink, _from_columns(axes, sink), " (columns)")
    else:
        _write_guides(file, sink, _from_rows(axes, sink), "")


def _from_rows(axes: Axes, sink: Sink) -> Iterator[_Block]:
    replicates = line_axis(axes.columns, axes.column_numbers, lines_in_rows=False)
    sink.write("raw.matrix_lines", replicates)
    for guides, block in axes.blocks(sink):
        sink.count(len(guides))
        yield guides, block.values


def _from_columns(axes: Axes, sink: Sink) -> Iterator[_Block]:
    """Chronos's layout. Unlike DepMap's, it has to be held in memory to be turned."""
    names, blocks = zip(*axes.blocks(sink), strict=True)
    numbers = [number for block in blocks for number in block.lines]
    sink.count(len(numbers))
    sink.write("raw.matrix_lines", line_axis([*chain(*names)], numbers, lines_in_rows=True))
    guides = iter(axes.columns)
    for values in turned([block.values for block in blocks]):
        yield [*islice(guides, len(values))], values


def _write_guides(file: InputFile, sink: Sink, blocks: Iterable[_Block], unit: str) -> None:
    seen: dict[str, int] = {}
    for guides, values in blocks:
        kept = []
        is_empty = np.asarray(np.isnan(values).all(axis=1))
        for row, (guide, checksum) in enumerate(zip(guides, checksums(values), strict=True)):
            if not guide:
                sink.drop(f"no guide named{unit}", 1, "")
            elif is_empty[row]:
                sink.drop(f"guide with no value{unit}", 1, guide)
            elif guide not in seen:
                seen[guide] = checksum
                kept.append(row)
            elif seen[guide] == checksum:
                # A library lists a guide once for each gene that it targets.
                sink.drop(f"guide repeated with the same values{unit}", 1, guide)
            else:
                problem = f"the guide {guide!r} is there twice with different values. Remove one"
                raise InputError(file.path, problem)
        lfcs = as_lists(values if len(kept) == len(guides) else values[kept])
        names = pa.array([guides[row] for row in kept], pa.string())
        sink.write("raw.guide_lfcs", pa.table({"guide": names, "lfcs": lfcs}))


ROLES = (
    Role(
        "screens.guide_lfc",
        "log fold changes, for agreement between guides",
        writes=("raw.guide_lfcs", "raw.matrix_lines"),
        read=read,
        check=check,
        options=matrices.MATRIX_OPTIONS,
        needs=("screens.guide_map", "screens.replicate_map"),
        signatures=[
            Signature(
                "Log fold changes of guides",
                [When(name="logfoldchange|guidelfc|^lfc$", matrix=True)],
                rank=47,
            ),
        ],
    ),
)
