"""The samples of a study, and which of their subtypes have enough donors to be modelled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.common import TooLittleDataError

UNLABELLED = -1


@dataclass(frozen=True)
class Cohort:
    """Every sample, in the row order of the load matrices. Donors and labels are codes."""

    sample_ids: np.ndarray
    donors: np.ndarray
    labels: np.ndarray
    subtypes: np.ndarray

    @property
    def labelled(self) -> np.ndarray:
        """The rows that models may be trained and scored on."""
        return np.flatnonzero(self.labels != UNLABELLED)

    @property
    def holds(self) -> np.ndarray:
        """Donors by subtypes: whether the donor has a sample of the subtype."""
        held = np.zeros((self.donors.max() + 1, len(self.subtypes)), dtype=bool)
        held[self.donors[self.labelled], self.labels[self.labelled]] = True
        return held


def count_donors(samples: pd.DataFrame) -> pd.Series:
    """Donors per subtype, by name."""
    return samples.groupby("subtype")["donor_id"].nunique()


def draw_donors(samples: pd.DataFrame, limit: int, seed: int) -> np.ndarray:
    """Rows of about `limit` labelled samples: whole donors, as evenly over subtypes as may be."""
    labelled = samples.reset_index(drop=True).dropna(subset="subtype")
    donors = labelled.drop_duplicates(["subtype", "donor_id"]).sample(frac=1, random_state=seed)
    turn = donors.groupby("subtype").cumcount().groupby(donors["donor_id"]).min()
    turns = labelled["donor_id"].map(turn)
    return turns.index[turns <= turns.nsmallest(limit).max()].to_numpy()


def make_cohort(samples: pd.DataFrame, min_donors: int) -> Cohort:
    """Code `sample_id`, `donor_id` and `subtype`, which is missing where not to be trained on."""
    donors = count_donors(samples)
    subtypes = donors.index[donors >= min_donors]
    if len(subtypes) < 2:
        largest = ", ".join(f"{name} has {n}" for name, n in donors.nlargest(3).items())
        raise TooLittleDataError(
            f"A study needs two subtypes with at least {min_donors} donors each; "
            f"{largest or 'no sample has a subtype to model'}."
        )
    return Cohort(
        sample_ids=samples["sample_id"].to_numpy(dtype=object),
        donors=pd.factorize(samples["donor_id"], sort=True)[0],
        labels=subtypes.get_indexer(samples["subtype"]),
        subtypes=subtypes.to_numpy(dtype=object),
    )
