"""The per-sample model on simulated copy number, fusions and structural variants."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oncomart.ml.subtypes.events import BIN_SIZE, bin_segments, copy_number_source, junction_source
from oncomart.ml.subtypes.markers import choose_events
from oncomart.ml.subtypes.places import STRIDE
from oncomart.ml.subtypes.sources import FUSIONS, Source
from oncomart.ml.subtypes.storage import from_bytes, to_bytes
from tests.ml.subtypes.planted import make_samples
from tests.ml.subtypes.planted_calls import ATLAS, ask, draw_rows, final_model, study_of

SAMPLES = make_samples({"A": 50, "B": 50, "C": 50}).sample(
    frac=1, random_state=0, ignore_index=True
)
N_ASKED = 45


def draw_levels(changes, seed=0):
    """Each subtype has its own log ratio on some arms, and every tumour two arms at random."""
    rng, arms = np.random.default_rng(seed), list(ATLAS.arms["symbol"])
    by_arm = np.zeros((len(SAMPLES), len(arms)))
    for row, subtype in enumerate(SAMPLES["subtype"]):
        by_arm[row, rng.choice(8, 2)] = rng.choice([-0.5, 0.4], 2)
        for arm, ratio in changes.get(subtype, {}).items():
            by_arm[row, arms.index(arm)] = ratio
    levels = by_arm[:, ATLAS.arm_of_bin[ATLAS.bins]]
    return pd.DataFrame(levels + rng.normal(0, 0.02, levels.shape), columns=ATLAS.bins, dtype="f4")


def fusions(has, *carriers):
    rows = [(row, f"{gene} fused") for gene, is_in in carriers for row in np.flatnonzero(is_in)]
    events = pd.DataFrame(rows, columns=["sample_index", "event"])
    return Source.of_events(np.asarray(has), events)


@given(st.lists(st.integers(1, 4 * BIN_SIZE - 1), max_size=30))
def test_bins_hold_the_mean_by_length_however_finely_the_segments_are_cut(cuts):
    edges = np.unique([0, 6_000_000, 4 * BIN_SIZE, *cuts])
    segments = pd.DataFrame(
        {
            "sample_index": 1,
            "start_place": STRIDE + edges[:-1],
            "end_place": STRIDE + edges[1:],
            "log2_ratio": np.where(edges[:-1] < 6_000_000, 1, -0.5),
        }
    )
    levels = bin_segments(segments, 2)
    assert levels[1, 50:54] == pytest.approx([1, 0.2 - 0.8 * 0.5, -0.5, -0.5])
    assert np.isfinite(levels).sum() == 4


def test_neither_purity_nor_an_arrays_waves_nor_gaps_are_features():
    clean = draw_levels({}).round(1).to_numpy()[:1] * 0
    clean[0, :40] = 0.6
    wavy = clean + np.float32(0.02) * (clean == 0) * (-1) ** np.arange(clean.shape[1])
    gapped = np.where(np.arange(clean.shape[1]) % 7 == 0, np.nan, clean)
    levels = np.vstack([clean, clean / 2, wavy, gapped, clean * np.nan]).astype("f4")
    source = copy_number_source(levels, ATLAS.bins)
    assert source.dense[1:4] == pytest.approx(source.dense[[0, 0, 0]], abs=1e-6)
    assert list(source.has) == [True] * 4 + [False]


def test_junctions_are_counted_by_kind_and_size():
    junctions = pd.DataFrame(
        [
            (0, "deletion", 100, 600),
            (0, "deletion", 100, 5_100),
            (0, "duplication", 138_500_000, 140_400_000),
            (0, "unknown", 7, STRIDE + 7),
        ],
        columns=["sample_index", "kind", "one_place", "other_place"],
    )
    genes = pd.DataFrame({"symbol": ["BRAF"], "start_place": 140_419_127, "end_place": 140_624_564})
    source = junction_source(np.array([True, True]), junctions, genes)
    assert [list(np.flatnonzero(row)) for row in source.dense] == [[0, 8, 15], []]
    assert "breakpoint in chromosome 1 at 138-139 Mb" in source.names
    assert "breakpoint near BRAF, in chromosome 1 at 140-141 Mb" in source.names


def test_the_evidence_names_the_events_and_a_tumour_without_them_is_judged_as_before():
    levels = draw_levels({"A": {"7p": 0.4, "7q": 0.4, "10p": -0.6, "10q": -0.6}, "B": {"9p": -0.6}})
    is_lacking = SAMPLES.index >= len(SAMPLES) - 5
    events = {FUSIONS: fusions(~is_lacking, ("BRAF", SAMPLES["subtype"] == "C"))}
    rows = draw_rows(SAMPLES, planted=1)
    found = ask(
        SAMPLES, rows, N_ASKED, levels=levels.mask(pd.Series(is_lacking), axis=0), events=events
    )
    calls = found.calls.merge(SAMPLES).set_index("model")
    having = calls.loc["calls+copy_number+fusions"]
    assert (having["likeliest"] == having["subtype"]).all()
    assigned = having.dropna(subset="predicted").groupby("predicted")["evidence"].agg(" ".join)
    for subtype, words in (
        ("A", "7 gained"),
        ("A", "10 lost"),
        ("B", "9p lost"),
        ("C", "BRAF fused"),
    ):
        assert words in assigned[subtype]
    # The pieces add up to the log odds, but for the constants of the regressions on the calls.
    sums = found.evidence.groupby("sample_id")["log_odds"].sum()
    shown = having.dropna(subset="probability").set_index("sample_id")
    odds = np.log(shown["probability"] / shown["runner_up_probability"])
    assert (sums[shown.index] - odds).abs().max() < 1

    lacking = calls.loc[["calls"], ["sample_id"]]
    assert len(lacking) == 5
    alone = ask(SAMPLES, rows, N_ASKED).probabilities.merge(lacking)
    pd.testing.assert_frame_equal(found.probabilities.merge(lacking), alone)


@pytest.mark.parametrize("tested", [{"A": 1, "B": 0.2, "C": 0.2}, {"A": 1, "B": 1, "C": 0}])
def test_no_subtype_is_learnt_from_which_files_a_sample_has(tested):
    rng = np.random.default_rng(0)
    has = rng.random(len(SAMPLES)) < SAMPLES["subtype"].map(tested)
    events = {FUSIONS: fusions(has, ("ALK", rng.random(len(SAMPLES)) < 0.3))}
    levels, rows = draw_levels({}).where(has, axis=0), draw_rows(SAMPLES, planted=0)
    found = ask(SAMPLES, rows, N_ASKED, levels=levels, events=events)
    assert found.calls["model"].nunique() == 2
    assert found.calls["predicted"].isna().all()
    of_a = found.probabilities.query("subtype == 'A'").merge(found.calls[["sample_id", "model"]])
    assert np.ptp(of_a.groupby("model")["probability"].mean()) < 0.05


def test_a_stored_model_places_a_tumour_without_calls_by_its_copy_number():
    levels = draw_levels({"A": {"7p": 0.4}, "B": {"9p": -0.6}, "C": {"10q": -0.6}})
    study = study_of(SAMPLES, draw_rows(SAMPLES).query("sample_index >= 10"), levels=levels)
    model, tumours = final_model(study)
    calls = study.judge(from_bytes(to_bytes(model)), tumours, np.arange(10)).calls.merge(SAMPLES)
    assert set(calls["model"]) == {"copy_number"}
    assert (calls["predicted"] == calls["subtype"]).mean() >= 0.7


def test_a_flat_genome_is_no_support_for_the_subtype_that_has_flat_genomes():
    is_c = (SAMPLES["subtype"] == "C").to_numpy()
    levels = draw_levels({"A": {"7p": 0.4}, "B": {"9p": -0.6}}).mul(~is_c, axis=0)
    # One draw has only twelve flat tumours to ask about.
    draws = (draw_rows(SAMPLES, planted=0, seed=seed) for seed in range(5))
    calls = pd.concat(ask(SAMPLES, rows, N_ASKED, levels=levels).calls for rows in draws)
    calls = calls.merge(SAMPLES)
    flat, changed = calls[calls["subtype"] == "C"], calls[calls["subtype"] != "C"]
    assert (flat["likeliest"] == "C").all()
    assert flat["predicted"].notna().mean() < 0.3
    assert (changed["predicted"] == changed["subtype"]).mean() > 0.7


def test_of_an_amplicons_genes_the_cancer_gene_is_kept():
    is_a, everyone = (SAMPLES["subtype"] == "A").to_numpy(), np.ones(len(SAMPLES), bool)
    most = is_a & (SAMPLES.index % 8 > 0)
    source = fusions(everyone, ("LANCL2", is_a), ("EGFR", most), ("TTN", SAMPLES.index % 3 == 0))
    votes = pd.get_dummies(SAMPLES["subtype"]).to_numpy(float)
    assert list(choose_events(source, np.arange(len(SAMPLES)), votes)) == ["EGFR fused"]
