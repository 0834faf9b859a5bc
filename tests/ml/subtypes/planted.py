"""Small simulated cohorts whose subtypes differ only where a test says."""

import numpy as np
import pandas as pd
from scipy import sparse

from oncomart.ml.subtypes.loads import TILING_SECTORS, SectorLoads
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.study import plan_study

N_CHROMS, N_WINDOWS, WINDOWS_PER_SUBTYPE = 4, 600, 4
BASES = {"exonic": 2_000, "intronic": 18_000, "annotated": 5_000, "dark": 25_000}
WINDOWS = pd.DataFrame(
    {
        "chrom": np.repeat(np.arange(1, N_CHROMS + 1).astype(str), N_WINDOWS // N_CHROMS),
        "start_pos": np.tile(np.arange(N_WINDOWS // N_CHROMS) * 50_000, N_CHROMS),
        **{f"{sector}_bases": bases for sector, bases in BASES.items()},
    }
)


def make_samples(donors_per_subtype, samples_per_donor=1):
    subtypes = np.repeat(list(donors_per_subtype), list(donors_per_subtype.values()))
    donors = np.repeat(np.arange(len(subtypes)), samples_per_donor)
    return pd.DataFrame(
        {
            "sample_id": [f"S{number:04d}" for number in range(len(donors))],
            "donor_id": [f"D{donor:04d}" for donor in donors],
            "subtype": subtypes[donors],
        }
    )


def planted_windows(subtype_number):
    """All on chromosome 2."""
    return N_WINDOWS // N_CHROMS + subtype_number * 30 + 5 * np.arange(WINDOWS_PER_SUBTYPE)


def make_loads(samples, sector=None, extra=3.0, seed=0):
    """Poisson loads. A donor's samples are copies, so that a leak between sides would show."""
    rng = np.random.default_rng(seed)
    donors = pd.factorize(samples["donor_id"])[0]
    subtypes = pd.factorize(samples["subtype"], sort=True)[0]
    tiles = {}
    for tile in TILING_SECTORS:
        rates = np.full((donors.max() + 1, N_WINDOWS), 0.1)
        if tile == sector:
            for donor, subtype in zip(donors, subtypes, strict=True):
                rates[donor, planted_windows(subtype)] = extra
        tiles[tile] = sparse.csc_array(rng.poisson(rates)[donors].astype(np.float32))
    return SectorLoads(tiles)


def make_study(samples, **settings):
    small = {"splits": 4, "training_shingles": 20, "test_shingles": 10, "top_windows": 12}
    return plan_study(samples, GenomesSettings(**small | settings), seed=0)
