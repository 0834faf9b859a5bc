"""Which profiles need caution. A check clears a gene only if it separates bad genes from good."""

import pandas as pd

from oncomart.ml.screens.settings import ScreensSettings

RESEMBLES_BAD = "its profile resembles those of the genes that are labelled bad"


def cautions(genes: pd.DataFrame, settings: ScreensSettings) -> tuple[pd.DataFrame, str | None]:
    """Each gene's `needs_caution` and `caution_reason`, and why the regression was not used.

    `genes` has `training_label`, `is_unexpressed_effect` and the out-of-fold
    `published_confidence`.
    """
    is_unexpressed = genes["is_unexpressed_effect"].astype("boolean")
    resembles_bad = genes["published_confidence"] < settings.caution_threshold
    fault = _fault(resembles_bad, genes["training_label"], settings)
    if not fault:
        flags = resembles_bad.astype("boolean")
    elif not _fault(is_unexpressed.fillna(False), genes["training_label"], settings):
        flags = is_unexpressed
    else:
        flags = pd.Series(pd.NA, genes.index, "boolean")
    reasons = pd.Series(fault, genes.index, object).where(flags.isna())
    if not fault:
        reasons = reasons.mask(resembles_bad, RESEMBLES_BAD)
    flags = flags.mask(is_unexpressed.fillna(False), True)
    return pd.DataFrame({"needs_caution": flags, "caution_reason": reasons}), fault


def _fault(is_flagged: pd.Series, labels: pd.Series, settings: ScreensSettings) -> str | None:
    """Why a flag cannot be trusted, if it cannot."""
    bad, good = (is_flagged[labels.isin([label])] for label in ("bad", "good"))
    needed = max(settings.caution_min_bad_genes, 1)
    for label, flags in (("bad", bad), ("good", good)):
        if len(flags) < needed:
            return f"{len(flags)} genes are labelled {label}, and {needed} are needed"
    if bad.any() and bad.mean() >= settings.caution_min_ratio * good.mean():
        return None
    return (
        "the regression cannot tell bad profiles from good ones: out of fold, it flags "
        f"{bad.mean():.0%} of the bad genes and {good.mean():.0%} of the good ones"
    )
