import numpy as np
import pandas as pd

from oncomart.ml.confidence.caution import cautions
from oncomart.ml.screens.settings import ScreensSettings

NONE = [False] * 100


def judged(low_bad, low_good, is_unexpressed=NONE, n_bad=50):
    """Of 100 genes the first are bad. So many of each label have a low published confidence."""
    place = np.arange(100)
    is_low = (place < low_bad) | (place >= 100 - low_good)
    genes = {
        "training_label": np.where(place < n_bad, "bad", "good"),
        "published_confidence": np.where(is_low, 0.2, 0.8),
        "is_unexpressed_effect": is_unexpressed,
    }
    return cautions(pd.DataFrame(genes), ScreensSettings())


def test_a_regression_that_separates_its_labels_flags_and_clears():
    flags, fault = judged(20, 10)
    assert fault is None
    assert flags["needs_caution"].tolist() == [True] * 20 + [False] * 70 + [True] * 10
    assert flags["caution_reason"].notna().tolist() == flags["needs_caution"].tolist()


def test_a_coin_toss_is_null_with_its_rates():
    flags, fault = judged(31, 26)
    assert "62% of the bad genes and 52% of the good" in fault
    assert flags["needs_caution"].isna().all()
    assert (flags["caution_reason"] == fault).all()


def test_expression_alone_clears_only_the_genes_whose_expression_is_known():
    flags, _ = judged(31, 26, [True] * 20 + [False] * 79 + [None])
    assert flags["needs_caution"].tolist() == [True] * 20 + [False] * 79 + [pd.NA]


def test_an_unexpressed_effect_needs_caution_however_few_the_labels():
    flags, fault = judged(3, 0, [True, *NONE[1:]], n_bad=3)
    assert fault == "3 genes are labelled bad, and 30 are needed"
    assert flags["needs_caution"].tolist() == [True] + [pd.NA] * 99
