"""The roles that say what was sequenced: each panel's genes, and each sample's panel."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneTable,
    chosen_genes,
    headers_among,
    listed_gene,
)
from oncomart.warehouse.readers.genomes import bed
from oncomart.warehouse.readers.genomes.assembly import Placer, chromosome_named
from oncomart.warehouse.readers.genomes.lines import first_lines
from oncomart.warehouse.readers.genomes.portal import read_fields
from oncomart.warehouse.readers.genomes.samples import (
    PANEL_HEADERS,
    SAMPLE_HEADERS,
    one_row_each,
    sample_name,
)
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, find_columns, peek

PANEL_ROWS = pa.schema(
    {
        "panel": pa.string(),
        "gene_label": pa.string(),
        "chrom": pa.string(),
        "start_pos": pa.int64(),
        "end_pos": pa.int64(),
    }
)
_GENE_LIST = r'^\W{0,2}gene_list"?\s*:'
_EXTENSIONS = re.compile(r"(\.(bed|csv|tsv|txt|list|xlsx|parquet|gz|bgz|bz2|xz|zip))+$", re.I)
# cBioPortal heads each column of its matrix with the ID of a profile.
_MATRIX_HEADERS = ("mutations", *PANEL_HEADERS)


class _Uncounted:
    """A sink for a caller that keeps no account of rows."""

    def write(self, table: str, rows: object) -> None: ...

    def count(self, n_rows: int) -> None: ...

    def drop(self, reason: str, n_rows: int, example: str) -> None: ...


def panel_rows(file: InputFile, sink: Sink | None = None) -> pa.Table:
    """A panel file's genes as `gene_label`, or its regions as 0-based, half-open intervals."""
    sink, lines = sink or _Uncounted(), first_lines(file.path)["text"].to_pylist()
    if any(re.match(_GENE_LIST, line) for line in lines):
        rows = _from_portal(file.path, sink)
    elif table := _table_with_gene_column(file):
        rows = _from_table(table, sink)
    elif any(map(_is_region, lines)):
        rows = _from_regions(file, sink)
    else:
        rows = _from_table(GeneTable.by_content(file.path, 1), sink)
    own_name, given_name = _EXTENSIONS.sub("", file.path.name), file.options.get("name")
    named = [row | {"panel": given_name or row.get("panel") or own_name} for row in rows]
    if not named:
        raise InputError(file.path, "the panel has no genes. List them, one to a line.")
    return pa.Table.from_pylist(named, PANEL_ROWS)


def read_panels(file: InputFile, sink: Sink) -> None:
    sink.write("raw.panel_rows", panel_rows(file, sink))


def check_panel_matrix(file: InputFile) -> object:
    return find_columns(file.path, _matrix_columns(file))


def read_panel_matrix(file: InputFile, sink: Sink) -> None:
    rows = list(one_row_each(file.path, _matrix_columns(file), sink))
    sink.write("raw.sample_panels", pa.Table.from_pylist(rows))


def sequenced_samples(file: InputFile) -> list[str]:
    """The samples of a cBioPortal case list."""
    listed = read_fields(file.path).get("case_list_ids", "")
    names = [sample_name(name.strip()) for name in listed.split("\t") if name.strip()]
    if not names:
        problem = "it is not a case list. That has a line `case_list_ids:`, then the samples"
        raise InputError(file.path, f"{problem} with tabs between them.")
    return names


def read_sequenced(file: InputFile, sink: Sink) -> None:
    names = sequenced_samples(file)
    sink.count(len(names))
    sink.write("raw.sequenced_samples", pa.table({"sample_id": names}))


def _matrix_columns(file: InputFile) -> list[Column]:
    panel = (file.options["panel"],) if "panel" in file.options else _MATRIX_HEADERS
    return [Column("sample_id", SAMPLE_HEADERS), Column("panel", panel, "id")]


def _from_portal(path: Path, sink: Sink) -> Iterator[dict]:
    fields = read_fields(path)
    genes = re.findall(r'[^\s,;"]+', fields.get("gene_list", ""))
    sink.count(len(genes))
    return ({"panel": fields.get("stable_id"), "gene_label": gene} for gene in genes)


def _is_region(line: str) -> bool:
    first, *others = re.split(r'[\s,;"]+', line.strip('" '))
    is_placed = len(others) > 1 and all(cell[:1].isdecimal() for cell in others[:2])
    return is_placed and chromosome_named(first) is not None


def _table_with_gene_column(file: InputFile) -> GeneTable | None:
    """A table of regions is read as regions, even if it also names their genes."""
    lines = first_lines(file.path)["text"].to_pylist()
    if "gene" not in file.options and any(map(_is_region, lines[:1])):
        return None
    start = peek(file.path, GENE_HEADERS)
    gene = next(iter(chosen_genes(file)), None) or listed_gene(start)
    has_panels = headers_among(start.header, PANEL_HEADERS)
    has_regions = all(headers_among(start.header, column.headers) for column in bed.COLUMNS[:3])
    if gene is None or (has_regions and not has_panels and "gene" not in file.options):
        return None
    return GeneTable(file.path, [gene], [Column("panel", PANEL_HEADERS, "id", required=False)])


def _from_table(table: GeneTable, sink: Sink) -> Iterator[dict]:
    for batch in table.batches(sink):
        sink.count(len(batch))
        for row in batch.to_pylist():
            if row["gene_label"] is None:
                sink.drop("the row names no gene", 1, f"line {row['line']}")
            else:
                yield row


def _from_regions(file: InputFile, sink: Sink) -> Iterator[dict]:
    placer = Placer(file, sink)
    for rows in bed.read_bed(file.path):
        sink.count(len(rows))
        yield from placer.place(rows, "end_pos").to_pylist()
    placer.require_some()


ROLES = (
    Role(
        "genomes.panels",
        "each gene panel's genes, as cBioPortal's file, a gene list or BED",
        writes=("raw.panel_rows",),
        read=read_panels,
        check=panel_rows,
        shape="list",
        options=texts("name", "gene"),
        signatures=[
            Signature("Gene panel (cBioPortal)", [When(text=_GENE_LIST)], rank=30),
            Signature("Gene panel", [When(name="panel", path=r"\.bed(\.gz)?$")], rank=30),
        ],
    ),
    Role(
        "genomes.panel_matrix",
        "which gene panel each sample had, if the sheet does not say",
        writes=("raw.sample_panels",),
        read=read_panel_matrix,
        check=check_panel_matrix,
        options=texts("panel"),
        signatures=[
            Signature(
                "Gene panel matrix",
                [When(name="matrix", header=[["SAMPLE_ID"], ["mutations"]])],
                rank=30,
            )
        ],
    ),
    Role(
        "genomes.sequenced",
        "cBioPortal's case list of the samples that were sequenced",
        writes=("raw.sequenced_samples",),
        read=read_sequenced,
        check=sequenced_samples,
        signatures=[
            Signature("Sequenced samples", [When(text=r"^stable_id:.*_sequenced\s*$")], rank=30)
        ],
    ),
)
