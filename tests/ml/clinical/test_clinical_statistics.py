"""Against R, against SciPy, and on small cohorts with planted truth."""

import io
import shutil
import subprocess
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from oncomart.ml.clinical import drivers, pairs, survival
from oncomart.ml.clinical.cohort import ASSAYS, SELECTED, Cohort, Tumours
from oncomart.ml.clinical.exact import associate
from oncomart.ml.clinical.groups import LINKED, find_differences
from oncomart.ml.clinical.survival import Endpoint

PEER = """
if (!suppressMessages(require(survival))) quit(status = 3)
for (d in split(d <- read.csv(file("stdin")), d$case)) {
  fit <- coxph(Surv(months, event) ~ group + age + strata(stratum), d)
  ages <- coxph(Surv(months, event) ~ age + strata(stratum), d)
  ranks <- survdiff(Surv(months, event) ~ group + strata(stratum), d)
  curve <- summary(survfit(Surv(months, event) ~ 1, d), times = 6)
  cat(format(digits = 12, c(
    summary(fit)$conf.int[1, c(1, 3, 4)],
    max(anova(ages, fit)[2, 4], coef(summary(fit))[1, 5]), 1 - pchisq(ranks$chisq, 1),
    curve$surv, curve$n.risk,
    mantelhaen.test(table(d$group, d$event, d$stratum), exact = TRUE)$p.value,
    mantelhaen.test(table(d$group, d$event, d$stratum))$estimate
  )), "\\n")
}
"""
FIGURES = ("hazard_ratio", "hazard_ratio_low", "hazard_ratio_high", "p_value", "logrank_p_value")


def patients(seed, n=150, ratio=2.0):
    """Whole months, so that many times are tied."""
    random = np.random.default_rng(seed)
    group, age, stratum = random.random(n) < 0.3, random.normal(60, 10, n), np.arange(n) % 3
    lives = random.exponential(10 * (1 + stratum) / ratio**group / 1.04 ** (age - 60))
    ends = random.uniform(0, 36, n)
    columns = {"months": np.minimum(lives, ends).round(), "event": lives < ends, "age": age}
    return pd.DataFrame(columns | {"group": group, "stratum": stratum, "case": seed})


def endpoint(rows):
    return Endpoint("OS", *(rows[key].to_numpy() for key in ("months", "event", "age", "stratum")))


def verdict(rows):
    return endpoint(rows).test(rows.group.to_numpy(), np.ones(len(rows), bool))


def test_hazard_ratios_tests_and_curves_are_those_of_r():
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    cases = [patients(seed, 60 + 40 * seed, ratio) for seed, ratio in enumerate([1, 3, 0.4, 1.3])]
    text = pd.concat(cases).astype({"event": int, "group": int}).to_csv(index=False)
    run = subprocess.run(["Rscript", "-e", PEER], input=text, capture_output=True, text=True)
    if run.returncode == 3:
        pytest.skip("R's survival is not installed")
    assert run.returncode == 0, run.stderr
    for rows, theirs in zip(cases, np.loadtxt(io.StringIO(run.stdout)), strict=True):
        curve = endpoint(rows).curve(np.ones(len(rows), bool)).set_index("months").loc[6]
        exact = associate(*(rows[key].to_numpy() for key in ("group", "event", "stratum")))
        ours = [*map(verdict(rows).get, FIGURES), curve.survival, curve.n_at_risk]
        assert [*ours, exact.p_value, exact.odds_ratio] == pytest.approx(theirs, rel=1e-4)


@given(st.integers(0, 1000))
def test_without_strata_the_log_rank_test_is_scipys(seed):
    rows = patients(seed).assign(stratum=0)
    sides = [
        stats.CensoredData.right_censored(own.months, ~own.event)
        for _, own in rows.groupby("group")
    ]
    assert verdict(rows)["logrank_p_value"] == pytest.approx(stats.logrank(*sides).pvalue)


@given(st.lists(st.integers(1, 40), min_size=4, max_size=4))
def test_with_one_stratum_the_exact_test_is_fishers(cells):
    one, other = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], cells, axis=1).astype(bool)
    ours = associate(one, other, np.zeros(len(one), int))
    assert ours[1:] == pytest.approx(tuple(stats.fisher_exact(np.reshape(cells, (2, 2)))))


