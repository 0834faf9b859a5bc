"""Spreads an analysis's blocks of work over this machine's cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threadpoolctl import threadpool_limits

from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.stopping import check_for_stop
from oncomart.ml.common import Mapper, Result
from oncomart.warehouse.parallel import in_order

# Enough queued that no worker idles behind a slow block, few enough that results do not pile up.
BLOCKS_AHEAD_PER_WORKER = 32


def on_threads(threads: int) -> Mapper:
    def spread(
        work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
    ) -> Iterator[Result]:
        n_ahead = BLOCKS_AHEAD_PER_WORKER * threads
        # OpenMP's limit holds for one thread, so each worker sets it again.
        with ThreadPoolExecutor(threads, initializer=threadpool_limits, initargs=(1,)) as pool:
            yield from in_order(pool, lambda item: work(item, *shared), items, n_ahead)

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
