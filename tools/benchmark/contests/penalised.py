"""Ridge and lasso against scikit-learn's, with coefficients that agree to 1e-6."""

from functools import partial

from sklearn import linear_model

from course_utils.models.penalised import Lasso, Ridge
from tools.benchmark.contests import Contest
from tools.benchmark.contests.linear import plane

CONTESTS = [
    Contest("Ridge", Ridge, partial(linear_model.Ridge, solver="cholesky"), plane),
    Contest(
        "Lasso",
        partial(Lasso, 0.1),
        # The default tol stops short of 1e-6. Sweeping the Gram matrix is its quickest way there.
        partial(linear_model.Lasso, 0.1, precompute=True, tol=1e-8, max_iter=100_000),
        plane,
    ),
]
