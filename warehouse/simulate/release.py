"""A whole simulated release: its files, its truth and its manifest."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import yaml

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.sections import SECTIONS
from oncomart.warehouse.simulate.cancer_genes import write_genes
from oncomart.warehouse.simulate.catalogue import GENE_NAMES, invent_genes, write_gene_names
from oncomart.warehouse.simulate.depmap_eras import ERAS
from oncomart.warehouse.simulate.drug_screen import GENE_SETS
from oncomart.warehouse.simulate.genome import SECTORS, lay_out_annotation
from oncomart.warehouse.simulate.genomes import MUTATION_FORMATS, write_genomes
from oncomart.warehouse.simulate.output import Output, Progress, replacing_simulation
from oncomart.warehouse.simulate.read_counts import write_read_counts
from oncomart.warehouse.simulate.scenario import Scenario
from oncomart.warehouse.simulate.screens import write_screens
from oncomart.warehouse.simulate.sizes import Sizes, sizes_for

MANIFEST = "release.yml"
NOTICE = (
    "# Simulated data: no gene, cell line or tumour here is real. See truth/ for the answers.\n"
)


def simulate(
    folder: Path | str,
    scale: str | float | Sizes = "demo",
    seed: int = 0,
    *,
    sections: Sequence[str] = tuple(SECTIONS),
    era: str = "24Q4",
    mutation_format: str = "maf",
    read_counts: bool = False,
    panels: bool = False,
    signal: bool = True,
    signal_sector: str = "dark",
    progress: Progress = lambda name, share: None,
) -> Path:
    """Writes a release into `folder` and returns its manifest.

    `sections`, `era` and `mutation_format` choose which files are written and how, and never
    change a value. Without `signal` there is nothing to find beyond the screens' control genes.
    With `read_counts` the screens are a lab's own, in place of DepMap's. With `panels` half of the
    donors have a gene panel, and the calls hold artefacts.
    """
    for section in sections or [""]:
        _require("section", section, SECTIONS)
    _require("era", era, ERAS)
    _require("mutation format", mutation_format, MUTATION_FORMATS)
    _require("signal sector", signal_sector, SECTORS)
    if seed < 0:
        raise OncomartError(f"the seed is {seed}. Give a whole number from 0 up")
    scenario = Scenario(sizes_for(scale), seed, signal, signal_sector, panels)
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise OncomartError(f"{folder} is a file. Give a folder to simulate into")

    # The manifest goes last, so that a folder which has one is complete.
    with replacing_simulation(folder, [*SECTIONS, "truth", GENE_NAMES, MANIFEST]) as staging:
        output = Output(staging, progress)
        annotation = lay_out_annotation(scenario)
        genes = invent_genes(scenario, annotation)
        size = "custom" if isinstance(scale, Sizes) else scale
        manifest: dict[str, Any] = {"name": f"simulated-{size}", "simulated": True}
        manifest["gene_names"] = write_gene_names(output, genes)
        if "screens" in sections and read_counts:
            manifest["screens"] = write_read_counts(output, scenario, genes)
        elif "screens" in sections:
            manifest["screens"] = write_screens(output, scenario, genes, ERAS[era])
        if "read_counts" in manifest.get("screens", ()):
            manifest["gene_sets"] = [GENE_SETS]
        if "genes" in sections:
            manifest["genes"] = write_genes(output, scenario, genes)
        if "genomes" in sections:
            manifest["genomes"] = write_genomes(
                output, scenario, annotation, genes, mutation_format
            )
        output.text(MANIFEST, NOTICE + yaml.safe_dump(manifest, sort_keys=False))
    return folder / MANIFEST


def _require(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OncomartError(f"the {what} is {value!r}. Choose from: {', '.join(choices)}")
