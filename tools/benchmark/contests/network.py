"""Two networks with one seed, which take the same steps and so reach the same accuracy."""

import warnings
from functools import partial
from typing import Any

from sklearn import neural_network
from sklearn.exceptions import ConvergenceWarning

from course_utils.models.network import MLPClassifier
from tools.benchmark.contests import SIZES, Contest
from tools.benchmark.contests.svm import digits, shell

# Both are stopped after a set number of epochs, on purpose.
warnings.filterwarnings("ignore", ".*(levelled out|Stochastic Optimizer)", ConvergenceWarning)


def _contest(name: str, data: Any, sizes: tuple[int, ...], epochs: int) -> Contest:
    ours, theirs = (
        partial(model, max_iter=epochs, random_state=0)
        for model in (MLPClassifier, neural_network.MLPClassifier)
    )
    return Contest(name, ours, theirs, data, sizes)


CONTESTS = [
    _contest("MLPClassifier, 5 epochs", shell, SIZES, 5),
    _contest("MLPClassifier, 200 epochs", shell, (200,), 200),
    _contest("MLPClassifier, digits (3,823 rows at most), 50 epochs", digits, (200, 3823), 50),
]
