"""The exercises of lesson 02."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "02.product_by_hand",
    [[7, 2], [-5, 2]],
    hints=[
        "The entry in row $i$, column $j$ pairs row $i$ of $P$ with column $j$ of $Q$.",
        r"The top left entry is $1 \times 1 + 2 \times 3$.",
    ],
    mistakes={
        "You multiplied matching entries, which is NumPy's *. "
        "The product pairs rows with columns.": [
            [1, -4],
            [-6, -2],
        ],
        "That is QP. The rows come from the matrix on the left.": [[5, 4], [-1, 4]],
        "The entries are right but transposed: row i of the answer uses row i of P.": [
            [7, -5],
            [2, 2],
        ],
        "You paired rows of P with rows of Q. Use the columns of Q.": [[-3, 7], [0, -8]],
    },
    explanation=r"""$$PQ = \begin{bmatrix} 1 \cdot 1 + 2 \cdot 3 & 1 \cdot (-2) + 2 \cdot 2 \\
-2 \cdot 1 + (-1) \cdot 3 & -2 \cdot (-2) + (-1) \cdot 2 \end{bmatrix}
= \begin{bmatrix} 7 & 2 \\ -5 & 2 \end{bmatrix}$$""",
)

choice(
    "02.shapes",
    "bd",
    hints=[
        "Write the two orders side by side. The inner numbers must be equal.",
        r"$X^\top$ is $3 \times 50$, and $\theta$ and $y$ are single columns.",
    ],
    mistakes={
        "a": "θX is (3 × 1)(50 × 3). The inner numbers, 1 and 50, differ, so there is no product.",
        "c": "XXᵀ is (50 × 3)(3 × 50), which is 50 × 50. With y it gives 50 entries.",
        "e": "Xθ − y exists, but it has one entry for each of the 50 houses.",
    },
    explanation=r"(b) is $(3 \times 50)(50 \times 1)$ and (d) is $(3 \times 50)(50 \times 3)"
    r"(3 \times 1)$, so both are $3 \times 1$. (a) does not exist; (c) and (e) have 50 entries.",
)


@function(
    "02.total_prices",
    cases=[
        {
            "X": np.array([[1, 2], [1, 5]]),
            "Theta": np.array([[3, 0], [1, 2]]),
            "counts": np.array([2, 1]),
        },
        {
            "X": np.array([[1, 2], [1, 5], [1, 3]]),
            "Theta": np.array([[0.3], [-1.5]]),
            "counts": np.array([2, 0, 4]),
        },
        {
            "X": np.array([[1, 2, 1], [1, 4, 0]]),
            "Theta": np.arange(12.0).reshape(3, 4),
            "counts": np.array([3, 5]),
        },
    ],
    hints=[
        "`X @ Theta` has one row for each design and one column for each rule.",
        "You want a weighted sum of its rows. Transposing makes them columns, ready for `counts`.",
    ],
    mistakes={
        "Each design is counted once. Weight its row by how many are built.": lambda X, T, c: (
            X @ T
        ).sum(axis=0),
        "The counts are mixing the rules (columns), but they belong to the "
        "designs (rows).": lambda X, T, c: X @ T @ c,
        "* multiplies matching entries. The matrix product is @.": lambda X, T, c: c @ (X * T),
        "You have added up the rules as well. Keep one total for each.": lambda X, T, c: (
            c @ X @ T
        ).sum(),
        "The fractions were lost in an array of whole numbers.": lambda X, T, c: (
            (c[:, None] * (X @ T)).astype(int).sum(axis=0)
        ),
    },
    explanation=r"The totals are $(X\Theta)^\top c = \Theta^\top (X^\top c)$. The second way "
    "is cheaper: add up the features of the whole estate, then price that once per rule.",
)
def total_prices(X: Array, Theta: Array, counts: Array) -> Array:
    return np.asarray(Theta.T @ (X.T @ counts))


value(
    "02.determinant_by_hand",
    -21,
    hints=[
        "The second column has a zero in it, which saves one cofactor.",
        "Down that column the signs are $-, +, -$. The top entry's submatrix has rows "
        "$(1, 2)$ and $(4, 1)$.",
    ],
    mistakes={
        "The size is right. Check the chessboard of signs: the top left place is +.": 21,
        "That is the trace. The determinant needs the cofactors.": 3,
        "Along the first row the signs alternate: the middle term is subtracted.": -7,
        "Down the first column the signs alternate: the middle term is subtracted.": -11,
        "Multiplying the diagonal is enough only for a triangular matrix.": 0,
    },
    explanation=r"""Down the second column,
$$\det M = -(-1)\det\begin{bmatrix}1 & 2\\ 4 & 1\end{bmatrix} + 0
- 2\det\begin{bmatrix}2 & -3\\ 1 & 2\end{bmatrix} = -7 - 14 = -21.$$""",
)

_HALF = Fraction(1, 2)
value(
    "02.repair_inverse",
    [[1, -_HALF], [-2, 3 * _HALF]],
    hints=[
        r"Multiply the tutorial's answer by $N$. Do you get $I$?",
        "The four cofactors and the determinant are right. One step between them is missing.",
    ],
    mistakes={
        "That is the tutorial's answer: the cofactor matrix has not been transposed.": [
            [1, -2],
            [-0.5, 1.5],
        ],
        "That is the adjugate. It still has to be divided by the determinant.": [[2, -1], [-4, 3]],
        "The cofactors have lost their signs.": [[1, 0.5], [2, 1.5]],
        "The inverse is not made of the reciprocals of the entries.": [[1 / 3, 1], [1 / 4, 1 / 2]],
    },
    explanation=r"""The tutorial left out the transpose.
$$N^{-1} = \frac12 \begin{bmatrix} 2 & -1 \\ -4 & 3 \end{bmatrix}$$
The slip survives because the cofactor matrix of a symmetric matrix is its own transpose, so
symmetric examples come out right.""",
)


def _powers(x: Array) -> Array:
    return np.vander(x, 3, increasing=True)


@function(
    "02.parabola",
    cases=[
        {"x": np.array([1, 2, 3]), "y": np.array([2, 3, 7])},
        {"x": np.array([-1.0, 0.5, 4.0]), "y": np.array([3.0, -2.0, 1.0])},
        {"x": np.array([5, 0, 2]), "y": np.array([1, 4, 9])},
    ],
    hints=[
        r"The curve is bent in $x$, but each point gives an equation that is linear in $\theta$.",
        "The row for the point $x_i$ is $(1, x_i, x_i^2)$. `np.column_stack` builds the matrix.",
    ],
    mistakes={
        "The parameters are in reverse order. The constant comes first.": lambda x, y: (
            np.linalg.solve(np.vander(x, 3), y)
        ),
        "Your matrix is transposed: each point needs a row, and each "
        "power a column.": lambda x, y: np.linalg.solve(_powers(x).T, y),
        "You multiplied y by the matrix. The task is to undo that multiplication.": lambda x, y: (
            _powers(x) @ y
        ),
    },
    explanation=r"Three points give three equations $X\theta = y$, where $X$ has rows "
    r"$(1, x_i, x_i^2)$. Its determinant is $(x_2 - x_1)(x_3 - x_1)(x_3 - x_2)$, so there is "
    "exactly one answer whenever the three $x$ values differ.",
)
def parabola(x: Array, y: Array) -> Array:
    X = np.column_stack([np.ones(3), x, x**2])
    return np.linalg.solve(X, y)
