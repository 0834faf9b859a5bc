from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from oncomart.flows.runtime.workers import on_threads
from oncomart.ml.counts import effects
from oncomart.ml.counts.hits import call_hits, null_chances
from oncomart.ml.counts.quality import LateReferenceError, gini, separation
from tests.ml.counts.grown import controls_of, fit, grow, hits_beside_truth, library_of


@pytest.fixture(scope="module")
def counts():
    return grow()


@pytest.fixture(scope="module")
def fitted(counts):
    return fit(library_of(counts))


@pytest.fixture(scope="module")
def hits(counts, fitted):
    return hits_beside_truth(fitted, counts)


def test_planted_effects_come_back_on_the_usual_scale(hits):
    medians = hits[~hits.is_control].groupby("kind").effect.median()
    assert medians["essential"] == pytest.approx(-1, abs=0.06)
    assert medians["neutral"] == pytest.approx(0, abs=0.02)
    assert hits.effect.corr(hits.effect_planted) > 0.95


def test_a_gene_that_one_line_needs_is_a_hit_there_at_full_size_and_nowhere_else(hits):
    selective = hits[(hits.kind == "selective") & ~hits.is_amplified]
    needed = selective.effect_planted < 0
    assert selective[needed].effect.median() == pytest.approx(-1, abs=0.1)
    assert selective[needed].is_hit.mean() > 0.9
    assert selective[~needed].is_hit.mean() < 0.03


@pytest.mark.parametrize("n_lines", [1, 3])
def test_false_hits_stay_within_the_rate(n_lines):
    worlds = [grow(n_lines, seed=seed) for seed in range(4)]
    hits = pd.concat(hits_beside_truth(fit(library_of(world)), world) for world in worlds)
    assert (hits[hits.is_hit].effect_planted == 0).mean() <= 0.05
    assert hits[hits.effect_planted < 0].is_hit.mean() > 0.9


def test_a_guide_that_day_0_holds_too_often_by_chance_does_not_seem_depleted(counts):
    table, reference = counts.table.copy(), counts.samples["sample"][0]
    error = np.random.default_rng(0).normal(0, 0.7, len(table))
    table[reference] = (table[reference] * 2**error).round()
    library = library_of(counts, table)
    is_neutral = library.per_guide(library.nonessentials)
    abundance = pd.Series(np.log2(library.counts[0] + 1))[is_neutral]
    plain = pd.Series(np.log2(library.ratios(1, (0,), 10)))[is_neutral]
    assert plain.corr(abundance) < -0.3
    assert abs(fit(library).lfcs.iloc[:, 0].corr(abundance)) < 0.12


def test_an_amplicon_is_no_row_of_hits(counts):
    truth = counts.effects
    copies = {
        line: 1 + 5 * own.set_index("gene_id").is_amplified + np.linspace(0, 0.1, len(own))
        for line, own in truth.groupby("model_id")
    }
    library = library_of(counts)
    unplaced = replace(library, guides=library.guides.assign(position=np.nan))
    fits = {"positions": fit(library), "copy_number": fit(unplaced, copies), "none": fit(unplaced)}
    for method, fitted in fits.items():
        assert set(fitted.quality.copy_number_correction.dropna()) == {method}
        hits = hits_beside_truth(fitted, counts)
        bystanders = hits[hits.is_amplified & (hits.effect_planted == 0)]
        if method == "none":
            assert bystanders.effect.median() < -0.6
            assert bystanders.is_hit.mean() > 0.3
        else:
            assert bystanders.is_hit.mean() < 0.05
            assert bystanders.effect.median() == pytest.approx(0, abs=0.1)


def test_a_dead_guide_is_found_and_does_not_hide_its_gene(counts, fitted, hits):
    planted = counts.guides.set_index("sgRNA").efficacy
    essential = hits[hits.kind == "essential"]
    guides = fitted.guides[fitted.guides.gene_id.isin(essential.gene_id)]
    is_dead = guides.guide.map(planted) == 0
    assert roc_auc_score(~is_dead, guides.efficacy) > 0.95
    weakened = essential[essential.gene_id.isin(guides.gene_id[is_dead])]
    assert weakened.effect.median() < -0.85
    assert weakened.n_supporting_guides.median() == 3


