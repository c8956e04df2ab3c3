"""The exercises of lesson 09."""

from fractions import Fraction

import numpy as np
from scipy import special

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.significance import t_p_value, z_p_value
from course_utils.exercises import choice, function, three_figures, value

value(
    "09.swap_by_hand",
    Fraction(3, 8),
    hints=[
        "The real total is 8. There are 16 ways to choose the signs.",
        r"To reach $+8$, the 5 and the 4 must both be positive. List $9 \pm 2 \pm 1$.",
    ],
    mistakes={
        "That is one tail. Totals of −8 or less are as far from 0.": 3 / 16,
        "A tie counts: 'at least as far' includes the real total and its mirror image.": 1 / 4,
        "That is the chance of a total nearer to 0. The p-value is the rest.": 5 / 8,
        "The real pattern is already among the 16. Add 1 only for random draws.": 7 / 17,
    },
    explanation=r"Of $9 \pm 2 \pm 1$, the totals 12, 10 and 8 reach 8. With their three mirror "
    "images that makes 6 of the 16.",
)


@function(
    "09.from_summary",
    cases=[
        {"mean": 7.0, "s": 3.0, "m": 5, "null_mean": 4.0},
        {"mean": -1.5, "s": 2.5, "m": 12, "null_mean": 0.5},
        {"mean": 30.0, "s": 4.0, "m": 64, "null_mean": 20.0},
    ],
    hints=[
        r"The standard error is $s/\sqrt m$.",
        "Form the score of equation (1), and give it to `t_p_value` with its degrees of freedom.",
    ],
    mistakes={
        "That is one tail. A score as far on the other side counts too.": lambda x, s, m, mu: (
            from_summary(x, s, m, mu) / 2
        ),
        "That is the area between the tails, 1 − p.": lambda x, s, m, mu: (
            1 - from_summary(x, s, m, mu)
        ),
        "s is an estimate, so the score follows t and not the Gaussian.": lambda x, s, m, mu: (
            z_p_value((x - mu) * np.sqrt(m) / s)
        ),
        "There are m − 1 degrees of freedom.": lambda x, s, m, mu: t_p_value(
            (x - mu) * np.sqrt(m) / s, m
        ),
        "s is the spread of single values. The mean's is s/√m.": lambda x, s, m, mu: t_p_value(
            (x - mu) / s, m - 1
        ),
        "Right on paper, but 1 − cdf rounds a far tail to 0. Ask for the small tail directly.": (
            lambda x, s, m, mu: 2 * (1 - special.stdtr(m - 1, abs(x - mu) * np.sqrt(m) / s))
        ),
        "A negative score gives you a p-value above 1. Take the size of the score first.": (
            lambda x, s, m, mu: 2 * special.stdtr(m - 1, (mu - x) * np.sqrt(m) / s)
        ),
        "Measure the mean from null_mean, not from 0.": lambda x, s, m, mu: from_summary(
            x, s, m, 0
        ),
    },
    explanation="The test sees the data only through $\\bar x$, $s$ and $m$.",
)
def from_summary(mean: float, s: float, m: int, null_mean: float) -> float:
    return t_p_value((mean - null_mean) / (s / np.sqrt(m)), m - 1)


value(
    "09.paired_by_hand",
    Fraction(3, 2),
    hints=[
        "The houses are the same, so subtract first. The gains are 9, 1, 1 and 1.",
        "Their mean is 3, and their squared deviations add up to 48. Divide by $m - 1$.",
    ],
    mistakes={
        "Subtract B's misses from A's.": -1.5,
        "The variance of a sample divides by m − 1, not m.": np.sqrt(3),
        "You divided by s. The standard error is s/√m.": 0.75,
        "You used the variance where its square root belongs.": 0.375,
        "That treats the lists as independent. Each house is in both.": 3 / np.sqrt(685.5 / 12),
    },
    match=three_figures,
    explanation=r"$\bar d = 3$ and $s = \sqrt{48/3} = 4$, so the standard error is 2 and "
    "$t = 1.5$.",
)


def _size(effect: float, sigma: float, tail: float, wanted: float) -> float:
    return float(((special.ndtri(wanted) - special.ndtri(tail)) * sigma / effect) ** 2)


