"""Refreshes a simulated release, and times each step's published counterpart: `make bench`.

The inputs and the home stay in the folder. The counterparts need Rscript with sn, and bedtools.
"""

import argparse
import shutil
import sys
from pathlib import Path

import psutil
from distributed import LocalCluster

from oncomart.warehouse.store.home import Home, open_database
from tests.benchmarks import bench_guides, bench_lookups, bench_sectors
from tests.benchmarks.counterparts import published_seconds
from tests.benchmarks.planted_truth import recovery
from tests.benchmarks.timing import measured
from tests.support import oncomart

# A step belongs to the first group with a pattern that it starts with.
GROUPS = {
    "Guide file to medians": bench_guides.GUIDE_STEPS,
    "Files of calls": ("read genomes.mutations",),
    "Classes and biomarkers": ("fit dependencies", "fit biomarkers"),
    "Agreement and consistency": ("fit consistency",),
    "NormLRT": ("fit norm_lrt",),
    "Predictability": ("fit predictability",),
    "Centralities": ("fit centralities",),
    "Sectors and window loads": bench_sectors.STEPS,
    "Sector study": ("fit sector_study",),
    "Codependencies, lineages, confidence": (
        "fit codependencies",
        "fit lineage",
        "fit disease",
        "fit confidence",
    ),
    "Cancer-gene models and drivers": ("fit cancer genes", "fit gene", "fit driver"),
    "Drugs, peaks, signatures and survival": (
        *("fit drugs", "fit copy-number", "fit matching", "fit signatures", "fit co-occurrence"),
        *("fit read_counts", "fit contrasts", "fit gene_sets"),
    ),
    "Other subtype models": ("fit ",),
    "Other readers": ("read ",),
    "Other dbt models": ("build ", "start ", "parse "),
    "Data tests": ("test ",),
    "Publishing": ("publish ",),
}


def measured_refresh(manifest, home, options):
    """Into a new home."""
    shutil.rmtree(home, ignore_errors=True)
    command = [sys.executable, "-m", "oncomart.flows", "refresh", manifest, "--home", home]
    return measured([*command, *options])


def refresh_on_dask(manifest, home):
    """The same on a local worker for each core, with the cluster's CPU time but not its memory."""
    local = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(threads_per_worker=1, host="127.0.0.1", memory_limit=0, **local) as cluster:
        members = [
            psutil.Process(pid) for pid in (None, *(w.pid for w in cluster.workers.values()))
        ]
        before = sum(sum(member.cpu_times()[:2]) for member in members)
        wall, cpu, peak = measured_refresh(manifest, home, ["--dask", cluster.scheduler_address])
        return wall, cpu + sum(sum(member.cpu_times()[:2]) for member in members) - before, peak


def grouped_steps(db):
    steps = db.sql("from meta.steps").df()
    steps["group"] = [
        next(group for group, starts in GROUPS.items() if step.startswith(starts))
        for step in steps.step
    ]
    totals = {"seconds": "sum", "cpu_seconds": "sum", "peak_memory_mb": "max"}
    return steps.groupby("group").agg(totals).reindex(list(GROUPS))


def simulated_refresh(folder, scale, options):
    inputs, home = folder / f"inputs-{scale}", folder / f"home-{scale}"
    if not (inputs / "release.yml").exists():
        oncomart("simulate", inputs, "--scale", scale)
    return inputs, home, measured_refresh(inputs / "release.yml", home, options)


def print_row(name, wall, cpu, memory, tenth, theirs, note):
    growth = f"{cpu / tenth:.1f}x" if tenth else ""
    versus = f"{theirs:>13,.0f}{theirs / cpu:>8,.1f}x  {note}" if theirs else ""
    print(f"{name:<38}{wall:>7.0f}{cpu:>7.0f}{memory:>8,.0f}{growth:>8}{versus}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="a factor of the full size")
    parser.add_argument("--folder", type=Path, default=Path("bench-data"))
    parser.add_argument("--dask", action="store_true", help="also refresh on local Dask workers")
    chosen, options = parser.parse_known_args()
    _, small_home, small_total = simulated_refresh(chosen.folder, f"{chosen.scale / 10:g}", options)
    inputs, home, total = simulated_refresh(chosen.folder, f"{chosen.scale:g}", options)
    with open_database(Home(small_home).database()) as db:
        tenth = grouped_steps(db).cpu_seconds
    with open_database(Home(home).database()) as db:
        theirs = published_seconds(db, inputs / "release.yml")
        print(f"\n{'':<38} wall s  CPU s peak MB  growth  published s    ratio")
        for name, cost in grouped_steps(db).iterrows():
            print_row(name, *cost, tenth[name], *theirs.get(name, (None, "")))
        print_row("Whole refresh, all processes", *total, small_total[1], None, "")
        if chosen.dask:
            on_dask = refresh_on_dask(inputs / "release.yml", chosen.folder / "home-dask")
            print_row("The same on Dask", *on_dask, None, None, "")
        print("Growth is CPU time against a tenth of the size. * is scaled from a sample.\n")
        recovered = list(recovery(db, inputs))
    for name, value, least in recovered:
        print(f"{name:<62}{value:6.3f}  {'ok' if value >= least else f'BELOW {least}'}")
    bench_lookups.main(home, inputs / "release.yml")


if __name__ == "__main__":
    main()
