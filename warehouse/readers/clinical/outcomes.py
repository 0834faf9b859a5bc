"""Reads each endpoint's times and events, and checks their unit and their coding."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.clinical.columns import Headers, numbers, warn
from oncomart.warehouse.readers.clinical.endpoints import (
    MONTHS_PER_UNIT,
    OVERALL,
    VITAL_STATUS,
    Endpoint,
)
from oncomart.warehouse.readers.tables.kinds import NO_VALUES

# No cohort has been followed for 50 years, so a longer time is in a smaller unit.
MAX_MONTHS = 600
# Few cohorts end within half a year, so a shorter one may be in a larger unit.
SHORT_MONTHS = 6
# Most tables lack a few times. This share of the events, or of the censored, can bend a curve.
MAX_UNTIMED = 0.05
_YES_OR_NO = {"1": True, "yes": True, "true": True, "0": False, "no": False, "false": False}
_EVENTS = r"dead|deceased|died|death|expired|dod|event|recurred|recurrence|relapsed?|progressed"
_EVENTS += r"|progression|recurred progressed|(dead|died|deceased) (of disease|with tumou?r)"
_CENSORED = r"(alive|living)( (with|without|disease).*)?|censored|awd|ned|lost (to|at) follow ?up"
_CENSORED += r"|(disease|progression|recurrence|relapse|event) ?free|no event|not? recurre(d|nce)"
# A death of any cause is an event of overall survival alone.
_OTHER_DEATHS = r"doc|(dead|died|deceased) (of other causes?|tumou?r free)"
# A patient who lives with disease may have relapsed, which only these endpoints ignore.
_WITH_DISEASE = r"awd|(alive|living) with (disease|tumou?r|recurrence)"
_OF_DEATH = (OVERALL, "DSS", "CSS")
# In a column of such a name, 1 may well mean that there was no event.
_INVERTED = re.compile(r"cens|cnsr|alive|living", re.IGNORECASE)
_LIKE_SURVIVAL = re.compile(r"surviv|futime|^(os|pfs|dfs)([ ._]|$)|days.to.death", re.IGNORECASE)
_NAME_THEM = "Give the options `time`, `event` and `event_values`, the values that mean an event"

UNUSED = "a column may hold survival, but no endpoint was found. Give the options `time`, `event`"
UNTIMED = "many patients have a status but no time. They are left out, which can bias survival"
NEGATIVE = "patients have a negative time, and are left out of survival"
SHORT = f"the longest follow-up is under {SHORT_MONTHS} months. Check the option `unit`"


def read_outcomes(
    headers: Headers,
    endpoints: Sequence[Endpoint],
    cells: pd.DataFrame,
    names: pd.Series,
    sink: Sink,
) -> Iterator[pd.DataFrame]:
    """For each endpoint, the rows that have both a time and a status."""
    file = headers.file
    hints = list(filter(_LIKE_SURVIVAL.search, headers.names))
    if hints and not endpoints and "time" not in file.options:
        warn(sink, file, hints[0], UNUSED)
    for endpoint in endpoints:
        has_event = _events(file, endpoint, cells[endpoint.event])
        if endpoint.name == OVERALL and (vital := headers.first_of(VITAL_STATUS)):
            _check_against(file, endpoint, has_event, cells[vital])
        times = _times(file, cells[endpoint.time])
        if endpoint.time_of_death:
            times = times.mask(has_event.fillna(False), _times(file, cells[endpoint.time_of_death]))
        if (times < 0).any():
            warn(sink, file, endpoint.time, NEGATIVE)
        is_whole = times.notna() & has_event.notna()
        is_lost = ~names.isin(names[is_whole])
        if (is_lost.groupby(has_event).mean() > MAX_UNTIMED).any():
            warn(sink, file, endpoint.time, UNTIMED)
        times = times[is_whole & (times >= 0)]
        if len(times):
            months = _months(file, endpoint, times, names)
            if months.max() < SHORT_MONTHS:
                warn(sink, file, endpoint.time, SHORT)
            columns = {"endpoint": endpoint.name, "months": months, "has_event": has_event}
            yield pd.DataFrame(columns, months.index)


def _words(cells: pd.Series) -> pd.Series:
    """In lower case, with NULL for `unknown` and the like."""
    words = cells.astype("string").str.lower().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    return words.mask(words.isin(NO_VALUES))


def _times(file: InputFile, cells: pd.Series) -> pd.Series:
    times, words = numbers(cells), _words(cells)
    # R writes the longest of no times as -Inf.
    is_fault = times.isna() & words.notna() & ~words.isin(["-inf"])
    if is_fault.any():
        line = int(is_fault.idxmax())
        problem = f"{cells.name!r} is {str(cells[line])!r}, which is no length of time."
        raise InputError(file.path, problem, line)
    return times


def _months(file: InputFile, endpoint: Endpoint, times: pd.Series, names: pd.Series) -> pd.Series:
    unit, longest = endpoint.unit, times.max()
    if unit is None:
        # TCGA counts in days, and so must a table whose times are too long for months.
        is_tcga = names.str.startswith("TCGA").all()
        if (times % 1).any() or not (is_tcga or longest > MAX_MONTHS):
            problem = f"{endpoint.time!r} does not say its unit. Give the option `unit`"
            raise InputError(file.path, f"{problem}: {', '.join(MONTHS_PER_UNIT)}.")
        unit = "days"
    if longest * MONTHS_PER_UNIT[unit] > MAX_MONTHS:
        problem = (
            f"{endpoint.time!r} is {longest:g} {unit}, which is over {MAX_MONTHS // 12} years. "
            "Mend the cell, or give the options `time`, `event` and `unit`."
        )
        raise InputError(file.path, problem, int(times.idxmax()))
    return times * MONTHS_PER_UNIT[unit]


def _meaning(word: str, endpoint: str) -> bool | None:
    """Whether a status in words is an event. None if it is not known."""
    word = " ".join(re.findall(r"[a-z]+", word))
    if endpoint not in _OF_DEATH and re.fullmatch(_WITH_DISEASE, word):
        return None
    if re.fullmatch(_EVENTS, word) or (endpoint == OVERALL and re.fullmatch(_OTHER_DEATHS, word)):
        return True
    return False if re.fullmatch(_CENSORED, word) else None


def _events(file: InputFile, endpoint: Endpoint, cells: pd.Series) -> pd.Series:
    words = _words(cells)
    found = sorted(words.dropna().unique())
    if endpoint.event_values:
        given = set(_words(pd.Series(endpoint.event_values)).dropna())
        if absent := sorted(given - set(found)):
            problem = f"`event_values` has {absent[0]!r}, but {endpoint.event!r} holds only"
            raise InputError(file.path, f"{problem} {', '.join(found[:10])}.")
        return words.isin(given).astype("boolean").mask(words.isna())
    meanings = {}
    for word in found:
        # cBioPortal writes `1:DECEASED`.
        code, _, label = word.partition(":")
        by_code = _YES_OR_NO.get(code)
        by_label = _meaning(label or code, endpoint.name)
        if not label and _INVERTED.search(endpoint.event):
            by_code = None
        said = {by_code, by_label} - {None}
        if len(said) != 1:
            problem = f"it is not clear whether {word!r} in {endpoint.event!r} is an event."
            line = int(words.index[words.isin([word])][0])
            raise InputError(file.path, f"{problem} {_NAME_THEM}.", line)
        meanings[word] = said.pop()
    return words.map(meanings).astype("boolean")


def _check_against(
    file: InputFile, endpoint: Endpoint, has_event: pd.Series, vital_status: pd.Series
) -> None:
    is_dead = _words(vital_status).map(lambda word: _meaning(word, OVERALL), na_action="ignore")
    differs = (has_event != is_dead.astype("boolean")).dropna()
    if 2 * differs.sum() > len(differs):
        problem = f"the events in {endpoint.event!r} are mostly alive in {vital_status.name!r}."
        raise InputError(file.path, f"{problem} {_NAME_THEM}.")
