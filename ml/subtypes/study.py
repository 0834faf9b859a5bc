"""ReVeaL's protocols on every split: how well do these loads tell the subtypes apart?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.classifiers import Model, Signal, classify, f1_per_subtype
from oncomart.ml.subtypes.cohort import Cohort, draw_donors, make_cohort
from oncomart.ml.subtypes.loads import SECTORS, SectorLoads
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.shingles import Trial, draw_trial, labels_of
from oncomart.ml.subtypes.splits import Split, make_splits

# F1 of each subtype, by protocol.
Scores = dict[str, np.ndarray]


@dataclass(frozen=True)
class Study:
    """The cohort and its trials. The same samples, settings and seed give the same study."""

    cohort: Cohort
    trials: list[Trial]
    settings: GenomesSettings
    is_drawn: np.ndarray
    """For each sample that was offered, whether it is in `cohort`."""
    is_exome: bool

    def covered(self, sectors: Sequence[str]) -> Sequence[str]:
        """Those of the sectors that the assay reads. In exomes the exons stand in for them all."""
        return ("exonic",) if self.is_exome and sectors else sectors

    @property
    def splits(self) -> list[Split]:
        return [trial.split for trial in self.trials]

    def tabulate(self, f1: Iterable[np.ndarray], **keys: str) -> pd.DataFrame:
        """One row per trial and subtype, from each trial's F1 per subtype."""
        subtypes, n_trials = self.cohort.subtypes, len(self.trials)
        return pd.DataFrame(
            {
                **keys,
                "is_permuted": np.repeat([s.is_permuted for s in self.splits], len(subtypes)),
                "split": np.repeat([s.number for s in self.splits], len(subtypes)),
                "subtype": np.tile(subtypes, n_trials),
                "f1": np.concatenate(list(f1)),
                "n_donors": np.tile(self.cohort.holds.sum(axis=0), n_trials),
            }
        )


def plan_study(
    samples: pd.DataFrame, settings: GenomesSettings, seed: int, is_exome: bool = False
) -> Study:
    """Split the samples, or about `max_samples` of them, and draw their shingles."""
    cohort, is_drawn = make_cohort(samples, settings.min_donors), np.ones(len(samples), bool)
    if len(samples) > settings.max_samples:
        limit = max(settings.max_samples, len(cohort.subtypes) * settings.min_donors)
        studied = samples.assign(subtype=samples["subtype"].where(cohort.labels >= 0))
        is_drawn = np.isin(np.arange(len(samples)), draw_donors(studied, limit, seed))
        cohort = make_cohort(studied[is_drawn], min_donors=1)
    splits = make_splits(cohort, settings.splits_of(len(samples)), seed)
    trials = [draw_trial(split, settings) for split in splits]
    return Study(cohort, trials, settings, is_drawn, is_exome)


def score_sectors(
    study: Study, loads: SectorLoads, mapper: Mapper, sectors: Sequence[str] = tuple(SECTORS)
) -> pd.DataFrame:
    """F1 by sector, protocol, classifier, labelling, split and subtype."""
    return pd.concat(
        score_loads(study, loads.of(sector), mapper, f"{sector} sector").assign(sector=sector)
        for sector in study.covered(sectors)
    )


def score_loads(
    study: Study, loads: sparse.csc_array, mapper: Mapper, label: str, *, samples_only: bool = False
) -> pd.DataFrame:
    """F1 by protocol, classifier, labelling, split and subtype, for any matrix of samples."""
    settings, signal, tables = study.settings, Signal.of(loads), []
    work = _score_samples if samples_only else _score_protocols
    for classifier in settings.classifiers:
        model = Model(classifier, settings.moments, settings.max_dense_windows)
        scores = list(mapper(work, study.trials, model, signal, label=f"{label}, {classifier}"))
        tables += [
            study.tabulate((s[protocol] for s in scores), protocol=protocol, classifier=classifier)
            for protocol in scores[0]
        ]
    return pd.concat(tables)


def score_shingles(trial: Trial, model: Model, signal: Signal) -> np.ndarray:
    """F1 per subtype under the `shingle` protocol."""
    test = trial.test_shingles
    predicted = classify(model, signal, trial.train_shingles, test, trial.split.seed)
    return f1_per_subtype(labels_of(test), predicted)


def _score_samples(trial: Trial, model: Model, signal: Signal) -> Scores:
    on_loads, test = replace(model, moments=("mean",)), trial.test_samples
    predicted = classify(on_loads, signal, trial.train_samples, test, trial.split.seed)
    return {"sample": f1_per_subtype(labels_of(test), predicted)}


def _score_protocols(trial: Trial, model: Model, signal: Signal) -> Scores:
    # One sample has no higher moments, so only a model of means can be asked about it.
    on_means = replace(model, moments=("mean",))
    asked = trial.test_shingles + trial.test_samples
    predicted = classify(on_means, signal, trial.train_shingles, asked, trial.split.seed)
    truth = labels_of(trial.test_shingles)
    of_shingles, of_samples = np.split(predicted, [len(truth)])
    return {
        "shingle": (
            f1_per_subtype(truth, of_shingles)
            if model == on_means
            else score_shingles(trial, model, signal)
        ),
        "shingle_to_sample": f1_per_subtype(labels_of(trial.test_samples), of_samples),
        **_score_samples(trial, model, signal),
    }
