"""The manual's examples on tumours. Each takes its numbers, given and expected, from its page."""

import numpy as np
import pandas as pd
import pytest

from oncomart.ml.alterations.focal import focal_profiles, stacked_events
from oncomart.ml.clinical.groups import find_differences
from oncomart.ml.clinical.survival import Endpoint
from oncomart.ml.drivers.artefacts import common_noise
from oncomart.ml.subtypes.batches import compare_with_batch
from oncomart.ml.subtypes.novelty import typicality
from oncomart.ml.subtypes.tumour_model import _above_chance
from tests.dbt.alterations.test_alteration_tables import BEDPE, MB, profile, seg
from tests.dbt.genomes.genome_files import rows, write_release
from tests.dbt.genomes.test_cohorts import GENES, maf
from tests.manual import stated
from tests.ml.clinical.test_clinical_statistics import cohort_of
from tests.support import build_tables
from tests.warehouse.readers.genomes.reading import tabbed

# Where gene G1 of `GENES` lies, and the two genes of 7q34 in GRCh37.
OVER_G1 = (0, 15_000)
ON_7Q34 = {"KIAA1549": (138_516_126, 138_666_064), "BRAF": (140_419_127, 140_624_564)}


def donors(subtype, n):
    return [f"{subtype}{at}" for at in range(n)]


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    """One release with a subtype for each example, and what each example says of its subtype."""
    n, n_copy_number, n_amplified, _, _, amplified_share = stated(
        "alterations.md",
        "take {} sequenced donors, of whom {} have copy number. If ERBB2 is amplified in {} of "
        "those {}, about {} more amplifications are unseen. `amplified_share` is {}, and "
        "`altered_share` is NULL.",
    )
    sheet = [f"{name},unseen,exome" for name in donors("unseen", n)]
    calls = [(name, 2 + at % 90, at + 1) for at, name in enumerate(donors("unseen", n))]
    gained = [{"chr1": (*OVER_G1, 2)}] * n_amplified + [{}] * (n_copy_number - n_amplified)
    ratios = [row for at, own in enumerate(gained) for row in profile(f"unseen{at}", 0, **own)]

    n_mutated, n, n_more, altered_share = stated(
        "alterations.md",
        "if {} of {} sequenced donors are mutated and {} more donors have only copy number, "
        "it is {}.",
    )
    names = donors("diluted", n + n_more)
    sheet += [f"{name},diluted," for name in names[n:]]
    sheet += [f"{name},diluted,exome" for name in names[:n]]
    calls += [(name, 1 if at < n_mutated else 2, at + 1) for at, name in enumerate(names[:n])]
    ratios += [row for name in names[n:] for row in profile(name, 0)]

    n_mutated, n, n_others = stated(
        "my-cohort.md",
        "a gene is mutated in {} of {} donors on one unlisted panel, and in none of {} on another.",
    )
    names = donors("panels", n + n_others)
    sheet += [f"{name},panels,{'one' if at < n else 'other'}" for at, name in enumerate(names)]
    calls += [(name, 1 if at < n_mutated else 2, at + 1) for at, name in enumerate(names)]

    n_copies, *log2_ratios = stated(
        "alterations.md", "{} copies are a log2 ratio of {} in a diploid tumour, and of {} in a"
    )
    sheet += ["ploidy2,ploidy,", "ploidy4,ploidy,"]
    copies = [row for n in (2, 4) for row in profile(f"ploidy{n}", n, chr2=(0, MB, n_copies))]

    inside = (f"7 {start + 50_000} {start + 50_001}" for start, _ in ON_7Q34.values())
    manifest = write_release(
        tmp_path_factory.mktemp("examples"),
        {"calls.maf": maf(calls)},
        {"copy_number": ["ratios.seg", "copies.seg"]},
        samples="\n".join(["sample,subtype,panel", *sheet]),
        annotation=GENES
        + "".join(
            f'7\tx\texon\t{at}\t{at + 900}\t.\t-\t.\tgene_id "{gene}"; gene_name "{gene}"; '
            'gene_biotype "protein_coding";\n'
            for gene, ends in ON_7Q34.items()
            for at in ends
        ),
        structural_variants=tabbed(f"{BEDPE} svclass", f"{' '.join(inside)} - + ploidy2 DUP"),
    )
    manifest.with_name("ratios.seg").write_text(seg(*ratios))
    manifest.with_name("copies.seg").write_text(seg(*copies))
    wanted = "scores.altered_genes", "scores.mutated_genes", "core.segments", "core.fusions"
    said = {"unseen": amplified_share, "diluted": altered_share, "ploidy": log2_ratios}
    return build_tables(manifest, *wanted), said


def of_g1(tables, columns, table, subtype):
    query = f"select {columns} from scores.{table} where subtype = '{subtype}' and symbol = 'G1'"
    (row,) = rows(tables, query)
    return row


def test_unseen_amplifications_withhold_the_altered_share(cohort):
    tables, said = cohort
    found = of_g1(tables, "amplified_share, altered_share", "altered_genes", "unseen")
    assert found == (said["unseen"], None)


def test_the_altered_share_is_not_below_the_mutated_share(cohort):
    tables, said = cohort
    assert of_g1(tables, "altered_share", "altered_genes", "diluted") == (said["diluted"],)


