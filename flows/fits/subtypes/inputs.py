"""Turns the subtype analysis's tables into its matrices."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.subtypes import tumours
from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.loads import TILING_SECTORS, SectorLoads
from oncomart.ml.subtypes.study import Study, plan_study


def read_samples(fitting: Fitting) -> tuple[pd.DataFrame, Assay]:
    """Every sample in matrix order, with a subtype only if it may be trained on."""
    return Assay.screen(tumours.read_samples(fitting.frame), fitting.settings.min_calls)


def read_study(fitting: Fitting) -> Study:
    samples, assay = read_samples(fitting)
    return plan_study(samples, fitting.settings, fitting.seed, is_exome=assay.is_exome)


def read_windows(fitting: Fitting) -> pd.DataFrame:
    return fitting.frame("from features.study_windows order by window_index")


def read_loads(
    fitting: Fitting, study: Study, n_columns: int, rows: str = "from features.coded_loads"
) -> SectorLoads:
    """The tiling sectors' matrices, from a query that also gives `sector_code`."""
    cells = f"select sample_index, column_index, value from ({rows}) where sector_code"
    return SectorLoads(
        {
            sector: to_matrix(fitting.batches(f"{cells} = {code}"), study, n_columns)
            for code, sector in enumerate(TILING_SECTORS)
        }
    )


def to_matrix(cells: Iterable[pa.RecordBatch], study: Study, n_columns: int) -> sparse.csc_array:
    """The study's samples by columns, from `sample_index`, `column_index` and `value`."""
    batches, shape = list(cells), (len(study.is_drawn), n_columns)
    matrix = sparse.csc_array(shape, dtype=np.float32)
    if batches:
        table = pa.Table.from_batches(batches)
        places = table["sample_index"].to_numpy(), table["column_index"].to_numpy()
        matrix = sparse.csc_array((table["value"].to_numpy(), places), shape=shape)
    return matrix if study.is_drawn.all() else matrix[np.flatnonzero(study.is_drawn)]
