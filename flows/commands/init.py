"""`oncomart init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.results import printable

TAB = "\t"


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds the downloaded files.")],
    show: Annotated[
        bool, typer.Option("--print", help="Print the manifest instead of writing it.")
    ] = False,
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Write DIR/release.yml for the files that are recognised in DIR and its subfolders."""
    from oncomart.warehouse.recognise import draft_manifest

    manifest = folder / "release.yml"
    if not show and (manifest.exists() or manifest.is_symlink()):
        problem = "it exists already. Move it away, or add --print to see a new draft"
        raise InputError(manifest, problem)
    draft = draft_manifest(folder)
    typer.echo("\n".join(draft.notes), err=show)
    if not draft.n_files:
        problem = (
            "no file in it is recognised. docs/inputs.md shows how to write a manifest by hand"
        )
        raise InputError(folder, problem)
    for label, text in draft.sheets.items():
        title = "The manifest needs this sample sheet as" if show else "Drafted the sample sheet"
        rows = "".join(
            f"  {'  '.join(map(printable, row.split(TAB)))}\n" for row in text.splitlines()
        )
        advice = "Check its lines and arms, which come from the columns' names"
        typer.echo(f"\n{title} {printable(label)}. {advice}:\n{rows}", nl=False, err=show)
    if show:
        typer.echo(draft.text, nl=False)
        return
    draft.write_sheets(folder)
    with manifest.open("x", encoding="utf-8") as file:
        file.write(draft.text)
    step = "Next" if draft.is_ready else "Supply or mend what is listed above, edit it, then"
    typer.echo(f"\nWrote {manifest}. {step}:\n  oncomart refresh {shlex.quote(str(manifest))}")


COMMANDS = {"init": init}
