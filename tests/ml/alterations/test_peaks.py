from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.alterations.chance import log_expected_peaks
from oncomart.ml.alterations.focal import stacked_events
from oncomart.ml.alterations.peaks import find_peaks

MB, LENGTH = 1_000_000, 120_000_000
ARMS = pd.DataFrame(
    [(chrom, *arm) for chrom in "12" for arm in ((0, 50 * MB), (50 * MB, LENGTH))],
    columns=["chrom", "start_pos", "end_pos"],
)


def cohort(random, planted=list, n_tumours=60):
    """Passengers of any length fall anywhere, and may run off a chromosome's end."""
    rows = []
    for chrom in "12":
        for tumour in range(n_tumours):
            starts = random.integers(-LENGTH, LENGTH, 8)
            ends = starts + (10 ** random.uniform(5.5, 8, 8)).astype(int)
            events = [*zip(starts, ends, random.choice([-0.5, 0.4], 8), strict=True)]
            events += planted() if chrom == "1" else []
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
    expected = np.exp(log_expected_peaks(np.repeat(np.arange(40), 2), bins, scores, level))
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
