"""Builds single tables for a test, without Prefect or a release store."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from oncomart.flows.build import Build
from oncomart.flows.inputs import check_inputs, gather_inputs
from oncomart.flows.journal import Journal
from oncomart.flows.plan import plan
from oncomart.flows.workers import on_threads
from oncomart.warehouse.build.cache import StepCache
from oncomart.warehouse.build.project import parse_project
from oncomart.warehouse.resources import Resources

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


def run_build(manifest, *tables, limits=None, mapper=None, cache_folder=None):
    """The finished `Build`. Steps are shared with every other build of this test process."""
    limits = limits or Resources()
    inputs = gather_inputs(*check_inputs(Path(manifest)), limits.threads)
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
