"""Times `read_matrix` beside pandas on simulated matrices of a full release's three shapes.

python -m tests.benchmarks.bench_matrix [share of the rows, default 0.05]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from oncomart.warehouse.readers.tables import read_matrix

SHAPES = [(74_000, 2_400), (1_100, 19_000), (1_100, 60_000)]


def write(path, n_rows, n_columns):
    rows = np.random.default_rng(0).normal(0, 0.5, (10, n_columns)).tolist()
    texts = [",".join(map(repr, row)) for row in rows]
    with path.open("w") as file:
        file.write("," + ",".join(f"G{n} ({n})" for n in range(n_columns)) + "\n")
        file.writelines(f"R{n},{texts[n % len(texts)]}\n" for n in range(n_rows))


READERS = {
    "oncomart": lambda path: sum(block.values.size for block in read_matrix(path, [0])),
    "pandas": lambda path: pd.read_csv(path, index_col=0).size,
}


def main(share):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "matrix.csv"
        for n_rows, n_columns in SHAPES:
            write(path, round(n_rows * share), n_columns)
            for name, read in READERS.items():
                cpu, wall = time.process_time(), time.perf_counter()
                n_rows_read = read(path) // n_columns
                cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
                shape = f"{n_rows_read:>6,} x {n_columns:>6,}"
                print(f"{shape}  {name:<9}{cpu:6.2f} s CPU {wall:6.2f} s wall")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 0.05)
