import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures
from statsmodels.regression.linear_model import WLS

from course_utils import load
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.local_regression import OutOfReachError, locally_weighted
from course_utils.algorithms.reflections import mirror_for, reflect
from course_utils.algorithms.regression import (
    fit_linear,
    normal_equation,
    polynomial_features,
    solve_by_qr,
)

times, accel = load("mcycle").to_numpy().T


def test_the_pinned_line():
    x, y = load("swedish_claims").to_numpy().T
    for theta in (fit_linear(design_matrix(x), y)[0], normal_equation(design_matrix(x), y)):
        assert_allclose(theta, [0.3426370737, 4.3598153399], rtol=0, atol=1e-10)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 9), st.integers(0, 10**6))
def test_the_fit_is_the_projection_at_any_rank(m, n, rank, seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-3, 4, (m, rank)) @ rng.integers(-3, 4, (rank, n))
    y = rng.normal(size=m)
    theta, found = fit_linear(X, y)
    assert found == np.linalg.matrix_rank(X)
    assert_allclose(X @ theta, X @ np.linalg.lstsq(X, y, rcond=1e-12)[0], atol=1e-9)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_one_reflection_at_a_time_gives_the_same_triangle(scale):
    table = scale * np.random.default_rng(15).normal(size=(7, 4))
    theta, R, z, _ = solve_by_qr(table[:, :3], table[:, 3])
    assert_allclose(theta, np.linalg.lstsq(table[:, :3], table[:, 3], rcond=None)[0])
    for j in range(3):
        table[j:] = reflect(table[j:], mirror_for(table[j:, j]))
    assert_allclose(table[:3], np.c_[R, z], atol=1e-12 * scale)


@pytest.mark.parametrize("X", [[[1, 2]], [[1, 0], [2, 0]]])
def test_qr_alone_invents_no_answer_for_a_missing_pivot(X):
    assert np.isnan(solve_by_qr(np.array(X), np.ones(len(X)))[0]).all()


def test_support_may_come_from_the_last_of_many_rows():
    x = np.r_[np.ones(999), -1]
    assert_allclose(locally_weighted(x, 2 + x, 0, 1), 2)
    with pytest.raises(OutOfReachError):
        locally_weighted(x[:-1], x[:-1], 0, 1)


@pytest.mark.parametrize(("degree", "error"), [(10, 1e-9), (12, 1e-6)])
def test_refinement_recovers_a_polynomial_that_qr_alone_loses(degree, error):
    # Each order of the rows rounds differently, as another processor would.
    rng = np.random.default_rng(15)
    for x in [np.arange(21), *(rng.permutation(21) for _ in range(20))]:
        X = polynomial_features(x, degree)
        assert_allclose(fit_linear(X, X.sum(axis=1))[0], 1, rtol=error)
        assert np.abs(solve_by_qr(X, X.sum(axis=1))[0] - 1).max() > 1000 * error


@pytest.mark.parametrize("degree", [0, 1, 5])
def test_powers_agree_with_scikit_learn(degree):
    expected = PolynomialFeatures(degree).fit_transform(times[:, None])
    assert_allclose(polynomial_features(times, degree), expected)


@pytest.mark.parametrize("bandwidth", [0.7, 2, 1e6])
def test_local_fits_agree_with_statsmodels(bandwidth):
    queries = [30, 2.4, 21.3, 30, 57]
    weights = [np.exp(-((times - query) ** 2) / (2 * bandwidth**2)) for query in queries]
    fits = [WLS(accel, design_matrix(times), w).fit().params for w in weights]
    expected = np.sum(design_matrix(queries) * fits, axis=1)
    assert_allclose(locally_weighted(times, accel, queries, bandwidth), expected, 1e-7)


@pytest.mark.parametrize("bandwidth", [1e-320, 1e-9, 0.01])
def test_a_tiny_bandwidth_gives_the_mean_at_an_example_and_an_error_between(bandwidth):
    assert_allclose(locally_weighted(times, accel, 14.6, bandwidth), accel[times == 14.6].mean())
    with pytest.raises(OutOfReachError, match="Raise the bandwidth"):
        locally_weighted(times, accel, 14.65, bandwidth)


@pytest.mark.parametrize("offset", [0, 2.0**40])
def test_one_faint_example_still_sets_the_slope(offset):
    x = offset + np.array([1.0, 0, 0, 0])
    assert_allclose(locally_weighted(x, [12, 1, 5, 0], offset - 0.5, 0.22), -3)


@pytest.mark.parametrize("query", [-40, 71, 1e300])
def test_far_queries_are_refused(query):
    with pytest.raises(OutOfReachError):
        locally_weighted(times, accel, query, 2)


@pytest.mark.parametrize("gap", [1e-4, 1e-9])
@pytest.mark.parametrize("copies", [1, 2])
def test_two_almost_equal_examples_are_not_extrapolated_wildly(gap, copies):
    x, y = np.tile([[0.3], [0.3 + gap], [1], [2]], copies), [1, 2, 3, 4]
    assert_allclose(locally_weighted(x, y, [[0.3 + gap / 2] * copies], 0.01), 1.5, rtol=1e-6)
    with pytest.raises(OutOfReachError):
        locally_weighted(x, y, [[0.33] * copies], 0.01)


def test_a_copied_feature_is_harmless_until_a_query_contradicts_it():
    twice = np.c_[times, times]
    expected = locally_weighted(times, accel, 20, 2)
    assert_allclose(locally_weighted(twice, accel, [[20, 20]], 2 * np.sqrt(2)), expected)
    with pytest.raises(OutOfReachError):
        locally_weighted(twice, accel, [[20, 21]], 2)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (fit_linear, ([[1], [2]], [1, np.nan]), "missing"),
        (fit_linear, ([[1], [2]], [1, 2], [1, -1]), "negative"),
        (fit_linear, ([[1], [2]], [1, 2], [1]), "1 weights for 2"),
        (fit_linear, ([[1e-300], [2e-300]], [1e300, 2e300]), "too large"),
        (reflect, ([[1], [2]], [0, 0]), "v is zero"),
        (reflect, ([[1], [2]], [1]), "1 entries but B has 2"),
        (polynomial_features, ([1, 2], 1.5), "whole number"),
        (polynomial_features, ([1e200], 2), "infinite"),
        (locally_weighted, ([1, 2], [1, 2], 1, 0), "bandwidth"),
        (locally_weighted, ([[1, 2], [3, 4]], [1, 2], [1, 2], 1), "row of 2"),
    ],
)
def test_bad_input_is_named(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