@function(
    "09.houses_needed",
    cases=[
        {"effect": 5.0, "sigma": 40.0, "alpha": 0.05, "wanted": 0.8},
        {"effect": 2.0, "sigma": 3.0, "alpha": 0.01, "wanted": 0.9},
        {"effect": 0.5, "sigma": 2.0, "alpha": 0.001, "wanted": 0.6},
        {"effect": 1.0, "sigma": 6.0, "alpha": 0.1, "wanted": 0.3},
    ],
    hints=[
        r"Set $\Phi(\delta\sqrt m/\sigma - z^*)$ equal to `wanted`, and undo $\Phi$.",
        r"$\delta\sqrt m/\sigma = z^* + \Phi^{-1}(\text{wanted})$, where "
        r"$z^* = \Phi^{-1}(1 - \alpha/2)$. `np.ceil` rounds up.",
    ],
    mistakes={
        "Each tail holds α/2, not α.": lambda d, s, a, w: np.ceil(_size(d, s, a, w)),
        "That centres the score on the threshold, for a power of a half.": lambda d, s, a, w: (
            np.ceil(_size(d, s, a / 2, 0.5))
        ),
        "That is √m. Square it.": lambda d, s, a, w: np.ceil(np.sqrt(_size(d, s, a / 2, w))),
        "Rounding down leaves the power just short.": lambda d, s, a, w: np.floor(
            _size(d, s, a / 2, w)
        ),
        "The nearest whole number can leave the power just short. Always round up.": (
            lambda d, s, a, w: np.round(_size(d, s, a / 2, w))
        ),
        "Keep the sign of Φ⁻¹(wanted). It is negative for a power below a half.": (
            lambda d, s, a, w: np.ceil(_size(d, s, a / 2, max(w, 1 - w)))
        ),
        "Round up to a whole number of houses.": lambda d, s, a, w: _size(d, s, a / 2, w),
    },
    explanation=r"$m = \big((z^* + \Phi^{-1}(\text{wanted}))\,\sigma/\delta\big)^2$. At the 5% "
    r"level and 80% power, that is about $8\sigma^2/\delta^2$.",
)
def houses_needed(effect: float, sigma: float, alpha: float, wanted: float) -> int:
    shift = special.ndtri(1 - alpha / 2) + special.ndtri(wanted)
    return int(np.ceil((shift * sigma / effect) ** 2))


def _own_thresholds(p: Array, alpha: float) -> Array:
    return np.asarray(np.sort(p) <= alpha / np.arange(len(p), 0, -1))


@function(
    "09.holm",
    cases=[
        {"p": np.array([0.3, 0.02, 0.001]), "alpha": 0.05},
        {"p": np.array([0.04, 0.001, 0.03, 0.02]), "alpha": 0.05},
        {"p": np.array([0.045, 0.09, 0.01]), "alpha": 0.1},
        {"p": np.array([0.2, 0.009]), "alpha": 0.01},
        {"p": np.array([0.5, 0.25]), "alpha": 0.5},  # On the thresholds, with no rounding.
        {"p": np.array([0.01, 0.3, 0.01]), "alpha": 0.05},
    ],
    hints=[
        "`np.argsort(p)` lists the positions from the smallest p-value to the largest.",
        "Start with every answer False. Walk through those positions, and `break` at a failure.",
    ],
    mistakes={
        "That is Bonferroni. The threshold should relax after each rejection.": lambda p, alpha: (
            p <= alpha / len(p)
        ),
        "Those are the tests with no correction at all.": lambda p, alpha: p <= alpha,
        "The answers are in sorted order. Put them back in the order of p.": lambda p, alpha: holm(
            np.sort(p), alpha
        ),
        "Stop at the first failure, even if a later p-value would pass.": lambda p, alpha: (
            _own_thresholds(p, alpha)[np.argsort(np.argsort(p))]
        ),
        "A p-value exactly at its threshold is rejected too.": lambda p, alpha: holm(
            np.nextafter(p, 1), alpha
        ),
        "Looking a p-value up finds only the first of two equal ones. Sort the positions.": (
            lambda p, alpha: (
                holm(p, alpha) & np.isin(np.arange(len(p)), np.unique(p, return_index=True)[1])
            )
        ),
    },
    explanation=r"Suppose that $K_0$ nulls are true. When the walk first meets one, at least $K_0$ "
    r"tests remain, so its threshold is at most $\alpha/K_0$. The chance that any of the $K_0$ "
    r"falls below that is at most $\alpha$, by Bonferroni's argument.",
)
def holm(p: Array, alpha: float) -> Array:
    rejected = np.zeros(len(p), dtype=bool)
    for done, position in enumerate(np.argsort(p)):
        if p[position] > alpha / (len(p) - done):
            break
        rejected[position] = True
    return rejected


choice(
    "09.what_follows",
    "bd",
    hints=[
        "A p-value is computed by supposing that the null hypothesis is true.",
        r"An interval at level $1 - \alpha$ holds 0 exactly when $p > \alpha$.",
    ],
    mistakes={
        "a": "That is P(null | data), which needs a prior. The p-value supposes the null.",
        "c": "0.03 is above 0.01, so the 99% interval holds 0.",
        "e": "A small p-value can come from a tiny gain and a large sample.",
    },
    explanation="(b) is the definition, and (d) follows since $0.03 < 0.05$. The p-value gives "
    "neither the probability of a hypothesis nor the size of a gain.",
)
