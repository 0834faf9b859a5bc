"""Ohnologs, as OHNOLOGS' table of pairs or a plain list of genes."""

from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneTable,
    has_row_numbers,
    listed_gene,
    named_pair,
)
from oncomart.warehouse.readers.genes.rows import counted, with_blanks, with_constants
from oncomart.warehouse.readers.tables import peek


def check(file: InputFile) -> GeneTable:
    start = peek(file.path, (*GENE_HEADERS, "Ohno1", "Ohno2"))
    if pair := named_pair(start.header):
        return GeneTable(file.path, pair).check()
    if gene := listed_gene(start):
        return GeneTable(file.path, [gene]).check()
    # A number beside a symbol is a score or a family, not the NCBI ID of a partner.
    first, *others = [start.header, *start.rows][-1][has_row_numbers(start) :]
    is_paired = bool(others) and first[:1].isdigit() == others[0][:1].isdigit()
    return GeneTable.by_position(file.path, n_genes=1 + is_paired).check()


def read(file: InputFile, sink: Sink) -> None:
    table = check(file)
    for batch in counted(file, sink, table.batches()):
        if len(table.genes) == 1:
            batch = batch.rename_columns({"gene_label": "gene_label_1"})
            batch = with_blanks(batch, "gene_label_2")
        sink.write("raw.ohnolog_rows", with_constants(batch, stringency=file.name))
