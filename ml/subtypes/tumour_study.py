"""Scores the per-sample model beside its controls and stress tests, and predicts every sample."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes import pipelines
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.places import lies_in
from oncomart.ml.subtypes.sources import INPUT_OF
from oncomart.ml.subtypes.splits import Split, deal_folds
from oncomart.ml.subtypes.tumour_features import Calls, Tumours, describe, describe_sources
from oncomart.ml.subtypes.tumour_model import Model, consult
from oncomart.ml.subtypes.tumour_training import Copies, train_model
from oncomart.ml.subtypes.verdicts import Judge, Verdicts, tabulate

# Each fold's model sees nine donors in ten, so it is nearly the final model.
FOLDS = 10
FINAL = -1
# Beyond this many subtypes, several are left out at once.
MAX_LEFT_OUT_MODELS = 8
# A control uses only the first splits: enough to test this many tumours, and at most so many.
CONTROL_TESTS, MAX_CONTROL_SPLITS = 1_000, 3
TRAINING, TESTING = range(2)


@dataclass(frozen=True)
class Asked:
    """Tumours to ask a model about, and a judge that knows their counts of calls."""

    tumours: Tumours
    judge: Judge


@dataclass(frozen=True)
class TumourStudy:
    cohort: Cohort
    plain: Tumours
    """Every tumour, as it was measured."""
    labelled: Calls
    """Unlabelled tumours take no part in training, so that listing one more changes no model."""
    judge: Judge
    seed: int

    @classmethod
    def of(cls, cohort: Cohort, calls: Calls, judge: Judge, seed: int) -> "TumourStudy":
        labelled = calls.where((cohort.labels >= 0)[calls.rows["sample_index"].to_numpy()])
        return cls(cohort, describe(calls), labelled, judge, seed)

    def outside(self, starts: np.ndarray, ends: np.ndarray) -> "TumourStudy":
        """The labelled tumours, without their calls in these regions."""
        calls = self.labelled.where(~lies_in(self.labelled.rows["place"].to_numpy(), starts, ends))
        return replace(self, plain=describe(calls), labelled=calls)

    def copies(self) -> Copies:
        labelled, rng = self.labelled, np.random.default_rng([self.seed, TRAINING])
        alone = labelled.alone()
        noisy = describe(pipelines.recall(alone, pipelines.NOISY, rng))
        *levelled, noise = map(describe, pipelines.level_burdens(alone, rng))
        # The optional sources draw last, so that they change nothing that the calls teach.
        recalled = pipelines.recall(labelled, pipelines.THINNED, rng)
        remeasured = pipelines.remeasure(labelled, pipelines.OTHER_PLATFORMS, rng)
        thinned = describe(replace(recalled, levels=remeasured.levels))
        return Copies(self.plain, thinned, noisy, levelled, noise)

    def tests(self) -> dict[str, Asked]:
        """The tumours with all their data, with less of it, and as others might measure them."""
        labelled, rng = self.labelled, np.random.default_rng([self.seed, TESTING])
        plain, alone = self.plain, labelled.alone()
        judge, tests = self.judge, {"full": Asked(plain, self.judge)}
        for role in sorted({INPUT_OF[name] for name in plain.sources} - {"reference"}):
            kept = {name: s for name, s in plain.sources.items() if INPUT_OF[name] != role}
            tests[f"without_{role}"] = Asked(replace(plain, sources=kept), judge)
        if plain.sources:
            tests["calls_only"] = Asked(replace(plain, sources={}), judge)
        for name, pipeline in pipelines.STRESS_TESTS.items():
            calls = pipelines.recall(alone, pipeline, rng)
            n_calls = np.rint(calls.totals(calls.rows["weight"]))
            n_exonic = calls.totals(calls.rows["is_exonic"])
            samples = judge.samples.assign(n_calls=n_calls, n_exonic=n_exonic)
            tests[name] = Asked(describe(calls), replace(judge, samples=samples))
            del calls
        if labelled.levels is not None:
            for name, platform in pipelines.COPY_NUMBER_TESTS.items():
                sources = describe_sources(pipelines.remeasure(labelled, platform, rng))
                tests[name] = Asked(replace(plain, sources=sources), judge)
        return tests


def evaluate(
    study: TumourStudy, copies: Copies, masked: np.ndarray, splits: list[Split], mapper: Mapper
) -> Iterator[pd.DataFrame]:
    """Held-out verdicts of the model, its stress tests and its controls, named in `model`.

    `masked` holds the starts and the ends of the immunoglobulin loci.
    """
    true = [split for split in splits if not split.is_permuted]
    permuted = [split for split in splits if split.is_permuted]
    enough = min(ceil(CONTROL_TESTS / len(true[0].test)), MAX_CONTROL_SPLITS)

    def control(name: str, shown: Copies, sides: list[Split]) -> pd.DataFrame:
        tests = {name: Asked(shown.plain, study.judge)}
        return hold_out(study, shown, sides, tests, mapper)

    yield hold_out(study, copies, true, study.tests(), mapper)
    yield control("permuted", copies, permuted[:enough])
    yield control("burden_only", copies.changed(Tumours.burden_only), true[:enough])
    yield control("immunoglobulin_masked", study.outside(*masked).copies(), true[:enough])
    if without_a_subtype := leave_out_subtypes(study.cohort):
        yield control("left_out", copies, without_a_subtype)


def hold_out(
    study: TumourStudy,
    copies: Copies,
    splits: list[Split],
    tests: Mapping[str, Asked],
    mapper: Mapper,
) -> pd.DataFrame:
    """One row per test, split and test sample, from a model of that split's training side."""
    label = f"{next(iter(tests))} model"
    shared = study.cohort, copies, tests
    return pd.concat(mapper(_try_split, splits, *shared, label=label))


