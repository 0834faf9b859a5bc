"""The profiles and cell lines that every fit of the `screens` section starts from."""

import numpy as np
import pandas as pd

from oncomart.flows.fitting import Fitting
from oncomart.ml.common import TooLittleDataError

PROFILES = "staging.effect_profiles"
LINES = ("staging.model_axis", "core.models")


def primary_profiles(fitting: Fitting) -> tuple[list[str], np.ndarray]:
    """The screened genes in order, and their effects (genes x the lines of the model axis)."""
    genes, profiles = fitting.matrix(PROFILES, "effects", ("gene_id",), "dataset = 'primary'")
    if genes.empty:
        raise TooLittleDataError("the gene effects hold no gene")
    return genes["gene_id"].tolist(), profiles


def screened_lines(fitting: Fitting) -> pd.DataFrame:
    """The `lineage` and `patient` of each line of the model axis. An unknown patient is its own."""
    return fitting.frame(
        "select lineage, coalesce(patient_id, model_id) as patient "
        "from staging.model_axis left join core.models using (model_id) order by position"
    )
