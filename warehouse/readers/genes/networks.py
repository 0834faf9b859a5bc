"""Interaction networks: BioGRID's tab2 and tab3 files, or any list of edges."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GeneColumns,
    GeneTable,
    headers_among,
    named_pair,
)
from oncomart.warehouse.readers.genes.rows import HUMAN_TAXON, counted, keep, with_constants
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
_SPACED_PAIR = r"^(?P<gene_label_1>\S+(?: \(\S+\))?) +(?P<gene_label_2>[^\s(]\S*(?: \(\S+\))?)"


def check(file: InputFile) -> GeneTable:
    header = peek(file.path, _BIOGRID_HEADERS).header
    if headers_among(header, _BIOGRID_HEADERS):
        return GeneTable(file.path, BIOGRID_GENES, BIOGRID_COLUMNS).check()
    if pair := named_pair(header):
        return GeneTable(file.path, pair).check()
    is_spaced = len(header) == 1 and re.match(_SPACED_PAIR, header[0])
    return GeneTable.by_position(file.path, n_genes=1 if is_spaced else 2).check()


def read(file: InputFile, sink: Sink) -> None:
    table, n_kept = check(file), 0
    batches = table.batches() if len(table.genes) == 2 else _split_at_spaces(table)
    for batch in counted(file, sink, batches):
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


def _split_at_spaces(table: GeneTable) -> Iterator[pa.RecordBatch]:
    """NetworkX and igraph write edge lists with a space between the two ends."""
    for n, batch in enumerate(table.batches()):
        pairs = pc.extract_regex(batch["gene_label"], _SPACED_PAIR)
        if (at := pc.index(pairs.is_null(), True).as_py()) >= 0:
            problem = "the row names one gene, and an edge needs two. Is the file cut off?"
            raise InputError(table.path, problem, batch["line"][at].as_py())
        is_header = n == 0 and named_pair(list(pairs[0].as_py().values())) is not None
        yield pa.RecordBatch.from_struct_array(pairs.slice(is_header))
