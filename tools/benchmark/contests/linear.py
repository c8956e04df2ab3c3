"""Least squares, whole and local, against scikit-learn's `LinearRegression`."""

from functools import partial
from typing import Self

import numpy as np
from sklearn import linear_model
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import validate_data

from course_utils.algorithms.arrays import Array
from course_utils.models.linear import LinearRegression, LocallyWeightedRegression
from tools.benchmark.contests import Contest


class Refitted(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn has no local regression, so this makes a weighted fit at each distinct query."""

    def __init__(self, bandwidth: float) -> None:
        self.bandwidth = bandwidth

    def fit(self, X: Array, y: Array) -> Self:
        self.features_, self.targets_ = validate_data(self, X, y, copy=True, y_numeric=True)
        return self

    def predict(self, X: Array) -> Array:
        distinct, places = np.unique(X, axis=0, return_inverse=True)
        return np.array([self._height(query) for query in distinct])[places.ravel()]

    def _height(self, query: Array) -> float:
        offsets = self.features_ - query
        weights = np.exp(-(offsets**2).sum(axis=1) / (2 * self.bandwidth**2))
        return float(
            linear_model.LinearRegression().fit(offsets, self.targets_, weights).intercept_
        )


def plane(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """Ten correlated features."""
    X = rng.normal(size=(m, 10)) @ rng.normal(size=(10, 10))
    return X, 3 + X @ rng.normal(size=10) + rng.normal(size=m)


def wave(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """Readings at 40 distinct times, since each distinct query costs a fit of its own."""
    X = rng.integers(40, size=(m, 1)) / 2
    return X, np.sin(X[:, 0]) + rng.normal(scale=0.2, size=m)


CONTESTS = [
    Contest("LinearRegression", LinearRegression, linear_model.LinearRegression, plane),
    Contest(
        "LocallyWeightedRegression, 40 distinct queries",
        partial(LocallyWeightedRegression, 0.4),
        partial(Refitted, 0.4),
        wave,
    ),
]
