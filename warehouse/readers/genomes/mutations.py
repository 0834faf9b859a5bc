"""The role `mutations`: each file is a VCF or a table, whatever its name."""

import re

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.maf import CallTable
from oncomart.warehouse.readers.genomes.vcf import VcfCalls
from oncomart.warehouse.readers.tables import open_input

_VCF_START = re.compile(rb"(^|\r|\xef\xbb\xbf)(##fileformat=VCF|#CHROM\tPOS\tID\t)", re.MULTILINE)
_START_BYTES = 4096


def check_mutations(file: InputFile) -> VcfCalls | CallTable:
    return VcfCalls(file) if _is_vcf(file) else CallTable(file)


def read_mutations(file: InputFile, sink: Sink) -> None:
    check_mutations(file).read(sink)


def _is_vcf(file: InputFile) -> bool:
    with open_input(file.path) as stream:
        start = stream.read(_START_BYTES)
    if start.startswith(b"BCF\2"):
        raise InputError(file.path, "this is BCF. Convert it with `bcftools view -Oz`.")
    # Funcotator's MAF repeats its VCF's header, with a space after the marks.
    return bool(_VCF_START.search(start)) or file.path.name.lower().endswith((".vcf", ".vcf.gz"))
