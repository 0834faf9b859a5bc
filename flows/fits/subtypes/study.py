"""The ReVeaL study: sectors, their best windows, chromosomes and t-SNE."""

import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.subtypes.inputs import (
    read_loads,
    read_samples,
    read_study,
    read_windows,
)
from oncomart.ml.subtypes.chromosomes import score_chromosomes
from oncomart.ml.subtypes.cohort import count_donors
from oncomart.ml.subtypes.embedding import embed_sector
from oncomart.ml.subtypes.loads import SECTORS, SectorLoads
from oncomart.ml.subtypes.ranking import rank_windows, sector_bases
from oncomart.ml.subtypes.splits import list_sides
from oncomart.ml.subtypes.study import Study, score_sectors


def study_sectors(fitting: Fitting) -> dict[str, pd.DataFrame]:
    study, _, loads = _read(fitting)
    samples, _ = read_samples(fitting)
    if n_aside := samples["is_set_aside"].sum():
        reason = f"{n_aside:,} have no call that the models use, or are of another assay."
        fitting.skip("training on some labelled samples", reason)
    if not study.is_drawn.all():
        fitting.skip(
            "some samples in the sector study",
            f"It draws {study.is_drawn.sum():,} of {len(samples):,} (`max_samples`), evenly over "
            "the subtypes. The per-sample model uses all.",
        )
    if study.is_exome:
        fitting.skip("sectors other than exonic", "Exomes and panels hardly cover them.")
    for subtype, n_donors in count_donors(samples).items():
        if subtype not in study.cohort.subtypes:
            fitting.skip(
                f"subtype {subtype}",
                f"It has {n_donors} of the {study.settings.min_donors} donors needed, so its "
                "samples are classified but not trained on.",
            )
    return {
        "scores.sector_f1": score_sectors(study, loads, fitting.map),
        "scores.subtype_splits": list_sides(study.cohort, study.splits),
    }


def study_best_windows(fitting: Fitting) -> None:
    study, windows, loads = _read(fitting)
    for sector in study.covered(tuple(SECTORS)):
        if not sector_bases(windows, sector).any():
            fitting.skip(f"best {sector} windows", "The annotation puts no autosomal base there.")
            continue
        ranks, f1 = rank_windows(study, loads, windows, sector, fitting.map)
        fitting.write("results.window_ranks", ranks)
        fitting.write("scores.best_windows_f1", f1)


def study_chromosomes(fitting: Fitting) -> None:
    study, windows, loads = _read(fitting)
    for f1 in score_chromosomes(study, loads, windows, fitting.map):
        fitting.write("scores.chromosome_f1", f1)


def embed_subtypes(fitting: Fitting) -> None:
    study, _, loads = _read(fitting)
    for sector in study.covered(study.settings.embedding_sectors):
        matrix = loads.of(sector)
        if matrix.nnz == 0:
            fitting.skip(f"{sector} embedding", "No autosomal call lies in this sector.")
            continue
        points = embed_sector(study, matrix, fitting.map)
        fitting.write("scores.subtype_embedding", points.assign(sector=sector))


def _read(fitting: Fitting) -> tuple[Study, pd.DataFrame, SectorLoads]:
    study, windows = read_study(fitting), read_windows(fitting)
    return study, windows, read_loads(fitting, study, len(windows))
