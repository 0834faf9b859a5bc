"""The tables that describe lines, replicates and guides, each read by a column map."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.axes import NO_ROWS
from oncomart.warehouse.readers.tables import Column, find_columns, read_columns, with_options

_SANGER_LIBRARY = r"(?i)^(KY|(Kosuke[ _-]?)?Yusa)([ _-]?v?[\d.]+)?$"


@dataclass(frozen=True)
class ColumnMap:
    """A file whose columns go to one raw table as they are."""

    table: str
    columns: tuple[Column, ...]
    keyed_by: str | None = None
    """What the first column names, where a file may describe each such thing only once."""

    def check(self, file: InputFile) -> object:
        return find_columns(file.path, with_options(self.columns, file.options))

    def read(self, file: InputFile, sink: Sink) -> None:
        rows = whole_table(file, with_options(self.columns, file.options), sink)
        sink.count(len(rows))
        sink.write(self.table, self._one_per_key(file, rows, sink) if self.keyed_by else rows)

    def _one_per_key(self, file: InputFile, rows: pd.DataFrame, sink: Sink) -> pd.DataFrame:
        key = self.columns[0].name
        unnamed = rows[rows[key].isna()]
        if len(unnamed):
            sink.drop(f"no {self.keyed_by} named", len(unnamed), f"line {unnamed['line'].iloc[0]}")
        rows = rows.dropna(subset=key)
        is_copy = rows.duplicated([column.name for column in self.columns])
        if is_copy.any():
            sink.drop("repeated row", int(is_copy.sum()), rows[key][is_copy].iloc[0])
        rows = rows[~is_copy]
        clashes = rows[rows.duplicated(key)]
        if len(clashes):
            name, line = clashes[[key, "line"]].iloc[0]
            problem = f"the {self.keyed_by} {name!r} is described twice, differently. Keep one row"
            raise InputError(file.path, problem, int(line))
        return rows


def whole_table(
    file: InputFile, columns: Sequence[Column], sink: Sink | None = None
) -> pd.DataFrame:
    held = list(read_columns(file.path, columns, sink=sink))
    if not held:
        raise InputError(file.path, NO_ROWS)
    rows = pa.Table.from_batches(held).to_pandas()
    if "library" in rows:
        rows["library"] = (
            rows["library"].astype("str").str.replace(_SANGER_LIBRARY, "KY", regex=True)
        )
    return rows


_NAME = ("CellLineName", "name", "model_name")
_LINEAGE = ("OncotreeLineage", "lineage", "primary_tissue", "tissue", "disease")
_DISEASE = ("OncotreePrimaryDisease", "primary_disease", "cancer_type", "disease")
_SUBTYPE = ("OncotreeSubtype", "cancer_type_detail", "disease_subtype", "subtype")
MODELS = ColumnMap(
    "raw.cell_lines",
    (
        Column("model_id", headers.LINE),
        Column("name", _NAME, "id", required=False),
        Column("stripped_name", headers.STRIPPED_NAME, "id", required=False),
        Column("ccle_name", headers.CCLE_NAME, "id", required=False),
        Column("sanger_id", ("SangerModelID",), "id", required=False),
        Column("cosmic_id", ("COSMICID",), "id", required=False),
        Column("lineage", _LINEAGE, "id", required=False),
        Column("disease", _DISEASE, "id", required=False),
        Column("subtype", _SUBTYPE, "id", required=False),
        Column("patient_id", ("PatientID", "patient"), "id", required=False),
        Column("growth_pattern", headers.GROWTH_PATTERN, "id", required=False),
    ),
    keyed_by="cell line",
)

# What the macro `replicate_exclusion` judges a replicate by, here and in a sheet of read counts.
REPLICATE_FLAGS = (
    Column("passes_qc", headers.PASSES_QC, "flag", required=False),
    Column("is_excluded", ("ExcludeFromCRISPRCombined", "exclude", "excluded"), "flag", False),
    Column("is_treated", ("DrugTreated",), "flag", required=False),
    Column("screen_type", headers.SCREEN_TYPE, "id", required=False),
)

REPLICATE_MAP = ColumnMap(
    "raw.replicates",
    (
        Column("replicate_id", headers.REPLICATE),
        Column("line_label", headers.LINE, "id"),
        Column("screen_id", headers.SCREEN, "id", required=False),
        Column("library", headers.LIBRARY, "id", required=False),
        *REPLICATE_FLAGS,
    ),
    keyed_by="replicate",
)

GUIDE_MAP = ColumnMap(
    "raw.guide_alignments",
    (
        Column("guide", headers.GUIDE),
        Column("gene_label", headers.GENE, "id"),
        Column("alignment", ("GenomeAlignment",), required=False),
        Column("n_alignments", ("nAlignments",), "integer", required=False),
        Column("is_used", ("UsedByChronos", "used"), "flag", required=False),
    ),
)


ROLES = (
    Role(
        "screens.models",
        "names and lineages of the cell lines",
        writes=(MODELS.table,),
        read=MODELS.read,
        check=MODELS.check,
        options=texts("model_id", "name", "ccle_name", "patient_id", "growth_pattern")
        | texts("lineage", "disease", "subtype"),
        signatures=[
            Signature(
                "Cell lines",
                [
                    When(
                        header=[
                            headers.KNOWN_LINE,
                            ["OncotreeLineage", "lineage", "StrippedCellLineName", "CCLEName"],
                        ]
                    )
                ],
                rank=51,
            ),
        ],
    ),
    Role(
        "screens.guide_map",
        "each guide's gene",
        writes=(GUIDE_MAP.table,),
        read=GUIDE_MAP.read,
        check=GUIDE_MAP.check,
        options=texts("guide", "gene", "alignment", "n_alignments", "is_used"),
        signatures=[
            Signature(
                "Guide map",
                [
                    When(
                        header=[["sgRNA", "guide"], ["gene"], ["genome_alignment", "n_alignments"]]
                    ),
                    When(name="guide.*map", header=[["sgRNA", "guide"], ["gene"]]),
                ],
                rank=48,
            ),
        ],
    ),
    Role(
        "screens.replicate_map",
        "each replicate's cell line",
        writes=(REPLICATE_MAP.table,),
        read=REPLICATE_MAP.read,
        check=REPLICATE_MAP.check,
        options=texts("replicate_id", "line", "screen_id", "library", "passes_qc", "is_excluded"),
        signatures=[
            Signature(
                "Replicate map",
                [When(header=[["SequenceID", "replicate_ID", "replicate"], headers.KNOWN_LINE])],
                rank=49,
            ),
        ],
    ),
)
