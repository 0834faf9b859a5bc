"""Spreads an analysis's blocks of work over this machine's cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from threadpoolctl import threadpool_limits

from oncomart.flows.journal import Journal
from oncomart.flows.stopping import check_for_stop
from oncomart.ml.common import Mapper, Result

# Enough queued that no worker idles behind a slow block, few enough that results do not pile up.
BLOCKS_AHEAD_PER_WORKER = 4


def in_order(futures: Iterable["Future[Result]"], n_workers: int) -> Iterator[Result]:
    """Results in order, drawing futures from a lazy iterable only a little ahead of them."""
    waiting: deque[Future[Result]] = deque()
    try:
        for future in futures:
            waiting.append(future)
            if len(waiting) >= BLOCKS_AHEAD_PER_WORKER * n_workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def on_threads(threads: int) -> Mapper:
    def spread(
        work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
    ) -> Iterator[Result]:
        # OpenMP's limit holds for one thread, so each worker sets it again.
        with ThreadPoolExecutor(threads, initializer=threadpool_limits, initargs=(1,)) as pool:
            yield from in_order((pool.submit(work, item, *shared) for item in items), threads)

    return spread


def with_progress(mapper: Mapper, journal: Journal) -> Mapper:
    def spread(
        work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
    ) -> Iterator[Result]:
        n_done = 0
        journal.follow(label, lambda: n_done / max(len(items), 1))
        for result in mapper(work, items, *shared, label=label):
            check_for_stop()
            n_done += 1
            yield result

    return spread
