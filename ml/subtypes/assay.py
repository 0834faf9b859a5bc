"""Which tumours a cohort's model can be asked about at all: enough calls, from a like assay.

`samples` has each tumour's autosomal `n_calls` and `n_exonic`, and `is_panel`.
"""

from dataclasses import dataclass, replace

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
# With fewer calls than the first, nothing shows that a tumour had a panel. With more than the
# second, a tumour that shows no sign of one had none.
TELLING_CALLS, BEYOND_A_PANEL = 5, 30


@dataclass(frozen=True)
class Assay:
    exonic_share: float
    """Of the median labelled tumour."""
    min_calls: int
    is_panel: bool = False
    usual_calls: float = 0
    """Of the median labelled tumour."""

    @classmethod
    def of(cls, labelled: pd.DataFrame, min_calls: int) -> "Assay":
        """The assay of most of these tumours. It needs a quarter of the sparser ones' calls."""
        labelled = labelled[labelled["n_calls"] > 0]
        if labelled.empty:
            return cls(0.0, min_calls)
        # Not the mean of two middle tumours, which in a mixed cohort would be of neither assay.
        share = np.quantile(labelled["n_exonic"] / labelled["n_calls"], 0.5, method="lower")
        telling = labelled[labelled["is_panel"] | (labelled["n_calls"] >= TELLING_CALLS)]
        assay = cls(float(share), min_calls, bool(telling["is_panel"].mean() > 0.5))
        used = assay.used(labelled)[~assay.is_other(labelled)]
        few, usual = np.quantile(used, [0.05, 0.5]) if len(used) else (0, 0)
        return replace(assay, min_calls=max(min_calls, int(few / 4)), usual_calls=float(usual))

    @classmethod
    def screen(cls, samples: pd.DataFrame, min_calls: int) -> tuple[pd.DataFrame, "Assay"]:
        """Takes the subtype from samples without calls or of another assay: `is_set_aside`."""
        if not samples["n_calls"].any():
            raise TooLittleDataError("No call lies on an autosome, and the models use no others.")
        is_labelled = samples["subtype"].notna().to_numpy()
        assay = cls.of(samples[is_labelled], min_calls)
        is_usable = (assay.used(samples) > 0) & ~assay.is_other(samples)
        subtypes = samples["subtype"].where(is_usable)
        return samples.assign(subtype=subtypes, is_set_aside=is_labelled & ~is_usable), assay

    @property
    def is_exome(self) -> bool:
        return self.exonic_share >= EXOME_SHARE

    def used(self, samples: pd.DataFrame) -> np.ndarray:
        """Calls off an exome's target tell of the capture kit and the pipeline, not the tumour."""
        return samples["n_exonic" if self.is_exome else "n_calls"].to_numpy(int)

    def on_target(self, calls: Calls) -> Calls:
        return calls.where(calls.rows["is_exonic"]) if self.is_exome else calls

    def is_other(self, samples: pd.DataFrame) -> np.ndarray:
        return self._differs_in_exons(samples) | self._differs_in_genes(samples)

    def objections(self, samples: pd.DataFrame) -> np.ndarray:
        """Why each tumour's calls are of no use to the model. None where they are."""
        kind = "panels" if self.is_panel else "exomes" if self.is_exome else "genomes"
        used, found = self.used(samples), np.full(len(samples), None)
        shares = (samples["n_exonic"] / samples["n_calls"].clip(lower=1)).to_numpy()
        where = "in the panel's exons" if self.is_panel else "in exons"
        for row in np.flatnonzero(used < self.min_calls):
            found[row] = (
                f"{TOO_FEW}: {used[row]} {where if self.is_exome else 'on autosomes'}, "
                f"and the model needs {self.min_calls}"
            )
        for row in np.flatnonzero(self._differs_in_exons(samples)):
            found[row] = (
                f"{OTHER_ASSAY}: {shares[row]:.0%} of its calls are in exons, against "
                f"{self.exonic_share:.0%} in the training {kind}"
            )
        seen = "more than a gene panel" if self.is_panel else "a gene panel"
        found[self._differs_in_genes(samples)] = (
            f"{OTHER_ASSAY}: its calls seem to come from {seen}, and the model was trained on "
            f"{kind}. Name the panel's genes with `classify --panel`"
        )
        return found

    def _differs_in_exons(self, samples: pd.DataFrame) -> np.ndarray:
        n_calls, n_exonic = (samples[name].to_numpy(int) for name in ("n_calls", "n_exonic"))
        if self.is_exome:
            return special.bdtr(n_exonic, n_calls, self.exonic_share / SHARE_FACTOR) < CHANCE
        most = np.clip(self.exonic_share * SHARE_FACTOR, 0.1, 1)
        is_clear = special.bdtrc(n_exonic - 1, n_calls, most) < CHANCE
        return is_clear & (n_exonic > n_calls * EXOME_SHARE / 2)

    def _differs_in_genes(self, samples: pd.DataFrame) -> np.ndarray:
        is_panel = samples["is_panel"].to_numpy(bool)
        return ~is_panel & (self.used(samples) > BEYOND_A_PANEL) if self.is_panel else is_panel
