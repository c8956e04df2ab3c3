"""Both event models against scikit-learn's, on sparse word counts."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn import naive_bayes

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.naive_bayes import Counts
from course_utils.models.naive_bayes import BernoulliNB, MultinomialNB
from tools.benchmark.contests import Contest


def messages(rng: np.random.Generator, m: int) -> tuple[Counts, Array]:
    """Twenty words each, from two Zipf-like distributions, over a vocabulary that grows with m."""
    length, n = 20, int(50 * np.sqrt(m))
    y, words = rng.integers(2, size=m), np.zeros((m, length), dtype=int)
    for k in range(2):
        weights = rng.lognormal(sigma=0.4, size=n) / np.arange(1, n + 1)
        words[y == k] = rng.choice(n, size=(np.sum(y == k), length), p=weights / weights.sum())
    rows = np.repeat(np.arange(m), length)
    return csr_matrix((np.ones_like(rows), (rows, words.ravel())), shape=(m, n)), y


CONTESTS = [
    Contest("BernoulliNB", BernoulliNB, naive_bayes.BernoulliNB, messages),
    Contest("MultinomialNB", MultinomialNB, naive_bayes.MultinomialNB, messages),
]
