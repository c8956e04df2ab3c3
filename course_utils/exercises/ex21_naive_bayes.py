"""The exercises of lesson 21."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

choice(
    "21.name_the_terms",
    "bd",
    hints=[
        "Which group of people does the sentence count within: the bad risks, or the overdrawn?",
        "Whatever is counted within comes after the bar. Two of the statements are true.",
    ],
    mistakes={
        "a": "That is the posterior. The 46% is counted among bad risks, so it is a likelihood.",
        "c": "Likelihoods add up to 1 over the values of x, not over the classes.",
    },
    explanation=r"The 46% is $P(\text{overdrawn} \mid \text{bad})$, a likelihood. Turning it into "
    "a posterior takes the prior and the likelihood of the other class, about which it says "
    "nothing.",
)

value(
    "21.threshold",
    Fraction(1, 20),
    match=three_figures,
    hints=[
        "With $p = P(\\text{spam} \\mid x)$, find the average cost of each action.",
        "Blocking costs $19(1 - p)$ and delivering costs $p$. The question asks about $1 - p$.",
    ],
    mistakes={
        "That is the least P(spam) at which to block. The question asks for P(ham).": 0.95,
        "That is the threshold for the odds. Turn it into a probability.": 1 / 19,
        "One half is right only when both mistakes cost the same.": 0.5,
    },
    explanation=r"Block when $19(1 - p) < p$, that is, when $1 - p < 1/20$.",
)


def _gap_as_last(x: Array, priors: Array, tables: list[Array]) -> Array:
    return np.asarray(with_gaps(x % tables[0].shape[1], priors, tables))


def _joint(x: Array, priors: Array, tables: list[Array]) -> Array:
    factors = [table[:, u] for table, u in zip(tables, x, strict=True) if u >= 0]
    return np.asarray(np.prod([priors, *factors], axis=0))


_TABLES = [
    np.array([[0.5, 0.3, 0.2], [0.1, 0.8, 0.1]]),
    np.array([[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]]),
]


@function(
    "21.with_gaps",
    cases=[
        {"x": np.array([1, -1]), "priors": np.array([0.75, 0.25]), "tables": _TABLES},
        {"x": np.array([0, 2]), "priors": np.array([0.4, 0.6]), "tables": _TABLES},
        {"x": np.array([-1, -1]), "priors": np.array([0.9, 0.1]), "tables": _TABLES},
        {
            "x": np.array([1]),
            "priors": np.array([0.5, 0.3, 0.2]),
            "tables": [np.array([[0.9, 0.1], [0.5, 0.5], [0.3, 0.7]])],
        },
        {
            "x": np.array([-1, 2, 0]),
            "priors": np.array([0.3, 0.7]),
            "tables": [np.array([[0.6, 0.4], [0.2, 0.8]]), *_TABLES],
        },
    ],
    hints=[
        "Add up equation (2) over every value that the missing feature could have.",
        "Only one factor changes in that sum, and a row of a table adds up to 1.",
    ],
    mistakes={
        "An index of -1 reads a table's last column. Leave that feature out.": _gap_as_last,
        "A missing value is not the value 0.": lambda x, p, t: with_gaps(x.clip(0), p, t),
        "The code 0 is an answer. Only -1 is a blank.": lambda x, p, t: with_gaps(
            np.where(x > 0, x, -1), p, t
        ),
        "The answers after a blank still count.": lambda x, p, t: with_gaps(
            np.where(np.cumsum(x < 0) > 0, -1, x), p, t
        ),
        "Those are joint probabilities. Divide by their sum.": _joint,
        "The prior is left out.": lambda x, p, t: with_gaps(x, np.ones(len(p)), t),
    },
    explanation=r"Summing (2) over $x_j$ turns its factor into $\sum_u P(x_j = u \mid y = k) = 1$. "
    "So the feature simply drops out, and with nothing known the posterior is the prior.",
)
def with_gaps(x: Array, priors: Array, tables: list[Array]) -> Array:
    scores = np.log(priors)
    for table, code in zip(tables, x, strict=True):
        if code >= 0:
            scores = scores + np.log(table[:, code])
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


value(
    "21.by_hand",
    Fraction(2, 5),
    match=three_figures,
    hints=[
        "The vocabulary has 3 words. Spam has 3 words in all, and ham has 5.",
        "Spam gives *win* $3/6$ and *lunch* $1/6$. Ham gives them $2/8$ and $4/8$.",
        "The ratio for *win* counts twice, and the prior odds are 1 to 2.",
    ],
    mistakes={
        "The prior is left out: one message of the three is spam.": 4 / 7,
        "The multinomial model counts 'win' each time that it appears.": 1 / 4,
        "Those are the odds. Turn them into a probability.": 2 / 3,
        "That is the probability of ham.": 3 / 5,
        "Each denominator grows by the size of the vocabulary, 3, and not by 1.": 243 / 499,
    },
    explanation=r"The ratios are $\frac{3/6}{2/8} = 2$ for *win* and $\frac{1/6}{4/8} = \frac13$ "
    r"for *lunch*. The odds are $\frac12 \cdot 2^2 \cdot \frac13 = \frac23$, a probability of "
    r"$\frac25$.",
)


def _left_out(X: Array, y: Array, alpha: float, words: int, prior: int, pad: int) -> Array:
    """`leave_one_out`, with each of its adjustments turned on by a 1 or off by a 0."""
    scores = []
    for k in range(2):
        own = y == k
        counts = X[own].sum(axis=0) - words * own[:, None] * X
        total = counts.sum(axis=1, keepdims=True) + alpha * X.shape[1] ** pad
        log_prior = np.log(own.sum() - prior * own)
        scores.append(log_prior + (X * np.log((counts + alpha) / total)).sum(axis=1))
    return np.asarray(scores[1] - scores[0])


@function(
    "21.leave_one_out",
    cases=[
        {
            "X": np.array([[2, 0, 1], [1, 1, 0], [0, 3, 0], [0, 1, 2]]),
            "y": np.array([1, 1, 0, 0]),
            "alpha": 1.0,
        },
        {
            "X": np.array([[1, 0], [0, 0], [4, 1], [0, 2], [1, 3]]),
            "y": np.array([0, 0, 1, 0, 1]),
            "alpha": 0.5,
        },
        {
            "X": np.array([[1, 2, 0], [0, 1, 3], [1, 2, 0], [2, 0, 1], [3, 1, 1], [0, 0, 2]]),
            "y": np.array([1, 0, 1, 0, 1, 0]),
            "alpha": 2.0,
        },
    ],
    hints=[
        "Removing a message changes only its own class: its word totals, and its size.",
        "For class `k`, `X[y == k].sum(axis=0) - (y == k)[:, None] * X` has in row `i` the totals "
        "without message `i`.",
    ],
    mistakes={
        "Each message is still in the counts that judge it.": lambda X, y, a: _left_out(
            X, y, a, words=0, prior=0, pad=1
        ),
        "The message must leave the prior too.": lambda X, y, a: _left_out(
            X, y, a, words=1, prior=0, pad=1
        ),
        "Each denominator grows by α times the number of words.": lambda X, y, a: _left_out(
            X, y, a, words=1, prior=1, pad=0
        ),
    },
    explanation="A fit is only a table of counts, so an example can be subtracted from it, or a "
    "new one added, without reading the others again. The priors' common denominator, $m - 1$, "
    "cancels in the odds.",
)
def leave_one_out(X: Array, y: Array, alpha: float) -> Array:
    scores = []
    for k in range(2):
        own = y == k
        padded = X[own].sum(axis=0) - own[:, None] * X + alpha
        phi = padded / padded.sum(axis=1, keepdims=True)
        scores.append(np.log(own.sum() - own) + (X * np.log(phi)).sum(axis=1))
    return np.asarray(scores[1] - scores[0])
