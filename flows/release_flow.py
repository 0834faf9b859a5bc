"""The tasks of one refresh: read, transform, fit, and publish."""

import shutil
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from importlib.metadata import version

import pandas as pd
import pyarrow as pa

from oncomart.flows.build import Build
from oncomart.flows.cluster import on_dask
from oncomart.flows.fitting import SAVED_FILES
from oncomart.flows.inputs import Inputs
from oncomart.flows.journal import Journal
from oncomart.flows.orchestration import RunTask
from oncomart.flows.plan import plan, step_name
from oncomart.flows.workers import on_threads
from oncomart.warehouse.build.cache import StepCache
from oncomart.warehouse.build.project import parse_project
from oncomart.warehouse.digests import dbt_digest
from oncomart.warehouse.resources import Resources
from oncomart.warehouse.store.database import attach_release, close_release, copy_table
from oncomart.warehouse.store.history import earlier_tables
from oncomart.warehouse.store.home import DATABASE, Home, Release


class ReleaseFlow:
    def __init__(
        self, inputs: Inputs, release: Release, home: Home, limits: Resources, dask: str | None
    ) -> None:
        self.inputs, self.release, self.home = inputs, release, home
        self.limits, self.dask = limits, dask
        self.journal = Journal()
        self.cache = StepCache(home.cache, home.scratch)

    def prepare(self) -> None:
        """Work that needs no Prefect, and so can run while its server starts."""
        self.journal.begin("parse the dbt project")
        self.project = parse_project(self.cache.entry(f"dbt-{dbt_digest()}"))
        self.published = [node for node in self.project.nodes.values() if node.is_published]
        targets = [node.name for node in self.published]
        self.steps = plan(self.inputs.manifest, self.project.nodes, targets)
        self.journal.end()

    def run(self, run_task: RunTask) -> None:
        pa.set_cpu_count(self.limits.threads)
        threads = self.limits.fit_threads
        workers = on_dask(self.dask) if self.dask else nullcontext(on_threads(threads))
        with workers as mapper, self.journal.showing():
            build = Build(self.inputs, self.project, self.cache, self.limits, mapper, self.journal)
            tasks = {
                "describe the release": partial(self._describe, build),
                **{step_name(step): partial(build.run, step) for step in self.steps},
                "publish": partial(self._publish, build),
            }
            for number, (name, work) in enumerate(tasks.items(), 1):
                self.journal.prefix = f"[{number}/{len(tasks)}] "
                run_task(name, work)

    def _describe(self, build: Build) -> None:
        row = asdict(self.release) | {
            "built_at": datetime.fromisoformat(self.release.built_at).replace(tzinfo=None),
            "version": version("oncomart"),
            "settings": self.inputs.settings.model_dump_json(),
        }
        build.give("meta.release", pa.Table.from_pylist([row]))
        build.give_settings()
        for table, rows in earlier_tables(self.home, self.release.is_simulated):
            build.give(table, rows)

    def _publish(self, build: Build) -> None:
        draft = self.cache.draft()
        draft.chmod(self.home.folder.stat().st_mode)
        for folder in build.saved_folders:
            shutil.copytree(folder, draft / SAVED_FILES, dirs_exist_ok=True)
        steps = self.project.nodes["meta.steps"]
        tables = [node for node in self.published if node is not steps]
        with build.connect(node.name for node in tables) as connection:
            attach_release(connection, draft / DATABASE)
            for node in tables:
                self.journal.begin(f"publish {node.name}")
                self.journal.follow("copied", lambda: connection.query_progress() / 100)
                copy_table(connection, node, f"from build.{node.name}")
            self.journal.end()
            build.give(steps.name, pd.DataFrame(self.journal.costs))
            copy_table(connection, steps, build.table(steps.name).select)
            close_release(connection)
        previous = self.home.published()
        self.home.publish(replace(self.release, steps=sorted(self.cache.used)), draft)
        self.cache.evict(spared=set(previous.steps if previous else ()))
