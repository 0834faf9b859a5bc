"""This version's cost beside an earlier one's, run in turn on the same simulated inputs.

Run as `python -m tests.benchmarks.bench_against EARLIER FOLDER [SCALE]`, where EARLIER is the other
version's `oncomart` command. That version simulates the inputs, which stay in FOLDER.
"""

import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import measured
from tests.releases import rows

# A short command is run this often, and its median is given.
REPEATS = 3
FEW_ROWS = {
    "release.yml": "name: few\ngene_names: names.tsv\nscreens: {gene_effect: effects.csv}\n",
    "names.tsv": "hgnc_id\tsymbol\tlocus_group\tprev_symbol\talias_symbol\tentrez_id\n"
    + "".join(f"HGNC:{n}\tG{n}\tprotein-coding gene\t\t\t{n}\n" for n in (1, 2, 3)),
    "effects.csv": ",G1,G2,G3\nACH-000001,-1,0,0.1\nACH-000002,-0.9,0.1,0\nACH-000003,-1.1,0,0\n",
}


def in_turn(name, commands, arguments, repeats=1):
    """`arguments` are made anew for each run, from the version's name."""
    runs = {version: [] for version in commands}
    for _ in range(repeats):
        for version, command in commands.items():
            runs[version].append(measured([command, *arguments(version)], is_quiet=True))
    old, new = ([*map(statistics.median, zip(*own, strict=True))] for own in runs.values())
    cells = (f"{wall:7.1f} s {cpu:7.1f} CPU s {peak:6.0f} MB" for wall, cpu, peak in (old, new))
    print(f"{name:<24}{'  |'.join(cells)}  | CPU ratio {new[1] / old[1]:.2f}", flush=True)


def main(earlier, folder, scale="full"):
    commands = {"earlier": earlier, "now": Path(sys.executable).with_name("oncomart")}
    manifest = folder / "inputs/release.yml"
    if not manifest.exists():
        subprocess.run([earlier, "simulate", manifest.parent, "--scale", scale], check=True)
    changed = manifest.with_name("changed.yml")
    changed.write_text(manifest.read_text() + "settings: {genes: {max_candidates: 7}}\n")
    (folder / "few").mkdir(exist_ok=True)
    for name, text in FEW_ROWS.items():
        (folder / "few" / name).write_text(text)

    def new(name):
        shutil.rmtree(folder / name, ignore_errors=True)
        return folder / name

    def on_home(*arguments):
        return lambda version: [*arguments, "--home", folder / version]

    def few_rows(_):
        return ["refresh", folder / "few/release.yml", "--home", new("few-home")]

    in_turn("A few rows", commands, few_rows, REPEATS)
    in_turn("A new home", commands, lambda name: ["refresh", manifest, "--home", new(name)])
    in_turn("Nothing changed", commands, on_home("refresh", manifest), REPEATS)
    ((lineage,),) = rows(folder / "now", "select min(lineage) from core.models")
    in_turn("compare", commands, on_home("compare", "--lineage", lineage), REPEATS)
    in_turn("export parquet", commands, lambda v: on_home("export", "parquet", new("export"))(v))
    in_turn("One setting changed", commands, on_home("refresh", changed))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), *sys.argv[3:])
