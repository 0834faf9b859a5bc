"""Prefect tasks that tell the server what they are and how they ended, and nothing of the data."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from prefect import Task
from prefect.cache_policies import NO_CACHE

from oncomart.flows.runtime.stopping import check_for_stop, stoppable
from oncomart.warehouse.errors import OncomartError

FLOW_NAME = "oncomart refresh"
UNCACHED = {"cache_policy": NO_CACHE, "persist_result": False}


class StepFailedError(Exception):
    """What Prefect is told of a failure. The user is shown `error`."""

    error: Exception


def discreet(what: str, error: Exception) -> StepFailedError:
    """A message can quote a patient's sample, so only a server on this machine is given it."""
    host = urlsplit(os.environ.get("PREFECT_API_URL", "")).hostname
    is_worded = host in ("127.0.0.1", "localhost", "::1") and isinstance(error, OncomartError)
    told = StepFailedError(f"{what} failed: {error if is_worded else 'see the output of oncomart'}")
    told.error = error
    return told


def step(name: str, **caching: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """As Prefect's `task`."""

    def as_task(work: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(work)
        def guarded(*arguments: Any, **keywords: Any) -> Any:
            try:
                # A flow puts a handler of Prefect's own on SIGTERM.
                with stoppable():
                    check_for_stop()
                    return work(*arguments, **keywords)
            except StepFailedError:
                raise
            except Exception as error:
                failure = discreet(name, error)
            # Raised out here, so that the traceback that Prefect logs does not quote the cause.
            raise failure

        return Task(guarded, name=name, task_run_name=lambda: name, **(caching or UNCACHED))

    return as_task