def test_small_groups_and_few_events_give_a_reason_and_no_outcome():
    rows = patients(0)
    nine = rows.assign(group=rows.index < 9)
    assert verdict(nine) == {"n_donors": 150, "n_group": 9, "reason": survival.SMALL_GROUP}
    assert endpoint(rows).curve(nine.group.to_numpy()).empty
    assert endpoint(rows).curve(rows.group.to_numpy()).n_at_risk.min() >= 10
    assert verdict(rows.assign(event=rows.index < 9))["reason"] == survival.FEW_EVENTS
    spared = verdict(rows.assign(event=rows.event & ~rows.group))
    assert (spared["reason"], spared.get("hazard_ratio")) == (survival.ONE_SIDED, None)
    assert spared["p_value"] < 1e-3


def test_age_is_used_only_where_most_donors_have_one():
    rows = patients(0)
    for n_ageless, expected in ((30, (True, 120)), (31, (False, 150))):
        found = verdict(rows.assign(age=rows.age.where(rows.index >= n_ageless)))
        assert (found["is_age_adjusted"], found["n_donors"]) == expected


def cohort_of(events, chroms, untested=(), positives_only=False, **columns):
    """Each donor has a flag in `events` by gene and kind, and in `untested` by gene and assay."""
    ids = pd.Series(range(len(next(iter(events.values()))))).map("T{:04d}".format)
    usual = {"subtype": "A", "panel": None, "n_passengers": 10}
    samples = pd.DataFrame({"sample_id": ids, "donor_id": ids} | usual | columns)
    rows = [(sample, *key) for key, flags in events.items() for sample in ids[flags]]
    listing = [(sample, gene, None) for sample, gene, kind in rows if kind == "fused"]
    lacking = dict.fromkeys(product(chroms, ASSAYS), np.zeros(len(ids), bool)) | dict(untested)
    if positives_only:
        lacking |= {(gene, "fusions"): ~ids.isin([row[0] for row in listing]) for gene in chroms}
    tested = [(*key, list(ids.index[~flags])) for key, flags in lacking.items()]
    tumours = Tumours(
        samples,
        pd.DataFrame({"symbol": list(chroms), "chrom": list(chroms.values())}, list(chroms)),
        pd.DataFrame(rows, columns=["sample_id", "gene_id", "kind"]),
        pd.DataFrame({"sample_id": ids, "scope_id": ids.index}),
        pd.DataFrame(tested, columns=["gene_id", "assay", "scope_ids"]),
        pd.DataFrame(columns=["sample_id", "chrom"]),
        frozenset([frozenset(["5p", "3p"])]),
        pd.DataFrame(listing * positives_only, columns=["sample_id", "gene_id_5p", "gene_id_3p"]),
    )
    cohort = Cohort(tumours, samples)
    return cohort, [cohort.gene(gene) for gene in chroms]


def test_a_shared_burden_makes_no_pair_and_hides_no_exclusion():
    random = np.random.default_rng(0)
    burden = random.lognormal(3.5, 1.2, 800)
    a, b, c = random.random((3, 800)) < 1 - np.exp(-burden / 120)
    events = {("a", "mutated"): a, ("b", "mutated"): b, ("c", "mutated"): c & ~a}
    chroms = {"a": "1", "b": "2", "c": "3"}
    found = pairs.find_pairs(*cohort_of(events, chroms, n_passengers=random.poisson(burden)))
    p_values = dict(zip(map("".join, np.sort(found.iloc[:, :2])), found.p_value, strict=True))
    assert stats.fisher_exact(pd.crosstab(a, b)).pvalue < 1e-10
    assert min(p_values["ab"], p_values["bc"]) > 0.01
    assert p_values["ac"] < 1e-10


@pytest.mark.parametrize(
    ("kind", "chroms"), [("amplified", {"a": "12", "b": "12"}), ("fused", {"5p": "9", "3p": "22"})]
)
def test_genes_of_one_segment_or_fusion_are_not_tested_against_each_other(kind, chroms):
    flags = np.arange(100) < 30
    cohort, genes = cohort_of({(gene, kind): flags for gene in chroms}, chroms)
    assert pairs.find_pairs(cohort, genes).reason.tolist() == [pairs.LINKED]
    found = find_differences(
        cohort, flags, genes[1:], pd.DataFrame(), [], cohort.subtypes, genes[0]
    )
    assert found.genes.reason.tolist() == [LINKED]


def test_a_table_of_positives_makes_no_two_fusions_exclusive():
    """The three fusions are independent, and only donors with one are known to be tested."""
    flags = np.random.default_rng(0).random((3, 2000)) < 0.2
    events = {(gene, "fused"): own for gene, own in zip("abc", flags, strict=True)}
    chroms, is_listed = {"a": "1", "b": "2", "c": "3"}, flags.any(axis=0)
    cohort, genes = cohort_of(events, chroms, positives_only=True)
    assert stats.fisher_exact(pd.crosstab(*flags[:2, is_listed])).pvalue < 1e-10
    assert (pairs.find_pairs(cohort, genes).p_value > 0.01).all()
    found = find_differences(
        cohort, flags[0], genes[1:], pd.DataFrame(), [], cohort.subtypes, genes[0]
    )
    assert (found.genes.p_value > 0.01).all()


