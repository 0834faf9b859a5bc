"""The study's classifiers, trained on some shingles and asked about others."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.utils.class_weight import compute_sample_weight

from oncomart.ml.subtypes.loads import dense_blocks, gram, most_variable
from oncomart.ml.subtypes.settings import Classifier, Moment
from oncomart.ml.subtypes.shingles import (
    Shingles,
    labels_of,
    mean_products,
    moments_of,
    onto_samples,
)
from oncomart.ml.subtypes.svm import fit_svm

# As a share of the largest variance. A subtype often has no call in a window; without a floor,
# naive Bayes would rule the subtype out for one call there.
VARIANCE_FLOOR = 0.01


@dataclass(frozen=True)
class Signal:
    """Samples by windows, and the one Gram matrix that serves every split."""

    loads: sparse.csc_array
    gram: np.ndarray

    @classmethod
    def of(cls, loads: sparse.csc_array) -> "Signal":
        return cls(loads, gram(loads))


@dataclass(frozen=True)
class Model:
    """A classifier and how it sees a shingle."""

    classifier: Classifier = "linear_svm"
    moments: Sequence[Moment] = ("mean",)
    max_dense_windows: int | None = None


def classify(
    model: Model, signal: Signal, train: Shingles, test: Shingles, seed: int
) -> np.ndarray:
    """The subtype predicted for each of `test`. Subtypes weigh the same whatever their size."""
    labels = labels_of(train)
    n_train = len(labels)
    if model.classifier == "linear_svm" and tuple(model.moments) == ("mean",):
        return _classify_means(signal.gram, train, test)
    if model.classifier in ("linear_svm", "rbf_svm"):
        kernel = _products(train + test, signal, model.moments)
        if model.classifier == "rbf_svm":
            kernel = _radial(kernel, n_train)
        svm = fit_svm(kernel[:n_train, :n_train], labels, balanced=True)
        return svm.vote(kernel[n_train:, :n_train] @ svm.duals.T)

    seen = np.concatenate([block.members for block in train])
    loads = most_variable(signal.loads, seen, model.max_dense_windows)
    if loads.shape[1] == 0:
        return np.zeros_like(labels_of(test))
    features = np.hstack(
        [moments_of(train + test, block, model.moments) for block in dense_blocks(loads)],
        dtype=np.float32,
    )
    estimator = {
        "naive_bayes": GaussianNB(var_smoothing=VARIANCE_FLOOR),
        "random_forest": RandomForestClassifier(random_state=seed),
        "mlp": MLPClassifier(random_state=seed),
    }[model.classifier]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights = compute_sample_weight("balanced", labels)
        estimator.fit(features[:n_train], labels, sample_weight=weights)
    return estimator.predict(features[n_train:])


def f1_per_subtype(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """F1 for each label, all of which occur in `truth`."""
    actual = np.bincount(truth)
    hits = np.bincount(truth[truth == predicted], minlength=len(actual))
    return 2 * hits / (actual + np.bincount(predicted, minlength=len(actual)))


def _classify_means(gram: np.ndarray, train: Shingles, test: Shingles) -> np.ndarray:
    """A linear boundary is a weighted sum of samples, so test shingles need no kernel."""
    svm = fit_svm(mean_products(train, gram), labels_of(train), balanced=True)
    boundaries = onto_samples(train, svm.duals, len(gram)).T
    return svm.vote(np.vstack([b.weights @ (gram[b.members] @ boundaries) for b in test]))


def _products(shingles: Shingles, signal: Signal, moments: Sequence[Moment]) -> np.ndarray:
    if tuple(moments) == ("mean",):
        return mean_products(shingles, signal.gram)
    products = np.zeros((len(labels_of(shingles)),) * 2)
    for block in dense_blocks(signal.loads[:, np.diff(signal.loads.indptr) > 0]):
        features = moments_of(shingles, block, moments)
        products += features @ features.T
    return products


def _radial(products: np.ndarray, n_train: int) -> np.ndarray:
    """The Gaussian kernel whose gamma is one over the training rows' total variance."""
    norms = np.diag(products)
    distances = norms[:, None] + norms - 2 * products
    variance = distances[:n_train, :n_train].mean() / 2
    return np.exp(-distances / (variance or 1))
