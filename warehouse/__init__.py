"""Files in, releases out: the manifest, readers, release store, simulation and reports."""

from pathlib import Path

import duckdb

from oncomart.warehouse.store.home import Home


def connect(home: Path | str | None = None) -> duckdb.DuckDBPyConnection:
    """The published release, read-only. The connection stays on it through later refreshes."""
    return Home(home).connect(sealed=False)
