"""What every analysis shares: how it spreads work, and how it declines too little data."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

Result = TypeVar("Result")


class TooLittleDataError(Exception):
    """The input cannot support the analysis. The message is published in `meta.skipped`."""


class AnalysisSettings(BaseModel):
    """Thresholds and grids that a manifest may set."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Mapper(Protocol):
    """Yields `work(item, *shared)` for each item, in order, wherever the caller runs work.

    `work` is a module-level function that uses one core and releases the GIL for its heavy part.
    It may run in another process, so it changes none of its arguments, and its randomness comes
    from them. `shared` is sent to each worker once.
    """

    def __call__(
        self, work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
    ) -> Iterator[Result]: ...


def serial(
    work: Callable[..., Result], items: Sequence[Any], *shared: Any, label: str
) -> Iterator[Result]:
    """The `Mapper` that runs everything in the calling thread."""
    return (work(item, *shared) for item in items)
