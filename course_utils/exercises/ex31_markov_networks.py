"""The exercises of lesson 31."""

from fractions import Fraction

import numpy as np
from scipy.special import expit

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "31.triangle",
    Fraction(4, 7),
    match=three_figures,
    hints=[
        "List the eight states. In how many do all three pairs agree? What about the others?",
        "If the three are not all equal, exactly one pair agrees. Add all eight scores to get $Z$.",
    ],
    mistakes={
        "There are two states in which all agree: all ink and all paper.": 2 / 7,
        "That is the total score of those states. Divide it by Z.": 16,
        "That is the answer for a chain. The triangle has a third potential.": 4 / 9,
        "A mixed state still has one pair that agrees, so it scores 2.": 16 / 22,
        "The potentials are not probabilities of independent events. Find Z.": 8 / 27,
    },
    explanation=r"Two states score $2^3 = 8$, and the other six score $2 \cdot 1 \cdot 1$. So "
    r"$Z = 16 + 12 = 28$, and the answer is $16/28 = 4/7$.",
)

choice(
    "31.blanket",
    "bcd",
    hints=[
        "Draw the moral graph. The Markov blanket of $X_2$ is its set of neighbours there.",
        "Which tables mention $X_2$? Every other variable in those tables is a neighbour.",
    ],
    mistakes={
        "a": "X₆ is a grandchild. No table holds both X₂ and X₆, and X₄ separates them.",
        "e": "X₅ is a sibling. It shares a parent with X₂, and marriage needs a shared child.",
    },
    explanation=r"$X_2$ appears in $p(x_2 \mid x_1)$ and $p(x_4 \mid x_2, x_3)$. So its blanket is "
    "its parent $X_1$, its child $X_4$, and that child's other parent $X_3$.",
)


def _wrapped_pairs(x: Array) -> float:
    return float(np.sum(x * np.roll(x, 1, axis=0)) + np.sum(x * np.roll(x, 1, axis=1)))


@function(
    "31.log_score",
    cases=[
        {"x": np.array([[1, 1, -1], [1, 1, 1]]), "coupling": 0.5, "field": np.eye(2, 3)},
        {
            "x": np.array([[-1, -1], [-1, 1], [-1, 1], [-1, 1]]),
            "coupling": 0.3,
            "field": np.arange(8.0).reshape(4, 2) - 2,
        },
        {"x": np.array([[1, -1, 1, 1]]), "coupling": -2.0, "field": np.array([[0.5, 1, 0, -3]])},
    ],
    hints=[
        "`x[:, :-1] * x[:, 1:]` holds the product for each pair that lies side by side.",
        "Do the same for the pairs that lie one above the other, and add the field's term.",
    ],
    mistakes={
        "Each pair of neighbours is counted twice, once from each end.": lambda x, c, f: log_score(
            x, 2 * c, f
        ),
        "The pairs that lie one above the other are missing.": lambda x, c, f: (
            c * np.sum(x[:, :-1] * x[:, 1:]) + np.sum(f * x)
        ),
        "The field's term is missing.": lambda x, c, f: log_score(x, c, 0 * f),
        "The grid does not wrap round: opposite edges are not neighbours.": lambda x, c, f: (
            c * _wrapped_pairs(x) + np.sum(f * x)
        ),
        "That is the score. Return its logarithm, which does not overflow.": lambda x, c, f: np.exp(
            log_score(x, c, f)
        ),
    },
    explanation="A difference of two log scores is the log of a ratio of probabilities, because "
    r"$\log Z$ cancels. So we can compare two pictures of any size without knowing $Z$.",
)
def log_score(x: Array, coupling: float, field: Array) -> float:
    pairs = np.sum(x[:, :-1] * x[:, 1:]) + np.sum(x[:-1] * x[1:])
    return float(coupling * pairs + np.sum(field * x))


