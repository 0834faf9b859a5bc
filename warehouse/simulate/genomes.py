"""Writes the `genomes` section, with the calls as MAF or as VCF."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from oncomart.warehouse.simulate import annotation_files, tumours, variant_files
from oncomart.warehouse.simulate.alterations import write_alterations
from oncomart.warehouse.simulate.assays import Assays
from oncomart.warehouse.simulate.clinical import exclusive_fusions, write_clinical
from oncomart.warehouse.simulate.genome import BUILD, NAMES, SECTORS, Annotation, locate
from oncomart.warehouse.simulate.output import Output, write_rows
from oncomart.warehouse.simulate.scenario import Scenario
from oncomart.warehouse.simulate.signatures import write_signatures

MUTATION_FORMATS = ("maf", "vcf")
MAF_FILES = 4
CONTEXTS = [
    f"{before}[{change}]{after}"
    for change in ("C>A", "C>G", "C>T", "T>A", "T>C", "T>G")
    for before in "ACGT"
    for after in "ACGT"
]

Calls = Iterator[tuple[str, pd.DataFrame]]


def write_genomes(
    output: Output,
    scenario: Scenario,
    annotation: Annotation,
    genes: pd.DataFrame,
    mutation_format: str,
) -> dict[str, Any]:
    """Writes the files and their truth, and returns the manifest's section."""
    samples = tumours.invent_samples(scenario)
    windows = tumours.choose_windows(scenario, annotation, sorted(set(samples.subtype)))
    drivers = tumours.choose_drivers(scenario, genes)
    assays = Assays(scenario, annotation, genes, samples, drivers) if scenario.panels else None
    counts: list[tuple[str, str, int]] = []
    hits: list[np.ndarray] = []

    def counted_calls() -> Calls:
        drawn = tumours.draw_calls(scenario, annotation, samples, windows, drivers)
        for number, (sample_id, true_calls) in enumerate(drawn, start=1):
            is_coding = true_calls.is_kept & (true_calls.sector == SECTORS.index("exonic"))
            hits.append(drivers.index.isin(true_calls.gene[is_coding]))
            calls = assays.as_sequenced(sample_id, true_calls) if assays else true_calls
            kept = np.bincount(calls.sector[calls.is_kept], minlength=len(SECTORS))
            counts.extend((sample_id, *count) for count in zip(SECTORS, kept, strict=True))
            output.progress("genomes/calls", number / len(samples))
            yield sample_id, calls

    symbols = pa.array(list(genes.symbol))
    if mutation_format == "maf":
        mutations = _write_mafs(output, counted_calls(), symbols, len(samples))
    else:
        mutations = _write_vcfs(output, counted_calls(), symbols)

    output.frame("truth/samples.csv", samples)
    output.frame("truth/drivers.csv", drivers[["gene_id", "symbol", "role", "share"]])
    columns = ["sample_id", "sector", "mutations"]
    output.frame("truth/sector_counts.csv", pd.DataFrame(counts, columns=columns))
    _write_window_truth(output, windows, scenario.signal_sector)
    mutated = pd.DataFrame(np.array(hits), columns=drivers.index).groupby(samples.donor_id).any()
    exclusive = exclusive_fusions(output, scenario, genes, drivers, mutated)
    listed = {
        "sample": samples.sample_id,
        "donor": samples.donor_id,
        "subtype": samples.subtype.where(samples.is_labelled),
        **(assays.sheet_columns() if assays else {}),
    }
    return {
        "build": BUILD,
        "samples": output.frame("genomes/samples.tsv", listed),
        "subtypes": tumours.subtype_names(scenario),
        "mutations": [mutations],
        **(assays.write(output, mutated) if assays else {}),
        "annotation": annotation_files.write_gtf(output, annotation, genes),
        "regulatory": annotation_files.write_regulatory(output, annotation),
        "cytobands": annotation_files.write_cytobands(output),
        **write_alterations(output, scenario, annotation, genes, samples, exclusive),
        "sample_features": _write_contexts(output, scenario, samples),
        **write_signatures(output, scenario, samples),
        **write_clinical(output, scenario, drivers, mutated),
    }


def _header(rows: pa.Table) -> bytes:
    return ("\t".join(rows.column_names) + "\n").encode()


def _write_mafs(output: Output, calls: Calls, symbols: pa.Array, samples: int) -> str:
    for number, batch in enumerate(np.array_split(range(samples), MAF_FILES), start=1):
        with output.open(f"genomes/calls/batch{number}.maf.gz") as stream:
            for index, (sample_id, sample_calls) in enumerate(islice(calls, len(batch))):
                rows = variant_files.maf_rows(sample_id, sample_calls, symbols)
                if index == 0:
                    stream.write(b"#version 2.4\n#simulated by oncomart\n" + _header(rows))
                write_rows(stream, rows, "\t")
    return "genomes/calls/*.maf.gz"


def _write_vcfs(output: Output, calls: Calls, symbols: pa.Array) -> str:
    for sample_id, sample_calls in calls:
        rows = variant_files.vcf_rows(sample_id, sample_calls, symbols)
        with output.open(f"genomes/calls/{sample_id}.vcf") as stream:
            stream.write(variant_files.vcf_preamble(sample_id).encode() + _header(rows))
            write_rows(stream, rows, "\t")
    return "genomes/calls/*.vcf"


def _write_window_truth(output: Output, windows: list[tumours.Window], sector: str) -> None:
    chrom, start = locate(np.array([window.start for window in windows], dtype=np.int64))
    subtypes = [window.subtype for window in windows]
    truth = {"subtype": subtypes, "sector": sector, "chrom": NAMES[chrom], "window_start": start}
    output.frame("truth/windows.csv", truth)


def _write_contexts(output: Output, scenario: Scenario, samples: pd.DataFrame) -> str:
    """Counts of the 96 trinucleotide contexts, which vary by tumour and not by subtype."""
    random = scenario.random("contexts")
    spectra = random.dirichlet(random.uniform(2, 20, len(CONTEXTS)), len(samples))
    table = pd.DataFrame(random.multinomial(samples.n_calls, spectra), columns=CONTEXTS)
    table.insert(0, "sample", samples.sample_id)
    return output.frame("genomes/sbs96.tsv", table)
