"""Which genes a model may learn from, and which model scores each gene."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from sklearn.model_selection import StratifiedKFold

from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.common import TooLittleDataError

HOLDOUT = 0
INNER_FOLDS = 3
N_QUARTERS = 4
# With fewer, the holdout, a fold or the early-stopping tenth has next to none of the class.
MIN_GENES_PER_CLASS, MIN_TRAINING_GENES_PER_CLASS = 30, 3


@dataclass(frozen=True)
class Fold:
    """All that one model is told. The labels of other genes are not in it."""

    training: np.ndarray
    labels: np.ndarray
    """Of the training genes, in their order."""
    scored: np.ndarray
    seed: int

    def inner_folds(self) -> list["Fold"]:
        """Folds of the training genes, for whatever is learnt from a model's own predictions."""
        splitter = StratifiedKFold(INNER_FOLDS, shuffle=True, random_state=self.seed)
        return [
            replace(
                self,
                training=self.training[kept],
                labels=self.labels[kept],
                scored=self.training[left],
            )
            for kept, left in splitter.split(self.training, self.labels)
        ]


@dataclass(frozen=True)
class Split:
    """Each gene's places. They follow from its ID and the seed, and from no label."""

    labels: np.ndarray
    fold_of: np.ndarray
    """The publication's split: a holdout, and folds of the rest."""
    deals: np.ndarray
    """A row for each deal of all genes into folds."""
    quarter_of: np.ndarray
    seed: int

    @property
    def is_holdout(self) -> np.ndarray:
        return self.fold_of == HOLDOUT

    def folds(self) -> list[Fold]:
        """Each scores its own genes and the holdout."""
        numbers = np.unique(self.fold_of[~self.is_holdout])
        return [self._fold(self.is_holdout | (self.fold_of == n), 0, n) for n in numbers]

    def dealt_folds(self) -> list[Fold]:
        return [
            self._fold(fold_of == number, 1, deal, number)
            for deal, fold_of in enumerate(self.deals)
            for number in np.unique(fold_of)
        ]

    def halves(self) -> dict[tuple[int, int], Fold]:
        """By the two quarters that it scores, a fold that trains on the other two."""
        pairs = combinations(range(N_QUARTERS), 2)
        return {pair: self._fold(np.isin(self.quarter_of, pair), 2, *pair) for pair in pairs}

    def gather(self, by_fold: Sequence[np.ndarray], folds: Sequence[Fold] = ()) -> np.ndarray:
        """For each gene, the mean of its rows from the folds that score it."""
        total = np.zeros((len(self.labels), *by_fold[0].shape[1:]))
        counts = np.zeros(len(self.labels))
        for fold, rows in zip(folds or self.folds(), by_fold, strict=True):
            total[fold.scored] += rows
            counts[fold.scored] += 1
        return (total.T / counts).T

    def _fold(self, is_scored: np.ndarray, *name: int) -> Fold:
        return Fold(
            training=np.flatnonzero(~is_scored),
            labels=self.labels[~is_scored],
            scored=np.flatnonzero(is_scored),
            seed=int(np.random.default_rng([self.seed, *name]).integers(2**31)),
        )


def split_genes(
    gene_ids: Sequence[str], labels: np.ndarray, settings: GenesSettings, seed: int
) -> Split:
    if min(labels.sum(), (~labels).sum()) < MIN_GENES_PER_CLASS:
        raise TooLittleDataError(
            f"{labels.sum()} of {len(labels)} protein-coding genes are in `labels`; the models "
            f"need at least {MIN_GENES_PER_CLASS} that are and {MIN_GENES_PER_CLASS} that are not"
        )
    n_draws = 3 + settings.deals
    digests = (
        hashlib.shake_128(f"{seed} {gene}".encode()).digest(4 * n_draws) for gene in gene_ids
    )
    draws = np.frombuffer(b"".join(digests), "<u4").reshape(-1, n_draws).T.astype(int)
    is_holdout = draws[0] < settings.holdout_share * 2**32
    fold_of = np.where(is_holdout, HOLDOUT, 1 + draws[1] % settings.folds)
    split = Split(labels, fold_of, draws[3:] % settings.folds, draws[2] % N_QUARTERS, seed)
    for fold in (*split.folds(), *split.dealt_folds(), *split.halves().values()):
        if (fewest := np.bincount(fold.labels, minlength=2).min()) < MIN_TRAINING_GENES_PER_CLASS:
            raise TooLittleDataError(
                f"a model would train on {fewest} genes of one class. Give more `labels`, "
                "or lower `holdout_share`"
            )
    return split
