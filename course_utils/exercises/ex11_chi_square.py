"""The exercises of lesson 11."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.contingency import chi_square_tail, chi_square_test
from course_utils.exercises import choice, function, three_figures, value

value(
    "11.by_hand",
    Fraction(75, 8),
    match=three_figures,
    hints=[
        "The row totals are 80 and 20, the column totals 60 and 40, and $m = 100$.",
        "The expected counts are 48, 32, 12 and 8. Divide each squared gap by its own one.",
    ],
    mistakes={
        "You divided by the observed counts. Divide by the expected ones.": sum(
            36 / observed for observed in (54, 26, 6, 14)
        ),
        "That is the sum of the squared gaps. Divide each by its expected count.": 144,
        "That is one cell's term. Add all four.": 36 / 8,
        "That has Yates's correction, which SciPy applies unless told not to.": 5.5**2 * 25 / 96,
        "The cells are not expected to be equal. Use row total × column total / m.": 52.96,
    },
    explanation=r"Every gap is $\pm 6$, so $\chi^2 = \frac{36}{48} + \frac{36}{32} + "
    r"\frac{36}{12} + \frac{36}{8} = 9.375$.",
)

value(
    "11.free_cells",
    12,
    hints=[
        "A column of zeros has no expected counts to divide by, and none of its cells can vary.",
        "Five days remain. Of the 4 × 5 cells, how many can you fill before the totals take over?",
    ],
    mistakes={
        "That counts Saturday, whose cells are forced to be 0. Drop the empty column.": 15,
        "That is the number of cells, but the totals fix some of them.": 20,
        "That allows for the grand total only. Each row and column total is fixed too.": 19,
        "That is the number of cells that the totals fix. Count the others.": 8,
    },
    explanation=r"Without the empty column the table is $4 \times 5$, so "
    r"$\nu = (4 - 1)(5 - 1) = 12$.",
)

choice(
    "11.read_the_result",
    "bd",
    hints=[
        "The p-value is worked out by assuming independence. Can it be the chance of that?",
        r"With the shares held fixed, how do $\chi^2$ and $V$ depend on $m$?",
    ],
    mistakes={
        "a": "A tiny p-value is strong evidence of some association. Its strength is V, only 0.01.",
        "c": "The p-value assumes independence. It is a chance of tables, not of hypotheses.",
    },
    explanation=r"$\chi^2 = mV^2$ for a 2 × 2 table. A million examples give 100, and ten "
    "thousand with the same shares give 1, for which $p = 0.32$. The association is real and weak.",
)

value(
    "11.exact_by_hand",
    Fraction(1, 21),
    match=three_figures,
    hints=[
        r"There are $\binom94 = 126$ ways to place the word. How many put it in $k$ spam messages?",
        "For $k = 0, 1, 2, 3, 4$ there are 5, 40, 60, 20 and 1. Which are no likelier than ours?",
    ],
    mistakes={
        "That is this table alone. Add any table that is no likelier, on either side.": 5 / 126,
        "You doubled one tail, but the two tails differ. Add their own chances.": 10 / 126,
        "That is the chance of the likelier tables. The p-value is the rest.": 120 / 126,
    },
    explanation=r"Ours, $k = 0$, arises in 5 of the 126 ways. Only $k = 4$, with 1 way, is no "
    r"likelier. So $p = 6/126 = 1/21$.",
)


def _summed(tables: Array, yates: bool = False) -> tuple[float, int]:
    results = [chi_square_test(table, yates and table.size == 4) for table in tables]
    return sum(result[0] for result in results), sum(result[1] for result in results)


def _with_tail(statistic: float, dof: int) -> tuple[float, int, float]:
    return statistic, dof, float(chi_square_tail(statistic, dof))


@function(
    "11.within_groups",
    cases=[
        {"tables": np.array([[[20, 10], [12, 18]], [[5, 25], [9, 11]]])},
        {
            "tables": np.array(
                [[[9, 14, 7], [16, 8, 11]], [[30, 6, 12], [21, 9, 20]], [[8, 8, 9], [7, 15, 6]]]
            )
        },
        {"tables": np.array([[[12, 9, 30], [7, 22, 14], [10, 10, 19]]])},
        {"tables": np.array([[[90, 10], [15, 85]], [[60, 20], [25, 70]]])},
    ],
    hints=[
        "Each table's statistic is a sum of squared z scores, independent of the other tables'.",
        "Add the statistics, and count the squares in the total. Then call `chi_square_tail`.",
    ],
    mistakes={
        "You added the tables, which is the pooling that misled us. Test each one apart.": (
            lambda tables: chi_square_test(tables.sum(axis=0))
        ),
        "Each table brings its own free cells, so the degrees of freedom add up too.": (
            lambda tables: _with_tail(_summed(tables)[0], chi_square_test(tables[0])[1])
        ),
        "One degree of freedom for each table is right for 2 × 2 tables only.": (
            lambda tables: _with_tail(_summed(tables)[0], len(tables))
        ),
        "That has Yates's correction, which SciPy applies unless told not to.": (
            lambda tables: _with_tail(*_summed(tables, yates=True))
        ),
        "That is the chance of a smaller statistic. The p-value is the upper tail.": (
            lambda tables: (*_summed(tables), 1 - _with_tail(*_summed(tables))[2])
        ),
        "Right on paper, but 1 − cdf rounds a far tail to 0. Ask for the tail directly.": (
            lambda tables: (*_summed(tables), 1 - (1 - _with_tail(*_summed(tables))[2]))
        ),
    },
    explanation="Independent sums of squared z scores add up to one longer sum. Berkeley's six "
    "departments give 19.94 on 6 degrees of freedom, and $p = 0.0028$. Without department A they "
    "give 2.69 on 5, and $p = 0.75$.",
)
def within_groups(tables: Array) -> tuple[float, int, float]:
    statistics, dofs, _ = zip(*(chi_square_test(table) for table in tables), strict=True)
    return sum(statistics), sum(dofs), float(chi_square_tail(sum(statistics), sum(dofs)))


def _squares(first: Array, second: Array, share: Array) -> Array:
    sizes = first.sum(axis=1), second.sum(axis=1)
    gaps = first[:, 1] / sizes[0] - second[:, 1] / sizes[1]
    return np.asarray(gaps**2 / (share * (1 - share) * (1 / sizes[0] + 1 / sizes[1])))


def _share(table: Array) -> Array:
    return np.asarray(table[:, 1].sum() / table.sum())


@function(
    "11.split_into_squares",
    cases=[
        {"table": np.array([[18, 12], [2, 8], [25, 5]])},
        {"table": np.array([[7, 13], [30, 10]])},
        {"table": np.array([[40, 9], [11, 0], [16, 21], [5, 14], [33, 8]])},
    ],
    hints=[
        "Keep a running row: the sum of the rows merged so far. Compare the next row with it.",
        r"Each square is the last term of equation (4). Its $\hat\phi$ is the whole table's.",
    ],
    mistakes={
        "You compared each row with the one above it. Compare it with all those above, merged.": (
            lambda t: _squares(t[:-1], t[1:], _share(t))
        ),
        "Each square takes its variance from the share in the whole table, not just the rows "
        "being merged.": lambda t: _squares(
            t.cumsum(0)[:-1], t[1:], t.cumsum(0)[1:, 1] / t.cumsum(0)[1:].sum(1)
        ),
        "Those are the sizes of the z scores. Square them.": lambda t: split_into_squares(t) ** 0.5,
    },
    explanation="For the Titanic the three squares are 30.79, 112.43 and 47.18, which add up to "
    "190.40. Another order of merging gives other squares with the same sum.",
)
def split_into_squares(table: Array) -> Array:
    share = table[:, 1].sum() / table.sum()
    merged, squares = table[0], []
    for row in table[1:]:
        gap = row[1] / row.sum() - merged[1] / merged.sum()
        squares.append(gap**2 / (share * (1 - share) * (1 / merged.sum() + 1 / row.sum())))
        merged = merged + row
    return np.array(squares)
