"""Goes through a folder, and asks each recognised file's reader whether it can be read."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from oncomart.warehouse import limits
from oncomart.warehouse.builds import BUILDS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.assembly import lengths
from oncomart.warehouse.readers.genomes.matching import FILE_FAULTS
from oncomart.warehouse.readers.genomes.mutations import check_mutations
from oncomart.warehouse.readers.genomes.samples import (
    DRAFT_SUBTYPE_HEADERS,
    NO_COLUMN,
    PANEL_HEADERS,
)
from oncomart.warehouse.readers.role import Signature
from oncomart.warehouse.recognise import counts
from oncomart.warehouse.recognise.signatures import Specimen
from oncomart.warehouse.recognise.study import (
    Study,
    find_studies,
    may_be_unnamed,
    tested_for_fusions,
)
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.simulate.output import RECORD

# Indexes, checksums, documents and manifests, which nobody takes for data.
_NOT_DATA = re.compile(
    r"^(\.|~\$|licen[cs]e)|readme|\.(tbi|csi|fai|gzi|idx|dict|md5|ya?ml|json|md|pdf|log)$", re.I
)
_BUILD_NAMES = sorted(set(BUILDS.values()))
_BUILD_WORD = re.compile(r"(?<![a-z0-9])(grch3[78]|hg19|hg38|b37)(?![0-9])", re.I)


@dataclass(frozen=True, eq=False)
class Found:
    """A file that has a role."""

    label: str
    """Its path below the folder."""
    signature: Signature
    key: str
    options: Mapping[str, str | list[str]]
    size: int
    build: str | None
    problem: str | None
    names_panels: bool
    """It says which sample had which gene panel."""
    study: Path | None = None
    """The folder of the cBioPortal study that it belongs to."""

    @property
    def role(self) -> str:
        return self.signature.role


@dataclass
class Survey:
    found: list[Found] = field(default_factory=list)
    unused: dict[str, str] = field(default_factory=dict)
    """Known files that no analysis reads, with the reason."""
    unreadable: dict[str, str] = field(default_factory=dict)
    unrecognised: list[str] = field(default_factory=list)
    sheets: dict[str, str] = field(default_factory=dict)
    """The text of each sample sheet that was drafted, by the label that it is to have."""


def survey(folder: Path) -> Survey:
    result = Survey()
    paths, count_tables = _data_files(folder), []
    studies = find_studies(paths)
    for each in studies:
        _note_absent_files(result, folder, each, paths)
    for path in paths:
        label = path.relative_to(folder).as_posix()
        study = next((study for study in studies if study.folder in path.parents), None)
        if study and path in study.meta_files:
            continue
        try:
            if not label.isascii() and label.encode(errors="replace").decode() != label:
                raise InputError(path, "its name is not UTF-8 text. Rename it")
            specimen = Specimen(path, label)
        except InputError as fault:
            result.unreadable[label] = _cause(fault)
            continue
        if study and path in study.named:
            _add_named_file(result, specimen, study)
            continue
        signature = specimen.signature()
        if study and not (signature and signature.role and may_be_unnamed(signature.role)):
            result.unused[label] = "no meta file of the study names it"
        elif signature and signature.role == "genomes.mutations" and (why := _no_calls(specimen)):
            result.unused[label] = why
        elif signature and signature.role == counts.ROLE:
            count_tables.append((specimen, signature))
        elif signature and signature.role:
            found = _examine(specimen, signature, specimen.options(signature))
            is_own = study and signature.role in ("genomes.panels", "genomes.sequenced")
            result.found.append(replace(found, study=study.folder) if study and is_own else found)
        elif signature:
            result.unused[label] = f"{signature.what}: {signature.unused}"
        elif specimen.table_fault:
            result.unreadable[label] = _cause(specimen.table_fault)
        else:
            result.unrecognised.append(label)
    _add_count_tables(result, folder, count_tables, paths)
    for each in studies:
        _say_who_was_tested(result, folder, each, paths)
    return result


def _note_absent_files(result: Survey, folder: Path, study: Study, paths: list[Path]) -> None:
    for path in sorted(study.named.keys() - set(paths)):
        if study.named[path].role:
            label = (study.folder.relative_to(folder) / path.name).as_posix()
            result.unreadable[label] = "a meta file names it, but the study's folder lacks it"


def _add_named_file(result: Survey, specimen: Specimen, study: Study) -> None:
    """A file that its reader refuses is left out, unless the study cannot run without it."""
    named = study.named[specimen.path]
    if named.role is None:
        result.unused[specimen.label] = f"{named.what}: no analysis reads it"
        return
    signature = Signature(f"{named.what} (cBioPortal)", [], role=named.role)
    options = {}
    if named.role == "genomes.samples":
        options = specimen.options(replace(ROLES[named.role].signatures[0], role=named.role))
        if not specimen.headers_among(DRAFT_SUBTYPE_HEADERS):
            options["subtype"] = NO_COLUMN
    found = _examine(specimen, signature, options, named.build or study.build)
    if found.problem and not ROLES[named.role].is_required:
        result.unreadable[specimen.label] = found.problem
    else:
        result.found.append(replace(found, study=study.folder))
    # Beside the two IDs, the table of samples has clinical columns such as the grade.
    if named.role == "genomes.samples" and not found.problem and len(specimen.table.header) > 2:
        clinical = _examine(specimen, replace(signature, role="genomes.clinical"), {})
        result.found += [] if clinical.problem else [replace(clinical, study=study.folder)]


def _say_who_was_tested(result: Survey, folder: Path, study: Study, paths: list[Path]) -> None:
    for at, file in enumerate(result.found):
        is_own = file.study == study.folder and file.role == "genomes.fusions"
        if is_own and (listed := tested_for_fusions(study, paths)):
            label = listed.relative_to(folder).as_posix()
            result.found[at] = replace(file, options={**file.options, "tested_samples": label})
            result.unused.pop(label, None)


def _add_count_tables(
    result: Survey, folder: Path, tables: list[tuple[Specimen, Signature]], paths: list[Path]
) -> None:
    """Each takes its sheet and its library from its own folder."""
    has_effects = any(file.role == "screens.gene_effect" for file in result.found)
    others = set(paths) - {specimen.path for specimen, _ in tables}
    for specimen, signature in tables:
        if has_effects and counts.DEPMAPS_NAME.match(specimen.stem):
            result.unused[specimen.label] = (
                "DepMap's read counts: its gene effects are read instead"
            )
            continue
        beside = sorted(path for path in others if path.parent == specimen.path.parent)
        options = counts.draft_options(specimen.path, specimen.table, beside)
        taken = {
            key: path.relative_to(folder).as_posix()
            for key, path in options.items()
            if isinstance(path, Path)
        }
        if isinstance(sheet := options.get("samples"), counts.DraftedSheet):
            taken["samples"] = sheet.path.relative_to(folder).as_posix()
            result.sheets[taken["samples"]] = sheet.text
        with counts.as_if_written(options) as readable:
            found = _examine(specimen, signature, readable)
        result.found.append(replace(found, key=found.label, options={**options, **taken}))
        for label in taken.values():
            result.unused.pop(label, None)
            result.unrecognised = [other for other in result.unrecognised if other != label]
            result.found = [file for file in result.found if has_effects or file.label != label]


def is_simulated(folder: Path, label: str) -> bool:
    return any((parent / RECORD).exists() for parent in (folder.resolve() / label).parents)


def _data_files(folder: Path) -> list[Path]:
    paths = []
    for n_seen, path in enumerate(_walk(folder)):
        if n_seen == limits.MAX_FOLDER_FILES:
            problem = f"it holds more than the limit of {limits.MAX_FOLDER_FILES:,} files"
            raise InputError(folder, f"{problem}. Name the folder of one release")
        if not _NOT_DATA.search(path.name):
            paths.append(path)
    return paths


def _walk(folder: Path) -> Iterator[Path]:
    seen = set()
    for root, folders, names in os.walk(folder, followlinks=True):
        real = Path(root).resolve()
        # A simulation's answers and a home's releases are no inputs.
        skipped = {"__MACOSX", *(["truth"] if RECORD in names else [])}
        is_skipped = real in seen or (root != str(folder) and "warehouse.duckdb" in names)
        seen.add(real)
        folders[:] = [] if is_skipped else sorted(set(folders) - skipped)
        folders[:] = [name for name in folders if not name.startswith(".")]
        if not is_skipped:
            paths = (Path(root, name) for name in sorted(names))
            # Reading a pipe would wait for ever. A broken link stays, to be reported.
            yield from (path for path in paths if path.is_file() or not path.exists())


def _no_calls(specimen: Specimen) -> str | None:
    """Why a file of calls holds none that a refresh would keep."""
    for build in _BUILD_NAMES:
        with suppress(InputError):
            file = InputFile("", specimen.path, specimen.label, options={"build": build})
            fault = check_mutations(file).fault
            return fault and f"it {FILE_FAULTS[fault]}"
    return None


def _examine(
    specimen: Specimen, signature: Signature, options: dict[str, Any], stated: str | None = None
) -> Found:
    def problem(**shared: str) -> str | None:
        file = InputFile(signature.role, specimen.path, specimen.label, options=options | shared)
        try:
            ROLES[signature.role].check(file)
        except InputError as fault:
            return _cause(fault)
        return None

    build = None
    if signature.role.startswith("genomes."):
        # The readers refuse a build that a file contradicts, which leaves the one that it states.
        problems = {name: problem(build=name) for name in _BUILD_NAMES}
        fitting = [name for name, cause in problems.items() if cause is None]
        build = fitting[0] if len(fitting) == 1 else stated or _hinted_build(specimen)
        cause = problems[build or _BUILD_NAMES[0]]
    else:
        cause = problem()
    key = signature.key or specimen.stem
    names_panels = signature.role == "genomes.panel_matrix" or (
        signature.role == "genomes.samples" and bool(specimen.headers_among(PANEL_HEADERS))
    )
    return Found(
        specimen.label,
        signature,
        key,
        options,
        specimen.path.stat().st_size,
        build,
        cause,
        names_panels,
    )


def _hinted_build(specimen: Specimen) -> str | None:
    """From where chromosome 1 ends, the reference that a VCF names, or the file's path."""
    for build in _BUILD_NAMES:
        if re.search(rf"^(chr)?1\W\d+\W{lengths(build)['1']}\b", specimen.text, re.M):
            return build
    references = re.findall(r"^##(?:reference|assembly)=.*", specimen.text, re.M)
    for text in (*references, specimen.label):
        builds = {BUILDS[word.lower()] for word in _BUILD_WORD.findall(text)}
        if len(builds) == 1:
            return builds.pop()
    return None


def _cause(fault: InputError) -> str:
    return fault.problem if fault.line is None else f"line {fault.line}: {fault.problem}"
