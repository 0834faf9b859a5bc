from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.contrasts.contrast import Arms, contrast_arms
from oncomart.ml.contrasts.design import combine_libraries, plan_contrasts
from oncomart.ml.contrasts.permutation import permutation_z
from oncomart.ml.counts.library import assemble
from oncomart.warehouse.simulate import DEMO
from oncomart.warehouse.simulate.drug_screen import grow_drug_screen
from oncomart.warehouse.simulate.scenario import Scenario, numbered

VEHICLE, DRUG = (1, 3, 5), (2, 4, 6)
PAIRED = Arms(DRUG, ((1,), (3,), (5,)), VEHICLE, (0,))
NO_DAY_0 = Arms(DRUG, PAIRED.partners, VEHICLE, ())
UNPAIRED = Arms(DRUG, (VEHICLE,) * 3, VEHICLE, (0,))


@cache
def grow(seed=0, n_genes=1500, signal=True):
    random = np.random.default_rng(seed)
    effects = np.where(random.random(n_genes) < 0.15, random.normal(-1, 0.3, n_genes), 0)
    gene, efficacy = np.repeat(np.arange(n_genes), 4), random.beta(6, 1, 4 * n_genes)
    screen = grow_drug_screen(Scenario(DEMO, seed, signal, "dark"), effects, gene, efficacy)
    truth = {"gene_id": numbered("G{:05d}", n_genes), "effect": effects}
    return screen.reads.to_numpy("f4").T, pd.DataFrame(truth | {"planted": screen.differences})


def compare(reads, truth, arms=PAIRED, pools=None):
    guides = pd.DataFrame({"gene_id": truth.gene_id.repeat(4), "pool": pools})
    controls = (truth.set_index("gene_id").effect < 0)[::3]
    found = contrast_arms(arms, assemble("lib", guides, pd.DataFrame(), [], reads, controls), 10)
    genes = combine_libraries(found.genes).merge(truth)
    return genes.assign(is_hit=genes.fdr <= 0.05), found


@pytest.mark.parametrize("arms", [PAIRED, UNPAIRED, NO_DAY_0])
def test_planted_genes_are_found_on_both_sides_and_slow_growth_protects_nothing(arms):
    genes = pd.concat(compare(*grow(seed), arms)[0] for seed in range(4))
    assert (genes.planted[genes.is_hit] == 0).mean() <= 0.05
    for side in (-1, 1):
        assert (genes.is_hit & (genes.z * side > 0))[genes.planted * side > 0].mean() > 0.7
    assert abs(genes.difference[(genes.effect < 0) & (genes.planted == 0)].median()) < 0.15
    assert (
        genes[genes.planted != 0].difference.corr(genes[genes.planted != 0].planted, "spearman")
        > 0.8
    )


def test_the_slowing_is_measured():
    assert 0.55 < compare(*grow())[1].relative_growth < 0.8


@pytest.mark.parametrize("arms", [PAIRED, NO_DAY_0, Arms((1,), ((3,),), (3,), (0,))])
def test_arms_that_do_not_differ_seldom_give_a_hit(arms):
    worlds = [compare(*grow(seed, signal=False), arms)[0] for seed in range(20)]
    assert sum(genes.is_hit.any() for genes in worlds) <= 2


def test_a_strong_selection_finds_its_survivors_and_few_lucky_clones():
    found = []
    for seed in range(4):
        (reads, truth), random = grow(seed), np.random.default_rng(seed)
        reads, survival = reads.copy(), np.where(truth.planted > 0, 3, 0.03).repeat(4)
        for column in DRUG:
            clones = random.gamma(random.poisson(reads[column - 1] / 400 * survival))
            reads[column] = random.poisson(300 * clones / clones.mean())
        assert (reads[list(DRUG)] == 0).mean() > 0.9
        found.append(compare(reads, truth)[0])
    genes = pd.concat(found)
    assert genes.is_hit[genes.planted > 0].mean() > 0.8
    assert (genes.planted[genes.is_hit] <= 0).mean() < 0.1


def test_one_guide_or_one_shallow_pool_makes_no_hit():
    reads, truth = grow(signal=False)
    reads, pools = reads.copy(), np.arange(reads.shape[1]) < 2000
    reads[np.ix_(DRUG, pools)] //= 3
    reads[list(DRUG), 4000] *= 100
    assert not compare(reads, truth, pools=pools)[0].is_hit.any()


def test_too_few_genes_are_declined():
    with pytest.raises(TooLittleDataError, match="fewer than 30 genes"):
        compare(*grow(n_genes=25))


@pytest.mark.parametrize("size", [2, 4, 10])
def test_the_saddlepoint_equals_drawing_guides(size):
    random = np.random.default_rng(0)
    pool = random.gamma(3, size=5000)
    chances = np.array([0.02, 0.5, 0.98, 0.999])
    means = np.quantile(random.choice(pool, (100_000, size)).mean(axis=1), chances)
    z = permutation_z(means, np.full(4, size), pool)
    assert z == pytest.approx(stats.norm.ppf(chances), abs=0.15)


def test_replicates_are_paired_within_the_nearest_day():
    columns = ["condition", "days", "pair", "reason"]
    rows = [("DMSO", 12, "A", None), ("DMSO", 12, "B", None), ("DMSO", 18, "A", None)]
    rows += [("drug", 12, "B", None), ("drug", 12, "C", None), ("drug", 20, "A", None)]
    replicates = pd.DataFrame([*rows, ("drug", 12, "A", "too few reads")], columns=columns)
    replicates = replicates.assign(
        model_id="X",
        column=replicates.index,
        is_control_arm=replicates.condition == "DMSO",
        references=[(9,)] * len(replicates),
    )
    (early, first), (_, second) = plan_contrasts(replicates)
    assert first == Arms((3, 4), ((1,), (0, 1)), (0, 1), (9,))
    assert second == Arms((5,), ((2,),), (2,), (9,))
    assert (early["control"], early["n_pairs"]) == ("DMSO", 1)


@pytest.mark.parametrize(
    ("days", "marks", "expected"),
    [
        ([14, 15, 16], "ABC", {15: (3, 3)}),
        ([18, 18, 21, 21], "ABAB", {18: (2, 2), 21: (2, 2)}),
        ([7, 14, 15], "ABC", {7: (1, 1), 14.5: (2, 2)}),
    ],
)
def test_cultures_harvested_a_little_apart_are_one_contrast(days, marks, expected):
    arm = pd.DataFrame({"days": days, "pair": list(marks), "model_id": "X", "reason": None})
    replicates = pd.concat([arm.assign(condition=name) for name in ("DMSO", "drug")])
    replicates = replicates.reset_index(drop=True).assign(
        column=range(len(replicates)),
        is_control_arm=lambda rows: rows.condition == "DMSO",
        references=[()] * len(replicates),
    )
    plans = [labels for labels, _ in plan_contrasts(replicates)]
    assert {own["days"]: (own["n_replicates"], own["n_pairs"]) for own in plans} == expected
