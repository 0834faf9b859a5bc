"""Which genes a model may learn from, and which model scores each gene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.model_selection import StratifiedKFold

from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.common import TooLittleDataError

HOLDOUT = 0
INNER_FOLDS = 3
# With fewer, the holdout, a fold or the early-stopping tenth has next to none of the class.
MIN_GENES_PER_CLASS = 30


@dataclass(frozen=True)
class Fold:
    """All that one model is told. The labels of other genes are not in it."""

    number: int
    training: np.ndarray
    labels: np.ndarray
    """Of the training genes, in their order."""
    scored: np.ndarray
    """The genes of this fold, and the holdout."""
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
    labels: np.ndarray
    fold_of: np.ndarray
    seed: int

    @property
    def is_holdout(self) -> np.ndarray:
        return self.fold_of == HOLDOUT

    def folds(self) -> list[Fold]:
        return [self._fold(number) for number in range(1, self.fold_of.max() + 1)]

    def _fold(self, number: int) -> Fold:
        is_scored = self.is_holdout | (self.fold_of == number)
        return Fold(
            number,
            training=np.flatnonzero(~is_scored),
            labels=self.labels[~is_scored],
            scored=np.flatnonzero(is_scored),
            seed=int(np.random.default_rng([self.seed, number]).integers(2**31)),
        )

    def gather(self, by_fold: Sequence[np.ndarray]) -> np.ndarray:
        """A row per gene from each fold's rows for `scored`; a holdout gene gets their mean."""
        total = np.zeros((len(self.labels), *by_fold[0].shape[1:]))
        for fold, rows in zip(self.folds(), by_fold, strict=True):
            total[fold.scored] += rows
        total[self.is_holdout] /= len(by_fold)
        return total


def split_genes(labels: np.ndarray, settings: GenesSettings, seed: int) -> Split:
    """A stratified holdout, and stratified folds of the rest."""
    if min(labels.sum(), (~labels).sum()) < MIN_GENES_PER_CLASS:
        raise TooLittleDataError(
            f"{labels.sum()} of {len(labels)} protein-coding genes are in `labels`; the models "
            f"need at least {MIN_GENES_PER_CLASS} that are and {MIN_GENES_PER_CLASS} that are not"
        )
    generator = np.random.default_rng(seed)
    fold_of = np.full(len(labels), HOLDOUT)
    for label in (False, True):
        genes = generator.permutation(np.flatnonzero(labels == label))
        rest = genes[round(settings.holdout_share * len(genes)) :]
        fold_of[rest] = 1 + np.arange(len(rest)) % settings.folds
    return Split(labels, fold_of, seed)
