"""Locally weighted regression: a fresh linear fit around each query."""

from collections.abc import Callable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array, as_examples, as_finite, as_matrix
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.regression import fit_linear
from course_utils.algorithms.triangles import shortest_solution, singular_values, triangulate

_MOST_MAGNIFICATION = 100


class OutOfReachError(ValueError):
    """The examples near a query do not determine a prediction there."""


def local_line(offsets: Array, y: Array, bandwidth: float) -> Array:
    """The height at the query, and then the slopes. Each row of offsets is x − q."""
    distances = in_bandwidths(offsets, bandwidth)  # ‖x − q‖ / τ
    weights = np.exp(-(distances**2) / 2)
    theta, _ = fit_linear(design_matrix(offsets), y, weights)
    return theta


def local_fit(
    features: Array,
    y: Array,
    query: Array,
    bandwidth: float,
    line: Callable[[Array, Array, float], Array] = local_line,
) -> Array:
    """The local line through the examples that matter, provided that they determine its height."""
    offsets, y = _within_reach(features - query, y, query, bandwidth)
    return line(offsets, y, bandwidth)


def locally_weighted(
    features: ArrayLike, y: ArrayLike, queries: ArrayLike, bandwidth: float
) -> Array:
    """The prediction at each query. Features come without a column of ones."""
    features, y, queries = as_local_problem(features, y, queries)
    distinct, places = np.unique(queries, axis=0, return_inverse=True)
    heights = np.array([local_fit(features, y, query, bandwidth)[0] for query in distinct])
    return heights[places.ravel()]


def in_bandwidths(offsets: Array, bandwidth: float) -> Array:
    """The length of each row, as a multiple of the bandwidth."""
    require_bandwidth(bandwidth)
    with np.errstate(over="ignore"):  # Infinitely far is a fair answer.
        scaled = offsets / bandwidth
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", scaled, scaled)))


def require_bandwidth(bandwidth: object) -> None:
    if not isinstance(bandwidth, Real) or not 0 < float(bandwidth) < np.inf:
        raise ValueError(f"bandwidth must be a positive number, not {bandwidth!r}.")


def _within_reach(offsets: Array, y: Array, query: Array, bandwidth: float) -> tuple[Array, Array]:
    """The examples whose weights count, once those near the query are known to be enough."""
    distances = in_bandwidths(offsets, bandwidth)
    near = np.flatnonzero(distances < 7)
    # Further rows can only add support, so a few of many usually settle it.
    few = near[: 8 * len(query)]
    if len(near) <= 8 * len(few) or not _has_support(design_matrix(offsets[few])):
        require_support(design_matrix(offsets.take(near, axis=0)), query, bandwidth)
    rows = np.flatnonzero(distances < 11)  # Any other weight is below 1e-26.
    return (offsets, y) if len(rows) == len(y) else (offsets.take(rows, axis=0), y[rows])


def require_support(near: Array, query: Array, bandwidth: float) -> None:
    """Refuse a query where any fit to the near rows would greatly magnify their noise.

    Whatever the weights, the intercept's standard deviation is at least σ over the length of the
    part of the ones that the other columns cannot stand in for.
    """
    if len(near) == 0 or not _has_support(near):
        raise OutOfReachError(
            f"No prediction at {query.tolist()}: the examples within 7 bandwidths ({len(near)} of "
            f"them) do not determine one. Raise the bandwidth from {float(bandwidth):g}, or stay "
            "nearer the data."
        )


def _has_support(near: Array) -> bool:
    """Whether the ones are far enough from the space of the other columns."""
    columns, ones, distance = near[:, 1:], near[:, 0], 1 / _MOST_MAGNIFICATION
    R, z, misfit = triangulate(columns, ones)
    if misfit >= distance:
        return True
    # With dependent columns, part of z is out of reach too.
    rank = len(singular_values(R, len(columns)))
    if rank == len(R):
        return False
    theta = shortest_solution(R, z, rank, has_intercept=False)
    return bool(np.hypot(misfit, np.linalg.norm(R @ theta - z)) >= distance)


def as_local_problem(
    features: ArrayLike, y: ArrayLike, queries: ArrayLike
) -> tuple[Array, Array, Array]:
    """Examples and queries as rows. A flat list holds several values of one feature."""
    features, queries = as_finite(features, "features"), as_finite(queries, "queries")
    features, y = as_examples(features.reshape(-1, 1) if features.ndim < 2 else features, y)
    queries = as_matrix(queries.reshape(-1, 1) if queries.ndim < 2 else queries, "queries")
    if queries.shape[1] != features.shape[1]:
        raise ValueError(
            f"Each query must be a row of {features.shape[1]} features, not {queries.shape[1]}."
        )
    return features, y, queries
