"""Mutation calls as VCF: one call for each ALT allele and each tumour that carries it."""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pysam

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import (
    build_of,
    check_length,
    chromosome_named,
)
from oncomart.warehouse.readers.genomes.calls import CALL_SCHEMA, CallWriter
from oncomart.warehouse.readers.genomes.vcf_info import InfoError, InfoReader
from oncomart.warehouse.readers.genomes.vcf_records import HTSLIB_ERRORS, VcfFile
from oncomart.warehouse.readers.genomes.vcf_samples import (
    PLACEHOLDERS,
    allele_fraction,
    find_tumours,
    genotype,
)

NO_ALT = "the record has no ALT allele"
TELOMERE = "position 0 stands for a telomere"
NOT_CARRIED = "no tumour in the file carries the allele"
# Bounds memory where each record holds the calls of many samples.
CALLS_PER_BLOCK = 100_000
_NO_EFFECT = (None, None, None)


class VcfCalls:
    """What one file's header says, and how its records become calls."""

    def __init__(self, file: InputFile) -> None:
        self.vcf = VcfFile(file.path)
        contigs = {contig.name: contig.length for contig in self.vcf.header.contigs.values()}
        for name, length in contigs.items():
            if length:
                check_length(file.path, build_of(file), name, length)
        self.names_chromosomes = any(map(chromosome_named, contigs))
        self.tumours = find_tumours(file, self.vcf)
        self.info = InfoReader(self.vcf.header)

    def blocks(self, sink: Sink) -> Iterator[pa.Table]:
        calls: list[tuple[Any, ...]] = []
        for records in self.vcf.blocks():
            for line, text, record in records:
                try:
                    calls += self._calls(line, text, record, sink)
                except InfoError as error:
                    raise InputError(self.vcf.path, str(error), line) from error
                except HTSLIB_ERRORS as error:
                    raise self.vcf.malformed(line) from error
                if len(calls) >= CALLS_PER_BLOCK:
                    yield _as_table(calls)
                    calls = []
        if calls:
            yield _as_table(calls)

    def _calls(
        self, line: int, text: str, record: pysam.VariantRecord, sink: Sink
    ) -> Iterator[tuple[Any, ...]]:
        alleles = record.alleles or ()
        if len(alleles) < 2 or record.pos == 0:
            self._drop(sink, NO_ALT if record.pos else TELOMERE, record, line)
            return
        filters = ";".join(map(str, record.filter)) or None
        keys, samples = set(record.format), record.samples
        for at, (frequency, effect) in enumerate(self.info.alleles(record, text), start=1):
            is_carried = False
            variant = (record.chrom, record.pos, alleles[0], alleles[at], filters)
            for tumour in self.tumours:
                fraction, is_inherited = None, False
                if tumour.column is not None:
                    call = samples[tumour.column]
                    called = genotype(call) if "GT" in keys else []
                    if called and at not in called:
                        continue
                    fraction = allele_fraction(call, keys, alleles, at)
                    if not self._is_call(bool(called), "GT" in keys, fraction, len(alleles)):
                        continue
                    if tumour.normal_column is not None and "GT" in keys:
                        is_inherited = at in genotype(samples[tumour.normal_column])
                is_carried = True
                facts = (is_inherited, frequency, fraction, *(effect or _NO_EFFECT))
                yield line, tumour.label, *variant, *facts
            if not is_carried:
                self._drop(sink, NOT_CARRIED, record, line)

    def _drop(self, sink: Sink, reason: str, record: pysam.VariantRecord, line: int) -> None:
        self.names_chromosomes = self.names_chromosomes or bool(chromosome_named(record.chrom))
        sink.count(1)
        sink.drop(reason, 1, f"{record.chrom}:{record.pos} (line {line})")

    def _is_call(
        self, is_genotyped: bool, has_genotypes: bool, fraction: float | None, n_alleles: int
    ) -> bool:
        """Whether a tumour carries an allele that its genotype does not rule out."""
        is_alone = len(self.tumours) == 1
        # Mutect2 gives every tumour of a joint run the genotype 0/1, with or without reads.
        if fraction == 0 and not is_alone:
            return False
        if is_genotyped or fraction:
            return True
        # Without genotypes, as from Strelka2, the record itself is the lone tumour's call.
        return is_alone and not has_genotypes and (fraction is None or n_alleles == 2)


def read_vcf(file: InputFile, sink: Sink) -> None:
    calls, writer = VcfCalls(file), CallWriter(file, sink)
    for block in calls.blocks(sink):
        writer.write(block)
    # One sample's few calls may all lie on unplaced contigs of the right genome.
    if not calls.names_chromosomes:
        writer.placer.require_some()
    if len(calls.tumours) > 1 or "sample" in file.options:
        writer.close(lambda label: [label])
    else:
        stem = re.sub(r"\.vcf(\.\w+)?$", "", file.path.name, flags=re.IGNORECASE)
        is_named = calls.tumours[0].label.upper() not in PLACEHOLDERS
        writer.close(lambda label: [label, stem] if is_named else [label], is_named)


def _as_table(calls: list[tuple[Any, ...]]) -> pa.Table:
    return pa.table(list(zip(*calls, strict=True)), schema=CALL_SCHEMA)
