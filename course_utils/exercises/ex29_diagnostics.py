"""The exercises of lesson 29."""

from itertools import permutations

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "29.more_data",
    8.4,
    hints=[
        "By (1), the two errors lie equally far on either side of the floor.",
        "The distance from the floor is proportional to $1/m$.",
    ],
    mistakes={
        "That is the floor, which is reached only with unlimited data.": 8,
        "That is the training error. The error on fresh targets lies above the floor.": 7.6,
        "More data shrinks only the part of the error that is above the floor.": 2,
        "The whole gap shrinks to 0.8, but only half of it lies above the floor.": 8.8,
        "The training error is not the floor: it rises to meet the other.": 6.8,
    },
    explanation="The floor is midway, at 8. Five times the data divides the distance of 2 by "
    "five, which gives $8 + 0.4$.",
)

choice(
    "29.remedies",
    "bd",
    hints=[
        "Compare the training error with the target, and then with the validation error.",
        "Which changes let the model fit its own training set better?",
    ],
    mistakes={
        "a": "More data closes the gap, which is only one point. Both errors would stay near 14%.",
        "c": "Fewer features would fit the training set worse, and it is already fitted too badly.",
        "e": "The gradient has vanished on a convex cost, so more steps would change nothing.",
    },
    explanation="The optimiser has finished, the gap is small, and even the training error "
    "misses the target. That is high bias, which calls for a more flexible model.",
)


def _line(x: Array, errors: Array) -> Array:
    return np.polyfit(x, errors, 1)


@function(
    "29.examples_needed",
    cases=[
        {"sizes": np.array([10, 20, 40]), "errors": np.array([6.0, 4, 3]), "target": 2.5},
        {
            "sizes": np.array([100, 200, 400, 800]),
            "errors": np.array([0.31, 0.19, 0.16, 0.12]),
            "target": 0.11,
        },
        {
            "sizes": np.array([50, 80, 150, 300, 500]),
            "errors": np.array([9.0, 7.5, 5.2, 4.9, 4.1]),
            "target": 4.0,
        },
        {"sizes": np.array([20, 40, 80, 160]), "errors": np.array([9.0, 4, 1, 0.5]), "target": 3.0},
    ],
    hints=[
        "The curve is a straight line in the feature $1/m$. Fit it with `best_line`.",
        "The intercept is $a$ and the slope is $v$. Solve $a + v/m = $ target for $m$.",
    ],
    mistakes={
        "You left out the floor a. Only target − a is left for v/m.": lambda m, e, target: (
            _line(1 / m, e)[0] / target
        ),
        "You fitted a straight line in m. The error is a line in 1/m.": lambda m, e, target: (
            (target - _line(m, e)[1]) / _line(m, e)[0]
        ),
        "The curve may reach the target before the largest size. Return that m all the same.": (
            lambda m, e, target: max(m[-1], examples_needed(m, e, target))
        ),
        "That is 1/m. Take its reciprocal.": lambda m, e, target: 1 / examples_needed(m, e, target),
    },
    explanation=r"$m = v/(\text{target} - a)$. As the target nears the floor, a small error in "
    "$a$ makes a huge one in $m$, so read the answer as an order of magnitude.",
)
def examples_needed(sizes: Array, errors: Array, target: float) -> float:
    v, a = np.polyfit(1 / sizes, errors, 1)
    return float(v / (target - a))


choice(
    "29.whose_fault",
    "ad",
    hints=[
        "This objective is maximised. Which parameters does it prefer?",
        "If a better value than yours exists, has your optimiser found the best?",
    ],
    mistakes={
        "b": "The objective ranks the two as you do: −310 is higher than −420.",
        "c": "The maximum may lie somewhere else again, and may be a worse classifier than theirs.",
    },
    explanation="Their log-likelihood is higher, so yours is not the maximum. That convicts the "
    "optimiser without clearing the objective, which can be judged once it has been maximised.",
)

value(
    "29.ceilings",
    [1, 11, 3, 5],
    hints=[
        "Each row keeps the perfect stages of the rows above it.",
        "A stage's gain is its row less the row before.",
    ],
    mistakes={
        "Those are running totals. Subtract the row before, not the first row.": [1, 12, 15, 20],
        "Those are the errors that remain. Give the gain at each stage.": [19, 8, 5, 0],
        "Give percentage points, such as 7, and not shares.": [0.01, 0.11, 0.03, 0.05],
    },
    explanation="The gains are 1, 11, 3 and 5 points. Cutting out the digits deserves the work, "
    "and a perfect finder of postcodes would gain one point.",
)


def _flipping_one(errors: Array, others: int) -> Array:
    """What each part saves when all the others are on (1) or off (0)."""
    lines = [np.moveaxis(errors, j, -1)[(others,) * (errors.ndim - 1)] for j in range(errors.ndim)]
    return np.array([off - on for off, on in lines])


@function(
    "29.fair_shares",
    cases=[
        {"errors": np.array([[20, 9], [6, 5]])},
        {"errors": np.array([[[40, 31], [22, 20]], [[15, 9], [14, 3]]])},
        {"errors": np.random.default_rng(0).integers(0, 50, (2, 2, 2, 2))},
    ],
    hints=[
        "`permutations(range(errors.ndim))` gives every order.",
        "For each order start from a list of zeros, `on`. Read `errors[tuple(on)]` before and "
        "after setting each entry to 1, and credit that part with the fall.",
    ],
    mistakes={
        "That removes each part from the whole system, as if it came last in every order.": (
            lambda errors: _flipping_one(errors, 1)
        ),
        "That adds each part to the empty system, as if it came first in every order.": (
            lambda errors: _flipping_one(errors, 0)
        ),
        "A part's credit is the error before it less the error after it.": lambda errors: (
            -fair_shares(errors)
        ),
    },
    explanation="In each order the credits add up to the whole fall in error, so their averages "
    "do too, and parts that do the same job share equally. These are the **Shapley values**.",
)
def fair_shares(errors: Array) -> Array:
    orders = list(permutations(range(errors.ndim)))
    credit = np.zeros(errors.ndim)
    for order in orders:
        on = [0] * errors.ndim
        for part in order:
            before = errors[tuple(on)]
            on[part] = 1
            credit[part] += before - errors[tuple(on)]
    return credit / len(orders)
