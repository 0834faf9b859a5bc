"""A refresh after damage, after dbt by hand, and when it is stopped."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from oncomart.warehouse.store.health import all_damage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.seal import checksums_of
from tests.damage import DAMAGE, harm
from tests.manual import blocks
from tests.releases import assert_same_scores, rows, steps_run
from tests.support import ROOT, refresh_here

# The step that each kind of cached file is damaged in, by a table that only it writes.
CACHED = {
    "raw.interactions.parquet": ("read genes.networks", "raw.interactions.parquet"),
    "raw.pathway_members.parquet": ("read genes.pathways", "checksums.json"),
    "results.gene_correlates.parquet": ("fit codependencies", "prefect-result"),
}
RELEASED = ("warehouse.duckdb", "release.json", "checksums.json", "models/*/*.ubj")
# The signal arrives in a finaliser, where Python can only print that it ignored the exception.
STOP_AT = """
import os, pkgutil, sys
place, name, number = sys.argv.pop(1).split()
owner = pkgutil.resolve_name(place)
original = getattr(owner, name)
class Finalised:
    def __del__(self):
        os.kill(os.getpid(), int(number))
        sum(range(100)), [None for _ in range(100)]
def signalled(*arguments, **options):
    setattr(owner, name, original)
    Finalised()
    return original(*arguments, **options)
setattr(owner, name, signalled)
from oncomart.flows.commands.cli import main
main()
"""


def test_a_refresh_mends_every_kind_of_damage_to_every_kind_of_file(inputs, home, demo_home):
    store = Home(home)
    for round_, (kind, released) in enumerate(zip(DAMAGE, RELEASED, strict=True), 1):
        harm(next(store.database().parent.glob(released)), kind)
        for table, (_, file) in CACHED.items():
            harm(next(store.steps.glob(f"*/{table}")).with_name(file), kind)
        if kind == "flipped":
            harm(store.dbt_build / "build.duckdb", kind)
        assert len(list(all_damage(store))) == 1 + len(CACHED)

        assert refresh_here(inputs / "release.yml", home) == store.published()
        assert steps_run(home) == {step for step, _ in CACHED.values()}
        assert list(all_damage(store)) == []
        assert len(list(home.glob("damaged/*/*"))) == round_ * (1 + len(CACHED))
        assert assert_same_scores(home, demo_home) > 10_000

    harm(next(store.steps.glob("*/raw.interactions.parquet")), "cut")
    assert refresh_here(inputs / "release.yml", home) is None
    assert list(all_damage(store)) == []


def test_dbt_works_by_hand_and_reaches_no_release(inputs, home, demo_home, tmp_path):
    def dbt(*command):
        paths = ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
        done = subprocess.run(
            [Path(sys.executable).with_name("dbt"), *command, *paths],
            env=os.environ | {"ONCOMART_HOME": str(home)},
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    before = checksums_of(home / "releases")
    ((_, script),) = blocks("sh", "architecture.md")
    show, lineage, build, _ = (line.split()[1:] for line in script.splitlines())
    dbt(*show)
    assert {"gene_properties", "network_edges"} <= set(re.findall(r"\w+", dbt(*lineage)))
    dbt("docs", "generate", "--no-compile", "--project-dir", "dbt_project")
    catalog = json.loads((tmp_path / "target" / "catalog.json").read_text())
    assert "confidence" in catalog["nodes"]["model.oncomart.targets"]["columns"]
    assert "model.oncomart.sector_f1" in catalog["nodes"]
    # This leaves the table without rows, which the next refresh must not take for its own.
    dbt(*build, "--select", "dependencies", "--empty", "--indirect-selection", "cautious")
    assert checksums_of(home / "releases") == before

    manifest = inputs / "release.yml"
    manifest.write_text(manifest.read_text().replace("simulated-demo", "simulated-again"))
    refresh_here(manifest, home)
    assert steps_run(home) == set()
    assert rows(home, "from scores.dependencies") == rows(demo_home, "from scores.dependencies")


@pytest.mark.parametrize(
    ("place", "number"),
    [
        ("oncomart.warehouse.build.writer:StepWriter write", signal.SIGINT),
        ("oncomart.warehouse.store.database close_release", signal.SIGTERM),
        ("dbt.task.run:ModelRunner execute", signal.SIGTERM),
    ],
)
def test_a_stop_always_stops_and_says_so(inputs, home, with_server, place, number):
    before, manifest = Home(home).releases(), inputs / "release.yml"
    manifest.write_text(manifest.read_text().replace("simulated-demo", "simulated-again"))
    command = [sys.executable, "-c", STOP_AT, f"{place} {number}", "refresh", manifest]
    done = subprocess.run(
        [*command, "--home", home], env=with_server, capture_output=True, text=True
    )
    assert done.returncode == 128 + number, done.stderr
    assert done.stderr.splitlines()[-1] == f"stopped by {number.name}. Nothing was published"
    assert "Traceback" not in done.stderr
    assert Home(home).releases() == before
