import numpy as np
from scipy import special, stats

from course_utils.algorithms.bayesian import Belief, independent_prior, predictive, update


def belief_of(mean, covariance):
    return Belief(mean, np.linalg.cholesky(np.linalg.inv(covariance)).T)


def chance(mean, covariance, x, sigma, price):
    centre, spread = predictive(belief_of(mean, covariance), [x], sigma)
    return special.ndtr((centre[0] - price) / spread[0])


def by_new_covariance(mean, covariance, x, y, sigma):
    new = covariance - covariance @ np.outer(x, x) @ covariance / (sigma**2 + x @ covariance @ x)
    return mean + new @ x * (y - x @ mean) / sigma**2


slope = update(independent_prior([2], 0.5), [[1], [3]], [3, 5], 2)

RIGHT = {
    "28.coin_by_hand": (0.4, 0.417),
    "28.two_heads": stats.betabinom(2, 2, 1).pmf(2),
    "28.what_is_promised": "db",
    "28.slope_by_hand": [slope.mean[0], slope.root[0, 0] ** -2],
    "28.chance_above": chance,
    "28.next_mean": by_new_covariance,
    "28.implied_prior": 12 / np.sqrt(16),
}
WRONG = {
    "28.coin_by_hand": [0.4, 0.43],
    "28.two_heads": 0.25,
    "28.what_is_promised": "b",
    "28.slope_by_hand": [1.8, 0.4],
    "28.chance_above": lambda mu, S, x, sigma, price: chance(mu, np.eye(len(x)), x, sigma, price),
    "28.next_mean": lambda mu, S, x, y, sigma: update(belief_of(mu, S), [x], [y], sigma).mean,
    "28.implied_prior": 4,
}
