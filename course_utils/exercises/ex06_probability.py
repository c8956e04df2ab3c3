"""The exercises of lesson 06."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "06.six_given_high",
    Fraction(7, 10),
    match=three_figures,
    hints=[
        "List the ordered pairs whose total is 9, 10, 11 or 12. They are the new sample space.",
        "There are ten of them. How many hold a six?",
    ],
    mistakes={
        "That is the probability of both events. Divide by that of the event given.": 7 / 36,
        "That is P(high total | a six). The condition is the other way round.": 7 / 11,
        "That is the probability of a six before you are told anything.": 11 / 36,
        "The pair (6, 6) is one outcome. You have counted it twice.": 8 / 10,
        "(3, 6) and (6, 3) are different outcomes. Count ordered pairs.": 4 / 6,
    },
    explanation="Ten outcomes total 9 or more. All but $(4, 5)$, $(5, 4)$ and $(5, 5)$ hold a six, "
    "so the answer is $7/10$.",
)


def _multiply(p_x: Array, y_given_x: Array, z_given_x: Array) -> Array:
    return np.asarray(np.einsum("x,xy,xz->xyz", p_x, y_given_x, z_given_x))


@function(
    "06.build_joint",
    cases=[
        {
            "p_x": np.array([0.25, 0.75]),
            "y_given_x": np.array([[0.9, 0.1], [0.4, 0.6]]),
            "z_given_x": np.array([[0.8, 0.2], [0.3, 0.7]]),
        },
        {
            "p_x": np.array([0.6, 0.4]),
            "y_given_x": np.array([[0.5, 0.5, 0], [0.1, 0.2, 0.7]]),
            "z_given_x": np.array([[0.1, 0.2, 0.3, 0.4], [1, 0, 0, 0]]),
        },
        {
            "p_x": np.array([0.15, 0.5, 0.35]),
            "y_given_x": np.array([[0.25, 0.75], [0.9, 0.1], [0.45, 0.55]]),
            "z_given_x": np.array([[0.35, 0.65], [0.2, 0.8], [0.95, 0.05]]),
        },
    ],
    hints=[
        r"By the chain rule, entry `[x, y, z]` is $p(x)\, p(y \mid x)\, p(z \mid x)$.",
        "Give each factor three axes, with `None` in place of each variable that it lacks. "
        "The first is `p_x[:, None, None]`.",
    ],
    mistakes={
        "That is p(y, z | x), which sums to 1 for each x. Multiply by p(x).": lambda p, a, b: (
            _multiply(np.ones_like(p), a, b)
        ),
        "p(x) has been lined up with the last axis. It belongs on the first.": lambda p, a, b: (
            p * a[:, :, None] * b[:, None, :]
        ),
        "The rows of z_given_x have been lined up with y. Broadcasting starts from the last "
        "axis.": lambda p, a, b: p[:, None, None] * a[:, :, None] * b,
        "The conditional tables are transposed. The given variable picks the "
        "row.": lambda p, a, b: _multiply(p, a.T, b.T),
        "The last two axes have changed places. Index the table [x, y, z].": lambda p, a, b: (
            _multiply(p, b, a)
        ),
        "Only two values of x are covered. There are len(p_x) of them.": lambda p, a, b: _multiply(
            p, a, b
        )[:2],
    },
    explanation=r"The chain rule gives $p(x)\, p(y \mid x)\, p(z \mid x, y)$, and the last factor "
    r"is $p(z \mid x)$. Broadcasting repeats each factor along the axes that it ignores.",
)
def build_joint(p_x: Array, y_given_x: Array, z_given_x: Array) -> Array:
    joint: Array = p_x[:, None, None] * y_given_x[:, :, None] * z_given_x[:, None, :]
    return joint


value(
    "06.count_parameters",
    [3 * 4**5 - 1, 2 + 3 * 5 * 3],
    hints=[
        "A distribution over any number of possibilities has one free parameter fewer than that.",
        "The second model has one distribution over the classes, and one distribution over four "
        "values for each pair of a class and a feature.",
    ],
    mistakes={
        "Those are the numbers of entries. Each distribution sums to 1, which fixes one of "
        "its entries.": [3072, 63],
        "The full table's last entry is fixed by the others.": [3072, 47],
        "The full table has an axis for the class too.": [1023, 47],
        "The second model also needs the probabilities of the classes.": [3071, 45],
        "Each class has its own distribution for each feature.": [3071, 17],
        "Every one of the small distributions sums to 1, and so loses a parameter.": [3071, 62],
    },
    explanation=r"The full table has $3 \times 4^5 - 1 = 3071$. The other needs $2$ for the class "
    r"and $3$ for each of $3 \times 5$ small distributions: $47$.",
)

choice(
    "06.name_the_parts",
    "bd",
    hints=[
        "The hypothesis is that the payment is fraudulent. The observation is the flag.",
        "Write each figure as a probability. The words after 'of' say what is given.",
    ],
    mistakes={
        "a": "The 3% is P(flagged), the probability of the observation. That is the evidence.",
        "c": "The 20% is P(fraud | flagged), the hypothesis given the observation. That is the "
        "posterior.",
        "e": "The 60% is P(flagged | fraud), the observation given the hypothesis. That is the "
        "likelihood.",
    },
    explanation=r"The prior is 1%, the likelihood 60% and the evidence 3%, so the posterior is "
    r"$0.6 \times 0.01 / 0.03 = 0.2$.",
)

value(
    "06.two_tests",
    Fraction(2, 9),
    match=three_figures,
    hints=[
        "The prior odds are 1 to 4. Each result multiplies them by its likelihood ratio.",
        r"The second result is negative, so its ratio is $P(\text{negative} \mid \text{ill}) / "
        r"P(\text{negative} \mid \text{well})$. At the end, turn the odds into a probability.",
    ],
    mistakes={
        "Those are the posterior odds. The probability is odds / (1 + odds).": 2 / 7,
        "That is the posterior after the first test. A negative result is a clue too.": 2 / 3,
        "You treated the second result as positive.": 6 / 7,
        "The ratio for a negative result is not 1 over the ratio for a positive one.": 2 / 5,
        "The prior is missing: you started from even odds.": 8 / 15,
        "The prior probability is 1/5, so the prior odds are 1/4.": 8 / 43,
    },
    explanation=r"The odds are $\frac14 \times \frac{0.8}{0.1} \times \frac{0.1}{0.7} = \frac27$, "
    "so the probability is $2/9$, hardly more than before either test.",
)


def _rows_to_one(table: Array) -> Array:
    return np.asarray(table / table.sum(axis=1, keepdims=True))


@function(
    "06.change_prior",
    cases=[
        {
            "posteriors": np.array([[0.2, 0.8], [0.9, 0.1], [0.5, 0.5]]),
            "old_prior": np.array([0.6, 0.4]),
            "new_prior": np.array([0.9, 0.1]),
        },
        {
            "posteriors": np.array([[0.1, 0.3, 0.6], [0.75, 0, 0.25]]),
            "old_prior": np.array([0.2, 0.5, 0.3]),
            "new_prior": np.array([0.7, 0.1, 0.2]),
        },
    ],
    hints=[
        r"By Bayes' theorem, $p(y \mid x) / p(y) = p(x \mid y) / p(x)$.",
        "Along one row, that is the likelihood times a constant. Does a constant factor in the "
        "likelihood change a posterior?",
    ],
    mistakes={
        "The old prior is still in there. Divide it out first.": lambda p, old, new: _rows_to_one(
            p * new
        ),
        "The evidence has changed too. Make each row sum to 1.": lambda p, old, new: p * new / old,
        "The two priors have changed places.": lambda p, old, new: _rows_to_one(p * old / new),
        "Your columns sum to 1. Each example's row should.": lambda p, old, new: (
            _rows_to_one((p * new / old).T).T
        ),
    },
    explanation="Dividing a posterior by the old prior leaves the likelihood, up to a factor that "
    "is the same for every class. Multiply by the new prior, and that factor cancels when the row "
    "is divided by its sum.",
)
def change_prior(posteriors: Array, old_prior: Array, new_prior: Array) -> Array:
    weights = posteriors / old_prior * new_prior
    changed: Array = weights / weights.sum(axis=1, keepdims=True)
    return changed


value(
    "06.share_the_risk",
    Fraction(1, 4000),
    match=three_figures,
    hints=[
        "You know nothing about how the events overlap, so use the union bound.",
        "The bound is a sum of 200 equal terms, and must come to 0.05.",
    ],
    mistakes={
        "That is the risk allowed for all 200 together.": 0.05,
        "That assumes independence. Events that never overlap would exceed 5%.": 1
        - 0.95 ** (1 / 200),
        "At that level the bound is 1, which promises nothing.": 1 / 200,
        "That is a percentage. Give it as a probability.": 0.025,
    },
    explanation=r"The union bound is $200p$, which is $0.05$ at $p = 1/4000$. No larger value is "
    "safe, since events that never overlap reach the bound.",
)
