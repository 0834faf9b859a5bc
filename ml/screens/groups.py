"""Two groups of cell lines, gene by gene: Smyth's (2004) moderated t-test, as limma has it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

MIN_GROUP = 3
SHUFFLES, SHUFFLES_PER_BLOCK = 1000, 100
GENES_PER_BLOCK = 128
LEVEL = 0.05
# Two standard errors above LEVEL, for this many shuffles.
TOO_MANY_FALSE_ALARMS = 0.064
# Shuffles are read only in the tail, where outlying lines make the t distribution too hopeful.
TAIL_T = 2.5
# A few pairs among many lines stay below this, and real pairs are far from copies.
MIN_DESIGN_EFFECT = 1.5


@dataclass(frozen=True)
class GroupTest:
    genes: pd.DataFrame
    """A row for each profile, with NaN where either side has fewer than MIN_GROUP values."""
    false_alarms: float
    """The share of shuffled groups in which limma's FDR finds a gene."""
    design_effect: float

    @property
    def is_recalibrated(self) -> bool:
        return self.false_alarms > TOO_MANY_FALSE_ALARMS


def design_effect(feature: np.ndarray, patients: np.ndarray | None) -> float:
    """Kish's design effect: how much a test's variance grows if a patient's lines are copies.

    `patients` numbers each line's patient from 0. It is 1 where few lines share one.
    """
    if patients is None:
        return 1.0
    centred = feature - feature.mean(dtype=np.float64)
    by_patient, by_line = np.bincount(patients, centred), centred @ centred
    factor = by_patient @ by_patient / by_line if by_line > 0 else 1.0
    return float(factor) if factor >= MIN_DESIGN_EFFECT else 1.0


def compare_groups(
    profiles: np.ndarray, in_group: np.ndarray, seed: int = 0, patients: np.ndarray | None = None
) -> GroupTest:
    """`profiles` are genes x lines, and each line is in the group or among the others.

    The FDR is Benjamini and Hochberg's, unless shuffled groups show that it fails on these lines.
    Then the false discoveries to expect at each p-value are counted in the shuffles.
    """
    test = _ModeratedTest(profiles, in_group)
    n_group, difference, sd, t = test.run()
    n, p_value = test.n, 2 * special.stdtr(test.degrees, -abs(t))
    n_tests = np.isfinite(t).sum()

    generator = np.random.default_rng(seed)
    shuffles = generator.permuted(np.tile(in_group, (SHUFFLES, 1)), axis=1)
    # With few lines, a shuffle often gives the very groups that are being tested.
    shuffles = shuffles[(shuffles != in_group).any(axis=1) & (shuffles == in_group).any(axis=1)]
    tails = [
        np.sort(p_values)
        for start in range(0, len(shuffles), SHUFFLES_PER_BLOCK)
        for p_values in test.tail_p_values(shuffles[start : start + SHUFFLES_PER_BLOCK])
    ]
    alarms = np.mean([(p * n_tests < LEVEL * np.arange(1, len(p) + 1)).any() for p in tails])
    shared = design_effect(in_group, patients)
    expected = n_tests * 2 * special.stdtr(test.degrees, -abs(t) / np.sqrt(shared))
    if alarms > TOO_MANY_FALSE_ALARMS:
        as_small = np.searchsorted(np.sort(np.concatenate(tails)), p_value, side="right")
        expected = np.maximum(expected, (as_small + 1) / (len(tails) + 1))
    mean_others = test.means - difference * n_group / np.maximum(n, 1)
    genes = {
        "difference": difference,
        "effect_size": difference / sd,
        "n_group": n_group.astype(int),
        "n_others": (n - n_group).astype(int),
        "mean_group": mean_others + difference,
        "mean_others": mean_others,
        "t": t,
        "p_value": p_value,
        "fdr": false_discovery_rates(p_value, expected),
    }
    return GroupTest(pd.DataFrame(genes), float(alarms), shared)