def hazards_of(flags, months):
    events = {(gene, "fused"): own for gene, own in zip("ab", flags, strict=True)}
    cohort, genes = cohort_of(events, {"a": "1", "b": "2"}, positives_only=True)
    ages = np.full(len(months), np.nan)
    outcome = Endpoint("OS", months, months > 0, ages, cohort.subtypes)
    return drivers.survival([drivers.Subtype("A", cohort, genes, [outcome])]).set_index("gene_id")


def test_a_table_of_positives_makes_no_fusion_seem_protective():
    """Only b shortens life. Of the donors in the table, all those without a have b."""
    random = np.random.default_rng(0)
    flags = random.random((2, 3000)) < 0.25
    months = random.exponential(np.where(flags[1], 5, 20))
    found = hazards_of(flags, months)
    assert found.hazard_ratio_low.a < 1 < found.hazard_ratio_high.a
    assert found.hazard_ratio_low.b < 4 < found.hazard_ratio_high.b

    found = hazards_of([flags[0] & ~flags[1], flags[1]], months)
    assert found.hazard_ratio.isna().all()
    assert all(SELECTED in reason for reason in found.reason)


def test_a_table_of_positives_makes_no_false_difference_or_pair():
    """The group has more of b and so more donors in the table. Fusion a is as common in both."""
    random, in_group = np.random.default_rng(0), np.arange(3000) % 2 == 0
    a, b = random.random(3000) < 0.2, random.random(3000) < np.where(in_group, 0.6, 0.1)
    events = {("a", "fused"): a, ("b", "fused"): b, ("c", "mutated"): in_group}
    cohort, genes = cohort_of(events, {"a": "1", "b": "2", "c": "3"}, positives_only=True)
    assert stats.fisher_exact(pd.crosstab(a[a | b], in_group[a | b])).pvalue < 1e-10
    found = find_differences(cohort, in_group, genes[:2], pd.DataFrame(), [], cohort.subtypes).genes
    assert (found.set_index("symbol").p_value < 0.01).to_dict() == {"a": False, "b": True}
    assert found.group_share.isna().all()
    assert pairs.find_pairs(cohort, genes[::2]).p_value.item() > 0.01


def test_fusions_within_an_amplicon_cost_the_gene_no_donors():
    at = np.arange(100)
    events = {("a", "amplified"): at < 30, ("a", "fused"): at < 10}
    _, (gene,) = cohort_of(events, {"a": "1"}, positives_only=True)
    assert gene.is_profiled.all()


def test_donors_who_were_not_profiled_are_not_unaltered():
    """Every second donor has the small panel, which lacks b and comes without copy number."""
    at = np.arange(200)
    is_large = at % 2 == 0
    events = {
        ("a", "mutated"): at < 100,
        ("b", "mutated"): is_large & (at % 4 == 0),
        ("c", "amplified"): is_large & (at < 50),
    }
    untested = {("b", "mutations"): ~is_large, ("c", "copy number"): ~is_large}
    chroms = {"a": "1", "b": "2", "c": "3"}
    cohort, genes = cohort_of(events, chroms, untested, panel=np.where(is_large, "large", "small"))
    assert [gene.is_profiled.sum() for gene in genes] == [200, 100, 100]
    found = find_differences(cohort, is_large, genes, pd.DataFrame(), [], cohort.subtypes).genes
    assert found.dropna(subset="fdr").symbol.tolist() == ["a"]


def test_a_mix_of_subtypes_is_no_difference_between_groups():
    at = np.arange(400)
    is_first, in_group = at < 200, (at % 5 == 0) ^ (at < 200)
    events = {("a", "mutated"): (at // 5 % 4 == 0) ^ is_first}
    cohort, genes = cohort_of(events, {"a": "1"}, subtype=np.where(is_first, "A", "B"))
    shares = pd.DataFrame({"mixed": 0.5 * is_first + at // 5 / 800, "real": 0.1 * in_group})
    shares["real"] += np.random.default_rng(0).uniform(0, 0.2, 400)
    found = find_differences(cohort, in_group, genes, shares, [], cohort.subtypes)
    assert found.genes.loc[0, ["group_share", "others_share", "fdr"]].tolist() == [0.65, 0.35, 1]
    assert (found.signatures.set_index("signature").fdr < 0.05).to_dict() == {
        "real": True,
        "mixed": False,
    }
