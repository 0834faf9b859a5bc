"""The tests of each subtype's drivers against each other and against survival."""

import pandas as pd

from oncomart.flows.fits.clinical.tumours import read_tumours
from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.clinical.drivers import co_occurrence, subtypes_of, survival, survival_curves


def associate_drivers(fitting: Fitting) -> None:
    drivers, outcomes = fitting.frame("scores.altered_drivers"), fitting.frame("core.outcomes")
    subtypes = subtypes_of(read_tumours(fitting.frame), drivers, outcomes)
    hazards = survival(subtypes, fitting.map)
    tables: dict[str, list[pd.DataFrame]] = {
        "results.driver_pairs": [co_occurrence(subtypes, fitting.map)],
        "results.driver_hazards": [hazards],
        "results.group_curves": list(survival_curves(subtypes, hazards)),
    }
    for table, parts in tables.items():
        for rows in filter(len, parts):
            fitting.write(table, rows)
