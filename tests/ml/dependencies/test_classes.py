import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from oncomart.ml.confidence.reliability import spreads
from oncomart.ml.dependencies.lines import Controls, dependency_probabilities
from tests.ml.screens.planted import IS_LISTED, KINDS, LISTED, analyse, screen

UNLISTED = Controls(*np.zeros((2, len(KINDS)), bool))


@pytest.mark.parametrize("listed", [LISTED, UNLISTED])
def test_planted_classes_are_found_with_or_without_lists_of_controls(listed):
    classes = analyse(screen(), listed)[1]["dependency_class"]
    assert (classes == KINDS).mean() > 0.98
    assert (classes == "selective").tolist() == (KINDS == "selective").tolist()


def test_a_probability_is_bayes_rule_on_two_students_t():
    lines = analyse(screen())[0]
    line, effects = lines.iloc[0], np.linspace(-3, 1, 81)
    found = dependency_probabilities(effects[:, None], lines[:1])[:, 0]
    between = (effects > line["essential_median"]) & (effects < line["nonessential_median"])
    null = 0.9 * stats.t.pdf(effects, 4, line["nonessential_median"], line["nonessential_sd"])
    needed = 0.1 * stats.t.pdf(effects, 4, line["essential_median"], line["essential_sd"])
    np.testing.assert_allclose(found[between], (needed / (needed + null))[between], rtol=1e-4)
    assert (np.diff(found) <= 0).all()


def test_a_noisier_line_needs_a_deeper_effect_and_a_failed_one_gives_no_hits():
    profiles, generator = screen(), np.random.default_rng(1)
    profiles[:, :6] += generator.normal(0, [0.3] * 3 + [0.8] * 3, (len(KINDS), 6))
    lines, genes = analyse(profiles)
    assert lines["dependency_cutoff"][:3].max() < lines["dependency_cutoff"][6:].median() - 0.1
    assert np.flatnonzero(~lines["is_used"]).tolist() == [3, 4, 5]
    assert np.isnan(dependency_probabilities(profiles, lines)[:, 3:6]).all()
    held_out = (KINDS == "not dependent") & ~IS_LISTED
    assert (profiles[held_out] < -0.5).sum() > 100
    assert genes["n_dependent"][held_out].sum() < 15
    assert not (genes["dependency_class"][held_out] == "selective").any()


def test_spread_that_follows_screen_quality_is_not_selective():
    profiles, quality = screen(), np.random.default_rng(2).normal(size=60)
    profiles[1] += 0.4 * quality - 0.3
    assert analyse(profiles)[1]["dependency_class"][1] == "selective"
    assert analyse(profiles, confounders=[quality])[1]["dependency_class"][1] != "selective"


def test_one_line_far_out_is_inconclusive_and_a_listed_gene_can_be_selective():
    profiles = screen()
    profiles[1, 7] = profiles[0, :9] = -1.5
    assert analyse(profiles)[1]["dependency_class"][:2].tolist() == ["selective", "inconclusive"]


@settings(max_examples=25)
@given(st.integers(1, 4), st.integers(1, 12), st.sampled_from([0, 0.003]), st.integers(0, 99))
def test_few_lines_give_no_class_however_often_they_are_copied(distinct, times, jitter, seed):
    profiles = np.tile(screen(seed=seed)[:, :distinct], times)
    profiles += np.random.default_rng(seed).normal(0, jitter, profiles.shape)
    lines, genes = analyse(profiles)
    assert lines["is_used"].tolist() == [True] * distinct + [False] * (distinct * (times - 1))
    assert genes["dependency_class"].isna().all()
    assert genes["class_reason"].str.endswith(f"it has {distinct}").all()
    assert genes["n_dependent"].max() == distinct


def test_copies_change_no_result():
    profiles = screen()
    copied = np.hstack([profiles, profiles[:, [3] * 30]])
    pd.testing.assert_frame_equal(analyse(copied)[1], analyse(profiles)[1], rtol=1e-4)


@settings(max_examples=25)
@given(
    st.sampled_from([1, 2, 9, len(KINDS)]),
    st.sampled_from([1, 2, 5, 30]),
    st.sampled_from([None, 0, -1]),
    st.sampled_from([0, 0.5, 1]),
)
def test_few_genes_or_one_value_give_no_class_and_no_spread(genes, lines, value, gaps):
    profiles = screen()[:genes, :lines]
    if value is not None or genes > 9:
        profiles[:] = value or 0
    profiles[np.random.default_rng(0).random(profiles.shape) < gaps] = np.nan
    listed = Controls(LISTED.is_nonessential[:genes], LISTED.is_essential[:genes])
    judged, found = analyse(profiles, listed)
    assert judged["reason"].notna().all()
    assert found["class_reason"].notna().all()
    assert found[["n_dependent", "excess_spread", "dependency_class"]].isna().all(axis=None)
    assert spreads(profiles, listed.is_nonessential, np.empty((0, lines))).isna().all(axis=None)


def test_a_wide_profile_is_never_weakly_essential_and_many_lines_make_it_selective():
    def widened(lines):
        """A depleted gene that spreads 1.8 times as wide as noise, with no outlying line."""
        profiles, gene = screen(lines), np.flatnonzero(KINDS == "weakly essential")[0]
        shape = np.random.default_rng(3).permutation(np.linspace(-1, 1, lines))
        profiles[gene] = -0.5 + 0.5 * shape
        return analyse(profiles)[1].loc[gene]

    few, many = widened(30), widened(700)
    assert 1.5 < few["excess_spread"] < 2
    assert 1.5 < many["excess_spread"] < 2
    assert (few["dependency_class"], many["dependency_class"]) == ("inconclusive", "selective")
