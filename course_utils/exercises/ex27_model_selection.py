"""The exercises of lesson 27."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "27.leave_one_out",
    Fraction(63, 2),
    hints=[
        "With the 0 held out, the model sees only 3 and 9. What does it predict?",
        "The three predictions are 6, 4.5 and 1.5. Average the squares of the misses.",
    ],
    mistakes={
        "That is the training error. Each prediction must come from the other two targets.": 14,
        "That is the sum of the three squared misses. Take their mean.": 94.5,
        "Square the misses before you average them.": 5,
        "The error here is the mean square, without the half that J has.": 15.75,
    },
    explanation=r"The misses are $6$, $1.5$ and $-7.5$, so the error is "
    r"$(36 + 2.25 + 56.25)/3 = 31.5$. The training error is only 14.",
)


def _within_reach(errors: Array, ddof: int = 1, scale: float = 1) -> Array:
    means = errors.mean(axis=1)
    spread = errors[means.argmin()].std(ddof=ddof)
    return np.flatnonzero(means <= means.min() + scale * spread / np.sqrt(errors.shape[1]))


@function(
    "27.simplest_good",
    cases=[
        {"errors": np.array([[9.0, 9], [5.9, 5.7], [4, 6]])},
        {"errors": np.array([[6.4, 6.5, 6.6], [5.5, 5.6, 5.7], [3, 5, 7], [5, 5.5, 6], [8, 9, 9]])},
        {"errors": np.array([[1.0, 9, 2, 8], [3, 3.2, 2.9, 3.1], [4, 4, 4, 5]])},
        {"errors": np.array([[5.1, 5.1, 5.1, 5.1], [5, 5, 5, 5], [3, 3, 3, 7]])},
        {"errors": np.array([[0.0, 4, 8], [3, 3.1, 3.2]])},
    ],
    hints=[
        "Average each row. The best row alone supplies the standard error.",
        "The limit is the lowest mean plus `row.std(ddof=1) / np.sqrt(k)`. "
        "`np.flatnonzero` lists the places where a comparison holds.",
    ],
    mistakes={
        "That is the lowest mean. A simpler model may be within reach of it.": lambda e: e.mean(
            axis=1
        ).argmin(),
        "That is the last model within reach. The simplest is the first.": lambda e: _within_reach(
            e
        )[-1],
        "The standard error is s divided by the root of the number of folds.": lambda e: (
            _within_reach(e, scale=np.sqrt(e.shape[1]))[0]
        ),
        "A mean exactly at the limit is within reach: use <=.": lambda e: _within_reach(
            e, scale=1 - 1e-9
        )[0],
        "k is the number of folds, which are the columns.": lambda e: _within_reach(
            e, scale=np.sqrt(e.shape[1] / len(e))
        )[0],
        "Use the best model's standard error for every row.": lambda e: np.argmax(
            e.mean(axis=1) - e.std(axis=1, ddof=1) / np.sqrt(e.shape[1]) <= e.mean(axis=1).min()
        ),
        "The sample's standard deviation divides by k − 1: pass ddof=1.": lambda e: _within_reach(
            e, ddof=0
        )[0],
    },
    explanation="Where the folds cannot tell two models apart, the rule prefers the simpler.",
)
def simplest_good(errors: Array) -> int:
    means = errors.mean(axis=1)
    best = errors[means.argmin()]
    limit = best.mean() + best.std(ddof=1) / np.sqrt(len(best))
    return int(np.flatnonzero(means <= limit)[0])


value(
    "27.count_fits",
    570,
    hints=[
        "The first step tries 20 subsets. How many features are left for the second to try?",
        "Each subset is fitted once for each fold.",
    ],
    mistakes={
        "That counts the subsets. Each is fitted once for each fold.": 57,
        "A feature that has been chosen is not tried again.": 600,
        "That tries every subset of three. Forward search keeps its earlier choices.": 11400,
        "The search only scores subsets. It makes no final fit to all the rows.": 571,
        "That runs on to all 20 features. This search stops at three.": 2100,
    },
    explanation=r"$(20 + 19 + 18) \times 10 = 570$. Trying all 1,140 triples would take 11,400.",
)

choice(
    "27.spot_the_leaks",
    "acd",
    hints=[
        "For each step, ask whether changing a held-out row could change what the model trains on.",
        "Three of the five leak. One of them does so without using any label.",
    ],
    mistakes={
        "b": "A logarithm uses one value at a time, and learns nothing from the other rows.",
        "e": "A fixed change of unit is the same whichever rows are held out.",
    },
    explanation="In (a) each row's own target goes into its feature. In (c) copies of a held-out "
    "row land in the training folds. In (d) the held-out rows help to set the mean: a leak that "
    "is usually slight, since no label is involved, and that a pipeline removes at no cost.",
)


def _leverages(X: Array) -> Array:
    return np.asarray(np.diag(X @ np.linalg.pinv(X)))


def _residuals(X: Array, y: Array) -> Array:
    return np.asarray(X @ np.linalg.pinv(X) @ y - y)


@function(
    "27.one_fit",
    cases=[
        {"X": np.array([[1.0, 0], [1, 1], [1, 3]]), "y": np.array([1.0, 4, 2])},
        {"X": np.array([[1.0, -2], [1, 0], [1, 1], [1, 6]]), "y": np.array([3, 2, 7, 0])},
        {
            "X": np.array([[1.0, 0, 3], [1, 2, -1], [1, 5, 2], [1, 1, 1], [1, -3, 0]]),
            "y": np.array([0.0, 6, -2, 1, 4]),
        },
    ],
    hints=[
        r"Let $e$ be the held-out residual of example $i$. Replace $y^{(i)}$ by its held-out "
        r"prediction, $y^{(i)} + e$. The fit without $i$ passes through that point, so it is also "
        "the best fit to all the altered data.",
        r"Predictions are $Py$, so that change raises prediction $i$ by $P_{ii} e$. "
        r"Hence $y^{(i)} + e = y^{(i)} + r^{(i)} + P_{ii} e$. Solve for $e$.",
        "`P = X @ np.linalg.solve(X.T @ X, X.T)` will do for these small cases.",
    ],
    mistakes={
        "That is the training error. A held-out residual is larger.": lambda X, y: np.mean(
            _residuals(X, y) ** 2
        ),
        "Divide by 1 − leverage before you square.": lambda X, y: np.mean(
            _residuals(X, y) ** 2 / (1 - _leverages(X))
        ),
        "Each example has its own leverage, and you used their mean.": lambda X, y: np.mean(
            (_residuals(X, y) / (1 - _leverages(X).mean())) ** 2
        ),
    },
    explanation=r"The held-out residual is $r^{(i)} / (1 - P_{ii})$. A lone reading at the end of "
    "the range has a leverage near 1. The full fit passes almost through it, and its tiny residual "
    "hides a huge held-out one.",
)
def leave_one_out_error(X: Array, y: Array) -> float:
    Q = np.linalg.qr(X)[0]
    P = Q @ Q.T
    return float(np.mean(((P @ y - y) / (1 - np.diag(P))) ** 2))
