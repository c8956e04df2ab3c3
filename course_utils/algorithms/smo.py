"""Sequential minimal optimisation, and the two support vector problems that it solves.

Both are written in signed multipliers β (for a classifier, βᵢ = y⁽ⁱ⁾αᵢ): maximise
W = t·β − ½ βᵀKβ, subject to Σβᵢ = 0 and lowᵢ ≤ βᵢ ≤ highᵢ. The model is Σ βᵢ K(x⁽ⁱ⁾, x) + b.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array, as_examples, require_positive
from course_utils.algorithms.kernels import Kernel, Rows, gram_rows, listed_twice

# Called after each step with the pair that moved and the multipliers. Copy them to keep them.
Watcher = Callable[[int, int, Array], object]


class Solution(NamedTuple):
    beta: Array
    b: float
    steps: int
    outcome: str  # "converged", "out of steps" or "lost in rounding"


def choose_pair(
    rising: Array, falling: Array, row: Rows, diagonal: Array
) -> tuple[int, int, float, float]:
    """The multiplier to raise and the one to lower, with W's slope and curvature along that move.

    `rising` is the gradient, with −∞ where β cannot rise. `falling` has +∞ where it cannot fall.
    """
    i = int(rising.argmax())
    slopes = rising[i] - falling
    # Duplicate points give no curvature. A tiny one sends the step to the edge of the box.
    curvatures = np.maximum(diagonal[i] + diagonal - 2 * row(i), 1e-12)
    j = int((slopes * np.abs(slopes) / curvatures).argmax())
    return i, j, slopes[j], curvatures[j]


def move_pair(beta: Array, i: int, j: int, wanted: float, low: Array, high: Array) -> float:
    """Move as much as the box allows of `wanted` from β[j] to β[i], and return how much."""
    room_i, room_j = high[i] - beta[i], beta[j] - low[j]
    step = min(wanted, room_i, room_j)
    # Land exactly on an edge, so that rounding cannot leave a sliver of room.
    beta[i] = high[i] if step == room_i else beta[i] + step
    beta[j] = low[j] if step == room_j else beta[j] - step
    return float(step)


def offset(beta: Array, gradient: Array, low: Array, high: Array) -> float:
    """The b that the KKT conditions ask for."""
    can_rise, can_fall = beta < high, beta > low
    if (can_rise & can_fall).any():
        return float(gradient[can_rise & can_fall].mean())
    return float(gradient[can_rise].max() + gradient[can_fall].min()) / 2


def step_limit(max_steps: int | None, multipliers: int) -> int:
    """The limit that was asked for, or else a generous one."""
    return 200_000 + 100 * multipliers if max_steps is None else max_steps


def smo(
    row: Rows,
    diagonal: Array,
    targets: Array,
    low: Array,
    high: Array,
    tolerance: float = 1e-3,
    max_steps: int | None = None,
    watch: Watcher | None = None,
    start: tuple[Array, Array] | None = None,
) -> Solution:
    """Maximise t·β − ½ βᵀKβ, with Σβ = 0 and low ≤ β ≤ high. `row(i)` is row i of K.

    To carry on from a β other than 0, pass it and its gradient as `start`. Both are updated.
    """
    require_positive(tolerance=tolerance)
    steps, max_steps = 0, step_limit(max_steps, len(targets))
    beta, gradient = start or (np.zeros(len(targets)), targets.astype(float))
    # Adding these to the gradient hides the multipliers that are against an edge.
    at_top, at_bottom = np.where(beta < high, 0, -np.inf), np.where(beta > low, 0, np.inf)
    while True:
        rising, falling = gradient + at_top, gradient + at_bottom
        violation = rising[rising.argmax()] - falling[falling.argmin()]
        if not violation > tolerance or steps >= max_steps:  # Written so that NaN stops it too.
            break
        i, j, slope, curvature = choose_pair(rising, falling, row, diagonal)
        step = move_pair(beta, i, j, slope / curvature, low, high)
        gradient -= step * (row(i) - row(j))
        for k in (i, j):
            at_top[k] = 0 if beta[k] < high[k] else -np.inf
            at_bottom[k] = 0 if beta[k] > low[k] else np.inf
        steps += 1
        if watch:
            watch(i, j, beta)
    if not np.isfinite(gradient).all():
        raise ValueError(
            "SMO met NaN or infinity. Check the kernel, scale the features or lower C."
        )
    outcome = "out of steps" if violation > tolerance else "converged"
    # A float keeps 16 digits, so huge terms βᵢKᵢᵢ blur the gradient by more than the tolerance.
    if outcome == "converged" and 1e-16 * np.abs(beta * diagonal).max() > tolerance:
        outcome = "lost in rounding"
    return Solution(beta, offset(beta, gradient, low, high), steps, outcome)


def classification_box(y: Array, C: float) -> tuple[Array, Array]:
    """The least and the most that each β may be: 0 ≤ α ≤ C, multiplied by the label."""
    if not (np.abs(y) == 1).all():
        raise ValueError("The labels must be −1 and +1. If they are 0 and 1, pass 2 * y - 1.")
    if np.ptp(y) == 0:
        raise ValueError("y holds one class only. A classifier needs examples of both.")
    if not C > 0:
        raise ValueError(f"C must be a positive number, not {C}.")
    return np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)


def fit_classifier(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    tolerance: float = 1e-3,
    max_steps: int | None = None,
    megabytes: float = 200,
) -> Solution:
    """The soft-margin classifier for labels ±1. Its multipliers α are `y * beta`."""
    X, y = as_examples(X, y)
    low, high = classification_box(y, C)
    return smo(*gram_rows(kernel, X, megabytes), y, low, high, tolerance, max_steps)


def regression_problem(y: Array, C: float, epsilon: float) -> tuple[Array, Array, Array]:
    """Targets, low and high for 2m multipliers: m that pull the curve up, then m that pull down."""
    if not 0 <= epsilon < np.inf:
        raise ValueError(f"epsilon must be zero or a positive number, not {epsilon}.")
    low, high = classification_box(np.repeat([1, -1], len(y)), C)
    return np.concatenate([y - epsilon, y + epsilon]), low, high


def fit_regressor(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    epsilon: float = 0.1,
    tolerance: float = 1e-3,
    max_steps: int | None = None,
    megabytes: float = 200,
) -> Solution:
    """Support vector regression, in which errors of up to `epsilon` cost nothing."""
    X, y = as_examples(X, y)
    row, diagonal = listed_twice(*gram_rows(kernel, X, megabytes))
    found = smo(row, diagonal, *regression_problem(y, C, epsilon), tolerance, max_steps)
    up, down = np.split(found.beta, 2)
    return found._replace(beta=up + down)


def primal_and_dual(K: Array, y: Array, beta: Array, b: float, C: float) -> tuple[float, float]:
    """A classifier's two objectives. The optimum of both lies between them."""
    scores = K @ beta
    half_norm = beta @ scores / 2
    hinges = np.maximum(0, 1 - y * (scores + b))
    return float(half_norm + C * hinges.sum()), float(y @ beta - half_norm)
