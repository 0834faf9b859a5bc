"""The role `mutations`: each file is a VCF or a table, whatever its name."""

import re

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.assembly import build_of
from oncomart.warehouse.readers.genomes.liftover import as_build, read_lifted, stated_build
from oncomart.warehouse.readers.genomes.maf import CallTable
from oncomart.warehouse.readers.genomes.vcf import VcfCalls
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import open_input

_VCF_START = re.compile(rb"(^|\r|\xef\xbb\xbf)(##fileformat=VCF|#CHROM\tPOS\tID\t)", re.MULTILINE)
_START_BYTES = 4096


def check_mutations(file: InputFile) -> VcfCalls | CallTable:
    calls = _open(as_build(file, stated_build(file, _open) or build_of(file)))
    if isinstance(calls, CallTable):
        calls.check_words()
    return calls


def read_mutations(file: InputFile, sink: Sink) -> None:
    read_lifted(file, sink, _open)


def _open(file: InputFile) -> VcfCalls | CallTable:
    return VcfCalls(file) if is_vcf(file) else CallTable(file)


def is_vcf(file: InputFile) -> bool:
    with open_input(file.path) as stream:
        start = stream.read(_START_BYTES)
    if start.startswith(b"BCF\2"):
        raise InputError(file.path, "this is BCF. Convert it with `bcftools view -Oz`.")
    # Funcotator's MAF repeats its VCF's header, with a space after the marks.
    return bool(_VCF_START.search(start)) or file.path.name.lower().endswith((".vcf", ".vcf.gz"))


ROLES = (
    Role(
        "genomes.mutations",
        "somatic calls as VCF, MAF or ICGC's table",
        writes=("raw.calls", "raw.call_labels"),
        read=read_mutations,
        check=check_mutations,
        shape="list",
        is_required=True,
        options=texts(
            "caller",
            "sample",
            "normal",
            "chrom",
            "position",
            "ref",
            "alt",
            "change",
            "filter",
            "status",
            "consequence",
            "gene",
            "protein_change",
            "population_af",
            "allele_fraction",
            "alt_reads",
            "ref_reads",
            "depth",
        )
        | dict.fromkeys(("consequences", "statuses", "alleles"), "mapping")
        | {"passes": "list", "build": "build"},
        borrows=("genomes.chain",),
        signatures=[
            Signature(
                "Somatic calls (VCF)", [When(text=r"^(##fileformat=VCF|#CHROM\tPOS\t)")], rank=70
            ),
            Signature(
                "Somatic calls (MAF)",
                [
                    When(
                        header=[["Tumor_Sample_Barcode"], ["Start_Position"], ["Tumor_Seq_Allele2"]]
                    )
                ],
                rank=70,
            ),
            Signature(
                "Somatic calls (ICGC)",
                [When(header=[["icgc_sample_id"], ["chromosome_start"], ["mutated_to_allele"]])],
                rank=70,
            ),
            Signature(
                "Somatic calls (SigProfiler)",
                [
                    When(
                        header=[
                            ["Sample"],
                            ["mut_type"],
                            ["chrom"],
                            ["pos_start"],
                            ["ref"],
                            ["alt"],
                        ]
                    )
                ],
                rank=70,
            ),
            Signature(
                "Somatic calls (ANNOVAR or dNdScv)",
                [
                    When(
                        header=[
                            ["Chr"],
                            ["Start"],
                            ["Ref"],
                            ["Alt"],
                            ["Func.refGene", "Func.refGeneWithVer", "Func.ensGene"],
                        ]
                    ),
                    When(header=[["sampleID"], ["chr"], ["pos"], ["ref"], ["mut"]]),
                ],
                rank=70,
            ),
        ],
    ),
)
