from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.common import TooLittleDataError
from oncomart.ml.drivers.background import expected_donors
from oncomart.ml.drivers.cohort import find_drivers
from oncomart.ml.drivers.patterns import share_tail
from tests.ml.drivers.cohorts import calls_at, cohort, invent_genes, passengers, scattered

GENES = invent_genes()
DONORS = np.arange(200)
# Genes of the median rate, which are hit in about two of 200 donors by chance.
HOTSPOT, TRUNCATED, RECURRENT, OTHER = GENES["rate"].argsort()[1000:1004]
PASSENGERS = passengers(GENES, DONORS, seed=1)


def drivers_of(found, subtype="all"):
    return set(found.genes.query("subtype == @subtype and fdr < 0.05")["gene"])


def test_the_tail_of_a_share_agrees_with_scipy_and_reaches_far():
    k, n = np.array([0, 1, 3, 7, 0]), np.array([5, 5, 9, 7, 0])
    np.testing.assert_allclose(share_tail(k, n, 2, 5)[:4], stats.betabinom.sf(k - 1, n, 2, 5)[:4])
    # With a = 1, all n of n has the chance 1 / C(n + b, n).
    assert share_tail([40], [40], 1, 500)[0] == pytest.approx(1 / comb(540, 40), rel=1e-9, abs=0)


def test_a_donor_with_many_calls_is_expected_once():
    expected = expected_donors(np.array([0.001, 0.1]), np.array([10, 10_000]))
    np.testing.assert_allclose(expected, [2 - np.exp(-0.01) - np.exp(-10), 2 - np.exp(-1)])


def test_each_kind_of_planted_driver_is_found_in_its_own_subtype():
    calls = cohort(
        PASSENGERS,
        passengers(GENES, 200 + DONORS, seed=2, subtype="B"),
        calls_at(GENES, DONORS[:9], HOTSPOT, 7, "missense"),
        scattered(GENES, DONORS[:14], TRUNCATED, "truncating"),
        scattered(GENES, 200 + DONORS[:40], RECURRENT, "missense", "B"),
    )
    found = find_drivers(calls, GENES)
    assert drivers_of(found, "A") == {HOTSPOT, TRUNCATED}
    assert drivers_of(found, "B") == {RECURRENT}
    hotspots = found.sites.query("fdr < 0.05 and subtype == 'A'")
    assert hotspots[["gene", "site"]].to_numpy().tolist() == [[HOTSPOT, 7]]
    shuffled = calls.sample(frac=1, random_state=0, ignore_index=True)
    assert find_drivers(shuffled, GENES, mapper=on_threads(2)).genes[
        "p_value"
    ].to_numpy() == pytest.approx(found.genes["p_value"].to_numpy())


@pytest.mark.parametrize("has_silent", [True, False])
def test_passengers_alone_seldom_give_a_driver(has_silent):
    n_with_drivers = 0
    for seed in range(20):
        genes = invent_genes(seed)
        calls = cohort(passengers(genes, DONORS, seed, subtype=""))
        found = find_drivers(calls[has_silent | (calls["effect"] != "silent")], genes)
        n_with_drivers += bool(drivers_of(found))
    assert n_with_drivers <= 1


def test_the_expected_number_follows_length_and_region():
    calls = cohort(PASSENGERS)
    expected = find_drivers(calls, GENES).genes.query("subtype == 'all'").set_index("gene")
    observed = calls.query("effect != 'silent'").groupby("gene")["donor"].nunique()
    assert observed.idxmax() == 0
    assert expected["expected_mutated"][0] == pytest.approx(observed[0], rel=0.35)


def test_silent_calls_explain_a_gene_that_is_merely_mutable():
    hit = scattered(GENES, DONORS[:30], OTHER, "missense")
    quiet = scattered(GENES, DONORS[30:60], OTHER, "silent")
    assert drivers_of(find_drivers(cohort(PASSENGERS, hit), GENES)) == {OTHER}
    assert drivers_of(find_drivers(cohort(PASSENGERS, hit, quiet), GENES)) == set()


def test_one_donors_many_calls_and_hypermutators_shared_calls_make_no_driver():
    hypermutators = 200 + DONORS[:12]
    calls = cohort(
        PASSENGERS,
        scattered(GENES, np.zeros(40, int), TRUNCATED, "truncating"),
        passengers(GENES, hypermutators, seed=3, median=1500),
        calls_at(GENES, hypermutators, HOTSPOT, 7, "missense"),
    )
    found = find_drivers(calls, GENES)
    assert drivers_of(found) == set()
    assert 195 < found.genes["n_tested"].max() <= 200


def test_one_stray_silent_call_changes_nothing():
    calls = cohort(
        PASSENGERS.query("effect != 'silent'"), scattered(GENES, DONORS[:30], OTHER, "missense")
    )
    stray = calls_at(GENES, [0], OTHER, 3, "silent")
    without, with_one = (find_drivers(rows, GENES).genes for rows in (calls, cohort(calls, stray)))
    assert with_one["p_value"].to_numpy() == pytest.approx(without["p_value"].to_numpy())


@pytest.mark.parametrize("n_copies", [1, 2, 12, 60])
def test_copies_of_one_tumour_are_declined(n_copies):
    one = PASSENGERS.query("donor == 0")
    with pytest.raises(TooLittleDataError, match=r"needs 10 donors|samples of one patient"):
        find_drivers(cohort(*(one.assign(donor=copy) for copy in range(n_copies))), GENES)


@settings(max_examples=40)
@given(
    n_donors=st.sampled_from([0, 1, 9, 10, 40]),
    n_genes=st.sampled_from([1, 29, 30, 300]),
    median=st.sampled_from([0, 3, 300]),
    n_subtypes=st.sampled_from([1, 3, 40]),
    effect=st.sampled_from([None, "silent", "truncating", "unknown"]),
    is_one_gene=st.booleans(),
)
def test_a_degenerate_cohort_gets_a_reason_or_sound_numbers(
    n_donors, n_genes, median, n_subtypes, effect, is_one_gene
):
    genes = GENES.head(n_genes)
    rates = genes.index == n_genes - 1 if is_one_gene else genes["rate"]
    calls = passengers(genes.assign(rate=rates), np.arange(n_donors), 0, median)
    calls = calls.assign(effect=effect or calls["effect"], subtype=calls["donor"] % n_subtypes)
    calls = cohort(calls.astype({"subtype": str}))
    try:
        found = find_drivers(calls, genes)
    except TooLittleDataError:
        assert n_donors < 40 or n_genes < 30 or effect == "silent" or is_one_gene
        return
    assert n_donors >= 10
    assert {*found.genes["subtype"], *found.untested} == {"all", *calls["subtype"]}
    p_values = found.genes.filter(regex="^p_|fdr").to_numpy()
    assert ((p_values >= 0) & (p_values <= 1)).all()
    assert found.genes["expected_mutated"].between(0, n_donors + 1e-6).all()
    assert is_one_gene or not drivers_of(found)
