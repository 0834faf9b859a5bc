"""HGNC's table of gene names, as the complete set or a custom download."""

import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.rows import counted, keep
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, find_columns, read_columns, with_options

COLUMNS = (
    Column("hgnc_id", ("HGNC ID",), "id"),
    Column("symbol", ("Approved symbol", "symbol")),
    Column("name", ("Approved name", "name"), required=False),
    Column("status", required=False),
    Column("locus_type", required=False),
    Column("locus_group", required=False),
    Column("location", ("Chromosome", "Chromosome location", "location"), required=False),
    Column("aliases", ("Alias symbols", "alias_symbol", "Synonyms"), "id", required=False),
    Column("previous_symbols", ("Previous symbols", "prev_symbol"), "id", required=False),
    Column("entrez_id", ("NCBI Gene ID", "entrez_id", "Entrez Gene ID"), "id", required=False),
    Column("ensembl_id", ("Ensembl gene ID",), "id", required=False),
    # A custom download may hold these beside HGNC's curated IDs, or in their place.
    Column("supplied_entrez_id", ("NCBI Gene ID(supplied by NCBI)",), "id", required=False),
    Column("supplied_ensembl_id", ("Ensembl ID(supplied by Ensembl)",), "id", required=False),
)


def check(file: InputFile) -> None:
    find_columns(file.path, with_options(COLUMNS, file.options))


def read(file: InputFile, sink: Sink) -> None:
    n_kept = 0
    batches = read_columns(file.path, with_options(COLUMNS, file.options), sink=sink)
    for batch in counted(file, sink, batches):
        # Downloads without a status column mark withdrawal in the symbol or the name.
        marks = (("status", "withdrawn"), ("symbol", "~withdrawn"), ("name", r"^\w+ withdrawn"))
        for column, mark in marks:
            is_marked = pc.match_substring_regex(batch[column], mark, ignore_case=True)
            batch = keep(batch, pc.invert(is_marked.fill_null(False)), sink, "withdrawn entry")
        has_id = pc.match_substring_regex(batch["hgnc_id"], r"(?i)^(HGNC:)?\d+$")
        is_whole = pc.and_(has_id.fill_null(False), batch["symbol"].is_valid())
        if is_whole.false_count:
            raise InputError(
                file.path,
                "the row lacks an HGNC ID or an approved symbol. Download the table again",
                batch["line"][pc.index(is_whole, False).as_py()].as_py(),
            )
        n_kept += len(batch)
        sink.write("raw.gene_names", batch)
    if n_kept == 0:
        raise InputError(file.path, "every entry is withdrawn. Download the approved genes")


ROLES = (
    Role(
        "gene_names",
        "HGNC's table of gene names (oncomart fetch hgnc DIR)",
        writes=("raw.gene_names",),
        read=read,
        check=check,
        options=texts(
            "hgnc_id",
            "symbol",
            "status",
            "locus_type",
            "location",
            "aliases",
            "previous_symbols",
            "entrez_id",
            "ensembl_id",
        ),
        signatures=[
            Signature(
                "HGNC gene names",
                [
                    When(header=[["hgnc_id"], ["Approved symbol"]]),
                    When(
                        header=[
                            ["hgnc_id"],
                            ["symbol"],
                            ["prev_symbol", "alias_symbol", "locus_type", "locus_group"],
                        ]
                    ),
                ],
                rank=0,
            ),
        ],
    ),
)
