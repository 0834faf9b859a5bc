"""Scores the per-sample model beside its controls and stress tests, and calls every sample."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oncomart.ml.common import Mapper
from oncomart.ml.subtypes.cohort import Cohort
from oncomart.ml.subtypes.pipelines import STRESS_TESTS, TRAINING, Pipeline, recall
from oncomart.ml.subtypes.splits import Split, deal_folds
from oncomart.ml.subtypes.tumour_features import INPUT_OF, Calls, Tumours, describe
from oncomart.ml.subtypes.tumour_model import Model, consult, heads_for
from oncomart.ml.subtypes.tumour_training import train_model
from oncomart.ml.subtypes.verdicts import Judge, Verdicts, decide

# Each fold's model sees nine donors in ten, so it is nearly the final model.
FOLDS = 10
FINAL = -1
# Beyond this many subtypes, several are left out at once.
MAX_LEFT_OUT_MODELS = 8


@dataclass(frozen=True)
class Asked:
    """Tumours to ask a model about, with their counts of calls."""

    tumours: Tumours
    samples: pd.DataFrame


@dataclass(frozen=True)
class TumourStudy:
    cohort: Cohort
    calls: Calls
    judge: Judge
    seed: int

    def copies(self) -> list[Tumours]:
        """The tumours as called, and the labelled ones as training's other pipelines call them."""
        return [describe(self.calls), *(describe(self._recalled(p)) for p in TRAINING)]

    def stress_tests(self) -> dict[str, Asked]:
        """By the calls alone, as a tumour from elsewhere would come."""
        tests = {}
        for name, pipeline in STRESS_TESTS.items():
            calls = replace(self._recalled(pipeline), tables={})
            n_calls = np.rint(calls.totals(calls.rows["weight"]))
            n_exonic = calls.totals(calls.rows["is_exonic"])
            samples = self.judge.samples.assign(n_calls=n_calls, n_exonic=n_exonic)
            tests[name] = Asked(describe(calls), samples)
        return tests

    def _recalled(self, pipeline: Pipeline) -> Calls:
        # Unlabelled tumours take no part, so that listing one more changes no model.
        labelled = self.calls.where(self.cohort.labels[self.calls.rows["sample_index"]] >= 0)
        number = [*TRAINING, *STRESS_TESTS.values()].index(pipeline)
        return recall(labelled, pipeline, np.random.default_rng([self.seed, number]))


def evaluate(
    study: TumourStudy,
    copies: list[Tumours],
    masked: TumourStudy,
    splits: list[Split],
    mapper: Mapper,
) -> Iterator[pd.DataFrame]:
    """Held-out verdicts of the model, its stress tests and its controls, named in `model`."""
    true = [split for split in splits if not split.is_permuted]
    permuted = [split for split in splits if split.is_permuted]
    plain, samples = copies[0], study.judge.samples

    def control(name: str, shown: list[Tumours], sides: list[Split]) -> pd.DataFrame:
        return hold_out(study, shown, sides, {name: Asked(shown[0], samples)}, mapper)

    tests = {"full": Asked(plain, samples), **study.stress_tests()}
    kept = {name: t for name, t in plain.tables.items() if INPUT_OF[name] != "sample_features"}
    if len(kept) < len(plain.tables):
        tests["without_sample_features"] = Asked(replace(plain, tables=kept), samples)
    yield hold_out(study, copies, true, tests, mapper)
    del tests
    yield control("permuted", copies, permuted)
    yield control("burden_only", [copy.burden_only() for copy in copies], true)
    yield control("immunoglobulin_masked", masked.copies(), true)
    if without_a_subtype := leave_out_subtypes(study.cohort):
        yield control("left_out", copies, without_a_subtype)


def hold_out(
    study: TumourStudy,
    copies: list[Tumours],
    splits: list[Split],
    tests: Mapping[str, Asked],
    mapper: Mapper,
) -> pd.DataFrame:
    """One row per test, split and test sample, from a model of that split's training side."""
    label = f"{next(iter(tests))} model"
    shared = study.cohort, study.judge, copies, tests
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
    study: TumourStudy, copies: list[Tumours], mapper: Mapper
) -> tuple[Verdicts, dict[int, Model]]:
    """Every sample's verdict, with its `fold`, from a model that saw no sample of that donor.

    Donors without a labelled sample form the fold `FINAL`, whose model saw all the others.
    """
    folds = deal_folds(study.cohort, FOLDS, study.seed)
    numbers = sorted({FINAL, *map(int, folds)})
    trained = mapper(_train_without, numbers, study.cohort, copies, folds, label="subtype calls")
    models, parts = dict(zip(numbers, trained, strict=True)), []
    for fold in map(int, np.unique(folds)):
        part = study.judge(models[fold], copies[0], np.flatnonzero(folds == fold))
        parts.append(replace(part, calls=part.calls.assign(fold=fold)))
    return Verdicts.joined(parts), models


def _train_without(fold: int, cohort: Cohort, copies: list[Tumours], folds: np.ndarray) -> Model:
    return train_model(copies, cohort, cohort.labelled[folds[cohort.labelled] != fold])


def _try_split(
    split: Split, cohort: Cohort, judge: Judge, copies: list[Tumours], tests: Mapping[str, Asked]
) -> pd.DataFrame:
    asked = [test.tumours for test in tests.values()]
    shown, is_control = (
        replace(cohort, labels=split.labels),
        not tests.keys() & {"full", "left_out"},
    )
    model = train_model(copies, shown, split.train, asked, is_control)
    tables = []
    for name, test in tests.items():
        heads = heads_for(model.scorers, test.tumours)[split.test]
        for head in np.unique(heads):
            rows = split.test[heads == head]
            opinion = consult(model, head, test.tumours, rows)
            calls = decide(model, opinion, test.samples.iloc[rows], judge.assay, judge.settings)
            tables.append(
                calls.assign(
                    model=name,
                    split=split.number,
                    subtype=cohort.subtypes[split.labels[rows]],
                    probability=opinion.probabilities.max(axis=1),
                )
            )
    return pd.concat(tables)
