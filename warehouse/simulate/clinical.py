"""Invented patients, a driver that shortens their lives, and a fusion that excludes a driver."""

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
    output: Output, scenario: Scenario, drivers: pd.DataFrame, mutated: pd.DataFrame
) -> dict[str, Any]:
    """As cBioPortal's table of patients. `mutated` says which donor has which driver mutated."""
    random, size = scenario.random("clinical"), len(mutated)
    harmful = drivers[drivers.role != "oncogene"].head(1)
    ages = random.normal(MEAN_AGE, 11, size).clip(18, 90).round().astype(int)
    hazards = HAZARD_RATIO ** mutated[harmful.index].sum(axis=1).to_numpy()
    lives = random.exponential(MEAN_MONTHS / hazards / HAZARD_PER_YEAR_OF_AGE ** (ages - MEAN_AGE))
    follow_ups = random.uniform(6, LONGEST_FOLLOW_UP, size)
    patients = {
        "PATIENT_ID": mutated.index,
        "AGE": ages,
        "SEX": random.choice(["Female", "Male"], size),
        "STAGE": random.choice(["I", "II", "III", "[Not Available]"], size, p=[0.3] * 3 + [0.1]),
        "OS_MONTHS": np.minimum(lives, follow_ups).round(2),
        "OS_STATUS": np.where(lives <= follow_ups, "1:DECEASED", "0:LIVING"),
    }
    output.frame("truth/survival.csv", harmful[["symbol"]].assign(hazard_ratio=HAZARD_RATIO))
    return {"clinical": [output.frame("genomes/clinical.tsv", patients)]}


def exclusive_fusions(
    output: Output,
    scenario: Scenario,
    genes: pd.DataFrame,
    drivers: pd.DataFrame,
    mutated: pd.DataFrame,
) -> dict[str, tuple[int, int]]:
    """The donors who have one fusion in place of an oncogene's mutation, with its two genes."""
    random = scenario.random("exclusive fusion")
    oncogene = drivers[drivers.role == "oncogene"].head(1)
    head, tail = partners = random.choice(np.flatnonzero(~genes.is_cancer_gene), 2, replace=False)
    others = pd.DataFrame({"other_symbol": genes.symbol.to_numpy()[partners]})
    output.frame("truth/exclusive_pairs.csv", oncogene[["symbol"]].merge(others, how="cross"))
    is_fused = (random.random(len(mutated)) < FUSED_SHARE) & ~mutated[oncogene.index].all(axis=1)
    return dict.fromkeys(mutated.index[is_fused], (head, tail))
