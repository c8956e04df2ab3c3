"""The exercises of lesson 25."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "25.three_parts",
    [4, 5, 18],
    hints=[
        "The average prediction is 5. The bias compares it with the truth, and the variance "
        "compares each prediction with it.",
        r"The four values are the whole distribution, so divide by 4. The noise adds $\sigma^2$.",
    ],
    mistakes={
        "The bias enters squared.": [2, 5, 16],
        "The noise adds its variance σ², not σ.": [4, 5, 12],
        "A fresh target has noise of its own, which adds to the error.": [4, 5, 9],
        "The variance is measured about the average prediction, not the truth.": [4, 9, 22],
        "These four values are the whole distribution: divide by 4, not 3.": [4, 20 / 3, 59 / 3],
    },
    explanation=r"The average is 5, so the squared bias is $(5 - 3)^2 = 4$ and the variance is "
    r"$(9 + 1 + 1 + 9)/4 = 5$. With $\sigma^2 = 9$ the total is 18.",
)


@function(
    "25.best_shrinkage",
    cases=[
        {"mu": 2.0, "sigma": 3.0, "m": 4},
        {"mu": -0.5, "sigma": 2.0, "m": 10},
        {"mu": 3.0, "sigma": 0.5, "m": 1},
    ],
    hints=[
        r"$a\bar x$ has mean $a\mu$ and variance $a^2\sigma^2/m$.",
        r"Set the derivative of $(a - 1)^2\mu^2 + a^2\sigma^2/m$ with respect to $a$ to zero.",
    ],
    mistakes={
        "That removes the bias, but a little bias buys a larger fall in variance.": (
            lambda mu, sigma, m: 1.0
        ),
        "The variance of a mean is σ² divided by m.": lambda mu, sigma, m: (
            mu**2 / (mu**2 + sigma**2)
        ),
        "The variance of a mean is σ²/m, with σ squared.": lambda mu, sigma, m: (
            mu**2 / (mu**2 + sigma / m)
        ),
        "That is 1 − a, the share to remove.": lambda mu, sigma, m: (
            1 - best_shrinkage(mu, sigma, m)
        ),
    },
    explanation=r"The error $(a - 1)^2\mu^2 + a^2\sigma^2/m$ is least at "
    r"$a = \mu^2/(\mu^2 + \sigma^2/m)$, which is below 1. We do not know $\mu$ in practice, but "
    "some shrinking always beats none. That is the idea behind regularisation.",
)
def best_shrinkage(mu: float, sigma: float, m: int) -> float:
    return mu**2 / (mu**2 + sigma**2 / m)


_TABLE = np.array(
    [[0, 1, 1], [0, 1, 0], [1, 0, 0], [1, 0, 0], [1, 1, 0], [1, 0, 0], [1, 0, 1]], dtype=float
)


@function(
    "25.price_of_sampling",
    cases=[
        {"mistakes": _TABLE, "rows": np.array([0, 1, 2])},
        {"mistakes": _TABLE, "rows": np.array([6, 6, 6, 1, 4])},
        {"mistakes": _TABLE[:, :2], "rows": np.array([2, 3, 0])},
        {"mistakes": _TABLE[:, ::-1], "rows": np.array([0, 1])},
    ],
    hints=[
        "`mistakes[rows]` is the training set. Its column means are the training errors.",
        "Choose the column with `argmin` of the training errors, then look up its true error.",
    ],
    mistakes={
        "That is the winner's true error. Subtract the least true error in the class.": (
            lambda table, rows: table.mean(axis=0)[table[rows].mean(axis=0).argmin()]
        ),
        "That is the winner's gap. Compare two true errors.": lambda table, rows: (
            table.mean(axis=0)[table[rows].mean(axis=0).argmin()] - table[rows].mean(axis=0).min()
        ),
        "That uses the winner's training error. Look up its true error.": lambda table, rows: (
            table[rows].mean(axis=0).min() - table.mean(axis=0).min()
        ),
        "An example that was drawn several times counts several times.": lambda table, rows: (
            price_of_sampling(table, np.unique(rows))
        ),
    },
    explanation=r"This is $R(\hat h) - R(h^*)$. The training set chooses, and the population "
    "judges. The result is never negative, and section 5 puts a ceiling on it.",
)
def price_of_sampling(mistakes: Array, rows: Array) -> float:
    true_errors = mistakes.mean(axis=0)
    chosen = mistakes[rows].mean(axis=0).argmin()
    return float(true_errors[chosen] - true_errors.min())


value(
    "25.markov",
    [Fraction(1, 4), Fraction(1, 25)],
    hints=[
        "For the first, put $a = 40$ in Markov's inequality.",
        "A wait of 40 or more is at least 30 from the mean. Apply Markov's inequality to the "
        "squared distance from the mean.",
    ],
    mistakes={
        "Chebyshev's inequality uses the distance from the mean, which is 30.": [1 / 4, 36 / 1600],
        "Square both the standard deviation and the distance.": [1 / 4, 1 / 5],
        "The numerator is the variance, not the standard deviation.": [1 / 4, 6 / 900],
        "The two tails need not be equal, so the bound cannot be halved.": [1 / 4, 1 / 50],
    },
    explanation="Markov gives $10/40 = 1/4$, and Chebyshev $6^2/30^2 = 1/25$.",
)

choice(
    "25.what_it_promises",
    "bd",
    hints=[
        r"The gap allowed is $\sqrt{\log(2k/\delta)/(2m)}$. What happens to it in each case?",
        r"$\log(2k^2/\delta)$ is less than $2\log(2k/\delta)$. And what is $\hat h$ compared with?",
    ],
    mistakes={
        "a": "The gap falls as the root of m, so halving it takes four times the examples.",
        "c": "The promise is relative to the best of the class, which may itself be poor.",
        "e": "The union bound assumes nothing about how the hypotheses are related. It is the "
        "examples that must be independent.",
    },
    explanation=r"Squaring $k$ at most doubles $\log(2k/\delta)$. And the bound holds for all the "
    "hypotheses at once, so it covers whichever is picked, by whatever method.",
)

value(
    "25.intervals",
    [22, 2],
    hints=[
        "The points labelled $+1$ form one unbroken run, or there are none.",
        "Six points have seven gaps, counting both ends. A run starts in one gap and stops in a "
        "later one. Which labelling of three points is no run?",
    ],
    mistakes={
        "An interval can also miss every point.": [21, 2],
        "An interval can hold a single point.": [16, 2],
        "No interval gives three points the labels +1, −1, +1.": [22, 3],
        "Two points can be given all four labellings.": [22, 1],
    },
    explanation=r"There are $\binom72 = 21$ runs and the empty one. Two points are shattered, but "
    "no three can be labelled $+1, -1, +1$. Sauer's lemma is exact here: $1 + 6 + 15 = 22$.",
)


value(
    "25.perfect_rule",
    199,
    hints=[
        r"A hypothesis with $R(h) > \varepsilon$ gets all $m$ examples right with probability "
        r"below $(1 - \varepsilon)^m \le e^{-m\varepsilon}$.",
        r"At most $k$ hypotheses are that bad. Solve $k e^{-m\varepsilon} \le \delta$ for $m$.",
    ],
    mistakes={
        "Round up: with 198 the bound is still just above δ.": 198,
        "Examples come in whole numbers, so round up.": 198.07,
        "That is enough, by the sharper bound (1 − ε)ᵐ. Use the exponential, as asked.": 194,
        "The logarithm is the natural one.": 87,
        "That is the general bound, which makes no use of the perfect score.": 2120,
        "Only one tail matters here, so there is no factor 2.": 212,
        "That covers one bad hypothesis. There may be k of them.": 60,
    },
    explanation=r"$m \ge \log(k/\delta)/\varepsilon = 198.07$. With a perfect hypothesis in the "
    r"class, the examples needed grow as $1/\varepsilon$ and not as $1/\varepsilon^2$.",
)
