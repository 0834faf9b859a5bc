"""The simulated demo's planted signatures, from its files to its tables."""

import re

import duckdb
import pandas as pd
import pytest

from oncomart.flows.classify import classify
from oncomart.flows.signatures import with_signatures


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


def test_classify_gives_a_new_tumour_the_shares_that_know_no_subtype(
    demo_home, demo_inputs, shares
):
    calls, contexts = (
        demo_inputs / "genomes/calls/batch1.maf.gz",
        demo_inputs / "genomes/contexts.tsv",
    )
    found = classify(calls, demo_home, contexts=contexts).signatures
    both = found.merge(shares, on=["sample_id", "signature"], suffixes=("_new", ""))
    assert both.sample_id.nunique() == 30
    assert list(both.share_new) == pytest.approx(list(both.pooled_share))

    tumours = duckdb.connect().sql("select 'SIMTUMOUR0001' as sample_id")
    assert re.match(r"Sim-\w+ \d+%; Sim-", with_signatures(tumours, found).fetchall()[0][1])
    assert classify(calls, demo_home).signatures.reason.str.startswith("no counts").all()
