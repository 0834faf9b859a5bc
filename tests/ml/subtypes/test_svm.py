import numpy as np
import pytest
from sklearn.svm import SVC

from oncomart.ml.subtypes.svm import fit_svm


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("scale", [0.01, 0.3, 3])
@pytest.mark.parametrize("n_classes", [2, 5])
def test_the_machines_are_those_of_scikit_learn(n_classes, scale, balanced):
    """The scale decides whether all, some or none of the duals end at their bound."""
    rng = np.random.default_rng(0)
    labels = 3 * rng.choice(n_classes, 300, p=rng.dirichlet(np.full(n_classes, 5)))
    points = scale * (rng.normal(size=(300, 40)) + rng.normal(size=(3 * n_classes, 40))[labels] / 4)
    kernel, asked = np.split(points @ points[:200].T, [200])
    weights = "balanced" if balanced else None
    peer = SVC(kernel="precomputed", class_weight=weights, decision_function_shape="ovo")
    margins = peer.fit(kernel, labels[:200]).decision_function(asked).reshape(len(asked), -1)

    ours = fit_svm(kernel, labels[:200], balanced=balanced)
    products = asked @ ours.duals.T
    # With two classes, scikit-learn's margin favours the second.
    assert products + ours.intercepts == pytest.approx(
        margins if n_classes > 2 else -margins, abs=1e-6
    )
    assert (ours.vote(products) == peer.predict(asked)).all()


def test_points_that_are_all_alike_get_one_class():
    ours = fit_svm(np.zeros((6, 6)), np.arange(6) % 3, balanced=True)
    peer = SVC(kernel="precomputed").fit(np.zeros((6, 6)), np.arange(6) % 3)
    assert ours.vote(np.zeros((1, 3))) == peer.predict(np.zeros((1, 6)))
