"""Which pairs of drivers are altered together more or less often than burden explains."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from oncomart.ml.clinical.cohort import MIN_DONORS, SELECTED, Cohort, Gene
from oncomart.ml.clinical.exact import Association, associate

# Pairs grow with the square of the genes, and those of rare genes can show nothing.
MAX_GENES = 100
LINKED = "one segment or one fusion can alter both genes"
TOO_FEW = f"under {MIN_DONORS} of the donors profiled for both genes have one of them altered"
NO_CONTRAST = "no donors of like burden differ in both genes"
COLUMNS = ["gene_id", "other_gene_id", "n_donors", "n_altered", "n_other_altered", "n_both"]
COLUMNS += [*Association._fields, "reason"]


def find_pairs(cohort: Cohort, genes: Sequence[Gene]) -> pd.DataFrame:
    """One row per pair of the commonest genes, the commoner of the two first."""
    common = [gene for gene in genes if gene.is_common]
    common.sort(key=lambda gene: (-gene.n_altered, gene.gene_id))
    rows = [_pair(cohort, *pair) for pair in combinations(common[:MAX_GENES], 2)]
    return pd.DataFrame(rows, columns=COLUMNS)


def _pair(cohort: Cohort, one: Gene, other: Gene) -> dict[str, Any]:
    is_counted = one.is_profiled & other.is_profiled & cohort.unselected(one, other)
    is_linked = cohort.are_linked(one, other)
    first, second = (gene.counted(is_linked)[is_counted] for gene in (one, other))
    row = {
        "gene_id": one.gene_id,
        "other_gene_id": other.gene_id,
        "n_donors": is_counted.sum(),
        "n_altered": first.sum(),
        "n_other_altered": second.sum(),
        "n_both": (first & second).sum(),
    }
    if is_linked and one.is_structural and other.is_structural:
        return row | {"reason": LINKED}
    if min(first.sum(), second.sum()) < MIN_DONORS:
        is_selected = one.is_selected or other.is_selected
        return row | {"reason": f"{TOO_FEW}; {SELECTED}" if is_selected else TOO_FEW}
    strata = cohort.burden_strata(one, other, subtypes=cohort.subtypes)
    found = associate(first, second, strata[is_counted])
    return row | found._asdict() | {"reason": NO_CONTRAST if np.isnan(found.p_value) else None}
