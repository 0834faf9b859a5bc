"""Mutation calls as a table: MAF, ICGC's, ANNOVAR's, or any whose columns the manifest names."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.assembly import check_build_name
from oncomart.warehouse.readers.genomes.calls import (
    UNNAMED,
    CallWriter,
    Tumour,
    faults,
    is_ruled_out,
    verdicts,
)
from oncomart.warehouse.readers.genomes.consequences import Fields, frequencies
from oncomart.warehouse.readers.genomes.cuts import RowError, flags, map_distinct
from oncomart.warehouse.readers.genomes.dialects import not_somatic
from oncomart.warehouse.readers.genomes.lines import refuse
from oncomart.warehouse.readers.genomes.vcf_samples import is_placeholder
from oncomart.warehouse.readers.tables import (
    MISSING_WORDS,
    Column,
    find_columns,
    header_key,
    peek,
    read_columns,
    with_options,
)

INCOMPLETE = "the row lacks its sample, chromosome, position or an allele"
# Past this many such rows, and this share, they are a fault of the file.
FEW_ROWS, FEW_SHARE = 10, 0.05
ICGC_START = "chromosome_start"
# The manifest's option of a column's name gives it another header.
COLUMNS = (
    Column("chrom", ("Chromosome", "chrom", "chr"), "id"),
    Column("position", ("Start_Position", ICGC_START, "position", "pos", "Start"), "integer"),
    Column("ref", ("Reference_Allele", "reference_genome_allele", "ref", "ref_allele")),
    Column("alt", ("Tumor_Seq_Allele2", "mutated_to_allele", "alt", "alt_allele", "mut")),
    Column("other_allele", ("Tumor_Seq_Allele1",), required=False),
    Column("variant_type", ("Variant_Type", "Variant_Classification"), required=False),
    Column("stated_build", ("NCBI_Build", "assembly_version"), required=False),
    Column("filter", ("FILTER",), "id", required=False),
    Column("fraction", ("tumor_f",), "number", required=False),
    Column("alt_reads", ("t_alt_count", "mutant_allele_read_count"), "number", required=False),
    Column("ref_reads", ("t_ref_count",), "number", required=False),
    Column("depth", ("t_depth", "total_read_count"), "number", required=False),
)
SAMPLE = Column("sample", ("Tumor_Sample_Barcode", "icgc_sample_id", "sample", "sample_id"))
# A sample sheet for an ICGC table may use any of these instead.
OTHER_SAMPLE_HEADERS = ("submitted_sample_id", "icgc_specimen_id", "icgc_donor_id")
_LIKE_SAMPLE = re.compile(
    r"sample|patient|donor|subject|specimen|barcode|^(case|tumou?r|cellline|model)(id|name)?$"
)
# The options that name a column of the annotation, and where `Fields` keeps it.
ANNOTATION_OPTIONS = {
    "consequence": "terms",
    "gene": "gene",
    "protein_change": "protein",
    "population_af": "frequencies",
}


class CallTable:
    """The columns that one file has, and how its rows become calls."""

    fault = None

    def __init__(self, file: InputFile) -> None:
        self.file, options = file, file.options
        columns = with_options(COLUMNS, options)
        start = peek(file.path, [header for c in (*columns, SAMPLE) for header in c.headers])
        by_key = {header_key(header): header for header in start.header}
        # The option `sample` is the header of the samples' column, or the one sample's name.
        self.given_name = options.get("sample")
        sample = replace(SAMPLE, required=False)
        self.other_names = [name for name in OTHER_SAMPLE_HEADERS if header_key(name) in by_key]
        if self.given_name is not None and header_key(self.given_name) in by_key:
            sample, self.given_name = Column("sample", (self.given_name,)), None
            self.other_names = []
        # Without a column of samples the file is one tumour's, unless a header hints at several.
        hints = [key for key in by_key if _LIKE_SAMPLE.search(key)]
        if hints and self.given_name is None:
            sample = replace(sample, required=True)
        # `AF` is a panel's where it comes with that panel's other columns, from VEP or ANNOVAR.
        self.fields = Fields(
            start.header, any(header_key(n) in by_key for n in ("AFR_AF", "AF_raw"))
        )
        for option, fact in ANNOTATION_OPTIONS.items():
            if option in options:
                setattr(self.fields, fact, [options[option]])
        # Two letters are too few to be sure of a column by.
        self.statuses = [f for f in not_somatic() if "_" in f and header_key(f) in by_key]
        others = dict.fromkeys([*self.other_names, *self.statuses, *self.fields.names])
        self.columns = [*columns, sample, *(Column(f"+{name}", (name,)) for name in others)]
        self.headers = find_columns(file.path, self.columns)
        if header_key(self.headers["position"]) == "start" and "position" not in options:
            self.columns.append(Column("end", ("End",), "integer", required=False))
        if "stated_build" in self.headers:
            at = start.header.index(self.headers["stated_build"])
            for stated in sorted({row[at] for row in start.rows if at < len(row)}):
                check_build_name(file, stated)

    def completed(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        """The rows with both alleles and their sample filled in, as far as they tell them."""
        ref, alt = (map_distinct(rows[name], _allele, pa.string()) for name in ("ref", "alt"))
        if "other_allele" in self.headers:
            # Older files may hold the changed allele in either column.
            other = map_distinct(rows["other_allele"], _allele, pa.string())
            is_other = pc.and_kleene(pc.not_equal(other, ref), pc.equal(pc.coalesce(alt, ref), ref))
            alt = pc.if_else(flags(is_other), other, alt)
        if ref.null_count or alt.null_count:
            ref, alt = (
                _or_no_bases(ref, alt, rows["variant_type"], "ins"),
                _or_no_bases(alt, ref, rows["variant_type"], "del"),
            )
        sample = rows["sample"]
        if self.given_name is not None or "sample" not in self.headers:
            sample = sample.fill_null(UNNAMED)
        for name, cells in {"ref": ref, "alt": alt, "sample": sample}.items():
            rows = rows.set_column(rows.schema.get_field_index(name), name, cells)
        return rows

    def calls(self, rows: pa.RecordBatch) -> pa.Table:
        self._check(rows)
        position = rows["position"]
        if header_key(self.headers["position"]) == header_key(ICGC_START):
            # ICGC places an insertion at the base after it.
            is_shifted = pc.and_(pc.equal(rows["ref"], NO_BASES), pc.greater(position, 1))
            position = pc.subtract(position, is_shifted.cast(pa.int64()))
        is_failed, filters = verdicts(self.file, rows["filter"])
        is_other, frequency = np.zeros(len(rows), bool), np.full(len(rows), np.nan)
        for field in self.statuses:
            is_other |= is_ruled_out(field, rows[f"+{field}"])
        for field in self.fields.frequencies:
            written = pc.replace_substring_regex(
                rows[f"+{field}"], r"^(\d),(\d+([eE]-?\d+)?)$", r"\1.\2"
            )
            try:
                frequency = np.fmax(frequency, frequencies(field, written))
            except RowError as error:
                line = rows["line"][error.row].as_py()
                raise InputError(self.file.path, error.problem, line) from None

        def cells(name: str, chosen: np.ndarray | None = None) -> pa.Array:
            return rows[f"+{name}"] if chosen is None else rows[f"+{name}"].take(chosen)

        return pa.table(
            {
                "line": rows["line"],
                "sample_label": rows["sample"],
                "contig": rows["chrom"],
                "position": position,
                "ref": rows["ref"],
                "alt": rows["alt"],
                "fault": faults(failed=is_failed, not_somatic=is_other),
                "filter": filters,
                "population_af": pa.array(frequency, from_pandas=True),
                "allele_fraction": _allele_fractions(rows),
                **self.fields.effects(cells, len(rows)),
            }
        )

    def _check(self, rows: pa.RecordBatch) -> None:
        for stated in rows["stated_build"].drop_null().unique().to_pylist():
            line = rows["line"][pc.index(rows["stated_build"], stated).as_py()].as_py()
            check_build_name(self.file, stated, line)
        if "end" in rows.schema.names:
            is_base = pc.match_substring_regex(rows["ref"], "^[ACGT]$")
            is_base = pc.and_(is_base, pc.match_substring_regex(rows["alt"], "^[ACGT]$"))
            problem = (
                "one base has the start {position} and the end {end}, so positions may count from "
                "0 or from 1. Name the column that counts from 1 with the option `position`."
            )
            is_wide = pc.and_(is_base, pc.not_equal(rows["end"], rows["position"]))
            refuse(self.file.path, rows, is_wide, problem)

    def read(self, sink: Sink) -> None:
        writer, path = CallWriter(self.file, sink), self.file.path
        other_names: dict[str, list[str]] = {}
        n_rows, incomplete = 0, []
        for batch in read_columns(path, self.columns, sink=sink):
            rows, n_rows = self.completed(batch), n_rows + len(batch)
            needed = [rows[name] for name in ("sample", "chrom", "position", "ref", "alt")]
            if any(cells.null_count for cells in needed):
                is_whole = np.all([flags(cells.is_valid()) for cells in needed], axis=0)
                incomplete.append(rows["line"].to_numpy()[~is_whole])
                rows = rows.filter(is_whole)
            writer.write(self.calls(rows))
            if names := [f"+{name}" for name in self.other_names]:
                for row in pa.table(rows).group_by(["sample", *names]).aggregate([]).to_pylist():
                    other_names[row["sample"]] = [row[name] for name in names if row[name]]
        if n_lacking := sum(map(len, incomplete)):
            if n_lacking > min(n_rows / 2, max(FEW_ROWS, FEW_SHARE * n_rows)):
                problem = f"{INCOMPLETE}, as do {n_lacking:,} of {n_rows:,} rows. Fill them in."
                raise InputError(path, problem, int(incomplete[0][0]))
            sink.count(n_lacking)
            sink.drop(INCOMPLETE, n_lacking, f"line {incomplete[0][0]}")
        writer.placer.require_some()
        labels = sorted(writer.with_substitutions | writer.with_indels) or [UNNAMED]
        if self.given_name is not None and len(labels) > 1:
            raise InputError(
                path,
                f"the option `sample` is {self.given_name!r}, but the file holds {len(labels)} "
                "samples and no column of that name. Remove it, or name the samples' column.",
            )
        if self.given_name is not None:
            writer.close([Tumour(labels[0], [self.given_name], "option")])
        else:
            by = "path" if len(labels) == 1 and is_placeholder(labels[0]) else "file"
            writer.close([Tumour(name, [name, *other_names.get(name, [])], by) for name in labels])


def _allele(text: str) -> str | None:
    """R reads a column of nothing but T as true."""
    if text != NO_BASES and text.lower() in MISSING_WORDS:
        return None
    return "T" if text.upper() == "TRUE" else text


def _or_no_bases(allele: pa.Array, other: pa.Array, kinds: pa.Array, kind: str) -> pa.Array:
    """A missing allele is `-` in a row of that kind, or of no stated kind beside several bases."""
    is_kind = pc.match_substring(kinds, kind, ignore_case=True)
    is_kind = pc.coalesce(is_kind, pc.greater(pc.binary_length(other), 1))
    return pc.if_else(flags(pc.and_(is_kind, allele.is_null())), NO_BASES, allele)


def _allele_fractions(rows: pa.RecordBatch) -> pa.Array:
    depth = pc.coalesce(pc.add(rows["alt_reads"], rows["ref_reads"]), rows["depth"])
    fraction = pc.divide(rows["alt_reads"], pc.if_else(pc.greater(depth, 0), depth, None))
    fraction = pc.coalesce(fraction, rows["fraction"])
    is_fraction = pc.and_(pc.greater_equal(fraction, 0), pc.less_equal(fraction, 1))
    return pc.if_else(is_fraction, fraction, None)
