"""Spreads an analysis's blocks of work over a Dask cluster. Workers get arrays, never tables."""

import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from oncomart.ml.common import Mapper, Result
from oncomart.warehouse.digests import python_digest
from oncomart.warehouse.errors import OncomartError

CONNECT_SECONDS = 30


@contextmanager
def on_dask(address: str) -> Iterator[Mapper]:
    try:
        from prefect_dask import PrefectDaskClient
    except ImportError as absent:
        raise OncomartError("--dask needs the `dask` extra: pip install '.[dask]'") from absent
    try:
        client = PrefectDaskClient(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise OncomartError(f"no Dask cluster with workers answers at {address}") from error

    def spread(
        work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
    ) -> Iterator[Result]:
        # Unlike scattered data, a task's result is made again if the workers that hold it die.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            job = client.submit(_unpack, _pack(work, shared), python_digest(), pure=False)
        blocks = [_pack(item) for item in items]
        with client.get_executor(pure=False) as pool:
            yield from pool.map(_run, [job] * len(blocks), blocks)

    with client:
        yield spread


def _pack(*values: Any) -> bytes:
    """As bytes, since Dask would look inside tuples and lists for tasks of its own."""
    return pickle.dumps(values, pickle.HIGHEST_PROTOCOL)


def _unpack(job: bytes, program: str) -> Any:
    if program != python_digest():
        raise OncomartError("a Dask worker has other versions of oncomart or its libraries")
    return pickle.loads(job)


def _run(job: tuple[Callable[..., Result], tuple[Any, ...]], item: bytes) -> Result:
    work, shared = job
    # Left in force: lifting it would lift it for the worker's other threads too.
    threadpool_limits(1)
    return work(*pickle.loads(item), *shared)
