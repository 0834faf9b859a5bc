import os
import signal
import time

import numpy as np
import pytest
from distributed import LocalCluster

from oncomart.flows.runtime.cluster import on_dask
from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.workers import on_threads, with_progress


def test_threads_give_results_in_order_and_report_progress():
    def slow_first(item, offset):
        time.sleep(0.02 * (item == 0))
        return item + offset

    journal = Journal()
    journal.begin("fit x")
    results = with_progress(on_threads(3), journal)(slow_first, range(40), 100, label="genes")
    assert [next(results) for _ in range(10)] == list(range(100, 110))
    assert journal.status().startswith("fit x: genes 25%, 0:00:")
    assert journal.status().endswith(" left")
    assert list(results) == list(range(110, 140))


def test_a_failed_block_stops_the_rest():
    started = []

    def work(item):
        started.append(item)
        return 1 / item

    with pytest.raises(ZeroDivisionError):
        list(on_threads(2)(work, range(1000), label="x"))
    assert len(started) < 100


def test_dask_gives_every_result_when_a_worker_is_killed():
    values = np.arange(40.0) ** 2
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, worker_dashboard_address="127.0.0.1:0", **options) as cluster,
        on_dask(cluster.scheduler_address) as mapper,
    ):
        results = mapper(np.add, list(range(40)), values, label="x")
        first = [next(results) for _ in range(5)]
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        np.testing.assert_array_equal([*first, *results], np.arange(40)[:, None] + values)
