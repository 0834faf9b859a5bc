"""Which columns of a VCF are tumours, what they are called, and which is their normal."""

import re
from dataclasses import dataclass

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.calls import UNNAMED
from oncomart.warehouse.readers.genomes.vcf_records import VcfFile

# The value of the option `normal` for a file whose columns are all tumours.
NO_NORMAL = "none"
_TUMOUR = re.compile(r"(DNA_)?TUMOU?R(_DNA)?", re.IGNORECASE)
_NORMAL = re.compile(r"(DNA_)?NORMAL(_DNA)?", re.IGNORECASE)
# In a longer name, or as the sample type of a TCGA barcode.
_LIKE_NORMAL = re.compile(
    r"(?<![a-z])(normal|germline)(?![a-z])|^TCGA-\w\w-\w{4}-1\d", re.IGNORECASE
)
# What callers write in place of a sample's name.
_PLACEHOLDER = re.compile(rf"{_TUMOUR.pattern}|PRIMARY|SAMPLE1?|_*UNKNOWN_*|", re.IGNORECASE)


@dataclass(frozen=True)
class SampleColumn:
    column: int | None
    """Among the sample columns; None in a file without any."""
    normal_column: int | None
    label: str
    named_by: str
    """As in `Tumour`."""


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(name))


def find_tumours(file: InputFile, vcf: VcfFile, first: str | None) -> list[SampleColumn]:
    """Every column is a tumour, unless the options, header or column names say otherwise.

    `first` says which of two columns the file's caller writes first.
    """
    names, pairs = _declared_names(vcf.header), _pedigree(vcf.header)
    labels = [names.get(column, column) for column in vcf.samples]
    everyone = range(len(labels))

    def columns_called(*stated: str, like: re.Pattern[str] | None = None) -> list[int]:
        return [
            at
            for at, column in enumerate(vcf.samples)
            if column in stated or labels[at] in stated or (like and like.fullmatch(column))
        ]

    stated_tumours = [*re.findall(r"\n##tumou?r_sample=(.+)", vcf.header), *pairs]
    stated_normals = [*re.findall(r"\n##normal_sample=(.+)", vcf.header), *pairs.values()]
    tumours = columns_called(*stated_tumours, like=_TUMOUR)
    normals = columns_called(*stated_normals, like=_NORMAL)
    given, given_normal = file.options.get("sample"), file.options.get("normal")
    chosen = columns_called(given) if given else []
    if given_normal is not None:
        normals, pairs = columns_called(given_normal), {}
        if not normals and given_normal.lower() != NO_NORMAL:
            raise InputError(
                file.path,
                f"the option `normal` is {given_normal!r}, but the sample columns are "
                f"{', '.join(vcf.samples[:4]) or 'missing'}. Name one, or write `{NO_NORMAL}`.",
            )
    elif not normals and len(labels) > 1:
        normals = [at for at in _likely_normal(file, vcf, tumours, first) if at not in chosen]
    tumours = [at for at in tumours if at not in normals]
    tumours = tumours or [at for at in everyone if at not in normals]
    if len(tumours) == len(stated_tumours) == 1 and is_placeholder(labels[tumours[0]]):
        labels[tumours[0]] = stated_tumours[0]
    if not vcf.samples:
        label = given or next(iter(stated_tumours), UNNAMED)
        return [SampleColumn(None, None, label, _named_by(label, given, is_alone=True))]
    if not (tumours := sorted({*tumours, *chosen})):
        raise InputError(file.path, "the only sample is a normal. Leave the file out.")
    if len({labels[at] for at in tumours}) < len(tumours):
        raise InputError(file.path, "the header gives two tumours one name. Rename one.")
    if given and not chosen and len(tumours) > 1:
        raise InputError(
            file.path,
            f"the option `sample` is {given!r}, but the file has {len(tumours)} columns that may "
            f"be tumours, such as {labels[tumours[0]]!r}. Name the tumour's column with `sample`, "
            "or the normal's with `normal`.",
        )
    found = []
    for at in tumours:
        matched = columns_called(pairs[vcf.samples[at]]) if vcf.samples[at] in pairs else normals
        matched = [column for column in matched if column != at]
        if chosen and at not in chosen:
            label, named_by = labels[at], "nothing"
        else:
            label = labels[at] if chosen and is_placeholder(given or "") else given or labels[at]
            named_by = _named_by(label, given, len(chosen or tumours) == 1)
        found.append(SampleColumn(at, matched[0] if len(matched) == 1 else None, label, named_by))
    return found


def _named_by(label: str, given: str | None, is_alone: bool) -> str:
    if given and not _TUMOUR.fullmatch(given):
        return "option"
    return "path" if is_alone and is_placeholder(label) else "file"


def _likely_normal(
    file: InputFile, vcf: VcfFile, tumours: list[int], first: str | None
) -> list[int]:
    """The normal that the header does not name, if names, the path or the caller's order tell."""
    alike = [at for at, name in enumerate(vcf.samples) if _LIKE_NORMAL.search(name)]
    if len(alike) == 1:
        return alike
    # In a merged file the columns are in no caller's order, and may all be tumours.
    if len(vcf.samples) != 2 or re.search("\n##(bcftools_merge|.*CombineVariants)", vcf.header):
        return []
    if len(tumours) == 1:
        return [1 - tumours[0]]
    # nf-core/sarek writes TUMOUR_vs_NORMAL in the path, and PATIENT_SAMPLE in the columns.
    for tumour, normal in ((0, 1), (1, 0)):
        ends = ("|".join(map(re.escape, endings(vcf.samples[at]))) for at in (tumour, normal))
        if re.search(r"(?<![^/._])({})_vs_({})(?![^/._])".format(*ends), file.label):
            return [normal]
    return {"normal": [0], "tumour": [1]}.get(first or "", [])


def endings(name: str) -> list[str]:
    """A name, and what follows each of its underscores."""
    return [name, *(name[at + 1 :] for at, mark in enumerate(name) if mark == "_")]


def _pedigree(header: str) -> dict[str, str]:
    """Each derived sample's original."""
    entries = _entries(header, "PEDIGREE")
    pairs = {entry.get("Derived") or entry.get("ID"): entry.get("Original") for entry in entries}
    return {derived: original for derived, original in pairs.items() if derived and original}


def _declared_names(header: str) -> dict[str, str]:
    """The names behind placeholder columns, as in `##SAMPLE=<ID=TUMOUR,SampleName=PD1a>`."""
    keys = ("SampleName", "NAME", "SampleTCGABarcode")
    return {
        entry["ID"]: name
        for entry in _entries(header, "SAMPLE")
        if (is_placeholder(entry.get("ID", "?")) or _NORMAL.fullmatch(entry.get("ID", "?")))
        and (name := next(filter(None, map(entry.get, keys)), None))
    }


def _entries(header: str, key: str) -> list[dict[str, str]]:
    return [
        {name: value.strip('"') for name, value in re.findall(r'\b(\w+)=("[^"]*"|[^,]*)', entry)}
        for entry in re.findall(rf"\n##{key}=<(.*)>", header)
    ]
