"""Kernels, and their Gram matrices a row at a time.

A kernel takes two arrays with an example in each row, X and Z, and returns the matrix whose entry
(i, j) is K(X[i], Z[j]). SMO calls one at nearly every step, so the callers validate the arrays.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.algorithms.arrays import Array, require_positive

Kernel = Callable[[Array, Array], Array]
Rows = Callable[[int], Array]

# Up to this many examples, one call for the whole matrix is quicker than a call for each row.
_FEW = 256
_DIAGONAL_BLOCK = 32


class Gram(NamedTuple):
    """A Gram matrix that may be too large to hold, by the parts that a solver asks for."""

    row: Rows
    diagonal: Array
    # From indices to the square matrix of those rows and columns.
    block: Callable[[Array], Array]

    def twice(self) -> "Gram":
        """The matrix when a second copy follows the examples."""
        m = len(self.diagonal)
        return Gram(*listed_twice(self.row, self.diagonal), lambda chosen: self.block(chosen % m))


def linear_kernel(X: Array, Z: Array) -> Array:
    """x·z, for each row x of X and each row z of Z."""
    return np.asarray(X @ Z.T)


def polynomial_kernel(
    X: Array, Z: Array, degree: int = 2, gamma: float = 1.0, coef0: float = 1.0
) -> Array:
    """(γ x·z + coef0) to the power of the degree."""
    return (gamma * linear_kernel(X, Z) + coef0) ** degree


def gaussian_kernel(X: Array, Z: Array, gamma: float = 1.0) -> Array:
    """exp(−γ‖x − z‖²)."""
    return np.exp(-gamma * cdist(X, Z, "sqeuclidean"))


def gram(kernel: Kernel, X: Array, Z: Array) -> Array:
    """kernel(X, Z), checked to be a finite number for each pair of rows."""
    with np.errstate(over="ignore", invalid="ignore"):
        K = np.asarray(kernel(X, Z), dtype=float)
    if K.shape != (len(X), len(Z)):
        raise ValueError(
            f"Given {len(X)} and {len(Z)} examples, the kernel must return a matrix of shape "
            f"{len(X), len(Z)}, with an entry for each pair. It returned shape {K.shape}."
        )
    if not np.isfinite(K).all():
        raise ValueError("The kernel gave NaN or infinity. If it overflowed, scale the features.")
    return K


def gram_rows(kernel: Kernel, X: Array, megabytes: float = 200) -> tuple[Rows, Array]:
    """A function that gives row i of the Gram matrix of X, and that matrix's diagonal.

    Rows are computed when they are asked for, and the latest `megabytes` of them are kept.
    """
    row, diagonal, _ = grams_of_subsets(kernel, X, megabytes)(np.arange(len(X)))
    return row, diagonal


def grams_of_subsets(kernel: Kernel, X: Array, megabytes: float = 200) -> Callable[[Array], Gram]:
    """A function from indices to the Gram matrix of those examples. Its calls share some work."""
    require_positive(megabytes=megabytes)
    if len(X) <= _FEW:
        K = gram(kernel, X, X)
        return lambda chosen: _stored(_part(K, chosen))
    X = np.ascontiguousarray(X)  # Or the kernel may copy all of it for every row.
    blocks = (X[first : first + _DIAGONAL_BLOCK] for first in range(0, len(X), _DIAGONAL_BLOCK))
    diagonal = np.concatenate([gram(kernel, block, block).diagonal() for block in blocks])
    return lambda chosen: _on_demand(kernel, X[chosen], diagonal[chosen], megabytes)


def _part(K: Array, chosen: Array) -> Array:
    return K.take(chosen, 0).take(chosen, 1)


def _stored(K: Array) -> Gram:
    return Gram(K.__getitem__, K.diagonal().copy(), partial(_part, K))


def _on_demand(kernel: Kernel, X: Array, diagonal: Array, megabytes: float) -> Gram:
    if len(X) <= _FEW:
        return _stored(gram(kernel, X, X))

    @lru_cache(maxsize=max(2, int(megabytes * 2**20 / (8 * len(X)))))
    def row(i: int) -> Array:
        values: Array = np.asarray(kernel(X[i : i + 1], X), dtype=float)[0]
        return values

    return Gram(row, diagonal, lambda chosen: gram(kernel, X[chosen], X[chosen]))


def listed_twice(row: Rows, diagonal: Array) -> tuple[Rows, Array]:
    """The rows and the diagonal of the Gram matrix when a second copy follows the examples."""
    m = len(diagonal)

    @lru_cache(maxsize=2 * m if m <= _FEW else 2)
    def doubled_row(i: int) -> Array:
        return np.concatenate([row(i % m)] * 2)

    return doubled_row, np.tile(diagonal, 2)


def is_positive_semidefinite(K: Array) -> bool:
    """Whether K is symmetric with no negative eigenvalue, allowing for rounding."""
    rounding = 1e-6 * np.abs(K).max()
    return bool(
        np.abs(K - K.T).max() <= rounding and np.linalg.eigvalsh(K)[0] >= -len(K) * rounding
    )
