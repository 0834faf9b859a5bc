"""Notes on genes, and pairs of paralogs: shown beside the scores, and never features."""

import re

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes import properties
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneColumns,
    GeneTable,
    chosen_genes,
    has_row_numbers,
    named_gene,
    named_pair,
)
from oncomart.warehouse.readers.genes.rows import counted, with_blanks, with_constants
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, header_key, peek

_IDENTITY = re.compile(r"identi(ty|cal)|percid|pident|seqid|pctid")
# BioMart's `Human paralogue gene stable ID`, `hsapiens_paralog_associated_gene_name` and the like.
_PARALOG = re.compile(r"(?:human|hsapiens)?paralog(?:ue)?(?:associated)?(.*)")


def check_notes(file: InputFile) -> GeneTable:
    """A table of notes is laid out like one of properties."""
    return properties.check(file)


def read_notes(file: InputFile, sink: Sink) -> None:
    table, source = check_notes(file), file.path.name.partition(".")[0]
    for batch in counted(file, sink, table.batches(sink)):
        for place, column in enumerate(table.others, start=1):
            cells = batch.select(["gene_label"]).append_column("cell", batch[column.name])
            rows = with_constants(cells, source=source, note=column.headers[0], place=place)
            sink.write("raw.note_rows", rows)


def check_paralogs(file: InputFile) -> GeneTable:
    """Two columns of genes, and perhaps one of their sequence identity."""
    start = peek(file.path, (*GENE_HEADERS, "gene_a", "gene1", "symbol_a", "symbol_A1"))
    header = start.header[has_row_numbers(start) :]
    identity = [name for name in header if _IDENTITY.search(header_key(name))][:1]
    rest = [name for name in header if name not in identity]
    pair = chosen_genes(file) or named_pair(rest) or _gene_and_paralog(rest)
    if pair is None and identity and len(rest) > 1:
        pair = GeneColumns(rest[0]), GeneColumns(rest[1])
    if len(pair or header) < 2:
        raise InputError(file.path, "paralogs come in pairs: give two columns of genes")
    if pair:
        others = [Column("identity", (name,), "number") for name in identity]
        return GeneTable(file.path, pair, others).check()
    return GeneTable.by_content(file.path, n_genes=2).check()


def read_paralogs(file: InputFile, sink: Sink) -> None:
    for batch in counted(file, sink, check_paralogs(file).batches(sink)):
        sink.write("raw.paralog_rows", with_blanks(batch, "identity"))


def _gene_and_paralog(header: list[str]) -> tuple[GeneColumns, GeneColumns] | None:
    found = {name: _PARALOG.fullmatch(header_key(name)) for name in header}
    plain = {match[1] or "gene": name for name, match in found.items() if match}
    gene, paralog = named_gene(header), named_gene(list(plain))
    if not gene or not paralog:
        return None
    symbol = plain[paralog.symbol] if paralog.symbol else None
    return gene, GeneColumns(symbol, tuple(plain[name] for name in paralog.ids))


ROLES = (
    Role(
        "gene_notes",
        "tables with a row per gene, to show beside its scores (oncomart fetch notes DIR)",
        writes=("raw.note_rows",),
        read=read_notes,
        check=check_notes,
        needs=("gene_names",),
        shape="list",
        options=texts("id") | {"columns": "list", "exclude": "list"},
        signatures=[
            Signature(
                "Target development levels (Pharos)",
                [
                    When(
                        header=[
                            ["Gene name", "Symbol", "Gene"],
                            ["idgTDL", "TDL", "Target Development Level"],
                        ]
                    )
                ],
                rank=58,
                options={"columns": ["idgTDL", "TDL", "Target Development Level"]},
            ),
            Signature(
                "The druggable genome",
                [When(header=[["druggability_tier"]])],
                rank=58,
                options={"columns": ["druggability_tier", "small_mol_druggable", "bio_druggable"]},
            ),
            Signature("Notes on genes", [When(name="^genenotes")], rank=58),
        ],
    ),
    Role(
        "screens.paralogs",
        "pairs of paralogs, to test as biomarkers",
        writes=("raw.paralog_rows",),
        read=read_paralogs,
        check=check_paralogs,
        options=texts("gene", "partner"),
        signatures=[
            Signature(
                "Paralogs",
                [
                    When(name="paralog", text=r"\A[^\n]*[\t,;]"),
                    When(
                        header=[
                            [
                                "Human paralogue associated gene name",
                                "Human paralogue gene stable ID",
                            ]
                        ]
                    ),
                ],
                rank=56,
            ),
        ],
    ),
)
