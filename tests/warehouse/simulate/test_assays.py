"""Simulated gene panels and artefacts, from their files to the drivers."""

from dataclasses import replace

import pandas as pd
import pytest

from oncomart.warehouse.simulate import DEMO, simulate
from tests.support import build_tables

pytestmark = pytest.mark.slow

SIZES = replace(DEMO, coding_genes=300, cancer_genes=30, calls=30_000, tumours=80)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panels")
    return simulate(folder, SIZES, sections=["genomes"], panels=True).parent


@pytest.fixture(scope="module")
def genes(folder):
    tables = build_tables(folder / "release.yml", "scores.mutated_genes")
    return tables.sql("from scores.mutated_genes where subtype = 'all'").df().set_index("symbol")


def test_no_artefact_is_a_driver_and_each_has_its_reason(folder, genes):
    planted = pd.read_csv(folder / "truth/artefacts.csv", index_col="symbol")
    found = genes.loc[planted.index]
    assert (found.n_mutated >= planted.n_carriers).all()
    assert not found.is_driver.any()
    assert all(word in why for word, why in zip(planted.evidence, found.artefact, strict=True))
    drivers = pd.read_csv(folder / "truth/drivers.csv").query("share > 0.2")
    assert genes.is_driver[drivers.symbol].all()


def test_a_share_counts_only_the_donors_whose_assay_reads_the_gene(folder, genes):
    planted = pd.read_csv(folder / "truth/profiled_drivers.csv", index_col="symbol")
    found = genes.loc[planted.index]
    # There are 76 donors, and a quarter have the small panel, which lacks two of the drivers.
    assert sorted(planted.n_profiled) == [57, 57, 76, 76, 76, 76]
    assert list(found.n_donors) == list(planted.n_profiled)
    assert list(found.mutated_share) == pytest.approx(list(planted.n_mutated / planted.n_profiled))
