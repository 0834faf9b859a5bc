"""The roles `samples` and `sample_features`: small tables with one row per tumour."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, read_columns

SAMPLE_HEADERS = ("sample", "sample_id", "Tumor_Sample_Barcode")
DONOR_HEADERS = (
    *("donor", "donor_id", "patient_id", "patient", "case_id", "icgc_donor_id"),
    *("participant_id", "participant", "subject_id", "subject", "bcr_patient_barcode"),
)
PANEL_HEADERS = ("panel", "gene_panel", "SEQ_ASSAY_ID", "panel_id", "panel_name")
# What `init` takes for a sample's name and for its subtype, best first.
DRAFT_SAMPLE_HEADERS = (*SAMPLE_HEADERS, "sample_name", "icgc_sample_id")
DRAFT_SUBTYPE_HEADERS = (
    *("subtype", "histology_abbreviation", "histology", "oncotree_code", "cancer_type"),
    *("tumour_type", "tumor_type", "diagnosis"),
)
DRAFT_DONOR_HEADERS = ("donor", "donor_id", "icgc_donor_id", "patient_id", "patient", "case_id")
# As the value of an option, this says that the sheet has no such column.
NO_COLUMN = "none"
# The subtype of every tumour where no sheet gives one.
ONLY_SUBTYPE = "cohort"
REPEATED_ROW = "the row repeats an earlier one"
NORMAL_ROW = "the row is a normal's (status 0)"
# TCGA's: the patient, then the sample's type and vial, and so on. R turns its dashes into dots.
BARCODE = re.compile(
    r"(TCGA[-._][A-Z0-9]{2}[-._][A-Z0-9]{4})([-._]\d\d[A-Z]?([-._][A-Z0-9]{2,4}){0,3})?(?![A-Z0-9])"
)
# Columns that only nf-core/sarek's sheet has beside `status`, which elsewhere may be survival.
_SAREK_HEADERS = ("lane", "fastq_1", "bam", "cram")


def sample_name(text: str) -> str:
    """Undo what a spreadsheet does to a whole number; any other name stays as it is."""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def barcode_donor(sample: str) -> str | None:
    """The patient of a TCGA barcode."""
    barcode = BARCODE.fullmatch(sample)
    return barcode[1] if barcode else None


def sheet_of(samples: Iterable[str]) -> pa.Table:
    """The sheet that stands in where the manifest has none."""
    names = sorted(samples)
    donors = pa.array(map(barcode_donor, names), pa.string())
    return pa.table(
        {"sample_id": names, "donor_id": donors, "subtype": [ONLY_SUBTYPE] * len(names)}
    )


def check_samples(file: InputFile) -> object:
    return find_columns(file.path, _sheet_columns(file))


def read_samples(file: InputFile, sink: Sink) -> None:
    rows = []
    for row in one_row_each(file.path, _sheet_columns(file), sink):
        if row.pop("status", None) == "0":
            sink.drop(NORMAL_ROW, 1, row["sample_id"])
            continue
        donor = row.get("donor_id") or barcode_donor(row["sample_id"])
        rows.append(
            {"subtype": ONLY_SUBTYPE, "batch": None, "panel": None, **row, "donor_id": donor}
        )
    if not rows:
        raise InputError(file.path, "every sample is a normal (status 0).")
    for name in ("subtype", "donor_id", "batch"):
        _spell_alike(rows, name)
    sink.write("raw.samples", pa.Table.from_pylist(rows))


def check_sample_features(file: InputFile) -> object:
    return find_columns(file.path, _feature_columns(file.path))


def read_sample_features(file: InputFile, sink: Sink) -> None:
    sample, *features = _feature_columns(file.path)
    names = [feature.headers[0] for feature in features]
    for row in one_row_each(file.path, [sample, *features], sink):
        values = pa.array([row[feature.name] for feature in features], pa.float64())
        samples = [row["sample_id"]] * len(names)
        table = pa.table({"sample_id": samples, "feature": names, "value": values})
        sink.write("raw.sample_feature_values", table)


def _sheet_columns(file: InputFile) -> list[Column]:
    def headers(option: str, *usual: str) -> tuple[str, ...]:
        return (file.options[option],) if option in file.options else usual

    columns = [
        Column("sample_id", headers("sample", *SAMPLE_HEADERS)),
        Column("subtype", headers("subtype", "subtype"), "id"),
        Column("donor_id", headers("donor", *DONOR_HEADERS), "id", "donor" in file.options),
        Column("batch", headers("batch", "batch", "batch_id"), "id", "batch" in file.options),
        Column("panel", headers("panel", *PANEL_HEADERS), "id", "panel" in file.options),
    ]
    columns = [columns[0], *(column for column in columns[1:] if column.headers != (NO_COLUMN,))]
    keys = {header_key(name) for name in peek(file.path, columns[0].headers).header}
    is_sarek = {"patient", "status"} <= keys and keys & set(map(header_key, _SAREK_HEADERS))
    return [*columns, Column("status", kind="id")] if is_sarek else columns


def _spell_alike(rows: list[dict[str, Any]], column: str) -> None:
    """Names that differ only in case, spacing or a full stop take their commonest spelling."""

    def key(name: str) -> str:
        return " ".join(normalize("NFKC", name).casefold().split()).rstrip(".")

    counts = Counter(row[column] for row in rows if row[column])
    usual = {
        key(name): name
        for name in sorted(counts, key=lambda name: (counts[name], -len(name), name.swapcase()))
    }
    for row in rows:
        row[column] = row[column] and usual[key(row[column])]


def _feature_columns(path: Path) -> list[Column]:
    """The samples' column, which is the first unless another is named so, then the features."""
    header = peek(path, SAMPLE_HEADERS).header
    by_key = {header_key(name): name for name in header}
    named = [by_key[key] for key in map(header_key, SAMPLE_HEADERS) if key in by_key]
    sample = (named or header)[0]
    features = [name for name in header if name and name != sample]
    if not features:
        raise InputError(path, "there is no feature column beside the samples' names.")
    return [
        Column("sample_id", (sample,)),
        *(Column(f"feature {at}", (name,), "number") for at, name in enumerate(features)),
    ]


