"""The exercises of lesson 17."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value


@function(
    "17.geometric_partition",
    cases=[{"eta": -1.0}, {"eta": -0.2}, {"eta": -3.0}],
    hints=[
        r"Write $p(y) = \exp\big(y \log(1 - \phi) + \log\phi\big)$. What multiplies $y$?",
        r"What is left over is $-a$. Express it through $\eta$, using $\phi = 1 - e^\eta$.",
    ],
    mistakes={
        "The form subtracts a(η), so a is minus the term left over.": lambda eta: np.log(
            1 - np.exp(eta)
        ),
        "That is the total of exp(ηy). The log-partition function is its log.": lambda eta: (
            1 / (1 - np.exp(eta))
        ),
        "You took η to be log φ. It is whatever multiplies y: log(1 − φ).": lambda eta: -eta,
        "That is the Bernoulli's, where y stops at 1. Here it has no limit.": lambda eta: np.log(
            1 + np.exp(eta)
        ),
    },
    explanation=r"$p(y) = \exp\big(y \log(1 - \phi) + \log\phi\big)$, so $\eta = \log(1 - \phi)$ "
    r"and $a = -\log\phi = -\log(1 - e^\eta)$. Equation (2) agrees: the geometric series "
    r"$\sum_y e^{\eta y}$ adds up to $1/(1 - e^\eta)$ when $\eta < 0$.",
)
def geometric_partition(eta: float) -> float:
    return float(-np.log(1 - np.exp(eta)))


value(
    "17.geometric_moments",
    [3, 12],
    hints=[
        r"Differentiate $a(\eta) = -\log(1 - e^\eta)$ twice.",
        r"$a'(\eta) = e^\eta/(1 - e^\eta)$, and here $e^\eta = 1 - \phi = 3/4$.",
    ],
    mistakes={
        "Only a Poisson has its variance equal to its mean. Differentiate again.": [3, 3],
        "You put exp(η) = φ. It is 1 − φ.": [1 / 3, 4 / 9],
        "That mean counts the success too. Here y counts only the failures.": [4, 12],
        "That is the standard deviation. Give its square.": [3, np.sqrt(12)],
        "That is E[Y²]. The variance is the second derivative of a alone.": [3, 21],
    },
    explanation=r"$a' = \frac{e^\eta}{1 - e^\eta} = \frac{1 - \phi}{\phi} = 3$ and "
    r"$a'' = \frac{e^\eta}{(1 - e^\eta)^2} = \frac{1 - \phi}{\phi^2} = 12$.",
)

value(
    "17.newton_step",
    [0.5, -1],
    hints=[
        r"At $\theta = 0$ the rate is 1, so the means are the exposures, 2 and 4. For a Poisson "
        "they are also the diagonal of $W$.",
        r"The rows of $X$ are $(1, 0)$ and $(1, 1)$. Solve $X^\top W X \delta = X^\top (y - \mu)$.",
    ],
    mistakes={
        "That is the gradient. Newton's step multiplies it by the inverse of XᵀWX.": [-1, -2],
        "You stepped downhill. The gradient of ℓ has y − μ in it.": [-0.5, 1],
        "You left out the exposures. At θ = 0 the means are 2 and 4.": [2, -1],
        "You left out W. Each example is weighted by its variance.": [1, -3],
        "That is the maximum itself. One step does not quite reach it.": np.log([3 / 2, 1 / 3]),
    },
    explanation=r"$y - \mu = (1, -2)$, so the gradient is $(-1, -2)$, and $X^\top W X = "
    r"\begin{bmatrix} 6 & 4 \\ 4 & 4 \end{bmatrix}$. The solution is $(0.5, -1)$. The maximum, "
    r"where both counts are fitted exactly, is at $(\log\frac32, \log\frac13) = (0.41, -1.10)$.",
)

value(
    "17.expected_claims",
    50 * np.exp(-2 + 0.4 - 1.3),
    match=three_figures,
    hints=[
        r"Add the coefficients that apply, and exponentiate. That is a rate.",
        "Multiply the rate by the exposure.",
    ],
    mistakes={
        "That is the rate for one policy-year. There are 50.": np.exp(-2.9),
        "That is η. The mean is its exponential.": np.log(50) - 2.9,
        "The multipliers multiply. Only their logs add.": 50 * np.exp([-2, 0.4, -1.3]).sum(),
        "You left out the intercept, which sets the reference group's rate.": 50 * np.exp(-0.9),
    },
    explanation=r"$\mu = 50\, e^{-2 + 0.4 - 1.3} = 50 \times 0.0550 = 2.75$ claims.",
)

choice(
    "17.change_of_unit",
    "b",
    hints=[
        r"The new offset is $\log 12t = \log t + \log 12$.",
        r"Can some change of $\theta$ restore every $\eta$ to its old value?",
    ],
    mistakes={
        "a": "With the same θ, every predicted count would be 12 times as large.",
        "c": "The other coefficients compare one rate with another, and the unit cancels.",
        "d": "A rate for each month is smaller than a rate for each year.",
    },
    explanation=r"Every offset rises by $\log 12$. Lowering the intercept by as much restores "
    r"every $\eta$, and with it the greatest likelihood and the same deviance.",
)


@function(
    "17.pair_probability",
    cases=[
        {"scores": np.array([1.0, 2.5, -1]), "j": 0, "k": 1},
        {"scores": np.array([0.5, 3, -2, 1]), "j": 3, "k": 2},
        {"scores": np.array([1001.0, 5, 1000]), "j": 0, "k": 2},
        {"scores": np.array([2000.0, 1, 3]), "j": 1, "k": 2},
        {"scores": np.array([4.0, 3000, 1500]), "j": 1, "k": 2},
    ],
    hints=[
        r"You want $\phi_j / (\phi_j + \phi_k)$. The softmax's denominator cancels.",
        r"Divide above and below by $e^{\eta_j}$, so that only a difference of scores is left.",
    ],
    mistakes={
        "That is the probability of class k.": lambda s, j, k: pair_probability(s, k, j),
        "Those are the odds of j against k. Turn them into a probability.": lambda s, j, k: np.exp(
            s[j] - s[k]
        ),
        "That is φⱼ among all the classes. Only j and k are still possible.": lambda s, j, k: (
            np.exp(s[j] - np.logaddexp.reduce(s))
        ),
    },
    explanation=r"$\frac{\phi_j}{\phi_j + \phi_k} = \frac{e^{\eta_j}}{e^{\eta_j} + e^{\eta_k}} = "
    r"g(\eta_j - \eta_k)$. Between any two classes, softmax regression is a logistic regression, "
    "whatever the scores of the others.",
)
def pair_probability(scores: Array, j: int, k: int) -> float:
    return float(1 / (1 + np.exp(scores[k] - scores[j])))


@function(
    "17.gamma_gradient",
    cases=[
        {
            "X": np.array([[1.0, 0], [1, 1], [1, 3]]),
            "y": np.array([2.0, 0.5, 7]),
            "theta": np.array([0.5, 0.2]),
            "u": 2.0,
        },
        {
            "X": np.array([[1.0, -1, 2], [1, 0, 1], [1, 2, 0], [1, 1, 1]]),
            "y": np.array([1.0, 4, 0.3, 2]),
            "theta": np.array([-0.3, 0.4, 1]),
            "u": 0.7,
        },
    ],
    hints=[
        r"The mean is $u/v$, so put $v = u/\mu$ into the gamma's log density. The terms with "
        r"$\mu$ in them are $-u\,y/\mu - u \log\mu$.",
        r"With $z = \theta^\top x$ they are $-u\,(y e^{-z} + z)$. Differentiate with respect to "
        "$z$, multiply by $x$, and add over the examples.",
    ],
    mistakes={
        "Equation (5) holds for the canonical link only. Start from the "
        "density.": lambda X, y, t, u: X.T @ (y - np.exp(X @ t)),
        "That is the gradient of −ℓ.": lambda X, y, t, u: -gamma_gradient(X, y, t, u),
        "The shape u multiplies both terms.": lambda X, y, t, u: gamma_gradient(X, y, t, 1),
        "ℓ is a sum over the examples, not a mean.": lambda X, y, t, u: (
            gamma_gradient(X, y, t, u) / len(y)
        ),
    },
    explanation=r"$\nabla\ell = u \sum_i \frac{y^{(i)} - \mu^{(i)}}{\mu^{(i)}}\, x^{(i)}$. Each "
    "example pulls in proportion to its *relative* error, which suits sums of money. The shape "
    "only scales the gradient, so the best θ can be found without knowing it.",
)
def gamma_gradient(X: Array, y: Array, theta: Array, u: float) -> Array:
    mu = np.exp(X @ theta)
    return np.asarray(u * X.T @ ((y - mu) / mu))
