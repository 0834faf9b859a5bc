"""Which tumours a file of alterations holds, and who else was tested."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import pyarrow as pa

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.genomes.lines import require_cells
from oncomart.warehouse.readers.genomes.vcf_samples import is_placeholder
from oncomart.warehouse.readers.role import Options
from oncomart.warehouse.readers.tables import Column, header_key, open_text, peek, read_columns

Holds = Literal["segments", "gene calls", "fusions", "junctions"]
LABELS = "raw.alteration_labels"
# The label of a tumour that its file does not name.
UNNAMED = ""
SAMPLE_HEADERS = (
    *("Tumor_Sample_Barcode", "sample_id", "sample", "sample_name", "tumor_id", "tumour_id"),
    *("tumor_sample", "tumour_sample", "GDC_Aliquot", "GDC_Aliquot_ID"),
)
TESTED_OPTIONS: Options = {"tested": "text", "tested_samples": "file"}
# `all`: every sample of the sheet was tested. `named`: only those that the file names were.
TESTED = ("all", "named")
_LIKE_SAMPLE = re.compile(
    r"sample|patient|donor|subject|specimen|barcode|aliquot|^(case|tumou?r|model)(id|name)?$"
)
# The column of cBioPortal's gene matrix that is NA for a sample without a test for fusions.
PROFILE_HEADERS = ("structural_variants", "fusion", "fusions")
_CASE_LIST = re.compile(r"^case_list_ids:(.*)", re.MULTILINE)
_CASE_LIST_BYTES = 2**24


@dataclass(frozen=True)
class Label:
    """A row of `raw.alteration_labels`, whose YAML describes the fields."""

    holds: Holds
    sample_label: str
    name: str
    named_by: str
    tested: str | None = None
    gene_set: int | None = None
    role: str = ""
    file: str = ""
    file_index: int = 0


class Tumours:
    """The tumours of one file. The option `sample` is a column's header, or the one's name."""

    def __init__(self, file: InputFile, holds: Holds) -> None:
        self.file, self.holds = file, holds
        self.given_name: str | None = file.options.get("sample")
        self.has_column = False
        self.tested: str | None = file.options.get("tested")
        if self.tested not in (None, *TESTED):
            raise InputError(
                file.path,
                f"the option `tested` is {self.tested!r}. {suggestion(self.tested or '', TESTED)}. "
                "A file that lists the tested samples goes in `tested_samples`.",
            )
        if "tested_samples" in file.options:
            if self.tested:
                raise InputError(file.path, "give it either `tested` or `tested_samples`.")
            self.tested = "named"

    def column(self, header: Sequence[str], usual: Sequence[str] = SAMPLE_HEADERS) -> Column:
        """The samples' column of a table with this header. It may be absent."""
        keys = {header_key(name): name for name in header}
        column = Column("sample_label", usual, required=False)
        if self.given_name is not None and header_key(self.given_name) in keys:
            column, self.given_name = replace(column, headers=(self.given_name,)), None
        self.has_column = any(header_key(name) in keys for name in column.headers)
        hints = [name for key, name in keys.items() if _LIKE_SAMPLE.search(key)]
        if hints and not self.has_column and self.given_name is None:
            raise InputError(
                self.file.path,
                f"no column is called `sample`, but {hints[0]!r} may name the samples. Give the "
                "option `sample` the header of their column, or the name of the one tumour.",
            )
        return column

    def labelled(self, rows: pa.Table) -> pa.Table:
        """The rows, each with a `sample_label`."""
        if self.has_column:
            require_cells(self.file.path, rows, ["sample_label"])
            return rows
        return with_columns(rows, sample_label=pa.repeat(UNNAMED, len(rows)))

    def write(
        self, sink: Sink, labels: Sequence[str], gene_sets: Mapping[str, int] | None = None
    ) -> None:
        """Record the file's tumours, including those of which no row is kept."""
        labels = sorted(set(labels)) or [UNNAMED]
        if self.given_name is not None and len(labels) > 1:
            raise InputError(
                self.file.path,
                f"the option `sample` is {self.given_name!r}, but the file holds {len(labels)} "
                "samples and no column of that name. Remove it, or name the samples' column.",
            )
        named_by = "path" if len(labels) == 1 and is_placeholder(labels[0]) else "file"
        named_by = named_by if self.given_name is None else "option"
        rows = [Label(self.holds, label, self.given_name or label, named_by) for label in labels]
        if listed := self.file.options.get("tested_samples"):
            others = sorted(set(_listed_samples(listed)) - set(labels))
            rows += [Label(self.holds, name, name, "list") for name in others]
        shared = {
            "tested": self.tested,
            "role": self.file.role,
            "file": self.file.label,
            "file_index": self.file.index,
        }
        sets = gene_sets or {}
        found = [asdict(row) | shared | {"gene_set": sets.get(row.sample_label)} for row in rows]
        sink.write(LABELS, pa.Table.from_pylist(found))


def whole_table(path: Path, columns: Sequence[Column], sink: Sink, header: bool = True) -> pa.Table:
    """All rows at once. A file's build and its tumours can be told only from all of them."""
    kinds = {"number": pa.float64(), "integer": pa.int64(), "flag": pa.bool_()}
    fields = [(column.name, kinds.get(column.kind, pa.string())) for column in columns]
    schema = pa.schema([*fields, ("line", pa.int64())])
    batches = [batch.cast(schema) for batch in read_columns(path, columns, header, sink)]
    rows = pa.Table.from_batches(batches, schema).combine_chunks()
    sink.count(len(rows))
    return rows


def with_columns(rows: pa.Table, **columns: object) -> pa.Table:
    """The table with these columns added or replaced."""
    return pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | columns)


def is_gene_matrix(path: Path) -> bool:
    """Whether it is cBioPortal's gene matrix, and says who was tested for fusions."""
    keys = set(map(header_key, peek(path, SAMPLE_HEADERS).header))
    return "mutations" in keys and not keys.isdisjoint(map(header_key, PROFILE_HEADERS))


def _listed_samples(path: Path) -> list[str]:
    """From cBioPortal's case list or gene matrix, a column of samples, or one name on each line."""
    with open_text(path) as stream:
        if case_list := _CASE_LIST.search(stream.read(_CASE_LIST_BYTES)):
            return [name.strip() for name in case_list[1].split("\t") if name.strip()]
    keys = set(map(header_key, peek(path, SAMPLE_HEADERS).header))
    has_header = not keys.isdisjoint(map(header_key, SAMPLE_HEADERS))
    if has_header and is_gene_matrix(path):
        columns = [Column("sample", SAMPLE_HEADERS), Column("panel", PROFILE_HEADERS, "id")]
        rows = (row for batch in read_columns(path, columns) for row in batch.to_pylist())
        return [row["sample"] for row in rows if row["sample"] and row["panel"]]
    batches = read_columns(path, [Column("sample", SAMPLE_HEADERS)], has_header)
    return [name for batch in batches for name in batch["sample"].drop_null().to_pylist()]