def test_two_unlisted_panels_give_no_share(cohort):
    tables, _ = cohort
    query = "n_mutated / n_donors, n_mutated / (n_donors + n_unknown), mutated_share"
    shares = stated("my-cohort.md", "Its share could be {} or {}, so none is given.")
    assert of_g1(tables, query, "mutated_genes", "panels") == (*shares, None)


def test_copies_are_set_against_the_tumours_ploidy(cohort):
    tables, said = cohort
    query = "select sample_id, log2_ratio from core.segments where copies > 4"
    assert [ratio for _, ratio in rows(tables, query)] == said["ploidy"]


def test_a_tandem_duplication_fuses_two_genes_of_the_minus_strand(cohort):
    stated("alterations.md", "A tandem duplication with a breakpoint in each makes KIAA1549::BRAF")
    assert rows(cohort[0], "select fusion from core.fusions") == [("KIAA1549::BRAF",)]


def test_a_profile_is_a_stack_of_events():
    *levels, of_arm, short = stated(
        "alterations.md",
        "the levels {}, {}, {} along an arm are a gain of the arm by {} and a short gain by {}.",
    )
    events = sorted(zip(*stacked_events(np.zeros(3, int), np.array(levels)), strict=True))
    assert events == [pytest.approx((0, 2, of_arm)), pytest.approx((1, 1, short))]


def test_a_longer_event_counts_for_less():
    height, length, score = stated("alterations.md", "a gain by {} over {} Mb adds {}.")
    edges = np.array([0, 20, 20 + length, 100]) * MB
    segments = {"tumour": 0, "start_pos": edges[:-1], "end_pos": edges[1:]}
    arm = pd.DataFrame({"start_pos": [0], "end_pos": [100 * MB]})
    found = focal_profiles(pd.DataFrame(segments | {"log2_ratio": [0, height, 0]}), arm, 1)
    assert found.all_scores == pytest.approx([0, score, 0])


def test_a_donor_without_copy_number_is_left_out_for_an_amplified_gene():
    n_mutated, n_amplified = stated("clinical.md", "is mutated in {} donors and amplified in {}.")
    at = np.arange(2 * (n_mutated + n_amplified))
    events = {("EGFR", "mutated"): at < n_mutated, ("EGFR", "amplified"): at[::-1] < n_amplified}
    has_copy_number = at != n_mutated
    _, (gene,) = cohort_of(events, {"EGFR": "7"}, {("EGFR", "copy number"): ~has_copy_number})
    assert gene.is_profiled.tolist() == has_copy_number.tolist()


def test_three_kinds_of_test_triple_the_fdr():
    before, after = stated("clinical.md", "with all three, an FDR of {} becomes {}.")
    at = np.arange(100)
    in_group, strata = at < 50, np.zeros(100, int)
    donors, genes = cohort_of({("A", "mutated"): at < 20}, {"A": "1"})
    survival = Endpoint("OS", at + 1.0, at % 2 == 0, np.full(100, np.nan), strata)
    shares = pd.DataFrame({"SBS1": at / 100})
    found = find_differences(donors, in_group, genes, shares, [survival], strata).genes
    # A lone gene's FDR is its p-value.
    assert (found["fdr"] / found["p_value"]).item() == pytest.approx(after / before)


def test_a_substitution_that_recurs_like_the_cohorts_noise():
    n_own, n_peer = stated(
        "drivers.md", "a C>T in {} donors is suspect if four other genes each have one C>T in {}"
    )

    def is_suspect(*n_donors):
        # The noise must also show as alleles of two donors.
        genes = np.repeat(np.arange(len(n_donors) + 4), [*n_donors, 2, 2, 2, 2])
        calls = pd.DataFrame({"gene": genes, "site": genes, "variant": genes, "change": "C>T"})
        return 0 in set(common_noise(calls))

    assert is_suspect(n_own, *[n_peer] * 4)
    assert not is_suspect(n_own, *[n_peer] * 3, n_peer - 1)


def test_support_is_a_probability_above_chance():
    probability, support = stated(
        "subtypes.md", "among five subtypes a probability of {} is a support of {}."
    )
    probabilities = np.array([[probability, *[(1 - probability) / 4] * 4]])
    assert _above_chance(np.log(probabilities))[0, 0] == pytest.approx(support)


def test_typicality_is_the_share_of_tumours_as_unusual():
    value, share = stated("subtypes.md", "{} means that {} of the cohort's own tumours are as")
    distances = np.linspace(0, 1, 10_000)
    assert typicality(np.array([1 - share]), distances) == pytest.approx([value], abs=0.001)


def test_the_share_of_the_gain_that_a_batch_explains():
    by_batch, by_model, chance, explained = stated(
        "subtypes.md",
        "the batch alone is right for {} of the tumours, the model for {}, and chance for {}. "
        "So the batch explains {} of the gain.",
    )
    at = np.arange(100)
    tumours = pd.DataFrame({"split": 0, "sample_id": at, "subtype": at // round(100 * chance)})
    model, batch = (
        tumours.assign(likeliest=tumours["subtype"].where(at < round(100 * right)))
        for right in (by_model, by_batch)
    )
    assert compare_with_batch(model, batch)["share_explained"] == pytest.approx(
        explained, abs=0.005
    )
