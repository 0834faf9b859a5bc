"""Each planted artefact has a planted driver beside it that differs only in one respect."""

import numpy as np
import pandas as pd
import pytest

from oncomart.ml.drivers.artefacts import REASONS, repeat_unit
from oncomart.ml.drivers.cohort import find_drivers
from tests.ml.drivers.cohorts import calls_at, cohort, indel, invent_genes, passengers, scattered

GENES = invent_genes()
DONORS = np.arange(200)
FALSE, TRUE, *OTHERS = GENES["rate"].argsort()[1000:1030]
PASSENGERS = passengers(GENES, DONORS, seed=1, median=15)


def verdicts(*parts, genes=GENES):
    """`driver`, or the key of the reason, for each gene that stands out as called."""
    return verdicts_in(find_drivers(cohort(*parts), genes))


def verdicts_in(found):
    keys = {words: key for key, words in REASONS.items()}
    rows = found.genes.query("subtype == 'all' and fdr_as_called < 0.05")
    return {r.gene: "driver" if r.fdr < 0.05 else keys[r.artefact] for r in rows.itertuples()}


def hotspot(gene, donors=DONORS[:12], site=7, **columns):
    return calls_at(GENES, donors, gene, site, "missense", **columns)


@pytest.mark.parametrize(
    ("bases", "unit"), [("CAGCAG", "AGC"), ("GCA", "AGC"), ("TT", "T"), ("CATG", "ATGC"), ("", "")]
)
def test_an_indel_has_one_repeat_unit_wherever_it_is_placed(bases, unit):
    assert repeat_unit(bases) == unit


def test_one_identical_indel_is_no_driver_and_no_hotspot_but_varied_ones_are():
    found = find_drivers(
        cohort(
            PASSENGERS,
            indel(GENES, DONORS[:11], FALSE, 20, "AGC", "inframe"),
            indel(GENES, DONORS[11:13], FALSE, 22, "AGC", "inframe"),
            indel(GENES, DONORS[:11], TRUE, 20, "AGC", "inframe"),
            indel(GENES, [11], TRUE, 22, "ACGTTT", "inframe"),
            indel(GENES, [12], TRUE, 21, "ACCGGT", "inframe"),
        ),
        GENES,
    )
    assert verdicts_in(found) == {FALSE: "indel", TRUE: "driver"}
    assert set(found.sites.query("fdr < 0.05")["gene"]) == {TRUE}


def test_one_identical_truncation_counts_only_beside_others():
    same = [calls_at(GENES, DONORS[:20], gene, 9, "truncating") for gene in (FALSE, TRUE)]
    others = scattered(GENES, DONORS[20:25], TRUE, "truncating")
    assert verdicts(PASSENGERS, *same, others) == {FALSE: "truncation", TRUE: "driver"}


def test_a_single_allele_is_a_driver_unless_its_fraction_is_low():
    planted = hotspot(FALSE, relative_fraction=0.3), hotspot(TRUE, relative_fraction=1.0)
    assert verdicts(PASSENGERS, *planted) == {FALSE: "fraction", TRUE: "driver"}


def test_alleles_that_the_same_donors_share_are_misplaced_reads_but_a_doublet_is_not():
    second_base = hotspot(TRUE, DONORS[:6]).eval("position = position + 1").assign(variant=-1)
    planted = hotspot(FALSE), hotspot(FALSE, site=12), hotspot(TRUE), second_base
    assert verdicts(PASSENGERS, *planted) == {FALSE: "linked", TRUE: "driver"}


def test_an_allele_of_one_batch_is_an_artefact_unless_the_batch_is_its_subtype():
    calls = cohort(PASSENGERS, hotspot(FALSE), hotspot(TRUE, DONORS[::16]))
    calls["batch"] = np.where(calls["donor"] < 70, "early", "late")
    assert verdicts(calls) == {FALSE: "batch", TRUE: "driver"}
    assert verdicts(calls.assign(subtype=calls["batch"])) == {FALSE: "driver", TRUE: "driver"}


def test_an_allele_that_is_even_over_subtypes_is_an_artefact_only_if_they_are_unrelated():
    def in_four(*parts):
        calls = cohort(PASSENGERS, *parts)
        return calls.assign(subtype=(calls["donor"] // 50).astype(str))

    leaders = [hotspot(OTHERS[n], 50 * n + DONORS[:25], site=n) for n in range(4)]
    unrelated = verdicts(in_four(hotspot(FALSE, DONORS[::12]), *leaders))
    assert unrelated == {FALSE: "spread", **dict.fromkeys(OTHERS[:4], "driver")}
    assert verdicts(in_four(hotspot(TRUE, DONORS[::2]))) == {TRUE: "driver"}


def test_an_allele_must_stand_above_the_cohorts_other_identical_calls():
    noise = [hotspot(gene, 6 * n + DONORS[:6], site=8) for n, gene in enumerate(OTHERS[:8])]
    pairs = [hotspot(gene, DONORS[-2:], site=8) for gene in OTHERS[8:20]]
    found = verdicts(PASSENGERS, *noise, *pairs, hotspot(TRUE, DONORS[:40], site=8))
    assert found.pop(TRUE) == "driver"
    assert set(found.values()) == {"noise"}
    assert verdicts(PASSENGERS, *noise) == dict.fromkeys(OTHERS[:8], "driver")


def test_a_mitochondrial_gene_is_never_a_driver():
    last = len(GENES) - 1
    genes = GENES.assign(
        chrom=pd.Series(GENES["chrom"], dtype=object).mask(GENES.index == last, "MT")
    )
    planted = scattered(GENES, DONORS[:40], last, "truncating")
    assert verdicts(PASSENGERS, planted) == {last: "driver"}
    assert verdicts(PASSENGERS, planted, genes=genes) == {last: "mitochondrial"}
