"""SMO in NumPy against libsvm, which is the same method in C++."""

import numpy as np
from sklearn import svm
from sklearn.preprocessing import minmax_scale

from course_utils import load
from course_utils.algorithms.arrays import Array
from course_utils.models.svm import SVC, SVR
from tools.benchmark.contests import SIZES, Contest


def shell(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """Which points lie outside a sphere, with the border blurred."""
    X = rng.normal(size=(m, 10))
    return X, (X**2).sum(axis=1) + rng.normal(size=m) > 9.3


def waves(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    X = rng.normal(size=(m, 5))
    return X, np.sin(X).sum(axis=1) + rng.normal(scale=0.1, size=m)


def digits(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """The training writers' digits, and after them the test writers', drawn with replacement."""
    train, test = (load(f"optdigits_{part}").to_numpy() for part in ("train", "test"))
    rows = np.vstack([train[: m // 2], rng.choice(test, m // 2)])
    return minmax_scale(rows[:, :-1]), rows[:, -1]


CONTESTS = [
    Contest("SVC", SVC, svm.SVC, shell, SIZES[:2]),
    Contest("SVR", SVR, svm.SVR, waves, SIZES[:2]),
    Contest(
        "SVC, linear, digits (3,823 rows at most)",
        lambda: SVC(kernel="linear"),
        lambda: svm.SVC(kernel="linear"),
        digits,
        (200, 3823),
    ),
    Contest(
        "SVC, Gaussian, digits (3,823 rows at most)",
        lambda: SVC(C=10, gamma=0.2),
        lambda: svm.SVC(C=10, gamma=0.2),
        digits,
        (200, 3823),
    ),
]
