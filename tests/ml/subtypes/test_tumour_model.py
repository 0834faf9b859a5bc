from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special
from sklearn.linear_model import LogisticRegression

from oncomart.ml.common import serial
from oncomart.ml.subtypes.logistic import MARKER_SD, Examples, fit_logistic
from oncomart.ml.subtypes.pipelines import STRESS_TESTS, recall
from oncomart.ml.subtypes.splits import make_splits
from oncomart.ml.subtypes.storage import from_bytes, to_bytes
from oncomart.ml.subtypes.tumour_features import describe, feature_tables
from oncomart.ml.subtypes.tumour_study import evaluate
from tests.ml.subtypes.planted import make_samples
from tests.ml.subtypes.planted_calls import (
    ATLAS,
    ask,
    draw_rows,
    final_model,
    study_of,
    verdicts_of,
)

SIZES = {"A": 40, "B": 30, "C": 20}


def test_without_shared_weights_the_regression_is_scikit_learns():
    rng = np.random.default_rng(0)
    dense, markers = rng.normal(size=(200, 3)), sparse.csr_array(rng.random((200, 2)).round())
    labels = (dense + markers.toarray()[:, :1] * [2, 0, 0] + rng.gumbel(size=(200, 3))).argmax(
        axis=1
    )
    weights = fit_logistic(Examples(dense, markers, np.eye(3)[labels], dense_sd=0.4))
    ours = special.softmax(weights.logits(dense, markers) + np.log(np.bincount(labels)), axis=1)
    scaled = np.c_[dense * 0.4, markers.toarray() * MARKER_SD]
    assert ours == pytest.approx(
        LogisticRegression().fit(scaled, labels).predict_proba(scaled), abs=0.02
    )


def test_planted_signal_survives_each_stress_and_no_control_finds_it():
    samples = make_samples(SIZES, samples_per_donor=2)
    study = study_of(samples, draw_rows(samples))
    masked = ATLAS.genes[["start_place", "end_place"]].to_numpy().T
    held = pd.concat(
        evaluate(study, study.copies(), masked, make_splits(study.cohort, 1, 0), serial)
    )
    accuracy = (held["likeliest"] == held["subtype"]).groupby(held["model"]).mean()
    called = held["predicted"].notna().groupby(held["model"]).mean()
    assert accuracy[["full", *STRESS_TESTS]].min() > 0.9
    assert called["full"] > 0.8
    controls = ["permuted", "burden_only", "immunoglobulin_masked"]
    assert accuracy[controls].max() < 0.6
    assert called[controls].max() == 0
    assert accuracy["left_out"] == 0
    assert called["left_out"] < called["full"] / 2


def test_other_pipelines_lose_and_add_what_they_say():
    samples = make_samples(SIZES)
    calls, rng = study_of(samples, draw_rows(samples)).labelled, np.random.default_rng(0)
    changed = {name: recall(calls, p, rng).rows for name, p in STRESS_TESTS.items()}
    assert len(changed["substitutions_only"]) == (calls.rows["substitution"] >= 0).sum()
    some = replace(calls, rows=calls.rows.assign(is_untranslated=calls.rows.index % 4 == 0))
    coding = recall(some, STRESS_TESTS["coding_only"], rng).rows
    assert len(coding) == (~some.rows["is_untranslated"]).sum()
    assert len(changed["half_the_calls"]) / len(calls.rows) == pytest.approx(0.5, abs=0.02)
    assert len(changed["with_noise"]) / len(calls.rows) == pytest.approx(1.2, abs=0.02)


def test_a_pipelines_share_of_indels_cannot_decide_a_call():
    samples = make_samples(SIZES | {"D": 6})
    rows = draw_rows(samples, planted=0)
    is_indel = (rows["substitution"] < 0) & ~rows["is_exonic"]
    of_a = rows["sample_index"] < SIZES["A"]
    with_habit, without = (ask(samples, r, 6) for r in (rows[of_a | ~is_indel], rows[~is_indel]))
    assert with_habit.calls["predicted"].isna().all()
    shift = with_habit.probabilities["probability"] - without.probabilities["probability"]
    assert shift.abs().mean() < 0.05


