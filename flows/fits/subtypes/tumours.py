"""What the refresh and `classify` share: tumours from their tables, and the stored models."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from pydantic import BaseModel

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.events import bin_segments, junction_source
from oncomart.ml.subtypes.explanations import Atlas
from oncomart.ml.subtypes.panels import is_cancer_gene, looks_like_panel
from oncomart.ml.subtypes.places import X_START
from oncomart.ml.subtypes.sources import FUSIONS, GENE_COPIES, JUNCTIONS, Source
from oncomart.ml.subtypes.tumour_features import Calls, feature_tables
from oncomart.ml.subtypes.verdicts import Rules

READING, RECORD = "subtypes/reading.json", "subtypes/record.json"
# Raise it when stored models no longer fit the code. `classify` then trains them anew.
MODEL_VERSION = 3
CALL_MODELS = ("sample_axis", "gene_axis", "coded_calls")
EVENT_MODELS = ("arm_axis", "tested_samples", "coded_segments", "coded_events", "coded_junctions")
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


class Settings(BaseModel):
    """Those of `settings.genomes` that `classify` follows."""

    max_population_af: float
    min_calls: int
    min_donors: int
    min_probability: float
    unlike_any_rate: float

    @property
    def rules(self) -> Rules:
        return Rules(self.unlike_any_rate, self.min_probability)


class Record(BaseModel):
    """How a release's tumours were described, so that a new one is described alike."""

    version: int = 1
    settings: Settings
    assay: Assay
    columns: dict[str, list[str]]
    """Of each table of features."""
    sources: list[str] = []
    """The optional sources that the model has learnt from."""
    warnings: list[str] = []


def model_file(fold: int) -> str:
    return f"subtypes/{'final' if fold < 0 else f'without-fold-{fold}'}.npz"


def read_samples(query: Query) -> pd.DataFrame:
    """Every sample of a cohort in matrix order, with a subtype only if it is to be modelled."""
    return query(
        "select sample_id, donor_id, case when is_modelled then subtype end as subtype, n_calls, "
        "n_exonic, panel is not null as is_panel, batch "
        "from core.samples join features.sample_axis using (sample_id) order by sample_index"
    )


def read_tables(query: Query, sample_ids: pd.Series) -> dict[str, pd.DataFrame]:
    """A cohort's contexts and given features."""
    long_tables = (query(CONTEXTS), query("from core.sample_features"))
    return feature_tables(*(wide(table, sample_ids) for table in long_tables))


def read_calls(query: Query, tables: dict[str, pd.DataFrame]) -> tuple[Calls, Atlas]:
    """The calls that the model may see, and the names of their genes."""
    genes = query(
        "select symbol, start_place, end_place from features.gene_axis order by gene_index"
    )
    n_samples = int(query("select count(*) from features.sample_axis").iloc[0, 0])
    # In parts, since sorting and fetching them all at once takes five times their size.
    size, parts = max(1, -(-n_samples // PARTS)), []
    is_listed = _is_listed(genes)
    for part in range(min(PARTS, max(n_samples, 1))):
        rows = query(
            f"from features.coded_calls where sample_index // {size} = {part} order by all"
        )
        parts.append(rows[(rows["place"] < X_START) | is_listed[rows["gene_index"]]])
    calls = Calls(pd.concat(parts, ignore_index=True), n_samples, len(genes), tables)
    return calls, Atlas(genes, genes[:0])


def with_events(query: Query, calls: Calls, atlas: Atlas) -> tuple[Calls, Atlas]:
    """Adds each kind of copy number, fusions and structural variants that some tumour has."""
    atlas = replace(atlas, arms=query("from features.arm_axis order by start_place"))
    tested, sources = query("from features.tested_samples order by sample_index"), {}
    for name, flag, where in (
        (GENE_COPIES, "has_gene_copies", "not is_fusion"),
        (FUSIONS, "has_fusions", "is_fusion"),
    ):
        if tested[flag].any():
            events = query(f"select sample_index, event from features.coded_events where {where}")
            sources[name] = Source.of_events(tested[flag].to_numpy(), events)
    if tested["has_junctions"].any():
        junctions = query("from features.coded_junctions")
        known = atlas.genes[_is_listed(atlas.genes)[:-1]]
        sources[JUNCTIONS] = junction_source(tested["has_junctions"].to_numpy(), junctions, known)
    calls = replace(calls, events=sources)
    if len(segments := query("from features.coded_segments order by sample_index, start_place")):
        levels = bin_segments(segments, calls.n_samples)[:, atlas.bins]
        calls = replace(calls, levels=pd.DataFrame(levels, columns=atlas.bins))
    return calls, atlas


def mark_panels(samples: pd.DataFrame, calls: Calls, atlas: Atlas) -> pd.DataFrame:
    """Sets `is_panel` also where a tumour's own calls show a panel."""
    rows = calls.rows
    n_listed = calls.totals(_is_listed(atlas.genes)[rows["gene_index"]] & (rows["place"] < X_START))
    is_shown = looks_like_panel(n_listed, samples["n_calls"].to_numpy())
    return samples.assign(is_panel=samples["is_panel"] | is_shown)


def _is_listed(genes: pd.DataFrame) -> np.ndarray:
    """By `gene_index`, whether it is a known cancer gene. The last entry is for -1, no gene."""
    return np.r_[is_cancer_gene(genes["symbol"].to_numpy()), False]


def wide(values: pd.DataFrame, sample_ids: pd.Series) -> pd.DataFrame:
    """Samples by features, from `sample_id`, `feature` and `value`."""
    table = values.pivot(index="sample_id", columns="feature", values="value")
    return table.reindex(sample_ids).astype(float)
