"""Mutation calls as VCF: one call for each ALT allele and each tumour that carries it."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import chromosome_named
from oncomart.warehouse.readers.genomes.build_labels import BuildLabels
from oncomart.warehouse.readers.genomes.calls import CallWriter, Tumour, faults
from oncomart.warehouse.readers.genomes.cuts import RowError, flags
from oncomart.warehouse.readers.genomes.dialects import CALLERS, OTHER_CALLER, caller_of
from oncomart.warehouse.readers.genomes.doubts import Doubts
from oncomart.warehouse.readers.genomes.vcf_info import Info
from oncomart.warehouse.readers.genomes.vcf_reads import Format, Sample
from oncomart.warehouse.readers.genomes.vcf_records import Alleles, open_vcf
from oncomart.warehouse.readers.genomes.vcf_samples import SampleColumn, find_tumours
from oncomart.warehouse.readers.genomes.verdicts import Filters, Status, Statuses, status_faults

NO_ALT = "the record has no ALT allele"
TELOMERE = "position 0 stands for a telomere"
NOT_CARRIED = "no tumour in the file carries the allele"
# Where genotypes say nothing, a normal with this share of reads, and half the tumour's, has it too.
INHERITED_FRACTION = 0.1
# Longer names are those of unplaced contigs, which a header may list by the thousand.
_CONTIG = re.compile(r"\n##contig=<ID=([^,>]{1,12})(?:>|,(?:.*\blength=(\d{1,15})\b)?)")


class VcfCalls:
    """What one file's header says, and how its records become calls."""

    def __init__(self, file: InputFile) -> None:
        self.file, self.vcf = file, open_vcf(file.path)
        contigs = dict(_CONTIG.findall(self.vcf.header)[::-1])
        self.doubts, self.n_alleles = Doubts(file), 0
        lengths = {name: int(length) for name, length in contigs.items() if length and int(length)}
        BuildLabels(self.doubts).check_lengths(lengths)
        self.names_chromosomes = any(map(chromosome_named, contigs))
        stated, known = file.options.get("caller"), [*CALLERS, OTHER_CALLER]
        if stated and stated.lower() not in map(str.lower, known):
            raise InputError(
                file.path, f"no `caller` is called {stated}. {suggestion(stated, known)}"
            )
        header = re.sub("\n##contig=.*", "", self.vcf.header)
        self.caller = caller_of(f"\n##file={file.path.name}{header}", stated)
        self.filters = Filters(self.doubts, re.findall(r"\n##FILTER=<ID=([^,>]+)", header))
        self.statuses = Statuses(self.doubts, self.caller.status_fields)
        self.tumours = find_tumours(file, self.vcf, self.caller.first)
        self.has_normal = any(tumour.normal_column is not None for tumour in self.tumours)
        # Each column's calls, and how many of them another column has too.
        self.n_carried, self.n_shared = np.zeros((2, len(self.tumours)), int)

    @property
    def fault(self) -> str | None:
        """Why no call of the file counts."""
        caller = self.caller
        if caller.is_raw or (caller.marks_passes and not self.vcf.has_filters):
            return "raw"
        # A germline caller that was run on a pair still tells what the tumour alone has.
        is_paired = self.has_normal and caller.first is None
        is_somatic = is_paired or "\n##tumor_sample=" in self.vcf.header
        is_usable = caller.kind == "somatic" or (caller.kind == "germline" and is_somatic)
        return None if is_usable else caller.kind

    def read(self, sink: Sink) -> None:
        writer = CallWriter(self.file, sink)
        for calls in self.blocks(sink):
            writer.write(calls)
        self.doubts.close(sink, self.n_alleles)
        # One sample's few calls may all lie on unplaced contigs of the right genome.
        if not self.names_chromosomes:
            writer.placer.require_some()
        is_open = not self.has_normal and "normal" not in self.file.options
        facts = zip(self.tumours, is_open & (2 * self.n_shared > self.n_carried), strict=True)
        writer.close(
            [
                Tumour(
                    t.label, [t.label], t.named_by, self.caller.name, self.fault, bool(is_shared)
                )
                for t, is_shared in facts
            ]
        )

    def blocks(self, sink: Sink) -> Iterator[pa.Table]:
        for alleles in self.vcf.blocks():
            try:
                yield from self._calls(alleles, sink)
            except RowError as error:
                raise InputError(self.file.path, error.problem, alleles.line[error.row]) from None

    def _calls(self, alleles: Alleles, sink: Sink) -> Iterator[pa.Table]:
        is_telomere = alleles.position == 0
        is_allele = ~is_telomere & flags(pc.not_equal(alleles.alts, "."))
        self.n_alleles += len(alleles)
        info = Info(self.vcf.header, alleles, self.doubts)
        annotations, frequency = info.annotations()
        verdicts, status = self.filters(alleles.filter, frequency), info.status(self.statuses)
        if (own_filters := info.allele_filters(~verdicts.is_failed)) is not None:
            verdicts = verdicts.narrowed(self.filters(own_filters))
        ruled_out = {}
        if self.fault:
            ruled_out[self.fault] = np.ones(len(alleles), bool)
        variants = {
            "line": alleles.line,
            "contig": alleles.contig,
            "position": alleles.position,
            "ref": alleles.ref,
            "alt": alleles.alt,
            "population_af": pa.array(frequency, from_pandas=True),
            **annotations,
        }
        layout, normals = Format(alleles), dict[int, Sample]()
        carried, is_read = [], np.zeros(len(alleles), bool)
        for tumour in self.tumours:
            is_carried, fractions, sample = self._carried(alleles, layout, tumour)
            carried.append(is_carried := is_carried & is_allele)
            if tumour.named_by != "nothing" and is_carried.any():
                is_read |= is_carried
                own_verdicts, own_status, own = verdicts, status, dict(ruled_out)
                if sample:
                    own_status = np.maximum(status, sample.status(self.statuses))
                if sample and "FT" in layout.keys:
                    own_verdicts = verdicts.narrowed(self.filters(sample.own_filters(is_carried)))
                if sample and (column := tumour.normal_column) is not None:
                    if column not in normals:
                        normals[column] = Sample(alleles, layout, column)
                    is_somatic = own_status == Status.SOMATIC
                    by_reads = is_carried & ~sample.has_allele
                    own["inherited"] = _is_inherited(
                        normals[column], fractions, by_reads, is_somatic
                    )
                facts = {
                    "sample_label": pa.repeat(tumour.label, len(alleles)),
                    "allele_fraction": pa.array(fractions, mask=~(fractions >= 0)),
                    "filter": own_verdicts.words,
                    "fault": faults(
                        failed=own_verdicts.is_failed, **status_faults(own_status), **own
                    ),
                }
                calls = pa.table(variants | facts)
                yield calls if is_carried.all() else calls.filter(is_carried)
        self.n_carried += np.sum(carried, axis=1)
        self.n_shared += np.sum(carried & (np.sum(carried, axis=0) > 1), axis=1)
        self._drop(sink, TELOMERE, alleles, is_telomere)
        self._drop(sink, NO_ALT, alleles, ~is_allele & ~is_telomere)
        self._drop(sink, NOT_CARRIED, alleles, is_allele & ~is_read)

    def _carried(
        self, alleles: Alleles, layout: Format, tumour: SampleColumn
    ) -> tuple[np.ndarray, np.ndarray, Sample | None]:
        """Which alleles a tumour carries, their fractions, and its column if the file has one."""
        if tumour.column is None:
            return np.ones(len(alleles), bool), np.full(len(alleles), np.nan), None
        sample = Sample(alleles, layout, tumour.column)
        fractions = sample.fractions()
        has_reads, is_paired = fractions > 0, tumour.normal_column is not None
        if len(self.tumours) > 1:
            # Mutect2 gives every tumour of a joint run the genotype 0/1, with or without reads.
            is_carried = (sample.has_allele & ~(fractions <= 0)) | (
                (sample.highest < 0) & has_reads
            )
        else:
            # Somatic callers' genotypes are often missing, and Pindel's is 0/0 at low fractions.
            is_open = sample.highest < (1 if is_paired else 0)
            is_carried = sample.has_allele | (is_open & has_reads)
            # Without genotypes or read counts, the record itself is the lone tumour's call.
            is_site = np.isnan(fractions) & (is_paired | (layout.place("GT") < 0))
            is_site |= (layout.place("GT") < 0) & (alleles.n_alts == 1)
            is_carried |= (sample.highest < 0) & is_site
        return is_carried, fractions, sample

    def _drop(self, sink: Sink, reason: str, alleles: Alleles, is_dropped: np.ndarray) -> None:
        if is_dropped.any():
            contigs = alleles.contig.filter(is_dropped)
            self.names_chromosomes |= any(map(chromosome_named, contigs.unique().to_pylist()))
            row = is_dropped.argmax()
            example = f"{contigs[0]}:{alleles.position[row]} (line {alleles.line[row]})"
            sink.count(len(contigs))
            sink.drop(reason, len(contigs), example)


def _is_inherited(
    normal: Sample, fractions: np.ndarray, by_reads: np.ndarray, is_somatic: np.ndarray
) -> np.ndarray:
    """The normal's genotype decides, except in two cases, where its reads do.

    The tumour's call may rest on reads alone. Or the caller says somatic against the genotype, as
    VarDict does when it writes 0/1 for a normal with one stray read.
    """
    is_contested = normal.has_allele & is_somatic
    if not (by_reads | is_contested).any():
        return normal.has_allele
    own, limit = normal.fractions(), np.fmax(INHERITED_FRACTION, fractions / 2)
    return (normal.has_allele & ~(is_contested & (own < limit))) | (by_reads & (own >= limit))
