"""The simulated demo's planted signatures, from its files to its tables."""

import pandas as pd
import pytest


@pytest.fixture(scope="module")
def shares(demo_inputs, demo_release):
    truth = pd.read_csv(demo_inputs / "truth/signature_shares.csv")
    found = demo_release.sql("from scores.signature_exposures").df()
    return found.merge(truth, on=["sample_id", "signature"], suffixes=("", "_true"))


def test_the_planted_shares_are_found(shares):
    assert len(shares) == 120 * 12
    assert ((shares.share > 0) == (shares.share_true > 0)).mean() > 0.99
    assert (shares.share - shares.share_true).abs().max() < 0.15
    planted = shares[shares.share_true > 0]
    assert planted.share_true.between(planted.share_low, planted.share_high).mean() > 0.85


def test_only_the_spoilt_tumours_are_flagged_and_warned_of(shares, demo_release):
    spoilt = shares.query("signature == 'Sim-Artefact' and share_true > 0.5").sample_id
    flagged = demo_release.sql("select sample_id from scores.tumour_signatures where is_artefact")
    warned = demo_release.sql("select subject from meta.warnings where role = 'genomes.signatures'")
    assert len(spoilt) >= 2
    assert set(spoilt) == set(flagged.df().sample_id) == set(warned.df().subject)