def test_one_toxic_guide_makes_no_hit():
    counts = grow(1)
    gene = counts.effects.query("kind == 'neutral' and not is_control and not is_amplified").iloc[0]
    table = counts.table.copy()
    table.loc[table.sgRNA == f"{gene.symbol}_1", table.columns[3:]] = 2
    hits = hits_beside_truth(fit(library_of(counts, table)), counts).set_index("gene_id")
    assert not hits.is_hit[gene.gene_id]
    assert hits.effect[gene.gene_id] > -0.4


def test_swapped_replicates_name_their_true_lines_and_are_left_out(counts, fitted):
    swapped = counts.samples.query("cell_line != true_line").set_index("sample").true_line
    rows = fitted.quality.query("level == 'replicate'").set_index("replicate")
    assert rows.closer_to.dropna().to_dict() == swapped.to_dict()
    assert set(rows.reason.dropna().index) == set(swapped.index)
    assert fitted.quality.query("level == 'screen'").n_replicates.tolist() == [2, 2, 3, 3, 3, 3]


def test_lines_that_are_alike_are_not_taken_for_swaps():
    assert fit(library_of(grow(signal=False))).quality.closer_to.isna().all()


def test_each_kind_of_failed_replicate_has_its_reason(counts):
    table, random = counts.table.copy(), np.random.default_rng(0)
    table["SIMLAB03_R1"] = random.binomial(table["SIMLAB03_R1"], 0.01)
    table["SIMLAB03_R2"] *= random.random(len(table)) < 0.5
    table["SIMLAB03_R3"] = random.poisson(table["plasmid"])
    table["SIMLAB04_R1"] = 0
    fitted = fit(library_of(counts, table))
    assert fitted.quality.query("model_id == 'SIMLAB03'").reason.tolist() == [
        "too few reads per guide",
        "too many guides with no reads",
        "essential genes are not depleted",
        "no replicate passes",
    ]
    assert set(fitted.effects.model_id) == set(counts.effects.model_id) - {"SIMLAB03"}


def test_a_late_sample_is_refused_as_a_reference(counts):
    with pytest.raises(LateReferenceError, match=r"'SIMLAB03_R1' looks like a late sample"):
        fit(library_of(counts, reference=7))


def test_a_label_does_not_pull_its_gene(counts, fitted):
    controls = controls_of(counts)
    mislabelled = controls.index[~controls][0]
    controls[mislabelled] = True
    again = fit(library_of(counts, controls=controls)).effects
    assert np.abs(again.effect - fitted.effects.effect)[again.gene_id == mislabelled].max() < 0.01


def test_control_guides_stand_in_for_nonessential_genes(counts):
    controls = controls_of(counts)
    fitted = fit(library_of(counts, controls=controls[controls]))
    hits = hits_beside_truth(fitted, counts)
    assert fitted.guides.gene_id.notna().all()
    assert len(hits) == len(call_hits(fitted.effects)) == len(counts.effects)
    assert hits[hits.kind == "essential"].is_hit.mean() > 0.9


def test_without_essential_controls_there_is_a_reason_and_no_effect(counts):
    controls = controls_of(counts)
    fitted = fit(library_of(counts, controls=controls[~controls]))
    assert fitted.effects.empty
    assert fitted.quality.reason[0] == "too few control genes to set a scale"


def test_guides_that_the_reference_lacks_do_not_count(counts):
    table = counts.table.copy()
    table.loc[:4, "plasmid"] = 3
    hits = call_hits(fit(library_of(counts, table)).effects)
    assert "G00001" not in set(hits.gene_id)
    assert set(hits.n_guides[hits.gene_id == "G00002"]) == {3}


def test_threads_and_blocks_change_nothing(counts, fitted, monkeypatch):
    monkeypatch.setattr(effects, "GENES_PER_BLOCK", 77)
    again = fit(library_of(counts), mapper=on_threads(2))
    pd.testing.assert_frame_equal(again.effects, fitted.effects, check_exact=True)


