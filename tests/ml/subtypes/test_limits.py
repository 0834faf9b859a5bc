"""Simulated tumours that must get no subtype: noise, lost calls, panels and batches."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.subtypes.assay import Assay
from oncomart.ml.subtypes.batches import compare_with_batch, predict_from_batch
from oncomart.ml.subtypes.cohort import make_cohort
from oncomart.ml.subtypes.panels import cut_to_panel, looks_like_panel
from oncomart.ml.subtypes.places import lies_in
from oncomart.ml.subtypes.splits import make_splits
from tests.ml.subtypes.planted import make_samples
from tests.ml.subtypes.planted_calls import ATLAS, ask, draw_rows, study_of


def test_few_calls_are_no_evidence_for_the_quiet_subtype():
    """The subtype Quiet has nothing but its low burden. The last 60 tumours are asked about."""
    samples = make_samples({"A": 50, "B": 50, "Quiet": 40, "asked": 60})
    loud = draw_rows(samples.assign(subtype=samples["subtype"].replace("asked", "A")), 600, 12)
    quiet = draw_rows(samples, 40, planted=0, seed=1)
    thinned = loud.query("140 <= sample_index < 160").sample(frac=0.07, random_state=0)
    rows = pd.concat(
        [
            loud.query("sample_index < 100 or sample_index >= 180"),
            quiet.query("100 <= sample_index < 140 or 160 <= sample_index < 180"),
            thinned,
        ]
    )
    calls = ask(samples, rows, 60).calls
    lost, noise, ordinary = calls[:20], calls[20:40], calls[40:]
    assert (noise["likeliest"] == "Quiet").mean() > 0.8
    assert noise[["predicted", "probability"]].isna().all(axis=None)
    assert noise["reason"].str.contains("random false calls|number of mutations").mean() > 0.7
    assert not (lost["predicted"] == "Quiet").any()
    assert (ordinary["predicted"] == "A").mean() > 0.7


def test_a_reason_says_what_is_unusual_and_in_which_direction():
    samples = make_samples({"A": 40, "B": 40, "asked": 2})
    rows = draw_rows(samples.assign(subtype=samples["subtype"].replace("asked", "A")))
    rows.loc[rows["sample_index"] == 80, "substitution"] = np.int8(0)
    beside = rows.query("sample_index == 81").head(40).assign(place=lambda r: r["place"] + 20)
    oxidised, clustered = ask(samples, pd.concat([rows, beside]), 2).calls["reason"]
    assert "too many C>A substitutions for A, the closest subtype (99%, against about 1" in oxidised
    assert "too many mutations within 1 kb of another for A" in clustered


def test_a_panel_is_another_assay_than_exomes_and_an_exome_than_panels():
    n_calls = np.array([60, 80, 50, 9, 8, 3])
    n_listed = np.array([3, 5, 2, 4, 8, 3])
    is_panel = looks_like_panel(n_listed, n_calls)
    assert list(is_panel) == [False, False, False, False, True, False]
    samples = pd.DataFrame({"n_calls": n_calls, "n_exonic": n_calls, "is_panel": is_panel})
    screened, assay = Assay.screen(samples.assign(subtype="A"), min_calls=5)
    assert list(screened["is_set_aside"]) == list(is_panel)
    assert "classify --panel" in assay.objections(samples)[4]
    panels = Assay.of(samples.assign(is_panel=True), min_calls=1)
    assert list(panels.is_other(samples)) == [True, True, True, False, False, False]


def test_a_cohort_is_cut_down_to_a_panels_genes():
    samples = make_samples({"A": 10, "B": 10})
    rows = draw_rows(samples)
    panel = ATLAS.genes.iloc[[10, 11]][["start_place", "end_place"]].to_numpy().T
    cut, calls = cut_to_panel(samples, study_of(samples, rows).labelled, *panel)
    expected = rows[rows["gene_index"].isin([10, 11])].reset_index(drop=True)
    pd.testing.assert_frame_equal(calls.rows, expected)
    assert list(cut["n_calls"]) == list(np.bincount(expected["sample_index"], minlength=20))


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 10)), max_size=6))
def test_a_place_lies_in_overlapping_intervals_as_a_plain_search_says(intervals):
    starts, lengths = np.array(intervals, int).reshape(-1, 2).T
    expected = [any(start <= at < start + n for start, n in intervals) for at in range(45)]
    assert list(lies_in(np.arange(45), starts, starts + lengths)) == expected


@pytest.mark.parametrize(("is_confounded", "low", "high"), [(True, 1, 1), (False, 0, 0.2)])
def test_the_batch_explains_the_accuracy_only_where_it_follows_the_subtype(
    is_confounded, low, high
):
    samples = make_samples({"A": 60, "B": 40})
    cohort = make_cohort(samples, 10)
    batches = samples["subtype"] if is_confounded else pd.Series(["one", None] * 50)
    by_batch = predict_from_batch(cohort, batches, make_splits(cohort, 5, 0)[:5], 0.5)
    effect = compare_with_batch(by_batch.assign(likeliest=by_batch["subtype"]), by_batch)
    assert (effect["accuracy"], effect["chance_accuracy"]) == (1, 0.6)
    assert low <= effect["share_explained"] <= high
    assert (effect["n_against_batch"] == 0) == is_confounded


def test_a_capture_kit_is_no_evidence_against_a_tumour_without_untranslated_calls():
    """Only A's kit reads untranslated exons, and nothing else tells A from B."""
    samples = make_samples({"A": 60, "B": 60, "asked": 40})
    rows = draw_rows(samples, 40, planted=0, exome=True)
    more = draw_rows(samples, 120, planted=0, exome=True, seed=1).assign(is_untranslated=True)
    is_of_a = ~more["sample_index"].between(60, 139)
    more = more[np.where(is_of_a, more["gene_index"] < 50, more["gene_index"].between(50, 59))]
    more = more[~more["sample_index"].between(120, 139)]
    found = ask(samples, pd.concat([rows, more]), 40)
    of_a = found.probabilities.query("subtype == 'A'")["probability"].to_numpy()
    assert of_a[:20].mean() == pytest.approx(0.5, abs=0.05)
    assert of_a[20:].min() > 0.9


def test_passengers_that_look_oxidised_need_a_driver():
    """The subtypes differ only in where their passengers lie. The last 40 tumours are of A."""
    samples = make_samples({"A": 150, "B": 150, "asked": 40})
    rows = draw_rows(samples, 40, planted=0, exome=True)
    is_of_b = rows["sample_index"].between(150, 299)
    rows = rows[((rows["gene_index"] % 2 == 1) == is_of_b) | (np.arange(len(rows)) % 4 == 0)]
    rows = rows.assign(gene_index=-1)
    is_oxidised = (rows["sample_index"] >= 320) & (np.arange(len(rows)) % 3 == 0)
    rows.loc[is_oxidised, "substitution"] = np.int8(0)
    calls = ask(samples, rows, 40, unlike_any_rate=0.001).calls
    is_refused = calls["reason"].str.contains("excess of C>A")
    assert is_refused[:20].sum() <= 2 < 10 < is_refused[20:].sum()
    assert calls.loc[is_refused, "predicted"].isna().all()
