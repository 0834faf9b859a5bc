"""A guide file to per-line medians, beside pandas, on a simulated release.

python -m tests.benchmarks.bench_guides [SCALE]    (a factor of the full size; 1 is 3.5 GB)
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

GUIDE_STEPS = ("read screens.guide_lfc", "build intermediate.guide_profiles")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_memory_mb: float
    """Of the whole process, libraries included."""
    total: float
    """The sum of all medians, to show that both did the same work."""


def pandas_cost(manifest):
    """Reads a simulated release's whole guide file and takes its medians, in a new process."""
    return _in_new_process(_with_pandas, Path(manifest))


def oncomart_cost(manifest):
    return _in_new_process(_with_oncomart, Path(manifest))


def _in_new_process(work, manifest):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, manifest).result()


def _peak_memory_mb():
    bytes_each = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_each / 1e6


def _with_pandas(manifest):
    import pandas as pd

    screens = yaml.safe_load(manifest.read_text())["screens"]
    sequences = pd.read_csv(manifest.parent / screens["replicate_map"], index_col="SequenceID")
    lines = sequences.ModelID[sequences.PassesQC & (sequences.ModelID != "pDNA")]
    guides = pd.read_csv(manifest.parent / screens["guide_map"]).query("UsedByChronos").sgRNA
    began, began_cpu = time.monotonic(), time.process_time()
    lfc = pd.read_csv(manifest.parent / screens["guide_lfc"], index_col=0)
    medians = lfc.T.groupby(lines).median()
    cost = time.monotonic() - began, time.process_time() - began_cpu, _peak_memory_mb()
    return Cost(*cost, medians[guides.unique()].sum().sum())


def _with_oncomart(manifest):
    from tests.support import run_build

    with tempfile.TemporaryDirectory() as cache:
        build = run_build(manifest, "intermediate.guide_profiles", home=Path(cache))
        steps = [cost for cost in build.journal.costs if cost.step in GUIDE_STEPS]
        cost = sum(s.seconds for s in steps), sum(s.cpu_seconds for s in steps), _peak_memory_mb()
        with build.database.connect(["intermediate.guide_profiles"]) as tables:
            [(total,)] = tables.sql(
                "select sum(list_sum(lfc)) from intermediate.guide_profiles"
            ).fetchall()
    return Cost(*cost, total)


def _simulated(folder, scale):
    from oncomart.warehouse.simulate import simulate

    return simulate(folder, scale, sections=["screens"])


def main(scale=0.05):
    with tempfile.TemporaryDirectory() as folder:
        # A child inherits its parent's peak memory, so this process stays small.
        manifest = _in_new_process(partial(_simulated, scale=float(scale)), Path(folder))
        costs = {"pandas": pandas_cost(manifest), "oncomart": oncomart_cost(manifest)}
    print(f"{'':10}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}{'sum of medians':>17}")
    for name, (seconds, cpu_seconds, memory, total) in costs.items():
        print(f"{name:10}{seconds:8.1f}{cpu_seconds:8.1f}{memory:9.0f}{total:17,.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
