import numpy as np
from scipy.special import expit, logit

from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.logistic import (
    log_likelihood,
    log_likelihood_gradient,
    log_likelihood_hessian,
)
from course_utils.algorithms.metrics import class_rates, confusion_matrix


def one_row_each(X, sat, passed, theta):
    y = np.concatenate([np.arange(size) < count for size, count in zip(sat, passed, strict=True)])
    return log_likelihood_gradient(np.repeat(X, sat, axis=0), y, theta)


def from_the_table(y, h, threshold):
    rates = class_rates(confusion_matrix(y, h >= threshold, 2))
    return [rates["precision"][1], rates["recall"][1]]


ten = np.ones((10, 1)), np.arange(10) < 8, [0]
RIGHT = {
    "16.likelihood_by_hand": np.exp(
        log_likelihood(design_matrix([0, 0, 3]), [0, 1, 1], np.log([1 / 3, 3]))
    ),
    "16.grouped_gradient": one_row_each,
    "16.newton_by_hand": -log_likelihood_gradient(*ten)[0] / log_likelihood_hessian(*ten)[0, 0],
    "16.odds_ratio": round(expit(logit(0.2) + 2 * np.log(3)), 3),
    "16.precision_and_recall": from_the_table,
    "16.no_maximum": "CA",
    "16.undo_thinning": lambda h, kept: expit(logit(h) + np.log(kept)),
}
WRONG = {
    "16.likelihood_by_hand": 1 / 8,
    "16.grouped_gradient": lambda X, sat, passed, theta: X.T @ (passed - sat / 2),
    "16.newton_by_hand": 0.8,
    "16.odds_ratio": 0.8,
    "16.precision_and_recall": lambda y, h, threshold: (np.mean(h >= threshold), y.mean()),
    "16.no_maximum": "a",
    "16.undo_thinning": lambda h, kept: expit(logit(h) - kept),
}
