"""The exercises of lesson 16."""

from fractions import Fraction

import numpy as np
from scipy.special import expit

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "16.likelihood_by_hand",
    Fraction(27, 160),
    hints=[
        r"The odds are $e^z = 3^{x - 1}$, and odds of $o$ mean a probability of $o/(1 + o)$.",
        r"At $x = 0$, $h$ is $1/4$. An example with $y = 0$ contributes $1 - h$.",
    ],
    mistakes={
        "You multiplied the chances of the opposite labels. Use h where y = 1.": 3 / 160,
        "You used h for every example. One with y = 0 contributes 1 − h.": 9 / 160,
        "An example with y = 0 counts too, with a factor 1 − h.": 9 / 40,
        "Every example has a factor: h where y = 1, and 1 − h where y = 0.": 9 / 10,
        "Independent probabilities multiply. It is their logs that add.": 1.9,
        "That is the log-likelihood. Give L itself.": np.log(27 / 160),
    },
    explanation=r"The odds are $3^{x - 1}$. Each example contributes $h$ if $y = 1$ and $1 - h$ if "
    r"$y = 0$, so $L = \tfrac34 \cdot \tfrac14 \cdot \tfrac{9}{10} = \tfrac{27}{160}$.",
)


@function(
    "16.grouped_gradient",
    cases=[
        {
            "X": np.array([[1.0, 1], [1, 3]]),
            "sat": np.array([4, 10]),
            "passed": np.array([1, 9]),
            "theta": np.array([-1.0, 1]),
        },
        {
            "X": np.array([[1.0, 0], [1, 2], [1, 5]]),
            "sat": np.array([3, 1, 6]),
            "passed": np.array([0, 1, 4]),
            "theta": np.array([0.5, -0.25]),
        },
        {
            "X": np.array([[1.0, 0, 3], [1, 2, -1], [1, 5, 2], [1, 1, 1]]),
            "sat": np.array([2, 7, 5, 20]),
            "passed": np.array([2, 3, 0, 11]),
            "theta": np.array([0.2, 0.5, -1]),
        },
    ],
    hints=[
        "Everyone in a group has the same $x$, and so the same $h$.",
        "Add up $y - h$ over one group: the labels add up to `passed`, and there are `sat` of $h$.",
    ],
    mistakes={
        "The sign is reversed. Uphill is observed minus expected.": lambda X, s, p, t: (
            -grouped_gradient(X, s, p, t)
        ),
        "Every group has the same say here, but a larger group holds more "
        "examples.": lambda X, s, p, t: X.T @ (p / s - expit(X @ t)),
        "h is subtracted once for the group. Subtract it once for each "
        "student.": lambda X, s, p, t: X.T @ (p - expit(X @ t)),
        "Xθ holds the scores. Pass them through the sigmoid.": lambda X, s, p, t: (
            X.T @ (p - s * (X @ t))
        ),
    },
    explanation="Within a group, the sum of $y - h$ is the number who passed minus the number "
    "expected to. The gradient weights each row of $X$ by that surplus.",
)
def grouped_gradient(X: Array, sat: Array, passed: Array, theta: Array) -> Array:
    expected = sat * expit(X @ theta)
    return np.asarray(X.T @ (passed - expected))


value(
    "16.newton_by_hand",
    Fraction(6, 5),
    hints=[
        r"$X$ is a column of ones, and at $\theta_0 = 0$ every $h$ is $\tfrac12$.",
        r"The gradient is the sum of $y - h$, and the Hessian is minus the sum of $h(1 - h)$.",
    ],
    mistakes={
        "You stepped downhill. H is negative, so subtracting ∇ℓ/H goes up.": -1.2,
        "That is the gradient. Divide it by the curvature.": 3,
        "The gradient and the Hessian must both be sums, or both be means.": 12,
        "Each example's curvature is h(1 − h), not h.": 0.6,
        "That is the maximum itself, log 4. One step does not quite reach it.": np.log(4),
    },
    explanation=r"$\nabla\ell = 8 - 10 \cdot \tfrac12 = 3$ and $H = -10 \cdot \tfrac14$, so the "
    r"step ends at $3/2.5 = 1.2$. The maximum is where $h = 0.8$, at $\log 4 = 1.386$.",
)

