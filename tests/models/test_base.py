"""Plain arrays skip scikit-learn's checks, and must be treated just as if they had not."""

import numpy as np
import pandas as pd
import pytest

from course_utils.models import GDA, LinearRegression, LogisticRegression, Perceptron

X = np.random.default_rng(0).normal(size=(30, 3))
y = (X[:, 0] > 0).astype(int)
FRAME = pd.DataFrame(X, columns=list("abc"))
MODELS = [(GDA, y), (LinearRegression, 1.0 * y)]


@pytest.mark.parametrize(("make", "targets"), MODELS)
def test_names_are_missed_and_then_forgotten(make, targets):
    model = make().fit(FRAME, targets)
    with pytest.warns(UserWarning, match="does not have valid feature names"):
        model.predict(X)
    model.fit(X[:, :2], targets)
    assert model.n_features_in_ == 2 and not hasattr(model, "feature_names_in_")
    with pytest.raises(ValueError, match="expecting 2 features"):
        model.predict(X)


@pytest.mark.parametrize(("make", "targets"), MODELS)
@pytest.mark.parametrize("layout", [np.array, np.asfortranarray, lambda X: X[::-1, ::2]])
@pytest.mark.parametrize("bad", [np.nan, -np.inf])
def test_one_bad_entry_is_found_in_any_layout(make, targets, layout, bad):
    model, spoiled = make().fit(layout(X), targets), X.copy()
    spoiled[7, 2] = bad
    for action in (model.predict, lambda X: make().fit(X, targets)):
        with pytest.raises(ValueError, match=r"NaN|infinity"):
            action(layout(spoiled))


def test_features_whose_squares_overflow_are_still_accepted():
    model = LinearRegression(fit_intercept=False).fit(X, X[:, 0])
    np.testing.assert_allclose(model.predict(1e200 * X), 1e200 * X[:, 0])


@pytest.mark.parametrize("make", [LogisticRegression, Perceptron])
def test_two_classes_follow_the_score_and_a_tie_gives_the_first(make):
    model, points = make(fit_intercept=False).fit(X, y + 5), np.vstack([X, np.zeros(3)])
    np.testing.assert_array_equal(model.predict(points), 5 + (model.decision_function(points) > 0))
    assert model.predict(points)[-1] == 5
