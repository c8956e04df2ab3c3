from itertools import product

import numpy as np

from course_utils.algorithms.probability import posterior

HIGH = [roll for roll in product(range(1, 7), repeat=2) if sum(roll) >= 9]


def by_loops(p_x, y_given_x, z_given_x):
    return [
        [p * q * z_row for q in y_row]
        for p, y_row, z_row in zip(p_x, y_given_x, z_given_x, strict=True)
    ]


RIGHT = {
    "06.six_given_high": np.mean([6 in roll for roll in HIGH]),
    "06.build_joint": by_loops,
    "06.count_parameters": (np.empty((3, 4, 4, 4, 4, 4)).size - 1, 47),
    "06.name_the_parts": "D, B",
    "06.two_tests": round(posterior(posterior([0.8, 0.2], [0.1, 0.8]), [0.7, 0.1])[1], 3),
    "06.change_prior": lambda rows, old, new: [posterior(new, row / old) for row in rows],
    "06.share_the_risk": 0.05 / 200,
}
WRONG = {
    "06.six_given_high": 1 / 6,
    "06.build_joint": lambda p, a, b: np.einsum("x,xy,xz->xyz", p, a, b).round(3),
    "06.count_parameters": [59, 47],
    "06.name_the_parts": "b",
    "06.two_tests": 0.2,
    "06.change_prior": lambda rows, old, new: rows + new - old,
    "06.share_the_risk": 0.05 / 100,
}
