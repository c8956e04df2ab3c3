"""The exercises of lesson 32. None depends on the learner's file."""

import numpy as np
import pandas as pd

from course_utils.algorithms.arrays import Array
from course_utils.datasets import load
from course_utils.exercises import choice, function, value

value(
    "32.filled_correlation",
    0.64,
    hints=[
        "A filled value has no deviation from the mean. What does it add to the covariance?",
        "The covariance and the variance of $x$ both shrink by $1 - q$. Nothing happens to $y$.",
    ],
    mistakes={
        "That is the correlation among the complete rows. The filled rows count too.": 0.8,
        "The covariance shrinks by that factor, but the spread of x shrinks as well.": 0.512,
        "The spread of x shrinks, but so does the covariance.": 1,
    },
    explanation=r"The covariance shrinks by $1 - q$ and the spread of $x$ by $\sqrt{1 - q}$, so "
    r"the correlation becomes $0.8\sqrt{0.64} = 0.64$.",
)

value(
    "32.stand_in",
    2,
    hints=["Which rows does `fit` see?", "Take the median of the known training values."],
    mistakes={
        "That is the training mean. Prepare fills with the median.": 4,
        "That uses the test rows, from which nothing may be learned.": 40,
        "That pools the training and test rows, which is a leak.": 9,
    },
    explanation="The median of 1, 2 and 9 is 2, whatever the test rows hold.",
)

_BIRDS = load("penguins")[["species", "body_mass_g"]]


def _birds(rows: list[int], gaps: list[int]) -> pd.DataFrame:
    birds = _BIRDS.loc[rows].copy()
    birds.loc[gaps, "body_mass_g"] = np.nan
    return birds


def _filled(source: pd.DataFrame, rows: pd.DataFrame, middle: str = "median") -> pd.Series:
    masses = source["body_mass_g"]
    stand_ins = rows["species"].map(masses.groupby(source["species"]).agg(middle))
    return rows["body_mass_g"].fillna(stand_ins).fillna(masses.agg(middle))


@function(
    "32.fill_by_species",
    cases=[
        {
            "training": _birds([0, 1, 2, 152, 153, 154], []),
            "rows": _birds([155, 4, 7, 156], [155, 4]),
        },
        {
            "training": _birds([5, 6, 7, 8, 157, 158, 159], [6]),
            "rows": _birds([280, 9, 281, 160, 10], [280, 9, 160]),
        },
    ],
    hints=[
        'For one species, `training[training["species"] == name]` picks the rows, and a '
        "column's `.median()` skips the gaps.",
        'Loop over `zip(rows["species"], rows["body_mass_g"])`, and test each mass with '
        "`np.isnan`. Or look up pandas' `groupby`, `map` and `fillna`.",
    ],
    mistakes={
        "That is one median for every species.": lambda training, rows: rows["body_mass_g"].fillna(
            training["body_mass_g"].median()
        ),
        "That fills with means. Use medians.": lambda training, rows: _filled(
            training, rows, "mean"
        ),
        "Those medians come from the rows being filled. Learn them from training.": (
            lambda training, rows: _filled(rows, rows)
        ),
        "That pools the two tables, which is a leak.": lambda training, rows: _filled(
            pd.concat([training, rows]), rows
        ),
    },
    explanation="The medians are learned, so they come from `training` alone. A stand-in that "
    "uses another column loses less of the spread than equation (1) says.",
)
def fill_by_species(training: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    medians = training.groupby("species")["body_mass_g"].median()
    stand_ins = rows["species"].map(medians).fillna(training["body_mass_g"].median())
    return rows["body_mass_g"].fillna(stand_ins)


value(
    "32.baseline",
    13,
    hints=["The baseline is fitted to the training targets.", "It predicts 3 for every row."],
    mistakes={
        "You predicted the mean of the test targets, which the baseline never saw.": 4,
        "That is the sum of the squares. Take their mean.": 26,
        "You predicted the median. For squared error the best constant is the mean.": 20,
    },
    explanation="The training mean is 3, so the error is $(1^2 + 5^2)/2 = 13$.",
)


@function(
    "32.paired_gap",
    cases=[
        {"first": np.array([1.0, 5, 9]), "second": np.array([0.0, 3, 3])},
        {"first": np.array([0.0, 1, 0, 0, 1]), "second": np.array([1.0, 1, 0, 1, 1])},
        {"first": np.array([4.0, 0, 7, 1, 2, 9]), "second": np.array([1.0, 5, 6, 3, 2, 4])},
    ],
    hints=[
        "Subtract row by row. That leaves one sample, of differences.",
        r"Its standard error is $s/\sqrt m$, where $s$ divides by $m - 1$.",
    ],
    mistakes={
        "That treats the two models' losses as independent. Subtract first.": lambda a, b: (
            np.mean(a - b),
            np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a)),
        ),
        "Keep the sign of each difference: either model may win a row.": lambda a, b: (
            np.mean(a - b),
            np.abs(a - b).std(ddof=1) / np.sqrt(len(a)),
        ),
        "That is the spread of the differences. Divide it by √m.": lambda a, b: (
            np.mean(a - b),
            np.std(a - b, ddof=1),
        ),
        "The sample variance divides by m − 1.": lambda a, b: (
            np.mean(a - b),
            np.std(a - b) / np.sqrt(len(a)),
        ),
    },
    explanation="Whatever makes a row hard for both models cancels in the difference.",
)
def paired_gap(first: Array, second: Array) -> tuple[float, float]:
    gaps = first - second
    return gaps.mean(), gaps.std(ddof=1) / np.sqrt(len(gaps))


@function(
    "32.rate_by_category",
    cases=[
        {
            "column": _BIRDS["species"][[152, 0, 1, 153, 2, 4]],
            "is_wrong": np.array([True, True, False, True, False, False]),
        },
        {
            "column": _BIRDS["species"][[5, 280, 154, 281, 6, 282, 283]],
            "is_wrong": np.array([False, True, False, True, True, False, True]),
        },
    ],
    hints=[
        "`column == name` marks one category's rows, and can index `is_wrong`.",
        "The mean of true and false values is the share that are true. Loop over `set(column)`.",
    ],
    mistakes={
        "That is the ceiling, a share of all rows. Divide by the category's own rows.": (
            lambda column, wrong: {k: np.mean(wrong & (column == k)) for k in set(column)}
        ),
        "That is each category's share of the mistakes. Divide by its own rows.": (
            lambda column, wrong: {k: np.mean(column[wrong] == k) for k in set(column)}
        ),
        "That is the share that are right.": (
            lambda column, wrong: {k: 1 - wrong[column == k].mean() for k in set(column)}
        ),
    },
    explanation="A small category can have the worst rate and still hold few of the mistakes, "
    "so read each rate beside its number of rows.",
)
def rate_by_category(column: pd.Series, is_wrong: Array) -> dict[str, float]:
    return {name: is_wrong[column == name].mean() for name in sorted(set(column))}


choice(
    "32.too_hopeful",
    "ac",
    hints=[
        "Which give the model something in the test that it will lack in use?",
        "What is known about a new patient on the day of admission?",
    ],
    mistakes={
        "b": "Learning the medians in each fold is what prevents a leak.",
        "d": "New categories turn up in use too, so the test is right to include them.",
    },
    explanation="In (a) the model has met the test patients already. In (c) it reads a "
    "consequence of the surgery, which is unknown on admission.",
)
