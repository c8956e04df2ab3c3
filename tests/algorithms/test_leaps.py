from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine

from course_utils.algorithms.kernels import (
    gaussian_kernel,
    grams_of_subsets,
    linear_kernel,
    polynomial_kernel,
)
from course_utils.algorithms.leaps import creep, leap, smo_with_leaps
from course_utils.algorithms.smo import classification_box, primal_and_dual, regression_problem, smo

KERNELS = [linear_kernel, partial(polynomial_kernel, gamma=0.3), gaussian_kernel]


def sample(m, seed=0):
    y = np.resize([1.0, -1.0], m)
    return np.random.default_rng(seed).normal(size=(m, 3)) + y[:, None] / 2, y


def gram_of(kernel, X, megabytes=200):
    return grams_of_subsets(kernel, X, megabytes)(np.arange(len(X)))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("m", [30, 120, 300])
@pytest.mark.parametrize("is_regression", [False, True])
def test_it_reaches_the_optimum_of_smo_in_fewer_steps(kernel, m, is_regression):
    X, y = sample(m)
    gram, problem = gram_of(kernel, X), (y, *classification_box(y, 0.7))
    if is_regression:
        gram, problem = gram.twice(), regression_problem(np.sin(X).sum(axis=1), 0.7, 0.1)
    ours, plain = smo_with_leaps(gram, *problem, 1e-7), smo(*gram[:2], *problem, 1e-7)
    K = gram.block(np.arange(len(ours.beta)))
    assert ours.outcome == "converged" and ours.steps < plain.steps
    np.testing.assert_allclose(K @ ours.beta + ours.b, K @ plain.beta + plain.b, atol=1e-5)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(2, 90), st.sampled_from(KERNELS), st.integers(-4, 6))
def test_converged_means_kkt_even_with_duplicates_and_bad_units(seed, m, kernel, power):
    X, y = sample(m, seed)
    X, (low, high) = X.round() * [1, 100, 0.001], classification_box(y, 10.0**power)
    beta, _, steps, outcome = smo_with_leaps(gram_of(kernel, X), y, low, high, max_steps=500)
    assert steps <= 500 and (low <= beta).all() and (beta <= high).all()
    assert abs(beta.sum()) <= 1e-9 * np.abs(beta).sum()
    gradient = y - kernel(X, X) @ beta
    violation = gradient[beta < high].max() - gradient[beta > low].min()
    assert outcome != "converged" or violation < 2e-3


@pytest.mark.parametrize("kernel", [*KERNELS, lambda X, Z: np.tanh(X @ Z.T - 1)])
@pytest.mark.parametrize("steps", [0, 1, 3, 40])
@pytest.mark.parametrize("move", [partial(leap, b=0.0), creep], ids=["leap", "creep"])
def test_a_leap_cut_short_stays_feasible_and_loses_nothing(kernel, steps, move):
    X, y = sample(60)
    K, (low, high) = kernel(X, X), classification_box(y, 1)
    before = smo(K.__getitem__, K.diagonal(), y, low, high, max_steps=15).beta
    after, taken = move(
        K, before, y - K @ before, low=low, high=high, tolerance=1e-3, max_steps=steps
    )
    assert taken <= steps and (low <= after).all() and (after <= high).all()
    assert abs(after.sum()) < 1e-10
    assert y @ after - after @ K @ after / 2 >= y @ before - before @ K @ before / 2


def test_a_tiny_cache_changes_nothing():
    X, y = sample(300)
    roomy, tight = (
        smo_with_leaps(gram_of(gaussian_kernel, X, size), y, *classification_box(y, 1))
        for size in (9, 1e-6)
    )
    np.testing.assert_array_equal(roomy.beta, tight.beta)


def test_a_problem_with_no_optimum_is_not_called_converged():
    X, y = sample(40)
    box = classification_box(y, np.inf)
    assert smo_with_leaps(gram_of(linear_kernel, X), y, *box, max_steps=500).outcome != "converged"


@pytest.mark.parametrize("load_data", [load_breast_cancer, load_wine])
def test_features_on_very_different_scales_take_few_steps_and_close_the_gap(load_data):
    X, labels = load_data(return_X_y=True)
    y = np.where(labels == 1, 1.0, -1.0)
    found = smo_with_leaps(gram_of(linear_kernel, X), y, *classification_box(y, 1), 1e-4, 20_000)
    primal, dual = primal_and_dual(X @ X.T, y, found.beta, found.b, 1)
    assert found.outcome == "converged" and 0 <= primal - dual + 1e-6 < 1e-3 * primal
