"""Which of an allele's annotated transcripts names its consequence. The rule is vcf2maf's."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from oncomart.warehouse.readers.genomes.consequences import NO_EFFECT, Cells, Fields
from oncomart.warehouse.readers.genomes.cuts import distinct, flags, map_distinct

# Fields that mark a gene's main transcript when they are filled in, best first.
MARKS = ("MANE_SELECT", "CANONICAL", "PICK")
BIOTYPES = ("BIOTYPE", "Transcript_BioType")
_CODING_BIOTYPES = {"protein_coding", "mRNA", "Coding"}
_NO_KEY = np.iinfo(np.int64).max


class Transcripts:
    """What decides between entries, for each different entry of a block."""

    def __init__(
        self, cells: Cells, names: Sequence[str], fields: Fields, severity: np.ndarray
    ) -> None:
        is_minor = np.zeros(len(severity), bool)
        for name in (name for name in BIOTYPES if name in names):
            is_minor = ~map_distinct(cells(name), _codes_for_protein, bool)
        self.order = severity + NO_EFFECT * (is_minor + 2 * (severity == NO_EFFECT))
        # The place in MARKS of the entry's best mark.
        self.mark = np.full(len(severity), len(MARKS))
        for place, name in reversed(list(enumerate(MARKS))):
            if name in names:
                self.mark[flags(pc.not_equal(cells(name), ""))] = place
        self.gene = np.zeros(len(severity), int)
        for name in (fields.gene or fields.gene_id)[:1]:
            genes, self.gene = distinct(cells(name))
            is_nameless = flags(pc.equal(genes, ""))[self.gene]
            self.order += 4 * NO_EFFECT * is_nameless

    def choose(self, rows: np.ndarray, codes: np.ndarray, n_rows: int) -> np.ndarray:
        """Each row's entry, or -1. The entry `codes[i]` belongs to the row `rows[i]`.

        The gene is that of the worst consequence in a coding transcript. Its marked transcript
        counts; failing that, any gene's marked transcript; failing that, the worst one.
        """
        order, mark = self.order[codes], self.mark[codes]
        worst = _lowest(order, rows, codes, n_rows)
        is_marked = mark < len(MARKS)
        if not is_marked.any():
            return worst
        is_of_gene = self.gene[codes] == self.gene[worst[rows]]
        tier = np.where(is_marked, np.where(is_of_gene, mark, len(MARKS)), len(MARKS) + 1)
        return _lowest(tier * (order.max() + 1) + order, rows, codes, n_rows)


def _lowest(order: np.ndarray, rows: np.ndarray, codes: np.ndarray, n_rows: int) -> np.ndarray:
    """Each row's entry that is lowest in `order`, and of equals the first."""
    best = np.full(n_rows, _NO_KEY)
    np.minimum.at(best, rows, order << 32 | np.arange(len(rows)))
    return np.append(codes, -1)[np.where(best == _NO_KEY, -1, best & 0xFFFFFFFF)]


def _codes_for_protein(biotype: str) -> bool:
    # The segments of antibodies and T-cell receptors have biotypes such as IG_V_gene.
    return biotype in _CODING_BIOTYPES or biotype.endswith("_gene")
