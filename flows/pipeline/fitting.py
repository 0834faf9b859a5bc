"""Runs a fit as its dbt node declares it, or reuses what it wrote before."""

from importlib import import_module
from typing import Any

import pyarrow as pa
from threadpoolctl import threadpool_limits

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.pipeline.build import Build
from oncomart.flows.pipeline.settings import only
from oncomart.flows.runtime.workers import with_progress
from oncomart.ml.common import TooLittleDataError
from oncomart.warehouse.build import graph
from oncomart.warehouse.build.project import fit_of
from oncomart.warehouse.build.sink import NOTE_TABLES
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.digests import code_digest
from oncomart.warehouse.sections import SECTIONS


def run_fit(build: Build, node: Any) -> None:
    fit, project, manifest = fit_of(node), build.database.project, build.inputs.manifest
    module, _, function = f"oncomart.flows.fits.{fit['function']}".rpartition(".")
    files = tuple(file for role in fit["files"] for file in manifest.files_of(role))
    settings, reads = only(build.inputs.settings, fit["settings"]), graph.inputs(project, node)

    def work(writer: StepWriter) -> None:
        run, mapper = getattr(import_module(module), function), build.mapper
        # One BLAS thread, because a sum's last digits depend on how many threads share it.
        with build.database.connect(reads) as connection, threadpool_limits(1):
            mapper = with_progress(mapper, build.journal)
            fitting = Fitting(connection, writer, settings, mapper, files)
            try:
                for table, rows in (run(fitting) or {}).items():
                    fitting.write(table, rows)
            except TooLittleDataError as shortfall:
                fitting.skip(fit["step"], str(shortfall))

    code = [function, code_digest(module)]
    context = [code, build.database.contents(reads), settings.model_dump(mode="json")]
    writes = [*graph.outputs(project, node), *NOTE_TABLES]
    build.run_cached(f"fit {fit['step']}", writes, files, context, work)


def note_absent_sections(build: Build) -> None:
    """`meta.skipped` lists their fits. An optional role that is absent is no news."""
    absent = SECTIONS.keys() - build.inputs.manifest.sections
    skipped = [
        {"step": fit["step"], "reason": f"the manifest has no `{fit['needs'][0]}` section"}
        for _, node in sorted(build.database.project.nodes.items())
        if (fit := fit_of(node)) and absent.issuperset(fit["needs"])
    ]
    build.give("meta.skipped", pa.Table.from_pylist(skipped))
