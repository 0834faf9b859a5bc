"""Stands in for Prefect's server, which takes seconds to start and can start once in a process."""

from contextlib import contextmanager, nullcontext
from unittest import mock

from prefect import Flow, Task
from prefect.filesystems import LocalFileSystem
from prefect.results import ResultStore
from prefect.serializers import JSONSerializer

from oncomart.flows.pipeline import release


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
