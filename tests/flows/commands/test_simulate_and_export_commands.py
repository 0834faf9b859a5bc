import pytest
from typer.testing import CliRunner

from oncomart.flows.commands.cli import build_app
from oncomart.warehouse.store.home import Home
from tests.manifests import load_manifest
from tests.postgres import psql, running_postgres
from tests.warehouse.store.small_release import publish


def run(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def test_simulate_passes_its_options_on(tmp_path):
    result = run("simulate", tmp_path, "--section", "screens", "--era", "22Q2", "--no-signal")
    assert "simulated" in result.stdout
    assert "Achilles_logfold_change.csv: 100%" in result.stderr
    assert load_manifest(tmp_path / "release.yml").sections == ("screens",)
    assert "off_target" not in (tmp_path / "truth/dependencies.csv").read_text()


@pytest.mark.parametrize("option", ["--scale", "--section", "--era", "--seed"])
def test_a_wrong_value_is_wrong_usage(tmp_path, option):
    assert run("simulate", tmp_path, option, "huge").exit_code == 2


def test_both_exports_take_the_home_after_their_name(tmp_path):
    home = publish(Home(tmp_path / "home")).folder
    assert "4 tables" in run("export", "parquet", tmp_path / "out", "--home", home).stdout
    assert (tmp_path / "out/scores/targets.parquet").exists()
    with running_postgres() as server:
        run("export", "postgres", server + "postgres", "--prefix", "onco_", "--home", home)
        assert psql(server + "postgres", "select count(*) from onco_scores.targets") == "3"
