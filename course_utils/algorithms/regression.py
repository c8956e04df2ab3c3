"""Least squares with any number of features, by QR."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array, as_examples, as_finite, as_vector
from course_utils.algorithms.refinement import refine
from course_utils.algorithms.triangles import (
    back_substitute,
    shortest_solution,
    singular_values,
    survives_rounding,
    triangulate,
)


def normal_equation(X: ArrayLike, y: ArrayLike) -> Array:
    """The textbook formula. Forming XᵀX doubles the digits at risk."""
    X, y = as_examples(X, y)
    return np.linalg.solve(X.T @ X, X.T @ y)


def solve_by_qr(X: Array, y: Array) -> tuple[Array, Array, Array, float]:
    """The best theta for independent columns, and the R, z and ‖e‖ that it came from."""
    R, z, misfit = triangulate(X, y)  # Factorise.
    theta = back_substitute(R, z)  # Solve Rθ = z.
    return theta, R, z, misfit


def fit_linear(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> tuple[Array, int]:
    """The theta of least (weighted) squared error, and the rank of the design matrix X."""
    X, y = as_examples(X, y)
    first = X[:, 0]  # Weighting would disguise a column of ones.
    if weights is not None:
        X, y = weighted_rows(X, y, weights)
    theta, R, z, misfit = solve_by_qr(X, y)
    stretches = singular_values(R, len(X))  # Of unit columns, and without those lost in rounding.
    rank = len(stretches)
    if rank == X.shape[1]:
        theta = refine(X, y, R, theta, misfit, kappa=stretches[0] / stretches[-1])
    elif survives_rounding(X, y, R, z):
        rank = X.shape[1]
    else:
        has_intercept = first[0] != 0 and bool(np.all(first == first[0]))
        theta = shortest_solution(R, z, rank, has_intercept)
    if not np.isfinite(theta).all():
        raise ValueError("The parameters are too large for floating point. Rescale X or y.")
    return theta, rank


def weighted_rows(X: Array, y: Array, weights: ArrayLike) -> tuple[Array, Array]:
    """Each example times the root of its weight. The heaviest go first, where QR needs them."""
    weights = as_vector(weights, "weights")
    if len(weights) != len(y):
        raise ValueError(f"There are {len(weights)} weights for {len(y)} examples.")
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("The weights must not be negative, and must not all be zero.")
    rows = np.argsort(-weights)[: np.count_nonzero(weights)]
    roots = np.sqrt(weights[rows] / weights.max())
    scaled = X.take(rows, axis=0).astype(float, copy=False)
    scaled *= roots[:, None]  # In place: a local fit does this for every query.
    return scaled, y[rows] * roots


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The design matrix with columns 1, x, x², ..., up to the given power."""
    if not isinstance(degree, Integral) or degree < 0:
        raise ValueError(f"degree must be a whole number from 0 up, not {degree!r}.")
    with np.errstate(over="ignore"):  # The check on the powers reports it.
        powers = np.vander(as_vector(x, "x"), degree + 1, increasing=True)
    return as_finite(powers, f"The table of powers of x up to {degree}")
