"""The role `clinical`: tables of patients or samples, with whatever columns they have."""

import pandas as pd
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.clinical.columns import Headers, numbers, warn
from oncomart.warehouse.readers.clinical.endpoints import SURVIVAL_OPTIONS, find_endpoints
from oncomart.warehouse.readers.clinical.outcomes import read_outcomes
from oncomart.warehouse.readers.genomes.samples import DONOR_HEADERS, SAMPLE_HEADERS, sample_name
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.tables import read_records, record_names

SAMPLES = (*SAMPLE_HEADERS, "sample_submitter_id", "samples.submitter_id", "sample_name")
# GDC's `case_id` is a UUID, so its barcode comes first.
DONORS = ("case_submitter_id", "cases.submitter_id", *DONOR_HEADERS, "_PATIENT", "submitter_id")
AGES = (
    *("age_at_diagnosis", "diagnosis_age", "age_at_initial_pathologic_diagnosis", "age_at_dx"),
    *("donor_age_at_diagnosis", "age", "age_years", "age_at_index", "age_at_seq_report"),
)
# No patient is older. GDC gives `age_at_diagnosis` in days, which this tells from years.
MAX_AGE = 125
DAYS_PER_YEAR = 365.25
NO_NAME = "the row names no sample and no donor"


class ClinicalTable:
    def __init__(self, file: InputFile) -> None:
        self.file = file
        named = [file.options[option] for option in ("sample", "donor") if option in file.options]
        self.known = (*named, *SAMPLES, *DONORS)
        self.headers = Headers(file, record_names(file.path, self.known))
        self.sample = self.headers.chosen("sample", () if "donor" in file.options else SAMPLES)
        self.donor = self.headers.chosen("donor", DONORS)
        if not self.sample and not self.donor:
            self.sample = self.headers.names[0]
        self.keys = [name for name in (self.sample, self.donor) if name]
        if set(self.headers.names) == set(self.keys) and len(self.keys) == 1:
            raise InputError(file.path, "there is no column beside the names.")
        age = self.headers.chosen("age", AGES)
        self.ages = [age] if age else []
        if "age" not in file.options:
            self.ages = self.headers.all_of(AGES)
        self.endpoints = find_endpoints(self.headers)

    def read(self, sink: Sink) -> None:
        cells = self._cells(sink)
        labels = pd.DataFrame({"sample_label": self._labels(cells, self.sample)})
        labels["donor_label"] = self._labels(cells, self.donor)
        is_named = labels.notna().any(axis=1)
        if not is_named.any():
            raise InputError(self.file.path, "the table names no sample and no donor.")
        if not is_named.all():
            sink.drop(NO_NAME, int((~is_named).sum()), f"line {is_named.idxmin()}")
        cells, labels = cells[is_named], labels[is_named]
        sink.write("raw.clinical_rows", labels.assign(age=self._age(cells, sink)).reset_index())
        for name in cells.columns.drop(self.keys):
            sink.write("raw.clinical_values", _values(cells[name]))
        names = labels["donor_label"].fillna(labels["sample_label"])
        for outcomes in read_outcomes(self.headers, self.endpoints, cells, names, sink):
            sink.write("raw.clinical_outcomes", outcomes.reset_index())

    def _cells(self, sink: Sink) -> pd.DataFrame:
        """The whole table, indexed by its lines."""
        records = read_records(self.file.path, sink, self.known, self.keys)
        parts = [rows.append_column("\n", pa.array(lines)) for rows, lines in records.batches()]
        if not sum(map(len, parts)):
            raise InputError(self.file.path, "the table has a header but no rows.")
        cells = pa.concat_tables(parts).to_pandas(types_mapper=pd.ArrowDtype)
        return cells.set_index("\n").rename_axis("line")

    def _labels(self, cells: pd.DataFrame, column: str | None) -> pd.Series:
        if column is None:
            return pd.Series(None, cells.index, "string")
        return cells[column].astype("string").map(sample_name, na_action="ignore").astype("string")

    def _age(self, cells: pd.DataFrame, sink: Sink) -> pd.Series:
        """In years, from the first column of ages that holds any. `>89` counts as 89."""
        for name in self.ages:
            ages = numbers(cells[name], ignoring=r"^[<>≤≥]=? ?|\+$")
            if ages.median() > MAX_AGE:
                ages /= DAYS_PER_YEAR
            is_age = ages.between(0, MAX_AGE)
            if is_age.any():
                if (cells[name].notna() & ~is_age).any():
                    warn(sink, self.file, name, "a column of ages has cells that are no age")
                return ages.where(is_age)
        if "age" in self.file.options and self.ages:
            raise InputError(self.file.path, f"the column {self.ages[0]!r} holds no ages.")
        return pd.Series(None, cells.index, float)


def _values(cells: pd.Series) -> pd.DataFrame:
    """A column's filled cells. Among text, numbers are kept if they are most of the cells."""
    cells = cells.dropna()
    found = numbers(cells)
    if 2 * found.count() <= len(cells):
        found[:] = None
    text = pa.array(cells).cast(pa.string()).to_pandas()
    columns = {"attribute": str(cells.name), "value": text.array, "number": found}
    return pd.DataFrame(columns, cells.index).reset_index()


def read_clinical(file: InputFile, sink: Sink) -> None:
    ClinicalTable(file).read(sink)


ROLES = (
    Role(
        "genomes.clinical",
        "tables of patients or samples, with survival if they have it",
        writes=("raw.clinical_rows", "raw.clinical_values", "raw.clinical_outcomes"),
        read=read_clinical,
        check=ClinicalTable,
        shape="list",
        options=texts("sample", "donor", "age") | SURVIVAL_OPTIONS,
        signatures=[
            Signature(
                "Clinical table",
                [
                    When(name="clinical", header=[(*SAMPLES, *DONORS)]),
                    When(header=[(*SAMPLES, *DONORS), ("OS_MONTHS", "OS.time", "vital_status")]),
                    When(header=[(*SAMPLES, *DONORS), ("Overall_Survival_Status",)]),
                ],
                rank=92,
            ),
        ],
    ),
)
