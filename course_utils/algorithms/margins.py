"""The widest street between two classes, as a quadratic program and as its dual."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import Bounds, LinearConstraint, linprog, minimize

from course_utils.algorithms.arrays import Array, as_examples, as_vector
from course_utils.algorithms.edge_search import search_edges
from course_utils.algorithms.smo import classification_box


def as_two_classes(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Examples whose labels are -1 and +1, with at least one of each."""
    X, y = as_examples(X, y)
    classification_box(y, np.inf)  # Refuses any other labels.
    return X, y


def as_multipliers(alpha: ArrayLike, y: Array) -> Array:
    """A vector with one multiplier for each label."""
    alpha = as_vector(alpha, "alpha")
    if len(alpha) != len(y):
        raise ValueError(f"alpha has {len(alpha)} entries but y has {len(y)}: one per example.")
    return alpha


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some hyperplane has every example strictly on its own side."""
    X, y = as_two_classes(X, y)
    X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    rows = y[:, None] * np.c_[X, np.ones(len(y))]
    return bool(linprog(0 * rows[0], -rows, -np.ones(len(y)), bounds=(None, None)).success)


def require_solvable(X: Array, y: Array, C: float = np.inf) -> None:
    classification_box(y, C)  # Refuses a C that is not positive.
    if np.isinf(C) and not is_separable(X, y):
        raise ValueError("No hyperplane separates these classes. Use a soft margin, with finite C.")


def polished(X: Array, y: Array, alpha: Array, C: float) -> Array:
    """Multipliers good to the last digits, from rough ones that show which are at a bound."""
    dust = 1e-6 * alpha.max()
    alpha = np.where(alpha < dust, 0, np.where(alpha > C - dust, C, alpha))
    free = (alpha > 0) & (alpha < C)
    if free.any():
        # The others lie on their edges and keep the balance: linear equations in them and b.
        signed = y[:, None] * (X - X.mean(axis=0))
        equations = np.block([[signed[free] @ signed[free].T, y[free, None]], [y[free], 0]])
        misses = np.append(1 - signed[free] @ (alpha @ signed), -y @ alpha)
        alpha[free] = np.clip(
            alpha[free] + np.linalg.lstsq(equations, misses, rcond=None)[0][:-1], 0, C
        )
    _require_optimal(X, y, alpha, C)
    return alpha


def rescued_dual(X: Array, y: Array, C: float) -> Array:
    """The optimal multipliers, for data so badly scaled that the general solver fails."""
    alpha = search_edges(X, y, C)
    _require_optimal(X, y, alpha, C)
    return alpha


def rescued_primal(X: Array, y: Array) -> tuple[Array, float]:
    """The hard margin's w and b, for such data."""
    alpha = search_edges(X, y, np.inf)
    # Huge multipliers cancel in Σαyx, so take the shortest w that puts their examples on the edges.
    edge, labels = X[alpha > 0], y[alpha > 0]
    w = np.linalg.lstsq(edge[1:] - edge[0], labels[1:] - labels[0], rcond=None)[0]
    b = float(labels[0] - edge[0] @ w)
    is_feasible = functional_margins(X, y, w, b).min() > 1 - 1e-6
    if not (is_feasible and dual_value(X, y, alpha) >= (1 - 1e-4) * w @ w / 2):
        raise RuntimeError("The solver stopped short of the optimum. Standardise X.")
    return w, b


def _require_optimal(X: Array, y: Array, alpha: Array, C: float) -> None:
    """A general solver can report success too early. The duality gap cannot."""
    stopped_short = RuntimeError(
        "The solver stopped short of the optimum. Standardise X, or lower C."
    )
    try:
        w, b = hyperplane(X, y, alpha, C)
    except ValueError:
        raise stopped_short from None
    if np.isinf(C):
        cost = w @ w / 2 / max(functional_margins(X, y, w, b).min(), 1e-9) ** 2
    else:
        cost = soft_cost(X, y, w, b, C)
    is_balanced = abs(y @ alpha) <= 1e-6 * alpha.sum()
    if not (is_balanced and cost - dual_value(X, y, alpha) <= 1e-4 * cost):
        raise stopped_short


