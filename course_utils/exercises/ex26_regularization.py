"""The exercises of lesson 26."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "26.ridge_by_hand",
    [5, 1],
    hints=[
        r"Centre first: $\bar x = 3$ and $\bar y = 8$.",
        r"The centred data have $x^\top x = 8$ and $x^\top y = 12$. Then use equation (3).",
    ],
    mistakes={
        "That is the least squares line. Add λ to xᵀx.": [3.5, 1.5],
        "The slope is right, but θ₀ equals the mean of y only if x has mean 0.": [8, 1],
        "The intercept must be found from the penalised slope.": [3.5, 1],
        "The intercept comes first.": [1, 5],
    },
    explanation=r"Centred, $x = (-2, 0, 2)$ and $y = (-3, 0, 3)$. So $w = 12/(8 + 4) = 1$, "
    r"and $\theta_0 = 8 - 3 \cdot 1 = 5$.",
)

value(
    "26.best_penalty",
    9,
    hints=[
        r"The error is $(4\lambda^2 + 36s)/(s + \lambda)^2$. Use the quotient rule.",
        r"The slope is zero where $8\lambda(s + \lambda) = 2(4\lambda^2 + 36s)$.",
    ],
    mistakes={
        "The formula has the variance of the noise and the square of the weight.": 3,
        "More noise calls for more penalty, so the ratio goes the other way.": 1 / 9,
        "No penalty gives no bias, but the variance is then at its greatest.": 0,
    },
    explanation=r"The slope is $2s(\lambda a^2 - \sigma^2)/(s + \lambda)^3$, which is zero at "
    r"$\lambda = \sigma^2/a^2 = 36/4$, whatever $s$ is.",
)

value(
    "26.sweep_by_hand",
    [2, -1.5],
    hints=[
        r"While $w_2 = 0$, the first pull is just $x_1^\top y$.",
        r"The second pull is $x_2^\top y - x_2^\top x_1 w_1$, with the new $w_1$.",
    ],
    mistakes={
        "The second update must see the new w₁.": [2, 0],
        "Divide each thresholded pull by its column's squared length.": [8, -7.5],
        "The threshold moves a negative pull up, towards zero.": [2, -3.5],
        "That sweep has no penalty.": [2.5, -3],
    },
    explanation=r"$w_1 = S(10, 2)/4 = 2$. The second pull is $-1 - 2 \cdot 2 = -5$, "
    r"so $w_2 = S(-5, 2)/2 = -1.5$.",
)


@function(
    "26.largest_penalty",
    cases=[
        {"features": np.array([[1.0, 4], [2, 0], [6, 2]]), "targets": np.array([1.0, 9, 2])},
        {
            "features": np.array([[1.0, 9, 2], [3, 5, 2], [2, 1, 7], [0, 3, 1]]),
            "targets": np.array([2.0, 5, 11, 4]),
        },
        {"features": np.array([[2.0], [3], [7]]), "targets": np.array([1.0, 2, 6])},
        {"features": np.array([[0.0, 3], [1, 3], [5, 1]]), "targets": np.array([2.0, 3, 7])},
    ],
    hints=[
        r"Put $w = 0$ into conditions (6). What is the residual then?",
        "The intercept is still fitted, and every feature must meet its condition.",
    ],
    mistakes={
        "The intercept absorbs the mean, so centre first.": lambda X, y: abs(y @ X).max(),
        "A negative overlap pulls just as hard. Take absolute values.": lambda X, y: np.max(
            (y - y.mean()) @ X
        ),
        "That is scikit-learn's alpha. Our λ is m times as large.": lambda X, y: (
            largest_penalty(X, y) / len(y)
        ),
    },
    explanation=r"At $w = 0$ the conditions read $|x_j^\top y| \le \lambda$ for every $j$, with "
    r"$y$ centred. The least such $\lambda$ is the largest of those overlaps.",
)
def largest_penalty(features: Array, targets: Array) -> float:
    return float(np.abs((targets - targets.mean()) @ features).max())


def _penalised(X: Array, y: Array, theta: Array, pull: Array) -> Array:
    return np.asarray(X.T @ (y - 1 / (1 + np.exp(-X @ theta))) - pull)


@function(
    "26.penalised_gradient",
    cases=[
        {
            "X": np.array([[1.0, -1], [1, 0], [1, 2]]),
            "y": np.array([0, 1, 1]),
            "theta": np.array([0.5, -1]),
            "penalty": 3.0,
        },
        {
            "X": np.array([[1.0, 2, 0], [1, -1, 1], [1, 0, 3], [1, 1, 1]]),
            "y": np.array([1, 0, 0, 0]),
            "theta": np.array([-2, 0.3, 1.5]),
            "penalty": 0.4,
        },
    ],
    hints=[
        r"The gradient of $\ell$ is $X^\top(y - h)$, with $h = 1/(1 + e^{-X\theta})$.",
        r"Subtract $\lambda\theta_j$ from every entry but the first.",
    ],
    mistakes={
        "The intercept is penalised too. Leave entry 0 alone.": lambda X, y, t, p: _penalised(
            X, y, t, p * t
        ),
        "The penalty is subtracted from the log-likelihood.": lambda X, y, t, p: penalised_gradient(
            X, y, t, -p
        ),
        "The half cancels the 2 from the square.": lambda X, y, t, p: penalised_gradient(
            X, y, t, 2 * p
        ),
        "ℓ is a sum, so λ is not divided by m.": lambda X, y, t, p: penalised_gradient(
            X, y, t, p / len(y)
        ),
    },
    explanation=r"Each weight feels a pull of $-\lambda\theta_j$ towards zero. The intercept feels "
    "none, so at the top the fitted probabilities still add up to the number of ones.",
)
def penalised_gradient(X: Array, y: Array, theta: Array, penalty: float) -> Array:
    gradient: Array = X.T @ (y - 1 / (1 + np.exp(-X @ theta)))
    gradient[1:] -= penalty * theta[1:]
    return gradient


choice(
    "26.every_row_twice",
    "b",
    hints=[
        "Repeating the rows doubles a sum over the examples, and leaves a mean as it was.",
        "In the table, which model weighs its penalty against a mean?",
    ],
    mistakes={
        "a": "Ridge weighs alpha against a sum, which has doubled. It would need alpha=2.",
        "c": "C multiplies a sum of losses, which has doubled. It would need C=0.5.",
    },
    explanation=r"The same fit needs twice the $\lambda$. Only `Lasso` supplies that by itself, "
    r"since its $\lambda$ is $m$ times `alpha`.",
)
