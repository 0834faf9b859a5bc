"""Turns the subtype analysis's tables into its matrices."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from oncomart.flows.fitting import Fitting
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.loads import TILING_SECTORS, SectorLoads
from oncomart.ml.subtypes.study import Study, plan_study

SAMPLE_TABLES = ("core.samples", "features.sample_axis")
LOAD_TABLES = (*SAMPLE_TABLES, "features.study_windows", "features.coded_loads")


def read_samples(fitting: Fitting) -> pd.DataFrame:
    """Every sample in matrix order, with a subtype only if it may be trained on."""
    samples = fitting.frame(
        "select sample_id, donor_id, case when is_modelled then subtype end as subtype "
        "from core.samples join features.sample_axis using (sample_id) order by sample_index"
    )
    if len(samples) > fitting.settings.max_samples:
        raise TooLittleDataError(
            f"There are {len(samples)} samples, and the limit is {fitting.settings.max_samples}. "
            "List fewer, or raise `settings.genomes.max_samples` if memory allows."
        )
    return samples


def read_study(fitting: Fitting) -> Study:
    return plan_study(read_samples(fitting), fitting.settings, fitting.seed)


def read_windows(fitting: Fitting) -> pd.DataFrame:
    return fitting.frame("from features.study_windows order by window_index")


def read_loads(
    fitting: Fitting, shape: tuple[int, int], rows: str = "from features.coded_loads"
) -> SectorLoads:
    """The tiling sectors' matrices, from a query that also gives `sector_code`."""
    cells = "select sample_index, column_index, value"
    loads = SectorLoads(
        {
            sector: to_matrix(
                fitting.batches(f"{cells} from ({rows}) where sector_code = {code}"), shape
            )
            for code, sector in enumerate(TILING_SECTORS)
        }
    )
    if not any(tile.nnz for tile in loads.tiles.values()):
        raise TooLittleDataError("No call lies on an autosome, and the models use no others.")
    return loads


def to_matrix(cells: Iterable[pa.RecordBatch], shape: tuple[int, int]) -> sparse.csc_array:
    """A matrix from `sample_index`, `column_index` and `value`, whatever their order."""
    batches = list(cells)
    if not batches:
        return sparse.csc_array(shape, dtype=np.float32)
    table = pa.Table.from_batches(batches)
    places = table["sample_index"].to_numpy(), table["column_index"].to_numpy()
    return sparse.csc_array((table["value"].to_numpy(), places), shape=shape)
