"""A cBioPortal study, whose meta files say what each of its data files is."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from oncomart.warehouse.builds import BUILDS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.alterations.tumours import is_gene_matrix
from oncomart.warehouse.readers.genomes.portal import read_fields
from oncomart.warehouse.roles import ROLES

# By `genetic_alteration_type` and `datatype`, the role of a file and what the summary calls it.
KINDS = {
    ("MUTATION_EXTENDED", "MAF"): ("genomes.mutations", "Somatic calls"),
    ("CLINICAL", "SAMPLE_ATTRIBUTES"): ("genomes.samples", "Sample sheet"),
    ("CLINICAL", "MIXED_ATTRIBUTES"): ("genomes.samples", "Sample sheet"),
    ("CLINICAL", "PATIENT_ATTRIBUTES"): ("genomes.clinical", "Patients"),
    ("GENE_PANEL_MATRIX", "GENE_PANEL_MATRIX"): ("genomes.panel_matrix", "Gene panel matrix"),
    ("COPY_NUMBER_ALTERATION", "SEG"): ("genomes.copy_number", "Copy-number segments"),
    ("COPY_NUMBER_ALTERATION", "DISCRETE"): ("genomes.copy_number", "Copy number by gene"),
    ("COPY_NUMBER_ALTERATION", "DISCRETE_LONG"): ("genomes.copy_number", "Copy number by gene"),
    ("FUSION", "FUSION"): ("genomes.fusions", "Fusions"),
    # This table lists fusions by gene, and often has no breakpoints.
    ("STRUCTURAL_VARIANT", "SV"): ("genomes.fusions", "Fusions"),
}
# No meta file names these. They describe the genome, or say how the study was sequenced.
UNNAMED_ROLES = (
    *("genomes.annotation", "genomes.cytobands", "genomes.regulatory", "genomes.reference"),
    *("genomes.chain", "genomes.signatures", "genomes.panels", "genomes.sequenced"),
)
_META_NAME = re.compile(r"(^|[._-])meta([._-]|$)", re.IGNORECASE)
_MOST_META_BYTES = 2**16
_FUSION_CASES = re.compile(r"_(sv|fusions?|structural_variants?)$", re.IGNORECASE)


@dataclass(frozen=True)
class Named:
    """What a meta file says of a data file."""

    role: str | None
    """None if no analysis reads such files."""
    what: str
    build: str | None


@dataclass
class Study:
    folder: Path
    meta_files: set[Path] = field(default_factory=set)
    named: dict[Path, Named] = field(default_factory=dict)
    build: str | None = None


def find_studies(paths: Iterable[Path]) -> list[Study]:
    """Each folder in which a meta file names a data file, the deepest first."""
    studies: dict[Path, Study] = {}
    for path in paths:
        if fields := _meta_fields(path):
            study = studies.setdefault(path.parent, Study(path.parent))
            study.meta_files.add(path)
            stated = fields.get("reference_genome") or fields.get("reference_genome_id", "")
            build = BUILDS.get(stated.lower())
            if name := fields.get("data_filename"):
                study.named[path.parent / name] = _named(fields, build)
            elif build:
                study.build = build
    found = [study for study in studies.values() if study.named]
    return sorted(found, key=lambda study: -len(study.folder.parts))


def tested_for_fusions(study: Study, paths: Sequence[Path]) -> Path | None:
    """The case list, or else the gene matrix, that says who was tested."""
    for path in paths:
        if path.parent == study.folder / "case_lists":
            with suppress(InputError):
                fields = read_fields(path)
                is_of_fusions = fields.get("case_list_category") == "all_cases_with_sv_data"
                is_of_fusions |= bool(_FUSION_CASES.search(fields.get("stable_id", "")))
                if is_of_fusions and fields.get("case_list_ids"):
                    return path
    for path, named in study.named.items():
        with suppress(InputError):
            if named.role == "genomes.panel_matrix" and path in paths and is_gene_matrix(path):
                return path
    return None


def may_be_unnamed(role: str) -> bool:
    """Whether a file in a study's folder can have this role, though no meta file names it."""
    return role in UNNAMED_ROLES or ROLES[role].section in ("", "genes")


def _meta_fields(path: Path) -> dict[str, str]:
    if _META_NAME.search(path.name) and path.is_file() and path.stat().st_size < _MOST_META_BYTES:
        with suppress(InputError):
            fields = read_fields(path)
            return fields if {"cancer_study_identifier", "data_filename"} & fields.keys() else {}
    return {}


def _named(fields: dict[str, str], build: str | None) -> Named:
    kind, datatype = (fields.get(k, "").upper() for k in ("genetic_alteration_type", "datatype"))
    role, what = KINDS.get((kind, datatype), (None, f"{kind} {datatype}".strip() or "Other data"))
    return Named(role if role in ROLES else None, what, build)
