"""Copies the published tables out as `FOLDER/<schema>/<table>.parquet`."""

import json
import shutil
import stat
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from oncomart.warehouse.disk import sync
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.quoting import literal
from oncomart.warehouse.store.access import PRIVATE_FILE, PRIVATE_FOLDER, make_private
from oncomart.warehouse.store.cells import dictionary_batches, is_stored_as_cells
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.tables import PublishedTable, published_tables

LOCK, STAGING = ".oncomart-export.lock", ".oncomart-export"
# Removed first and put in place last, so an export that has this file is whole.
LAST = "meta.release"
TABLE_KEY = "oncomart.table"
GROUP_ROWS = 245_760


def export_parquet(
    home: Home, folder: Path, on_table: Callable[[str], None] = lambda name: None
) -> list[Path]:
    """Replaces an earlier export in `folder`, leaves all other files alone, and lists the new."""
    with home.connect(sealed=False) as connection:
        make_private(folder)
        try:
            with FileLock(folder / LOCK, blocking=False):
                return _export(connection, folder, on_table)
        except Timeout as busy:
            raise OncomartError(
                f"another export is writing to {folder}. Wait for it to finish"
            ) from busy


def _export(
    connection: duckdb.DuckDBPyConnection, folder: Path, on_table: Callable[[str], None]
) -> list[Path]:
    tables = sorted(published_tables(connection), key=lambda table: str(table) == LAST)
    targets = [folder / table.schema / f"{table.name}.parquet" for table in tables]
    earlier = [path for path in folder.glob("*/*.parquet") if _is_exported(path)]
    for target in targets:
        if (target.exists() or target.is_symlink()) and target not in earlier:
            raise OncomartError(
                f"{target} is in the way, and no export wrote it. Move it, or choose another folder"
            )
    staging = folder / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(PRIVATE_FOLDER)
    # An export that replaces another is as open as its owner had made that one.
    mode = min((stat.S_IMODE(path.stat().st_mode) for path in earlier), default=PRIVATE_FILE)
    try:
        for table in tables:
            on_table(str(table))
            _write(connection, table, staging / str(table))
            (staging / str(table)).chmod(mode)
        for target in targets:
            target.parent.mkdir(mode | (mode & 0o444) >> 2, exist_ok=True)
        # Every old file goes before a new one comes: whenever this stops, no two releases mix.
        for path in sorted(earlier, key=lambda path: _table_at(path) != LAST):
            path.unlink()
        for table, target in zip(tables, targets, strict=True):
            (staging / str(table)).rename(target)
        for schema in {target.parent for target in targets}:
            sync(schema)
    finally:
        shutil.rmtree(staging)
    return targets


def _write(connection: duckdb.DuckDBPyConnection, table: PublishedTable, path: Path) -> None:
    metadata = {
        TABLE_KEY: str(table),
        "description": table.description or "",
        "column_descriptions": json.dumps({c.name: c.description for c in table.columns}),
    }
    batches = dictionary_batches(connection, table, GROUP_ROWS) if is_stored_as_cells(table) else ()
    if not _write_batches(batches, path, metadata):
        pairs = ", ".join(f"{literal(key)}: {literal(value)}" for key, value in metadata.items())
        connection.execute(f"""
            copy ({table.select}) to {literal(path.absolute())}
            (format parquet, compression zstd, kv_metadata {{{pairs}}})
        """)
    sync(path)


def _write_batches(batches: Iterable[pa.Table], path: Path, metadata: dict[str, str]) -> bool:
    """False if there are none. Arrow writes a dictionary's indices, where DuckDB hashes text."""
    if (first := next(batches := iter(batches), None)) is None:
        return False
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file,
            first.schema,
            compression="zstd",
            use_dictionary=[f.name for f in first.schema if pa.types.is_dictionary(f.type)],
            write_batch_size=GROUP_ROWS,
            # Else pandas would read the text as categories.
            store_schema=False,
        ) as writer,
    ):
        writer.add_key_value_metadata(metadata)
        for batch in chain([first], batches):
            writer.write_table(batch)
    return True


def _table_at(path: Path) -> str:
    return f"{path.parent.name}.{path.stem}"


def _is_exported(path: Path) -> bool:
    """Each file names its own table, so a user's copy under another name is not ours."""
    try:
        with path.open("rb") as file:
            metadata = pq.read_metadata(file).metadata or {}
    except (OSError, pa.ArrowInvalid):
        return False
    return not path.is_symlink() and metadata.get(TABLE_KEY.encode()) == _table_at(path).encode()
