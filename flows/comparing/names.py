"""Finds the cell lines, lineages, diseases and drugs that a user means."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.lookup import LINE_NAMES, match_lines

MOST_NAMED = 5


def key(name: str) -> str:
    """What two spellings of a name share."""
    return re.sub(r"[\W_]", "", name).upper()


def spelled(typed: str, known: Iterable[str]) -> str | None:
    """The known name that was typed, perhaps in another case or without its punctuation."""
    alike = sorted(name for name in known if key(name) == key(typed))
    return typed if typed in alike else next(iter(alike), None)


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    by_key, wanted = {key(name): name for name in names}, key(typed)
    holding = [known for known in by_key if wanted and wanted in known]
    near = dict.fromkeys([*get_close_matches(wanted, by_key), *holding])
    return [by_key[known] for known in near][:MOST_NAMED]


def some(texts: Iterable[str], separator: str = ", ") -> str:
    texts = list(texts)
    more = f" and {len(texts) - MOST_NAMED} more" if len(texts) > MOST_NAMED else ""
    return separator.join(texts[:MOST_NAMED]) + more


def find_lines(models: pd.DataFrame, typed: Iterable[str]) -> list[str]:
    """Each name's line. Of several that share a name, the screened one is meant."""
    names = models.melt(value_vars=LINE_NAMES, ignore_index=False)["value"].dropna()
    matches = match_lines(models, typed := list(typed))
    chosen: list[str] = []
    problems: list[str] = []
    for name in typed:
        found = set(matches.get(name, ()))
        found = {line for line in found if models.at[line, "is_measured"]} or found
        if len(found) == 1:
            chosen += found
        elif found:
            problems.append(f"`{name}` can mean {' or '.join(sorted(found))}")
        else:
            near = ", ".join(nearest(name, names)) if len(problems) < MOST_NAMED else ""
            problems.append(f"there is no cell line `{name}`" + (near and f" (near: {near})"))
    if problems:
        raise OncomartError(some(problems, "; "))
    return chosen
