"""Each step's CPU time with ten times the tumours, and with three times the cell lines.

Run as `python -m tests.benchmarks.bench_growth FOLDER [SECTION]`. The releases are simulated, with
a tenth of the full size's genes, and at first 300 tumours of 500 calls each.
"""

import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd

from oncomart.warehouse.simulate import simulate
from oncomart.warehouse.simulate.sizes import sizes_for
from oncomart.warehouse.store.home import Home
from tests.benchmarks.bench_release import measured_refresh

SMALL = replace(sizes_for(0.1), tumours=300, calls=150_000)
GROWN = {
    "genomes": (10, ("tumours", "calls")),
    "screens": (3, ("lines", "replicates", "second_crispr_lines", "rnai_lines")),
}
# Below this a step's time is mostly noise.
MIN_SECONDS = 0.8


def costs(folder, sizes, section):
    manifest = simulate(folder / "inputs", sizes, sections=[section])
    _, cpu, peak = measured_refresh(manifest, folder / "home", [])
    with Home(folder / "home").connect() as db:
        steps = dict(db.sql("select step, cpu_seconds from meta.steps").fetchall())
    return pd.Series(steps | {"all processes": cpu, "peak MB": peak})


def main(folder, sections):
    for section in sections or GROWN:
        factor, counts = GROWN[section]
        large = replace(SMALL, **{name: factor * getattr(SMALL, name) for name in counts})
        runs = {"before": SMALL, "after": large}
        table = pd.DataFrame(
            {
                name: costs(folder / f"{section}-{name}", size, section)
                for name, size in runs.items()
            }
        )
        table = table.assign(growth=table.after / table.before)[table.after > MIN_SECONDS]
        print(f"\n{factor} times the {counts[0]}\n{table.round(1).to_string()}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
