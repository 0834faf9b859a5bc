"""Shingles as weights over samples, so that their means need never be written out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from oncomart.ml.subtypes.settings import GenomesSettings, Moment
from oncomart.ml.subtypes.splits import Split

# Below this share of the mean square, a variance is rounding error.
CONSTANT_VARIANCE = 1e-9


@dataclass(frozen=True)
class Block:
    """Shingles of one subtype from one side. Each row of `weights` sums to 1 over `members`."""

    label: int
    members: np.ndarray
    weights: np.ndarray


Shingles = tuple[Block, ...]


@dataclass(frozen=True)
class Trial:
    """A split and what is drawn from it. A sample is held as a shingle of one."""

    split: Split
    train_shingles: Shingles
    test_shingles: Shingles
    train_samples: Shingles
    test_samples: Shingles


def draw_trial(split: Split, settings: GenomesSettings) -> Trial:
    """Draw the split's shingles, which every sector, window kind and classifier then shares."""
    rng = np.random.default_rng(split.seed)
    size = settings.shingle_size

    def draw(samples: Shingles, count: int) -> Shingles:
        return tuple(
            Block(b.label, b.members, rng.multinomial(size, b.weights.mean(axis=0), count) / size)
            for b in samples
        )

    train, test = _singles(split.train, split.labels), _singles(split.test, split.labels)
    return Trial(
        split,
        draw(train, settings.training_shingles),
        draw(test, settings.test_shingles),
        train,
        test,
    )


def labels_of(shingles: Shingles) -> np.ndarray:
    """Each shingle's subtype."""
    return np.repeat([b.label for b in shingles], [len(b.weights) for b in shingles])


def means(shingles: Shingles, matrix: np.ndarray) -> np.ndarray:
    """Each shingle's mean of the rows of a matrix that has one row per sample."""
    ends = np.cumsum([len(block.weights) for block in shingles])
    found = np.empty((ends[-1], matrix.shape[1]))
    for block, rows in zip(shingles, np.split(found, ends[:-1]), strict=True):
        np.matmul(block.weights, matrix[block.members], out=rows)
    return found


def mean_products(shingles: Shingles, gram: np.ndarray) -> np.ndarray:
    """Inner products of the shingles' mean loads with each other."""
    members = np.concatenate([block.members for block in shingles])
    samples = _slices([len(block.members) for block in shingles])
    places = _slices([len(block.weights) for block in shingles])
    products = np.empty((places[-1].stop,) * 2)
    # The matrix is symmetric, so each block meets only itself and those before it.
    for number, (block, own) in enumerate(zip(shingles, places, strict=True)):
        before = members[: samples[number].stop]
        with_samples = block.weights @ gram[block.members].take(before, axis=1)
        for other, theirs, of_samples in zip(shingles[: number + 1], places, samples, strict=False):
            part = with_samples[:, of_samples] @ other.weights.T
            products[own, theirs], products[theirs, own] = part, part.T
    return products


def onto_samples(shingles: Shingles, values: np.ndarray, n_samples: int) -> np.ndarray:
    """Turns rows of weights on the shingles into rows of weights on the samples."""
    found = np.zeros((len(values), n_samples))
    for block, own in zip(shingles, _slices([len(b.weights) for b in shingles]), strict=True):
        found[:, block.members] += values[:, own] @ block.weights
    return found


def moments_of(shingles: Shingles, loads: np.ndarray, moments: Sequence[Moment]) -> np.ndarray:
    """The chosen moments of each window, side by side.

    Kurtosis is the excess. A window that is constant in a shingle has skewness and kurtosis 0.
    """
    mean = means(shingles, loads)
    if tuple(moments) == ("mean",):
        return mean
    second, third, fourth = (means(shingles, loads**power) for power in (2, 3, 4))
    variance = second - mean**2
    varies = variance > CONSTANT_VARIANCE * second
    scale = np.where(varies, variance, 1)
    central_third = third - 3 * mean * second + 2 * mean**3
    central_fourth = fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4
    values = {
        "mean": mean,
        "variance": varies * variance,
        "skewness": varies * central_third / scale**1.5,
        "kurtosis": varies * (central_fourth / scale**2 - 3),
    }
    return np.hstack([values[moment] for moment in moments])


def _singles(rows: np.ndarray, labels: np.ndarray) -> Shingles:
    groups = ((label, rows[labels[rows] == label]) for label in np.unique(labels[rows]))
    return tuple(Block(int(label), members, np.eye(len(members))) for label, members in groups)


def _slices(sizes: list[int]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
