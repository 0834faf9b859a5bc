"""Builds single tables or whole releases for a test."""

import atexit
import gc
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import duckdb

from oncomart.flows.pipeline.build import Build
from oncomart.flows.pipeline.inputs import check_inputs, gather_inputs
from oncomart.flows.pipeline.refresh import analyse, load
from oncomart.flows.pipeline.release import Request, make_release
from oncomart.flows.pipeline.settings import Settings
from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.tasks import StepFailedError
from oncomart.flows.runtime.workers import on_threads
from oncomart.warehouse.build import graph
from oncomart.warehouse.build.database import BuildDatabase
from oncomart.warehouse.build.project import Project, copy_project
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.health import Lineage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.stored import Release
from tests.serverless import without_a_server

ROOT = Path(__file__).parent.parent
RELEASE = Release("test", "test", "2000-01-01T00:00:00+00:00", 1, True, "", "", [])


@cache
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="oncomart-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def project():
    """Parsed where dbt can reuse the parse of an earlier run, and with an empty database."""
    folder = ROOT / ".pytest_cache" / f"dbt-{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    copy_project(folder)
    for file in folder.glob("build.duckdb*"):
        file.unlink()
    parsed = Project(folder)
    gc.freeze()
    return parsed


def sources_of(table):
    return graph.upstream(project(), table) & project().sources.keys()


def run_build(manifest, *tables, **options):
    """The finished `Build`. Steps are shared with every other build of this test process."""
    inputs = gather_inputs(*check_inputs(Path(manifest)), threads=2)
    return _run(inputs, partial(graph.select, project(), inputs.manifest, tables=tables), **options)


def run_empty_build(*tables, files=()):
    """A `Build` that runs the SQL of these tables, though no file gives it anything to read."""
    manifest = Manifest(Path("none.yml"), "none", True, (), files, None, None, {})
    above = {*tables}.union(*(graph.upstream(project(), table) for table in tables))
    models = frozenset(project().tables[name].unique_id for name in above - {*project().sources})
    selection = graph.Selection(models, frozenset(), frozenset())
    return _run(gather_inputs(manifest, Settings(), threads=1), lambda _: selection)


def _run(inputs, select, limits=None, mapper=None, home=None):
    limits, home = limits or Resources(), Home(home or scratch())
    home.scratch.mkdir(parents=True, exist_ok=True)
    mapper = mapper or on_threads(limits.threads)
    database = BuildDatabase(project(), select, limits)
    build = Build(inputs, RELEASE, Lineage(None, None, ()), home, database, mapper, Journal())
    try:
        with without_a_server():
            load(build)
            analyse(build)
    except StepFailedError as failure:
        raise failure.error from None
    return build


def build_tables(manifest, *tables, **options):
    """A DuckDB connection that holds the named tables, built and tested from the manifest."""
    copy = duckdb.connect()
    with run_build(manifest, *tables, **options).database.connect(tables) as built:
        for table in dict.fromkeys(tables):
            copy.execute(f"create schema if not exists {table.split('.')[0]}")
            copy.from_arrow(built.sql(f"from {table}").to_arrow_reader().read_all()).create(table)
    return copy


def refresh_here(manifest, home, **options):
    """A whole refresh in this process, without a Prefect server."""
    with without_a_server():
        return make_release(Request(Path(manifest), Home(home), **options))


def oncomart(*arguments, status=0, **options):
    """Runs the command as a user would, and checks its exit status."""
    command = [Path(sys.executable).with_name("oncomart"), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done
