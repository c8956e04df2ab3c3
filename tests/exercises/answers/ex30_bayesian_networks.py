import numpy as np

from course_utils.algorithms.d_separation import d_separated
from course_utils.algorithms.factors import Factor, infer
from course_utils.graphs import BayesianNetwork

PARENTS = {"A": "", "B": "", "C": "AB", "D": "C", "E": "B"}
CLAIMS = {"a": "AE", "b": "ABD", "c": "AEC", "d": "AEBD", "e": "DE"}

garden = BayesianNetwork()
garden.add("rain", 0.2)
garden.add("sprinkler", 0.5)
garden.add(
    "wet",
    {("yes", "yes"): 1, ("yes", "no"): 0.8, ("no", "yes"): 0.6, ("no", "no"): 0},
    ["rain", "sprinkler"],
)


def chain(prior, step, n, last):
    states = range(len(prior))
    factors = [Factor.from_table({str(j): states, str(j + 1): states}, step) for j in range(1, n)]
    factors.append(Factor.from_table({"1": states}, prior))
    return infer(factors, "1", {str(n): last}).posterior.table


def weighted(causes, table, seen):
    totals = [list(causes).count(x) * row[seen] for x, row in enumerate(table)]
    return [total / sum(totals) for total in totals]


def padded_at_the_end(causes, table, seen):
    drawn = [share for share in weighted(causes, table, seen) if share > 0]
    return drawn + [0] * (len(table) - len(drawn))


RIGHT = {
    "30.count_parameters": sum(np.ones(s)[..., 1:].size for s in [3, 2, (3, 2, 4), 2, (4, 2, 2)]),
    "30.separated": "".join(
        letter for letter, (x, y, *z) in CLAIMS.items() if d_separated(PARENTS, x, y, z)
    ),
    "30.by_hand": garden.probability({"rain": "yes"}, {"wet": "yes"}),
    "30.chain": chain,
    "30.weighting": weighted,
    "30.learn_a_row": (2 + 1) / (10 + 3),
}
WRONG = {
    "30.count_parameters": 13,
    "30.separated": "a",
    "30.by_hand": 0.2,
    "30.chain": lambda prior, step, n, last: prior,
    "30.weighting": padded_at_the_end,
    "30.learn_a_row": 0.03,
}
