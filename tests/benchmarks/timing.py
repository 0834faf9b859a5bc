"""The ways in which benchmarks time a call and a command."""

import resource
import subprocess
import sys
import time
from contextlib import suppress

import psutil
from threadpoolctl import threadpool_limits


def cpu_seconds(work):
    with threadpool_limits(1):
        start = time.process_time()
        work()
        return time.process_time() - start


def measured(command, is_quiet=False):
    """Wall seconds, CPU seconds and peak MB of the command with all of its processes."""
    began, began_cpu, peak = time.monotonic(), _children_cpu_seconds(), 0
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL if is_quiet else None}
    with psutil.Popen([*map(str, command)], **streams) as running:
        while running.poll() is None:
            with suppress(psutil.Error):
                family = [running, *running.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.1)
    if running.returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return time.monotonic() - began, _children_cpu_seconds() - began_cpu, peak / 1e6


def _children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
