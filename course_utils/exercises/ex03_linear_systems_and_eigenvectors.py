"""The exercises of lesson 03."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, close, function, up_to_scale, value

_THREE_FIGURES = close(rtol=5e-3)

value(
    "03.reduce_by_hand",
    [[1, 0, -1], [0, 1, 3]],
    hints=[
        "Divide row 1 by 2. Then subtract 3 times the new row 1 from row 2.",
        "Row 2 is now $(0, -1, -3)$. Make its pivot 1, and clear the entry *above* it too.",
    ],
    mistakes={
        "That is an echelon form, but not reduced. Clear above the second pivot.": [
            [1, 2, 5],
            [0, 1, 3],
        ],
        "The pivot columns are clear. Now divide each row by its pivot.": [[2, 0, -2], [0, -1, -3]],
        "A row operation acts on the whole row, the last column included.": [
            [1, 0, 10],
            [0, 1, 12],
        ],
        "Dividing row 2 by −1 changes the sign of its last entry too.": [[1, 0, 11], [0, 1, -3]],
        "That is the solution, and it is right. Now give the whole reduced matrix.": [-1, 3],
    },
    explanation="Row 1 becomes $(1, 2, 5)$ and row 2 becomes $(0, -1, -3)$, then $(0, 1, 3)$. "
    "Taking twice that from row 1 leaves $(1, 0, -1)$. So $x = (-1, 3)$, and indeed "
    "$-2 + 12 = 10$ and $-3 + 15 = 12$.",
)

value(
    "03.null_vector",
    [-3, 2, 1],
    match=up_to_scale(_THREE_FIGURES),
    hints=[
        "The reduced form has rows $(1, 0, 3)$, $(0, 1, -2)$ and $(0, 0, 0)$.",
        "Set the free unknown $z_3$ to 1, and solve $z_1 + 3z_3 = 0$ and $z_2 - 2z_3 = 0$.",
    ],
    mistakes={
        "The free column's entries change sign as they cross the equals sign.": [3, -2, 1],
        "That mixture of the rows gives 0. The null space holds mixtures of the columns.": [
            1,
            1,
            -1,
        ],
        "That is the free column of the reduced form. The free unknown must not be 0.": [3, -2, 0],
        "Every null space holds the zero vector. Find one that is not zero.": [0, 0, 0],
    },
    explanation="The reduced form says $z_1 = -3z_3$ and $z_2 = 2z_3$, so any multiple of "
    "$(-3, 2, 1)$ will do. The third column is 3 of the first less 2 of the second.",
)

value(
    "03.project_by_hand",
    [2, 4, 4],
    hints=[
        r"Find the multiple $\theta = x^\top y / x^\top x$.",
        r"$x^\top y = 18$ and $x^\top x = 9$. The projection is the vector $\theta x$.",
    ],
    mistakes={
        "Divide by xᵀx, which is the length squared.": [6, 12, 12],
        "That is (xᵀy)x. Divide it by xᵀx.": [18, 36, 36],
        "That is the part of y perpendicular to x. Give the part along x.": [2, 1, -2],
        "You projected x onto y.": [1.6, 2, 0.8],
        "That is θ. The projection is θ times x.": 2,
    },
    explanation=r"$\theta = 18/9 = 2$, so the projection is $(2, 4, 4)$. The residual "
    "$(-2, -1, 2)$ has dot product 0 with $x$.",
)

value(
    "03.eigenvector",
    [1, 2],
    match=up_to_scale(_THREE_FIGURES),
    hints=[
        r"The trace is 5 and the determinant is 4, so $\lambda^2 - 5\lambda + 4 = 0$.",
        "The larger root is 4. The first row of $B - 4I$ says $-2v_1 + v_2 = 0$.",
    ],
    mistakes={
        "That eigenvector belongs to the smaller eigenvalue.": [1, -1],
        "That is an eigenvector of the transpose. Multiply by the rows of B to check.": [1, 1],
        "That is a row of B − 4I. The eigenvector has dot product 0 with it.": [-2, 1],
        "The entries are swapped: −2v₁ + v₂ = 0 makes v₂ the larger.": [2, 1],
        "That is the eigenvalue. Now solve (B − 4I)v = 0.": 4,
        "Those are the eigenvalues. Now solve (B − 4I)v = 0.": [4, 1],
        "The zero vector has no direction, so it does not count as an eigenvector.": [0, 0],
    },
    explanation=r"$\lambda^2 - 5\lambda + 4 = (\lambda - 4)(\lambda - 1)$, and "
    "$B(1, 2) = (4, 8)$. The other eigenvector, $(1, -1)$, is not perpendicular to this one: "
    "$B$ is not symmetric.",
)

choice(
    "03.could_be_gram",
    "bc",
    hints=[
        r"$X^\top X$ is symmetric and has no negative eigenvalue. An eigenvalue of 0 is allowed.",
        "The determinant is the product of the two eigenvalues, and the trace is their sum.",
    ],
    mistakes={
        "a": "Its entries are positive, but its determinant is −1, so an eigenvalue is not.",
        "d": "It is not symmetric, and XᵀX always is.",
        "e": "Its determinant is positive because both its eigenvalues are negative.",
    },
    explanation="(b) has eigenvalues 3 and 1, despite its negative entries. (c) has 10 and 0: it "
    "comes from the single example $(1, 3)$. Any positive semidefinite matrix is "
    r"$X^\top X$ for some $X$, such as its own square root.",
)

value(
    "03.triangular_root",
    [[2, 0], [3, 4]],
    hints=[
        r"With rows $(p, 0)$ and $(s, t)$, $RR^\top$ has rows $(p^2, ps)$ and $(ps, s^2 + t^2)$.",
        "Find $p$ from the top left entry, then $s$, then $t$.",
    ],
    mistakes={
        "That is Rᵀ. The zero belongs above the diagonal.": [[2, 3], [0, 4]],
        "The bottom right entry of RRᵀ is s² + t². Subtract s² before taking the root.": [
            [2, 0],
            [3, 5],
        ],
        "Roots of the entries do not multiply back to the matrix.": [[2, 0], [6**0.5, 5]],
        "That does multiply back, but the Cholesky factor has a positive diagonal.": [
            [2, 0],
            [3, -4],
        ],
    },
    explanation="$p^2 = 4$, $ps = 6$ and $s^2 + t^2 = 25$ give $p = 2$, $s = 3$ and $t = 4$.",
)


def _reassembled(X: Array, power: float, *, by_rows: bool = False) -> Array:
    eigenvalues, Q = np.linalg.eigh(X.T @ X)
    Q = Q.T if by_rows else Q
    return np.asarray(Q * eigenvalues**power @ Q.T)


@function(
    "03.whitener",
    cases=[
        {"X": np.array([[1.0, 1], [1, 2], [1, 4]])},
        {"X": np.array([[2, 1, 0], [1, 3, 1], [0, 1, 4], [1, 2, 2]])},
        {"X": np.array([[1.0, -2, 0.5], [3, 1, 1], [-1, 2, 2], [2, 0, -3], [1, 1, 1]])},
    ],
    hints=[
        r"With $A = X^\top X$, you need $WAW = I$. What must $W$ do along each eigenvector of $A$?",
        r"It must multiply by $1/\sqrt\lambda$. Put those on a diagonal between $Q$ and $Q^\top$.",
    ],
    mistakes={
        "That is the square root of XᵀX. W has to undo it.": lambda X: _reassembled(X, 0.5),
        "That is the inverse of XᵀX. W acts twice, so it needs only the root.": lambda X: (
            _reassembled(X, -1)
        ),
        "The eigenvectors are the columns of Q, not its rows.": lambda X: _reassembled(
            X, -0.5, by_rows=True
        ),
        "That whitens X, but is not symmetric. Finish by turning back with Qᵀ.": lambda X: (
            _reassembled(X, -0.5) @ np.linalg.eigh(X.T @ X)[1]
        ),
        "The Cholesky factor whitens X, but is not symmetric. Use the eigenvectors.": lambda X: (
            np.linalg.inv(np.linalg.cholesky(X.T @ X)).T
        ),
    },
    explanation=r"$W = Q\Lambda^{-1/2}Q^\top$, so $W X^\top X W = "
    r"Q\Lambda^{-1/2}\Lambda\Lambda^{-1/2}Q^\top = I$.",
)
def whitener(X: Array) -> Array:
    eigenvalues, Q = np.linalg.eigh(X.T @ X)
    return np.asarray(Q @ np.diag(1 / np.sqrt(eigenvalues)) @ Q.T)


@function(
    "03.shortest_rule",
    cases=[
        {"theta": np.array([5.0, 1]), "Z": np.array([[1.0], [-2]])},
        {"theta": np.array([4, 1, 2]), "Z": np.array([[1, 2], [1, 0], [0, 1]])},
        {
            "theta": np.array([1.0, -2, 3, 5]),
            "Z": np.array([[-1.0, 3], [2, 1], [1, 0], [0, 1]]),
        },
    ],
    hints=[
        r"The candidates are $\theta - Zw$ for any $w$. The length of that is the distance from "
        r"$\theta$ to $Zw$.",
        r"So project $\theta$ onto the column space of $Z$, and subtract the projection.",
    ],
    mistakes={
        "That is the part of θ in the null space. Return what is left without it.": lambda t, Z: (
            t - shortest_rule(t, Z)
        ),
        "ZZᵀθ is a projection only if ZᵀZ = I. Solve the normal equation.": lambda t, Z: (
            t - Z @ Z.T @ t
        ),
        "Projecting on each column separately works only if they are perpendicular.": lambda t, Z: (
            t - Z @ (Z.T @ t / (Z**2).sum(axis=0))
        ),
    },
    explanation=r"Solve $Z^\top Z w = Z^\top \theta$. What remains, $\theta - Zw$, is "
    "perpendicular to the null space, so by Pythagoras adding any null vector lengthens it.",
)
def shortest_rule(theta: Array, Z: Array) -> Array:
    return np.asarray(theta - Z @ np.linalg.solve(Z.T @ Z, Z.T @ theta))
