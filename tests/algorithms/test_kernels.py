from functools import partial

import numpy as np
import pytest
from sklearn.metrics import pairwise

from course_utils.algorithms import kernels

X, Z = np.split(np.random.default_rng(0).normal(size=(307, 3)), [300])


@pytest.mark.parametrize(
    ("ours", "theirs", "shape"),
    [
        (kernels.linear_kernel, pairwise.linear_kernel, {}),
        (kernels.gaussian_kernel, pairwise.rbf_kernel, {"gamma": 0.3}),
        (
            kernels.polynomial_kernel,
            pairwise.polynomial_kernel,
            {"degree": 3, "gamma": 0.5, "coef0": 2},
        ),
    ],
)
def test_kernels_and_their_rows_match_scikit_learn(ours, theirs, shape):
    np.testing.assert_allclose(ours(X, Z, **shape), theirs(X, Z, **shape))
    for points in (X, Z):
        row, diagonal = kernels.gram_rows(partial(ours, **shape), points)
        K = theirs(points, **shape)
        np.testing.assert_allclose([row(i) for i in range(len(points))], K)
        np.testing.assert_allclose(diagonal, K.diagonal())
        assert kernels.is_positive_semidefinite(K)


@pytest.mark.parametrize("points", [X, Z], ids=["many", "few"])
def test_listing_twice_gives_the_gram_matrix_of_two_copies(points):
    row, diagonal = kernels.listed_twice(*kernels.gram_rows(kernels.linear_kernel, points))
    K = pairwise.linear_kernel(np.vstack([points, points]))
    np.testing.assert_allclose([row(i) for i in range(len(K))], K)
    np.testing.assert_allclose(diagonal, K.diagonal())


@pytest.mark.parametrize(("m", "size"), [(50, 20), (300, 20), (300, 280)])
def test_a_subset_gives_its_own_gram_matrix_once_or_twice(m, size):
    chosen = np.random.default_rng(1).permutation(m)[:size]
    once = kernels.grams_of_subsets(kernels.linear_kernel, X[:m])(chosen)
    for copies, (row, diagonal, block) in enumerate([once, once.twice()], start=1):
        K, some = (
            pairwise.linear_kernel(X[np.tile(chosen, copies)]),
            np.array([copies * size - 1, 3]),
        )
        np.testing.assert_allclose([row(i) for i in range(len(K))], K)
        np.testing.assert_allclose(diagonal, K.diagonal())
        np.testing.assert_allclose(block(some), K[np.ix_(some, some)])


def test_the_cache_keeps_to_its_size():
    row, _ = kernels.gram_rows(kernels.linear_kernel, X, megabytes=0.1)
    for i in range(len(X)):
        row(i)
    assert 0.09 < row.cache_info().currsize * row(0).nbytes / 2**20 <= 0.1


@pytest.mark.parametrize("K", [[[0, 1], [1, 0]], [[1, 0.5], [0, 1]]])
def test_indefinite_and_lopsided_matrices_fail_mercer(K):
    assert not kernels.is_positive_semidefinite(np.array(K))


def test_a_bad_kernel_is_named():
    with pytest.raises(ValueError, match="matrix of shape"):
        kernels.gram(lambda X, Z: 1.0, X, Z)
    with pytest.raises(ValueError, match="overflowed"):
        kernels.gram(partial(kernels.polynomial_kernel, degree=400), 1e3 * X, Z)
