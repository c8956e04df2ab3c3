"""The exercises of lesson 01."""

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, value

value(
    "01.slice_by_hand",
    [[7, 9], [12, 14]],
    hints=[
        "Write out `B`. Its rows are 0 to 4, 5 to 9, 10 to 14, and 15 to 19.",
        "`1:3` is rows 1 and 2. `2::2` starts at column 2 and takes every second column.",
    ],
    mistakes={
        "A slice stops before its second number, so row 3 is left out.": [
            [7, 9],
            [12, 14],
            [17, 19],
        ],
        "Rows and columns are counted from 0.": [[1, 3], [6, 8]],
        "The entries are right, but both axes were sliced, so both remain.": [7, 9, 12, 14],
    },
    explanation="Rows 1 and 2 are 5 to 9 and 10 to 14. Columns 2 and 4 of those are kept.",
)

value(
    "01.place_in_memory",
    [17, 11],
    hints=[
        "In C order, moving down one row skips a whole row of 5 entries.",
        "In Fortran order, moving right one column skips a whole column of 4 entries.",
    ],
    mistakes={
        "Those are the two places, the other way round. C order keeps rows together.": [11, 17],
        "Places and indices both count from 0.": [18, 12],
        "A row is as long as the number of columns, and a column as the number of rows.": [14, 13],
    },
    explanation=r"The steps are $(5, 1)$ in C order, giving $3 \times 5 + 2 = 17$, and $(1, 4)$ in "
    r"Fortran order, giving $3 + 2 \times 4 = 11$.",
)

choice(
    "01.which_change_x",
    "ad",
    hints=[
        "First ask whether `part` is a view or a copy.",
        "Then ask whether the second statement writes into `part`, or only gives its name to a "
        "new array.",
    ],
    mistakes={
        "b": "The slice is a view, but part * 2 makes a new array, and = only moves the name.",
        "c": "Selecting with a mask makes a copy, so only the copy is changed.",
    },
    explanation="In (a) and (d), `part` is a view and is written into. In (b) it is a view that is "
    "never written into. In (c) it is a copy.",
)

_TABLES = [
    {"X": np.array([[1.0, 10], [3, 40], [5, 20]])},
    {"X": np.array([[2, -1, 7], [4, 5, 3], [8, 0, 4]])},
    {"X": np.array([[0.5, 9, 2, 4], [1.5, 3, 8, 1]])},
    {"X": np.array([[-7.0, 2.5, 1], [-1, -4, 8], [-3, 0, 2], [-2, 1, 5]])},
]


@function(
    "01.unit_range",
    cases=_TABLES,
    hints=[
        "You want one smallest value for each column, so the rows' axis has to go: `axis=0`.",
        "Subtract those, then divide by the largest minus the smallest. Both broadcast.",
    ],
    mistakes={
        "You used one smallest and one largest value for the whole table. Give an axis.": (
            lambda X: (X - X.min()) / np.ptp(X)
        ),
        "You scaled each row. A feature is a column, so use axis=0.": lambda X: (
            (X - X.min(axis=1, keepdims=True)) / np.ptp(X, axis=1, keepdims=True)
        ),
        "Once the smallest is subtracted, the largest is no longer X.max(axis=0).": lambda X: (
            (X - X.min(axis=0)) / X.max(axis=0)
        ),
        "The fractions were lost in an array of whole numbers.": lambda X: (
            (X - X.min(axis=0)) / np.ptp(X, axis=0)
        ).astype(X.dtype),
        "A column of negative numbers has a negative largest value. Do not start the search "
        "from 0.": lambda X: (X - X.min(axis=0)) / (X.max(axis=0, initial=0) - X.min(axis=0)),
        "The largest value is not the one furthest from 0. Leave the signs on.": lambda X: (
            (X - X.min(axis=0)) / (np.abs(X).max(axis=0) - X.min(axis=0))
        ),
    },
    explanation="Both vectors have shape `(n,)`, which lines up with the columns of `(m, n)`.",
)
def unit_range(X: Array) -> Array:
    low, high = X.min(axis=0), X.max(axis=0)
    return np.asarray((X - low) / (high - low))


@function(
    "01.row_shares",
    cases=[
        {"counts": np.array([[1, 3], [6, 2]])},
        {"counts": np.array([[1, 1, 2], [0, 5, 15]])},
        {"counts": np.array([[2.0, 1], [1, 9], [3, 4]])},
    ],
    hints=[
        "The row totals have shape `(m,)`, and broadcasting lines that up with the columns.",
        "Stand the totals up as a column of shape `(m, 1)`, with `[:, None]`.",
    ],
    mistakes={
        "Totals of shape (m,) line up with the columns, even when the table is square and no "
        "error appears. Make them a column.": lambda counts: counts / counts.sum(axis=1),
        "Your columns add up to 1. The rows should.": lambda counts: counts / counts.sum(axis=0),
        "You divided by the total of the whole table.": lambda counts: counts / counts.sum(),
        "The fractions were lost in an array of whole numbers.": lambda counts: row_shares(
            counts
        ).astype(counts.dtype),
        "Do not round the shares: rounded ones need not add up to 1.": lambda counts: row_shares(
            counts
        ).round(2),
    },
    explanation="`(m, n)` with `(m, 1)` stretches each total along its own row.",
)
def row_shares(counts: Array) -> Array:
    return np.asarray(counts / counts.sum(axis=1)[:, None])


@function(
    "01.all_distances",
    cases=[
        {"A": np.array([[0.0, 0], [3, 4]]), "B": np.array([[3.0, 0], [6, 8]])},
        {"A": np.array([[1.0, 2, 2], [0, -1, 5]]), "B": np.array([[1.0, 0, 0]])},
        {"A": np.array([[1, 2], [-4, 6], [0, 9]]), "B": np.array([[1, 2], [-2, 3]])},
    ],
    hints=[
        "Give `A` a new middle axis: `A[:, None, :]` has shape `(p, 1, n)`.",
        "Subtracting `B`, of shape `(q, n)`, gives `(p, q, n)`. Add up along the last axis.",
    ],
    mistakes={
        "Those are the squared distances. Take the root.": lambda A, B: ((A[:, None] - B) ** 2).sum(
            axis=2
        ),
        "Your table has a row for each row of B. It should have one for each row of A.": (
            lambda A, B: np.linalg.norm(B[:, None] - A, axis=2)
        ),
        "You compared each row of A with one row of B only. A new axis gives every pair.": (
            lambda A, B: np.linalg.norm(A - B, axis=1)
        ),
    },
    explanation="This is the trap of section 7 put to use: every row meets every row.",
)
def all_distances(A: Array, B: Array) -> Array:
    gaps = A[:, None, :] - B
    return np.asarray(np.sqrt((gaps**2).sum(axis=2)))