@pytest.mark.parametrize("name", ["A[C>T]G", "age"])
def test_given_features_are_used_and_a_tumour_without_them_is_called_without(name):
    samples = make_samples(SIZES).sample(frac=1, random_state=0, ignore_index=True)
    rng = np.random.default_rng(0)
    means = samples["subtype"].map({"A": 20, "B": 100, "C": 400})
    table = pd.DataFrame({name: rng.poisson(means), "T[T>A]T": 100, "same": 0.1, "empty": np.nan})
    table = table.astype(float).mask(pd.Series(samples.index % 30 == 29), axis=0)
    rows = draw_rows(samples, planted=0)
    calls = ask(samples, rows, 20, feature_tables(pd.DataFrame(), table))
    found = calls.calls.merge(samples).set_index("model")
    having = found.loc["calls+sample_features"]
    assert (having["likeliest"] == having["subtype"]).mean() > 0.85
    lacking = found.loc[["calls"], ["sample_id"]]
    pd.testing.assert_frame_equal(
        calls.probabilities.merge(lacking), ask(samples, rows, 20).probabilities.merge(lacking)
    )


def test_probabilities_are_calibrated():
    samples = make_samples({"A": 300, "B": 200, "C": 100}).sample(frac=1, random_state=0)
    samples = samples.reset_index(drop=True)
    found = ask(samples, draw_rows(samples, n_calls=40, planted=1), 300).probabilities
    assert found.groupby("sample_id")["probability"].sum().to_numpy() == pytest.approx(1)
    best = found.sort_values("probability").groupby("sample_id").last()
    is_right = best["subtype"] == samples.set_index("sample_id")["subtype"][best.index]
    assert 0.6 < is_right.mean() < 0.9
    assert best["probability"].mean() == pytest.approx(is_right.mean(), abs=0.06)


@pytest.mark.parametrize("exome", [False, True])
def test_each_kind_of_unfit_tumour_gets_its_reason_and_a_fit_one_its_evidence(exome):
    samples = make_samples(SIZES | {"new": 10})
    rows = draw_rows(samples, exome=exome)
    other_assay = draw_rows(samples, exome=not exome).query("sample_index == 2")
    few = rows.query("sample_index == 1").head(4)
    rows = pd.concat([rows.query("sample_index > 2"), few, other_assay])
    hidden = samples.assign(subtype=samples["subtype"].replace("new", None))
    assert list(study_of(hidden, rows).cohort.labelled[:2]) == [1, 3]
    verdicts = verdicts_of(hidden, rows)
    calls = verdicts.calls.assign(kind=verdicts.calls["reason"].str.partition(":")[0])
    assert list(calls["kind"][:3]) == ["too few calls", "too few calls", "another assay"]
    assert calls[["predicted", "probability"]][:3].isna().all(axis=None)
    assert not verdicts.probabilities["sample_id"].isin(["S0000", "S0002"]).any()
    assert (calls["kind"][90:] == "unlike any trained subtype").mean() > 0.5
    called = calls[3:90].dropna(subset="predicted")
    assert len(called) > 0.8 * 87
    assert (called["predicted"] == samples["subtype"][called.index]).all()
    assert list(calls["fold"] >= 0) == [False, True, False] + [True] * 87 + [False] * 10
    pieces = verdicts.evidence.merge(called[called["predicted"] == "B"], on="sample_id")
    # Half of these exomes hit any one gene, so there it is the number of hits that tells.
    telling = "where its mutations lie" if exome else "G10 mutated"
    assert pieces.groupby("feature")["log_odds"].mean()[telling] > 0


def test_a_donors_copy_is_not_recognised():
    samples = make_samples(SIZES, samples_per_donor=2)
    hidden = samples.assign(subtype=samples["subtype"].mask(samples.index % 2 == 1))
    found = verdicts_of(hidden, draw_rows(samples, planted=0)).probabilities
    by_sample = found.pivot(index="sample_id", columns="subtype", values="probability")
    assert by_sample[1::2].to_numpy() == pytest.approx(by_sample[::2].to_numpy())
    assert (by_sample.idxmax(axis=1).to_numpy() == samples["subtype"]).mean() < 0.55


def test_a_stored_model_calls_a_lone_tumour_as_it_was_called_in_company():
    samples = make_samples(SIZES | {"D": 5})
    rows = draw_rows(samples, planted=2)
    together = ask(samples, rows, 5).calls[-1:].reset_index(drop=True)
    study = study_of(samples[:90], rows.query("sample_index < 90"))
    model = from_bytes(to_bytes(final_model(study)[0]))
    own = rows.query("sample_index == 94").assign(sample_index=0)
    lone = pd.DataFrame(
        {"sample_id": ["S0094"], "n_calls": len(own), "n_exonic": own["is_exonic"].sum()}
    ).assign(is_panel=False)
    tumour = describe(replace(study.labelled, rows=own, n_samples=1))
    alone = replace(study.judge, samples=lone)(model, tumour, np.arange(1))
    pd.testing.assert_frame_equal(alone.calls, together, rtol=1e-9)
