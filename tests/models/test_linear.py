import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import solve_triangular
from sklearn import linear_model
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import load
from course_utils.algorithms.least_squares import design_matrix
from course_utils.models import LinearRegression, LocallyWeightedRegression


@parametrize_with_checks([LinearRegression(), LocallyWeightedRegression()])
def test_it_is_a_scikit_learn_estimator(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, one check skips itself.
    check(estimator)


def exact_solution(X, y):
    """The normal equation of the very floats given, solved in whole numbers."""
    ratios = np.frompyfunc(float.as_integer_ratio, 1, 2)
    tops, bottoms = ratios(np.column_stack([X, y]))
    units = bottoms.max(axis=0)  # Powers of two, so the largest is a multiple of the rest.
    both = tops * (units // bottoms)
    rows, previous = both[:, :-1].T @ both, 1
    for j in range(len(rows)):  # Bareiss's elimination, in which every division is exact.
        pivot = rows[j, j:].copy()
        rows[:, j:] = (pivot[0] * rows[:, j:] - np.outer(rows[:, j], pivot)) // previous
        rows[j, j:], previous = pivot, pivot[0]
    return (rows[:, -1] * units[:-1] / (previous * units[-1])).astype(float)


def hard_problem(kind, rng):
    m, degree = 30, rng.integers(3, 12)
    if kind == "polynomial":
        x = rng.uniform(-9, -3, m) * 10.0 ** rng.integers(-3, 4)
        features = x[:, None] ** np.arange(1, degree + 1)
    elif kind == "years":
        features = (1990.0 + np.arange(m))[:, None] ** np.arange(1, 2 + degree // 3)
    elif kind == "offsets":
        features = 10.0 ** rng.integers(4, 12, 3) + rng.normal(size=(m, 3))
    elif kind == "scales":
        features = rng.normal(size=(m, 4)) * 10.0 ** rng.integers(-100, 100, 4)
    elif kind == "near copies":
        features = rng.normal(size=(m, 1)) + 10.0**-degree * rng.normal(size=(m, 3))
    else:
        features = np.geomspace(10.0**degree, 1, m)[:, None] ** np.arange(1, 6)
    signal = features / np.abs(features).max(axis=0) @ rng.normal(size=features.shape[1])
    return features, 1 + signal + rng.choice([0, 1e-6, 1]) * rng.normal(size=m)


KINDS = ["polynomial", "years", "offsets", "scales", "near copies", "uneven rows"]


@pytest.mark.parametrize("kind", KINDS)
def test_it_keeps_seven_digits_wherever_plain_qr_does(kind):
    rng, compared = np.random.default_rng(15), 0
    for _ in range(20):
        features, y = hard_problem(kind, rng)
        X = design_matrix(features)
        Q, R = np.linalg.qr(X)
        truth = exact_solution(X, y)
        if np.allclose(solve_triangular(R, Q.T @ y), truth, rtol=1e-7, atol=0):
            model = LinearRegression().fit(features, y)
            assert_allclose(np.r_[model.intercept_, model.coef_], truth, rtol=1e-7)
            assert model.rank_ == features.shape[1]
            compared += 1
    assert compared >= 3


def test_columns_that_differ_only_in_tiny_rows_are_kept():
    X = np.array([[1, 1], [1e-20, 0], [0, 1e-20]])
    y = np.array([0, 2e-20, 3e-20])
    assert_allclose(LinearRegression(fit_intercept=False).fit(X, y).coef_, exact_solution(X, y))


@pytest.mark.parametrize("m", [12, 200, 100_000])
def test_collinear_columns_change_no_prediction(m):
    rng = np.random.default_rng(m)
    a, b, group = rng.normal(size=m), 2000 + rng.normal(size=m), np.arange(m) % 3
    core = np.c_[a, b, group == 0, group == 1]
    y = core @ [1, 2, 3, 4] + rng.normal(size=m)
    expected = linear_model.LinearRegression().fit(core, y).predict(core)
    extras = [a, 1e-30 * a, 1.8 * b + 32, b - a, group == 2, np.full(m, 0.1), np.zeros(m)]
    for extra in [*extras, np.column_stack(extras)]:
        X = np.c_[core, extra]
        model = LinearRegression().fit(X, y)
        assert model.rank_ == 4
        assert_allclose(model.predict(X), expected, atol=1e-7, rtol=0)


@pytest.mark.parametrize("m", [1, 2, 8])
def test_more_columns_than_rows_are_fitted_exactly_in_any_units(m):
    rng = np.random.default_rng(m)
    X, y, units = rng.normal(size=(m + 5, 20)), rng.normal(size=m), np.logspace(-200, 200, 20)
    plain, scaled = (LinearRegression().fit(X[:m] * u, y) for u in (1, units))
    assert_allclose(plain.predict(X[:m]), y)
    assert_allclose(scaled.predict(X * units), plain.predict(X))


@pytest.mark.parametrize("intercept", [True, False])
def test_weighted_fits_agree_with_scikit_learn(intercept):
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(40, 3)), rng.normal(size=40), rng.integers(4, size=40)
    ours, theirs = (
        kind(fit_intercept=intercept).fit(X, y, weights)
        for kind in (LinearRegression, linear_model.LinearRegression)
    )
    assert_allclose(ours.predict(X), theirs.predict(X))
    assert ours.rank_ == theirs.rank_


@pytest.mark.parametrize("weight", [2, 0.5, np.int64(2), np.float32(2)])
def test_one_weight_for_all_changes_nothing(weight):
    assert_allclose(LinearRegression().fit([[0], [1], [2]], [0, 1, 5], weight).coef_, 2.5)


def test_the_local_model_refuses_to_guess():
    crash = load("mcycle")
    model = LocallyWeightedRegression(2.0).fit(crash[["times"]].to_numpy(), crash["accel"])
    with pytest.raises(ValueError, match=r"No prediction at \[500.0\].*bandwidth"):
        model.predict([[20.0], [500.0]])


@pytest.mark.parametrize(
    "model", [LinearRegression(fit_intercept="no"), LocallyWeightedRegression("wide")]
)
def test_a_bad_parameter_is_named(model):
    with pytest.raises(ValueError, match=next(iter(model.get_params()))):
        model.fit([[1], [2]], [1, 2])
