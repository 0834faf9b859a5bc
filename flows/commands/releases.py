"""`oncomart releases`, `verify`, `rollback` and `prune`."""

from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.results import printable
from oncomart.warehouse.store.health import all_damage
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.last_run import last_run
from oncomart.warehouse.store.stored import DATABASE, release_damage


def releases(home: HomeOption = None, debug: DebugOption = False) -> None:
    """List the releases, oldest first. A star marks the published one."""
    store = Home(home)
    found = {store.folder_of(release): release for release in store.releases()}
    folders, published = (
        [*dict.fromkeys([*found, *store.release_folders()])],
        store.published_folder(),
    )
    if not folders:
        print(f"{store.folder} has no releases.")
    width = max((len(folder.name) for folder in folders), default=0)
    for folder in folders:
        if damage := release_damage(folder):
            facts = f"damaged: {damage}"
        else:
            release, size = found[folder], (folder / DATABASE).stat().st_size / 1e6
            kind = " (simulated)" * release.is_simulated
            facts = f"{release.built_at}  {size:6,.0f} MB  {release.name}{kind}"
        print(printable(f"{'*' if folder == published else ' '} {folder.name:{width}}  {facts}"))
    if run := last_run(store):
        print(printable(f"The schedule last ran at {run.at}: {run.state}. {run.message}"))


def verify(home: HomeOption = None, debug: DebugOption = False) -> None:
    """Check every release and cached step against its checksums. Changes nothing."""
    store = Home(home)
    store.require_releases()
    if found := [printable(f"{path}: {damage}") for path, damage in all_damage(store)]:
        print("\n".join(f"damaged: {line}" for line in found))
        raise OncomartError(
            "the home is damaged. `oncomart refresh` mends the cache and the published release, "
            "and `oncomart prune` sets older damaged releases aside"
        )
    print(f"{store.folder} is whole.")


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


COMMANDS = {"releases": releases, "rollback": rollback, "prune": prune, "verify": verify}
