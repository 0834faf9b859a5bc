"""Known cancer genes: a Cancer Gene Census export, IntOGen's compendium, or a plain list."""

import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    GENE_HEADERS,
    GeneColumns,
    GeneTable,
    has_row_numbers,
    headers_among,
    listed_gene,
)
from oncomart.warehouse.readers.genes.rows import counted, keep, with_blanks
from oncomart.warehouse.readers.tables import Column, peek

TIER = Column("tier", kind="integer", required=False)
ROLE = Column("cancer_role", ("Role in Cancer", "ROLE"), required=False)
COHORT = Column("cohort", required=False)


def check(file: InputFile) -> GeneTable:
    start = peek(file.path, GENE_HEADERS)
    gene = listed_gene(start)
    if gene is None and headers_among(start.header, (*TIER.spellings, *ROLE.spellings)):
        gene = GeneColumns(start.header[has_row_numbers(start)])
    if file.options.get("tier") is not None and not headers_among(start.header, TIER.spellings):
        raise InputError(
            file.path,
            "the manifest sets `tier`, but the file has no `Tier` column. "
            "Remove the option, or export the census with its tiers",
        )
    if gene is None:
        return GeneTable.by_position(file.path, n_genes=1).check()
    return GeneTable(file.path, [gene], (TIER, ROLE, COHORT)).check()


def read(file: InputFile, sink: Sink) -> None:
    table, tier = check(file), file.options.get("tier")
    n_kept = 0
    for batch in counted(file, sink, table.batches()):
        if tier is not None:
            batch = keep(batch, pc.less_equal(batch["tier"], tier), sink, f"not within tier {tier}")
        n_kept += len(batch)
        sink.write("raw.label_rows", with_blanks(batch, TIER.name, ROLE.name, COHORT.name))
    if n_kept == 0:
        raise InputError(file.path, f"no gene is within tier {tier}. Raise or remove `tier`")
