"""`oncomart refresh` and `oncomart schedule`."""

import os
import sys
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import typer

from oncomart.flows.commands.options import (
    DaskOption,
    DebugOption,
    GroupOption,
    HomeOption,
    MemoryOption,
    ThreadsOption,
    writing_to,
)
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.store.home import Home


def refresh(
    manifest: Annotated[Path, typer.Argument(help="The YAML file that names the inputs.")],
    check: Annotated[
        bool, typer.Option("--check", help="Only check the manifest and the files' headers.")
    ] = False,
    threads: ThreadsOption = None,
    memory: MemoryOption = None,
    dask: DaskOption = None,
    home: HomeOption = None,
    group: GroupOption = None,
    debug: DebugOption = False,
) -> None:
    """Build, test and publish a release."""
    from oncomart.flows.pipeline.inputs import check_inputs
    from oncomart.flows.pipeline.release import Request, make_release
    from oncomart.flows.pipeline.summary import summary
    from oncomart.warehouse.resources import resources

    request = Request(manifest, Home(home), resources(threads, memory), dask)
    if check:
        request.home.refuse_unusable_path()
        checked, _ = check_inputs(manifest)
        print(f"No problem in the manifest, or in the headers of its {len(checked.files)} files.")
        return
    with writing_to(request.home, group):
        release = make_release(request)
    if release:
        print(summary(request.home))
    else:
        print("Nothing to publish: the inputs and settings are those of the published release.")


def schedule(
    manifest: Annotated[
        Path, typer.Argument(help="A manifest, or a folder to watch for the newest manifest.")
    ],
    cron: Annotated[str, typer.Option(metavar="EXPR", help="When to look, such as '0 2 * * *'.")],
    timezone: Annotated[str, typer.Option(help="The cron's time zone.")] = "UTC",
    settle: Annotated[
        float, typer.Option(min=0, max=1e6, metavar="SECONDS", help="How long files must be still.")
    ] = 120,
    on_failure: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Run by the shell, with the message as its input."),
    ] = None,
    allow_sql_models: Annotated[
        bool, typer.Option("--allow-sql-models", help="Run the code of manifests in a folder.")
    ] = False,
    threads: ThreadsOption = None,
    memory: MemoryOption = None,
    dask: DaskOption = None,
    home: HomeOption = None,
    group: GroupOption = None,
    debug: DebugOption = False,
) -> None:
    """Refresh on a cron whenever the inputs have changed, until stopped."""
    from oncomart.flows.pipeline.release import Request
    from oncomart.flows.runtime.server import PASSWORD_FILE, has_damaged_history, prefect_server
    from oncomart.warehouse.resources import resources

    if not manifest.exists():
        raise InputError(manifest, "no such manifest or folder")
    runs_models = allow_sql_models or not manifest.is_dir()
    request = Request(manifest, Home(home), resources(threads, memory), dask, True, runs_models)
    with writing_to(request.home, group):
        request.home.create()
    folder, is_own_server = request.home.folder / "prefect", not os.environ.get("PREFECT_API_URL")
    if is_own_server and has_damaged_history(folder):
        request.home.set_aside(folder)
    with prefect_server(folder, is_temporary=False) as wait_until_ready:
        from prefect.schedules import Cron

        from oncomart.flows.runtime.schedule import ON_FAILURE, serve_schedule

        try:
            when = Cron(cron, timezone=timezone)
            ZoneInfo(timezone)
        except (ValueError, ZoneInfoNotFoundError) as error:
            raise typer.BadParameter(
                f"{error}. Every night at two is --cron '0 2 * * *'"
            ) from error
        wait_until_ready()
        print(f"Looking at {manifest} on '{cron}' ({timezone}). Ctrl-C stops.", file=sys.stderr)
        if is_own_server:
            page = os.environ["PREFECT_API_URL"].removesuffix("/api")
            print(f"Runs: {page} (password in {folder / PASSWORD_FILE})", file=sys.stderr)
        os.environ[ON_FAILURE] = on_failure or ""
        serve_schedule(request, when, settle)


COMMANDS = {"refresh": refresh, "schedule": schedule}
