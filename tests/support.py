"""Builds single tables or whole releases for a test."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from oncomart.flows.build import Build
from oncomart.flows.inputs import check_inputs, gather_inputs
from oncomart.flows.journal import Journal
from oncomart.flows.plan import plan
from oncomart.flows.refresh import Request, refresh
from oncomart.flows.settings import Settings
from oncomart.flows.workers import on_threads
from oncomart.warehouse.build.cache import StepCache
from oncomart.warehouse.build.project import parse_project
from oncomart.warehouse.manifest import Manifest
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.home import Home

ROOT = Path(__file__).parent.parent


@cache
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="oncomart-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def project():
    worker = os.environ.get("PYTEST_XDIST_WORKER", "main")
    return parse_project(ROOT / ".pytest_cache" / f"dbt-{worker}")


def run_build(manifest, *tables, **options):
    """The finished `Build`. Steps are shared with every other build of this test process."""
    return _run(gather_inputs(*check_inputs(Path(manifest)), threads=2), tables, **options)


def run_empty_build(*tables):
    """A `Build` from no files at all, in which every table has its columns."""
    manifest = Manifest(Path("none.yml"), "none", True, (), (), None, None, {})
    return _run(gather_inputs(manifest, Settings(), threads=1), tables)


def _run(inputs, tables, limits=None, mapper=None, cache_folder=None):
    limits = limits or Resources()
    steps = StepCache(cache_folder or scratch() / "cache", scratch())
    mapper = mapper or on_threads(limits.threads)
    build = Build(inputs, project(), steps, limits, mapper, Journal())
    build.give_settings()
    for step in plan(inputs.manifest, project().nodes, tables):
        build.run(step)
    return build


def build_tables(manifest, *tables, **options):
    """A DuckDB connection that sees the named tables, built and tested from the manifest."""
    return run_build(manifest, *tables, **options).connect(tables)


@contextmanager
def without_prefect(scratch):
    yield lambda name, body: body(lambda task_name, work: work())


def refresh_here(manifest, home, **options):
    """A whole refresh in this process, without Prefect."""
    return refresh(Request(Path(manifest), Home(home), **options), without_prefect)


def oncomart(*arguments, status=0, **options):
    """Runs the command as a user would, and checks its exit status."""
    command = [Path(sys.executable).with_name("oncomart"), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done
