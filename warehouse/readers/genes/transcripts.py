"""Gene and transcript structure, from a BioMart export or a GTF or GFF3 file."""

import re
from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genes.identifiers import (
    ENSEMBL_HEADERS,
    GENE_HEADERS,
    GeneColumns,
    GeneTable,
    chosen_genes,
    gene_labels,
    headers_among,
    named_gene,
)
from oncomart.warehouse.readers.genes.rows import counted, keep, with_blanks
from oncomart.warehouse.readers.genomes.annotation import read_annotation
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, find_columns, open_input, peek, with_options

_optional = partial(Column, required=False)
# Each under the name that the BioMart website gives it, and then biomaRt's.
MEASURES = (
    _optional("gene_start", ("Gene start (bp)", "start_position"), "integer"),
    _optional("gene_end", ("Gene end (bp)", "end_position"), "integer"),
    _optional("gc_content", ("Gene % GC content", "percentage_gene_gc_content"), "number"),
    _optional("transcript_count", ("Transcript count",), "integer"),
    _optional(
        "transcript_id",
        ("Transcript stable ID", "Transcript stable ID version", "ensembl_transcript_id"),
        "id",
    ),
    _optional(
        "transcript_length",
        ("Transcript length (including UTRs and CDS)", "transcript_length"),
        "integer",
    ),
    _optional(
        "exon", ("Exon stable ID", "Exon rank in transcript", "ensembl_exon_id", "rank"), "id"
    ),
    _optional("exon_start", ("Exon region start (bp)", "exon_chrom_start"), "integer"),
    _optional("exon_end", ("Exon region end (bp)", "exon_chrom_end"), "integer"),
    _optional(
        "go_term",
        ("GOSlim GOA Accession(s)", "GO term accession", "goslim_goa_accession", "go_id"),
        "id",
    ),
)
_ANNOTATION_ROW = re.compile(rb"^(##gff-version|([^\t\n]*\t){3}\d+\t\d+\t[^\t\n]*\t[-+.?]\t)", re.M)
_START_BYTES = 2**18


def check(file: InputFile) -> GeneTable | None:
    """The BioMart table, or None for an annotation."""
    with open_input(file.path) as stream:
        if _ANNOTATION_ROW.search(stream.read(_START_BYTES)):
            return None
    header, measures = peek(file.path, GENE_HEADERS).header, with_options(MEASURES, file.options)
    gene = next(iter(chosen_genes(file)), None) or named_gene(header)
    if gene is None or not find_columns(file.path, measures):
        raise InputError(
            file.path,
            "this is neither GTF, GFF3 nor a BioMart export. An export needs 'Gene stable ID' and "
            "columns such as 'Transcript stable ID', 'Gene start (bp)' and 'Gene end (bp)'",
        )
    # BioMart repeats a gene for each NCBI ID that it maps to, so Ensembl's own ID decides.
    ids = headers_among(header, ENSEMBL_HEADERS) or gene.ids
    return GeneTable(file.path, [GeneColumns(gene.symbol, ids)], measures).check()


def read(file: InputFile, sink: Sink) -> None:
    table = check(file)
    if table is None:
        batches = _annotation_rows(file, sink)
    else:
        batches = map(_with_source_gene, counted(file, sink, table.batches(sink)))
    n_kept = 0
    for batch in batches:
        n_kept += len(batch)
        sink.write("raw.transcript_rows", with_blanks(batch, *(m.name for m in MEASURES)))
    if n_kept == 0:
        raise InputError(file.path, "no row is a gene, a transcript or an exon")


def _with_source_gene(batch: pa.RecordBatch) -> pa.RecordBatch:
    ids = pc.replace_substring_regex(batch["gene_label"], r"^.* \((.*)\)$", r"\1")
    return batch.append_column("source_gene", ids)


def _annotation_rows(file: InputFile, sink: Sink) -> Iterator[pa.RecordBatch]:
    blocks = read_annotation(file.path, ("gene_id", "transcript_id", "symbol"))
    for batch in counted(file, sink, (batch for block in blocks for batch in block.to_batches())):
        is_structure = pc.is_in(batch["feature"], pa.array(["gene", "transcript", "exon"]))
        batch = keep(batch, is_structure, sink, "not a gene, a transcript or an exon")
        ids, symbols, is_exon = (
            batch["gene_id"],
            batch["symbol"],
            pc.equal(batch["feature"], "exon"),
        )
        # An assembler may number its genes from 1, and those numbers are no NCBI IDs.
        is_usable = pc.or_(pc.starts_with(ids, "ENSG"), symbols.is_null())
        start = pc.add(batch["start_pos"], 1)
        yield pa.record_batch(
            {
                "gene_label": gene_labels(symbols, pc.if_else(is_usable, ids, None)),
                "source_gene": pc.coalesce(ids, symbols),
                "gene_start": start,
                "gene_end": batch["end_pos"],
                "transcript_id": batch["transcript_id"],
                "exon_start": pc.if_else(is_exon, start, None),
                "exon_end": pc.if_else(is_exon, batch["end_pos"], None),
            }
        )


ROLES = (
    Role(
        "genes.transcripts",
        "a BioMart export or a GTF, for gene structure",
        writes=("raw.transcript_rows",),
        read=read,
        check=check,
        options=texts(
            "gene",
            "gene_start",
            "gene_end",
            "gc_content",
            "transcript_count",
            "transcript_id",
            "transcript_length",
            "exon_start",
            "exon_end",
            "go_term",
        ),
        gives_features=True,
        signatures=[
            Signature(
                "BioMart transcripts",
                [
                    When(
                        header=[
                            ["Gene stable ID", "ensembl_gene_id"],
                            ["Transcript stable ID", "ensembl_transcript_id"],
                            [
                                "Gene start (bp)",
                                "start_position",
                                "Transcript length (including UTRs and CDS)",
                                "transcript_length",
                            ],
                        ]
                    )
                ],
                rank=67,
            ),
        ],
    ),
)
