"""The exercises of lesson 10."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.correlation import line_residuals, pearson
from course_utils.exercises import choice, function, three_figures, value

value(
    "10.r_by_hand",
    Fraction(-3, 5),
    hints=[
        "The means are 4 and 7. Subtract them.",
        "Divide the dot product of the two vectors of deviations by both their lengths.",
    ],
    mistakes={
        "Keep the signs of the deviations: here y tends to fall as x rises.": 0.6,
        "That is the covariance. Divide it by both standard deviations.": -8,
        "You divided by the squared lengths. Take their square roots.": -24 / 1600,
        "The covariance was divided by m, but the variances by m − 1.": -0.45,
        "The covariance was divided by m − 1, but the variances by m.": -0.8,
        "That is the slope of the line. Divide by one length of each vector.": -1.2,
        "Subtract the means before taking the cosine.": 88 / np.sqrt(84 * 276),
    },
    match=three_figures,
    explanation=r"The deviations are $(-3, -1, 1, 3)$ and $(2, 6, -6, -2)$, so "
    r"$r = -24/\sqrt{20 \times 80} = -0.6$.",
)

value(
    "10.predict",
    [76, 8],
    hints=[
        "How many standard deviations above the mean is 66? Multiply that by $r$.",
        r"The residuals keep the share $1 - r^2$ of the *variance* of $y$.",
    ],
    mistakes={
        "That prediction is as unusual as the first mark. Shrink it by r.": [80, 8],
        "The slope is r times the ratio of the standard deviations, not r alone.": [73.6, 8],
        "1 − r² is a share of the variance. Take its square root.": [76, 6.4],
        "The share of the spread that remains is √(1 − r²), not 1 − r.": [76, 4],
        "64 is the variance of the residuals. Take its square root.": [76, 64],
    },
    explanation=r"66 is one standard deviation up, so we predict $70 + 0.6 \times 10 = 76$. "
    r"The residuals have standard deviation $10\sqrt{1 - 0.36} = 8$: a correlation of 0.6 "
    "removes only a fifth of the spread.",
)

choice(
    "10.read_the_residuals",
    "c",
    hints=[
        "Take the middle of the band and its width separately.",
        "What is the correlation of the best line's residuals with $x$, for any data at all?",
    ],
    mistakes={
        "a": "A curve would move the middle of the band away from zero. Here it stays level.",
        "b": "The best line's residuals are uncorrelated with x for any data. That proves nothing.",
        "d": "Residuals show what the line leaves. They look the same whatever its slope.",
    },
    explanation="A level middle says that a line is the right shape. A narrowing band says that "
    "the spread is unequal, so the usual test and interval are in doubt.",
)

value(
    "10.spearman_with_ties",
    Fraction(29, 38),
    hints=[
        "The ranks of $x$ are 1, 2.5, 2.5, 4 and 5. Rank $y$ in the same way, keeping the order.",
        "Both sets of ranks have mean 3. Now compute Pearson's $r$ of them.",
    ],
    mistakes={
        "Equal values must share the mean of their ranks.": 0.9,
        "Two values tied for places 2 and 3 both get 2.5, not 2.": pearson(
            [1, 2, 2, 4, 5], [2, 1, 3, 3, 5]
        ),
        "That is Pearson's r of the values. Rank them first.": pearson(
            [1, 2, 2, 5, 40], [3, 1, 8, 8, 20]
        ),
        "The shortcut 1 − 6Σd²/(m³ − m) holds only when there are no ties.": 0.775,
        "With ties, the squared deviations of five ranks no longer add up to 10.": 0.725,
    },
    match=three_figures,
    explanation=r"The ranks' deviations are $(-2, -0.5, -0.5, 1, 2)$ and $(-1, -2, 0.5, 0.5, 2)$. "
    r"The dot product is 7.25 and each squared length is 9.5, so $r_s = 29/38$.",
)


@function(
    "10.least_r",
    cases=[{"t": 2.0, "m": 7}, {"t": 12.706, "m": 3}, {"t": 1.96, "m": 1000}, {"t": 2.75, "m": 32}],
    hints=[
        "Square equation (4), and multiply both sides by $1 - r^2$.",
        "Collect the terms in $r^2$ on one side.",
    ],
    mistakes={
        "That is r². Take its square root.": lambda t, m: t**2 / (t**2 + m - 2),
        "There are m − 2 degrees of freedom, not m − 1.": lambda t, m: t / np.sqrt(t**2 + m - 1),
        "There are m − 2 degrees of freedom, not m.": lambda t, m: t / np.sqrt(t**2 + m),
        "You left out the 1 − r², so your r can pass 1.": lambda t, m: t / np.sqrt(m - 2),
    },
    explanation=r"$t^2(1 - r^2) = r^2(m - 2)$ gives $r = t/\sqrt{t^2 + m - 2}$. At the 5% level "
    "three pairs need $r = 0.997$, and a thousand only 0.062. Significant does not mean strong.",
)
def least_r(t: float, m: int) -> float:
    return float(t / np.sqrt(t**2 + m - 2))


@function(
    "10.partial_correlation",
    cases=[
        {
            "x": np.array([1.0, 3, 2, 6, 5]),
            "y": np.array([2.0, 1, 5, 4, 9]),
            "w": np.array([0.0, 1, 2, 3, 5]),
        },
        {
            "x": np.array([7, 8, 9, 1, 2, 4]),
            "y": np.array([1, 3, 4, 8, 7, 12]),
            "w": np.array([0, 0, 0, 1, 1, 1]),
        },
    ],
    hints=[
        "What is left of `x` once `w` has predicted all that it can? And of `y`?",
        "`line_residuals(w, x)` is the first of those. Correlate the two.",
    ],
    mistakes={
        "That is the plain correlation: w has not been removed.": lambda x, y, w: pearson(x, y),
        "Remove w from x as well as from y.": lambda x, y, w: pearson(x, line_residuals(w, y)),
        "Remove w from y as well as from x.": lambda x, y, w: pearson(line_residuals(w, x), y),
        "The predictor comes first: w predicts x and y.": lambda x, y, w: pearson(
            line_residuals(x, w), line_residuals(y, w)
        ),
    },
    explanation="Both sets of residuals are at right angles to $w$, so whatever they share is no "
    "straight-line effect of it. For bill depth and mass, try `w = birds.species == 'Gentoo'`: "
    "the correlation turns positive.",
)
def partial_correlation(x: Array, y: Array, w: Array) -> float:
    return pearson(line_residuals(w, x), line_residuals(w, y))
