"""Each model's `fit` and `predict` beside scikit-learn's, on data drawn afresh at every run."""

import pkgutil
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from statistics import geometric_mean

import numpy as np

from tools.benchmark import contests
from tools.benchmark.timing import in_turns

COLUMNS = (
    "Model",
    *(f"{step}, {m:,} rows" for m in contests.SIZES for step in ("Fit", "Predict")),
    "Worst score, less theirs",
)


def rows(only: str) -> Iterator[tuple[str, ...]]:
    columns: list[list[float]] = [[] for _ in COLUMNS[1:-1]]
    for module in pkgutil.iter_modules(contests.__path__):
        for contest in import_module(f"{contests.__name__}.{module.name}").CONTESTS:
            if only in contest.name:
                results = [_race(contest, m) for m in contest.sizes]
                ratios = [ratio for result in results for ratio in result[:2]]
                for column, ratio in zip(columns, ratios, strict=False):
                    column.append(ratio)
                cells = [f"{ratio:.2f}" for ratio in ratios] + [""] * (len(columns) - len(ratios))
                yield contest.name, *cells, f"{min(result[2] for result in results):+z.4f}"
    means = (f"**{geometric_mean(column):.2f}**" if column else "" for column in columns)
    yield "**Geometric mean**", *means, ""


def _race(contest: contests.Contest, m: int) -> tuple[float, float, float]:
    """Our time over theirs to fit and to predict, and our lead in score on m unseen rows."""
    X, y = contest.data(np.random.default_rng(), 2 * m)
    models = contest.ours(), contest.theirs()
    fits = in_turns([partial(model.fit, X[:m], y[:m]) for model in models])
    predictions = in_turns([partial(model.predict, X[m:]) for model in models])
    ours, theirs = (model.score(X[m:], y[m:]) for model in models)
    return fits[0] / fits[1], predictions[0] / predictions[1], ours - theirs
