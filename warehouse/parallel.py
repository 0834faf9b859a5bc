"""The standard library's ordered map, kept from running far ahead of its consumer."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], n_ahead: int
) -> Iterator[Result]:
    """`pool.map` alone would draw every item at once, and so hold a whole file in memory."""
    rest = iter(items)
    for first in rest:
        yield from pool.map(work, chain([first], islice(rest, n_ahead - 1)))
