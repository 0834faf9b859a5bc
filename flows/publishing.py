"""The last step of a refresh: the finished tables, copied into a file of their own."""

import shutil
from dataclasses import asdict, replace

import pyarrow as pa

from oncomart.flows.build import SAVED_FILES, Build, node_step
from oncomart.flows.stopping import last_chance_to_stop
from oncomart.flows.tasks import step
from oncomart.warehouse.build.database import RAN
from oncomart.warehouse.store.database import attach_release, close_release, copy_table
from oncomart.warehouse.store.stored import DATABASE

STEPS = "meta.steps"


@step("publish")
def publish(build: Build) -> None:
    home, database, journal = build.home, build.database, build.journal
    database.mark_up_to_date()
    for node in database.project.nodes.values():
        if node.resource_type != "unit_test" and not node.is_ephemeral and RAN not in node.tags:
            journal.reused(node_step(node))

    draft = build.draft()
    for entry in build.cache_entries:
        if (entry / SAVED_FILES).is_dir():
            shutil.copytree(entry / SAVED_FILES, draft / SAVED_FILES, dirs_exist_ok=True)
    tables = database.project.published
    steps = tables.pop(STEPS)
    with database.connect(tables) as connection:
        attach_release(connection, draft / DATABASE)
        for name, node in tables.items():
            journal.begin(f"publish {name}")
            journal.follow("copied", lambda: connection.query_progress() / 100)
            copy_table(connection, name, node)
        journal.end()
        costs = pa.Table.from_pylist([asdict(cost) for cost in journal.costs])
        connection.execute(f"create table {STEPS} as from build.{STEPS}")
        connection.from_arrow(costs.select(list(steps.columns))).insert_into(STEPS)
        copy_table(connection, STEPS, steps)
        close_release(connection)

    previous, used = home.published(), sorted({entry.name for entry in build.cache_entries})
    last_chance_to_stop()
    home.publish(replace(build.release, steps=used), draft)
    home.evict([*used, *(previous.steps if previous else ())])
