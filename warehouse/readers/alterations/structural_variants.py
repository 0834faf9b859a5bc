"""The role `structural_variants`: each file is a VCF or BEDPE, whatever its name."""

from oncomart.warehouse.readers.alterations.bedpe import PLACES, BedpeTable
from oncomart.warehouse.readers.alterations.breakends import BreakendVcf
from oncomart.warehouse.readers.alterations.tumours import LABELS, TESTED_OPTIONS
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.mutations import is_vcf
from oncomart.warehouse.readers.role import Role, Signature, When, texts


def open_structural_variants(file: InputFile) -> BreakendVcf | BedpeTable:
    return BreakendVcf(file) if is_vcf(file) else BedpeTable(file)


def read_structural_variants(file: InputFile, sink: Sink) -> None:
    open_structural_variants(file).read(sink)


ROLES = (
    Role(
        "genomes.structural_variants",
        "somatic structural variants as BEDPE or VCF",
        writes=("raw.junction_rows", LABELS),
        read=read_structural_variants,
        check=open_structural_variants,
        shape="list",
        options=texts("sample", "normal") | TESTED_OPTIONS | {"passes": "list", "build": "build"},
        borrows=("genomes.chain",),
        signatures=[
            Signature(
                "Structural variants",
                [
                    When(path=r"^(?!.*germline).*\.bedpe\b"),
                    When(
                        path=r"^(?!.*(germline|diploidsv|candidatesv)).*"
                        r"(somatic_?sv|purple\.sv|gripss|[._]sv\.vcf)",
                        text="^##fileformat=VCF",
                    ),
                    When(name="somatic", text="^##(gridssVersion|source=GenerateSVCandidates)"),
                    When(name="sv|rearrange", header=[column.headers for column in PLACES]),
                ],
                rank=44,
            ),
        ],
    ),
)
