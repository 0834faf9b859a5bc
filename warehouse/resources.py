"""How many cores and how much memory a refresh may use."""

from dataclasses import dataclass, field

import psutil
from joblib import cpu_count

GB = 1_000_000_000
# Python, the Prefect server and the Arrow batches in flight need the rest.
DUCKDB_SHARE = 0.4
# With less than this for each thread, DuckDB's joins fail rather than spill.
DUCKDB_BYTES_PER_THREAD = 400_000_000
# To sort the profiles of a full-size table, before they are published as rows.
BYTES_PER_TABLE = 650_000_000
MIN_MEMORY, MAX_MEMORY = 2 * GB, 100_000 * GB
# At full size, what a fit's threads share (with the libraries), and what each needs besides.
SHARED_BYTES, BLOCK_BYTES = 2 * GB, GB // 2


@dataclass(frozen=True)
class Resources:
    threads: int = field(default_factory=cpu_count)
    memory: int | None = None
    """In bytes. By default 4 GB and half a GB a thread, within three quarters of the machine."""

    @property
    def budget(self) -> float:
        default = 4 * GB + self.threads * BLOCK_BYTES
        return self.memory or min(default, 0.75 * psutil.virtual_memory().total)

    @property
    def fit_threads(self) -> int:
        """As many blocks of a fit at once as the memory allows."""
        return max(1, min(self.threads, int((self.budget - SHARED_BYTES) // BLOCK_BYTES)))

    @property
    def duckdb_memory(self) -> int:
        return int(DUCKDB_SHARE * self.budget)

    @property
    def duckdb_threads(self) -> int:
        return max(1, min(self.threads, self.duckdb_memory // DUCKDB_BYTES_PER_THREAD))

    @property
    def publishing_memory(self) -> int:
        """Less than for a build, since it reads nothing twice and so gains nothing from a cache."""
        return max(int(0.7 * self.duckdb_memory), self.duckdb_threads * DUCKDB_BYTES_PER_THREAD)

    @property
    def tables_at_once(self) -> int:
        return max(1, min(self.duckdb_threads, self.publishing_memory // BYTES_PER_TABLE))


def resources(threads: int | None, memory: int | None) -> Resources:
    return Resources(threads or cpu_count(), memory)
