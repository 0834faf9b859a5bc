"""Control genes, and pairs of related genes."""

from dataclasses import dataclass

from oncomart.warehouse.readers.base import InputFile, Rows, Sink
from oncomart.warehouse.readers.genes import networks
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneColumns,
    GeneTable,
    headers_among,
    named_gene,
)
from oncomart.warehouse.readers.genes.rows import counted
from oncomart.warehouse.readers.tables import peek

_CONTROL_HEADERS = ("Essentials", "Nonessentials")
_PAIR_HEADERS = ("target", "partner")


def check_controls(file: InputFile) -> GeneTable:
    header = peek(file.path, (*GENE_HEADERS, *_CONTROL_HEADERS)).header
    own = headers_among(header, _CONTROL_HEADERS)
    gene = GeneColumns(own[0]) if len(own) == 1 else named_gene(header)
    return (GeneTable(file.path, [gene]) if gene else GeneTable.by_position(file.path, 1)).check()


def read_controls(file: InputFile, sink: Sink) -> None:
    for batch in counted(file, sink, check_controls(file).batches()):
        sink.write("raw.control_labels", batch)


def check_related(file: InputFile) -> GeneTable:
    return _target_and_partner(file) or networks.check(file)


def read_related(file: InputFile, sink: Sink) -> None:
    """DepMap's list of targets and partners, or any file that `genes.networks` takes."""
    if table := _target_and_partner(file):
        for batch in counted(file, sink, table.batches()):
            sink.write("raw.related_labels", batch)
    else:
        networks.read(file, _AsRelatedGenes(sink))


def _target_and_partner(file: InputFile) -> GeneTable | None:
    pair = headers_among(peek(file.path, _PAIR_HEADERS).header, _PAIR_HEADERS)
    return GeneTable(file.path, [GeneColumns(name) for name in pair]) if len(pair) == 2 else None


@dataclass(frozen=True)
class _AsRelatedGenes:
    """Sends a network's edges to the table of related genes."""

    sink: Sink

    def write(self, table: str, rows: Rows) -> None:
        self.sink.write("raw.related_labels", rows)

    def count(self, n_rows: int) -> None:
        self.sink.count(n_rows)

    def drop(self, reason: str, n_rows: int, example: str) -> None:
        self.sink.drop(reason, n_rows, example)
