"""The subtype tables of whole releases: the simulated demo against its truth, and the pilot."""

import pandas as pd
import pytest
from sklearn.metrics import f1_score

from oncomart.ml.subtypes.loads import SECTORS


def frame(release, query):
    return release.sql(query).df()


def model_summary(release):
    return frame(release, "from scores.subtype_model_summary").set_index("model")


def test_demo_signal_shows_only_in_sectors_with_dark_dna(demo_release):
    summary = frame(demo_release, "from scores.sector_summary where protocol = 'shingle'")
    assert set(summary["sector"]) == set(SECTORS)
    for row in summary.itertuples():
        assert row.mean_f1 > 0.9 if "dark" in SECTORS[row.sector] else row.mean_f1 < 0.4
        assert row.permuted_mean_f1 < 0.4


def test_demo_planted_windows_lead_and_name_the_best_chromosomes(demo_release, demo_inputs):
    truth = pd.read_csv(demo_inputs / "truth/windows.csv", dtype={"chrom": str})
    truth = truth[truth["subtype"] != "Sim-Untrained"]
    top = frame(
        demo_release, f"from scores.top_windows where sector = 'dark' and rank <= {len(truth)}"
    )
    assert len(top.merge(truth, on=["subtype", "chrom", "window_start"])) == len(truth)
    best = frame(demo_release, "from scores.best_chromosomes where sector = 'dark'")
    assert (best["median_f1"] > best["permuted_median_f1"] + 0.3).all()
    assert len(best) == 4


def test_demo_calls_unlabelled_tumours_and_marks_untrained_ones(demo_release, demo_inputs):
    truth = pd.read_csv(demo_inputs / "truth/samples.csv")
    calls = frame(demo_release, "from scores.subtype_calls").merge(truth, on="sample_id")
    assert len(calls) == len(truth)
    is_untrained = calls["subtype"] == "Sim-Untrained"
    assert calls["is_unlike_any"][is_untrained].mean() > 0.5
    assert calls["is_unlike_any"][~is_untrained].mean() < 0.16
    assert (calls["predicted"].isna() == calls["reason"].notna()).all()
    unlabelled = calls[~calls["is_labelled"]]
    assert len(unlabelled) > 0
    assert (unlabelled["likeliest"] == unlabelled["subtype"]).all()
    macro_f1 = model_summary(demo_release)["macro_f1"]
    assert macro_f1["full"] > 0.95
    assert max(macro_f1["permuted"], macro_f1["burden_only"]) < 0.35


def test_demo_summary_matches_pandas(demo_release):
    f1 = frame(demo_release, "from scores.sector_f1")
    medians = f1.pivot_table("f1", ["sector", "protocol", "subtype"], "is_permuted", "median")
    expected = (medians[False] - medians[True]).abs().groupby(["sector", "protocol"]).sum()
    summary = frame(demo_release, "from scores.sector_summary order by sector, protocol")
    assert summary["l1_distance"].to_numpy() == pytest.approx(expected.to_numpy())


def test_demo_frequencies_match_pandas(demo_release):
    calls = frame(demo_release, "from core.mutations join core.samples using (sample_id)")
    key = ["chrom", "position", "ref", "alt"]
    donors = calls.groupby([*key, "sector"])["donor_id"].nunique() / calls["donor_id"].nunique()
    ours = frame(demo_release, "from scores.variant_frequencies").sort_values(key)
    assert ours["n_samples"].sum() == len(calls)
    assert ours["frequency"].to_numpy() == pytest.approx(donors.to_numpy())
    shares = frame(demo_release, "from scores.rare_variant_shares").set_index("sector")
    for sector, parts in SECTORS.items():
        inside = donors[donors.index.isin(parts, "sector")]
        assert shares["rare_share"][sector] == pytest.approx((inside < 0.01).mean())


def test_pilot_shingles_beat_their_control(pilot_release):
    [(f1, permuted)] = pilot_release.sql(
        "select avg(f1) filter (not is_permuted), avg(f1) filter (is_permuted) "
        "from scores.sector_f1 where sector = 'genome' and protocol = 'shingle'"
    ).fetchall()
    assert f1 >= 0.40
    assert permuted <= 0.22


def test_pilot_tumours_are_called_well(pilot_release):
    splits = frame(pilot_release, "from scores.subtype_holdout").groupby("split")
    by_split = [f1_score(rows["subtype"], rows["likeliest"], average="macro") for _, rows in splits]
    summary = model_summary(pilot_release)
    assert len(by_split) == 10
    assert summary["macro_f1"]["full"] == pytest.approx(sum(by_split) / 10)
    assert (summary.loc["full", ["macro_f1", "accuracy"]] >= [0.87, 0.93]).all()
    assert (summary.loc["without_sample_features", ["macro_f1", "accuracy"]] >= [0.78, 0.90]).all()
    assert summary["macro_f1"]["permuted"] <= 0.22
    assert summary["accuracy"][["substitutions_only", "half_the_calls", "with_noise"]].min() >= 0.88
    assert summary["share_called"]["full"] >= 0.85
    assert summary["share_called"]["permuted"] <= 0.05


def test_pilot_probabilities_are_calibrated(pilot_release):
    [(error,)] = pilot_release.sql(
        "select weighted_avg(abs(mean_probability - actual_share), n_predictions) "
        "from scores.subtype_calibration where bin_start >= 0.5"
    ).fetchall()
    assert error < 0.05


def test_pilot_holdout_is_the_studys_test_sides_and_splits_no_donor(pilot_release):
    sides = frame(pilot_release, "from scores.subtype_splits join core.samples using (sample_id)")
    assert (sides.groupby(["is_permuted", "split", "donor_id"])["is_test"].nunique() == 1).all()
    tested = sides[sides["is_test"] & ~sides["is_permuted"]]
    holdout = frame(pilot_release, "from scores.subtype_holdout")
    assert len(holdout.merge(tested, on=["split", "sample_id"])) == len(holdout) == len(tested)