value(
    "16.odds_ratio",
    Fraction(9, 13),
    match=three_figures,
    hints=[
        "Turn the probability into odds first.",
        "Each hour multiplies the odds by 3. Then turn the odds back into a probability.",
    ],
    mistakes={
        "The odds are multiplied, not the probability, which cannot pass 1.": 1.8,
        "Those are the new odds. Turn them into a probability.": 9 / 4,
        "Each hour multiplies the odds by 3, so two hours multiply the odds by 9.": 0.6,
        "That is after one more hour.": 3 / 7,
        "A probability of 1/5 means odds of 1/4.": 9 / 14,
    },
    explanation=r"The odds go from $\tfrac14$ to $\tfrac94$, which is a probability of "
    r"$\tfrac{9}{13} = 0.692$.",
)


@function(
    "16.precision_and_recall",
    cases=[
        {"y": np.array([1, 0, 1, 1]), "h": np.array([0.9, 0.8, 0.6, 0.2]), "threshold": 0.7},
        {
            "y": np.array([0, 1, 0, 0, 1, 0]),
            "h": np.array([0.1, 0.25, 0.4, 0.3, 0.7, 0.05]),
            "threshold": 0.25,
        },
        {
            "y": np.array([1, 1, 0, 0, 0, 1, 0, 1]),
            "h": np.array([0.35, 0.1, 0.45, 0.2, 0.6, 0.95, 0.5, 0.55]),
            "threshold": 0.3,
        },
    ],
    hints=[
        "`h >= threshold` marks the examples that are called positive.",
        "Both measures count the true positives. One divides by the number called positive, and "
        "the other by the number that are.",
    ],
    mistakes={
        "The two are swapped. Precision divides by the number called positive.": lambda y, h, t: (
            precision_and_recall(y, h, t)[::-1]
        ),
        "An example exactly at the threshold is called positive.": lambda y, h, t: (
            precision_and_recall(y, h, t + 1e-9)
        ),
        "The threshold is not always one half.": lambda y, h, t: precision_and_recall(y, h, 0.5),
    },
    explanation="Precision is a share of those called positive, and recall of those that are.",
)
def precision_and_recall(y: Array, h: Array, threshold: float) -> tuple[float, float]:
    called = h >= threshold
    true_positives = np.sum(called & (y == 1))
    return true_positives / called.sum(), true_positives / y.sum()


choice(
    "16.no_maximum",
    "ac",
    hints=[
        "Look for a score that is never on the wrong side of 0, and not 0 for every example.",
        r"Try $z = x - 2$ on (c). What does doubling it do to each example's probability?",
    ],
    mistakes={
        "b": "No cut has the fails on one side and the passes on the other, so a curve "
        "that is too steep pays heavily for some example.",
        "d": "The passes lie between the fails. One sigmoid cannot rise and then fall: "
        "the best curve is level, and exists.",
    },
    explanation=r"In (a), $z = k(4 - x)$ fits every example better as $k$ grows. In (c), "
    r"$z = k(x - 2)$ leaves the two examples at $x = 2$ with $h = \tfrac12$ and fits the others "
    r"ever better, so $\ell$ rises towards $2 \log \tfrac12$ and never arrives.",
)


@function(
    "16.undo_thinning",
    cases=[
        {"h": np.array([0.5, 0.2]), "kept": 0.25},
        {"h": np.array([0.9, 0.05, 0.6]), "kept": 0.01},
        {"h": np.array([0.3, 0.999, 0.75, 0.4]), "kept": 0.6},
    ],
    hints=[
        "Among the examples at one $x$, the odds are the positives divided by the negatives.",
        "Thinning multiplied the negatives by `kept`. What did that do to the odds?",
    ],
    mistakes={
        "It is the odds that are multiplied by kept, not the probability.": lambda h, k: h * k,
        "That thins the negatives a second time. The true odds are lower.": lambda h, k: (
            undo_thinning(h, 1 / k)
        ),
        "Those are the true odds. Turn them into probabilities.": lambda h, k: k * h / (1 - h),
    },
    explanation="Thinning divides the odds at every $x$ by `kept`, so we multiply them back. In "
    "log-odds that is a constant: the slopes were right all along, and only the intercept needs "
    "the log of `kept` added to it.",
)
def undo_thinning(h: Array, kept: float) -> Array:
    odds = kept * h / (1 - h)
    return np.asarray(odds / (1 + odds))
