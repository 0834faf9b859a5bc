"""One release as a home stores it: its record, its database, and whether they are whole."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from oncomart.warehouse.digests import file_sha256
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.store import seal
from oncomart.warehouse.store.tables import published_tables

FORMAT_VERSION = 3
DATABASE, RECORD = "warehouse.duckdb", "release.json"


@dataclass(frozen=True)
class Release:
    release_id: str
    name: str
    built_at: str
    """ISO 8601, in UTC."""
    number: int
    """Counts up with each release of the home, whatever the clock does."""
    is_simulated: bool
    inputs: str
    """A fingerprint of the manifest and its files."""
    program: str
    """A fingerprint of the code."""
    steps: list[str]
    """The cache entries that it was built from."""
    format_version: int = FORMAT_VERSION


def read_release(folder: Path) -> Release | None:
    """None if its record is damaged."""
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise OncomartError(f"{folder} was built by a newer oncomart. Upgrade to use it")
        release = Release(**fields)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None
    with suppress(FileNotFoundError, ValueError, KeyError):
        if seal.sealed(folder)[RECORD] != file_sha256(folder / RECORD):
            return None
    return release if release.release_id == folder.name else None


def release_damage(folder: Path) -> str | None:
    release = read_release(folder)
    if release is None:
        return f"{RECORD} is missing, or not as it was written"
    if release.format_version > 1 or (folder / seal.SEAL).exists():
        return seal.damage(folder)
    # Format 1 has no checksums of ours, but DuckDB checks its own on each block that it reads.
    try:
        with open_database(folder / DATABASE) as connection:
            for table in published_tables(connection):
                connection.sql(f"select max(hash(line)) from ({table.select}) as line").fetchall()
    except duckdb.Error:
        return f"{DATABASE} cannot be read"
    return None


def described(database: Path, column: str) -> object:
    """A column of `meta.release`, or None if the file is no release that can be read."""
    with suppress(duckdb.Error), open_database(database) as connection:
        return connection.sql(f"select {column} from meta.release").fetchall()[0][0]
    return None


def open_database(path: Path) -> duckdb.DuckDBPyConnection:
    """A private read-only connection, whatever else in this process has the file open."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute(f"attach {literal(path)} as warehouse (read_only); use warehouse")
    return connection
