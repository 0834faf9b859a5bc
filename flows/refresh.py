"""A refresh, from a manifest to a published release."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from oncomart.flows.inputs import Inputs, check_inputs, gather_inputs, program_version
from oncomart.flows.orchestration import RunFlow, prefect_flow
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.home import Home, Release


@dataclass(frozen=True)
class Request:
    manifest: Path
    home: Home
    limits: Resources = field(default_factory=Resources)
    dask: str | None = None
    keeps_rollback: bool = False
    """Whether inputs that were rolled back from are left unpublished."""


def refresh(
    request: Request,
    orchestration: Callable[[Path], AbstractContextManager[RunFlow]] = prefect_flow,
) -> Release | None:
    """The release that was published, or None if there was nothing new."""
    home = request.home
    manifest, settings = check_inputs(request.manifest)
    with home.locked():
        if manifest.is_simulated:
            refuse_real_home(home)
        inputs = gather_inputs(manifest, settings, request.limits.threads)
        if _is_settled(inputs, request):
            return None
        with orchestration(home.scratch) as run_flow:
            # Imported late, so that an unchanged manifest is answered without dbt or the models.
            from oncomart.flows.release_flow import ReleaseFlow

            release_flow = ReleaseFlow(
                inputs, _next_release(inputs, home), home, request.limits, request.dask
            )
            release_flow.prepare()
            run_flow(manifest.name, release_flow.run)
    return home.published()


def refuse_real_home(home: Home) -> None:
    if not all(release.is_simulated for release in home.releases()):
        raise OncomartError(
            f"{home.folder} holds real releases, and this data is simulated. "
            "Give it a home of its own, such as --home oncomart-demo"
        )


def _is_settled(inputs: Inputs, request: Request) -> bool:
    if request.keeps_rollback and request.home.was_rolled_back_from(inputs.fingerprint):
        return True
    published = request.home.published()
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