value(
    "31.one_pixel",
    float(expit(2 - np.log(9))),
    match=three_figures,
    hints=[
        r"Find the neighbours' sum $s_i$, and the field $b_i$ from equation (6) with $y_i = -1$.",
        r"$s_i = 2$ and $b_i = -\tfrac12 \log 9$. Put them into equation (4).",
    ],
    mistakes={
        "The log odds are twice βs + b: the score moves from −(βs + b) to +(βs + b).": expit(
            1 - np.log(3)
        ),
        "The pixel was observed as paper, so its field is negative.": expit(2 + np.log(9)),
        "The field is half the log of (1 − ε)/ε.": expit(2 - 2 * np.log(9)),
        "The paper neighbour counts as −1, so the sum is 2.": expit(3 - np.log(9)),
        "That is the probability of paper.": expit(np.log(9) - 2),
        "That uses the neighbours alone. The observation pulls too.": expit(2),
    },
    explanation=r"The log odds are $2(0.5 \cdot 2 - \tfrac12 \log 9) = 2 - \log 9$, so the "
    r"probability is $e^2 / (e^2 + 9) = 0.451$. Three neighbours to one nearly balance the "
    "observation.",
)

value(
    "31.thin_line",
    float(np.log(4) / 4),
    match=three_figures,
    hints=[
        "Erase one pixel's length of the line. How many pairs change from disagreeing to "
        "agreeing? The pairs along the line agree either way.",
        r"Each pair that comes to agree adds $2\beta$ to the log score. Each pixel that comes to "
        r"contradict its observation loses $2|b_i| = \log\frac{1 - \varepsilon}{\varepsilon}$.",
    ],
    mistakes={
        "A pair's product moves from −1 to +1, a change of 2, and there is a pair on each "
        "side of the line.": np.log(4) / 2,
        "That is the threshold for a lone dot, which has four disagreeing pairs.": np.log(4) / 8,
        "The odds of a true reading are (1 − ε)/ε = 4, not 1/ε.": np.log(5) / 4,
    },
    explanation=r"For each pixel of its length, erasing the line gains $4\beta$ and loses "
    r"$\log 4$, so it pays once $\beta > \tfrac14 \log 4 = 0.347$. A lone dot gains $8\beta$, and "
    "goes at half that coupling. This compares whole pictures. The vote averages over many, and "
    "needs a stronger coupling to clear the speckle.",
)


@function(
    "31.chain_log_z",
    cases=[
        {"length": 2, "coupling": 0.5},
        {"length": 5, "coupling": -1.2},
        {"length": 1, "coupling": 0.7},
        {"length": 12, "coupling": 0.0},
        {"length": 14, "coupling": 2.0},
    ],
    hints=[
        r"Sum out the last pixel. It appears only in $e^{\beta x_{n-1} x_n}$.",
        r"That sum is $e^\beta + e^{-\beta}$ whichever value $x_{n-1}$ has. What is left is a "
        "chain one pixel shorter. What is $Z$ for a single pixel?",
    ],
    mistakes={
        "The first pixel can take either value too, which doubles Z.": lambda n, c: (
            chain_log_z(n, c) - np.log(2)
        ),
        "A chain of n pixels has n − 1 pairs.": lambda n, c: chain_log_z(n + 1, c),
        "The last pixel to be summed out has no pair left, so it gives just 2.": lambda n, c: (
            n * np.logaddexp(c, -c)
        ),
        "That is Z. Return its logarithm.": lambda n, c: np.exp(chain_log_z(n, c)),
    },
    explanation=r"Each elimination leaves the constant $e^\beta + e^{-\beta}$, so "
    r"$Z = 2\,(e^\beta + e^{-\beta})^{n-1}$. A chain is easy at any length because no "
    "elimination joins two variables that were apart. On a grid, nearly every one does.",
)
def chain_log_z(length: int, coupling: float) -> float:
    return float(np.log(2) + (length - 1) * np.logaddexp(coupling, -coupling))
