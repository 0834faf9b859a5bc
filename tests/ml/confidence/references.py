"""The same mathematics as the kernels, written plainly with pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
from scipy import optimize, stats
from sklearn.ensemble import RandomForestRegressor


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
