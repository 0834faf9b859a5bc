"""Times the default sector study beside a plain version, on a published release.

    python -m tests.benchmarks.bench_study HOME/warehouse.duckdb

Both start from the window loads in memory. The plain version runs one split and is scaled.
"""

import argparse
import time

import duckdb
import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from oncomart.ml.common import serial
from oncomart.ml.subtypes.loads import SECTORS, TILING_SECTORS, SectorLoads
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.ml.subtypes.study import plan_study, score_sectors
from tests.ml.subtypes.plain_study import plain_f1

SETTINGS = GenomesSettings()
LOADS = """
with autosomal as (from core.window_loads where chrom not in ('X', 'Y', 'MT')),
samples as (select sample_id, row_number() over (order by sample_id) - 1 as i from core.samples),
windows as (
    select *, row_number() over (order by chrom, window_start) - 1 as j
    from (select distinct chrom, window_start from autosomal)
)
select i::integer as i, j::integer as j, mutations::float as value
from autosomal join samples using (sample_id) join windows using (chrom, window_start)
where sector = ?
"""


def read_release(connection):
    samples = connection.sql(
        "select sample_id, donor_id, case when is_modelled then subtype end as subtype "
        "from core.samples order by sample_id"
    ).df()
    cells = {sector: connection.execute(LOADS, [sector]).fetchnumpy() for sector in TILING_SECTORS}
    shape = len(samples), 1 + max(found["j"].max(initial=0) for found in cells.values())
    tiles = {s: sparse.csc_array((c["value"], (c["i"], c["j"])), shape) for s, c in cells.items()}
    return samples, SectorLoads(tiles)


def run_plain(study, loads, sectors):
    """CPU seconds scaled to the whole study, and the F1 of the first split of `sectors`.

    It is spared the empty windows, and its cost grows with those that remain.
    """
    is_used = {sector: np.diff(loads.of(sector).indptr) > 0 for sector in SECTORS}
    seconds, f1 = 0.0, {}
    for sector in sectors:
        dense = loads.of(sector)[:, is_used[sector]].astype(float).toarray(order="C")
        started = time.process_time()
        f1[sector] = plain_f1(dense, study.trials[0], SETTINGS.shingle_size)
        seconds += time.process_time() - started
    share = sum(is_used[s].sum() for s in sectors) / sum(used.sum() for used in is_used.values())
    return seconds / share * len(study.trials), f1


def plain_study_seconds(connection, sectors=("annotated",)):
    """CPU seconds of the plain study on a release, scaled from one split of `sectors`."""
    samples, loads = read_release(connection)
    with threadpool_limits(1):
        return run_plain(plan_study(samples, SETTINGS, 0), loads, sectors)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="a published warehouse.duckdb")
    parser.add_argument("--sectors", nargs="+", choices=SECTORS, default=TILING_SECTORS)
    arguments = parser.parse_args()
    with duckdb.connect(arguments.release, read_only=True) as connection:
        samples, loads = read_release(connection)

    with threadpool_limits(1):
        started = time.process_time()
        study = plan_study(samples, SETTINGS, 0)
        table = score_sectors(study, loads, serial)
        seconds = time.process_time() - started
        plain_seconds, plain = run_plain(study, loads, arguments.sectors)

    first = table[(table["split"] == 1) & ~table["is_permuted"]].groupby(["sector", "protocol"])
    gaps = [
        np.abs(first.get_group((sector, protocol))["f1"].to_numpy() - f1)
        for sector, by_protocol in plain.items()
        for protocol, f1 in by_protocol.items()
    ]
    print(f"oncomart: {seconds:.1f} CPU seconds")
    print(f"plain:    {plain_seconds:.0f} CPU seconds (scaled), {plain_seconds / seconds:.0f}x")
    print(f"largest difference among {np.size(gaps)} F1 values: {np.max(gaps):.2g}")


if __name__ == "__main__":
    main()
