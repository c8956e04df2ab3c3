"""The exercises of lesson 30."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "30.count_parameters",
    30,
    hints=[
        "A table has one row for each combination of the parents' states.",
        "A row over $c$ states has $c - 1$ free numbers. Traffic has $3 \\times 2$ rows.",
    ],
    mistakes={
        "That counts every entry. Each row sums to 1, which fixes its last entry.": 47,
        "That is the full joint table, which makes no use of the graph.": 95,
        "Parents multiply the number of rows: 3 × 2 for traffic, not 3 + 2.": 25,
        "Every row sums to 1, so take one away for each row, not one for each table.": 42,
    },
    explanation=r"Weather has 2, roadworks 1, traffic $3 \times 2 \times 3 = 18$, late "
    r"$4 \times 2 \times 1 = 8$ and overslept 1. The joint table would have 95.",
)

choice(
    "30.separated",
    "ad",
    hints=[
        "List every path, ignoring the directions. $A$ and $B$ have one; $D$ and $E$ have one.",
        "$C$ is a collider between $A$ and $B$, but not between $A$ and $D$. Does it have an "
        "observed descendant?",
    ],
    mistakes={
        "b": "D is a descendant of the collider C, so observing it opens A → C ← B.",
        "c": "Observing C opens A → C ← B → E, and B is not observed.",
        "e": "D ← C ← B → E has no collider and nothing observed, so it is open.",
    },
    explanation=r"In (a), $A \to C \leftarrow B \to E$ is blocked at the collider $C$. In (d), "
    r"observing $D$ opens that collider, but the observed fork $B$ blocks the path.",
)

value(
    "30.by_hand",
    Fraction(3, 7),
    hints=[
        "The sprinkler is hidden. For each state of rain, add up over both of its states.",
        r"With rain the sum is $0.2\,(0.5 \times 1 + 0.5 \times 0.8)$. Find the sum without rain, "
        "and normalise.",
    ],
    mistakes={
        "That is P(rain, wet). Divide by P(wet).": 0.18,
        "That is P(wet | rain). The question runs the other way.": 0.9,
        "That is the probability of no rain.": 4 / 7,
        "You left out the prior of rain.": 0.75,
    },
    explanation=r"With rain, $0.2\,(0.5 \times 1 + 0.5 \times 0.8) = 0.18$. Without, "
    r"$0.8\,(0.5 \times 0.6 + 0.5 \times 0) = 0.24$. So the answer is $0.18/0.42 = 3/7$.",
)

_THREE = np.array([[0.7, 0.2, 0.1], [0.1, 0.6, 0.3], [0.5, 0.1, 0.4]])
_TWO = np.array([[0.9, 0.1], [0.4, 0.6]])


def _unnormalised(prior: Array, step: Array, n: int, last: int) -> Array:
    return np.asarray(prior * np.linalg.matrix_power(step, n - 1)[:, last])


def _shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum())


@function(
    "30.chain",
    cases=[
        {"prior": np.array([0.3, 0.7]), "step": _TWO, "n": 2, "last": 0},
        {"prior": np.array([0.2, 0.5, 0.3]), "step": _THREE, "n": 4, "last": 2},
        {
            "prior": np.array([0.6, 0.4]),
            "step": np.array([[0.99, 0.01], [0.02, 0.98]]),
            "n": 60,
            "last": 1,
        },
    ],
    hints=[
        "Work back from the evidence. After conditioning, the last table is the vector "
        "`step[:, last]`, a factor over $X_{n-1}$.",
        "Summing out the next variable turns a vector `f` into `step @ f`. When only $X_1$ is "
        "left, multiply by the prior and normalise.",
    ],
    mistakes={
        "That is P(X₁, evidence). Normalise it.": _unnormalised,
        "The table is transposed. A row of step is the earlier variable's state.": (
            lambda p, s, n, last: _shares(_unnormalised(p, s.T, n, last))
        ),
        "A chain of n variables has n − 1 arrows, and you used n.": (
            lambda p, s, n, last: _shares(_unnormalised(p, s, n + 1, last))
        ),
        "** raises each entry to a power. Summing out a variable takes a matrix product.": (
            lambda p, s, n, last: _shares(p * s[:, last] ** (n - 1))
        ),
        "The prior is a factor too, and you left it out.": (
            lambda p, s, n, last: _shares(_unnormalised(np.ones_like(p), s, n, last))
        ),
    },
    explanation="Each elimination is one product of a matrix and a vector, so the work grows in "
    "step with $n$. Enumeration would need $2^{59}$ entries for the longest case.",
)
def first_given_last(prior: Array, step: Array, n: int, last: int) -> Array:
    factor = step[:, last]
    for _ in range(n - 2):
        factor = step @ factor
    weights: Array = prior * factor
    return weights / float(weights.sum())


value(
    "30.learn_a_row",
    Fraction(3, 13),
    hints=[
        "Only the days with snow belong to this row.",
        "Add 1 to each of the row's three counts, and then divide by their new total.",
    ],
    mistakes={
        "That is the estimate with no smoothing.": 2 / 10,
        "The denominator gains α once for each state of the bus, which has three.": 3 / 12,
        "The denominator must gain α for every state, or the row will not sum to 1.": 3 / 11,
        "Divide by the days with snow. The other days belong to another row.": 3 / 103,
        "That is P(snow | cancelled): the table is transposed.": 3 / 5,
    },
    explanation="The row's counts 3, 5 and 2 become 4, 6 and 3, which add up to 13.",
)


@function(
    "30.weighting",
    cases=[
        {"causes": np.array([0, 1, 1, 1]), "table": _TWO, "seen": 1},
        {"causes": np.array([2, 0, 1, 0, 2, 2, 0]), "table": _THREE, "seen": 0},
        {
            "causes": np.array([1, 0, 0]),
            "table": np.array([[0.9, 0.1], [0.3, 0.7], [0.5, 0.5]]),
            "seen": 1,
        },
        {"causes": np.array([2, 0, 2, 2, 0]), "table": _THREE, "seen": 2},
    ],
    hints=[
        "Rejection would keep a draw $x$ with probability `table[x, seen]`. Keep that fraction "
        "of it.",
        "Add up the weights of the draws in each state, and divide by the total weight. A state "
        "that was never drawn gets 0.",
    ],
    mistakes={
        "That is the prior again. Weight each draw by how well it explains the evidence.": (
            lambda x, t, seen: _shares(np.bincount(x, minlength=len(t)))
        ),
        "Dividing by the number of draws estimates P(x, evidence). Divide by the total weight.": (
            lambda x, t, seen: np.bincount(x, t[x, seen], len(t)) / len(x)
        ),
        "That ignores the draws, which are what carries the prior.": (
            lambda x, t, seen: _shares(t[:, seen])
        ),
    },
    explanation=r"A share of about $P(x)$ of the draws is in state $x$, and each weighs "
    r"$P(e \mid x)$. So their total is in proportion to $P(x, e)$, and no draw is thrown away. "
    "This is called likelihood weighting.",
)
def weighted_posterior(causes: Array, table: Array, seen: int) -> Array:
    totals = np.bincount(causes, weights=table[causes, seen], minlength=len(table))
    return totals / float(totals.sum())
