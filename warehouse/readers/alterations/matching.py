"""Which sample of the sheet each tumour of a file of alterations is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import groupby
from pathlib import PurePosixPath

import duckdb
import pyarrow as pa

from oncomart.warehouse.errors import InputError, InputErrors
from oncomart.warehouse.readers.alterations.tumours import LABELS, Label
from oncomart.warehouse.readers.genomes.matching import Sheet
from oncomart.warehouse.readers.genomes.samples import BARCODE

NORMAL = "the sample is a normal"
UNLISTED = "the sample is not in the sample sheet"
SECOND = "another aliquot or tumour of the patient stands for the sample"
# A word of its own in a name or a path, or the sample type of a TCGA barcode.
_NORMAL = re.compile(r"(?<![a-z])(normal|germline|blood)(?![a-z])|TCGA[-._]\w\w[-._]\w{4}[-._]1\d")
_NORMAL_ENDING = re.compile(r"[-_.]n\d?(?![a-z0-9])")
# TCGA's assays use different aliquots of a tumour, whose barcodes agree in this many characters.
_TUMOUR = 15
_MOST_PROBLEMS = 20
_OPTION = "give the file the option `sample`"


@dataclass(frozen=True)
class Match:
    """A row of `results.alteration_samples`, whose YAML describes the fields."""

    role: str
    file: str
    file_index: int
    holds: str
    sample_label: str | None
    gene_set: int | None
    shown_as: str
    sample_id: str | None
    fault: str | None
    is_selected: bool


def matched_samples(
    connection: duckdb.DuckDBPyConnection, donors: Mapping[str, str | None]
) -> pa.Table:
    """`results.alteration_samples`, from the connection's `raw.alteration_labels`."""
    columns = ", ".join(field.name for field in fields(Label))
    query = f"select {columns} from {LABELS} order by role, file_index, sample_label"
    labels = [Label(*row) for row in connection.sql(query).fetchall()]
    return pa.Table.from_pylist([vars(match) for match in match_labels(labels, donors)])


def match_labels(labels: Sequence[Label], donors: Mapping[str, str | None]) -> list[Match]:
    """Raises where a tumour's sample cannot be told. The labels are in the order of their files."""
    sheet, matches = Sheet(donors), []
    for _, grouped in groupby(labels, lambda label: (label.role, label.file_index)):
        matches += _of_file(list(grouped), sheet)
    problems = [*_roles_without_samples(matches, donors)]
    rivals: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, match in enumerate(matches):
        if match.sample_id and match.sample_label is not None:
            rivals[match.holds, match.sample_id].append(at)
    for (holds, sample), places in rivals.items():
        best, *others = sorted(places, key=lambda at: _distance(matches[at].shown_as, sample))
        for at in others:
            names = [matches[place].shown_as for place in (best, at)]
            if _is_other_specimen(holds, *names):
                matches[at] = replace(matches[at], sample_id=None, fault=SECOND)
            elif holds == "segments":
                problem = f'this file and {matches[best].file} both hold segments of "{sample}".'
                advice = f"Leave one out, or if they are two tumours, {_OPTION}."
                problems.append(InputError(matches[at].file, f"{problem} {advice}"))
    if problems:
        raise InputErrors(problems[:_MOST_PROBLEMS])
    return matches


