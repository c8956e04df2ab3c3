"""The exercises of lesson 22."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "22.two_margins",
    [-3, -0.6],
    hints=[
        r"The score is $3x_1 - 4x_2 + 5$. The functional margin is the label times the score.",
        r"For the geometric margin, divide by the length of $w$. That length does not include $b$.",
    ],
    mistakes={
        "Those are the score and the signed distance. A margin is multiplied by the label.": [
            3,
            0.6,
        ],
        "You divided by the squared length of w.": [-3, -0.12],
        "The score includes b.": [2, 0.4],
        "The functional margin comes first.": [-0.6, -3],
    },
    explanation=r"The score is $6 - 8 + 5 = 3$, so $u = -3$. With $\lVert w \rVert = 5$, the "
    "geometric margin is $-3/5$. Both are negative because the example is misclassified.",
)

value(
    "22.two_point_dual",
    [0.1, 0.4, 0.2, -1.6],
    hints=[
        r"Balance makes the two multipliers equal, so $w = \alpha\,((5, 3) - (1, 1))$.",
        r"$W = 2\alpha - \tfrac12 \cdot 20\,\alpha^2$. Where is its slope zero?",
        "Both examples are support vectors, so the score at $(5, 3)$ is exactly 1.",
    ],
    mistakes={
        "W holds the sum of both multipliers, which is 2α.": [0.05, 0.2, 0.1, -0.8],
        "w points towards the class labelled +1.": [0.1, -0.4, -0.2, 1.6],
        "α and w are right. The score is w·x + b, so b = y − w·x.": [0.1, 0.4, 0.2, 1.6],
        "That b puts (5, 3) on the boundary. It belongs on the edge, where the score is 1.": [
            0.1,
            0.4,
            0.2,
            -2.6,
        ],
    },
    explanation=r"$W = 2\alpha - 10\alpha^2$ peaks at $\alpha = 0.1$. So $w = 0.1\,(4, 2)$ and "
    r"$b = 1 - w^\top (5, 3) = -1.6$. The boundary is the perpendicular bisector of the pair, "
    r"and $J = W = 0.1$.",
)


@function(
    "22.dual_scores",
    cases=[
        {
            "dots": np.array([[0.0, 6, 11]]),
            "y": np.array([-1, 1, 1]),
            "alpha": np.array([0.5, 0.5, 0]),
            "b": -1.0,
        },
        {
            "dots": np.array([[2.0, 8], [1, 5], [-3, 4]]),
            "y": np.array([-1, 1]),
            "alpha": np.array([0.1, 0.1]),
            "b": -1.6,
        },
        {
            "dots": np.array([[1.0, -2, 0], [4, 3, 5], [2, 7, -1]]),
            "y": np.array([1, -1, -1]),
            "alpha": np.array([3.0, 1, 2]),
            "b": 0.5,
        },
    ],
    hints=[
        r"Substitute $w = \sum_i \alpha_i y^{(i)} x^{(i)}$ into $w^\top z + b$.",
        r"Each row of `dots` is to be added up with the weights $\alpha_i y^{(i)}$.",
    ],
    mistakes={
        "Each multiplier needs its example's label.": lambda dots, y, a, b: dots @ a + b,
        "The score includes b.": lambda dots, y, a, b: dots @ (a * y),
        "Those are the predicted labels. Return the scores.": lambda dots, y, a, b: np.sign(
            dots @ (a * y) + b
        ),
    },
    explanation=r"$w^\top z + b = \sum_i \alpha_i y^{(i)}\, x^{(i)\top} z + b$. Prediction, like "
    "training, needs only dot products, and only those with the support vectors.",
)
def dual_scores(dots: Array, y: Array, alpha: Array, b: float) -> Array:
    return np.asarray(dots @ (alpha * y) + b)


choice(
    "22.read_the_multipliers",
    "bd",
    hints=[
        r"Use the table: what does each value of $\alpha_i$ say about $u_i$?",
        "An example is misclassified only when $u_i < 0$. Slack begins at $u_i < 1$.",
    ],
    mistakes={
        "a": "α = C says only that u ≤ 1. The example may be in the street, on the correct side.",
        "c": "α = 0 says that u ≥ 1, which allows an example exactly on its edge.",
    },
    explanation=r"A misclassified example has $\xi_i > 1$, which forces $\nu_i = 0$ and so "
    r"$\alpha_i = C$. With $0 < \alpha_i < C$ both constraints are tight, so $u_i = 1$. "
    "Neither statement can be reversed.",
)


def _slope(X: Array, y: Array, w: Array, C: float, pulling: Array) -> Array:
    return np.append(w - C * y[pulling] @ X[pulling], -C * y[pulling].sum())


@function(
    "22.hinge_gradient",
    cases=[
        {
            "X": np.array([[1.0], [2], [5]]),
            "y": np.array([-1, 1, 1]),
            "w": np.array([0.5]),
            "b": -0.75,
            "C": 2.0,
        },
        {
            "X": np.array([[1.0, 2], [3, -1], [0, 4], [-2, 1], [2, 2]]),
            "y": np.array([1, 1, -1, -1, 1]),
            "w": np.array([0.7, -0.2]),
            "b": 0.15,
            "C": 0.5,
        },
        {
            "X": np.array([[1.0, 0, 2], [-3, 1, 1]]),
            "y": np.array([1, -1]),
            "w": np.array([2.0, -1, 1]),
            "b": 1.0,
            "C": 10.0,
        },
        {
            "X": np.array([[-4.0], [0.5], [3], [-5]]),
            "y": np.array([1, 1, 1, -1]),
            "w": np.array([1.0]),
            "b": 0.25,
            "C": 3.0,
        },
    ],
    hints=[
        r"An example with $u_i > 1$ adds nothing to $J$. One with $u_i < 1$ adds "
        r"$C\,(1 - y^{(i)}(w^\top x^{(i)} + b))$, which is linear in $w$ and $b$.",
        r"The gradient of $\tfrac12 \lVert w \rVert^2$ is $w$. Select rows with `X[u < 1]`.",
    ],
    mistakes={
        "Only the misclassified examples pull here. The hinge also charges those "
        "in the street.": lambda X, y, w, b, C: _slope(X, y, w, C, y * (X @ w + b) < 0),
        "Examples beyond their edge are on the flat part of the hinge, and "
        "add nothing.": lambda X, y, w, b, C: _slope(X, y, w, C, y != 0),
        "The hinge losses are added up, not averaged.": lambda X, y, w, b, C: hinge_gradient(
            X, y, w, b, C / len(y)
        ),
        "The gradient of ½‖w‖² is missing.": lambda X, y, w, b, C: (
            hinge_gradient(X, y, w, b, C) - np.append(w, 0)
        ),
        "An example beyond the far edge of the street pulls too: it has "
        "u < 1.": lambda X, y, w, b, C: _slope(X, y, w, C, abs(X @ w + b) < 1),
        "C multiplies the slope along b as well.": lambda X, y, w, b, C: (
            hinge_gradient(X, y, w, b, C) / np.append(np.ones(len(w)), C)
        ),
        "b is not part of the penalty.": lambda X, y, w, b, C: (
            hinge_gradient(X, y, w, b, C) + np.append(0 * w, b)
        ),
    },
    explanation=r"It is $w - C \sum y^{(i)} x^{(i)}$ along $w$ and $-C \sum y^{(i)}$ along "
    r"$b$, summed over the examples with $u_i < 1$. Compare equation (5): each of them pulls with "
    r"$\alpha_i = C$.",
)
def hinge_gradient(X: Array, y: Array, w: Array, b: float, C: float) -> Array:
    pulls = C * y * (y * (X @ w + b) < 1)
    return np.append(w - pulls @ X, -pulls.sum())


@function(
    "22.margin_from_multipliers",
    cases=[
        {"alpha": np.array([0.1, 0.1])},
        {"alpha": np.array([0.625, 0.375, 0.25])},
        {"alpha": np.array([0.0, 8, 0, 3, 5])},
        {"alpha": np.array([1.0, 4, 0, 2, 3])},
    ],
    hints=[
        r"At the optimum $J = W$. Write both using $\lVert w \rVert^2$ and $\sum_i \alpha_i$.",
        r"$\tfrac12 \lVert w \rVert^2 = \sum_i \alpha_i - \tfrac12 \lVert w \rVert^2$, and the "
        r"margin is $1 / \lVert w \rVert$.",
    ],
    mistakes={
        "That is the square of the margin.": lambda alpha: 1 / alpha.sum(),
        "That holds only if one class has a single support vector. Use every "
        "multiplier.": lambda alpha: 1 / np.sqrt(2 * alpha.max()),
        "That is the length of w.": lambda alpha: np.sqrt(alpha.sum()),
        "That is the street's whole width. The margin is half of it.": lambda alpha: (
            2 / np.sqrt(alpha.sum())
        ),
    },
    explanation=r"$J = W$ gives $\lVert w \rVert^2 = \sum_i \alpha_i$, so "
    r"$\rho = 1 / \sqrt{\sum_i \alpha_i}$. They soar as the street narrows.",
)
def margin_from_multipliers(alpha: Array) -> float:
    return float(1 / np.sqrt(alpha.sum()))
