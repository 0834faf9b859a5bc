"""The refresh as a Prefect deployment. Import this once the server is chosen."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from prefect import flow, get_client, serve
from prefect.client.schemas.filters import FlowRunFilter
from prefect.schedules import Schedule
from prefect.states import Completed, Crashed, Failed, State
from prefect.types.entrypoint import EntrypointType

from oncomart.flows.commands.cli import explain
from oncomart.flows.pipeline.release import Request, make_release
from oncomart.flows.pipeline.summary import summary
from oncomart.flows.runtime.stopping import Stopped
from oncomart.flows.runtime.tasks import FLOW_NAME, discreet
from oncomart.warehouse.arrivals import appearance, newest_manifest, still_arriving
from oncomart.warehouse.digests import digest
from oncomart.warehouse.errors import InputError, InputErrors, OncomartError
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.home import BusyError, Home
from oncomart.warehouse.store.last_run import CRASHED, FAILED, RUNNING, LastRun, last_run

# Runs inherit it. As a parameter it would be stored on the server, with any secret that it holds.
ON_FAILURE = "ONCOMART_ON_FAILURE"
ON_FAILURE_SECONDS = 300
WAITING = "Waiting"


@flow(name=FLOW_NAME)
def scheduled_refresh(
    manifest: str,
    home: str,
    settle: float,
    threads: int,
    memory: int | None,
    dask: str | None,
    runs_sql_models: bool,
) -> State:
    """`manifest` is a manifest, or a folder in which to look for the newest."""
    store = Home(home)
    store.create()
    earlier = last_run(store) or LastRun(WAITING)
    if earlier.state == RUNNING:
        return Completed(name=WAITING, message="The last run has not ended")
    if earlier.state == CRASHED:
        _tell(earlier.message)

    looks = None
    try:
        path = newest_manifest(Path(manifest))
        if path is None or still_arriving(path, settle):
            return _end(store, LastRun(WAITING, "No manifest, or files are still arriving"))
        looks = digest(appearance(path), runs_sql_models)
        if looks == earlier.failed_inputs:
            LastRun(FAILED, earlier.message, looks).save(store)
            return Failed(message="The inputs have not changed since they failed")
        LastRun(RUNNING).save(store)
        limits = Resources(threads, memory)
        release = make_release(Request(path, store, limits, dask, True, runs_sql_models))
    except BusyError:
        return _end(store, LastRun(WAITING, "Another refresh is running"))
    except Stopped as stop:
        LastRun("Stopped", str(stop)).save(store)
        raise
    except Exception as error:
        message = explain(error)
        print(f"error: {message}", file=sys.stderr)
        # The run's process would follow that message with a traceback of Prefect's own.
        logging.getLogger("prefect.engine").disabled = True
        if message != earlier.message or _is_of_inputs(error):
            _tell(message)
        LastRun(FAILED, message, looks if _is_of_inputs(error) else None).save(store)
        return Failed(message=str(discreet("the refresh", error)))
    if release is None:
        return _end(store, LastRun("Unchanged", "The inputs are unchanged"))
    print(summary(store), flush=True)
    return _end(store, LastRun("Published", f"Published {release.release_id}"))


def _end(home: Home, run: LastRun) -> State:
    run.save(home)
    return Completed(name=run.state, message=run.message)


def _is_of_inputs(error: Exception) -> bool:
    """Not of the machine, as a full disk or a lost cluster is. Those may mend, and are retried."""
    is_worded = isinstance(error, OncomartError) and not isinstance(error, InputError | InputErrors)
    # dbt passes DuckDB's errors on as text.
    is_passing = any(words in str(error) for words in ("IO Error", "Out of Memory", "No space"))
    return not (is_worded or is_passing or isinstance(error, OSError | MemoryError))


def _tell(message: str) -> None:
    if command := os.environ.get(ON_FAILURE):
        try:
            subprocess.run(
                command, shell=True, input=f"{message}\n", text=True, timeout=ON_FAILURE_SECONDS
            ).check_returncode()
        except subprocess.SubprocessError as error:
            print(f"error: --on-failure: {error}", file=sys.stderr)


def serve_schedule(request: Request, when: Schedule, settle: float) -> None:
    home = request.home.folder
    deployment = scheduled_refresh.to_deployment(
        name=f"home-{digest(str(home))[:8]}",
        description=f"Refreshes {home}",
        schedule=when,
        parameters={
            "manifest": str(request.manifest.absolute()),
            "home": str(home),
            "settle": settle,
            "threads": request.limits.threads,
            "memory": request.limits.memory,
            "dask": request.dask,
            "runs_sql_models": request.runs_sql_models,
        },
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    earlier = last_run(request.home)
    if earlier is None or earlier.state != RUNNING:
        _close_dead_runs(deployment.apply())  # type: ignore[union-attr]
    # This limit lives in the process. A deployment's own would stay taken by a run that was killed.
    serve(deployment, print_starting_message=False, limit=1)  # type: ignore[arg-type]


def _close_dead_runs(deployment_id: object) -> None:
    unended = FlowRunFilter.model_validate(
        {"deployment_id": {"any_": [deployment_id]}, "state": {"type": {"any_": ["RUNNING"]}}}
    )
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(flow_run_filter=unended):
            client.set_flow_run_state(run.id, Crashed(message="Its process ended"), force=True)
