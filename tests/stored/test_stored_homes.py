"""A home that a released version wrote opens whole, and carries on."""

import tarfile
from pathlib import Path

import pytest
import xgboost

from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.stored import FORMAT_VERSION
from tests.releases import copy_of, rows
from tests.support import oncomart, refresh_here


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_home_opens_and_takes_a_new_release(version, tmp_path, demo_inputs, demo_home):
    with tarfile.open(Path(__file__).with_name(f"format-{version}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    home = tmp_path / "home"
    (stored,) = Home(home).releases()
    assert rows(home, "select format_version from meta.release") == [(version,)]

    # The archive lists its tables and their sizes, as they were when it was made.
    sizes = dict(line.split() for line in (tmp_path / "tables.txt").read_text().splitlines())
    assert {table: str(len(rows(home, f"from {table}"))) for table in sizes} == sizes
    models = list(Home(home).folder_of(stored).rglob("*.ubj"))
    assert min(xgboost.Booster(model_file=model).num_boosted_rounds() for model in models) > 0
    ((symbol,),) = rows(home, "select min(symbol) from scores.gene_confidence")
    assert "Confidence" in oncomart("gene", symbol, "--home", home).stdout
    oncomart("report", "--output", tmp_path / "report.html", "--home", home)

    scores = f"from history.gene_scores where release_id = '{stored.release_id}' order by all"
    before = rows(home, scores)
    copy_of(Home(demo_home).cache, Home(home).cache)
    refresh_here(demo_inputs / "release.yml", home)
    assert rows(home, scores) == before != []
    assert rows(home, "select distinct previous_release_id from scores.release_changes") == [
        (stored.release_id,)
    ]
    oncomart("rollback", stored.release_id, "--home", home)
    assert Home(home).published() == stored
