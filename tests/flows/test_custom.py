"""Users' own tables and models."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from oncomart.flows.pipeline.inputs import check_inputs
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.store.export_parquet import export_parquet
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import checksums_of
from tests.flows.prefect_api import ask
from tests.manual import blocks
from tests.releases import rows, steps_run
from tests.support import refresh_here
from tests.wheel import build_wheel, copy_source

KEYS, MODEL, ITS_YAML = (text for _, text in blocks("(?:yaml|sql)", "custom.md"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("tables: {'{{ x }}': t.csv}", "lower-case letters"),
        ("sql_models: t.csv", "no folder"),
        ("sql_models: empty", "holds no model"),
    ],
)
def test_the_manifest_is_checked(tmp_path, keys, cause):
    (tmp_path / "t.csv").write_text("a,b\n1,2\n")
    (tmp_path / "empty").mkdir()
    (tmp_path / "release.yml").write_text(f"name: x\n{keys}\n")
    with pytest.raises(OncomartError, match=cause):
        check_inputs(tmp_path / "release.yml")


@pytest.fixture
def manifest(inputs, demo_home):
    """The demo's, with the manual's example."""
    samples = rows(demo_home, "select sample_id from core.samples order by all limit 2")
    ages = "".join(f"{sample},{60 + at},{{{{ 1 + 1 }}}}\n" for at, (sample,) in enumerate(samples))
    (inputs / "ages.csv").write_text("sample_id,age,it's a {{ note }}\n" + ages)
    (inputs / "mine" / "tests").mkdir(parents=True)
    (inputs / "mine" / "burden_by_age.sql").write_text(MODEL)
    (inputs / "mine" / "burden_by_age.yml").write_text(ITS_YAML)
    with (inputs / "release.yml").open("a") as file:
        file.write(KEYS)
    return inputs / "release.yml"


def test_an_installed_wheel_publishes_a_table_and_a_model(manifest, home, with_server, tmp_path):
    # A model and a macro that have names of ours.
    mine = manifest.parent / "mine"
    (mine / "macros").mkdir()
    (mine / "macros" / "own.sql").write_text("{% macro fit() %}'mine'{% endmacro %}")
    (mine / "clinical.sql").write_text("select {{ fit() }} as whose")
    (mine / "joined.sql").write_text(
        "select whose, (select count(*) > 0 from {{ ref('oncomart', 'clinical') }}) as has_ours "
        "from {{ ref('clinical') }}"
    )
    copy_source(tmp_path / "source")
    install = ["uv", "pip", "install", "--offline", "--no-deps", "--python", sys.executable]
    install += ["--target", tmp_path / "site", build_wheel(tmp_path / "source")]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    installed = checksums_of(tmp_path / "site")
    environment = {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    where = "import oncomart.flows.commands.cli as cli; print(cli.__file__); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", where, "refresh", manifest, "--home", home],
        env=with_server | environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert checksums_of(tmp_path / "site") == installed

    runs = ask(with_server, "flow_runs/filter", flow_runs={"name": {"any_": ["simulated-demo"]}})
    assert [run["parameters"] for run in runs] == [{"build": "<Build>"}] * max(len(runs), 1)

    counts = "select sample_id, n_mutations from core.samples order by all limit 2"
    assert rows(home, "from custom.burden_by_age order by all") == [
        (sample, 60 + at, n) for at, (sample, n) in enumerate(rows(home, counts))
    ]
    assert rows(home, 'select distinct "it\'s a {{ note }}" from custom.ages') == [("{{ 1 + 1 }}",)]
    assert rows(home, "select comment from duckdb_tables() where table_name = 'burden_by_age'") == [
        ("One row per tumour whose age is known.",)
    ]
    assert rows(home, "from custom.joined") == [("mine", True)]
    assert steps_run(home) == {"read tables.ages"}
    ((_, show),) = blocks("sh", "custom.md")
    (manifest.parent / "oncomart-data").symlink_to(home)
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    shown = subprocess.check_output(show, shell=True, cwd=manifest.parent, env=os.environ | path)
    assert b"n_calls" in shown
    exported = export_parquet(Home(home), tmp_path / "export")
    assert tmp_path / "export" / "custom" / "ages.parquet" in exported


def test_each_fault_names_the_users_file_and_stops_the_release(manifest, home):
    before, mine = Home(home).published(), manifest.parent / "mine"
    with pytest.raises(OncomartError, match="--allow-sql-models"):
        refresh_here(manifest, home, runs_sql_models=False)
    for text, cause in [
        ("from {{ ref('mutatoins') }}", "mutatoins"),
        ("{{ config(schema='core') }} select 1 as x", "stay in the schema `custom`"),
    ]:
        (mine / "bad.sql").write_text(text)
        with pytest.raises(OncomartError, match=cause) as caught:
            refresh_here(manifest, home)
        assert str(mine / "bad.sql") in str(caught.value)

    (mine / "bad.sql").write_text("select heigth from {{ source('custom', 'ages') }}")
    (mine / "tests" / "young.sql").write_text("from {{ ref('burden_by_age') }} where age > 60")
    with pytest.raises(OncomartError) as caught:
        refresh_here(manifest, home)
    problems = {os.fspath(error.file): error.problem for error in caught.value.errors}
    assert "heigth" in problems[str(mine / "bad.sql")]
    assert problems[str(mine / "tests" / "young.sql")] == "the data test young failed on 1 rows"
    assert Home(home).releases() == [before]
