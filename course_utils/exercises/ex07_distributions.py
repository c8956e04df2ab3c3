"""The exercises of lesson 07."""

from fractions import Fraction

import numpy as np
from scipy import stats

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "07.variance_of_a_mix",
    33,
    hints=[
        "The 5 moves every value alike. Treat the rest as the sum of $3X$ and $-Y$.",
        r"$\mathrm{Var}(-Y) = (-1)^2\,\mathrm{Var}(Y)$, and "
        r"$\mathrm{Cov}(3X, -Y) = -3\,\mathrm{Cov}(X, Y)$.",
    ],
    mistakes={
        "That would hold if the covariance were 0. Include the cross term.": 45,
        "The cross term has the wrong sign: 3X rises when -Y falls.": 57,
        "The covariance is counted twice in the variance of a sum.": 39,
        "Var(-Y) is +Var(Y): the factor is squared.": 15,
        "The variance of 3X is 9 times that of X.": 9,
        "Adding a constant does not change the spread.": 38,
    },
    explanation=r"$3^2 \times 4 + (-1)^2 \times 9 + 2 \times 3 \times (-1) \times 2 = 33$.",
)

value(
    "07.five_penguins",
    Fraction(5, 36),
    hints=[
        "Find the probability of one particular order, such as A, A, G, G, C.",
        "Multiply by the number of different orders, $5!/(2!\\,2!\\,1!)$.",
    ],
    mistakes={
        "That is the probability of one order. How many orders are there?": Fraction(1, 216),
        "Swapping two birds of one species gives no new order. Divide by 2! for each pair.": (
            Fraction(5, 9)
        ),
        "There are two pairs of like birds, so divide 5! by 2! twice.": Fraction(5, 18),
        "Ten ways place the Adélies. The other three birds can still be ordered.": Fraction(5, 108),
    },
    explanation=r"$\frac{5!}{2!\,2!\,1!} (\tfrac12)^2 (\tfrac13)^2 \tfrac16 = \frac{30}{216} "
    r"= \frac{5}{36}$.",
)


@function(
    "07.chance_between",
    cases=[
        {"a": 4.0, "b": 5.5, "mean": 5.0, "variance": 0.25},
        {"a": -1.0, "b": 0.5, "mean": -2.0, "variance": 9.0},
        {"a": 180, "b": 200, "mean": 190, "variance": 42},
        {"a": 1.0, "b": 2.5, "mean": 4.0, "variance": 2.0},
    ],
    hints=[
        "The area between two points is a difference of two cumulative probabilities.",
        "`stats.norm(mean, sigma).cdf(x)` is $F(x)$. Mind what its second argument is.",
    ],
    mistakes={
        "SciPy takes the standard deviation, and you gave it the variance.": lambda a, b, mu, v: (
            chance_between(a, b, mu, v**2)
        ),
        "That is a difference of densities. Probabilities come from cdf.": lambda a, b, mu, v: (
            stats.norm.pdf(b, mu, v**0.5) - stats.norm.pdf(a, mu, v**0.5)
        ),
        "That is all the area below b. Take away the part below a.": lambda a, b, mu, v: (
            stats.norm.cdf(b, mu, v**0.5)
        ),
        "b may lie below the mean. Keep the sign of b - mean.": lambda a, b, mu, v: chance_between(
            a, mu + abs(b - mu), mu, v
        ),
    },
    explanation=r"$P(a < X \le b) = F(b) - F(a)$, with $\sigma$ the square root of the variance.",
)
def chance_between(a: float, b: float, mean: float, variance: float) -> float:
    gaussian = stats.norm(mean, np.sqrt(variance))
    return float(gaussian.cdf(b) - gaussian.cdf(a))


value(
    "07.mixed_covariance",
    [[4, -2], [-2, 10]],
    hints=[
        "Write $X = \\mu + RZ$. Each row of $R$ holds the multiples for one feature.",
        r"$R = \begin{bmatrix} 2 & 0 \\ -1 & 3 \end{bmatrix}$, and $\Sigma = RR^\top$.",
    ],
    mistakes={
        "That is RᵀR. The covariance is RRᵀ.": [[5, -3], [-3, 9]],
        "That is R itself. Multiply it by its transpose.": [[2, 0], [-1, 3]],
        "Both features contain Z₁, so their covariance is not 0.": [[4, 0], [0, 10]],
        "A large Z₁ raises X₁ and lowers X₂. Check the sign.": [[4, 2], [2, 10]],
        "Var(-Z₁) is +1: the factor is squared.": [[4, -2], [-2, 8]],
    },
    explanation=r"The variances are $2^2$ and $(-1)^2 + 3^2$. The features share only $Z_1$, "
    r"which gives the covariance $2 \times (-1)$. The constants move only the mean.",
)

value(
    "07.fit_by_hand",
    [5, 6.5],
    hints=[
        "Find the mean first, and then each value's distance from it.",
        "Average the four squared distances.",
    ],
    mistakes={
        "You divided by m - 1. Maximum likelihood divides by m.": [5, 26 / 3],
        "That is σ. The question asks for its square.": [5, 6.5**0.5],
        "That is the sum of the squared distances. Divide by m.": [5, 26],
        "Square the distances before averaging them.": [5, 2.5],
        "Subtract the mean before squaring.": [5, 31.5],
    },
    explanation=r"$\hat\mu = 20/4 = 5$ and $\hat\sigma^2 = (9 + 4 + 4 + 9)/4 = 6.5$.",
)

choice(
    "07.what_is_likely",
    "b",
    hints=[
        r"$L(\phi) = \phi^3 (1 - \phi)$. It is the probability of what, given what?",
        r"Work out $L(\tfrac34)$ and $L(\tfrac12)$, and the area under $L$ from 0 to 1.",
    ],
    mistakes={
        "a": "That is a probability of φ given the data, which would need a prior. "
        "The likelihood is the probability of the data given φ.",
        "c": "The area is 1/4 - 1/5 = 1/20. A likelihood is not a density over φ.",
        "d": "A fair coin gives these tosses with probability 1/16, which is far from impossible.",
    },
    explanation=r"$L(\tfrac34) = \tfrac{27}{256}$ and $L(\tfrac12) = \tfrac{16}{256}$. The "
    "estimate explains four tosses only a little better than a fair coin does.",
)


@function(
    "07.rate_per_character",
    cases=[
        {"x": np.array([1, 4]), "t": np.array([20, 160])},
        {"x": np.array([0, 2, 3]), "t": np.array([50.0, 10, 140])},
        {"x": np.array([5, 0, 0, 2, 1]), "t": np.array([90, 12, 33, 150, 7])},
    ],
    hints=[
        r"Message $i$ adds $x^{(i)} \log(\lambda t^{(i)}) - \lambda t^{(i)} - \log x^{(i)}!$ "
        r"to $\ell$.",
        r"Its slope with respect to $\lambda$ is $x^{(i)}/\lambda - t^{(i)}$. Add these up.",
    ],
    mistakes={
        "Averaging each message's own rate gives a short message as much say as a long one.": (
            lambda x, t: np.mean(x / t)
        ),
        "That is the rate per message. The lengths must come into it.": lambda x, t: x.mean(),
        "That is characters per mark. Turn it over.": lambda x, t: t.sum() / x.sum(),
    },
    explanation=r"$\ell'(\lambda) = \sum_i x^{(i)}/\lambda - \sum_i t^{(i)}$ is zero at all the "
    "marks divided by all the characters, as if the messages were one long text.",
)
def rate_per_character(x: Array, t: Array) -> float:
    return float(np.sum(x) / np.sum(t))
