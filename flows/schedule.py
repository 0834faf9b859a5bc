"""The refresh as a Prefect deployment. Import this once the server is chosen."""

import logging
import sys
from pathlib import Path

from prefect import flow, serve
from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
from prefect.schedules import Schedule
from prefect.states import Completed, Failed, State
from prefect.types.entrypoint import EntrypointType

from oncomart.flows.cli import explain
from oncomart.flows.release import Request, make_release
from oncomart.flows.summary import summary
from oncomart.flows.tasks import FLOW_NAME, discreet
from oncomart.warehouse.arrivals import newest_manifest, still_arriving
from oncomart.warehouse.digests import digest
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.home import Home


@flow(name=FLOW_NAME)
def scheduled_refresh(
    manifest: str, home: str, settle: float, threads: int, memory: int | None, dask: str | None
) -> State:
    """`manifest` is a manifest, or a folder in which to look for the newest."""
    try:
        path = newest_manifest(Path(manifest))
        if path is None or still_arriving(path, settle):
            return Completed(name="Waiting", message="No manifest, or files are still arriving")
        request = Request(path, Home(home), Resources(threads, memory), dask, keeps_rollback=True)
        release = make_release(request)
    except Exception as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        # The run's process would follow that message with a traceback of Prefect's own.
        logging.getLogger("prefect.engine").disabled = True
        return Failed(message=str(discreet("the refresh", error)))
    if release is None:
        return Completed(name="Unchanged", message="The inputs are unchanged")
    print(summary(request.home), flush=True)
    return Completed(name="Published", message=f"Published {release.release_id}")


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
        },
        # Runs that fall due during a long refresh would only find nothing new, one after another.
        concurrency_limit=ConcurrencyLimitConfig(
            limit=1, collision_strategy=ConcurrencyLimitStrategy.CANCEL_NEW
        ),
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    serve(deployment, print_starting_message=False)  # type: ignore[arg-type]