def one_row_each(path: Path, columns: list[Column], sink: Sink) -> Iterator[dict[str, Any]]:
    """Each sample's row, once. Two rows of a sample that differ are refused."""
    seen: dict[str, tuple[int, int]] = {}
    for batch in read_columns(path, columns, sink=sink):
        sink.count(len(batch))
        for row in batch.to_pylist():
            line = row.pop("line")
            if row["sample_id"] is None:
                raise InputError(path, "the row has no sample. Fill it in or remove the row.", line)
            name = row["sample_id"] = sample_name(row["sample_id"])
            content = hash(repr(row))
            first_line, first_content = seen.setdefault(name, (line, content))
            if first_line == line:
                yield row
            elif first_content == content:
                sink.drop(REPEATED_ROW, 1, f"{name} (line {line})")
            else:
                problem = f"sample {name!r} is also on line {first_line}, with other values."
                raise InputError(path, f"{problem} Keep one of the rows.", line)
    if not seen:
        raise InputError(path, "the table has a header but no samples.")


ROLES = (
    Role(
        "genomes.samples",
        "a table with the columns sample and subtype, and perhaps donor, panel and batch",
        writes=("raw.samples",),
        read=read_samples,
        check=check_samples,
        options=texts("sample", "subtype", "donor", "panel", "batch"),
        signatures=[
            Signature(
                "Sample sheet",
                [When(header=[DRAFT_SAMPLE_HEADERS, DRAFT_SUBTYPE_HEADERS])],
                rank=90,
                options={
                    "sample": list(DRAFT_SAMPLE_HEADERS),
                    "subtype": list(DRAFT_SUBTYPE_HEADERS),
                    "donor": list(DRAFT_DONOR_HEADERS),
                },
            ),
        ],
    ),
    Role(
        "genomes.sample_features",
        "numbers for each tumour, such as mutation contexts",
        writes=("raw.sample_feature_values",),
        read=read_sample_features,
        check=check_sample_features,
        signatures=[
            Signature(
                "Mutation contexts of tumours",
                [When(header=[["A[C>A]A"]]), When(name="^samplefeatures", matrix=True)],
                rank=74,
            ),
        ],
    ),
)
