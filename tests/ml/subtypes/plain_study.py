"""The study as one would first write it: every shingle written out, and scikit-learn's own SVM."""

import numpy as np
from sklearn.metrics import f1_score
from sklearn.svm import SVC


def drawn_rows(shingles, size):
    """For each shingle, the rows that were drawn for it, with repeats."""
    return [
        np.repeat(block.members, np.rint(weights * size).astype(int))
        for block in shingles
        for weights in block.weights
    ]


def plain_f1(loads, trial, size):
    """F1 per subtype by protocol, from a dense matrix of samples by windows."""
    labels = trial.split.labels

    def written_out(shingles):
        rows = drawn_rows(shingles, size)
        return np.array([loads[r].mean(axis=0) for r in rows]), labels[[r[0] for r in rows]]

    def f1(model, features, truth):
        return f1_score(truth, model.predict(features), average=None)

    train, test = ((loads[side], labels[side]) for side in (trial.split.train, trial.split.test))
    on_shingles = SVC(kernel="linear").fit(*written_out(trial.train_shingles))
    on_samples = SVC(kernel="linear", class_weight="balanced").fit(*train)
    return {
        "shingle": f1(on_shingles, *written_out(trial.test_shingles)),
        "shingle_to_sample": f1(on_shingles, *test),
        "sample": f1(on_samples, *test),
    }
