"""What a simulation is asked for, and the random streams that follow from it."""

import zlib
from dataclasses import dataclass

import numpy as np

from oncomart.warehouse.simulate.sizes import Sizes


@dataclass(frozen=True)
class Scenario:
    """Everything that decides the data. File formats are not here, so they cannot change it."""

    sizes: Sizes
    seed: int
    signal: bool
    signal_sector: str
    panels: bool = False

    def random(self, purpose: str) -> np.random.Generator:
        """A stream of its own per purpose, so that leaving out one part changes no other."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode())])


def numbered(template: str, count: int, start: int = 1) -> np.ndarray:
    """Names that count up, such as `numbered("T{:03d}", 2)` for T001 and T002."""
    return np.array([template.format(start + i) for i in range(count)], dtype=object)


def weighted_order(random: np.random.Generator, log_weights: np.ndarray) -> np.ndarray:
    """Indices in the order of a weighted draw without replacement."""
    return np.argsort(-(log_weights + random.gumbel(size=len(log_weights))))


def chosen(random: np.random.Generator, total: int, count: int) -> np.ndarray:
    """A mask over `total` items with exactly `count` set."""
    return random.permutation(total) < count
