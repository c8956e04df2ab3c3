"""The exercises of lesson 24."""

from fractions import Fraction
from math import comb

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "24.machines_for_letters",
    [325, 200],
    hints=[
        "Each of the 26 letters meets 25 others, and that counts every pair twice.",
        "A machine sees the examples of its own two letters, and no others.",
    ],
    mistakes={
        "A against B and B against A are one machine.": [650, 200],
        "A letter has no contest with itself.": [351, 200],
        "That is one machine for each letter, against all the rest.": [26, 2600],
        "Each machine is trained on its own two letters only.": [325, 2600],
        "A machine needs the examples of both its letters.": [325, 100],
    },
    explanation=r"There are $26 \times 25 / 2 = 325$ pairs, with $2 \times 100$ examples each.",
)

choice(
    "24.safe_changes",
    "ad",
    hints=[
        "A copy keeps its label, so the change must never turn one digit into another.",
        "Try each change on a 6, a 9, a 2 and a 5.",
    ],
    mistakes={
        "b": "Half a turn makes a 6 look like a 9, and the copy would still be labelled 6.",
        "c": "A mirrored 2 looks like a 5, and a mirrored 3 is no digit at all.",
        "e": "The digit is destroyed, and no new writer will hand in anything like it.",
    },
    explanation="A copy helps when it keeps the label and resembles something that a new writer "
    "might produce. A slight slant and a thicker pen do both.",
)

value(
    "24.kappa_by_hand",
    Fraction(6, 13),
    match=three_figures,
    hints=[
        "The rows add up to 80 and 20, and the columns to 90 and 10.",
        r"The accuracy is $0.86$, and $p_e = 0.8 \times 0.9 + 0.2 \times 0.1$.",
    ],
    mistakes={
        "That is the accuracy. Kappa discounts what chance would get right.": 0.86,
        "That is the agreement expected by chance. Now compare the accuracy with it.": 0.74,
        "Chance agreement is ½ only with equal totals. Use those of the rows and columns.": 0.72,
        "Divide by the room that there was for improvement, 1 − pₑ.": 0.12,
        "Chance agreement multiplies each row's share by its column's, not by itself.": 0.5625,
    },
    explanation=r"$p_o = 0.86$ and $p_e = 0.74$, so $\kappa = 0.12 / 0.26 = 6/13$. An accuracy "
    "that sounds high has covered less than half of the way from guessing to perfection.",
)

value(
    "24.rare_class",
    Fraction(10, 121),
    match=three_figures,
    hints=[
        "Imagine 100,000 digits. How many are 7s, and how many are not?",
        "Of the 100 sevens, 90 are found. Of the 99,900 others, 1% are called 7 as well.",
    ],
    mistakes={
        "That is the recall. Precision is a share of the digits that were read as 7.": 0.9,
        "The rates alone cannot give the precision. Use how rare the 7s are.": Fraction(90, 91),
        "That is TP / FP. The digits read as 7 include the true ones.": Fraction(90, 999),
    },
    explanation=r"Among 100,000 digits, $TP = 90$ and $FP = 999$, so the precision is "
    r"$90/1089 \approx 0.0826$. The two rates belong to the reader, but precision also depends on "
    "how common the class is.",
)


def _wins(is_positive: Array, scores: Array, tie: float) -> float:
    gaps = scores[is_positive, None] - scores[~is_positive]
    return float(np.mean(np.where(gaps == 0, tie, gaps > 0)))


