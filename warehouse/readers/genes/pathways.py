"""Gene sets in GMT: on each line a name, a description or ID, and the genes."""

import re
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.lines import read_lines
from oncomart.warehouse.readers.role import Role, Signature, When

# The second field is an accession in Reactome's and GO's files, and a link or prose in others.
_ACCESSION = re.compile(r"[A-Za-z][A-Za-z_-]*:?\d+")


def check(file: InputFile) -> None:
    next(_members(file))


def read(table: str, file: InputFile, sink: Sink) -> None:
    """A row here is one gene of one set."""
    for rows in _members(file):
        sink.count(len(rows))
        sink.write(table, rows)


def _members(file: InputFile) -> Iterator[pa.Table]:
    has_genes = False
    for block in read_lines(file.path):
        rows = []
        for line, text in zip(block["line"].to_pylist(), block["text"].to_pylist(), strict=True):
            if text.startswith("#"):
                continue
            name, *rest = (cell.strip().strip('"') for cell in text.split("\t"))
            if not name:
                raise InputError(file.path, "the gene set has no name. Give it one", line)
            accession = rest[0] if rest and _ACCESSION.fullmatch(rest[0]) else None
            genes: list[str | None] = [cell for cell in rest[1:] if cell]
            has_genes |= bool(genes)
            # A set without genes is one row too, so that it is counted as dropped.
            rows += [
                {"pathway": name, "accession": accession, "gene_label": gene}
                for gene in genes or [None]
            ]
        if not has_genes:
            problem = "this is not GMT: a name, a description and genes on each line, between tabs"
            raise InputError(file.path, problem, block["line"][0].as_py())
        yield pa.Table.from_pylist(rows)


ROLES = (
    Role(
        "genes.pathways",
        "gene sets in GMT",
        writes=("raw.pathway_members",),
        read=partial(read, "raw.pathway_members"),
        check=check,
        gives_features=True,
        signatures=[
            Signature("Reactome pathways", [When(name="reactome", path=r"\.gmt\b")], rank=66),
            Signature("Gene sets", [When(path=r"\.gmt\b")], rank=66),
        ],
    ),
    Role(
        "gene_sets",
        "gene sets in GMT, to test hits against; by default those of `genes.pathways`",
        writes=("raw.gene_set_rows",),
        read=partial(read, "raw.gene_set_rows"),
        check=check,
        shape="list",
        needs=("gene_names",),
    ),
)
