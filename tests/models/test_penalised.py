import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import load
from course_utils.models import Lasso, LinearRegression, Ridge
from tools.benchmark.contests.penalised import CONTESTS

table = load("diabetes").to_numpy(dtype=float)
X, y = table[:, :-1], table[:, -1]
PROBLEMS = {"raw": (X, y), "scaled": (X / X.std(axis=0), y), "wide": (X[:8], y[:8])}


@parametrize_with_checks([Ridge(), Lasso()])
def test_it_is_a_scikit_learn_estimator(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, one check skips itself.
    check(estimator)


def assert_same_fit(ours, theirs):
    assert_allclose(ours.coef_, theirs.coef_, rtol=0, atol=1e-6)
    assert_allclose(ours.intercept_, theirs.intercept_, rtol=0, atol=1e-6)
    assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("name", PROBLEMS)
def test_both_follow_scikit_learn_along_a_path(name, fit_intercept):
    for alpha in np.geomspace(0.01, 1000, 16):
        shared = {"alpha": alpha, "fit_intercept": fit_intercept}
        reference = linear_model.Lasso(**shared, tol=1e-13, max_iter=10**7)
        if not fit_intercept:  # Its coordinate descent does not always converge here.
            reference = linear_model.LassoLars(**shared)
        for ours, theirs in [
            (Ridge(**shared), linear_model.Ridge(**shared, solver="svd")),
            (Lasso(**shared), reference),
        ]:
            assert_same_fit(ours.fit(*PROBLEMS[name]), theirs.fit(*PROBLEMS[name]))


@pytest.mark.parametrize("contest", CONTESTS, ids=lambda contest: contest.name)
def test_the_benchmark_is_at_equal_accuracy(contest):
    for m in contest.sizes:
        features, targets = (a[:m] for a in contest.data(np.random.default_rng(2027), 2 * m))
        assert_same_fit(*(make().fit(features, targets) for make in (contest.ours, contest.theirs)))


@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_the_intercept_is_never_penalised(model):
    before, after = model(5).fit(X, y), model(5).fit(X + 1000, y + 1e6)
    assert_allclose(after.predict(X + 1000) - 1e6, before.predict(X), atol=1e-6)
    assert_allclose(model(1e18).fit(X, y).predict(X), y.mean())


@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_no_penalty_is_least_squares_and_a_constant_column_gets_nothing(model):
    fit = model(0).fit(np.column_stack([X, np.full(len(y), 0.1)]), y)
    assert_allclose(fit.coef_, [*LinearRegression().fit(X, y).coef_, 0], atol=1e-8)


def test_every_coefficient_is_exactly_zero_from_the_largest_useful_alpha():
    largest = np.abs((y - y.mean()) @ X).max() / len(y)
    assert not Lasso(largest).fit(X, y).coef_.any()
    assert np.count_nonzero(Lasso(0.999 * largest).fit(X, y).coef_) == 1


def test_an_unfinished_lasso_says_so():
    needed = Lasso().fit(X, y).n_iter_
    assert Lasso(max_iter=needed).fit(X, y).outcome_ == "converged"
    with pytest.warns(ConvergenceWarning, match="did not converge.*Raise max_iter") as caught:
        assert Lasso(max_iter=needed - 1).fit(X, y).outcome_ == "out of steps"
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("model", "culprit"),
    [
        *(
            (make(bad), "alpha")
            for make in (Ridge, Lasso)
            for bad in (-1, np.nan, np.inf, "1", [1])
        ),
        (Ridge(fit_intercept="no"), "fit_intercept"),
        (Lasso(max_iter=0), "max_iter"),
    ],
)
def test_a_bad_parameter_is_named(model, culprit):
    with pytest.raises(ValueError, match=culprit):
        model.fit(X, y)
