"""Mutation calls as a table: MAF, or ICGC's simple somatic mutations."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.assembly import check_build_name
from oncomart.warehouse.readers.genomes.calls import UNNAMED, CallWriter, map_distinct
from oncomart.warehouse.readers.genomes.consequences import (
    effect_of,
    frequency,
    not_a_frequency,
    population_fields,
)
from oncomart.warehouse.readers.genomes.lines import require_cells
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, read_columns

ICGC_START = "chromosome_start"
COLUMNS = (
    Column("contig", ("Chromosome", "chrom", "chr")),
    Column("position", ("Start_Position", ICGC_START, "position", "pos"), "integer"),
    Column("reference_allele", ("Reference_Allele", "reference_genome_allele", "ref")),
    Column("tumour_allele", ("Tumor_Seq_Allele2", "mutated_to_allele", "alt")),
    Column("other_allele", ("Tumor_Seq_Allele1",), required=False),
    Column("build", ("NCBI_Build", "assembly_version"), required=False),
    Column("filter", ("FILTER",), "id", required=False),
    Column("status", ("Mutation_Status",), required=False),
    Column("terms", ("Variant_Classification", "consequence_type", "Consequence"), required=False),
    Column("impact", ("IMPACT",), required=False),
    Column("fraction", ("tumor_f",), "number", required=False),
    Column("alt_reads", ("t_alt_count", "mutant_allele_read_count"), "number", required=False),
    Column("ref_reads", ("t_ref_count",), "number", required=False),
    Column("depth", ("t_depth", "total_read_count"), "number", required=False),
)
SAMPLE = Column("sample", ("Tumor_Sample_Barcode", "icgc_sample_id", "sample", "sample_id"))
# A sample sheet for an ICGC table may use any of these instead.
OTHER_SAMPLE_HEADERS = ("submitted_sample_id", "icgc_specimen_id", "icgc_donor_id")
_EFFECT = pa.struct({"severity": pa.int16(), "consequence": pa.string(), "impact": pa.string()})
_DECIMAL_COMMA = re.compile(r"\d,\d+([eE]-?\d+)?")


class CallTable:
    """The columns that one file has, and how its rows become calls."""

    def __init__(self, file: InputFile) -> None:
        self.file = file
        known = [header for column in (*COLUMNS, SAMPLE) for header in column.headers]
        start = peek(file.path, known)
        keys = [header_key(header) for header in start.header]
        # The option `sample` is the header of the samples' column, or the one sample's name.
        self.given_name = file.options.get("sample")
        sample = replace(SAMPLE, required=self.given_name is None)
        self.other_names = [name for name in OTHER_SAMPLE_HEADERS if header_key(name) in keys]
        if self.given_name is not None and header_key(self.given_name) in keys:
            sample, self.given_name = Column("sample", (self.given_name,)), None
            self.other_names = []
        # VEP's `AF` is from 1000 Genomes, and comes with that panel's ancestries.
        self.frequencies = population_fields(start.header, header_key("AFR_AF") in keys)
        self.columns = [*COLUMNS, sample, *map(Column, self.other_names + self.frequencies)]
        self.headers = find_columns(file.path, self.columns)
        if "build" in self.headers:
            at = start.header.index(self.headers["build"])
            for stated in sorted({row[at] for row in start.rows if at < len(row)}):
                check_build_name(file, stated)

    def calls(self, rows: pa.Table) -> pa.Table:
        self._check(rows)
        ref, alt, position = rows["reference_allele"], rows["tumour_allele"], rows["position"]
        if "other_allele" in self.headers:
            # Older files may hold the changed allele in either column.
            alt = pc.if_else(pc.equal(alt, ref), pc.coalesce(rows["other_allele"], alt), alt)
        if header_key(self.headers["position"]) == header_key(ICGC_START):
            # ICGC places an insertion at the base after it.
            is_shifted = pc.and_(pc.equal(ref, NO_BASES), pc.greater(position, 1))
            position = pc.subtract(position, is_shifted.cast(pa.int64()))
        stated = pc.binary_join_element_wise(
            rows["terms"], rows["impact"], "\t", null_handling="replace"
        )
        effects = map_distinct(stated, lambda text: effect_of(*text.rsplit("\t", 1)), _EFFECT)
        frequencies = [self._frequencies(rows, name) for name in self.frequencies]
        return pa.table(
            {
                "line": rows["line"],
                "sample_label": pc.fill_null(rows["sample"], UNNAMED),
                "contig": rows["contig"],
                "position": position,
                "ref": ref,
                "alt": alt,
                "filter": rows["filter"],
                "is_inherited": map_distinct(rows["status"], _is_germline, pa.bool_()),
                "population_af": pc.max_element_wise(
                    pa.nulls(len(rows), pa.float64()), *frequencies
                ),
                "allele_fraction": _allele_fractions(rows),
                **dict(zip(_EFFECT.names, effects.flatten(), strict=True)),
            }
        )

    def _check(self, rows: pa.Table) -> None:
        needed = [column.name for column in (*COLUMNS, SAMPLE) if column.required]
        require_cells(self.file.path, rows, needed if self.given_name is None else needed[:-1])
        for stated in rows["build"].drop_null().unique().to_pylist():
            check_build_name(self.file, stated, _first_line(rows, "build", stated))

    def _frequencies(self, rows: pa.Table, name: str) -> pa.Array:
        def parse(text: str) -> float | None:
            try:
                return frequency(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
            except ValueError:
                line = _first_line(rows, name, text)
                raise InputError(self.file.path, not_a_frequency(name, text), line) from None

        return map_distinct(rows[name], parse, pa.float64())


def read_call_table(file: InputFile, sink: Sink) -> None:
    table, writer = CallTable(file), CallWriter(file, sink)
    other_names: dict[str, list[str]] = {}
    for batch in read_columns(file.path, table.columns):
        rows = pa.Table.from_batches([batch])
        writer.write(table.calls(rows))
        if table.other_names:
            for row in rows.group_by(["sample", *table.other_names]).aggregate([]).to_pylist():
                other_names[row["sample"]] = [row[name] for name in table.other_names if row[name]]
    writer.placer.require_some()
    given = table.given_name
    if given is not None and len(writer.n_calls) > 1:
        raise InputError(
            file.path,
            f"the option `sample` is {given!r}, but the file holds {len(writer.n_calls)} samples "
            "and no column of that name. Remove the option, or name the samples' column.",
        )
    writer.close(lambda label: [given] if given else [label, *other_names.get(label, [])])


def _first_line(rows: pa.Table, name: str, text: str) -> int:
    return rows["line"][pc.index(rows[name], text).as_py()].as_py()


def _is_germline(status: str) -> bool:
    return status.lower() == "germline"


def _allele_fractions(rows: pa.Table) -> pa.ChunkedArray:
    depth = pc.coalesce(pc.add(rows["alt_reads"], rows["ref_reads"]), rows["depth"])
    fraction = pc.divide(rows["alt_reads"], pc.if_else(pc.greater(depth, 0), depth, None))
    fraction = pc.coalesce(fraction, rows["fraction"])
    is_fraction = pc.and_(pc.greater_equal(fraction, 0), pc.less_equal(fraction, 1))
    return pc.if_else(is_fraction, fraction, None)
