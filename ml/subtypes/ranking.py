"""Which windows of a sector carry its signal, and how well the best of them do alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.classifiers import Model, Signal
from oncomart.ml.subtypes.loads import SECTORS, SectorLoads
from oncomart.ml.subtypes.shingles import Trial, labels_of, mean_products, onto_samples
from oncomart.ml.subtypes.study import Study, score_shingles
from oncomart.ml.subtypes.svm import fit_svm


@dataclass(frozen=True)
class _Outcome:
    coefficients: np.ndarray
    ranks: np.ndarray
    f1: dict[str, np.ndarray]
    n_windows: dict[str, int]
    n_bases: dict[str, int]


def window_coefficients(trial: Trial, signal: Signal) -> np.ndarray:
    """Subtypes by windows: one-against-rest linear SVMs on the training shingles."""
    shingles = trial.train_shingles
    labels, kernel = labels_of(shingles), mean_products(shingles, signal.gram)
    duals = np.zeros((len(shingles), len(labels)))
    for block in shingles:
        svm = fit_svm(kernel, (labels == block.label).astype(int), balanced=False)
        duals[block.label] = -svm.duals[0]
    return onto_samples(shingles, duals, len(signal.gram)) @ signal.loads


def best_first(coefficients: np.ndarray) -> np.ndarray:
    """Windows in order of their largest coefficient over subtypes."""
    return np.argsort(-coefficients.max(axis=0), kind="stable")


def sector_bases(windows: pd.DataFrame, sector: str) -> np.ndarray:
    """Each window's bases in any sector, from a column `<sector>_bases` per tiling sector."""
    return windows[[f"{part}_bases" for part in SECTORS[sector]]].sum(axis=1).to_numpy()


def rank_windows(
    study: Study, loads: SectorLoads, windows: pd.DataFrame, sector: str, mapper: Mapper
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sector's top windows by consensus, and held-out F1 on each split's own best windows."""
    bases = sector_bases(windows, sector)
    present = np.flatnonzero(bases)
    signal = Signal.of(loads.of(sector)[:, present])
    # SciPy would otherwise make this copy for each trial's product.
    precise = signal.loads.astype(float)
    limits = study.settings.top_windows, int(windows["exonic_bases"].sum())
    label = f"best {sector} windows"
    shared = signal, precise, bases[present], *limits
    outcomes = list(mapper(_try_best, study.trials, *shared, label=label))

    n_subtypes = len(study.cohort.subtypes)
    reduced = pd.concat(
        study.tabulate((o.f1[cut] for o in outcomes), sector=sector, selection=cut).assign(
            n_windows=np.repeat([o.n_windows[cut] for o in outcomes], n_subtypes),
            n_bases=np.repeat([o.n_bases[cut] for o in outcomes], n_subtypes),
        )
        for cut in outcomes[0].f1
    )
    top = _consensus(study, outcomes)
    return top.assign(
        sector=sector, window_index=present[top.index], sector_bases=bases[present[top.index]]
    ), reduced


def _try_best(
    trial: Trial,
    signal: Signal,
    precise: sparse.csc_array,
    bases: np.ndarray,
    n_top: int,
    exonic_bases: int,
) -> _Outcome:
    coefficients = window_coefficients(trial, Signal(precise, signal.gram))
    order = best_first(coefficients)
    n_covering = np.searchsorted(np.cumsum(bases[order]), exonic_bases) + 1
    cuts = {"top_windows": np.sort(order[:n_top]), "exonic_length": np.sort(order[:n_covering])}
    signals = {
        cut: signal if len(kept) == len(bases) else Signal.of(signal.loads[:, kept])
        for cut, kept in cuts.items()
    }
    return _Outcome(
        coefficients=coefficients.astype(np.float32),
        ranks=rankdata(-coefficients.max(axis=0)),
        f1={cut: score_shingles(trial, Model(), signals[cut]) for cut in cuts},
        n_windows={cut: len(kept) for cut, kept in cuts.items()},
        n_bases={cut: int(bases[kept].sum()) for cut, kept in cuts.items()},
    )


def _consensus(study: Study, outcomes: list[_Outcome]) -> pd.DataFrame:
    """The windows of lowest mean rank, indexed by their column."""
    paired = list(zip(study.trials, outcomes, strict=True))
    true = [outcome for trial, outcome in paired if not trial.split.is_permuted]
    permuted = [outcome for trial, outcome in paired if trial.split.is_permuted]
    n_top = study.settings.top_windows
    ranks = np.array([outcome.ranks for outcome in true])
    coefficients = np.mean([outcome.coefficients for outcome in true], axis=0, dtype=float)
    table = pd.DataFrame(
        {
            "mean_rank": ranks.mean(axis=0),
            "splits_in_top": (ranks <= n_top).sum(axis=0),
            "subtype": study.cohort.subtypes[coefficients.argmax(axis=0)],
            "coefficient": coefficients.max(axis=0),
            "permuted_rank": rankdata(sum(outcome.ranks for outcome in permuted), method="min"),
        }
    )
    top = table[table["coefficient"] > 0].sort_values("mean_rank", kind="stable").head(n_top)
    return top.assign(rank=np.arange(1, len(top) + 1))
