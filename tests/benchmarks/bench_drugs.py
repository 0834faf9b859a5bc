"""The CPU time of the drug analysis on 1,500 drugs x 18,000 genes x 1,000 simulated lines.

Run as `python -m tests.benchmarks.bench_drugs`. Every drug follows one gene, and each of those
genes has 24 look-alikes, so that every kept pair needs its shuffled p-value.
"""

import numpy as np
import pandas as pd

from oncomart.ml.drugs.associations import associate
from oncomart.ml.drugs.correlations import lineage_members, within_lineages
from oncomart.ml.drugs.measures import find_direction, on_one_scale
from oncomart.ml.screens.settings import ScreensSettings
from tests.benchmarks.timing import cpu_seconds

DRUGS, GENES, LINES, MODULE = 1500, 18_000, 1000, 25


def main():
    generator = np.random.default_rng(0)
    effects = generator.standard_normal((GENES, LINES), np.float32)
    effects += np.repeat(effects[::MODULE], MODULE, axis=0)
    values = generator.standard_normal((DRUGS, LINES), np.float32) + effects[:DRUGS] / 2
    values[generator.random(values.shape) < 0.1] = np.nan
    effects[:1000, :200] = np.nan
    targets = list(np.arange(DRUGS)[:, None])

    def analyse():
        genes = within_lineages(effects, lineage_members(pd.Series(np.arange(LINES) % 25)))
        responses = on_one_scale(values)
        find_direction("response", None, responses, targets, genes, 20)
        found = associate(responses, targets, genes, ScreensSettings(), patients=np.arange(LINES))
        print(f"{found['is_supported'].sum():,} pairs are supported")

    print(f"{cpu_seconds(analyse):.1f} CPU seconds")


if __name__ == "__main__":
    main()
