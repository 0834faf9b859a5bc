import json
import subprocess
import sys

import pytest

from tests.support import oncomart


def test_sql_answers_in_each_format(demo_home):
    query = "select is_simulated, 0.5::float as x from meta.release"
    text = {
        kind: oncomart("sql", query, "--format", kind, "--home", demo_home).stdout
        for kind in ("table", "csv", "json")
    }
    assert text["table"].split()[-2:] == ["True", "0.5"]
    assert text["csv"] == "is_simulated,x\ntrue,0.5\n"
    assert json.loads(text["json"]) == [{"is_simulated": True, "x": 0.5}]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["sql", "select nope from scores.targets"], 1, "nope"),
        (["sql", "drop table scores.targets"], 1, "read-only"),
        (["sql", "from meta.release", "--format", "xml"], 2, "xml"),
        (["refresh", "absent.yml"], 1, "absent.yml: no such manifest"),
        (["refresh", "absent.yml", "--memory", "lots"], 2, "such as 4GB"),
        (["rollback", "absent"], 1, "no release `absent`"),
    ],
)
def test_a_failure_says_why_without_a_traceback(demo_home, arguments, status, message):
    done = oncomart(*arguments, "--home", demo_home, status=status)
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout == ""


def test_debug_shows_the_traceback_and_an_empty_home_says_what_to_do(tmp_path):
    done = oncomart("sql", "select 1", "--debug", status=1, env={"ONCOMART_HOME": str(tmp_path)})
    assert "Traceback" in done.stderr
    assert f"{tmp_path} has no published release. Run `oncomart refresh" in done.stderr


def test_reading_commands_import_neither_dbt_nor_prefect_nor_the_models(demo_home, demo_release):
    ((symbol,),) = demo_release.sql("select min(symbol) from scores.gene_confidence").fetchall()
    for arguments in (["sql", "from meta.release"], ["gene", symbol]):
        command = [sys.executable, "-X", "importtime", "-m", "oncomart.flows", *arguments]
        done = subprocess.run(
            [*command, "--home", demo_home], capture_output=True, text=True, check=True
        )
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert "duckdb" in imported
        assert not imported & {"dbt", "prefect", "sklearn", "xgboost", "numba", "scipy"}
