"""Known cancer genes: the Cancer Gene Census, IntOGen's compendium, OncoKB's list, or any list."""

import pyarrow as pa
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
    listed_gene,
)
from oncomart.warehouse.readers.genes.rows import counted, keep, with_blanks
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, peek, with_options

TIER = Column("tier", kind="integer", required=False)
ROLE = Column("cancer_role", ("Role in Cancer", "ROLE", "Gene Type"), required=False)
COHORT = Column("cohort", required=False)
# OncoKB gives each role a column of Yes and No.
ROLE_FLAGS = (
    Column("oncogene", ("Is Oncogene",), "flag", required=False),
    Column("suppressor", ("Is Tumor Suppressor Gene",), "flag", required=False),
)


def check(file: InputFile) -> GeneTable:
    chosen = chosen_genes(file)
    start = peek(file.path, chosen[0].headers if chosen else GENE_HEADERS)
    gene = chosen[0] if chosen else listed_gene(start)
    role, cohort = with_options((ROLE, COHORT), file.options)
    if gene is None and headers_among(start.header, (*TIER.spellings, *role.spellings)):
        named = headers_among(start.header, (*role.spellings, *cohort.spellings))
        places = [at for at in gene_places(start.rows) if start.header[at] not in named]
        if len(places) != 1:
            problem = "no header says which column holds the genes. Name it in the option `gene`"
            raise InputError(file.path, problem, start.n_lines)
        gene = GeneColumns(start.header[places[0]])
    if file.options.get("tier") is not None and not headers_among(start.header, TIER.spellings):
        raise InputError(
            file.path,
            "the manifest sets `tier`, but the file has no `Tier` column. "
            "Remove the option, or export the census with its tiers",
        )
    if gene is None:
        return GeneTable.by_content(file.path, n_genes=1).check()
    return GeneTable(file.path, [gene], (TIER, role, cohort, *ROLE_FLAGS)).check()


def read(file: InputFile, sink: Sink) -> None:
    table, tier = check(file), file.options.get("tier")
    n_kept = 0
    for batch in counted(file, sink, table.batches(sink)):
        if tier is not None:
            batch = keep(batch, pc.less_equal(batch["tier"], tier), sink, f"not within tier {tier}")
        n_kept += len(batch)
        batch = _with_flagged_roles(batch) if table.others else batch
        sink.write("raw.label_rows", with_blanks(batch, TIER.name, ROLE.name, COHORT.name))
    if n_kept == 0:
        raise InputError(file.path, f"no gene is within tier {tier}. Raise or remove `tier`")


def _with_flagged_roles(batch: pa.RecordBatch) -> pa.RecordBatch:
    words = [pc.if_else(batch[flag.name], flag.name, "") for flag in ROLE_FLAGS]
    roles = pc.coalesce(batch[ROLE.name], pc.binary_join_element_wise(*words, " "))
    return batch.drop_columns([ROLE.name]).append_column(ROLE.name, roles)


OPTIONS = texts("gene", "cancer_role", "cohort") | {"tier": "integer"}

ROLES = (
    Role(
        "genes.labels",
        "known cancer genes, from the Cancer Gene Census or IntOGen",
        writes=("raw.label_rows",),
        read=read,
        check=check,
        is_required=True,
        options=OPTIONS,
        signatures=[
            Signature(
                "Cancer Gene Census",
                [
                    When(header=[["Gene Symbol"], ["Role in Cancer", "Tumour Types(Somatic)"]]),
                    When(name="census", header=[["Gene Symbol"], ["Tier"]]),
                ],
                rank=60,
            ),
            Signature(
                "IntOGen driver genes",
                [When(header=[["SYMBOL"], ["COHORT"], ["CANCER_TYPE"], ["METHODS"]])],
                rank=60,
            ),
            Signature(
                "List of cancer genes",
                [When(name="^((known)?(cancer|driver)genes|labels)$")],
                rank=62,
            ),
        ],
    ),
    Role(
        "genes.later_labels",
        "a later list, to test the predictions on",
        writes=("raw.label_rows",),
        read=read,
        check=check,
        options=OPTIONS,
    ),
)
