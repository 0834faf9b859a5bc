"""The roles that describe the genome: `annotation`, `regulatory` and `cytobands`."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.annotation import N_FIELDS, read_annotation, read_features
from oncomart.warehouse.readers.genomes.assembly import (
    Placer,
    build_of,
    check_build_name,
    check_length,
    chromosome_table,
    keep_rows,
)
from oncomart.warehouse.readers.genomes.bed import read_bed
from oncomart.warehouse.readers.genomes.lines import START_BYTES, first_lines, require_cells
from oncomart.warehouse.readers.role import Role, Signature, When

OTHER_FEATURE = "not a gene, transcript, exon or CDS"
NO_GENE = "belongs to no gene"
WHOLE_SEQUENCE = "describes a whole chromosome or scaffold"
NO_BAND = "the band has no name"
GENE_PARTS = pa.array(["gene", "transcript", "exon", "CDS"])
SEQUENCE_FEATURES = pa.array(["chromosome", "scaffold", "supercontig", "region"])
# Ensembl's and RefSeq's keys, and GENCODE's description. Its GRCh37 files name both builds.
_BUILD_COMMENTS = (
    r"^#+!? ?genome-(?:build|version):? +(?:\w+ +)?(\S+)",
    r"^##description:.*mapped to (\w+)",
    r"^##description:(?!.*mapped to).*genome \((\w+)",
)


def check_annotation(file: InputFile) -> None:
    _check_comments(file)
    if not _is_gff(file.path):
        problem = "this is not GTF or GFF3, whose rows have 9 fields between tabs."
        raise InputError(file.path, f"{problem} Use Ensembl's or GENCODE's gene annotation.")
    next(read_features(file.path, START_BYTES), None)


def read_gene_annotation(file: InputFile, sink: Sink) -> None:
    check_annotation(file)
    sink.write("raw.assembly", chromosome_table(build_of(file)))
    placer = Placer(file, sink)
    for rows in read_annotation(file.path):
        sink.count(len(rows))
        rows = placer.place(rows, "end_pos")
        is_part = pc.is_in(rows["feature"], GENE_PARTS)
        rows = keep_rows(rows, is_part, sink, OTHER_FEATURE, "feature")
        rows = keep_rows(rows, rows["gene_id"].is_valid(), sink, NO_GENE, "feature")
        sink.write("raw.gene_parts", rows)
    _require_rows(placer)


def check_regulatory(file: InputFile) -> None:
    _check_comments(file)
    next(_regulatory_features(file.path, START_BYTES), None)


def read_regulatory(file: InputFile, sink: Sink) -> None:
    _check_comments(file)
    placer = Placer(file, sink)
    for rows in _regulatory_features(file.path):
        sink.count(len(rows))
        if "feature" in rows.column_names:
            is_whole = pc.and_(
                pc.is_in(rows["feature"], SEQUENCE_FEATURES), pc.equal(rows["start_pos"], 0)
            )
            rows = keep_rows(rows, pc.invert(is_whole), sink, WHOLE_SEQUENCE, "contig")
        sink.write("raw.regulatory_features", placer.place(rows, "end_pos"))
    _require_rows(placer)


def check_cytobands(file: InputFile) -> None:
    next(read_bed(file.path, START_BYTES), None)


def read_cytobands(file: InputFile, sink: Sink) -> None:
    placer = Placer(file, sink)
    for rows in read_bed(file.path):
        sink.count(len(rows))
        rows = placer.place(rows, "end_pos")
        # UCSC lists the mitochondrial chromosome as one band without a name.
        is_band = pc.or_(rows["name"].is_valid(), pc.not_equal(rows["chrom"], "MT"))
        rows = keep_rows(rows, is_band, sink, NO_BAND, "contig").rename_columns({"name": "band"})
        require_cells(file.path, rows, ["band"])
        sink.write("raw.bands", rows)
    _require_rows(placer)


def _regulatory_features(path: Path, *block_bytes: int) -> Iterator[pa.Table]:
    return (read_features if _is_gff(path) else read_bed)(path, *block_bytes)


def _is_gff(path: Path) -> bool:
    """BED has a position in its second and third field, where GFF has words."""
    rows = (text for text in first_lines(path)["text"].to_pylist() if not text.startswith("#"))
    first = next((row for row in rows if not row.startswith(("track", "browser"))), None)
    if first is None:
        return True
    fields = first.split("\t")
    return len(fields) >= N_FIELDS - 1 and fields[3].isdecimal() and not fields[2].isdecimal()


def _check_comments(file: InputFile) -> None:
    start = first_lines(file.path)
    for row in start.filter(pc.starts_with(start["text"], "#")).to_pylist():
        for pattern in _BUILD_COMMENTS:
            if stated := re.match(pattern, row["text"]):
                check_build_name(file, stated[1], row["line"])
        # Autosomes only, since Ensembl gives Y without its ends.
        if region := re.match(r"##sequence-region\s+((?:chr)?\d+)\s+1\s+(\d{8,9})$", row["text"]):
            check_length(file.path, build_of(file), region[1], int(region[2]))


def _require_rows(placer: Placer) -> None:
    placer.require_some()
    if not placer.n_placed:
        raise InputError(placer.file.path, "the file has no rows. Is it cut off?")


ROLES = (
    Role(
        "genomes.annotation",
        "genes as GTF or GFF3",
        writes=("raw.gene_parts", "raw.assembly"),
        read=read_gene_annotation,
        check=check_annotation,
        is_required=True,
        signatures=[
            Signature(
                "Gene annotation",
                [When(text=r"^([^\t\n]+\t){2}(gene|transcript|exon)\t\d+\t\d+\t")],
                rank=72,
            ),
        ],
    ),
    Role(
        "genomes.regulatory",
        "regulatory features as GFF or BED",
        writes=("raw.regulatory_features",),
        read=read_regulatory,
        check=check_regulatory,
        signatures=[
            Signature(
                "Regulatory features",
                [
                    When(text=r"^[^\t\n]+\tRegulatory_Build\t|\tID=(\w+:)?ENSR"),
                    When(name="regulat|enhancer|promoter|ccre", path=r"\.(bed|gff3?)\b"),
                ],
                rank=71,
            ),
        ],
    ),
    Role(
        "genomes.cytobands",
        "UCSC's bands, to name windows",
        writes=("raw.bands",),
        read=read_cytobands,
        check=check_cytobands,
        signatures=[
            Signature("Cytobands", [When(text=r"[\t,;][pq][\d.]+[\t,;](gneg|gpos)")], rank=73),
        ],
    ),
)
