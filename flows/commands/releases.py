"""`oncomart releases`, `rollback` and `prune`."""

from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.results import printable
from oncomart.warehouse.store.home import DATABASE, Home


def releases(home: HomeOption = None, debug: DebugOption = False) -> None:
    """List the releases, oldest first. A star marks the published one."""
    store = Home(home)
    found, published = store.releases(), store.published()
    if not found:
        print(f"{store.folder} has no releases.")
    width = max((len(release.release_id) for release in found), default=0)
    for release in found:
        size = (store.folder_of(release) / DATABASE).stat().st_size / 1e6
        mark, kind = "*" if release == published else " ", " (simulated)" * release.is_simulated
        name = printable(release.name) + kind
        print(f"{mark} {release.release_id:{width}}  {release.built_at}  {size:6,.0f} MB  {name}")


def rollback(
    release_id: Annotated[str, typer.Argument(metavar="ID", help="As `oncomart releases` lists.")],
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Publish an earlier release again. A schedule leaves it there until the inputs change."""
    store = Home(home)
    store.require_releases()
    with store.locked():
        print(f"Published {store.roll_back(release_id).release_id} again.")


def prune(
    keep: Annotated[int, typer.Option(min=0, metavar="N", help="How many of the newest to keep.")],
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Delete old releases, but never the published one."""
    store = Home(home)
    store.require_releases()
    with store.locked():
        removed = store.prune(keep)
    print("\n".join(f"Removed {old.release_id}" for old in removed) or "Nothing to remove.")


COMMANDS = {"releases": releases, "rollback": rollback, "prune": prune}
