"""A table of read counts: MAGeCK's, DepMap's, or Chronos's with guides in columns."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.counts.guides import (
    GENE,
    GUIDE,
    LIBRARY,
    PLACE,
    SEQUENCE,
    annotate,
    keyed_as,
    read_library,
)
from oncomart.warehouse.readers.counts.samples import describe, read_sheet
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.axes import NO_ROWS
from oncomart.warehouse.readers.screens.blocks import as_lists
from oncomart.warehouse.readers.tables import MISSING_WORDS, MatrixBlock, peek, read_matrix

_KNOWN = (*GUIDE, *GENE)
NO_SAMPLES = (
    *(name for column in LIBRARY for name in column.spellings),
    *("", "Unnamed: 0", "strand", "end", "total", "sum"),
    *("nAlignments", "DropReason", "Construct IDs", "Row Barcode IDs"),
)
GUIDES_PER_BATCH = 8192


@dataclass(frozen=True)
class Counts:
    guides: pd.DataFrame
    samples: list[str]
    values: np.ndarray
    """Guides x samples."""
    left_out: list[str]
    is_turned: bool


def check(file: InputFile) -> None:
    sheet, library = read_sheet(file), read_library(file)
    counts = _read_table(file, sheet, library, n_blocks=1)
    if not counts.is_turned:
        describe(file, sheet, counts.samples)


def read(file: InputFile, sink: Sink) -> None:
    sheet, library = read_sheet(file), read_library(file)
    counts = _read_table(file, sheet, library)
    of_guides, of_samples = (" (columns)", "") if counts.is_turned else ("", " (columns)")
    sink.count(len(counts.samples if counts.is_turned else counts.guides))
    samples = describe(file, sheet, counts.samples)
    if unlisted := [*counts.left_out, *samples["sample"][~samples["is_listed"]]]:
        sink.drop(f"not in the sample sheet{of_samples}", len(unlisted), unlisted[0])
    sink.write("raw.count_samples", samples.reset_index(names="position"))

    _refuse_clashes(file, counts)
    guides, genes = annotate(file, counts.guides, library)
    if genes.empty:
        raise InputError(file.path, "none of its guides has a gene")
    names = guides["guide"]
    is_unnamed, is_repeated = names.isna(), names.duplicated() & names.notna()
    faults = {"no guide named": is_unnamed, "guide repeated with the same counts": is_repeated}
    for reason, is_faulty in faults.items():
        if is_faulty.any():
            sink.drop(reason + of_guides, int(is_faulty.sum()), names[is_faulty].fillna("").iloc[0])
    kept = guides[~is_unnamed & ~is_repeated]
    sink.write("raw.count_guide_genes", genes)
    for first in range(0, len(kept), GUIDES_PER_BATCH):
        rows = kept.iloc[first : first + GUIDES_PER_BATCH]
        table = pa.Table.from_pandas(rows, preserve_index=False)
        reads = as_lists(counts.values[rows.index])
        sink.write("raw.count_guides", table.append_column("counts", reads))


def _read_table(
    file: InputFile,
    sheet: pd.DataFrame | None,
    library: pd.DataFrame | None,
    n_blocks: int | None = None,
) -> Counts:
    known = (*_KNOWN, *(file.options[key] for key in ("guide", "gene") if key in file.options))
    header = peek(file.path, known).header
    names = pd.Index(header)
    is_turned = library is not None and names.isin(keyed_as(library, names)["guide"]).mean() > 0.5
    # A sample may be called `pool` or `start`, as columns of labels are.
    samples = file.options.get("reference", ()) if sheet is None else sheet["sample"]
    others = names.where(~names.isin(samples), "a sample").tolist()
    places = {"guide": 0} if is_turned else _label_places(file, others, library is not None)
    labels = {*places.values(), *headers.places(others, NO_SAMPLES)}
    left_out = []
    if sheet is not None and not is_turned:
        # Such a column may hold anything, so it is not read as numbers.
        unlisted = sorted(set(np.flatnonzero(~names.isin(sheet["sample"])).tolist()) - labels)
        describe(file, sheet, _samples(file, names.delete(list(labels))))
        left_out, labels = names[unlisted].tolist(), labels.union(unlisted)
    label_places, columns = sorted(labels), names.delete(list(labels))

    blocks = []
    for block in islice(read_matrix(file.path, label_places, known), n_blocks):
        _refuse_other_numbers(file, block, columns)
        blocks.append(block)
    if not blocks:
        raise InputError(file.path, NO_ROWS)
    cells = pa.concat_tables([block.labels for block in blocks])
    rows = pd.DataFrame(
        {key: cells[label_places.index(at)].to_pandas() for key, at in places.items()}
    )
    values = np.concatenate([block.values for block in blocks])
    if is_turned:
        guides = pd.DataFrame({"guide": columns, "gene_label": None})
        return Counts(guides, _samples(file, pd.Index(rows["guide"])), values.T, [], True)
    genes = rows.get("gene", pd.Series(index=rows.index, dtype="str"))
    rows["gene_label"] = genes.mask(genes.str.lower().isin(MISSING_WORDS))
    rows["position"] = pd.to_numeric(rows.get("position"), errors="coerce")
    return Counts(rows, _samples(file, columns), values, left_out, False)


def _label_places(file: InputFile, header: list[str], has_library: bool) -> dict[str, int]:
    places = {}
    spellings = {"guide": (*GUIDE, "", "Unnamed: 0"), "gene": GENE}
    for key, usual in (spellings | {c.name: c.spellings for c in PLACE}).items():
        if found := headers.places(header, [file.options[key]] if key in file.options else usual):
            places[key] = found[0]
        elif key in file.options:
            name = file.options[key]
            raise InputError(file.path, f"there is no column {name!r}. {suggestion(name, header)}")
    if "guide" not in places:
        raise InputError(file.path, "no column is called `sgRNA`. Name it with the option `guide`")
    if "gene" not in places and not has_library:
        problem = "no column is called `gene`. Name it with the option `gene`, or give a `library`"
        raise InputError(file.path, problem)
    return places


def _samples(file: InputFile, names: pd.Index) -> list[str]:
    if names.empty:
        raise InputError(file.path, "there is no column of counts")
    if names.has_duplicates:
        name = names[names.duplicated()][0]
        raise InputError(file.path, f"the sample {name!r} is there twice. Remove or rename one")
    return names.tolist()


def _refuse_other_numbers(file: InputFile, block: MatrixBlock, columns: pd.Index) -> None:
    for faulty, problem in (
        (block.values < 0, "a negative count. Are these log fold changes?"),
        (block.values % 1 > 0, "a fraction. Are these normalised counts?"),
    ):
        for row, column in np.argwhere(faulty)[:1]:
            cell = f"in column {columns[column]!r}, {block.values[row, column]:g}"
            advice = "Give the reads as they were counted"
            raise InputError(file.path, f"{cell} is {problem} {advice}", int(block.lines[row]))


def _refuse_clashes(file: InputFile, counts: Counts) -> None:
    names = counts.guides["guide"].dropna()
    repeated = names[names.duplicated(keep=False)]
    rows = pd.DataFrame(counts.values[repeated.index]).assign(guide=repeated.to_numpy())
    distinct = rows.drop_duplicates()["guide"]
    for name in distinct[distinct.duplicated()][:1]:
        problem = f"the guide {name!r} is there twice with different counts. Rename or remove one"
        raise InputError(file.path, problem)


ROLES = (
    Role(
        "screens.read_counts",
        "guide counts of your own screens, in place of gene_effect or beside it",
        writes=("raw.count_guides", "raw.count_guide_genes", "raw.count_samples"),
        read=read,
        check=check,
        shape="list",
        options=texts("guide", "gene", "line")
        | {
            "samples": "file",
            "library": "file",
            "guide_map": "file",
            "replicate_map": "file",
            "reference": "list",
            "control": "list",
            "control_guides": "list",
        },
        signatures=[
            Signature(
                "Read counts of guides",
                [
                    When(
                        header=[
                            ["sgRNA", "guide", "guide_id", "sgRNA_id", "gRNA", *SEQUENCE],
                            ["gene", "gene_symbol"],
                        ],
                        counts=True,
                    ),
                    When(header=[["Construct IDs", "Row Barcode IDs"]], counts=True),
                    When(
                        name="count", header=[["sgRNA", "guide", "Construct Barcode"]], counts=True
                    ),
                    When(name="readcounts", counts=True),
                ],
                rank=30,
            ),
        ],
    ),
)
