"""Logistic, softmax and Poisson regression against scikit-learn's, both within 1e-6 of the best."""

from functools import partial

import numpy as np
from sklearn import linear_model

from course_utils.algorithms.arrays import Array
from course_utils.models.logistic import LogisticRegression
from course_utils.models.poisson import PoissonRegressor
from tools.benchmark.contests import Contest

# On correlated features L-BFGS is slower to reach this accuracy, or stops short of it.
TIGHT = {"solver": "newton-cholesky", "tol": 1e-8}


def features(rng: np.random.Generator, m: int) -> Array:
    """Ten correlated features."""
    return rng.normal(size=(m, 10)) @ rng.normal(scale=0.3, size=(10, 10))


def labels(c: int, rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """The highest score after Gumbel noise is a draw from the softmax."""
    X = features(rng, m)
    return X, (X @ rng.normal(scale=0.5, size=(10, c)) + rng.gumbel(size=(m, c))).argmax(axis=1)


def counts(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    X = features(rng, m)
    return X, rng.poisson(np.exp(1 + X @ rng.normal(scale=0.2, size=10))).astype(float)


their_logistic = partial(linear_model.LogisticRegression, **TIGHT)
their_poisson = partial(linear_model.PoissonRegressor, **TIGHT)
CONTESTS = [
    Contest("LogisticRegression", LogisticRegression, their_logistic, partial(labels, 2)),
    Contest("LogisticRegression, softmax", LogisticRegression, their_logistic, partial(labels, 3)),
    Contest("PoissonRegressor", PoissonRegressor, their_poisson, counts),
]
