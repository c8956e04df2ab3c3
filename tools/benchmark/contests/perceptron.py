"""The perceptron against scikit-learn's. Its time depends on how many mistakes it makes."""

from functools import partial

import numpy as np
from sklearn import linear_model

from course_utils.algorithms.arrays import Array
from course_utils.models.perceptron import Perceptron
from tools.benchmark.contests import Contest


def clouds(classes: int, distance: float, rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """Round clouds in 10 dimensions, with centres `distance` standard deviations apart."""
    y = rng.integers(classes, size=m)
    return distance / np.sqrt(2) * np.eye(classes, 10)[y] + rng.normal(size=(m, 10)), y


# Unshuffled, both make the same updates and so have the same accuracy. The rows are random already.
CONTESTS = [
    Contest(
        f"Perceptron, {name}",
        partial(Perceptron, shuffle=False),
        partial(linear_model.Perceptron, shuffle=False),
        partial(clouds, classes, distance),
    )
    for name, classes, distance in [
        ("separable", 2, 12.0),
        ("overlapping", 2, 3.0),
        ("three classes", 3, 5.0),
    ]
]
