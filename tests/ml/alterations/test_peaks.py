from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.alterations.chance import Chance, Stretches
from oncomart.ml.alterations.focal import focal_profiles, stacked_events
from oncomart.ml.alterations.peaks import candidate_peaks, find_peaks

MB, LENGTH = 1_000_000, 120_000_000
CHROMS = "123456"
ARMS = pd.DataFrame(
    [(chrom, *arm) for chrom in CHROMS for arm in ((0, 50 * MB), (50 * MB, LENGTH))],
    columns=["chrom", "start_pos", "end_pos"],
)


def cohort(random, planted=list, everywhere=list, n_tumours=60):
    """Passengers of any length fall anywhere, and may run off a chromosome's end."""
    rows = []
    for chrom in CHROMS:
        for tumour in range(n_tumours):
            starts = random.integers(-LENGTH, LENGTH, 8)
            ends = starts + (10 ** random.uniform(5.5, 8, 8)).astype(int)
            events = [*zip(starts, ends, random.choice([-0.5, 0.4], 8), strict=True)]
            events += everywhere() + (planted() if chrom == "1" else [])
            edges = np.unique(np.clip([0, LENGTH, *(x for e in events for x in e[:2])], 0, LENGTH))
            rows += [
                (chrom, tumour, start, end, sum(h for a, b, h in events if a <= start < b))
                for start, end in pairwise(edges)
            ]
    return pd.DataFrame(rows, columns=["chrom", "tumour", "start_pos", "end_pos", "log2_ratio"])


def around(random, position, height, share=0.4):
    left, right = random.integers(MB // 10, 3 * MB, 2)
    return [(position - left, position + right, height)] * (random.random() < share)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 4)), max_size=25))
def test_events_are_the_runs_above_each_level(segments):
    segments.sort(key=lambda segment: segment[0])
    tumour, level = np.array(segments, int).reshape(-1, 2).T
    expected = {}
    for floor in range(4):
        for own in set(tumour):
            is_above = np.concatenate([[0], (tumour == own) & (level > floor), [0]])
            for first, after in np.flatnonzero(np.diff(is_above)).reshape(-1, 2):
                expected[first, after - 1] = expected.get((first, after - 1), 0) + 1
    found = zip(*stacked_events(tumour, level), strict=True)
    assert sorted(found) == sorted((*ends, height) for ends, height in expected.items())


def test_chance_agrees_with_moving_the_events_at_random():
    random, n_bins, level = np.random.default_rng(0), 400, 4.5
    lengths, heights = random.integers(3, 40, 40), random.uniform(0.2, 1, 40)
    shifted = (np.arange(n_bins) - random.integers(n_bins, size=(1500, 40, 1))) % n_bins
    reached = (((shifted < lengths[:, None]) * heights[:, None]).sum(1).max(1) >= level).mean()
    bins = np.column_stack([lengths, n_bins - lengths]).ravel()
    scores = np.column_stack([heights, 0 * heights]).ravel()
    stretches = Stretches(np.repeat(np.arange(40), 2), bins, scores, rise=scores)
    expected = np.exp(Chance(stretches, n_bins, n_runs=1).log_expected(level))
    assert 0.02 < reached < 0.5
    assert 1 - np.exp(-expected) == pytest.approx(reached, rel=0.5)


def test_neighbouring_peaks_are_told_apart_and_an_arm_is_no_peak():
    random = np.random.default_rng(0)

    def planted():
        arm = [(0, 50 * MB, -0.5)] * (random.random() < 0.7)
        gains = around(random, 70 * MB, 1.5) + around(random, 80 * MB, 1.5)
        return arm + gains + around(random, 100 * MB, -1.2)

    peaks = find_peaks(cohort(random, planted), ARMS, 0.05).sort_values("summit")
    assert list(peaks.kind) == ["gain", "gain", "loss"]
    targets = np.array([70, 80, 100]) * MB
    assert ((peaks.start_pos < targets) & (targets < peaks.end_pos)).all()
    assert (peaks.end_pos - peaks.start_pos).max() < 5 * MB


def test_an_inherited_variant_is_no_peak():
    random = np.random.default_rng(0)
    segments = cohort(random, lambda: [(30 * MB, 30 * MB + 300_000, -1)] * (random.random() < 0.4))
    assert find_peaks(segments, ARMS, 0.1).empty


def test_passengers_alone_rarely_give_a_peak():
    random = np.random.default_rng(0)
    assert sum(not find_peaks(cohort(random), ARMS, 0.1).empty for _ in range(20)) <= 1


def to_telomeres(random, share, ends=(0, LENGTH)):
    """Losses that run from an end of the chromosome."""
    reaches = random.integers(2 * MB, 20 * MB, len(ends))
    losses = [(end - reach, end + reach, -0.5) for end, reach in zip(ends, reaches, strict=True)]
    return [loss for loss in losses if random.random() < share]


def test_a_telomere_is_a_peak_only_if_it_is_lost_more_often_than_the_others():
    random = np.random.default_rng(0)

    def planted():
        return to_telomeres(random, 0.6, ends=[0]) + around(random, 70 * MB, 1.5)

    segments = cohort(random, planted, everywhere=lambda: to_telomeres(random, 0.25))
    peaks = find_peaks(segments, ARMS, 0.01).sort_values("summit")
    assert list(peaks.kind + peaks.chrom) == ["loss1", "gain1"]
    assert peaks.start_pos.iloc[0] == 0


def test_a_chromosome_that_merely_breaks_more_often_gives_a_cohort_no_peaks():
    random = np.random.default_rng(0)

    def planted():
        return [(start, start + 5 * MB, 0.6) for start in random.integers(-5 * MB, LENGTH, 8)]

    segments = cohort(random, planted)
    assert candidate_peaks(segments, ARMS).fdr.min() < 0.001
    assert find_peaks(segments, ARMS, 0.1).empty


def test_a_lost_arm_that_a_gain_interrupts_is_not_two_focal_losses():
    edges = np.array([0, 20, 28, 50, 80, 90, 120]) * MB
    columns = {"start_pos": edges[:-1], "end_pos": edges[1:], "tumour": 0}
    segments = pd.DataFrame(columns).assign(log2_ratio=[-0.5, 0, -0.5, 0, -0.5, 0])
    losses = focal_profiles(segments, ARMS[ARMS.chrom == "1"], sign=-1)
    # Only the loss of 10 Mb is left, and it has four fifths of its full weight.
    assert list(losses.first) == [4]
    assert losses.score == pytest.approx([0.4])


def test_a_cohort_without_events_has_no_peaks():
    segments = cohort(np.random.default_rng(0), n_tumours=10).assign(log2_ratio=0.0)
    assert find_peaks(segments, ARMS, 0.1).empty
