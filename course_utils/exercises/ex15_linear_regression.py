"""The exercises of lesson 15."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.regression import fit_linear, normal_equation
from course_utils.exercises import choice, function, three_figures, value

value(
    "15.normal_by_hand",
    [4, 2, -1],
    hints=[
        r"$X$ has three columns: ones, $x_1$ and $x_2$. Work out their dot products.",
        r"$X^\top X = 4I$, so each equation holds one unknown.",
    ],
    mistakes={
        "That is Xᵀy. It remains to solve with XᵀX.": [16, 8, -4],
        "The two slopes have changed places.": [4, -1, 2],
        "You divided by m twice. It cancels from the normal equation.": [1, 0.5, -0.25],
    },
    explanation=r"$X^\top X = 4I$ and $X^\top y = (16, 8, -4)$. When the columns are "
    "perpendicular, each parameter is what it would be if fitted alone.",
)

choice(
    "15.other_noise",
    "b",
    hints=["Take the log of the product of the densities.", r"Keep only what depends on $\theta$."],
    mistakes={
        "a": "Squares came from the square in the Gaussian's exponent. This density has none.",
        "c": "The log of a product is a sum, so every example contributes.",
        "d": "The log undoes the exponential, and leaves no further log behind.",
    },
    explanation=r"$\ell = -m\log 2 - \sum_i |r^{(i)}|$. This noise has heavier tails than a "
    "Gaussian, so an outlier is less of a surprise and moves the fit less.",
)


def _inflation(column: Array, others: Array, centre: float | None = None) -> float:
    residuals = others @ normal_equation(others, column) - column
    spread = column - (column.mean() if centre is None else centre)
    return float(spread @ spread / (residuals @ residuals))


@function(
    "15.inflation",
    cases=[
        {"features": np.array([[1.0, 2], [2, 1], [3, 5], [6, 4]]), "j": 0},
        {"features": np.array([[1.0, 0, 2], [2, 1, 2], [4, 1, 6], [5, 3, 7], [3, 4, 8]]), "j": 2},
        {"features": np.array([[7.0, 1, 0], [2, 3, 1], [4, 1, 5], [0, 6, 2], [3, 4, 1]]), "j": 1},
    ],
    hints=[
        "`np.delete(features, j, axis=1)` gives the other columns. Add a column of ones.",
        r"$1/(1 - R^2)$ is the column's sum of squares about its mean, over that of the residuals.",
    ],
    mistakes={
        "That is R². The factor is 1/(1 − R²).": lambda F, j: 1 - 1 / inflation(F, j),
        "That is the factor for the standard deviation. The variance grows by its "
        "square.": lambda F, j: np.sqrt(inflation(F, j)),
        "The fit to the other features needs a column of ones.": lambda F, j: _inflation(
            F[:, j], np.delete(F, j, axis=1)
        ),
        "R² is already a square. The factor is 1/(1 − R²).": lambda F, j: (
            1 / (1 - (1 - 1 / inflation(F, j)) ** 2)
        ),
        "Measure the column from its mean, not from zero.": lambda F, j: _inflation(
            F[:, j], design_matrix(np.delete(F, j, axis=1)), 0
        ),
    },
    explanation="Only the part of a feature that the others cannot predict tells us about its "
    "parameter. The smaller that part, the larger the variance.",
)
def inflation(features: Array, j: int) -> float:
    column, others = features[:, j], design_matrix(np.delete(features, j, axis=1))
    residuals = others @ normal_equation(others, column) - column
    return float(column.var() / np.mean(residuals**2))


value(
    "15.reflect_by_hand",
    [-1, -2, -2],
    hints=[
        r"$\lVert a \rVert = 3$, so $v = (4, 2, 2)$ and $v^\top v = 24$.",
        r"Subtract $2\,(v^\top b / v^\top v)\, v$ from $b$.",
    ],
    mistakes={
        "That projects b onto the mirror. A reflection goes twice as far.": [1, -1, -1],
        "That is the image of a. Apply the same reflection to b.": [-3, 0, 0],
        "That mirror has ‖a‖ subtracted from the first entry of a. Add it instead.": [1, 2, 2],
    },
    explanation=r"$v^\top b = 12$, so the image is $b - v = (-1, -2, -2)$. Its length is still 3.",
)

value(
    "15.local_constant",
    Fraction(32, 7),
    match=three_figures,
    hints=[
        r"Differentiate $\sum_i w^{(i)} (\theta_0 - y^{(i)})^2$ with respect to $\theta_0$.",
        r"Setting the slope to zero gives $\theta_0 \sum_i w^{(i)} = \sum_i w^{(i)} y^{(i)}$.",
    ],
    mistakes={
        "That is the plain mean, which ignores the weights.": Fraction(20, 3),
        "Divide the weighted sum by the sum of the weights.": 8,
        "Divide by the sum of the weights, not by m.": Fraction(8, 3),
        "The weights multiply the squared residuals, and are not squared too.": Fraction(68, 21),
    },
    explanation=r"The best constant is the weighted mean, $(2 + 3 + 3)/(7/4) = 32/7$. It cannot "
    "follow a slope, so at the edge of the data it is pulled towards the inner points.",
)


def _fitted(X: Array, y: Array) -> Array:
    return np.asarray(X @ fit_linear(X, y)[0])


@function(
    "15.leverages",
    cases=[
        {"X": design_matrix([0, 1, 5])},
        {"X": design_matrix([[1, 2], [2, 1], [3, 5], [6, 4], [0, 9]])},
        {"X": design_matrix([[1, 2], [2, 4], [3, 6], [7, 14]])},
        {"X": design_matrix([[1, 2, 0], [2, 4, 3], [3, 6, 1], [7, 14, 2], [4, 8, 9]])},
    ],
    hints=[
        r"The predictions are a linear function of $y$, so you may choose a convenient $y$.",
        "Fit a target that is 1 for example $i$ and 0 for the rest. What is prediction $i$?",
    ],
    mistakes={
        "That is how much each residual shrinks. The prediction moves by the rest.": lambda X: (
            1 - leverages(X)
        ),
        "You raised every target at once. Raise one at a time.": lambda X: _fitted(
            X, np.ones(len(X))
        ),
        "The dependent columns need not be the last ones.": lambda X: leverages(
            X[:, : np.linalg.matrix_rank(X)]
        ),
    },
    explanation=r"The predictions are $Py$, where the projection $P$ depends on $X$ alone. At full "
    r"rank it is $X(X^\top X)^{-1}X^\top$. The leverages are its diagonal. They add up to "
    "the rank, and are largest for examples with unusual features, which can drag the fit to "
    "themselves.",
)
def leverages(X: Array) -> Array:
    return np.array([X[i] @ fit_linear(X, nudge)[0] for i, nudge in enumerate(np.eye(len(X)))])
