"""The same mathematics as the kernels, written plainly with pandas, SciPy and scikit-learn."""

from itertools import count

import numpy as np
import pandas as pd
from scipy import optimize, stats
from sklearn.ensemble import RandomForestRegressor

from oncomart.ml.confidence.trees import BEST_CUT_SHARE, CUT_POOL, GRID_CUTS


def plain_agreement(one, other):
    both = pd.DataFrame({"a": one, "b": other}, dtype=float).dropna()
    a, b = both["a"], both["b"]
    means, variances = both.mean(), both.var()
    is_constant = a.nunique() == 1 or b.nunique() == 1
    return {
        "n_models": len(both),
        "mean_se": (means["a"] - means["b"]) ** 2,
        "mean_mean": means.mean(),
        "max_mean": means.max(),
        "min_mean": means.min(),
        "var_se": abs(variances["a"] - variances["b"]),
        "var_mean": variances.mean(),
        "max_var": variances.max(),
        "min_var": variances.min(),
        "corr": np.nan if is_constant else a.corr(b),
        "spearman": np.nan if is_constant else stats.spearmanr(a, b).statistic,
        "centered_se": (((a - means["a"]) - (b - means["b"])) ** 2).mean(),
        "max_max": max(a.max(), b.max()),
        "min_min": min(a.min(), b.min()),
        "status_agreement": ((a < -0.5) == (b < -0.5)).mean(),
    }


def skew_t_log_likelihood(values, location, scale, shape, freedom):
    z = (values - location) / scale
    w = shape * z * np.sqrt((freedom + 1) / (freedom + z**2))
    return (np.log(2 / scale) + stats.t.logpdf(z, freedom) + stats.t.logcdf(w, freedom + 1)).sum()


def plain_norm_lrt(values):
    values = stats.zscore(np.asarray(values, float))

    def loss(point):
        location, log_scale, shape, log_freedom = point
        return -skew_t_log_likelihood(
            values, location, np.exp(log_scale), np.sinh(shape), np.exp(log_freedom)
        )

    bounds = [(-10, 10), (-6, 3), (-np.arcsinh(100), np.arcsinh(100)), (np.log(0.5), np.log(1e6))]
    starts = [(0.5, 0, -1, 2), (-0.5, 0, 1, 2), (values.max(), 0, -4, 2), (values.min(), 0, 4, 2)]
    best = min(optimize.minimize(loss, start, bounds=bounds).fun for start in starts)
    return 2 * max(-best - stats.norm.logpdf(values).sum(), 0)


def most_correlated(features, target, keep):
    """Rows of `features` by falling |r| with the target, leaving out the constant ones."""
    rows = np.flatnonzero(np.ptp(features, axis=1) > 0)
    strength = abs(stats.zscore(features[rows], axis=1) @ stats.zscore(target))
    return rows[np.argsort(-strength, kind="stable")[:keep]]


def plain_forest(inputs, target, n_training, shape, randoms):
    """The trees of `grow_forest`, by recursion, reading the same random numbers."""
    trees, max_depth, leaf = shape
    low, span = inputs[:n_training].min(axis=0), np.ptp(inputs[:n_training], axis=0)
    predictions, importances, draws = np.zeros(len(inputs)), np.zeros(inputs.shape[1]), count(1)

    def error_removed(rows, cuts):
        sides = [(target[rows[left]], target[rows[~left]]) for left in (inputs[rows] <= cuts).T]
        return [
            len(rows) * target[rows].var() - len(a) * a.var() - len(b) * b.var()
            if min(len(a), len(b)) >= leaf
            else 0
            for a, b in sides
        ]

    grid = low + span * (np.arange(GRID_CUTS)[:, None] + 0.5) / GRID_CUTS
    winners = np.argmax([error_removed(np.arange(n_training), cuts) for cuts in grid], axis=0)
    best_cuts = grid[winners, np.arange(len(low))]

    def grow(everyone, depth):
        rows, gains = everyone[everyone < n_training], [0]
        if depth < max_depth and len(rows) >= 2 * leaf:
            shares = randoms[int(randoms[next(draws)] * CUT_POOL) :][: len(low)]
            shares = shares / (1 - BEST_CUT_SHARE)
            cuts = np.where(shares < 1, low + shares * span, best_cuts)
            gains = error_removed(rows, cuts)
        best = np.argmax(gains)
        if gains[best] <= 0:
            predictions[everyone] += target[rows].mean() / trees
            return
        importances[best] += gains[best]
        left = inputs[everyone, best] <= cuts[best]
        grow(everyone[~left], depth + 1)
        grow(everyone[left], depth + 1)

    for _ in range(trees):
        grow(np.arange(len(inputs)), 0)
    return predictions[n_training:], importances


def published_forest(features, target, trees=100):
    """DepMap's model: the chosen feature rows, and a forest fitted to them."""
    rows = most_correlated(features, target, 1000)
    forest = RandomForestRegressor(trees, max_depth=8, min_samples_leaf=5, random_state=0)
    return rows, forest.fit(features[rows].T, target)


def published_predictability(features, target, folds, trees=100):
    predicted = np.empty(len(target))
    for fold in np.unique(folds):
        out = folds == fold
        rows, forest = published_forest(features[:, ~out], target[~out], trees)
        predicted[out] = forest.predict(features[rows][:, out].T)
    return np.corrcoef(target, predicted)[0, 1]


def with_gaps(values, share, generator):
    return np.where(generator.random(values.shape) < share, np.nan, values).astype(np.float32)
