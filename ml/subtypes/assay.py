"""Which tumours a cohort's model can be asked about at all: enough calls, from a like assay."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from oncomart.ml.common import TooLittleDataError
from oncomart.ml.subtypes.tumour_features import Calls

TOO_FEW, OTHER_ASSAY = "too few calls", "another assay"
# Exons hold about 2% of a genome's calls, and most of an exome's or a panel's.
EXOME_SHARE = 0.5
# A tumour is of another assay if its exonic share is beyond doubt this many times off the usual.
SHARE_FACTOR, CHANCE = 3, 1e-4


@dataclass(frozen=True)
class Assay:
    exonic_share: float
    """Of the median labelled tumour."""
    min_calls: int

    @classmethod
    def of(cls, n_calls: np.ndarray, n_exonic: np.ndarray, min_calls: int) -> "Assay":
        """From labelled tumours. Training thins them to about a quarter, and no further."""
        n_calls, n_exonic = n_calls[n_calls > 0], n_exonic[n_calls > 0]
        if not len(n_calls):
            return cls(0.0, min_calls)
        # Not the mean of two middle tumours, which in a mixed cohort would be of neither assay.
        share = np.quantile(n_exonic / n_calls, 0.5, method="lower")
        unsized = cls(float(share), 0)
        used = unsized.used(n_calls, n_exonic)[~unsized.is_other(n_calls, n_exonic)]
        return cls(unsized.exonic_share, max(min_calls, int(np.quantile(used, 0.05) / 4)))

    @classmethod
    def screen(cls, samples: pd.DataFrame, min_calls: int) -> tuple[pd.DataFrame, "Assay"]:
        """Takes the subtype from samples without calls or of another assay: `is_set_aside`."""
        n_calls, n_exonic = samples["n_calls"].to_numpy(), samples["n_exonic"].to_numpy()
        if not n_calls.any():
            raise TooLittleDataError("No call lies on an autosome, and the models use no others.")
        is_labelled = samples["subtype"].notna().to_numpy()
        assay = cls.of(n_calls[is_labelled], n_exonic[is_labelled], min_calls)
        is_usable = (assay.used(n_calls, n_exonic) > 0) & ~assay.is_other(n_calls, n_exonic)
        subtypes = samples["subtype"].where(is_usable)
        return samples.assign(subtype=subtypes, is_set_aside=is_labelled & ~is_usable), assay

    @property
    def is_exome(self) -> bool:
        return self.exonic_share >= EXOME_SHARE

    def used(self, n_calls: np.ndarray, n_exonic: np.ndarray) -> np.ndarray:
        """Calls off an exome's target tell of the capture kit and the pipeline, not the tumour."""
        return n_exonic if self.is_exome else n_calls

    def on_target(self, calls: Calls) -> Calls:
        return calls.where(calls.rows["is_exonic"]) if self.is_exome else calls

    def is_other(self, n_calls: np.ndarray, n_exonic: np.ndarray) -> np.ndarray:
        if self.is_exome:
            return special.bdtr(n_exonic, n_calls, self.exonic_share / SHARE_FACTOR) < CHANCE
        most = np.clip(self.exonic_share * SHARE_FACTOR, 0.1, 1)
        is_clear = special.bdtrc(n_exonic - 1, n_calls, most) < CHANCE
        return is_clear & (n_exonic > n_calls * EXOME_SHARE / 2)

    def objection(self, n_calls: int, n_exonic: int, is_other: bool) -> str | None:
        if is_other:
            kind = "exomes" if self.is_exome else "genomes"
            return (
                f"{OTHER_ASSAY}: {n_exonic / n_calls:.0%} of its calls are in exons, against "
                f"{self.exonic_share:.0%} in the training {kind}"
            )
        used, where = (n_exonic, "in exons") if self.is_exome else (n_calls, "on autosomes")
        if used < self.min_calls:
            return f"{TOO_FEW}: {used} {where}, and the model needs {self.min_calls}"
        return None