def false_discovery_rates(p_values: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Benjamini-Hochberg, given how many p-values as small as each one chance alone would give."""
    order = np.argsort(p_values, kind="stable")[: np.isfinite(p_values).sum()]
    ratios = expected[order] / np.arange(1, len(order) + 1)
    rates = np.full(len(p_values), np.nan)
    rates[order] = np.minimum(1, np.minimum.accumulate(ratios[::-1])[::-1])
    return rates


class _ModeratedTest:
    """The prior of the variances is that of the real group, also for shuffled ones."""

    degrees: np.ndarray

    def __init__(self, profiles: np.ndarray, in_group: np.ndarray) -> None:
        present = np.isfinite(profiles)
        self.n, self.n_group = present.sum(axis=1), present[:, in_group].sum(axis=1).astype(float)
        self.means, self.squares, self.group_sums = np.empty((3, len(profiles)))
        self.single_precision = np.empty(profiles.shape, np.float32)
        for start in range(0, len(profiles), GENES_PER_BLOCK):
            block = slice(start, start + GENES_PER_BLOCK)
            values = np.where(present[block], profiles[block], 0).astype(np.float64)
            self.means[block] = values.sum(axis=1) / np.maximum(self.n[block], 1)
            values -= self.means[block, None]
            values *= present[block]
            self.squares[block] = np.einsum("ij,ij->i", values, values)
            self.group_sums[block] = values @ in_group.astype(float)
            self.single_precision[block] = values
        self.has_gaps = ~present.all(axis=1)
        self.present = present[self.has_gaps].astype(np.float32)
        self.prior: tuple[float, float] | None = None

    def run(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each gene's lines in the group, its difference, its moderated SD and its t."""
        return self.n_group, *self._statistics(slice(None), self.n_group, self.group_sums)

    def tail_p_values(self, groups: np.ndarray) -> list[np.ndarray]:
        """For each group (row), the p-values of the genes whose t is beyond TAIL_T.

        A bound on the sum of squares between the groups passes over nearly all genes cheaply.
        """
        assert self.prior
        prior_degrees, prior_variance = self.prior
        members, own = groups.astype(np.float32), np.maximum(self.n - 2, 1) + TAIL_T**2
        least = prior_variance + (self.squares - own * prior_variance) / (prior_degrees + own)
        sums = members @ self.single_precision.T
        n_group = np.tile(members.sum(axis=1, keepdims=True), len(self.n))
        n_group[:, self.has_gaps] = members @ self.present.T
        bounds = n_group * (1 - n_group / np.maximum(self.n, 1).astype(np.float32))
        bounds *= (0.999 * TAIL_T**2 * least).astype(np.float32)
        group, gene = np.nonzero(np.square(sums) > bounds)
        t = abs(self._statistics(gene, n_group[group, gene].astype(float), sums[group, gene])[2])
        is_in_tail = t > TAIL_T
        group, gene, t = group[is_in_tail], gene[is_in_tail], t[is_in_tail]
        p_values = 2 * special.stdtr(self.degrees[gene], -t)
        return np.split(p_values, np.searchsorted(group, np.arange(1, len(groups))))

    def _statistics(
        self, genes: np.ndarray | slice, n_group: np.ndarray, sums: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        n, sums = self.n[genes], sums.astype(float)
        smaller = np.minimum(n_group, n - n_group)
        with np.errstate(divide="ignore", invalid="ignore"):
            share = np.where(smaller > 0, 1 / n_group + 1 / (n - n_group), 0)
            within = np.maximum(self.squares[genes] - share * sums**2, 0)
            own = np.maximum(n - 1 - (smaller > 0), 0)
            if self.prior is None:
                self.prior = _variance_prior(within[own > 0] / own[own > 0], own[own > 0])
                self.degrees = np.minimum(own + self.prior[0], own.sum())
            prior_degrees, prior_variance = self.prior
            sd = np.sqrt(prior_variance + (within - own * prior_variance) / (prior_degrees + own))
            difference = np.where(smaller >= MIN_GROUP, share * sums, np.nan)
            sd = np.where(sd > 1e-7, sd, np.nan)
            return difference, sd, difference / (sd * np.sqrt(share))


def _variance_prior(variances: np.ndarray, degrees: np.ndarray) -> tuple[float, float]:
    """The degrees of freedom and the scale of the variances' prior, by moments of their logs."""
    if len(variances) < 3 or np.median(variances) <= 0:
        return 0.0, 0.0
    variances = np.maximum(variances, 1e-5 * np.median(variances))
    logs = np.log(variances) - special.digamma(degrees / 2) + np.log(degrees / 2)
    excess = logs.var(ddof=1) - special.polygamma(1, degrees / 2).mean()
    if excess < 1e-8:
        return np.inf, float(variances.mean())
    half = _inverse_trigamma(excess)
    return 2 * half, float(np.exp(logs.mean() + special.digamma(half) - np.log(half)))


def _inverse_trigamma(value: float) -> float:
    """By Smyth's Newton iteration, which is done before SciPy's solvers would be imported."""
    root, step = 0.5 + 1 / value, -np.inf
    while -step > 1e-12 * root:
        trigamma = special.polygamma(1, root)
        step = trigamma * (1 - trigamma / value) / special.polygamma(2, root)
        root += step
    return float(root)
