"""Whether a gene, if it is a cancer gene, looks more like an oncogene or a tumour suppressor."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from oncomart.ml.cancer_genes.folds import Fold, Split
from oncomart.ml.cancer_genes.full import Evidence
from oncomart.ml.cancer_genes.linear import fit_linear
from oncomart.ml.cancer_genes.metrics import log_loss
from oncomart.ml.common import Mapper, TooLittleDataError, serial

MIN_TRAINING_GENES_PER_ROLE = 10
# With so few genes, much rests on how far the properties are trusted; inner folds choose.
SCORE_SCALES = (0.1, 0.3, 1.0)


def oncogene_probabilities(
    evidence: Evidence,
    split: Split,
    is_oncogene: np.ndarray,
    is_suppressor: np.ndarray,
    mapper: Mapper = serial,
) -> np.ndarray:
    """Out-of-fold, from the known genes that have exactly one of the roles."""
    folds = []
    for fold in split.folds():
        training = fold.training[(is_oncogene != is_suppressor)[fold.training]]
        n_oncogenes, n_suppressors = is_oncogene[training].sum(), is_suppressor[training].sum()
        if min(n_oncogenes, n_suppressors) < MIN_TRAINING_GENES_PER_ROLE:
            raise TooLittleDataError(
                f"a fold trains on {n_oncogenes} oncogenes and {n_suppressors} tumour suppressors, "
                f"and needs {MIN_TRAINING_GENES_PER_ROLE} of each"
            )
        folds.append(replace(fold, training=training, labels=is_oncogene[training]))
    return expit(split.gather(list(mapper(_fit_fold, folds, evidence, label="Role leaning"))))


def _fit_fold(fold: Fold, evidence: Evidence) -> np.ndarray:
    def log_odds(part: Fold, scale: float) -> np.ndarray:
        model = fit_linear(evidence.scores, evidence.collections, part.training, part.labels, scale)
        return model.log_odds(part.scored)

    def inner_loss(scale: float) -> float:
        return sum(
            log_loss(fold.labels[np.isin(fold.training, part.scored)], expit(log_odds(part, scale)))
            for part in fold.inner_folds()
        )

    return log_odds(fold, min(SCORE_SCALES, key=inner_loss))
