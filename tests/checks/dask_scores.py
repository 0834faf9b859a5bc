"""Refreshes the simulated demo on threads and on two Dask workers, one killed midway.

Run as `python -m tests.checks.dask_scores`.
"""

import os
import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from distributed import LocalCluster

from oncomart.warehouse.simulate import simulate
from tests.releases import assert_same_scores
from tests.support import oncomart, refresh_here

KILL_AFTER_BLOCKS = 25


def main(folder):
    manifest = simulate(folder / "inputs")
    refresh_here(manifest, folder / "threads")
    local = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **local) as cluster,
        ThreadPoolExecutor(1) as background,
    ):
        options = ["--home", folder / "dask", "--dask", cluster.scheduler_address]
        refresh = background.submit(oncomart, "refresh", manifest, *options)
        scheduler, killed_at = cluster.scheduler, None
        while not refresh.done():
            is_busy = all(worker.processing for worker in list(scheduler.workers.values()))
            if killed_at is None and is_busy and scheduler.n_tasks > KILL_AFTER_BLOCKS:
                killed_at = scheduler.n_tasks
                os.kill(cluster.workers[0].pid, signal.SIGKILL)
            time.sleep(0.05)
        refresh.result()
        assert killed_at is not None
        print(f"A worker was killed at task {killed_at} of {scheduler.n_tasks}")
    print(f"{assert_same_scores(folder / 'threads', folder / 'dask'):,} rows of scores are equal")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