def test_measures_equal_their_definitions(counts):
    assert gini(np.expm1([0, 0, 1, 3])) == pytest.approx(20 / (2 * 4**2 * 1))
    library = library_of(counts)
    values = np.random.default_rng(0).normal(size=len(library.genes)) - library.essentials
    low, null = values[library.essentials], values[library.nonessentials]
    measured = separation(values, library)
    deviation = np.median(np.abs(null - np.median(null)))
    assert measured["nnmd"] == pytest.approx((np.median(low) - np.median(null)) / deviation)
    assert measured["control_auroc"] == pytest.approx((low[:, None] < null).mean())


@pytest.mark.parametrize("freedom", [10, 100])
def test_null_scores_get_chances_that_are_not_too_small(freedom):
    random = np.random.default_rng(0)
    draws = [random.standard_t(freedom, (2, 700)) for _ in range(100)]
    chances = np.concatenate([null_chances(*draw) for draw in draws])
    for level in (0.001, 0.01, 0.1):
        assert (chances <= level).mean() < 1.4 * level


def test_family_members_that_their_guides_kill_do_not_hide_every_hit(counts):
    controls, kinds = controls_of(counts), counts.effects.groupby("gene_id").kind.first()
    killed = kinds.index[kinds == "essential"].difference(controls.index)[:20]
    controls = pd.concat([controls, pd.Series(False, killed)])
    for null_is_families in (False, True):
        library = library_of(counts, controls=controls, families=null_is_families)
        hits = call_hits(fit(library).effects)
        found = hits.fdr[hits.gene_id.map(kinds) == "essential"] <= 0.05
        assert (found.mean() > 0.9) == null_is_families


def test_one_deadly_control_moves_few_hits():
    random = np.random.default_rng(0)
    null, scores = random.normal(size=900), random.normal(-4, 1.5, 2000)
    without, beside = (null_chances(scores, own) for own in (null, np.append(null, -50)))
    assert (beside < 5e-4).sum() > 0.95 * (without < 5e-4).sum() > 500


@pytest.fixture(scope="module")
def one_line():
    return grow(1, signal=False)


def false_and_found(library, counts):
    hits = hits_beside_truth(fit(library), counts)
    return hits[hits.effect_planted == 0].is_hit.mean(), hits[hits.effect_planted < 0].is_hit.mean()


@pytest.mark.parametrize("layout", ["stacked", "mixed"])
def test_pools_of_different_depth_are_levelled_if_named_and_else_fail(one_line, layout):
    table, rows = one_line.table.copy(), one_line.table.index
    is_shallow = rows < 2400 if layout == "stacked" else rows // 4 % 5 < 2
    for name in table.columns[3:]:
        table[name] = np.random.default_rng(0).binomial(table[name], np.where(is_shallow, 0.3, 1))
    false, found = false_and_found(library_of(one_line, table, pools=is_shallow), one_line)
    assert false < 0.01
    assert found > 0.95
    unnamed = fit(library_of(one_line, table))
    assert unnamed.effects.empty
    assert "two levels" in unnamed.quality.reason[0]


def test_a_pool_without_nonessential_controls_is_levelled_by_its_essential_ones(one_line):
    table, controls = one_line.table.copy(), controls_of(one_line)
    is_shallow = table.index < 2400
    table.loc[is_shallow, table.columns[3:]] //= 3
    controls = controls[controls | ~controls.index.isin(table.gene[is_shallow])]
    library = library_of(one_line, table, controls, pools=is_shallow)
    assert false_and_found(library, one_line)[0] < 0.01


def test_a_guide_that_its_half_library_lacks_is_unmeasured(one_line):
    table = one_line.table.copy()
    table.loc[::2, table.columns[2:]] = 0
    fitted = fit(library_of(one_line, table))
    assert fitted.quality.zero_share.max() < 0.01
    assert set(call_hits(fitted.effects).n_guides) == {2}


def test_a_few_controls_that_are_rare_by_chance_make_no_late_reference(one_line):
    controls, table = controls_of(one_line), one_line.table.copy()
    controls = pd.concat([controls[controls][:8], controls[~controls][:30]])
    table.loc[table.gene.isin(controls.index[:4]), "plasmid"] //= 3
    for name in table.columns[3:]:
        table[name] = np.random.default_rng(0).poisson(table.plasmid)
    quality = fit(library_of(one_line, table, controls)).quality
    assert set(quality.reason) == {"essential genes are not depleted", "no replicate passes"}
    assert quality.copy_number_correction.isna().all()
