import numpy as np
from scipy import special, stats

from course_utils.algorithms.derivatives import numerical_derivative


def pair(scores, j, k):
    return special.softmax(scores[[j, k]])[0]


def through_the_odds(scores, j, k):
    odds = np.exp(scores[j] - scores[k])
    return odds / (1 + odds)


def gamma_slopes(X, y, theta, u):
    return numerical_derivative(
        lambda t: stats.gamma(u, scale=np.exp(X @ t) / u).logpdf(y).sum(), theta
    )


RIGHT = {
    "17.geometric_partition": lambda eta: special.logsumexp(eta * np.arange(1000)),
    "17.geometric_moments": stats.geom(0.25, loc=-1).stats(),
    "17.newton_step": np.linalg.solve([[1, 0], [1, 1]], [(3 - 2) / 2, (2 - 4) / 4]),
    "17.expected_claims": 2.75,
    "17.change_of_unit": "B",
    "17.pair_probability": pair,
    "17.gamma_gradient": gamma_slopes,
}
WRONG = {
    "17.geometric_partition": lambda eta: np.exp(eta),
    "17.geometric_moments": [3, 9],
    "17.newton_step": [0.5, -0.5],
    "17.expected_claims": 2.76,
    "17.change_of_unit": "bc",
    "17.pair_probability": through_the_odds,
    "17.gamma_gradient": lambda X, y, theta, u: u * X.T @ (np.log(y) - X @ theta),
}
