"""A catalogue of signatures, and the tables that describe tumours by it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from oncomart.ml.signatures.causes import ARTEFACT, CAUSES, UNIVERSAL
from oncomart.ml.signatures.exposures import Shares

# Below this, the prior would decide nearly everything.
MIN_SUBSTITUTIONS = 50
# A fit is poor if its cosine is below this fraction of what a perfect fit of so few counts has.
POOR_FIT = 0.9
# An artefact dominates a tumour if it made more than this share of the substitutions.
DOMINANT_SHARE = 0.5


@dataclass(frozen=True)
class Catalogue:
    signatures: list[str]
    profiles: np.ndarray
    """Signatures by contexts."""
    artefacts: list[str]
    """Those that the user names, beside COSMIC's."""

    @property
    def causes(self) -> pd.Series:
        known = CAUSES | dict.fromkeys(self.artefacts, ARTEFACT)
        return pd.Series([known.get(name) for name in self.signatures], self.signatures, "str")

    @property
    def is_artefact(self) -> np.ndarray:
        return self.causes.str.startswith(ARTEFACT).to_numpy(bool)

    @property
    def is_universal(self) -> np.ndarray:
        return np.isin(self.signatures, UNIVERSAL)


def objection(n_substitutions: float, assay: str, assays_given: list[str]) -> str | None:
    """Why a tumour cannot be fitted."""
    if np.isnan(n_substitutions):
        return "no counts of contexts: they come from `contexts`, `sample_features` or `reference`"
    if n_substitutions < MIN_SUBSTITUTIONS:
        return f"too few substitutions: signatures need {MIN_SUBSTITUTIONS}"
    if assay not in assays_given:
        given = assays_given[0]
        return f"another assay: it needs signatures for {assay}s, and those given are for {given}s"
    return None


def describe(
    counts: pd.DataFrame, catalogue: Catalogue, shares: Shares, pooled: Shares
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row per tumour of `counts`, and one per tumour and signature."""
    observed, burdens = counts.to_numpy(), counts.sum(axis=1).to_numpy()
    fitted = shares.share * burdens[:, None] @ catalogue.profiles
    length = np.linalg.norm(fitted, axis=1)
    cosine = (observed * fitted).sum(axis=1) / np.linalg.norm(observed, axis=1) / length
    # Poisson noise adds the number of mutations to a spectrum's squared length.
    expected_cosine = length / np.sqrt(length**2 + burdens)
    leading, artefact_share = shares.share.argmax(axis=1), shares.share @ catalogue.is_artefact
    tumours = {
        "sample_id": counts.index,
        "leading_signature": np.take(catalogue.signatures, leading),
        "leading_share": shares.share.max(axis=1),
        "leading_cause": catalogue.causes.array[leading],
        "cosine": cosine,
        "expected_cosine": expected_cosine,
        "fits_poorly": pd.array(cosine < POOR_FIT * expected_cosine, "boolean"),
        "artefact_share": artefact_share,
        "is_artefact": pd.array(artefact_share > DOMINANT_SHARE, "boolean"),
    }
    columns = {"n_mutations": shares.share * burdens[:, None], **vars(shares)}
    columns["pooled_share"] = pooled.share
    pairs = [counts.index, catalogue.signatures]
    exposures = pd.DataFrame(
        {name: values.ravel() for name, values in columns.items()},
        pd.MultiIndex.from_product(pairs, names=["sample_id", "signature"]),
    )
    return pd.DataFrame(tumours), exposures.reset_index()
