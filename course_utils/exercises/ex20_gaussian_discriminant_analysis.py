"""The exercises of lesson 20."""

from fractions import Fraction
from typing import Any

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.discriminant import log_joint, posterior
from course_utils.exercises import choice, function, three_figures, value

value(
    "20.shared_variance",
    Fraction(14, 3),
    match=three_figures,
    hints=[
        "The class means are 3 and 9. Measure each example from the mean of its own class.",
        "Add the six squared deviations, and divide by $m$.",
    ],
    mistakes={
        "That is the variance about the overall mean, which counts the gap between the classes "
        "as spread. Use each class's own mean.": 76 / 6,
        "You gave the two classes' variances equal weight. One class has twice the examples.": 4.5,
        "Dividing by m − 2 is another estimate. Maximum likelihood divides by m.": 7,
        "That is the standard deviation. Give its square.": np.sqrt(14 / 3),
    },
    explanation=r"The deviations are $-3, -1, 1, 3$ and $-2, 2$. Their squares add up to 28, "
    r"so $\Sigma = 28/6 = 14/3$.",
)


def _normalised(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


@function(
    "20.new_priors",
    cases=[
        {"chances": np.array(chances), "old": np.array(old), "new": np.array(new)}
        for chances, old, new in [
            ([[0.2, 0.8]], [0.4, 0.6], [0.9, 0.1]),
            ([[0.5, 0.5], [0.1, 0.9], [1.0, 0.0]], [0.5, 0.5], [0.25, 0.75]),
            ([[0.2, 0.3, 0.5], [0.7, 0.1, 0.2]], [0.1, 0.3, 0.6], [0.5, 0.4, 0.1]),
        ]
    ],
    hints=[
        "Each posterior is density × old prior, divided by a number that its whole row shares.",
        "Divide the old prior out and multiply the new one in. Then make each row add up to 1.",
    ],
    mistakes={
        "The old prior is still in there. Divide it out.": lambda p, old, new: _normalised(p * new),
        "Each row must add up to 1: the evidence changes too.": lambda p, old, new: p * new / old,
        "The ratio is upside down. A class that becomes rarer should lose "
        "probability.": lambda p, old, new: _normalised(p * old / new),
        "You divided by the total of the whole table. Each row needs "
        "its own.": lambda p, old, new: p * new / old / (p * new / old).sum(),
    },
    explanation=r"By (1), a posterior divided by its prior is $p(x \mid y = k)/p(x)$. Multiplying "
    r"by the new prior gives the new joint density, apart from the old $p(x)$, which cancels when "
    "the row is divided by its sum. No refitting is needed.",
)
def new_priors(chances: Array, old: Array, new: Array) -> Array:
    weights: Array = chances / old * new
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


value(
    "20.tie",
    np.sqrt(8 * np.log(2) / 3),
    match=three_figures,
    hints=[
        r"With one feature and mean 0, $\log p(x) = -\tfrac12 \log 2\pi - \tfrac12 \log \sigma^2 "
        r"- x^2 / 2\sigma^2$.",
        r"The priors cancel, which leaves $-x^2/2 = -\tfrac12 \log 4 - x^2/8$.",
    ],
    mistakes={
        "You left out the determinant. The wider density is lower at its peak.": 0,
        "That is x². Take its root.": 8 * np.log(2) / 3,
        "The log determinant has a half in front of it too.": np.sqrt(8 * np.log(4) / 3),
        "4 is the variance. The standard deviation is 2.": np.sqrt(32 * np.log(4) / 15),
    },
    explanation=r"$\tfrac38 x^2 = \log 2$, so $x = \sqrt{\tfrac83 \log 2} \approx 1.36$. Class 0 "
    "wins between $-1.36$ and $1.36$, and class 1 on both sides. With equal means, a shared "
    "variance could not tell these classes apart at all.",
)


@function(
    "20.waiting_times",
    cases=[
        {"phi": 0.25, "mean0": np.array([2.0]), "mean1": np.array([5.0])},
        {"phi": 0.5, "mean0": np.array([1, 4]), "mean1": np.array([3, 2])},
        {"phi": 0.9, "mean0": np.array([0.5, 2, 7]), "mean1": np.array([4.0, 2, 1])},
    ],
    hints=[
        r"The log density of one feature in class $k$ is $-\log \mu_{kj} - x_j/\mu_{kj}$. "
        "Independent features add their logs.",
        r"Subtract class 0's sum from class 1's, and add $\log \frac{\phi}{1 - \phi}$. "
        r"Whatever does not multiply an $x_j$ belongs to $\theta_0$.",
    ],
    mistakes={
        "The prior's log-odds are missing from θ₀.": lambda phi, a, b: waiting_times(0.5, a, b),
        "The factors 1/μ in front of the densities also contribute to θ₀.": lambda phi, a, b: np.r_[
            np.log(phi / (1 - phi)), 1 / a - 1 / b
        ],
        "You treated the means as rates. The exponent is −x/μ.": lambda phi, a, b: waiting_times(
            phi, 1 / a, 1 / b
        ),
    },
    explanation=r"$\theta_j = 1/\mu_{0j} - 1/\mu_{1j}$, and $\theta_0 = \log\frac{\phi}{1 - \phi} "
    r"+ \sum_j \log(\mu_{0j}/\mu_{1j})$. A third family of densities gives the same sigmoid.",
)
def waiting_times(phi: float, mean0: Array, mean1: Array) -> Array:
    intercept = np.log(phi / (1 - phi)) + np.log(mean0 / mean1).sum()
    return np.concatenate([[intercept], 1 / mean0 - 1 / mean1])


choice(
    "20.two_clumps",
    "c",
    hints=[
        "Which numbers does the fit keep from the data?",
        "Where is a Gaussian highest, and where is the mean of two equal clumps?",
    ],
    mistakes={
        "a": "A histogram would have two peaks. A Gaussian has one, whatever it was fitted to.",
        "b": "The estimate of the mean averages all of the class's examples. It picks no side.",
        "d": "Means and covariances can be computed from any data. Nothing warns you.",
    },
    explanation="The fit keeps a mean and a covariance and nothing else. The mean lies between "
    "the clumps, so the density peaks where there are no examples. A wrong model looks as smooth "
    "as a right one: only plotting it over the data, or testing its predictions, exposes it.",
)


def _case(x: list[float], priors: list[float]) -> dict[str, Any]:
    rng, c, n = np.random.default_rng(len(x)), len(priors), len(x)
    mixing = rng.integers(-1, 3, size=(c, n, n))
    return {
        "x": np.array(x),
        "priors": np.array(priors),
        "means": rng.integers(-2, 3, size=(c, n)).astype(float),
        "covariances": mixing @ mixing.mT + np.eye(n),
    }


def _with_zeros(x: Array, priors: Array, means: Array, covariances: Array) -> Array:
    return np.asarray(with_gaps(np.nan_to_num(x), priors, means, covariances))


def _without_correlations(x: Array, priors: Array, means: Array, covariances: Array) -> Array:
    return np.asarray(with_gaps(x, priors, means, covariances * np.eye(len(x))))


def _without_priors(x: Array, priors: Array, means: Array, covariances: Array) -> Array:
    return np.asarray(with_gaps(x, np.full(len(priors), 1 / len(priors)), means, covariances))


@function(
    "20.with_gaps",
    cases=[
        _case([np.nan, 1], [0.3, 0.7]),
        _case([0.5, np.nan, -1], [0.6, 0.4]),
        _case([np.nan, 2, 0, np.nan], [0.2, 0.5, 0.3]),
        _case([1.5, -0.5], [0.1, 0.1, 0.8]),
    ],
    hints=[
        "`seen = ~np.isnan(x)` marks the features that were measured. Ignoring a feature changes "
        "neither the means of the others nor their covariances.",
        "`covariances[:, seen][:, :, seen]` keeps the right rows and columns for every class. "
        "`log_joint` wants a matrix of examples, so give it one row.",
    ],
    mistakes={
        "A missing measurement is not a measurement of 0. Leave the feature out.": _with_zeros,
        "The features that remain are still correlated. Keep their whole block of "
        "the covariance.": _without_correlations,
        "The priors are missing.": _without_priors,
        "Each class has its own covariance.": lambda x, p, means, covariances: with_gaps(
            x, p, means, covariances[[0] * len(p)]
        ),
    },
    explanation="The measured features are Gaussian, with the matching entries of each mean and "
    "the matching block of each covariance. So one fitted model answers for every pattern of "
    "gaps, provided that whether a value is missing says nothing about the flower. Logistic "
    "regression has no model of $x$, and would need a new fit or a guess at the gaps.",
)
def with_gaps(x: Array, priors: Array, means: Array, covariances: Array) -> Array:
    seen = ~np.isnan(x)
    scores = log_joint([x[seen]], priors, means[:, seen], covariances[:, seen][:, :, seen])
    return posterior(scores[0])
