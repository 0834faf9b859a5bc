"""Simulated gene panels: no silent calls, few genes, and many of them drivers."""

import numpy as np
import pytest

from oncomart.ml.drivers.cohort import find_drivers
from tests.ml.drivers.cohorts import calls_at, cohort, invent_genes, passengers, scattered

GENES = invent_genes()
DONORS = np.arange(300)


def on_panel(chosen, donors, seed, median, assay=1):
    """The panel's passengers, and the bases that it reads."""
    is_read = GENES.index.isin(chosen)
    calls = passengers(GENES.assign(rate=GENES["rate"] * is_read), donors, seed, median)
    return calls.query("effect != 'silent'").assign(assay=assay), GENES["coding_length"] * is_read


def drivers(calls, *panels):
    found = find_drivers(calls, GENES, np.array(panels)).genes.query("subtype == 'all'")
    return set(found.query("fdr < 0.05")["gene"]), found.set_index("gene")


def test_a_panel_of_passengers_seldom_has_a_driver():
    n_with_drivers = 0
    for seed in range(6):
        calls, panel = on_panel(np.arange(1 + seed, 2000, 10), DONORS, seed, median=3)
        n_with_drivers += bool(drivers(cohort(calls), panel)[0])
    assert n_with_drivers <= 1


def test_drivers_are_found_where_most_of_the_panel_is_drivers():
    chosen = np.arange(1, 2000, 100)
    calls, panel = on_panel(chosen, DONORS, 0, median=0)
    lost = [scattered(GENES, DONORS[n::5], gene, "truncating") for n, gene in enumerate(chosen[:7])]
    gained = [
        calls_at(GENES, DONORS[n::6], gene, 7, "missense") for n, gene in enumerate(chosen[7:13])
    ]
    calls = cohort(calls.query("donor < 100"), *lost, *gained).assign(assay=1)
    assert drivers(calls, panel)[0] == set(chosen[:13])


def test_a_gene_is_expected_only_in_the_donors_whose_assay_reads_it():
    small, large = np.arange(1, 2000, 20), np.arange(1, 2000, 10)
    first, first_panel = on_panel(small, DONORS, 1, median=3)
    second, second_panel = on_panel(large, 300 + DONORS[:100], 2, median=6, assay=2)
    exomes = passengers(GENES, 400 + DONORS[:60], 3)
    found, genes = drivers(cohort(first, second, exomes), first_panel, second_panel)
    assert found == set()
    observed = (
        cohort(first, second, exomes).query("effect != 'silent'").groupby("gene")["donor"].nunique()
    )
    for chosen, n_tested in ((small, 460), (np.setdiff1d(large, small), 160), ([0], 60)):
        rows = genes[genes.index.isin(chosen)]
        assert rows["n_tested"].to_numpy() == pytest.approx(n_tested, rel=0.1)
        assert rows["expected_mutated"].sum() == pytest.approx(observed[rows.index].sum(), rel=0.3)
