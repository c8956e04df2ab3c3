"""The triangle R of a QR factorisation, and what it says about dependent columns."""

import numpy as np
from scipy.linalg import lapack, solve_triangular

from course_utils.algorithms.arrays import Array

EPSILON = float(np.finfo(float).eps)


def triangulate(X: Array, y: Array) -> tuple[Array, Array, float]:
    """Reflect X into R and y into z. Also the length of the part of y that R cannot reach."""
    m, columns = X.shape
    both = np.empty((m, columns + 1), order="F")  # LAPACK works down the columns.
    both[:, :-1], both[:, -1] = X, y
    reflected = lapack.dgeqrf(both, lwork=64 * (columns + 1), overwrite_a=True)[0]
    top = np.triu(reflected[: columns + 1])
    if not np.isfinite(top).all():
        raise ValueError("The columns are too long for floating point. Rescale X or y.")
    misfit = abs(top[-1, -1]) if m > columns else 0.0
    return top[:columns, :-1], top[:columns, -1], misfit


def back_substitute(R: Array, z: Array) -> Array:
    """Solve Rθ = z from the bottom row up. All NaN if some unknown has no row to give it."""
    if len(R) < R.shape[1] or not R.diagonal().all():
        return np.full(R.shape[1], np.nan)
    return np.asarray(lapack.dtrtrs(R.T, z, lower=True, trans=True)[0])  # Rᵀ needs no reordering.


def column_lengths(R: Array) -> Array:
    """Found without squaring, which could overflow. A column of zeros is given length 1."""
    lengths = np.hypot.reduce(R, axis=0, initial=0.0)
    return np.where(lengths > 0, lengths, 1.0)


def singular_values(R: Array, m: int) -> Array:
    """Those of R with unit columns, largest first, that exceed the rounding in m rows."""
    values = np.linalg.svd(R / column_lengths(R), compute_uv=False)
    noise = 4 * EPSILON * (np.sqrt(m) + R.shape[1])
    return np.asarray(values[values > noise * values[0]])


def survives_rounding(X: Array, y: Array, R: Array, z: Array) -> bool:
    """Whether back substitution gives the same answer when every entry is rounded differently.

    Rows of very different sizes can make independent columns look dependent, and yet leave QR
    accurate. With dependent columns the answer is made of rounding errors, and does not repeat.
    """
    if len(R) < X.shape[1] or not R.diagonal().all():
        return False
    units = np.random.default_rng(0).uniform(0.5, 1, X.shape[1])
    other_R, other_z, _ = triangulate(X * units, y)
    if not other_R.diagonal().all():
        return False
    with np.errstate(all="ignore"):  # An infinite answer fails the comparison.
        first, second = solve_triangular(R, z), solve_triangular(other_R, other_z) * units
        return bool(np.all(np.abs(first - second) < 1e-5 * np.abs(first)))


def shortest_solution(R: Array, z: Array, rank: int, has_intercept: bool) -> Array:
    """Of all best fits, the shortest when columns have unit length. The intercept is left free."""
    lengths, free = column_lengths(R), int(has_intercept)
    R, theta = R / lengths, np.zeros(R.shape[1])
    if rank > free:
        # Below the intercept's row lies the triangle of the centred features.
        left, values, right = np.linalg.svd(R[free:, free:], full_matrices=False)
        kept = slice(rank - free)
        theta[free:] = (z[free:] @ left[:, kept] / values[kept]) @ right[kept]
    if has_intercept:
        theta[0] = (z[0] - R[0] @ theta) / R[0, 0]
    with np.errstate(over="ignore"):  # The caller reports it.
        return np.asarray(theta / lengths)
