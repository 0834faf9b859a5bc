"""Interaction networks: BioGRID's tab2 and tab3 files, or any list of edges."""

import re

import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    PAIR_HEADERS,
    GeneColumns,
    GeneTable,
    chosen_genes,
    headers_among,
    named_pair,
)
from oncomart.warehouse.readers.genes.rows import HUMAN_TAXON, counted, keep, with_constants
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, peek

BIOGRID_GENES = [
    GeneColumns(f"Official Symbol Interactor {side}", (f"Entrez Gene Interactor {side}",))
    for side in "AB"
]
BIOGRID_COLUMNS = [
    Column("system_type", ("Experimental System Type",)),
    *(
        Column(
            f"organism_{side}",
            (f"Organism ID Interactor {side}", f"Organism Interactor {side}"),
            "id",
        )
        for side in "AB"
    ),
]
_BIOGRID_HEADERS = [header for gene in BIOGRID_GENES for header in gene.headers]
# Files that name proteins or hide the genes among other IDs, by how their rows begin.
_OTHER_FORMATS = {
    r"(entrez gene/locuslink|uniprotkb|intact|biogrid):": "this is PSI-MITAB, which is not read. "
    "Download BioGRID's tab3 file (BIOGRID-ORGANISM-*.tab3.zip), or list the edges by gene",
    r"\d+\.ENSP\d": "this is STRING's file of links, which names proteins and not genes. Map them "
    "to symbols with STRING's protein.info file, or download BioGRID's tab3 file",
}


def check(file: InputFile) -> GeneTable:
    if chosen := chosen_genes(file):
        if len(chosen) != 2:
            raise InputError(file.path, "give both of the options `gene` and `partner`, or neither")
        return GeneTable(file.path, chosen)
    start = peek(file.path, (*_BIOGRID_HEADERS, *PAIR_HEADERS))
    for row_start, problem in _OTHER_FORMATS.items():
        if re.match(row_start, [start.header, *start.rows][-1][0]):
            raise InputError(file.path, problem)
    if headers_among(start.header, _BIOGRID_HEADERS):
        return GeneTable(file.path, BIOGRID_GENES, BIOGRID_COLUMNS).check()
    if pair := named_pair(start.header):
        return GeneTable(file.path, pair).check()
    return GeneTable.by_content(file.path, n_genes=2).check()


def read(file: InputFile, sink: Sink) -> None:
    table, n_kept = check(file), 0
    for batch in counted(file, sink, table.batches()):
        if table.others:
            is_human = [pc.equal(batch[f"organism_{side}"], HUMAN_TAXON) for side in "AB"]
            batch = keep(batch, pc.and_(*is_human), sink, "not human to human")
            is_physical = pc.equal(pc.ascii_lower(batch["system_type"]), "physical")
            batch = keep(batch, is_physical, sink, "not a physical interaction")
        n_kept += len(batch)
        sink.write("raw.interactions", with_constants(batch, network=file.name))
    if n_kept == 0:
        raise InputError(
            file.path,
            "no interaction is physical and between two human genes. "
            "Download BioGRID's file for Homo sapiens",
        )


ROLES = (
    Role(
        "genes.networks",
        "interactions, for centralities",
        writes=("raw.interactions",),
        read=read,
        check=check,
        shape="named",
        options=texts("gene", "partner"),
        gives_features=True,
        signatures=[
            Signature(
                "BioGRID interactions",
                [When(header=[["BioGRID Interaction ID"]]), When(name="^biogrid")],
                rank=63,
                key="biogrid",
            ),
            Signature("HuRI interactions", [When(name="^huri")], rank=63, key="huri"),
            Signature(
                "Interactions",
                [
                    When(
                        name="network|interactions|interactome|edges$|^ppi",
                        header=[
                            [
                                "symbol_a",
                                "gene_a",
                                "gene1",
                                "protein1",
                                "Ensembl_gene_id_a",
                                "source",
                                "from",
                            ]
                        ],
                    )
                ],
                rank=65,
            ),
        ],
    ),
)
