"""The exercises of lesson 12."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.information import mutual_information
from course_utils.exercises import choice, function, three_figures, value

_NATS = "That is in nats. Bits need log₂."

value(
    "12.entropy_by_hand",
    2.25,
    hints=[
        "A probability of 1/4 is a surprise of 2 bits. What is the surprise of 1/8?",
        "Weight each surprise by its probability. An impossible outcome adds nothing.",
    ],
    mistakes={
        _NATS: 2.25 * np.log(2),
        "That is the sum of the surprises. Weight each by its probability.": 12,
        "That is the plain mean of five surprises. The likelier outcomes count for more.": 2.4,
        "Surprise is minus the logarithm, so entropy is never negative.": -2.25,
        "That would be the entropy of six equally likely outcomes.": np.log2(6),
    },
    explanation=r"$3 \cdot \tfrac14 \cdot 2 + 2 \cdot \tfrac18 \cdot 3 + 0 = 2.25$ bits.",
)

value(
    "12.both_conditionals",
    [0.5, 1],
    hints=[
        "Divide each row by its sum, find its entropy, and weight that by the row's sum.",
        "Or use the chain rule: four cells of 1/4 have a joint entropy of 2 bits.",
    ],
    mistakes={
        "They are the other way round. H(Y|X) looks within rows, where x is known.": [1, 0.5],
        "The rows are not equally likely. Weight each row's entropy by p(x).": [1 / 3, 1],
        "Those are H(Y) and H(X), before anything has been learned.": [1, 1.5],
        _NATS: np.log(2) * np.array([0.5, 1]),
    },
    explanation=r"$H(X,Y) = 2$, $H(X) = 1.5$ and $H(Y) = 1$. By the chain rule "
    r"$H(Y \mid X) = 2 - 1.5 = 0.5$ and $H(X \mid Y) = 2 - 1 = 1$.",
)

value(
    "12.both_divergences",
    [1.5, np.inf],
    hints=[
        r"In $D(p \Vert q)$ the weights come from $p$, so its third term is 0.",
        r"In $D(q \Vert p)$ the third outcome happens 5 times in 8. How surprised is $p$ by it?",
    ],
    mistakes={
        "They are the other way round. The first distribution gives the weights.": [np.inf, 1.5],
        "KL is not symmetric. Work out the second with q as the weights.": [1.5, 1.5],
        "You dropped the third term of D(q‖p). A term is 0 only if its weight is 0.": [1.5, -0.5],
        "The first is the cross-entropy. Subtract the entropy of p.": [2.5, np.inf],
        "Only one is infinite. A term of weight 0 is 0, whatever its logarithm.": [np.inf, np.inf],
        _NATS: [1.5 * np.log(2), np.inf],
    },
    explanation=r"$D(p \Vert q) = \tfrac12 \log_2 2 + \tfrac12 \log_2 4 + 0 = 1.5$. In the other "
    r"direction, $q$ produces an outcome that $p$ calls impossible, so $D(q \Vert p) = \infty$.",
)


def _given(y: Array, phi: Array) -> Array:
    return np.where(y == 1, phi, 1 - phi)


@function(
    "12.mean_loss",
    cases=[
        {"y": np.array([1, 0]), "phi": np.array([0.5, 0.75])},
        {"y": np.array([0, 0, 1]), "phi": np.array([0.1, 0.6, 0.8])},
        {"y": np.array([1, 0, 0, 1, 0]), "phi": np.array([1.0, 0.0, 0.3, 0.2, 0.9])},
        {"y": np.array([1, 0, 1, 0, 0, 1]), "phi": np.array([0.0, 0.2, 0.7, 0.5, 0.1, 0.9])},
        {"y": np.tile([1, 0, 0], 700), "phi": np.tile([0.3, 0.4, 0.5], 700)},
    ],
    hints=[
        r"The probability given to what happened is $\phi$ if $y = 1$, and $1 - \phi$ if $y = 0$.",
        "Choose that probability with `np.where` first, and only then take the logarithm.",
    ],
    mistakes={
        _NATS: lambda y, phi: mean_loss(y, phi) * np.log(2),
        "That is the total. Take the mean.": lambda y, phi: mean_loss(y, phi) * len(y),
        "The examples with y = 0 have a loss too.": lambda y, phi: (
            -np.log2(phi[y == 1]).sum() / len(y)
        ),
        "phi is the probability of y = 1, not of y = 0.": lambda y, phi: mean_loss(1 - y, phi),
        "A certain, correct forecast costs 0, but NumPy makes 0 × log 0 NaN.": lambda y, phi: (
            -np.mean(y * np.log2(phi) + (1 - y) * np.log2(1 - phi))
        ),
        "Surprise is minus the logarithm.": lambda y, phi: -mean_loss(y, phi),
        "A forecast that is certain and wrong costs infinity. You charged it nothing.": (
            lambda y, phi: -np.nan_to_num(np.log2(_given(y, phi)), neginf=0).mean()
        ),
        "A forecast that is certain and wrong costs infinity. Clipping hides that.": (
            lambda y, phi: -np.log2(np.maximum(_given(y, phi), 1e-15)).mean()
        ),
        "Right on paper, but a long product of probabilities rounds to 0. Add logarithms.": (
            lambda y, phi: -np.log2(_given(y, phi).prod()) / len(y)
        ),
    },
    explanation="Picking out the probability of what happened first means that the logarithm "
    "never sees the probability of what did not, which may be 0.",
)
def mean_loss(y: Array, phi: Array) -> float:
    given_to_the_truth = np.where(y == 1, phi, 1 - phi)
    with np.errstate(divide="ignore"):  # Certain and wrong: the loss really is infinite.
        return float(-np.mean(np.log2(given_to_the_truth)))


choice(
    "12.zero_information",
    "bd",
    hints=[
        "Mutual information is a KL divergence. Between which two distributions?",
        r"Try each claim on two separate fair coins, and use $I = H(Y) - H(Y \mid X)$.",
    ],
    mistakes={
        "a": "If Y is a copy of X, then X tells you all of Y, and I = H(Y). It is the joint "
        "distribution and the product of its marginals that are the same.",
        "c": "A coin and a die, thrown separately, have I = 0 and different distributions.",
        "e": "That says that X leaves no doubt about Y, which makes I as large as it can be.",
    },
    explanation=r"$I = 0$ exactly when $p(x, y) = p(x)\,p(y)$, which is (b). Then "
    r"$H(X) + H(Y) - H(X,Y) = 0$, which is (d).",
)

value(
    "12.enough_examples",
    36 / (2 * 0.01 * np.log(2)),
    match=three_figures,
    hints=[
        "How many degrees of freedom has a table of 10 rows and 5 columns?",
        "Set equation (6) equal to 0.01, and solve for $m$.",
    ],
    mistakes={
        "That gives a bias of 0.01 nats. A bit is log 2 nats.": 1800,
        "The degrees of freedom are (10 − 1)(5 − 1), not 10 × 5 − 1.": 49 / (0.02 * np.log(2)),
        "The degrees of freedom are (10 − 1)(5 − 1), not 10 × 5.": 50 / (0.02 * np.log(2)),
        "The statistic is 2m times the estimate. You left out the 2.": 36 / (0.01 * np.log(2)),
    },
    explanation=r"$m = 36 / (2 \times 0.01 \times \log 2) \approx 2{,}597$, about 52 to a cell.",
)


@function(
    "12.information_given",
    cases=[
        {"counts": np.array([[[1, 0], [0, 1]], [[0, 1], [1, 0]]])},
        {"counts": np.array([[[9, 1, 0], [2, 5, 4]], [[1, 1, 2], [0, 3, 1]]])},
        {"counts": np.array([[[8, 2], [4, 1]], [[0, 0], [0, 0]], [[1, 6], [3, 2]]])},
        {"counts": np.array([[[5, 1], [2, 2], [1, 7]], [[3, 4], [6, 1], [2, 3]]])},
    ],
    hints=[
        r"Both entropies are means over $z$, weighted by $p(z)$. So their difference is too.",
        r"$I(X;Y \mid Z) = \sum_z p(z)\, I(X;Y \mid Z = z)$. A value of $z$ may never occur.",
    ],
    mistakes={
        "That is I(X;Y) with the groups pooled. Keep each z apart.": lambda counts: (
            mutual_information(counts.sum(axis=0) / counts.sum())
        ),
        "The groups differ in size. Weight each by p(z).": lambda counts: np.mean(
            [mutual_information(table / table.sum()) for table in counts if table.any()]
        ),
        "One group is empty. It has weight 0, so skip it.": lambda counts: sum(
            table.sum() / counts.sum() * mutual_information(table / table.sum()) for table in counts
        ),
        _NATS: lambda counts: information_given(counts) * np.log(2),
    },
    explanation="It is the weighted mean of the information within each group, and can be larger "
    "than $I(X;Y)$. If $X$ and $Z$ are fair coins and $Y$ says whether they differ, $X$ alone "
    "tells nothing about $Y$, but a whole bit once $Z$ is known. Ranking features one at a time "
    "misses such pairs.",
)
def information_given(counts: Array) -> float:
    groups = [table for table in counts if table.any()]
    within = [mutual_information(table / table.sum()) for table in groups]
    return float(np.average(within, weights=[table.sum() for table in groups]))
