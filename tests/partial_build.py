"""The flow of a refresh, cut down to the steps that some tables need and run without a server."""

import sys
from contextlib import contextmanager, nullcontext
from functools import cache
from unittest import mock

from prefect import Flow, Task
from prefect.filesystems import LocalFileSystem
from prefect.results import ResultStore
from prefect.serializers import JSONSerializer

from oncomart.flows import refresh, release
from oncomart.flows.fitting import Fit
from oncomart.warehouse.build.database import BuildDatabase
from oncomart.warehouse.build.project import table_name


@cache
def all_fits():
    modules = [module for name, module in sys.modules.items() if ".flows.fits." in name]
    found = (value for module in modules for value in vars(module).values())
    return {fit.function: fit for fit in found if isinstance(fit, Fit)}


def _call_task(task, *arguments):
    if task.cache_key_fn is None:
        return task.fn(*arguments)
    storage = LocalFileSystem(basepath=str(task.result_storage))
    results, key = (
        ResultStore(result_storage=storage, serializer=JSONSerializer()),
        task.cache_key_fn(),
    )
    return results.exists(key) or results.write(task.fn(*arguments), key)


@contextmanager
def without_a_server():
    with (
        mock.patch.object(Task, "__call__", _call_task),
        mock.patch.object(Flow, "__call__", lambda flow, build: flow.fn(build)),
        mock.patch.object(release, "prefect_server", return_value=nullcontext(lambda: None)),
    ):
        yield


def ancestry(project, unique_ids, through_fits=False):
    found, waiting = set(), list(unique_ids)
    while waiting:
        if (node := waiting.pop()) in found:
            continue
        found.add(node)
        if node in project.nodes:
            waiting += project.nodes[node].depends_on_nodes
        elif through_fits:
            writers = project.writers(table_name(project.manifest.sources[node]))
            fits = [all_fits()[name] for name in writers if name in all_fits()]
            waiting += [project.tables[table].unique_id for fit in fits for table in fit.reads]
    return found


class PartialDatabase(BuildDatabase):
    """Builds only what `tables` need, and nothing that an earlier test left as it should be."""

    def __init__(self, project, limits, tables, built):
        super().__init__(project, limits)
        self.built = built
        self.wanted = ancestry(project, [project.tables[name].unique_id for name in tables], True)
        self.wanted |= {
            key
            for key, node in project.nodes.items()
            if node.resource_type == "test" and self.wanted >= set(node.depends_on_nodes)
        }

    def build(self, manifest, on_start):
        sources, stale = self.project.manifest.sources, {}
        for key in self.wanted - sources.keys():
            names = [
                table_name(sources[up]) for up in ancestry(self.project, [key]) & sources.keys()
            ]
            contents = {name: self._contents.get(name) for name in names}
            if all(contents.values()) and self.built.get(key) != contents:
                stale[key] = contents
                self.built.pop(key, None)
        for key, node in self.project.manifest.nodes.items():
            node.tags = ["stale"] if key in stale else []
        self.run(manifest, on_start, ["tag:stale"] if stale else [], ["resource_type:unit_test"])
        self.built |= stale


def run_partly(build):
    database, call = build.database, Fit.__call__

    def call_if_wanted(fit, build):
        sources = (database.project.sources[name] for name in build.written_by(fit.function))
        if any(source.unique_id in database.wanted for source in sources):
            call(fit, build)
        build.finished(fit.function)

    with (
        without_a_server(),
        mock.patch.object(Fit, "__call__", call_if_wanted),
        mock.patch.object(refresh, "publish"),
    ):
        refresh.refresh(build)
