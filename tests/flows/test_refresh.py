import subprocess
import sys
from dataclasses import replace
from unittest import mock

import pandas as pd
import pytest
import yaml

from oncomart.flows.pipeline.build import Build
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.roles import ROLES
from oncomart.warehouse.store import last_look
from oncomart.warehouse.store.home import Home
from tests.releases import assert_same_scores, rows, steps_run
from tests.support import oncomart, refresh_here

READ_IN_A_LOOP = """
import select, sys, duckdb
seen = set()
while True:
    is_last = select.select([sys.stdin], [], [], 0.05)[0]
    with duckdb.connect(sys.argv[1], read_only=True) as connection:
        seen.add(connection.sql("select count(*) from history.releases").fetchall()[0]
            + connection.sql("select count(*) > 0 from meta.source_changes").fetchall()[0])
    if is_last:
        break
print(sorted(seen))
"""


def named_file(inputs, section, key):
    entry = yaml.safe_load((inputs / "release.yml").read_text())[section][key]
    return inputs / (entry["path"] if isinstance(entry, dict) else entry)


def shorten(path):
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[: len(lines) // 2]))


def test_an_unchanged_manifest_publishes_nothing_and_starts_neither_prefect_nor_dbt(inputs, home):
    command = ["-X", "importtime", "-m", "oncomart.flows", "refresh", inputs / "release.yml"]
    done = subprocess.run(
        [sys.executable, *command, "--home", home], capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "Nothing to publish" in done.stdout
    assert "duckdb" in imported
    assert not imported & {"prefect", "dbt", "xgboost", "sklearn"}
    assert len(Home(home).releases()) == 1


def test_an_untouched_file_is_checked_only_when_there_is_something_to_build(
    inputs, home, monkeypatch
):
    monkeypatch.setattr(last_look, "CLOCK_NANOSECONDS", -1)
    manifest, role = inputs / "release.yml", ROLES["gene_names"]
    assert refresh_here(manifest, home) is None
    check = mock.Mock(side_effect=InputError("names", "it was checked"))
    monkeypatch.setitem(ROLES, "gene_names", replace(role, check=check))
    assert refresh_here(manifest, home) is None
    manifest.write_text(manifest.read_text() + "settings: {seed: 5}\n")
    with pytest.raises(OncomartError, match="it was checked"):
        refresh_here(manifest, home)


def test_a_second_release_reuses_compares_and_rolls_back(inputs, home, demo_home, tmp_path):
    manifest, first = inputs / "release.yml", Home(home).published()
    # Listed as essential, flat genes become suspects, which moves every gene's confidence.
    flat = pd.read_csv(inputs / "truth" / "dependencies.csv").query("kind == 'neutral'").symbol
    with named_file(inputs, "screens", "common_essentials").open("a") as essentials:
        essentials.writelines(f"{symbol}\n" for symbol in flat[:20])
    loop = [sys.executable, "-c", READ_IN_A_LOOP, Home(home).link]
    with subprocess.Popen(loop, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        second = refresh_here(manifest, home)
        assert reader.communicate()[0].strip() == "[(1, False), (2, True)]"

    rerun = steps_run(home)
    assert {step for step in rerun if step.startswith("read")} == {"read screens.common_essentials"}
    assert not rerun & {"fit predictability", "fit centralities", "fit sector_study"}
    assert rows(home, "select role, change from meta.source_changes") == [
        ("screens.common_essentials", "changed")
    ]
    confidence = "select gene_id, confidence from scores.gene_confidence order by all"
    before, after = dict(rows(demo_home, confidence)), dict(rows(home, confidence))
    assert before != after
    moves = (
        "select gene_id, previous, current from scores.release_changes where score = 'confidence'"
    )
    moved = rows(home, moves)
    spans = rows(
        home, "select gene_id, confidence_low, confidence_high from scores.gene_confidence"
    )
    beyond_noise = sorted(gene for gene, low, high in spans if not low <= before[gene] <= high)
    assert moved == [(gene, before[gene], after[gene]) for gene in beyond_noise]
    assert 0 < len(moved) < len(before)

    # Reused results, another folder and another thread count change no score.
    refresh_here(manifest, tmp_path / "fresh", limits=Resources(threads=1))
    assert assert_same_scores(home, tmp_path / "fresh") > 10_000

    oncomart("rollback", first.release_id, "--home", home)
    assert rows(home, confidence) == rows(demo_home, confidence)
    assert f"* {first.release_id}" in oncomart("releases", "--home", home).stdout
    assert refresh_here(manifest, home, keeps_rollback=True) is None

    third = refresh_here(manifest, home)
    assert steps_run(home) == set()
    assert rows(home, "select release_id, is_previous from history.releases order by built_at") == [
        (first.release_id, True),
        (second.release_id, False),
        (third.release_id, False),
    ]
    assert rows(home, "select count(distinct release_id) from history.gene_scores") == [(3,)]


def test_a_failed_data_test_leaves_the_release_and_finished_steps_are_resumed(
    inputs, home, monkeypatch
):
    before, give = Home(home).published(), Build.give

    def give_twice(self, table, given):
        for _ in range(1 + (table == "raw.previous_release")):
            give(self, table, given)

    shorten(named_file(inputs, "screens", "nonessentials"))
    with monkeypatch.context() as patch:
        patch.setattr(Build, "give", give_twice)
        with pytest.raises(OncomartError, match=r"the data test .* failed"):
            refresh_here(inputs / "release.yml", home)
    assert Home(home).releases() == [before] == [Home(home).published()]
    assert refresh_here(inputs / "release.yml", home).number == 2
    assert "read screens.nonessentials" not in steps_run(home)


def test_a_bad_file_gets_one_message_through_a_temporary_prefect_server(inputs, home):
    before, path = Home(home).published(), named_file(inputs, "screens", "expression")
    path.write_text(path.read_text().rstrip().rpartition(",")[0] + ",high\n")
    done = oncomart("refresh", inputs / "release.yml", "--home", home, status=1)
    message = done.stderr.splitlines()[-1]
    assert message.startswith(f"error: {path}, line {len(path.read_text().splitlines())}: ")
    assert "high" in message
    assert "Traceback" not in done.stderr
    assert Home(home).published() == before
    oncomart("verify", "--home", home)


def test_check_reports_every_problem_and_touches_no_home(inputs, tmp_path):
    manifest = inputs / "release.yml"
    assert "No problem" in oncomart("refresh", manifest, "--check").stdout
    named_file(inputs, "screens", "models").write_text("<!DOCTYPE html><html></html>")
    named_file(inputs, "genomes", "samples").write_text("a,b\n1,2\n")
    named_file(inputs, "genes", "labels").unlink()
    manifest.write_text(manifest.read_text() + "settings: {sede: 1}\n")
    done = oncomart("refresh", manifest, "--check", "--home", tmp_path / "new", status=1)
    assert "4 problems" in done.stderr
    assert not (tmp_path / "new").exists()


def test_a_second_refresh_at_once_is_refused(inputs, home):
    with Home(home).locked():
        done = oncomart("refresh", inputs / "release.yml", "--home", home, status=1)
    assert "another refresh is running" in done.stderr


def test_simulated_data_stays_out_of_a_real_home_and_its_history(inputs, home, demo_inputs):
    manifest = inputs / "release.yml"
    manifest.write_text(manifest.read_text().replace("simulated: true", ""))
    refresh_here(manifest, home)
    assert rows(home, "select count(*) from history.releases") == [(1,)]
    assert "holds real releases" in oncomart("demo", "--home", home, status=1).stderr
    with pytest.raises(OncomartError, match="holds real releases"):
        refresh_here(demo_inputs / "release.yml", home)
