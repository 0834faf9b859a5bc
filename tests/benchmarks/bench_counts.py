"""The fit of read counts: beside Chronos on `uveal.yml`, and on ten times the simulated lines.

python -m tests.benchmarks.bench_counts DATA [PYTHON_WITH_CHRONOS]
"""

import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from oncomart.flows.fits.counts.read_counts import fit_read_counts
from oncomart.flows.pipeline.fitting import Fitting
from oncomart.flows.pipeline.settings import Settings
from oncomart.ml.common import serial
from oncomart.ml.counts.hits import call_hits
from tests.benchmarks.timing import cpu_seconds
from tests.ml.counts.grown import fit, grow, library_of
from tests.support import build_tables, scratch


def fit_and_call(library):
    return call_hits(fit(library).effects)


def main(data, chronos_python=None):
    fit_and_call(library_of(grow(3)))  # compiles
    tables = build_tables(Path(data, "uveal.yml"), *fit_read_counts.reads)
    nowhere = SimpleNamespace(write=lambda table, rows: None)
    fitting = Fitting(tables, nowhere, Settings().screens, 0, serial)
    ours = cpu_seconds(partial(fit_read_counts.run, fitting))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"uveal: {ours:.1f} CPU s; {peak:.2f} GB at most, reading and dbt included")
    for n_lines in (10, 100):
        seconds = cpu_seconds(partial(fit_and_call, library_of(grow(n_lines, 18_000))))
        print(f"{n_lines} simulated lines of 18,000 genes: {seconds:.1f} CPU s")
    if chronos_python:
        files = [Path(data, "screens/counts/uveal", n) for n in ("counts.tsv.gz", "samples.tsv")]
        script = Path(__file__).with_name("chronos_fit.py")
        printed = subprocess.check_output([chronos_python, script, *files, scratch() / "fit.csv"])
        theirs = float(printed.split()[-1])
        print(f"Chronos: {theirs:.0f} CPU s, {theirs / ours:.0f} times as much")


if __name__ == "__main__":
    main(*sys.argv[1:])
