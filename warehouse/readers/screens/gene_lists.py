"""Control genes, and pairs of related genes."""

from dataclasses import dataclass

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Rows, Sink
from oncomart.warehouse.readers.genes import networks
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    PAIR_HEADERS,
    GeneColumns,
    GeneTable,
    chosen_genes,
    headers_among,
    listed_gene,
)
from oncomart.warehouse.readers.genes.rows import counted
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import peek

_CONTROL_HEADERS = {
    "screens.common_essentials": (
        "Essentials",
        "Essential",
        "Common essentials",
        "Core essentials",
    ),
    "screens.nonessentials": ("Nonessentials", "Nonessential"),
}
_PAIR_HEADERS = ("target", "partner")


def check_controls(file: InputFile) -> GeneTable:
    if chosen := chosen_genes(file):
        return GeneTable(file.path, chosen)
    either = [name for names in _CONTROL_HEADERS.values() for name in names]
    start = peek(file.path, (*GENE_HEADERS, *either))
    gene, kinds = listed_gene(start), headers_among(start.header, either)
    if gene and kinds:
        problem = f"both {gene.headers[0]!r} and {kinds[0]!r} could say which genes are meant"
        raise InputError(file.path, f"{problem}. Name the list's column in the option `gene`")
    if own := headers_among(kinds, _CONTROL_HEADERS[file.role]):
        gene = GeneColumns(own[0])
    elif kinds:
        problem = f"its header is {kinds[0]!r}, but the manifest gives it as `{file.role}`"
        raise InputError(file.path, f"{problem}. Are the two lists swapped?", start.n_lines)
    return (GeneTable(file.path, [gene]) if gene else GeneTable.by_content(file.path, 1)).check()


def read_controls(file: InputFile, sink: Sink) -> None:
    for batch in counted(file, sink, check_controls(file).batches(sink)):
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
    if "gene" in file.options:
        return None
    pair = headers_among(peek(file.path, (*_PAIR_HEADERS, *PAIR_HEADERS)).header, _PAIR_HEADERS)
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


ROLES = (
    Role(
        "screens.common_essentials",
        "positive controls",
        writes=("raw.control_labels",),
        read=read_controls,
        check=check_controls,
        options=texts("gene"),
        signatures=[
            Signature(
                "Common essential controls",
                [When(name=r"commonessential|^essentialgenes$|coreessential|^ceg(v?\d)?$")],
                rank=55,
            ),
        ],
    ),
    Role(
        "screens.nonessentials",
        "negative controls",
        writes=("raw.control_labels",),
        read=read_controls,
        check=check_controls,
        options=texts("gene"),
        signatures=[
            Signature("Non-essential controls", [When(name=r"nonessential|^neg(v?\d)$")], rank=54),
        ],
    ),
    Role(
        "screens.related_genes",
        "pairs of related genes, to judge a biomarker",
        writes=("raw.related_labels",),
        read=read_related,
        check=check_related,
        options=texts("gene", "partner"),
        signatures=[
            Signature(
                "Related genes",
                [When(header=[["target"], ["partner"]]), When(name="^related(genes|entities)")],
                rank=57,
            ),
        ],
    ),
)
