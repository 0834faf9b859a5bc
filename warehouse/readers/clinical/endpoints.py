"""Which columns of a clinical table hold survival, told from its header and its options."""

import re
from dataclasses import dataclass

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.clinical.columns import Headers, column_key
from oncomart.warehouse.readers.genomes.samples import NO_COLUMN
from oncomart.warehouse.readers.role import Options, texts

SURVIVAL_OPTIONS: Options = texts("time", "event", "unit", "endpoint") | {"event_values": "list"}
MONTHS_PER_UNIT = {"days": 12 / 365.25, "weeks": 12 * 7 / 365.25, "months": 1.0, "years": 12.0}
OVERALL = "OS"
# How the headers of an endpoint begin.
ENDPOINTS = {
    **{name: name.upper() for name in ("os", "dss", "dfs", "dfi", "pfs", "pfi", "rfs", "efs")},
    **{name: name.upper() for name in ("mfs", "dmfs", "css", "ttp")},
    **dict.fromkeys(("overallsurvival", "survival"), OVERALL),
    "diseasefree": "DFS",
    "diseasefreesurvival": "DFS",
    "progressionfreesurvival": "PFS",
    "relapsefreestatus": "RFS",
}
VITAL_STATUS = ("vital_status", "donor_vital_status")
DAYS_TO_DEATH = ("days_to_death", "death_days_to", "donor_survival_time")
DAYS_FOLLOWED = ("days_to_last_follow_up", "last_contact_days_to")
DAYS_FOLLOWED_AT_ICGC = "donor_interval_of_last_followup"
_UNIT = "(day|week|month|year)s?"
_TIME = re.compile(rf"({'|'.join(ENDPOINTS)})(time|(?:time)?(?:in)?{_UNIT})")


@dataclass(frozen=True)
class Endpoint:
    name: str
    time: str
    event: str
    unit: str | None
    """None if neither the header nor an option says."""
    time_of_death: str | None = None
    """GDC's column of the dead patients' times. `time` is then that of the living."""
    event_values: tuple[str, ...] = ()


def find_endpoints(headers: Headers) -> list[Endpoint]:
    """Those that are recognised, and the one that the options name."""
    file = headers.file
    unit = file.options.get("unit")
    if unit not in (None, *MONTHS_PER_UNIT):
        problem = f"the option `unit` is {unit!r}. {suggestion(str(unit), MONTHS_PER_UNIT)}"
        raise InputError(file.path, problem)
    if file.options.get("time") == NO_COLUMN:
        return []
    found = {endpoint.name: endpoint for endpoint in reversed(_paired_columns(headers, unit))}
    if OVERALL not in found and (overall := _by_vital_status(headers)):
        found[OVERALL] = overall
    if {"time", "event", "event_values", "endpoint"} & file.options.keys():
        named = _named(headers, unit)
        found = {name: other for name, other in found.items() if other.time != named.time}
        found[named.name] = named
    return sorted(found.values(), key=lambda endpoint: endpoint.name)


def _unit_of(header: str) -> str | None:
    unit = re.search(_UNIT, header.lower())
    return f"{unit[1]}s" if unit else None


def _paired_columns(headers: Headers, unit: str | None) -> list[Endpoint]:
    """cBioPortal's `OS_MONTHS` with `OS_STATUS`, TCGA-CDR's `OS.time` with `OS`, and the like."""
    endpoints = []
    for time in headers.names:
        if parts := _TIME.fullmatch(column_key(time)):
            start, name = parts[1], ENDPOINTS[parts[1]]
            events = [f"{start}{end}" for end in ("status", "event", "", "censor", "censored")]
            if event := headers.first_of([*events, *(VITAL_STATUS if name == OVERALL else ())]):
                endpoints.append(Endpoint(name, time, event, _unit_of(time) or unit))
    return endpoints


def _by_vital_status(headers: Headers) -> Endpoint | None:
    """GDC's and ICGC's three columns, or maftools' two."""
    followed = headers.first_of([*DAYS_FOLLOWED, DAYS_FOLLOWED_AT_ICGC])
    death = headers.first_of(DAYS_TO_DEATH)
    # Beside a vital status, the last follow-up of a dead patient need not be the day of death.
    event = headers.first_of(["Overall_Survival_Status", *(VITAL_STATUS if death else ())])
    return Endpoint(OVERALL, followed, event, "days", death) if followed and event else None


def _named(headers: Headers, unit: str | None) -> Endpoint:
    options = headers.file.options
    time, event = headers.chosen("time"), headers.chosen("event")
    if not time or not event:
        problem = "name both columns of the endpoint, with the options `time` and `event`."
        raise InputError(headers.file.path, problem)
    parts = _TIME.fullmatch(column_key(time))
    name = options.get("endpoint", ENDPOINTS[parts[1]] if parts else OVERALL)
    values = tuple(map(str, options.get("event_values", ())))
    return Endpoint(name, time, event, unit or _unit_of(time), event_values=values)
