from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import svm

from course_utils.algorithms.kernels import (
    gaussian_kernel,
    gram_rows,
    linear_kernel,
    polynomial_kernel,
)
from course_utils.algorithms.smo import (
    classification_box,
    fit_classifier,
    fit_regressor,
    primal_and_dual,
    smo,
)

KERNELS = [linear_kernel, partial(polynomial_kernel, gamma=0.3), gaussian_kernel]


def sample(m, seed=0):
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], m)
    return rng.normal(size=(m, 3)) + y[:, None] / 2, y


def test_the_run_by_hand():
    y, seen = np.array([1, -1, 1]), []
    rows = gram_rows(linear_kernel, np.array([[3.0], [0], [2]]))
    found = smo(*rows, y, *classification_box(y, 1), watch=lambda i, j, b: seen.append(b.copy()))
    np.testing.assert_allclose(seen, [[2 / 9, -2 / 9, 0], [0, -2 / 9, 2 / 9], [0, -0.5, 0.5]])
    assert found[1:] == (pytest.approx(-1), 3, "converged")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(2, 30), st.sampled_from(KERNELS), st.floats(0.01, 10))
def test_kkt_holds_and_the_gap_is_bounded_even_with_duplicates(seed, m, kernel, C):
    X, y = sample(m, seed)
    X = X.round()
    beta, b, _, outcome = fit_classifier(X, y, kernel, C, tolerance=1e-5)
    alpha, margins = y * beta, y * (kernel(X, X) @ beta + b)
    assert outcome == "converged" and abs(beta.sum()) < 1e-9
    assert alpha.min() >= 0 and alpha.max() <= C
    assert (margins[alpha < C] > 1 - 2e-5).all() and (margins[alpha > 0] < 1 + 2e-5).all()
    primal, dual = primal_and_dual(kernel(X, X), y, beta, b, C)
    assert -1e-9 <= primal - dual <= m * C * 1e-5


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("epsilon", [None, 0, 0.3])
def test_the_dual_and_scores_match_libsvm(kernel, epsilon):
    X, y = sample(50, seed=7)
    K = kernel(X, X)
    if epsilon is None:
        ours, model = fit_classifier(X, y, kernel, 0.7, 1e-7), svm.SVC()
    else:
        y = np.sin(X).sum(axis=1)
        ours, model = fit_regressor(X, y, kernel, 0.7, epsilon, 1e-7), svm.SVR(epsilon=epsilon)
    model.set_params(kernel="precomputed", C=0.7, tol=1e-7).fit(K, y)
    theirs = np.zeros(len(y))
    theirs[model.support_] = model.dual_coef_[0]
    duals = [y @ b - b @ K @ b / 2 - (epsilon or 0) * np.abs(b).sum() for b in (ours.beta, theirs)]
    assert duals[0] == pytest.approx(duals[1], rel=1e-7)
    np.testing.assert_allclose(K @ ours.beta + ours.b, K @ theirs + model.intercept_, atol=1e-4)


def test_carrying_on_from_a_start_is_the_same_run():
    X, y = sample(40)
    problem = *gram_rows(gaussian_kernel, X), y, *classification_box(y, 1)
    whole, start = smo(*problem), (np.zeros(40), y.astype(float))
    smo(*problem, max_steps=10, start=start)
    rest = smo(*problem, start=start)
    np.testing.assert_array_equal(rest.beta, whole.beta)
    assert rest.steps == whole.steps - 10


def test_a_tiny_cache_changes_nothing():
    X, y = sample(300)
    roomy, tight = (fit_classifier(X, y, gaussian_kernel, megabytes=size) for size in (9, 1e-6))
    np.testing.assert_array_equal(roomy.beta, tight.beta)


def test_it_says_when_it_did_not_converge():
    X, y = sample(20)
    assert fit_classifier(X, y, linear_kernel, np.inf, max_steps=50)[2:] == (50, "out of steps")
    far_away = [[1e8], [1e8 + 2]]
    assert fit_classifier(far_away, [-1, 1], linear_kernel).outcome == "lost in rounding"


@pytest.mark.parametrize(
    ("y", "C", "cause"),
    [([0, 1], 1, "−1 and"), ([1, 1], 1, "one class"), ([1, -1], 0, "C must"), ([1], 1, "rows")],
)
def test_bad_input_is_named(y, C, cause):
    with pytest.raises(ValueError, match=cause):
        fit_classifier([[0], [1]], y, linear_kernel, C)