def functional_margins(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> Array:
    """Each example's score, signed so that positive means correctly classified."""
    X, y = as_two_classes(X, y)
    margins: Array = y * (X @ as_vector(w, "w") + b)
    return margins


def geometric_margin(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> float:
    """The distance from the hyperplane to the nearest example; negative if any is misclassified."""
    length = np.linalg.norm(as_vector(w, "w"))
    if length == 0:
        raise ValueError("w is zero, so it defines no hyperplane.")
    return float(functional_margins(X, y, w, b).min() / length)


def solve_qp(H: Array, c: Array, constraint: LinearConstraint, bounds: Any = None) -> Array:
    """The z that minimises ½ zᵀHz + cᵀz, among those that the constraint and bounds allow."""

    def cost_and_gradient(z: Array) -> tuple[float, Array]:
        return z @ H @ z / 2 + c @ z, H @ z + c

    result = minimize(
        cost_and_gradient,
        np.zeros(len(c)),
        jac=True,
        method="SLSQP",
        constraints=constraint,
        bounds=bounds,
        tol=1e-15,
        options={"maxiter": 1000},
    )
    # Status 8 means that rounding hides any further gain.
    stalled = result.status == 8 and np.min(constraint.residual(result.x)) > -1e-6
    if not (result.success or stalled):
        raise RuntimeError(f"The solver failed ({result.message}). Standardise X, or lower C.")
    return np.asarray(result.x)


def solve_primal(X: ArrayLike, y: ArrayLike) -> tuple[Array, float]:
    """The w and b of the widest street that holds no example."""
    X, y = as_two_classes(X, y)
    require_solvable(X, y)
    m, n = X.shape
    unit = X.std(axis=0).max()  # The solver's tolerance suits numbers near 1.
    H = np.diag([1.0] * n + [0.0])  # The unknowns are z = (w, b), and b costs nothing.
    rows = y[:, None] * np.c_[X / unit, np.ones(m)]
    try:
        z = solve_qp(H, np.zeros(n + 1), LinearConstraint(rows, lb=1))
    except RuntimeError:  # No one unit suits features of very different sizes.
        return rescued_primal(X, y)
    return z[:n] / unit, float(z[n])


def dual_value(X: ArrayLike, y: ArrayLike, alpha: ArrayLike) -> float:
    """W(α): a lower bound on the cost, provided that α meets the dual's constraints."""
    X, y = as_two_classes(X, y)
    alpha = as_multipliers(alpha, y)
    w = (alpha * y) @ X
    return float(alpha.sum() - w @ w / 2)


def solve_dual(X: ArrayLike, y: ArrayLike, C: float = np.inf) -> Array:
    """The multipliers, from 0 to C and balanced between the classes, that maximise W."""
    X, y = as_two_classes(X, y)
    require_solvable(X, y, C)
    signed = y[:, None] * (X - X.mean(axis=0))  # Balance makes the origin irrelevant.
    balance = LinearConstraint(y[None, :], lb=0, ub=0)
    try:
        alpha = solve_qp(signed @ signed.T, -np.ones(len(y)), balance, Bounds(0, C))
        return polished(X, y, alpha, C)
    except RuntimeError:  # The solver's tolerance suits numbers near 1.
        return rescued_dual(X, y, C)


def hyperplane(
    X: ArrayLike, y: ArrayLike, alpha: ArrayLike, C: float = np.inf
) -> tuple[Array, float]:
    """The w and b that go with the optimal multipliers."""
    X, y = as_two_classes(X, y)
    alpha = as_multipliers(alpha, y)
    w = (alpha * y) @ X
    on_edge = y - X @ w  # The b that would put each example on its edge of the street.
    floor = on_edge[np.where(y > 0, alpha < C, alpha > 0)].max()
    ceiling = on_edge[np.where(y > 0, alpha > 0, alpha < C)].min()
    if floor > ceiling + 0.01:
        raise ValueError(f"No b suits these multipliers: they are not optimal for C = {C}.")
    return w, float(floor + ceiling) / 2


def soft_cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, C: float) -> float:
    """½‖w‖² plus C times the total hinge loss."""
    w = as_vector(w, "w")
    slacks = np.maximum(0, 1 - functional_margins(X, y, w, b))
    return float(w @ w / 2 + C * slacks.sum())
