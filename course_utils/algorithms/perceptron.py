"""The perceptron: a linear classifier that learns only from its mistakes."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import (
    Array,
    as_examples,
    as_matrix,
    as_parameters,
    require_positive,
)


def require_signs(y: Array) -> None:
    if (others := y[np.abs(y) != 1]).size:
        raise ValueError(f"Labels must be -1 or +1, not {others[0]:g}. For 0 and 1, use 2 * y - 1.")


def as_scorable(Z: ArrayLike) -> Array:
    """A matrix small enough in its entries that no sum of its rows gives an infinite score."""
    Z = np.asarray(Z)
    if Z.dtype != float or Z.ndim != 2 or Z.size == 0 or not np.vdot(Z, Z) < 1e200:
        Z = as_matrix(Z, "Z")
        if np.abs(Z).max() > 1e100:
            raise ValueError("A feature is beyond 1e100, so scores could overflow. Rescale it.")
    return Z


def signed_examples(X: ArrayLike, y: ArrayLike) -> Array:
    """Each row of the design matrix times its label, -1 or +1."""
    X, y = as_examples(X, y)
    require_signs(y)
    Z: Array = y[:, None] * X
    return Z


def perceptron_pass(
    Z: ArrayLike, theta: ArrayLike, block: int = 48
) -> tuple[Array, list[int], float]:
    """One visit to each signed example: the new theta, the rows it got wrong, and their loss."""
    require_positive(block=block)
    Z = as_scorable(Z)
    theta = as_parameters(theta, Z).copy()
    mistakes, loss, i, m, size = [], 0.0, 0, len(Z), block
    zero = np.array(0.0)  # A plain 0.0 would be converted afresh at every comparison.
    while i < m:
        margins = Z[i : i + size].dot(theta)
        first = (margins <= zero).tobytes().find(True)  # The first mistake, or −1 if there is none.
        if first < 0:
            i, size = i + size, 2 * size
        else:
            i += first
            theta += Z[i]
            mistakes.append(i)
            loss -= margins.item(first)
            i, size = i + 1, block  # The later margins are out of date.
    return theta, mistakes, loss


def train_perceptron(
    Z: ArrayLike,
    epochs: int = 1000,
    rng: np.random.Generator | None = None,
    tolerance: float = -np.inf,
    patience: int = 5,
) -> tuple[Array, list[Array], str]:
    """From zero: the last theta, the rows it got wrong in each epoch, and why it stopped.

    With `rng`, each epoch has a fresh order. With `tolerance`, it gives up after `patience`
    epochs in a row whose mean loss is not that far below the lowest before.
    """
    require_positive(epochs=epochs, patience=patience)
    Z = as_scorable(Z)
    theta, history, lowest, idle = np.zeros(Z.shape[1]), [], np.inf, 0
    for _ in range(epochs):
        order = np.arange(len(Z)) if rng is None else rng.permutation(len(Z))
        visits = Z if rng is None else Z.take(order, axis=0)
        theta, mistakes, loss = perceptron_pass(visits, theta)
        history.append(order[mistakes])
        if not mistakes:
            return theta, history, "separated"
        idle = idle + 1 if loss > lowest - tolerance * len(Z) else 0
        lowest = min(lowest, loss)
        if idle >= patience:
            return theta, history, "stalled"
    return theta, history, "out of epochs"


def replay(Z: ArrayLike, mistakes: list[int]) -> tuple[Array, Array]:
    """For a pass from zero, theta after 0, 1, ..., m examples; then the running means of those."""
    Z = as_scorable(Z)
    updates = np.zeros((len(Z) + 1, Z.shape[1]))
    updates[1:][mistakes] = Z[mistakes]
    path = updates.cumsum(axis=0)
    return path, path.cumsum(axis=0) / np.arange(1, len(path) + 1)[:, None]


def mistake_bound(Z: ArrayLike, separator: ArrayLike) -> tuple[float, float, float]:
    """The radius R, the separator's margin ρ, and the most mistakes that they allow."""
    Z = as_scorable(Z)
    separator = as_parameters(separator, Z)
    least = (Z @ separator).min()
    if least <= 0:
        raise ValueError("The separator must have every example strictly on its own side.")
    radius, margin = np.linalg.norm(Z, axis=1).max(), least / np.linalg.norm(separator)
    return float(radius), float(margin), float((radius / margin) ** 2)
