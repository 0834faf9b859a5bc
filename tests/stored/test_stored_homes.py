"""A home that a released version wrote opens whole, and carries on."""

import shutil
import tarfile
from pathlib import Path

import pytest
import xgboost

from oncomart.flows.api import Release
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.export_parquet import export_parquet
from oncomart.warehouse.store.health import all_damage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import checksums_of, sealed
from oncomart.warehouse.store.stored import FORMAT_VERSION
from tests.damage import harm
from tests.releases import rows
from tests.support import oncomart, refresh_here

FIRST_COOKBOOK = Path(__file__).with_name("format-1-cookbook.txt").read_text().split("\n;\n")


def stored_home(version, folder):
    with tarfile.open(Path(__file__).with_name(f"format-{version}.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder / "home"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_home_opens_whole(version, tmp_path):
    home = stored_home(version, tmp_path)
    (stored,) = Home(home).releases()
    assert rows(home, "select format_version from meta.release") == [(version,)]
    assert list(all_damage(Home(home))) == []
    assert (
        f"* {stored.release_id}  {stored.built_at}" in oncomart("releases", "--home", home).stdout
    )

    # The archive lists its tables and their sizes, as they were when it was made.
    sizes = dict(line.split() for line in (tmp_path / "tables.txt").read_text().splitlines())
    assert {table: str(len(rows(home, f"from {table}"))) for table in sizes} == sizes
    assert len(export_parquet(Home(home), tmp_path / "export")) == len(sizes)
    models = list(Home(home).folder_of(stored).rglob("*.ubj"))
    assert min(xgboost.Booster(model_file=model).num_boosted_rounds() for model in models) > 0
    ((symbol,),) = rows(home, "select min(symbol) from scores.gene_confidence")
    assert "Confidence" in oncomart("gene", symbol, "--home", home).stdout
    oncomart("report", "--output", tmp_path / "report.html", "--home", home)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_earlier_format_takes_a_new_release(version, tmp_path, demo_inputs, demo_home):
    home = stored_home(version, tmp_path)
    (stored,) = Home(home).releases()
    files = checksums_of(Home(home).folder_of(stored))
    scores = f"from history.gene_scores where release_id = '{stored.release_id}' order by all"
    before = rows(home, scores)
    for reusable in (Home(demo_home).cache, Home(demo_home).dbt_build):
        shutil.copytree(reusable, home / reusable.name)
    refresh_here(demo_inputs / "release.yml", home)
    assert rows(home, scores) == before != []
    assert rows(home, "select distinct previous_release_id from scores.release_changes") == [
        (stored.release_id,)
    ]
    oncomart("rollback", stored.release_id, "--home", home)
    assert Home(home).published() == stored
    assert sealed(Home(home).folder_of(stored)) == files


def test_python_says_what_an_old_release_lacks(tmp_path):
    release = Release(stored_home(1, tmp_path))
    with pytest.raises(OncomartError, match="has no table"):
        release.drivers()
    with pytest.raises(OncomartError, match="too old"):
        release.matrix("dependency_probability")
    assert release.matrix().size > 0


@pytest.mark.parametrize("group", [{"disease": "X"}, {"drug": "X"}, {"drug": "X", "within": "Y"}])
@pytest.mark.parametrize("version", [1, 2])
def test_compare_does_not_blame_the_manifest_for_an_old_release(version, group, tmp_path):
    with pytest.raises(OncomartError, match="too old to hold"):
        Release(stored_home(version, tmp_path)).compare(**group)


def test_damage_is_found_in_a_release_that_has_no_checksums(tmp_path):
    home = Home(stored_home(1, tmp_path))
    harm(home.database(), "cut")
    with home.locked(), pytest.raises(OncomartError, match="cannot be read"):
        home.roll_back(home.published().release_id)


@pytest.mark.parametrize("query", FIRST_COOKBOOK, ids=range(len(FIRST_COOKBOOK)))
def test_a_query_of_the_first_cookbook_still_runs(demo_release, query):
    assert len(demo_release.sql(query).df().columns) > 1
