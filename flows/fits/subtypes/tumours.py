"""What the refresh and `classify` share: tumours from their tables, and the stored models."""

from collections.abc import Callable

import pandas as pd
from pydantic import BaseModel

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.tumour_features import Calls

READING, RECORD = "subtypes/reading.json", "subtypes/record.json"
TABLES = ("features.sample_axis", "features.gene_axis", "features.coded_calls")
CONTEXTS = "select sample_id, context as feature, mutations as value from core.sample_contexts"
PARTS = 16

Query = Callable[[str], pd.DataFrame]


class Reading(BaseModel):
    """How a release's calls were read."""

    build: str
    passes: list[str]
    """The words of FILTER that the manifest lets pass in every file."""
    reference: str | None = None
    """The FASTA's path. Publishing fills it in, since a fit is reused after its files move."""


class Record(BaseModel):
    """How a release's tumours were described, so that a new one is described alike."""

    settings: GenomesSettings
    assay: Assay
    columns: dict[str, list[str]]
    """Of each table of features."""


def model_file(fold: int) -> str:
    return f"subtypes/{'final' if fold < 0 else f'without-fold-{fold}'}.npz"


def read_calls(
    query: Query, assay: Assay, tables: dict[str, pd.DataFrame]
) -> tuple[Calls, pd.Series]:
    """The calls that the model sees, and the name of each gene."""
    genes = query("select symbol from features.gene_axis order by gene_index")["symbol"]
    n_samples = query("select count(*) from features.sample_axis").iloc[0, 0]
    # In parts, since sorting and fetching them all at once takes five times their size.
    size = max(1, -(-int(n_samples) // PARTS))
    parts = [
        query(f"from features.coded_calls where sample_index // {size} = {part} order by all")
        for part in range(min(PARTS, max(int(n_samples), 1)))
    ]
    rows = pd.concat(parts, ignore_index=True)
    return assay.on_target(Calls(rows, int(n_samples), len(genes), tables)), genes


def wide(values: pd.DataFrame, sample_ids: pd.Series) -> pd.DataFrame:
    """Samples by features, from `sample_id`, `feature` and `value`."""
    table = values.pivot(index="sample_id", columns="feature", values="value")
    return table.reindex(sample_ids).astype(float)