def _of_file(labels: Sequence[Label], sheet: Sheet) -> list[Match]:
    first = labels[0]
    n_tumours = sum(label.named_by != "list" for label in labels)
    # The normal of TUMOUR_vs_NORMAL is no part of the tumour's name.
    path = re.sub(r"_vs_[^/.]*", "", first.file)
    in_path = sheet.in_path(path) if n_tumours == 1 else []
    matches = []
    for label in labels:
        found = in_path if label.named_by == "path" else _called(label, sheet, in_path)
        shown = label.file if label.named_by == "path" else label.name
        fault: str | None
        # A normal's file is often named after its tumour.
        if label.named_by == "path" and found and _is_normals_file(path, found[0]):
            found, fault = [], NORMAL
        else:
            fault = None if found else NORMAL if _looks_normal(shown) else UNLISTED
        if len(found) > 1:
            problem = f'"{shown}" fits both "{found[0]}" and "{found[1]}". Use the sheet\'s names,'
            raise InputError(label.file, f"{problem} or {_OPTION}.")
        # A tumour's own file would be there without any event. A cohort's table names positives.
        is_own = label.named_by in ("path", "option") or (bool(found) and found == in_path)
        is_selected = label.holds in ("fusions", "junctions") and not (is_own or label.tested)
        sample = found[0] if found else None
        where = (label.role, label.file, label.file_index, label.holds)
        matches.append(
            Match(*where, label.sample_label, label.gene_set, shown, sample, fault, is_selected)
        )
    if first.tested == "all":
        others = sorted(sheet.donors.keys() - {match.sample_id for match in matches})
        unnamed = replace(matches[0], sample_label=None, fault=None)
        matches += [replace(unnamed, shown_as=sample, sample_id=sample) for sample in others]
    return matches


def _called(label: Label, sheet: Sheet, in_path: list[str]) -> list[str]:
    name = label.name
    if found := sheet.called(name):
        return found
    if BARCODE.fullmatch(name):
        found = sheet.called(name[:_TUMOUR]) if len(name) > _TUMOUR else []
        return sorted(found, key=lambda sample: _distance(name, sample))[:1]
    in_name = sheet.in_path(name)
    if label.named_by != "file" or _looks_normal(name):
        return []
    if in_name and _is_normals_file(name, in_name[0]):
        return []
    # A caller names a VCF's column after the alignment, as in `S1.dedup.bam`.
    if name.lower().endswith((".bam", ".cram")):
        return in_name or in_path
    # `S1_tumour` alone may be another tumour than S1, unless its file is named after S1 too.
    return in_name if in_name == in_path and name not in PurePosixPath(label.file).name else []


def _distance(name: str, sample: str) -> tuple[int, str]:
    """Of a patient's barcodes the primary tumour's comes first."""
    n_shared = sum(name[:length] == sample[:length] for length in range(1, len(name) + 1))
    return -n_shared, name


def _is_other_specimen(holds: str, best: str, other: str) -> bool:
    """Fusions of one tumour's aliquots add up, but two profiles of copy number do not."""
    if best == other or not (BARCODE.fullmatch(best) and BARCODE.fullmatch(other)):
        return False
    is_two_tumours = min(len(best), len(other)) >= _TUMOUR and best[:_TUMOUR] != other[:_TUMOUR]
    return is_two_tumours or holds == "segments"


def _looks_normal(name: str) -> bool:
    return bool(_NORMAL.search(name) or _NORMAL.search(name.lower()))


def _is_normals_file(path: str, sample: str) -> bool:
    *folders, name = PurePosixPath(path).parts
    after = name.partition(sample)[2].lower()
    rest = f"{name} {''.join(folders[-1:])}".replace(sample, " ")
    is_paired = re.search(r"tumou?r", rest.lower())
    return bool(_NORMAL_ENDING.match(after)) or (_looks_normal(rest) and not is_paired)


def _roles_without_samples(
    matches: Sequence[Match], donors: Mapping[str, str | None]
) -> Iterator[InputError]:
    for _, grouped in groupby(matches, lambda match: match.role):
        own = [match for match in grouped if match.sample_label is not None]
        # A table without rows names nobody, which is no fault if it says who was tested.
        is_empty = all(not match.sample_label for match in own) and len(own) == 1
        has_others = any(match.role == own[0].role and match.sample_id for match in matches)
        if not any(match.sample_id for match in own) and not (is_empty and has_others):
            yield InputError(
                own[0].file,
                f'no tumour of `{own[0].role}` (such as "{own[0].shown_as}") is among the samples '
                f'(such as "{min(donors, default="")}"). Use the same names, or {_OPTION}.',
            )
