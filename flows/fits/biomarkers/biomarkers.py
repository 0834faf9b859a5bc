"""The features of cell lines that go with their need for each gene."""

import numpy as np
import pandas as pd

from oncomart.flows.fits.fitting import Fitting
from oncomart.flows.fits.screens.profiles import (
    line_features,
    primary_profiles,
    screened_lines,
)
from oncomart.ml.biomarkers.biomarkers import Genes, find_biomarkers
from oncomart.ml.screens.blocks import feature_rows

# A gene that no line needs has little to explain, unless its profile spreads as a tumour
# suppressor's does. Leaving the rest out of the widest search also spares the others' FDR.
SEARCHED = """
    select coalesce(dependency_class != 'not dependent' or excess_spread > 1.5, true) as is_searched
    from results.gene_classes order by gene_id
"""


def fit_biomarkers(fitting: Fitting) -> dict[str, pd.DataFrame]:
    gene_ids, profiles = primary_profiles(fitting)
    lines = np.isfinite(profiles).any(axis=0)
    labels, matrices = line_features(fitting, "kind in ('lineage', 'disease')")
    features = np.vstack([matrices.pop(0).compress(lines, axis=1) for _ in range(len(matrices))])
    families = (
        pd.DataFrame({"gene_id": gene_ids, "partner_id": gene_ids}),
        fitting.frame("select gene_id, paralog_id as partner_id from core.paralogs"),
        fitting.frame("features.related_partners"),
    )
    related = [feature_rows(gene_ids, labels["feature_gene_id"], pairs) for pairs in families]
    genes = Genes(
        profiles.compress(lines, axis=1),
        list(zip(*related, strict=True)),
        fitting.frame(SEARCHED)["is_searched"].to_numpy(bool),
    )
    quality = fitting.matrix("results.quality_covariates", "loadings", ("component",))[1]
    quality = quality.reshape(-1, len(lines))[:, lines]
    kinds = labels["kind"].to_numpy(str)
    patients = pd.factorize(screened_lines(fitting)["patient"])[0][lines]
    found = find_biomarkers(
        genes, features, kinds, quality, fitting.settings, fitting.map, patients
    )
    found = found.join(labels, on="feature_row").assign(gene_id=np.take(gene_ids, found["gene"]))
    return {"results.biomarker_tests": found}
