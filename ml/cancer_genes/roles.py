"""Whether a gene, if it is a cancer gene, looks more like an oncogene or a tumour suppressor."""

import numpy as np
from scipy.special import expit

from oncomart.ml.cancer_genes.folds import Split
from oncomart.ml.cancer_genes.full import Evidence
from oncomart.ml.cancer_genes.linear import fit_linear
from oncomart.ml.common import TooLittleDataError

MIN_TRAINING_GENES_PER_ROLE = 10


def oncogene_probabilities(
    evidence: Evidence, split: Split, is_oncogene: np.ndarray, is_suppressor: np.ndarray
) -> np.ndarray:
    """Out-of-fold, from the known genes that have exactly one of the roles."""
    by_fold = []
    for fold in split.folds():
        training = fold.training[(is_oncogene != is_suppressor)[fold.training]]
        n_oncogenes, n_suppressors = is_oncogene[training].sum(), is_suppressor[training].sum()
        if min(n_oncogenes, n_suppressors) < MIN_TRAINING_GENES_PER_ROLE:
            raise TooLittleDataError(
                f"a fold trains on {n_oncogenes} oncogenes and {n_suppressors} tumour suppressors, "
                f"and needs {MIN_TRAINING_GENES_PER_ROLE} of each"
            )
        model = fit_linear(evidence.scores, evidence.collections, training, is_oncogene[training])
        by_fold.append(model.log_odds()[fold.scored])
    return expit(split.gather(by_fold))
