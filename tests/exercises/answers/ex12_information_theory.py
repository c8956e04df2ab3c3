import numpy as np
from scipy.special import xlogy
from scipy.stats import entropy


def bits(counts):
    return entropy(np.ravel(counts), base=2)


def from_four_entropies(counts):
    return bits(counts.sum(2)) + bits(counts.sum(1)) - bits(counts) - bits(counts.sum((1, 2)))


def two_values_of_x(counts):
    left = sum(row.sum() * bits(row) for table in counts for row in table[:2] if row.any())
    return bits(counts.sum(1)) - bits(counts.sum((1, 2))) - left / counts.sum()


p, q = [4, 4, 0], [2, 1, 5]
RIGHT = {
    "12.entropy_by_hand": bits([2, 2, 2, 1, 1, 0]),
    "12.both_conditionals": (bits([1] * 4) - bits([2, 1, 1]), bits([1] * 4) - bits([2, 2])),
    "12.both_divergences": [entropy(p, q, base=2), entropy(q, p, base=2)],
    "12.mean_loss": lambda y, phi: -np.mean(xlogy(y, phi) + xlogy(1 - y, 1 - phi)) / np.log(2),
    "12.zero_information": "D and B",
    "12.enough_examples": 2600,
    "12.information_given": from_four_entropies,
}
WRONG = {
    "12.entropy_by_hand": 2,
    "12.both_conditionals": [0.5, 0.5],
    "12.both_divergences": [1.5, 0],
    "12.mean_loss": lambda y, phi: np.mean((y - phi) ** 2),
    "12.zero_information": "b",
    "12.enough_examples": 250,
    "12.information_given": two_values_of_x,
}
