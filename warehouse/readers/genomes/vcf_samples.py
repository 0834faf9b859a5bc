"""Which columns of a VCF are tumours, what they are called, and which alleles they carry."""

import re
from dataclasses import dataclass
from typing import Any

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.calls import UNNAMED
from oncomart.warehouse.readers.genomes.vcf_records import VcfFile

TUMOUR_WORDS = ("TUMOR", "TUMOUR")
NORMAL_WORDS = ("NORMAL",)
# What callers write in place of a sample's name.
PLACEHOLDERS = (*TUMOUR_WORDS, "SAMPLE", "UNKNOWN", UNNAMED)


@dataclass(frozen=True)
class Tumour:
    column: int | None
    """Among the sample columns; None in a file without any."""
    normal_column: int | None
    label: str


def find_tumours(file: InputFile, vcf: VcfFile) -> list[Tumour]:
    """Every column is a tumour, unless the header or the column names say otherwise."""
    header = "\n".join(vcf.header_lines)
    names = _declared_names(header)
    labels = [names.get(column, column) for column in vcf.samples]

    def columns_called(stated: list[str], words: tuple[str, ...] = ()) -> list[int]:
        return [
            at
            for at, column in enumerate(vcf.samples)
            if column in stated or labels[at] in stated or column.upper() in words
        ]

    stated_tumours = _stated(header, "tumou?r_sample", "Derived")
    normals = columns_called(_stated(header, "normal_sample", "Original"), NORMAL_WORDS)
    tumours = columns_called(stated_tumours, TUMOUR_WORDS)
    if not tumours:
        tumours = [at for at in range(len(labels)) if at not in normals]
    if len(tumours) == len(stated_tumours) == 1 and labels[tumours[0]].upper() in PLACEHOLDERS:
        labels[tumours[0]] = stated_tumours[0]
    if (given := file.options.get("sample")) is not None:
        tumours = columns_called([given]) or tumours
        if len(tumours) > 1:
            raise InputError(
                file.path,
                f"the option `sample` is {given!r}, but the file has {len(tumours)} columns that "
                f"may be tumours, such as {labels[tumours[0]]!r}. Name one, or remove the option.",
            )
        labels = [given] * len(labels)
    if not vcf.samples:
        return [Tumour(None, None, given or next(iter(stated_tumours), UNNAMED))]
    if not tumours:
        raise InputError(file.path, "the only sample is a normal. Leave the file out.")
    if len({labels[at] for at in tumours}) < len(tumours):
        raise InputError(file.path, "the header gives two tumours one name. Rename one.")
    pairs = _pedigree(header)
    found = []
    for at in tumours:
        matched = columns_called([pairs[vcf.samples[at]]]) if vcf.samples[at] in pairs else normals
        matched = [column for column in matched if column != at]
        found.append(Tumour(at, matched[0] if len(matched) == 1 else None, labels[at]))
    return found


def genotype(call: Any) -> list[int]:
    """The alleles that a sample's GT names; none if it is missing."""
    return [allele for allele in call.allele_indices if allele is not None]


def allele_fraction(call: Any, keys: set[str], alleles: tuple[str, ...], at: int) -> float | None:
    """The share of a sample's reads that show allele `at`, from whatever its caller writes."""
    reads: list[float | None] = []
    if "AD" in keys:
        reads = _numbers(call["AD"])
        if len(reads) == 1 and "RD" in keys:  # VarScan
            reads = _numbers(call["RD"])[:1] + reads
    elif {"TAR", "TIR"} <= keys:  # Strelka2's indels
        reads = [_numbers(call[key])[0] for key in ("TAR", "TIR")]
    elif {f"{allele}U" for allele in alleles} <= keys:  # Strelka2's substitutions
        reads = [_numbers(call[f"{allele}U"])[0] for allele in alleles]
    if len(reads) == len(alleles) and (n_reads := reads[at]) is not None:
        if depth := sum(filter(None, reads)):
            return n_reads / depth if 0 <= n_reads <= depth else None
        return None
    stated = _numbers(call["AF"]) if "AF" in keys else []
    fraction = stated[at - 1] if len(stated) == len(alleles) - 1 else None
    return fraction if fraction is not None and 0 <= fraction <= 1 else None


def _numbers(value: Any) -> list[float | None]:
    """A field that the header does not declare arrives as text."""
    items = value if isinstance(value, tuple) else (value,)
    if items and isinstance(items[0], str):
        parts = ",".join(item or "." for item in items).split(",")
        return [None if part in ("", ".") else float(part) for part in parts]
    return list(items) or [None]


def _stated(header: str, key: str, pedigree_role: str) -> list[str]:
    """Mutect2 has a header line for each role, and others use the specification's pedigree."""
    names = re.findall(rf"^##{key}=(.+)$", header, re.MULTILINE)
    pairs = _pedigree(header)
    return [*names, *(pairs if pedigree_role == "Derived" else pairs.values())]


def _pedigree(header: str) -> dict[str, str]:
    """Each derived sample's original."""
    entries = _entries(header, "PEDIGREE")
    pairs = {entry.get("Derived") or entry.get("ID"): entry.get("Original") for entry in entries}
    return {derived: original for derived, original in pairs.items() if derived and original}


def _declared_names(header: str) -> dict[str, str]:
    """The names behind placeholder columns, as in `##SAMPLE=<ID=TUMOUR,SampleName=PD1a>`."""
    return {
        entry["ID"]: name
        for entry in _entries(header, "SAMPLE")
        if entry.get("ID", "?").upper() in (*PLACEHOLDERS, *NORMAL_WORDS)
        and (name := entry.get("SampleName") or entry.get("NAME"))
    }


def _entries(header: str, key: str) -> list[dict[str, str]]:
    return [
        {name: value.strip('"') for name, value in re.findall(r'\b(\w+)=("[^"]*"|[^,]*)', entry)}
        for entry in re.findall(rf"^##{key}=<(.*)>$", header, re.MULTILINE)
    ]
