"""The linear SVM's dual by an active-set method, which copes with badly scaled features."""

import numpy as np
from scipy.linalg import null_space, solve_triangular

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.smo import classification_box


def search_edges(X: Array, y: Array, C: float) -> Array:
    """Multipliers found by changing the list of examples on an edge, one example at a time.

    Rounding can end the search early, so the caller must check the duality gap.
    """
    X, (low, high) = X - X.mean(axis=0), classification_box(y, C)
    beta, on_edge = np.zeros(len(y)), [0]  # β = yα, so balance means that β adds up to zero.
    for _ in range(100 * len(y)):
        if len(on_edge) > 1:
            move, wanted = _best_move(X[on_edge], y[on_edge], beta @ X)
            walls = np.where(move > 0, high[on_edge], low[on_edge])
            room = np.full(len(move), np.inf)
            np.divide(walls - beta[on_edge], move, out=room, where=move != 0)
            step, first = min(wanted, room.min()), int(room.argmin())
            if np.isinf(step):
                break
            beta[on_edge] = np.clip(beta[on_edge] + step * move, low[on_edge], high[on_edge])
            if step == room[first]:
                beta[on_edge.pop(first)] = walls[first]
                continue
        misses = y - X @ (beta @ X)
        misses -= misses[on_edge].mean()
        violations = np.where(np.where(misses > 0, beta < high, beta > low), abs(misses), 0)
        # The listed examples should miss by nothing, so their misses measure the rounding.
        if violations.max() <= 1e-9 + 2 * abs(misses[on_edge]).max():
            break
        on_edge.append(int(violations.argmax()))
    return np.asarray(abs(beta))


def _best_move(X: Array, y: Array, w: Array) -> tuple[Array, float]:
    """A balanced change to these examples' β, and the multiple of it at which W peaks."""
    joins, rises = X[1:] - X[0], y[1:] - y[0]
    sizes = abs(joins).max(axis=0)
    idle = null_space((joins / np.where(sizes > 0, sizes, 1)).T, rcond=1e-12)
    if idle.size:  # This move leaves w alone, so W is a straight line along it.
        move, wanted = np.copysign(1, rises @ idle[:, 0]) * idle[:, 0], np.inf
    else:
        # QR keeps the digits of the small features if the large ones come first.
        R = np.linalg.qr(joins.T[np.argsort(-sizes)], mode="r")
        move, wanted = solve_triangular(R, solve_triangular(R, rises - joins @ w, trans="T")), 1.0
    return np.append(-move.sum(), move), wanted
