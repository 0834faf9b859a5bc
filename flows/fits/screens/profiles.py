"""The profiles and cell lines that every fit of the `screens` section starts from."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.ml.common import TooLittleDataError

EFFECTS = "intermediate.effect_profiles"
OMICS, CONTEXTS = "features.omics_profiles", "features.context_profiles"


def measured_profiles(fitting: Fitting) -> tuple[list[str], np.ndarray]:
    """The screened genes in order, and their effects (genes x the lines of the model axis)."""
    genes, profiles = fitting.matrix(EFFECTS, "effects", ("gene_id",), "dataset = 'primary'")
    if genes.empty:
        raise TooLittleDataError("the gene effects hold no gene")
    return genes["gene_id"].tolist(), profiles


def primary_profiles(fitting: Fitting) -> tuple[list[str], np.ndarray]:
    """The same, without the failed screens and the copies of lines."""
    gene_ids, profiles = measured_profiles(fitting)
    return gene_ids, without_unused_lines(fitting, profiles)


def without_unused_lines(fitting: Fitting, profiles: np.ndarray) -> np.ndarray:
    if len(profiles):
        profiles[:, ~screened_lines(fitting)["is_used"].to_numpy(bool)] = np.nan
    return profiles


def screened_lines(fitting: Fitting) -> pd.DataFrame:
    """Each line of the model axis. An unknown `patient` is the line's own."""
    return fitting.frame("""
        select model_id, lineage, disease, coalesce(patient_id, model_id) as patient,
            model_id not in (select model_id from results.unused_lines) as is_used
        from intermediate.model_axis left join core.models using (model_id) order by position
    """)


def line_features(fitting: Fitting, where: str) -> tuple[pd.DataFrame, list[np.ndarray]]:
    """The `kind`, `source` and `feature_gene_id` of the rows of the omics, then of the contexts."""
    omics_labels, omics = fitting.matrix(OMICS, "measurements", ("kind", "source", "gene_id"))
    context_labels, contexts = fitting.matrix(CONTEXTS, "measurements", ("kind", "source"), where)
    labels = pd.concat([omics_labels, context_labels], ignore_index=True)
    if labels.empty:
        raise TooLittleDataError("the release has no omics or lineages of its cell lines")
    matrices = [matrix for matrix in (omics, contexts) if len(matrix)]
    return labels.rename(columns={"gene_id": "feature_gene_id"}), matrices
