from math import comb

import numpy as np

from course_utils.algorithms.least_squares import best_line


def needed(sizes, errors, target):
    floor, slope = best_line(1 / sizes, errors)
    return slope / (target - floor)


def with_clipped_floor(sizes, errors, target):
    floor, slope = best_line(1 / sizes, errors)
    return slope / (target - max(floor, 0))


def by_subsets(errors):
    k, shares = errors.ndim, []
    for part in range(k):
        off, on = np.moveaxis(errors, part, 0)
        falls = off - on
        shares.append(sum(falls[s] / comb(k - 1, sum(s)) for s in np.ndindex(falls.shape)) / k)
    return shares


RIGHT = {
    "29.more_data": 8 * (1 + 10 / 200),
    "29.remedies": "DB",
    "29.examples_needed": needed,
    "29.whose_fault": "da",
    "29.ceilings": np.diff([80, 81, 92, 95, 100]),
    "29.fair_shares": by_subsets,
}
WRONG = {
    "29.more_data": 9,
    "29.remedies": "b",
    "29.examples_needed": with_clipped_floor,
    "29.whose_fault": "a",
    "29.ceilings": [1, 11, 5, 3],
    "29.fair_shares": lambda errors: np.full(errors.ndim, np.ptp(errors) / errors.ndim),
}
