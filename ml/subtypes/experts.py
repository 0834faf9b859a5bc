"""One regression for each optional source, trained on the tumours that have that source.

An expert gives each subtype's likelihood ratio, without how common the subtype is among those
tumours. So no subtype can be learnt from who was tested.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from oncomart.ml.subtypes.logistic import Examples, fit_logistic, standardised
from oncomart.ml.subtypes.markers import choose_events
from oncomart.ml.subtypes.sources import JUNCTIONS, SEGMENTS, Source

# An expert has no opinion on a subtype in which fewer donors have its source.
MIN_TESTED_DONORS = 3
# The prior standard deviation of a weight, for sources whose features have a scale of their own.
WEIGHT_SDS = {SEGMENTS: 0.2, JUNCTIONS: 0.5}
# Other tables are standardised. This is the prior standard deviation of the sum over all columns.
TABLE_SD = 2.0
# One bin that is clearly gained or lost, or one structural variant, takes a feature past this.
CLEAR_CHANGE = 0.5


@dataclass(frozen=True)
class Expert:
    centre: np.ndarray
    spread: np.ndarray
    names: np.ndarray
    """Of the events that it weighs."""
    dense: np.ndarray
    events: np.ndarray
    intercept: np.ndarray
    shares: np.ndarray
    """Each subtype's share of the tumours that it was trained on."""

    def evidence(self, source: Source, rows: np.ndarray) -> np.ndarray:
        """Log likelihood ratios against the average tumour. 0 where a tumour lacks the source."""
        dense = standardised(source.dense[rows], self.centre, self.spread)
        logits = dense @ self.dense + source.marked(self.names, rows) @ self.events + self.intercept
        logits -= special.logsumexp(logits, axis=1, b=self.shares, keepdims=True)
        return logits * np.outer(source.has[rows], self.shares > 0)

    def finds_something(self, source: Source, rows: np.ndarray) -> np.ndarray:
        """Whether each tumour has an event that it weighs, or a clear change."""
        has_change = (np.abs(source.dense[rows]) > CLEAR_CHANGE).any(axis=1)
        return has_change | (np.diff(source.marked(self.names, rows).indptr) > 0)


def train_expert(
    name: str, copies: Sequence[Source], rows: np.ndarray, votes: np.ndarray
) -> Expert | None:
    """From these rows of the source as measured and of its copies. `votes` has a row for each.

    There is no expert unless two subtypes have enough donors with the source.
    """
    source, votes = copies[0], votes * copies[0].has[rows, None]
    # A donor's samples share one vote, up to rounding.
    is_covered = votes.sum(axis=0) > MIN_TESTED_DONORS - 0.5
    if is_covered.sum() < 2:
        return None
    votes = votes * is_covered
    rows, votes = rows[votes.any(axis=1)], votes[votes.any(axis=1)]

    values = np.vstack([copy.dense[rows] for copy in copies])
    centre, spread = _scale(name, values)
    names = choose_events(source, rows, votes[:, is_covered])
    weights = fit_logistic(
        Examples(
            standardised(values, centre, spread),
            sparse.vstack([copy.marked(names, rows) for copy in copies], format="csr"),
            np.tile(votes[:, is_covered], (len(copies), 1)) / len(copies),
            WEIGHT_SDS.get(name, TABLE_SD / np.sqrt(max(np.isfinite(spread).sum(), 1))),
        )
    )
    to_all = np.eye(len(is_covered), dtype=np.float32)[is_covered]
    return Expert(
        centre=centre.astype(float),
        spread=spread,
        names=names,
        dense=weights.dense @ to_all,
        events=weights.markers @ to_all,
        intercept=weights.intercept @ to_all,
        shares=votes.sum(axis=0) / votes.sum(),
    )


def _scale(name: str, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's centre and spread. A column that does not vary has an infinite spread."""
    if name in WEIGHT_SDS:
        return values.mean(axis=0), np.ones(values.shape[1], values.dtype)
    n_known = np.maximum(np.isfinite(values).sum(axis=0), 1)
    centre = np.nansum(values, axis=0) / n_known
    spread = np.sqrt(np.nansum((values - centre) ** 2, axis=0) / n_known)
    return centre, np.where(spread > 1e-9 * np.abs(centre), spread, np.inf)
