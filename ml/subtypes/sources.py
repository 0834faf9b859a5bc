"""The optional inputs of the per-sample model, each as features of the tumours that have it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

CALLS, UNTRANSLATED = "calls", "calls in untranslated exons"
CONTEXTS, GIVEN_CONTEXTS, GIVEN = "trinucleotide contexts", "given contexts", "given features"
SEGMENTS, GENE_COPIES = "copy number along the genome", "amplified and deleted genes"
FUSIONS, JUNCTIONS = "fusions", "structural variants"
# The role that each source comes from.
INPUT_OF = {
    CALLS: CALLS,
    UNTRANSLATED: CALLS,
    CONTEXTS: "reference",
    GIVEN_CONTEXTS: "sample_features",
    GIVEN: "sample_features",
    SEGMENTS: "copy_number",
    GENE_COPIES: "copy_number",
    FUSIONS: "fusions",
    JUNCTIONS: "structural_variants",
}
# These are counted from the calls, so they are false wherever the calls are.
FROM_CALLS = (CALLS, UNTRANSLATED, CONTEXTS, GIVEN_CONTEXTS)
# An event says less in a tumour that has many. With this many, its weight has fallen to 0.7.
MANY_EVENTS = 10


@dataclass(frozen=True)
class Source:
    """A row for each tumour. Only the rows of tumours that have the source mean anything."""

    has: np.ndarray
    dense: np.ndarray
    events: sparse.csr_array
    names: np.ndarray
    """The name of each column of `events`, such as `BRAF fused`, in rising order."""

    @classmethod
    def of_table(cls, values: np.ndarray) -> "Source":
        """A tumour whose row is all NaN lacks the source."""
        no_events = sparse.csr_array((len(values), 0), dtype=np.float32)
        return cls(np.isfinite(values).any(axis=1), values, no_events, np.zeros(0, str))

    @classmethod
    def of_events(
        cls, has: np.ndarray, events: pd.DataFrame, dense: np.ndarray | None = None
    ) -> "Source":
        """`events` has `sample_index` and `event`. Those of untested tumours are left out."""
        events = events[has[events["sample_index"].to_numpy(int)]]
        columns, names = pd.factorize(events["event"], sort=True)
        cells = events["sample_index"].to_numpy(np.int32), columns
        ones = np.ones(len(events), np.float32)
        hits = sparse.csr_array((ones, cells), shape=(len(has), len(names))).sign()
        values = np.zeros((len(has), 0)) if dense is None else dense
        return cls(has, values, hits, np.asarray(names, str))

    def marked(self, names: np.ndarray, rows: np.ndarray) -> sparse.csr_array:
        """The values of these events in these tumours."""
        if not len(names):
            return sparse.csr_array((len(rows), 0))
        _, wanted, held = np.intersect1d(names, self.names, assume_unique=True, return_indices=True)
        own = self.events[rows]
        hits = own[:, held].tocoo()
        values = 1 / np.sqrt(1 + np.diff(own.indptr)[hits.row] / MANY_EVENTS)
        return sparse.csr_array((values, (hits.row, wanted[hits.col])), (len(rows), len(names)))


def name_inputs(sources: tuple[str, ...]) -> str:
    """Such as `calls+copy_number+fusions`. A tumour with nothing at all has `calls`."""
    return "+".join(sorted({INPUT_OF[name] for name in sources})) or CALLS
