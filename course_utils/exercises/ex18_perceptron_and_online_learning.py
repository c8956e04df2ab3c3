"""The exercises of lesson 18."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "18.pass_by_hand",
    [1, 3, -1],
    hints=[
        "Put a 1 in front of each example and multiply by its label: the first is $(-1, -1, -1)$.",
        r"After the first example $\theta = (0, 1, -2)$. Is a margin of zero a mistake?",
    ],
    mistakes={
        "The third example scores exactly zero, which counts as a mistake.": [0, 1, -2],
        "The intercept is updated too: its feature is x₀ = 1.": [1, 1, -2],
        "The second example is already right, so it changes nothing.": [2, 6, 0],
    },
    explanation=r"The first margin is $-2$, so $\theta = (1, 2, -1) - (1, 1, 1) = (0, 1, -2)$. "
    r"The second is 1, so nothing changes. The third is 0, so we add $(1, 2, 1)$.",
)

value(
    "18.bound_by_hand",
    Fraction(225, 4),
    hints=[
        "$R$ is the length of the longest example, with its leading 1.",
        r"$\rho$ is the smallest functional margin, once $\theta$ is scaled to length 1.",
    ],
    mistakes={
        "θ* must have length 1. Divide the margins by the length of θ.": 9 / 4,
        "The length of an example includes x₀ = 1.": 50,
        "That is R/ρ. The bound is its square.": 7.5,
        "Mistakes do come in whole numbers, but give (R/ρ)² before rounding.": 56,
    },
    explanation=r"The longest example is $(1, 2, 2)$, so $R = 3$. The functional margins are 14, 2 "
    r"and 6, and $\lVert \theta \rVert = 5$, so $\rho = 2/5$ and $(R/\rho)^2 = 56.25$.",
)

choice(
    "18.same_mistakes",
    "ac",
    hints=[
        r"$\theta$ is $\alpha$ times a sum of signed examples. What does each change do to it?",
        r"If every $z$ changes sign and $\theta$ does too, what happens to $\theta^\top z$?",
    ],
    mistakes={
        "b": "The bound holds in every order, but the count varies, as the shuffled runs showed.",
        "d": "The data stay separable, but R and ρ change, and so do the updates.",
    },
    explanation=r"(a) multiplies every margin by 0.01, and (c) negates both $z$ and $\theta$, "
    "which leaves the margins as they were. The other two change the path.",
)


def _update_first(X: Array, y: Array) -> float:
    theta, mistakes = np.zeros(X.shape[1]), 0
    for z in y[:, None] * X:
        theta += z * (theta @ z <= 0)
        mistakes += theta @ z <= 0
    return mistakes / len(y)


def _last_theta(X: Array, y: Array) -> float:
    theta, Z = np.zeros(X.shape[1]), y[:, None] * X
    for z in Z:
        theta += z * (theta @ z <= 0)
    return float(np.mean(Z @ theta <= 0))


def _always_update(X: Array, y: Array) -> float:
    Z = y[:, None] * X
    return float(np.mean(np.sum((Z.cumsum(axis=0) - Z) * Z, axis=1) <= 0))


def _by_verdict(X: Array, y: Array) -> float:
    theta, mistakes = np.zeros(X.shape[1]), 0
    for x, label in zip(X, y, strict=True):
        if label != (1 if theta @ x > 0 else -1):
            theta, mistakes = theta + label * x, mistakes + 1
    return mistakes / len(y)


def _stream(m: int, n: int) -> dict[str, Array]:
    rng = np.random.default_rng(m)
    X = np.c_[np.ones(m), rng.integers(-4, 5, size=(m, n))]
    return {"X": X, "y": np.where(X[:, 1] + rng.integers(-3, 4, size=m) > 0, 1, -1)}


@function(
    "18.online_error",
    cases=[
        {"X": np.array([[1.0, 2], [1, 0], [1, 2], [1, 0]]), "y": np.array([1, -1, 1, -1])},
        {"X": np.array([[1.0, 1], [1, 0], [1, 0], [1, 0]]), "y": np.array([1, -1, -1, -1])},
        _stream(9, 2),
        _stream(40, 3),
    ],
    hints=[
        "Keep `theta` and a count. Loop over `zip(X, y)`.",
        "When `label * (theta @ x) <= 0`, add one to the count and update `theta`.",
    ],
    mistakes={
        "Each example is judged after θ has learned from it. Predict first.": _update_first,
        "That is the training error of the last θ. Count the mistakes as they happen.": _last_theta,
        "θ should change only on a mistake.": _always_update,
        "A margin of zero is a mistake too, or θ never leaves zero.": lambda X, y: 0.0,
        "A score of zero is a mistake, even when the label is −1.": _by_verdict,
        "The intercept learns too. Keep the column of ones.": lambda X, y: online_error(
            X[:, 1:], y
        ),
        "That is the count. Divide by the number of rounds.": lambda X, y: (
            online_error(X, y) * len(y)
        ),
    },
    explanation="The test that records a mistake is the one that triggers the update, so the "
    "predict-then-update error is the number of updates divided by the number of rounds.",
)
def online_error(X: Array, y: Array) -> float:
    theta, mistakes = np.zeros(X.shape[1]), 0
    for x, label in zip(X, y, strict=True):
        if label * (theta @ x) <= 0:
            mistakes += 1
            theta = theta + label * x
    return mistakes / len(y)


@function(
    "18.smallest_fix",
    cases=[
        {"theta": np.array([1.0, 2]), "x": np.array([1.0, 3]), "y": -1},
        {"theta": np.array([0.5, 0, 1]), "x": np.array([1.0, 2, -0.25]), "y": 1},
        {"theta": np.array([1.0, -2, 1]), "x": np.array([1.0, 3, 1]), "y": -1},
        {"theta": np.zeros(4), "x": np.array([1.0, -1, 2, 3]), "y": 1},
        {"theta": np.array([-4.0, 1, -6]), "x": np.array([1.0, 0, 0.5]), "y": 1},
    ],
    hints=[
        r"A move $\delta$ raises the margin by $\delta^\top z$, which is at most "
        r"$\lVert \delta \rVert \lVert z \rVert$. When are the two equal?",
        r"Put $\delta = \alpha z$ and solve $u + \alpha \lVert z \rVert^2 = 1$. What if $u > 1$?",
    ],
    mistakes={
        "If the margin is already above 1, the nearest vector is θ itself.": lambda t, x, y: (
            t + (1 - y * t @ x) / (x @ x) * y * x
        ),
        "That only reaches a margin of 0.": lambda t, x, y: (
            t + max(0, -y * t @ x) / (x @ x) * y * x
        ),
        "Divide by the squared length of x.": lambda t, x, y: (
            t + max(0, 1 - y * t @ x) / np.linalg.norm(x) * y * x
        ),
        "A margin between 0 and 1 is no mistake, but it still falls short.": lambda t, x, y: (
            t if y * t @ x > 0 else smallest_fix(t, x, y)
        ),
        "A margin far below 1 needs a step longer than that of rule (1).": lambda t, x, y: (
            t + np.clip((1 - y * t @ x) / (x @ x), 0, 1) * y * x
        ),
        "Move along the signed example, y times x.": lambda t, x, y: (
            t + max(0, 1 - y * t @ x) / (x @ x) * x
        ),
    },
    explanation=r"By Cauchy–Schwarz, the shortest move that gains a given margin is along $z$. "
    r"So this is rule (1) with $\alpha = \max(0, 1 - u)/\lVert z \rVert^2$, chosen afresh for "
    "each example. It is known as the passive-aggressive update.",
)
def smallest_fix(theta: Array, x: Array, y: int) -> Array:
    shortfall = max(0.0, 1 - y * float(theta @ x))
    return theta + shortfall / float(x @ x) * y * x
