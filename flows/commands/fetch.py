"""`oncomart fetch`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.results import printable


def fetch(
    source: Annotated[
        str | None, typer.Argument(metavar="SOURCE", help="Such as depmap-24q4 or genes.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Gets the files and release.yml.")
    ] = None,
    list_sources: Annotated[
        bool, typer.Option("--list", help="Show the sources and their licences.")
    ] = False,
    sources: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A catalogue to use in place of the built-in one."),
    ] = None,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Download a public release, verify it, and write DIR/release.yml."""
    from oncomart.flows.commands.progress_bars import file_progress
    from oncomart.warehouse.fetch import release
    from oncomart.warehouse.fetch.client import Patience
    from oncomart.warehouse.fetch.manifest import MANIFEST
    from oncomart.warehouse.fetch.sources import BUILT_IN, load_catalogue

    catalogue = load_catalogue(sources or BUILT_IN)
    if list_sources:
        for name in catalogue.sources:
            print(name)
            for dataset in catalogue.datasets_of(name).values():
                print(f"  {dataset.title}. Licence: {dataset.licence}")
        return
    if source is None or folder is None:
        raise typer.BadParameter("give SOURCE and DIR, or --list to see the sources")

    with file_progress() as progress:
        fetched = release.fetch(catalogue, source, folder, progress.say, progress.show, Patience())
    print(f"Files downloaded: {len(fetched.downloaded)}")
    manifest = shlex.quote(str(folder / MANIFEST))
    if fetched.draft is None:
        print(f"{manifest} is yours and is unchanged. To see what it could name:")
        print(f"  oncomart init --print {shlex.quote(str(folder))}")
        return
    step = "Next" if fetched.draft.is_ready else "Add what is lacking, then"
    print(*fetched.draft.notes, sep="\n")
    for label in fetched.draft.sheets:
        print(f"\nDrafted the sample sheet {printable(label)}. Check its lines and arms.")
    print(f"\nWrote {manifest}. {step}:")
    print(f"  oncomart refresh {manifest}")


COMMANDS = {"fetch": fetch}
