"""Ohnologs, as OHNOLOGS' table of pairs or a plain list of genes."""

from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    PAIR_HEADERS,
    GeneTable,
    chosen_genes,
    gene_places,
    listed_gene,
    named_pair,
)
from oncomart.warehouse.readers.genes.rows import counted, with_blanks, with_constants
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import peek


def check(file: InputFile) -> GeneTable:
    if chosen := chosen_genes(file):
        return GeneTable(file.path, chosen)
    start = peek(file.path, (*GENE_HEADERS, *PAIR_HEADERS))
    if pair := named_pair(start.header):
        return GeneTable(file.path, pair).check()
    if gene := listed_gene(start):
        return GeneTable(file.path, [gene]).check()
    is_paired = len(gene_places(peek(file.path, header=False).rows)) == 2
    return GeneTable.by_content(file.path, n_genes=1 + is_paired).check()


def read(file: InputFile, sink: Sink) -> None:
    table = check(file)
    for batch in counted(file, sink, table.batches()):
        if len(table.genes) == 1:
            batch = batch.rename_columns({"gene_label": "gene_label_1"})
            batch = with_blanks(batch, "gene_label_2")
        sink.write("raw.ohnolog_rows", with_constants(batch, stringency=file.name))


ROLES = (
    Role(
        "genes.ohnologs",
        "genes kept from the whole-genome duplications",
        writes=("raw.ohnolog_rows",),
        read=read,
        check=check,
        shape="named",
        options=texts("gene", "partner"),
        gives_features=True,
        signatures=[
            Signature(
                "Strict ohnologs",
                [When(name="strict", header=[["Ohno1"], ["Ohno2"]]), When(name="ohnolog.*strict")],
                rank=64,
                key="strict",
            ),
            Signature(
                "Intermediate ohnologs",
                [
                    When(name="intermediate", header=[["Ohno1"], ["Ohno2"]]),
                    When(name="ohnolog.*intermediate"),
                ],
                rank=64,
                key="intermediate",
            ),
            Signature(
                "Relaxed ohnologs",
                [
                    When(name="relaxed", header=[["Ohno1"], ["Ohno2"]]),
                    When(name="ohnolog.*relaxed"),
                ],
                rank=64,
                key="relaxed",
            ),
            Signature(
                "Ohnologs", [When(header=[["Ohno1"], ["Ohno2"]]), When(name="ohnolog")], rank=64
            ),
        ],
    ),
)
