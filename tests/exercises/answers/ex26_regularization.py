import numpy as np
from scipy.optimize import brentq
from sklearn.linear_model import Ridge, lars_path

from course_utils.algorithms.lasso import sweep
from course_utils.algorithms.logistic import log_likelihood_gradient

line = Ridge(4).fit([[1], [3], [5]], [5, 8, 11])
X = np.linalg.cholesky([[4, 2], [2, 2]]).T


def error(penalty):
    return (4 * penalty**2 + 36 * 5) / (5 + penalty) ** 2


RIGHT = {
    "26.ridge_by_hand": (line.intercept_, *line.coef_),
    "26.best_penalty": brentq(lambda p: error(p + 1e-4) - error(p - 1e-4), 1, 50),
    "26.sweep_by_hand": sweep(X, np.linalg.solve(X.T, [10, -1]), np.zeros(2), 2, [0, 1]),
    "26.largest_penalty": lambda X, y: len(y) * lars_path(X - X.mean(0), y - y.mean())[0][0],
    "26.penalised_gradient": lambda X, y, t, p: (
        log_likelihood_gradient(X, y, t) - p * np.r_[0, t[1:]]
    ),
    "26.every_row_twice": "B",
}
WRONG = {
    "26.ridge_by_hand": [2, 2],
    "26.best_penalty": 7,
    "26.sweep_by_hand": [2, 1],
    "26.largest_penalty": lambda X, y: abs(min((y - y.mean()) @ X)),
    "26.penalised_gradient": lambda X, y, t, p: log_likelihood_gradient(X, y, t),
    "26.every_row_twice": "ab",
}
