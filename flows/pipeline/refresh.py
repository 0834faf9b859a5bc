"""A refresh, from top to bottom.

The analyses are not listed here. Each is a node in `dbt_project/models/fits/`, and dbt's graph
says which of them can run at each stage.
"""

import pyarrow as pa
from prefect import flow

from oncomart.flows.pipeline.build import Build
from oncomart.flows.pipeline.fitting import note_absent_sections, run_fit
from oncomart.flows.pipeline.loading import describe_release, read_files, read_own
from oncomart.flows.pipeline.publishing import publish
from oncomart.flows.runtime.tasks import FLOW_NAME, step
from oncomart.warehouse.build import graph
from oncomart.warehouse.build.failures import own_warning
from oncomart.warehouse.build.sink import NOTE_TABLES, WARNINGS


@flow(name=FLOW_NAME, validate_parameters=False, persist_result=False)
def refresh(build: Build) -> None:
    load(build)
    analyse(build)
    if build.inputs.manifest.files_of("sql_models"):
        build_own_models(build)
    publish(build)


@step("load")
def load(build: Build) -> None:
    describe_release(build)
    for role in build.inputs.manifest.roles:
        read_files(build, role)
    read_own(build)


@step("analyse")
def analyse(build: Build) -> None:
    """In turn, dbt builds and tests all that it can, and the fits that this allows run."""
    project = build.database.project
    stages = graph.stages(project, build.database.selection)
    for number, fits in enumerate(stages):
        to_come = [fit for later in stages[number:] for fit in later]
        build.declare({*graph.whole_without(project, to_come)} - {*NOTE_TABLES})
        build.dbt_build(f"stage {number + 1}")
        # For all the fits at once, since each connection to the build takes time.
        build.database.contents(sorted({t for fit in fits for t in graph.inputs(project, fit)}))
        for fit in fits:
            run_fit(build, fit)
    note_absent_sections(build)
    build.declare(graph.whole_without(project, ()))
    build.dbt_build("scores")


@step("your models")
def build_own_models(build: Build) -> None:
    """They come last and are always built, since they may read any table."""
    manifest = build.inputs.manifest
    build.journal.begin("start dbt for your models")
    if warned := build.database.build_custom(manifest, build.follow):
        build.give(WARNINGS, pa.Table.from_pylist([own_warning(test) for test in warned]))
        build.declare([WARNINGS])
        build.dbt_build("your warnings")
