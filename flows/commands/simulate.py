"""`oncomart simulate`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from oncomart.flows.commands.options import DebugOption, HomeOption
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.sections import SECTIONS


def simulate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Gets the files and release.yml.")],
    scale: Annotated[
        str, typer.Option(help="demo, full, or a factor of the full size, such as 0.1.")
    ] = "demo",
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same data.")] = 0,
    section: Annotated[
        list[str] | None,
        typer.Option(help="screens, genes or genomes; may be repeated. Default: all."),
    ] = None,
    era: Annotated[
        Literal["22Q2", "24Q4", "25Q2"], typer.Option(help="Which DepMap layout to write.")
    ] = "24Q4",
    mutation_format: Annotated[
        Literal["maf", "vcf"], typer.Option(help="How to write the tumours' calls.")
    ] = "maf",
    read_counts: Annotated[
        bool, typer.Option("--read-counts", help="Write a lab's own screens in place of DepMap's.")
    ] = False,
    panels: Annotated[
        bool, typer.Option("--panels", help="Give half of the donors a gene panel; add artefacts.")
    ] = False,
    signal: Annotated[bool, typer.Option(help="Whether to plant anything to find.")] = True,
    signal_sector: Annotated[
        Literal["exonic", "intronic", "annotated", "dark"],
        typer.Option(help="The one sector in which subtypes differ."),
    ] = "dark",
    home: HomeOption = None,
    debug: DebugOption = False,
) -> None:
    """Write a simulated release in the real formats, with planted truth."""
    from oncomart.flows.commands.progress_bars import file_progress
    from oncomart.warehouse import simulate as simulator
    from oncomart.warehouse.simulate.sizes import sizes_for

    try:
        sizes_for(scale)
    except OncomartError as error:
        raise typer.BadParameter(str(error), param_hint="--scale") from error
    if not set(section or ()) <= set(SECTIONS):
        raise typer.BadParameter(f"choose from {', '.join(SECTIONS)}", param_hint="--section")
    with file_progress() as progress:
        manifest = simulator.simulate(
            folder,
            scale,
            seed,
            sections=section or tuple(SECTIONS),
            era=era,
            mutation_format=mutation_format,
            read_counts=read_counts,
            panels=panels,
            signal=signal,
            signal_sector=signal_sector,
            progress=progress.show,
        )
    print(f"Wrote simulated data, with the planted answers in {folder / 'truth'}. Next:")
    print(f"  oncomart refresh {shlex.quote(str(manifest))}")


COMMANDS = {"simulate": simulate}
