"""The one way in which benchmarks time a call."""

import time

from threadpoolctl import threadpool_limits


def cpu_seconds(work):
    with threadpool_limits(1):
        start = time.process_time()
        work()
        return time.process_time() - start
