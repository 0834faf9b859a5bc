"""How much each gene is studied: NCBI's gene2pubmed, or a table of counts."""

import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneColumns,
    GeneTable,
    chosen_genes,
    gene_places,
    headers_among,
    named_gene,
)
from oncomart.warehouse.readers.genes.rows import HUMAN_TAXON, counted, keep, with_blanks
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, peek, with_options

TAXON = Column("taxon", ("tax_id",), "id", required=False)
PAPER = Column("pubmed_id", ("PubMed_ID", "PMID"), "integer")
COUNT_HEADERS = (
    *("publications", "publication_count", "n_publications", "pubmed_count"),
    *("papers", "n_papers", "count", "n"),
)


def check(file: InputFile) -> GeneTable:
    start = peek(file.path, (*GENE_HEADERS, *PAPER.headers, *COUNT_HEADERS))
    header = start.header
    gene = next(iter(chosen_genes(file)), None) or named_gene(header)
    if gene is None:
        has_header = not any(map(str.isdigit, header))
        places = gene_places(start.rows if has_header else [header, *start.rows])
        if len(places) != 1 or not (has_header or len(header) == 2):
            problem = "no header says which column holds the genes and which the counts"
            raise InputError(file.path, f"{problem}. Add the header `gene,publications`")
        if not has_header:
            counts = [Column("publications", kind="integer")]
            places.append(1 - places[0])
            return GeneTable(file.path, [GeneColumns("1")], counts, False, places).check()
        gene = GeneColumns(header[places[0]])
    if headers_among(header, PAPER.headers):
        return GeneTable(file.path, [gene], (PAPER, TAXON)).check()
    others = [name for name in header if name and name not in gene.headers]
    count = Column("publications", others if len(others) == 1 else COUNT_HEADERS, "integer")
    return GeneTable(file.path, [gene], with_options([count], file.options)).check()


def read(file: InputFile, sink: Sink) -> None:
    table, n_kept = check(file), 0
    for batch in counted(file, sink, table.batches(sink)):
        if PAPER in table.others:
            is_human = pc.equal(batch["taxon"].fill_null(HUMAN_TAXON), HUMAN_TAXON)
            batch = keep(batch, is_human, sink, "not a human gene")
            batch = keep(batch, batch["pubmed_id"].is_valid(), sink, "no publication given")
        else:
            batch = keep(batch, batch["publications"].is_valid(), sink, "no count given")
            if (at := pc.index(pc.less(batch["publications"], 0), True).as_py()) >= 0:
                problem = "the count is negative. Leave the cell blank if it is unknown"
                raise InputError(file.path, problem, batch["line"][at].as_py())
        n_kept += len(batch)
        sink.write("raw.publication_rows", with_blanks(batch, "pubmed_id", "publications"))
    if n_kept == 0:
        problem = f"no row gives publications of a human gene (tax_id {HUMAN_TAXON})"
        raise InputError(file.path, f"{problem}. Name NCBI's whole gene2pubmed, or its human rows")


ROLES = (
    Role(
        "genes.publications",
        "gene2pubmed, to measure study bias",
        writes=("raw.publication_rows",),
        read=read,
        check=check,
        options=texts("gene", "publications"),
        signatures=[
            Signature(
                "Publications of genes",
                [When(header=[["GeneID"], ["PubMed_ID"]]), When(name="^publication(s|counts)$")],
                rank=66,
            ),
        ],
    ),
)
