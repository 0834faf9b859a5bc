"""Trains the subtype model anew, in memory, from the tables of a published release.

`classify` does so for a gene panel, and where the stored models are of an earlier version.
"""

from collections.abc import Collection
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from oncomart.flows.fits.subtypes import tumours
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.panels import cut_to_panel
from oncomart.ml.subtypes.places import AUTOSOMES, STRIDE
from oncomart.ml.subtypes.tumour_model import Model
from oncomart.ml.subtypes.tumour_study import TumourStudy, train_without
from oncomart.ml.subtypes.verdicts import Judge
from oncomart.warehouse.build.inline import run_models
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.panels import panel_rows

# One hotspot can tell a subtype, and a panel often finds no more.
MIN_PANEL_CALLS = 1
N_NAMED = 5
_CALL_TABLES = ("mutations", "chromosomes", "genome_genes", "sample_contexts", "sample_features")
_EVENT_TABLES = ("segments", "structural_variants", "sample_assays", "gene_loci", "chromosome_arms")
# The annotation and the panel may each know a gene by a name that the other has given up.
_PANEL_GENES = """
    with meant as (
        select gene_label, gene_id from labels
        inner join release.core.gene_aliases on upper(alias) = upper(gene_label)
        qualify trust = min(trust) over (partition by gene_label)
    ),
    names as (
        select gene_label, upper(gene_label) as name, 0 as trust from labels
        union all
        select gene_label, upper(alias), trust from meant
        inner join release.core.gene_aliases using (gene_id) where kind != 'alias'
    ),
    genes as (
        select unnest([upper(symbol), annotation_id]) as name, chrom, start_pos, end_pos
        from release.core.genome_genes where is_genic
    )
    select gene_label, chrom, start_pos, end_pos from names inner join genes using (name)
    qualify trust = min(trust) over (partition by gene_label)
"""


def read_panel(
    connection: duckdb.DuckDBPyConnection, file: InputFile, notes: list[str]
) -> np.ndarray:
    """The starts and the ends, as places, of a panel's regions or of its genes in the release."""
    rows = panel_rows(file).to_pandas()
    if len(panels := rows["panel"].unique()) > 1:
        raise InputError(file.path, f"it lists {len(panels)} panels. Classify one panel at a time.")
    labels = rows[["gene_label"]].dropna().drop_duplicates()
    if len(labels):
        connection.register("labels", labels)
        rows = connection.sql(_PANEL_GENES).df()
        unknown = sorted(set(labels["gene_label"]) - set(rows["gene_label"]))
        problem = (
            f"{len(unknown):,} of the panel's {len(labels):,} genes are not in the release's "
            f"annotation, such as {', '.join(unknown[:N_NAMED])}"
        )
        if len(unknown) > len(labels) / 2:
            raise InputError(file.path, f"{problem}.")
        notes += [problem] if unknown else []
    before = pd.Index([*map(str, range(1, AUTOSOMES + 1)), "X"]).get_indexer(rows["chrom"])
    ends = rows[["start_pos", "end_pos"]].to_numpy(np.int64) + before[:, None] * STRIDE
    return ends[before >= 0].T


def retrain(
    database: Path,
    settings: tumours.Settings,
    folds: Collection[int],
    *,
    tables: Collection[str],
    has_events: bool,
    panel: np.ndarray | None,
) -> tuple[Assay, dict[int, Model]]:
    """A model without each fold, on the calls, these tables of features, and any events."""
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        _borrow_tables(connection, database, has_events)

        def query(sql: str) -> pd.DataFrame:
            return connection.sql(sql).df()

        samples = tumours.read_samples(query)
        known = tumours.read_tables(query, samples["sample_id"]) if tables else {}
        calls, atlas = tumours.read_calls(query, {name: known[name] for name in tables})
        if has_events:
            calls, atlas = tumours.with_events(query, calls, atlas)
        fold_of = query("select sample_id, fold from release.scores.subtype_calls")
    own_folds = fold_of.set_index("sample_id")["fold"].reindex(samples["sample_id"]).fillna(-1)

    try:
        samples, assay = Assay.screen(
            tumours.mark_panels(samples, calls, atlas), settings.min_calls
        )
        if panel is not None:
            samples, calls = cut_to_panel(samples, calls, *panel)
            samples, assay = Assay.screen(samples, MIN_PANEL_CALLS)
        cohort = make_cohort(samples, settings.min_donors)
    except TooLittleDataError as shortfall:
        where = "" if panel is None else " on this panel's genes"
        raise OncomartError(f"no model can be trained{where}. {shortfall}") from None
    judge = Judge(samples, assay, settings.rules, atlas)
    copies = TumourStudy.of(cohort, assay.on_target(calls), judge, seed=0).copies()
    models = {fold: train_without(fold, cohort, copies, own_folds.to_numpy(int)) for fold in folds}
    return assay, models


def _borrow_tables(connection: duckdb.DuckDBPyConnection, database: Path, has_events: bool) -> None:
    connection.execute(f"attach {literal(database)} as release (read_only)")
    connection.execute("create schema core; create schema intermediate")
    for table in _CALL_TABLES + _EVENT_TABLES * has_events:
        connection.execute(f"create view core.{table} as from release.core.{table}")
    # Earlier releases have neither of these columns.
    connection.execute("""
        create view core.samples as from release.core.samples
        union all by name select null::varchar as panel, null::varchar as batch where false
    """)
    if has_events:
        connection.execute("""
            create view intermediate.structural_alterations as
            from release.core.gene_alterations where kind != 'mutated'
        """)
    run_models(connection, tumours.CALL_MODELS + tumours.EVENT_MODELS * has_events, {})
