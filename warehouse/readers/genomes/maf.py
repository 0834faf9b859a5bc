"""Mutation calls as a table: MAF, ICGC's, ANNOVAR's, or any whose columns the manifest names."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.alleles import NO_BASES
from oncomart.warehouse.readers.genomes.build_labels import BuildLabels
from oncomart.warehouse.readers.genomes.calls import UNNAMED, CallWriter, Tumour, faults
from oncomart.warehouse.readers.genomes.consequences import frequencies
from oncomart.warehouse.readers.genomes.cuts import Cut, RowError, distinct, flags, holds
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.genomes.fractions import Fractions
from oncomart.warehouse.readers.genomes.lines import refuse
from oncomart.warehouse.readers.genomes.maf_alleles import alleles_of
from oncomart.warehouse.readers.genomes.maf_columns import ICGC_START, CallColumns
from oncomart.warehouse.readers.genomes.terms import own_words
from oncomart.warehouse.readers.genomes.vcf_samples import is_placeholder
from oncomart.warehouse.readers.genomes.verdicts import Filters, Statuses, status_faults
from oncomart.warehouse.readers.tables import header_key, read_columns
from oncomart.warehouse.readers.tables.delimited import SAMPLE_ROWS

INCOMPLETE = "the row lacks its sample, chromosome, position or an allele"
# Past this many such rows, and this share, they are a fault of the file.
FEW_ROWS, FEW_SHARE = 10, 0.05
# Each column of statuses, and the field of dialects.yml whose words it has.
_STATUSES = {"status": "Mutation_Status", "validation": "Validation_Status"}


class CallTable:
    """How the rows of one file become calls."""

    fault = None

    def __init__(self, file: InputFile) -> None:
        self.file, self.layout = file, CallColumns(file)
        self.headers, self.fields = self.layout.headers, self.layout.fields
        self.doubts, self.own_words = Doubts(file), own_words(file)
        self.filters = Filters(self.doubts)
        self.statuses = Statuses(self.doubts, _STATUSES.values())
        self.fractions = Fractions(self.doubts, self.headers)
        self.builds = BuildLabels(self.doubts)
        if "stated_build" in self.headers:
            labels = self.layout.first_cells(self.headers["stated_build"])
            self.builds.check(dict.fromkeys(labels))

    def check_words(self) -> None:
        """Refuse the unknown words of the first rows, if reading the file would."""
        doubts, start = Doubts(self.file), self.layout.start
        lines = start.n_lines + 1 + np.arange(len(start.rows))

        def cells(name: str) -> pa.Array:
            return pa.array(self.layout.first_cells(self.headers[name]), pa.string())

        effects = self.fields.effects(lambda name: cells(f"+{name}"), len(lines), self.own_words)
        effects.report(doubts, lines)
        statuses = Statuses(doubts, _STATUSES.values())
        for name in _STATUSES.keys() & self.headers.keys():
            statuses(_STATUSES[name], *distinct(cells(name)), lines)
        if len(lines) < SAMPLE_ROWS:
            doubts.refuse_unless_stray(len(lines))

    def completed(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        """The rows with both alleles and their sample filled in, as far as they tell them."""
        sample = rows["sample"]
        if self.layout.given_name is not None or "sample" not in self.headers:
            sample = sample.fill_null(UNNAMED)
        for name, cells in (alleles_of(rows, self.doubts) | {"sample": sample}).items():
            rows = rows.set_column(rows.schema.get_field_index(name), name, cells)
        return rows

    def calls(self, rows: pa.RecordBatch) -> pa.Table:
        self._check(rows)
        position, lines = rows["position"], rows["line"].to_numpy()
        if header_key(self.headers["position"]) == header_key(ICGC_START):
            # ICGC places an insertion at the base after it.
            is_shifted = pc.and_(pc.equal(rows["ref"], NO_BASES), pc.greater(position, 1))
            position = pc.subtract(position, is_shifted.cast(pa.int64()))
        frequency, filters = self._frequencies(rows), rows["filter"]
        if self.layout.filter_piece:
            filters = Cut(filters, "\t").at(self.layout.filter_piece)
        verdicts = self.filters(filters, frequency)
        status = np.zeros(len(rows), np.int8)
        for name, field in _STATUSES.items():
            if name in self.headers:
                status = np.maximum(status, self.statuses(field, *distinct(rows[name]), lines))

        def cells(name: str, chosen: np.ndarray | None = None) -> pa.Array:
            return rows[f"+{name}"] if chosen is None else rows[f"+{name}"].take(chosen)

        effects = self.fields.effects(cells, len(rows), self.own_words)
        effects.report(self.doubts, lines)
        return pa.table(
            {
                "line": rows["line"],
                "sample_label": rows["sample"],
                "contig": rows["chrom"],
                "position": position,
                "ref": rows["ref"],
                "alt": rows["alt"],
                "fault": faults(failed=verdicts.is_failed, **status_faults(status)),
                "filter": verdicts.words,
                "population_af": pa.array(frequency, from_pandas=True),
                "allele_fraction": self.fractions(rows),
                **self.fields.columns(effects, cells),
            }
        )

    def _frequencies(self, rows: pa.RecordBatch) -> np.ndarray:
        highest = np.full(len(rows), np.nan)
        for column in self.layout.frequencies:
            cells = rows[column.name]
            if holds(cells, ","):
                cells = pc.replace_substring_regex(cells, r"^(\d),(\d+([eE]-?\d+)?)$", r"\1.\2")
            try:
                highest = np.fmax(highest, frequencies(column.headers[0], cells))
            except RowError as error:
                line = rows["line"][error.row].as_py()
                raise InputError(self.file.path, error.problem, line) from None
        return highest

    def _check(self, rows: pa.RecordBatch) -> None:
        labels = rows["stated_build"]
        self.builds.check(
            {
                label: rows["line"][pc.index(labels, label).as_py()].as_py()
                for label in labels.drop_null().unique().to_pylist()
            }
        )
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
        for batch in read_columns(path, self.layout.columns, sink=sink):
            rows, n_rows = self.completed(batch), n_rows + len(batch)
            needed = [rows[name] for name in ("sample", "chrom", "position", "ref", "alt")]
            if any(cells.null_count for cells in needed):
                is_whole = np.all([flags(cells.is_valid()) for cells in needed], axis=0)
                incomplete.append(rows["line"].to_numpy()[~is_whole])
                rows = rows.filter(is_whole)
            writer.write(self.calls(rows))
            if names := [f"+{name}" for name in self.layout.other_names]:
                for row in pa.table(rows).group_by(["sample", *names]).aggregate([]).to_pylist():
                    other_names[row["sample"]] = [row[name] for name in names if row[name]]
        if n_lacking := sum(map(len, incomplete)):
            if n_lacking > min(n_rows / 2, max(FEW_ROWS, FEW_SHARE * n_rows)):
                problem = f"{INCOMPLETE}, as do {n_lacking:,} of {n_rows:,} rows. Fill them in."
                raise InputError(path, problem, int(incomplete[0][0]))
            sink.count(n_lacking)
            sink.drop(INCOMPLETE, n_lacking, f"line {incomplete[0][0]}")
        self.layout.name_unread(self.doubts)
        self.doubts.close(sink, n_rows)
        writer.placer.require_some()
        labels = sorted(writer.with_substitutions | writer.with_indels) or [UNNAMED]
        writer.close(self._tumours(labels, other_names))

    def _tumours(self, labels: list[str], other_names: dict[str, list[str]]) -> list[Tumour]:
        given_name = self.layout.given_name
        if given_name is None:
            by = "path" if len(labels) == 1 and is_placeholder(labels[0]) else "file"
            return [Tumour(name, [name, *other_names.get(name, [])], by) for name in labels]
        if len(labels) > 1:
            raise InputError(
                self.file.path,
                f"the option `sample` is {given_name!r}, but the file holds {len(labels)} "
                "samples and no column of that name. Remove it, or name the samples' column.",
            )
        return [Tumour(labels[0], [given_name], "option")]
