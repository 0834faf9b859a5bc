"""The Python API, as docs/python.md gives it."""

import gc
import os
import subprocess
import sys

import numpy as np
import pytest

import oncomart
from tests.releases import rows


@pytest.fixture(scope="module")
def release(demo_home):
    return oncomart.open(demo_home)


def test_importing_it_and_its_analyses_leaves_the_process_alone():
    script = """
import gc, os, sys
before = dict(os.environ), gc.get_threshold()
import oncomart
assert "pandas" not in sys.modules
import oncomart.flows.compare
assert (dict(os.environ), gc.get_threshold()) == before
"""
    bare = {"PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", script], check=True, env=bare, cwd="/")


def test_it_refreshes_again_and_again_in_one_process(tmp_path, capsys):
    manifest, before = (
        tmp_path / "release.yml",
        (dict(os.environ), gc.get_threshold(), gc.isenabled()),
    )
    manifest.write_text("name: ages\ntables: {ages: ages.csv}\n")
    for age in (61, 62):
        (tmp_path / "ages.csv").write_text(f"sample,age\nS1,{age}\n")
        release = oncomart.refresh(manifest, home=tmp_path / "data")
        assert release.table("custom.ages")["age"].tolist() == [age]
    assert capsys.readouterr().out.count("Published release") == 2
    (tmp_path / "ages.csv").unlink()
    with pytest.raises(oncomart.OncomartError, match=r"^\S+release.yml, line 2: .* no file"):
        oncomart.refresh(manifest, home=tmp_path / "data")
    assert (dict(os.environ), gc.get_threshold(), gc.isenabled()) == before


def test_tables_and_queries_are_frames(release, demo_home):
    targets = release.table("scores.targets")
    assert [(len(targets),)] == rows(demo_home, "select count(*) from scores.targets")
    assert release.sql("select ? as text", ["'; drop"])["text"].tolist() == ["'; drop"]
    with pytest.raises(oncomart.OncomartError, match=r"Did you mean `scores\.targets`"):
        release.table("scores.target")
    assert "simulated release" in repr(release)


def test_a_gene_has_its_scores_and_its_card(release, demo_home):
    query = "select symbol, confidence from scores.targets order by confidence desc limit 1"
    ((symbol, confidence),) = rows(demo_home, query)
    gene = release.gene(symbol.lower())
    assert gene.scores["confidence"] == confidence
    assert repr(gene).startswith(symbol)


@pytest.mark.parametrize("dataset", ["primary", "rnai"])
def test_a_matrix_holds_the_tidy_tables_values(release, dataset):
    found = release.matrix(dataset.replace("primary", "gene_effect"))
    query = "from core.gene_effects join core.genes using (gene_id) where dataset = ?"
    plain = release.sql(query, [dataset]).pivot(index="model_id", columns="symbol", values="effect")
    assert (found.index.tolist(), found.columns.tolist()) == ([*plain.index], [*plain.columns])
    np.testing.assert_array_equal(found, plain)


def test_it_compares_groups_while_a_connection_is_open(release):
    lineage = release.sql("select mode(lineage) as name from core.models")["name"][0]
    with oncomart.warehouse.connect(release.home):
        assert release.compare(lineage=lineage).genes["fdr"].between(0, 1).any()


def test_a_home_without_a_release_is_refused_at_once(tmp_path):
    with pytest.raises(oncomart.OncomartError, match="has no published release"):
        oncomart.open(tmp_path)
