"""Cohorts with nothing to learn: each is declined with a reason, or gets no call."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.cohort import draw_donors
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.sources import GIVEN
from tests.ml.subtypes.planted import make_samples
from tests.ml.subtypes.planted_calls import draw_rows, final_model, study_of


def copies_of_one(rows, n):
    first = rows[rows["sample_index"] == 0]
    return pd.concat(first.assign(sample_index=index) for index in range(n))


SHAPES = {
    "no calls": lambda rows, n: rows[:0],
    "one call in all": lambda rows, n: rows[:1],
    "one call each": lambda rows, n: rows.drop_duplicates("sample_index"),
    "one place": lambda rows, n: rows.assign(place=7, gene_index=0, substitution=np.int8(2)),
    "only indels": lambda rows, n: rows.assign(substitution=np.int8(-1)),
    "no exons": lambda rows, n: rows[~rows["is_exonic"]],
    "half without calls": lambda rows, n: rows[rows["sample_index"] % 2 == 0],
    "copies of one": copies_of_one,
    "noise": lambda rows, n: rows,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=2)
@given(
    sizes=st.lists(st.integers(4, 24), min_size=2, max_size=3),
    per_donor=st.integers(1, 2),
    exome=st.booleans(),
    feature=st.sampled_from([0.0, np.nan, 1e300]),
)
def test_a_cohort_without_signal_gets_no_call(shape, sizes, per_donor, exome, feature):
    samples = make_samples(dict(zip("ABC", sizes, strict=False)), per_donor)
    rows = SHAPES[shape](draw_rows(samples, 30, planted=0, exome=exome), len(samples))
    tables = {GIVEN: pd.DataFrame({"same": np.full(len(samples), feature)})}
    try:
        study = study_of(samples, rows, tables, min_donors=4)
    except TooLittleDataError:
        assert shape in ("no calls", "one call in all", "half without calls")
        return
    verdicts = study.judge(*final_model(study), np.arange(len(samples)))
    assert list(verdicts.calls["sample_id"]) == list(samples["sample_id"])
    assert verdicts.calls["predicted"].isna().all()
    assert verdicts.calls["reason"].notna().all()
    totals = verdicts.probabilities.groupby("sample_id")["probability"].sum()
    assert totals.to_numpy() == pytest.approx(1)


@given(sizes=st.lists(st.integers(1, 60), min_size=2, max_size=4), limit=st.integers(8, 100))
def test_a_large_cohort_is_drawn_by_whole_donors_and_spares_rare_subtypes(sizes, limit):
    samples = make_samples(dict(zip("ABCD", sizes, strict=False)), samples_per_donor=2)
    drawn = samples.iloc[draw_donors(samples, limit, seed=0)]
    assert min(limit, len(samples)) <= len(drawn) < limit + 2 * len(sizes)
    assert set(drawn["donor_id"].value_counts()) == {2}
    donors = drawn.groupby("subtype")["donor_id"].nunique()
    assert list(donors) == [min(size, donors.max()) for size in sizes]


@pytest.mark.parametrize("value", [-1, 10**20])
def test_every_number_in_the_settings_is_bounded(value):
    numbers = [n for n, f in GenomesSettings.model_fields.items() if f.annotation in (int, float)]
    assert "window_size" in numbers
    for name in numbers:
        with pytest.raises(ValidationError):
            GenomesSettings(**{name: value})