def leave_out_subtypes(cohort: Cohort) -> list[Split]:
    """Splits whose training side has neither the subtypes nor the donors of the test side."""
    rows = cohort.labelled
    groups, splits = cohort.labels[rows] % MAX_LEFT_OUT_MODELS, []
    for group in np.unique(groups):
        test = rows[groups == group]
        train = rows[~np.isin(cohort.donors[rows], cohort.donors[test])]
        donors = pd.Series(cohort.donors[train]).groupby(cohort.labels[train]).nunique()
        train = train[np.isin(cohort.labels[train], donors.index[donors >= 3])]
        if len(np.unique(cohort.labels[train])) >= 2:
            splits.append(Split(int(group), False, cohort.labels, train, test, 0))
    return splits


def call_all(
    study: TumourStudy, copies: Copies, mapper: Mapper
) -> tuple[Verdicts, dict[int, Model]]:
    """Every sample's verdict, with its `fold`, from a model that saw no sample of that donor.

    Donors without a labelled sample form the fold `FINAL`, whose model saw all the others.
    """
    folds = deal_folds(study.cohort, FOLDS, study.seed)
    numbers = sorted({FINAL, *map(int, folds)})
    trained = mapper(train_without, numbers, study.cohort, copies, folds, label="subtype models")
    models, parts = dict(zip(numbers, trained, strict=True)), []
    for fold in map(int, np.unique(folds)):
        part = study.judge(models[fold], copies.plain, np.flatnonzero(folds == fold))
        parts.append(replace(part, calls=part.calls.assign(fold=fold)))
    return Verdicts.joined(parts), models


def train_without(fold: int, cohort: Cohort, copies: Copies, folds: np.ndarray) -> Model:
    is_used = (folds[cohort.labelled] != fold) | (fold == FINAL)
    return train_model(copies, cohort, cohort.labelled[is_used])


def _try_split(
    split: Split, cohort: Cohort, copies: Copies, tests: Mapping[str, Asked]
) -> pd.DataFrame:
    is_control = not tests.keys() & {"full", "left_out"}
    model = train_model(copies, replace(cohort, labels=split.labels), split.train, is_control)
    tables = []
    for name, test in tests.items():
        parts = [
            test.judge.decide(model, opinion)
            | {
                "subtype": cohort.subtypes[split.labels[opinion.rows]],
                "probability": opinion.probabilities.max(axis=1),
            }
            for opinion in consult(model, test.tumours, split.test)
        ]
        tables.append(tabulate(parts).assign(model=name, split=split.number))
    return pd.concat(tables)
