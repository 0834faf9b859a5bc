"""The last step of a refresh: the finished tables, copied into a file of their own."""

import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from oncomart.flows.fits.fitting import SAVED_FILES
from oncomart.flows.fits.subtypes.tumours import READING, Reading
from oncomart.flows.pipeline.build import Build, node_step
from oncomart.flows.pipeline.kept_tables import start_from_published
from oncomart.flows.runtime.journal import Journal
from oncomart.flows.runtime.stopping import last_chance_to_stop
from oncomart.flows.runtime.tasks import step
from oncomart.warehouse.build.database import TRACK_PROGRESS
from oncomart.warehouse.store.database import (
    attach_release,
    close_release,
    copy_table,
    copy_views,
    stays_a_view,
)
from oncomart.warehouse.store.stored import DATABASE

STEPS = "meta.steps"


@step("publish")
def publish(build: Build) -> None:
    home, database, journal = build.home, build.database, build.journal
    for key in sorted(database.selection.wanted & database.project.derived - database.ran):
        if not (node := database.project.nodes[key]).is_ephemeral:
            journal.reused(node_step(node))

    draft = build.draft()
    for entry in build.cache_entries:
        if (entry / SAVED_FILES).is_dir():
            shutil.copytree(entry / SAVED_FILES, draft / SAVED_FILES, dirs_exist_ok=True)
    for file in build.inputs.manifest.files_of("genomes.reference"):
        _note_reference(draft / SAVED_FILES / READING, file.path)
    journal.begin("publish the tables")
    stored = database.project.stored
    views = {name: node for name, node in stored.items() if stays_a_view(node)}
    kept = start_from_published(build, draft) - {STEPS, *views}
    tables = {name: node for name, node in stored.items() if name not in {*kept, *views}}
    steps = tables.pop(STEPS)
    with database.connect(tables) as connection:
        connection.execute(f"set memory_limit = '{database.limits.publishing_memory}B'")
        attach_release(connection, draft / DATABASE, [*tables, *views, STEPS], kept)
        _copy_tables(connection, tables, database.limits.tables_at_once, journal)
        copy_views(connection, views.values(), build.release.release_id)
        costs = pa.Table.from_pylist([asdict(cost) for cost in journal.costs])
        connection.execute(f"create table {STEPS} as from build.{STEPS}")
        connection.from_arrow(costs.select(list(steps.columns))).insert_into(STEPS)
        copy_table(connection, STEPS, steps)
        close_release(connection)

    previous, used = home.published(), sorted({entry.name for entry in build.cache_entries})
    last_chance_to_stop()
    home.publish(replace(build.release, steps=used), draft)
    home.evict([*used, *(previous.steps if previous else ())])


def _note_reference(saved: Path, fasta: Path) -> None:
    """Tells `classify` where the reference genome is now."""
    reading = Reading.model_validate_json(saved.read_bytes())
    reading.reference = str(fasta.resolve())
    saved.write_text(reading.model_dump_json(indent=1), encoding="utf-8")


def _copy_tables(
    connection: duckdb.DuckDBPyConnection, tables: Mapping[str, Any], threads: int, journal: Journal
) -> None:
    """Several at once, the views first: DuckDB unnests each of those big ones on a single core."""
    names = sorted(tables, key=lambda name: tables[name].config.get("materialized") != "view")
    cursors = [connection.cursor().execute(TRACK_PROGRESS) for _ in names]
    pool = ThreadPoolExecutor(threads)
    try:
        copies = [
            pool.submit(copy_table, cursor, name, tables[name])
            for cursor, name in zip(cursors, names, strict=True)
        ]
        for name, cursor, copy in zip(names, cursors, copies, strict=True):
            journal.follow(name, partial(_share_done, cursor))
            copy.result()
    finally:
        journal.end()
        pool.shutdown(wait=False, cancel_futures=True)
        for cursor in cursors:
            cursor.interrupt()
        pool.shutdown()
        for cursor in cursors:
            cursor.close()


def _share_done(cursor: duckdb.DuckDBPyConnection) -> float:
    return cursor.query_progress() / 100
