"""The exercises of lesson 28."""

from fractions import Fraction

import numpy as np
from scipy import stats

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "28.coin_by_hand",
    [Fraction(2, 5), Fraction(5, 12)],
    match=three_figures,
    hints=[
        "Add the heads to $u$ and the tails to $v$.",
        "The MAP estimate is the posterior's peak. The chance of heads is its mean.",
    ],
    mistakes={
        "Those are the right numbers in the wrong order. The peak comes first.": [5 / 12, 2 / 5],
        "The chance of heads averages over the posterior: use its mean.": [2 / 5, 2 / 5],
        "The MAP estimate is the posterior's peak, not its mean.": [5 / 12, 5 / 12],
        "2/7 maximises the likelihood alone. The MAP includes the prior.": [2 / 7, 5 / 12],
        "The heads go to u and the tails to v, not the other way round.": [7 / 10, 8 / 12],
    },
    explanation=r"The posterior is $\mathrm{Beta}(5, 7)$, with its peak at $4/10$ and mean $5/12$.",
)

value(
    "28.two_heads",
    Fraction(1, 2),
    match=three_figures,
    hints=[
        "Multiply the chance of the first head by the chance of the second, given the first.",
        "What is the posterior once the first of the two has landed heads?",
    ],
    mistakes={
        "The flips are independent only if φ is known. The first head raises the chance of "
        "the second.": 4 / 9,
        "That is the chance of one more head.": 2 / 3,
        "That is the chance of the second head, given the first.": 3 / 4,
        "That takes φ to be its MAP estimate. Average over the posterior.": 1,
    },
    explanation=r"$\mathrm{Beta}(2, 1)$ gives the first head a chance of $2/3$. After it, "
    r"$\mathrm{Beta}(3, 1)$ gives $3/4$. The product is $1/2$, which is $\mathrm{E}[\phi^2]$ and "
    r"exceeds $\mathrm{E}[\phi]^2 = 4/9$ by the posterior's variance.",
)

choice(
    "28.what_is_promised",
    "bd",
    hints=[
        "In each statement, ask what is held fixed and what is averaged over.",
        "A credible interval fixes the data. A confidence interval fixes the parameter.",
    ],
    mistakes={
        "a": "That is what a confidence interval aims at. A credible interval can almost always "
        "miss a φ that the prior thought unlikely.",
        "c": "A flip is 0 or 1. The interval describes φ, and not the flips.",
    },
    explanation="(b) is the definition. It holds for every set of data, and so it holds on average "
    "over the sets of data that the prior and the model produce, which is (d).",
)

value(
    "28.slope_by_hand",
    [Fraction(25, 13), Fraction(2, 13)],
    match=three_figures,
    hints=[
        r"The prior precision is 4, and the examples add $\sum x^2/\sigma^2$.",
        r"Precision times mean starts at $4 \times 2$, and the examples add $\sum xy/\sigma^2$.",
    ],
    mistakes={
        "The second number is the precision. The variance is its reciprocal.": [25 / 13, 13 / 2],
        "The second number is the standard deviation. Square it.": [25 / 13, (2 / 13) ** 0.5],
        "The prior's mean is 2, not 0.": [9 / 13, 2 / 13],
        "Divide the sums by σ², not by σ.": [17 / 9, 1 / 9],
        "The sums need dividing by σ².": [13 / 7, 1 / 14],
        "The prior's precision is 1 over its variance.": [20 / 11, 4 / 11],
    },
    explanation=r"$\Lambda = 4 + 10/4 = 13/2$ and $\Lambda\mu = 8 + 18/4 = 25/2$. The mean, "
    r"$25/13$, lies between the prior's 2 and the least squares slope of $1.8$.",
)


