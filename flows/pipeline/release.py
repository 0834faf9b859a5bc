"""Decides whether a manifest makes a new release, and sets up the flow that builds it."""

import gc
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import pyarrow as pa

from oncomart.flows.pipeline.inputs import Inputs, check_files, check_inputs, gather_inputs
from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.server import prefect_server
from oncomart.flows.runtime.stopping import stoppable
from oncomart.flows.runtime.workers import on_threads
from oncomart.warehouse.build.workspace import workspace
from oncomart.warehouse.digests import program_version
from oncomart.warehouse.errors import InputError, OncomartError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.health import Lineage, damaged_steps, lineage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.last_look import LastLook
from oncomart.warehouse.store.stored import DATABASE, Release, described, read_release


@dataclass(frozen=True)
class Request:
    manifest: Path
    home: Home
    limits: Resources = field(default_factory=Resources)
    dask: str | None = None
    keeps_rollback: bool = False
    """Whether inputs that were rolled back from are left unpublished."""
    runs_sql_models: bool = True


@stoppable()
def make_release(request: Request) -> Release | None:
    """The release that was published, or None if there was nothing new."""
    home = request.home
    home.refuse_unusable_path()
    earlier_look = LastLook(home)

    def is_as_before(file: InputFile) -> bool:
        return all(map(earlier_look.knows, file.paths))

    # Reading the start of every large file would be most of a refresh that has nothing to do.
    manifest, settings = check_inputs(request.manifest, can_wait=is_as_before)
    if manifest.files_of("sql_models") and not request.runs_sql_models:
        raise InputError(
            manifest.path,
            "`sql_models` are code, and anyone who can write to the watched folder could put some "
            "there. To run them, start the schedule with --allow-sql-models",
        )
    with home.locked():
        if manifest.is_simulated:
            refuse_real_home(home)
        look = LastLook(home)
        inputs = gather_inputs(manifest, settings, request.limits.threads, look.checksum)
        if look.home_is_untouched() and _is_settled(inputs, request, home.published()):
            look.save()
            return None
        check_files(manifest, filter(is_as_before, manifest.files))
        earlier = lineage(home, manifest.is_simulated)
        is_settled = _is_settled(inputs, request, earlier.published)
        if is_settled:
            damaged = [*earlier.damaged, *(entry for entry, _ in damaged_steps(home))]
        else:
            with prefect_server(home.scratch / "prefect", is_temporary=True) as wait_for_server:
                try:
                    _run_flow(request, inputs, earlier, wait_for_server)
                finally:
                    gc.enable()
            damaged = list(earlier.damaged)
        for folder in damaged:
            home.set_aside(folder)
        look.save()
    return None if is_settled else home.published()


def _run_flow(
    request: Request, inputs: Inputs, earlier: Lineage, wait_for_server: Callable[[], None]
) -> None:
    # What start-up makes is kept to the end, so collecting garbage would only cost time.
    gc.disable()
    # Imported late: an unchanged manifest needs none of it.
    from prefect.context import FlowRunContext

    from oncomart.flows.pipeline.build import Build
    from oncomart.flows.pipeline.refresh import refresh
    from oncomart.flows.runtime.cluster import on_dask
    from oncomart.flows.runtime.tasks import StepFailedError
    from oncomart.warehouse.build.database import BuildDatabase
    from oncomart.warehouse.build.graph import select
    from oncomart.warehouse.build.project import release_project

    home, limits, journal = request.home, request.limits, Journal()
    pa.set_cpu_count(limits.threads)
    workers = on_dask(request.dask) if request.dask else nullcontext(on_threads(limits.fit_threads))
    runs_users_code = bool(inputs.manifest.files_of("sql_models"))
    with workspace(home, runs_users_code) as folder, workers as mapper, journal.showing():
        journal.begin("parse the dbt project")
        project = release_project(inputs.manifest, folder)
        database = BuildDatabase(project, partial(select, project, inputs.manifest), limits)
        journal.end()
        build = Build(inputs, _next_release(inputs, home), earlier, home, database, mapper, journal)
        wait_for_server()
        # So that the collection after each step looks only at what the steps made.
        gc.freeze()
        gc.enable()
        # A schedule's run is a flow run already.
        named = refresh.with_options(flow_run_name=lambda: inputs.manifest.name)
        try:
            (refresh.fn if FlowRunContext.get() else named)(build)
        except StepFailedError as failure:
            raise failure.error from failure.error.__cause__


def refuse_real_home(home: Home) -> None:
    # A release whose record is damaged may still say what it is.
    kinds = [
        release.is_simulated
        if (release := read_release(folder))
        else described(folder / DATABASE, "is_simulated")
        for folder in home.release_folders()
    ]
    if False in kinds:
        raise OncomartError(
            f"{home.folder} holds real releases, and this data is simulated. "
            "Give it a home of its own, such as --home oncomart-demo"
        )


def _is_settled(inputs: Inputs, request: Request, published: Release | None) -> bool:
    if request.keeps_rollback and request.home.was_rolled_back_from(inputs.fingerprint):
        if published is None:
            raise OncomartError(
                "the release that you rolled back to is damaged. Roll back to another, or refresh"
            )
        return True
    wanted = (inputs.fingerprint, program_version())
    return published is not None and (published.inputs, published.program) == wanted


def _next_release(inputs: Inputs, home: Home) -> Release:
    now = datetime.now(UTC).replace(microsecond=0)
    slug = "-".join(re.findall(r"[a-z0-9]+", inputs.manifest.name.lower()))[:40]
    number = max((release.number for release in home.releases()), default=0) + 1
    return Release(
        release_id=f"{now:%Y%m%d-%H%M%S}-{slug}".rstrip("-"),
        name=inputs.manifest.name,
        built_at=now.isoformat(),
        number=number,
        is_simulated=inputs.manifest.is_simulated,
        inputs=inputs.fingerprint,
        program=program_version(),
        steps=[],
    )
