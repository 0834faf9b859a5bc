"""No value that `--check` lets through is too large for a refresh."""

import pytest
from pydantic import BaseModel, ValidationError

from oncomart.flows.pipeline.settings import Settings
from tests.support import oncomart


def numbers(group, keys=()):
    for key in type(group).model_fields:
        value = getattr(group, key)
        if isinstance(value, BaseModel):
            yield from numbers(value, (*keys, key))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield (*keys, key)


@pytest.mark.parametrize("absurd", [10**10, -(10**10), 10**20, float("inf"), float("nan")])
def test_every_number_among_the_settings_has_bounds(absurd):
    accepted = []
    for keys in numbers(Settings()):
        given = str(absurd)
        for key in reversed(keys):
            given = {key: given}
        try:
            Settings.model_validate(given)
        except ValidationError:
            continue
        accepted.append(".".join(keys))
    assert ("genomes", "window_size") in numbers(Settings())
    assert accepted == []


def test_memory_has_bounds():
    done = oncomart("refresh", "none.yml", "--check", "--memory", "99999999999GB", status=2)
    assert "at most" in done.stderr