@function(
    "28.chance_above",
    cases=[
        {
            "mean": np.array([1.0, 2]),
            "covariance": np.array([[2.0, -1], [-1, 3]]),
            "x": np.array([1.0, 2]),
            "sigma": 2.0,
            "price": 8.0,
        },
        {
            "mean": np.array([3.0, -1, 0.5]),
            "covariance": np.array([[1.0, 0.5, 0], [0.5, 2, -0.3], [0, -0.3, 0.4]]),
            "x": np.array([1, -1, 3]),
            "sigma": 0.5,
            "price": 4.0,
        },
    ],
    hints=[
        "Equation (6) gives the mean and the variance of the new $y$.",
        "`stats.norm.sf(price, centre, spread)` is the area to the right of `price`. "
        "Its last argument is a standard deviation.",
    ],
    mistakes={
        "That is the chance of a price below the given one.": lambda mu, S, x, sigma, price: (
            1 - chance_above(mu, S, x, sigma, price)
        ),
        "That is the chance that the line is above the price. A sale has noise "
        "too.": lambda mu, S, x, sigma, price: chance_above(mu, S, x, 0, price),
        "That treats θ as known. Add the variance of the line.": lambda mu, S, x, sigma, price: (
            chance_above(mu, 0 * S, x, sigma, price)
        ),
        "Variances add, and standard deviations do not.": lambda mu, S, x, sigma, price: (
            stats.norm.sf(price, x @ mu, np.sqrt(x @ S @ x) + sigma)
        ),
        "The parameters are correlated. Use the whole covariance, and not just its diagonal.": (
            lambda mu, S, x, sigma, price: chance_above(mu, np.diag(np.diag(S)), x, sigma, price)
        ),
        "SciPy wants the standard deviation, not the variance.": lambda mu, S, x, sigma, price: (
            stats.norm.sf(price, x @ mu, x @ S @ x + sigma**2)
        ),
    },
    explanation=r"The new $y$ is Gaussian, with mean $x^\top\mu$ and variance "
    r"$x^\top\Sigma x + \sigma^2$. We want the area under its density to the right of the price.",
)
def chance_above(mean: Array, covariance: Array, x: Array, sigma: float, price: float) -> float:
    spread = np.sqrt(x @ covariance @ x + sigma**2)
    return float(stats.norm.sf(price, x @ mean, spread))


@function(
    "28.next_mean",
    cases=[
        {
            "mean": np.array([1.0, 2]),
            "covariance": np.array([[2.0, -1], [-1, 3]]),
            "x": np.array([1.0, 3]),
            "y": 4.0,
            "sigma": 2.0,
        },
        {
            "mean": np.array([3.0, -1, 0.5]),
            "covariance": np.array([[1.0, 0.5, 0], [0.5, 2, -0.3], [0, -0.3, 0.4]]),
            "x": np.array([1, -1, 3]),
            "y": 9.0,
            "sigma": 0.5,
        },
        # The first two parameters are known to be equal, so the covariance has no inverse.
        {
            "mean": np.array([1.0, 1, -2]),
            "covariance": np.array([[1.0, 1, 0], [1, 1, 0], [0, 0, 2]]),
            "x": np.array([1.0, 3, -1]),
            "y": 2.0,
            "sigma": 1.5,
        },
    ],
    hints=[
        r"Multiply $\Lambda' = \Lambda + xx^\top/\sigma^2$ on the right by $\Sigma x$.",
        r"You get $\Lambda'\Sigma x = x\,(1 + x^\top\Sigma x/\sigma^2)$. The bracket is a number. "
        r"Multiply on the left by $\Sigma'$, and solve for $\Sigma' x$.",
    ],
    mistakes={
        "Equation (7) has the new covariance, and you used the "
        "old one.": lambda mu, S, x, y, sigma: mu - S @ x * (x @ mu - y) / sigma**2,
        "The step goes the wrong way. The residual is prediction minus "
        "target.": lambda mu, S, x, y, sigma: 2 * mu - next_mean(mu, S, x, y, sigma),
        "Without σ² the line is forced through the new point.": lambda mu, S, x, y, sigma: (
            next_mean(mu, S, x, y, 0)
        ),
        "The noise enters as σ², not σ.": lambda mu, S, x, y, sigma: next_mean(
            mu, S, x, y, np.sqrt(sigma)
        ),
    },
    explanation=r"$\Sigma' x/\sigma^2 = \Sigma x/(x^\top\Sigma x + \sigma^2)$, so the step is "
    r"$-\Sigma x$ times the residual, over the predictive variance. This is how the Kalman filter, "
    "used for tracking, takes in a measurement.",
)
def next_mean(mean: Array, covariance: Array, x: Array, y: float, sigma: float) -> Array:
    direction = covariance @ x
    return np.asarray(mean - direction * (x @ mean - y) / (x @ direction + sigma**2))


value(
    "28.implied_prior",
    3,
    hints=[r"Solve $\lambda = \sigma^2/\tau^2$ for $\tau$.", "`alpha` is our $\\lambda$."],
    mistakes={
        "That is the prior's variance. Take its square root.": 9,
        "The ratio is upside down: a larger penalty means a narrower prior.": 48,
        "λ is a ratio of variances, not of standard deviations.": 3 / 4,
    },
    match=three_figures,
    explanation=r"$\tau = \sigma/\sqrt\lambda = 12/4 = 3$. Choosing that penalty is acting as "
    r"if each slope had a 95% chance of lying within about $\pm 6$.",
)
