import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint
from sklearn.svm import SVC

from course_utils import load
from course_utils.algorithms.margins import (
    dual_value,
    functional_margins,
    geometric_margin,
    hyperplane,
    is_separable,
    polished,
    rescued_dual,
    soft_cost,
    solve_dual,
    solve_primal,
    solve_qp,
)

THREE = np.array([[0.0, 0], [2, 0], [3, 2]]), np.array([-1, 1, 1])
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]
seeds = st.integers(0, 10_000)
few = settings(max_examples=25, derandomize=True, deadline=None)


def clouds(seed, apart):
    rng = np.random.default_rng(seed)
    m, n = rng.integers(3, 25), rng.integers(1, 5)
    y = np.resize([1, -1, -1], m)
    return rng.uniform(-1, 1, (m, n)) + apart * y[:, None] + rng.normal(size=n), y


def test_the_case_worked_by_hand():
    alpha = solve_dual(*THREE)
    np.testing.assert_allclose(alpha, [0.5, 0.5, 0])
    np.testing.assert_allclose(np.append(*hyperplane(*THREE, alpha)), [1, 0, -1], atol=1e-12)
    assert dual_value(*THREE, alpha) == pytest.approx(0.5)


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_the_irises_in_any_unit(unit):
    X = load("iris")[["petal_length", "sepal_width"]].to_numpy()[:100] * unit
    w, b = solve_primal(X, np.repeat([-1, 1], 50))
    np.testing.assert_allclose([*w * unit, b], np.array([44, -24, -37]) / 35, rtol=1e-6)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_dual_in_extreme_units(unit):
    X, y = load("iris")[["petal_length", "sepal_width"]].to_numpy()[:100:3], np.repeat([-1, 1], 17)
    np.testing.assert_allclose(solve_dual(X * unit, y) * unit**2, solve_dual(X, y), atol=1e-6)


def test_the_primal_when_only_a_tiny_feature_separates():
    X = np.array([[0.0, 0], [0, 3], [2, 1], [5, 2], [-1, 1]]) * [1e-6, 1]
    w, b = solve_primal(X, [-1, -1, 1, 1, -1])
    np.testing.assert_allclose([*w * [1e-6, 1], b], [1, 0, -1], atol=1e-3)


@pytest.mark.parametrize("units", [[1e-6, 1e-6], [1e-3, 1], [1e-6, 1], [1e5, 1e5]])
def test_the_soft_margin_on_badly_scaled_irises(units):
    X = load("iris")[["petal_length", "petal_width"]].to_numpy()[50::3] * units
    y = np.repeat([-1, 1], 17)
    alpha = solve_dual(X, y, C=0.01)
    cost = soft_cost(X, y, *hyperplane(X, y, alpha, C=0.01), C=0.01)
    assert cost == pytest.approx(dual_value(X, y, alpha), rel=1e-4)


@few
@given(seeds, st.sampled_from([0.01, 1, np.inf]))
def test_the_rescue_agrees_with_the_general_solver(seed, C):
    X, y = clouds(seed, apart=1.05 if np.isinf(C) else 0.3)
    ours, general = rescued_dual(X, y, C), solve_dual(X, y, C)
    assert dual_value(X, y, ours) == pytest.approx(dual_value(X, y, general))


def test_a_scale_that_floats_cannot_resolve_is_refused():
    X, y = clouds(0, apart=0.1)
    with pytest.raises(RuntimeError, match="Standardise X, or lower C"):
        solve_dual(X * 1e9, y, C=1000)


def test_only_the_geometric_margin_ignores_the_scale():
    assert functional_margins(*THREE, [6, 8], -2).tolist() == [2, 10, 32]
    assert geometric_margin(*THREE, [6, 8], -2) == geometric_margin(*THREE, [3, 4], -1) == 0.2


@few
@given(seeds)
def test_the_primal_and_the_dual_meet(seed):
    X, y = clouds(seed, apart=1.05)
    (w, b), alpha = solve_primal(X, y), solve_dual(X, y)
    np.testing.assert_allclose(np.append(*hyperplane(X, y, alpha)), [*w, b], atol=1e-4)
    assert dual_value(X, y, alpha) == pytest.approx(w @ w / 2)
    assert geometric_margin(X, y, w, b) == pytest.approx(alpha.sum() ** -0.5)


@few
@given(seeds, st.sampled_from([0.01, 1, 30]))
@example(2250, 0.01)  # W is so small and flat that a loose tolerance stops the solver early.
def test_the_soft_margin_meets_kkt_and_scikit_learn(seed, C):
    X, y = clouds(seed, apart=0.3)
    alpha = solve_dual(X, y, C)
    w, b = hyperplane(X, y, alpha, C)
    u = functional_margins(X, y, w, b)
    assert (u[alpha < C] > 1 - 1e-6).all() and (u[alpha > 0] < 1 + 1e-6).all()
    assert soft_cost(X, y, w, b, C) == pytest.approx(dual_value(X, y, alpha))
    theirs = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    np.testing.assert_allclose([*w, b], np.append(theirs.coef_, theirs.intercept_), atol=2e-3)


@few
@given(seeds)
def test_weak_duality(seed):
    X, y = clouds(seed, apart=0.3)
    rng = np.random.default_rng(seed)
    alpha = rng.uniform(size=len(y))
    for label in (-1, 1):
        alpha[y == label] /= alpha[y == label].sum()
    assert dual_value(X, y, alpha) <= soft_cost(X, y, rng.normal(size=X.shape[1]), 0.3, C=1)


def test_soft_multipliers_need_their_own_price():
    X, y = clouds(0, apart=0.1)
    with pytest.raises(ValueError, match="not optimal for C = inf"):
        hyperplane(X, y, solve_dual(X, y, C=1))


def test_plain_lists_serve_as_vectors():
    w, b = hyperplane(*THREE, [0.5, 0.5, 0])
    assert soft_cost(*THREE, w.tolist(), b, C=1) == 0.5


def test_separability():
    assert is_separable(*THREE)
    assert not is_separable(*XOR)
    assert not is_separable([[1, 2], [1, 2]], [1, -1])


def test_an_answer_that_is_not_optimal_is_refused():
    with pytest.raises(RuntimeError, match="short of the optimum"):
        polished(*THREE, np.array([0.2, 0, 0.2]), np.inf)
    with pytest.raises(RuntimeError, match="solver failed"):
        solve_qp(np.eye(1), np.zeros(1), LinearConstraint([[1], [-1]], lb=1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solve_primal(THREE[0], [0, 1, 1]), r"2 \* y - 1"),
        (lambda: solve_dual(THREE[0], [1, 1, 1]), "one class"),
        (lambda: solve_primal(*XOR), "No hyperplane separates"),
        (lambda: solve_dual(*XOR), "No hyperplane separates"),
        (lambda: solve_dual(*XOR, C=0), "C must be a positive"),
        (lambda: geometric_margin(*THREE, [0, 0], 1), "w is zero"),
        (lambda: dual_value(*THREE, [1]), "one per example"),
        (lambda: hyperplane(*THREE, [1]), "one per example"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
