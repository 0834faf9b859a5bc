"""Invented patients, a driver that shortens their lives, and a fusion that excludes a driver."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario

HAZARD_RATIO, HAZARD_PER_YEAR_OF_AGE = 4.0, 1.03
MEAN_AGE, MEAN_MONTHS, LONGEST_FOLLOW_UP = 60, 50, 120
# The share of the donors without the oncogene's mutation who have the fusion instead.
FUSED_SHARE = 0.7


def write_clinical(
    output: Output,
    scenario: Scenario,
    samples: pd.DataFrame,
    mutated: Mapping[str, set[str]],
    suppressor: str | None,
) -> dict[str, Any]:
    """As cBioPortal's table of patients. `mutated` holds each sample's mutated drivers."""
    random = scenario.random("clinical")
    is_mutated = _has(samples, mutated, suppressor)
    size = len(is_mutated)
    ages = random.normal(MEAN_AGE, 11, size).clip(18, 90).round().astype(int)
    hazards = HAZARD_RATIO ** is_mutated.to_numpy() * HAZARD_PER_YEAR_OF_AGE ** (ages - MEAN_AGE)
    lives = random.exponential(MEAN_MONTHS / hazards)
    follow_ups = random.uniform(6, LONGEST_FOLLOW_UP, size)
    patients = {
        "PATIENT_ID": is_mutated.index,
        "AGE": ages,
        "SEX": random.choice(["Female", "Male"], size),
        "STAGE": random.choice(["I", "II", "III", "[Not Available]"], size, p=[0.3] * 3 + [0.1]),
        "OS_MONTHS": np.minimum(lives, follow_ups).round(2),
        "OS_STATUS": np.where(lives <= follow_ups, "1:DECEASED", "0:LIVING"),
    }
    truth = pd.DataFrame({"symbol": [suppressor], "endpoint": "OS", "hazard_ratio": HAZARD_RATIO})
    output.frame("truth/survival.csv", truth.dropna())
    return {"clinical": [output.frame("genomes/clinical.tsv", patients)]}


def exclusive_fusion(
    output: Output,
    scenario: Scenario,
    samples: pd.DataFrame,
    mutated: Mapping[str, set[str]],
    oncogene: str | None,
    partners: tuple[str, str],
) -> dict[str, tuple[str, str]]:
    """The donors who have a fusion of `partners`. None of them has the oncogene mutated."""
    is_mutated = _has(samples, mutated, oncogene)
    is_fused = scenario.random("exclusive fusion").random(len(is_mutated)) < FUSED_SHARE
    truth = pd.DataFrame({"symbol": oncogene, "other_symbol": partners})
    output.frame("truth/exclusive_pairs.csv", truth.dropna())
    return dict.fromkeys(is_mutated.index[is_fused & ~is_mutated & bool(oncogene)], partners)


def _has(samples: pd.DataFrame, mutated: Mapping[str, set[str]], symbol: str | None) -> pd.Series:
    is_mutated = samples.sample_id.map(lambda sample: symbol in mutated[sample])
    return is_mutated.groupby(samples.donor_id).any()
