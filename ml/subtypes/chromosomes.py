"""One shingle model per chromosome."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.classifiers import Model, Signal
from oncomart.ml.subtypes.loads import SectorLoads
from oncomart.ml.subtypes.shingles import Trial
from oncomart.ml.subtypes.study import Study, score_shingles


def score_chromosomes(
    study: Study, loads: SectorLoads, windows: pd.DataFrame, mapper: Mapper
) -> Iterator[pd.DataFrame]:
    """F1 by labelling, split and subtype, for each chosen sector and mutated chromosome."""
    columns = windows.groupby("chrom").indices
    for sector in study.covered(study.settings.chromosome_sectors):
        matrix = loads.of(sector)
        parts = {chrom: part for chrom in columns if (part := matrix[:, columns[chrom]]).nnz}
        label = f"{sector} sector by chromosome"
        scores = mapper(_score_splits, list(parts.values()), study.trials, label=label)
        for chrom, f1 in zip(parts, scores, strict=True):
            yield study.tabulate(f1, sector=sector, chrom=chrom)


def _score_splits(loads: sparse.csc_array, trials: list[Trial]) -> list[np.ndarray]:
    signal = Signal.of(loads)
    return [score_shingles(trial, Model(), signal) for trial in trials]
