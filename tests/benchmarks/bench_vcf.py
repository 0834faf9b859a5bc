"""Times the VCF reader beside `bcftools query`, on simulated tumours of a full release's size.

    python -m tests.benchmarks.bench_vcf [CALLS]

bcftools prints the fields that we read, and does not look inside the annotations. Each figure is
the best of three alternating runs.
"""

import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import yaml

from oncomart.warehouse.build.inline import PROJECT
from oncomart.warehouse.build.sink import FileSink
from oncomart.warehouse.build.writer import StepWriter
from oncomart.warehouse.readers.genomes.mutations import read_mutations
from oncomart.warehouse.simulate import simulate
from oncomart.warehouse.simulate.sizes import DEMO, FULL
from tests.benchmarks.timing import cpu_seconds
from tests.manifests import load_manifest

FIELDS = r"%CHROM\t%POS\t%REF\t%ALT\t%FILTER\t%CSQ[\t%GT\t%AD]\n"


def column_types(name):
    (source,) = yaml.safe_load((PROJECT / f"models/raw/genomes/{name}.yml").read_text())["sources"]
    return {column["name"]: column["data_type"] for column in source["tables"][0]["columns"]}


def read(files, writer):
    for file in files:
        read_mutations(file, FileSink(writer, file))
    writer.close()


def bcftools_seconds(files, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for file in files:
        command = ["bcftools", "query", "-f", FIELDS, "-o", folder / "calls.tsv", file.path]
        subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(n_calls):
    n_tumours = max(12, round(n_calls * FULL.tumours / FULL.calls))
    sizes = replace(DEMO, calls=n_calls, tumours=n_tumours, untrained_tumours=0)
    schemas = {f"raw.{name}": column_types(name) for name in ("calls", "call_labels")}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manifest = simulate(folder / "in", sizes, sections=["genomes"], mutation_format="vcf")
        files = load_manifest(manifest).files_of("genomes.mutations")
        discard = mock.Mock(write=lambda *rows, **constants: None)
        runs = {
            "oncomart": lambda: cpu_seconds(lambda: read(files, discard)),
            "oncomart, with writing Parquet": lambda: cpu_seconds(
                lambda: read(files, StepWriter(folder, schemas))
            ),
            "bcftools query": lambda: bcftools_seconds(files, folder),
        }
        rounds = [[run() for run in runs.values()] for _ in range(3)]
    for name, seconds in zip(runs, map(min, *rounds), strict=True):
        print(f"{name}: {seconds:.2f} CPU s, {seconds / n_calls * 1e6:.2f} µs a record")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_200_000)