@function(
    "24.area_by_pairs",
    cases=[
        {"is_positive": np.array([True, False, False]), "scores": np.array([2, 2, 1])},
        {"is_positive": np.array([False, True, True, False]), "scores": np.array([3, 4, 1, 0])},
        {
            "is_positive": np.array([True, False, True, False, False, True, False]),
            "scores": np.array([0.5, 0.5, -1, -2, 0.5, 3, 1]),
        },
        {"is_positive": np.array([True, False, True, False]), "scores": np.array([1, 5, 4, 2])},
    ],
    hints=[
        "`scores[is_positive]` and `scores[~is_positive]` are the two groups.",
        "Compare each score of the first group with each of the second, by two loops or by "
        "broadcasting a column against a row.",
    ],
    mistakes={
        "A tie is being counted as a loss. It is worth a half.": lambda p, s: _wins(p, s, 0),
        "A tie is being counted as a win. It is worth a half.": lambda p, s: _wins(p, s, 1),
        "That is the chance that the negative scores higher.": lambda p, s: _wins(~p, s, 0.5),
        "A ranking that is worse than guessing has an area below a half.": lambda p, s: max(
            _wins(p, s, 0.5), _wins(~p, s, 0.5)
        ),
        "Divide by the number of pairs: positives times negatives.": lambda p, s: (
            _wins(p, s, 0.5) * p.sum() * (~p).sum()
        ),
    },
    explanation="This gives the same number as `roc_area`, but makes a comparison for every pair, "
    "where the curve needs only one sort.",
)
def area_by_pairs(is_positive: Array, scores: Array) -> float:
    positives, negatives = scores[is_positive][:, None], scores[~is_positive]
    return float(np.mean((positives > negatives) + 0.5 * (positives == negatives)))


def _heads(least: int, tosses: int) -> float:
    return float(sum(comb(tosses, k) for k in range(least, tosses + 1)) / 2**tosses)


def _splits(y: Array, old: Array, new: Array) -> tuple[int, int]:
    return int(np.sum((new == y) & (old != y))), int(np.sum((new == y) != (old == y)))


@function(
    "24.luck",
    cases=[
        {"y": np.array([1, 2, 3]), "old": np.array([1, 7, 8]), "new": np.array([1, 2, 3])},
        {
            "y": np.array([0, 1, 2, 3, 4, 5, 6]),
            "old": np.array([0, 7, 7, 8, 4, 9, 5]),
            "new": np.array([0, 1, 2, 3, 9, 3, 6]),
        },
        {
            "y": np.array([4, 4, 9, 9, 1, 7]),
            "old": np.array([4, 4, 9, 4, 8, 7]),
            "new": np.array([9, 1, 9, 9, 8, 7]),
        },
        {
            "y": np.full(64, 3),
            "old": np.repeat([8, 3], [40, 24]),
            "new": np.repeat([3, 5], [40, 24]),
        },
    ],
    hints=[
        "Count $v$, the digits that only `new` gets right, and $d$, those that exactly one reader "
        "gets right. A digit that both misread, even differently, is no toss.",
        r"$d$ tosses have $2^d$ equally likely outcomes, and `comb(d, k)` of them have $k$ "
        r"heads. Add these up for $k = v, \dots, d$.",
    ],
    mistakes={
        "“At least as many” includes the number that was seen.": lambda y, old, new: _heads(
            _splits(y, old, new)[0] + 1, _splits(y, old, new)[1]
        ),
        "That is the chance of exactly so many wins. Add those of more.": lambda y, old, new: (
            luck(y, old, new) - _heads(_splits(y, old, new)[0] + 1, _splits(y, old, new)[1])
        ),
        "A digit that both readers misread favours neither, even if their "
        "answers differ.": lambda y, old, new: _heads(
            _splits(y, old, new)[0], int(np.sum(old != new))
        ),
        "A power of 2 has overflowed. Convert your counts with int.": lambda y, old, new: (
            luck(y, old, new) if _splits(y, old, new)[1] < 63 else np.inf
        ),
        "You counted the wins of the old reader.": lambda y, old, new: luck(y, new, old),
    },
    explanation="This is the exact, one-sided form of McNemar's test. Try it on `y_test`, "
    '`readings["Gaussian"]` and `readings["shifted"]`: the shifted reader wins 24 of 31 tosses, '
    "and luck would do as well about 1 time in 600. That treats the digits as independent. Digits "
    "by one writer are not, so the true chance is likely to be larger.",
)
def luck(y: Array, old: Array, new: Array) -> float:
    wins = int(np.sum((new == y) & (old != y)))
    tosses = wins + int(np.sum((old == y) & (new != y)))
    return float(sum(comb(tosses, k) for k in range(wins, tosses + 1)) / 2**tosses)
