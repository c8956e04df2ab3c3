"""Pearson's and Spearman's correlations, with a test and an interval."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from course_utils.algorithms.arrays import Array, as_examples
from course_utils.algorithms.sampling import as_sample, require_level
from course_utils.algorithms.significance import t_p_value


def as_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Two samples of one length, each of which varies."""
    x, y = as_sample(x, "x"), as_sample(y, "y")
    if len(x) != len(y):
        raise ValueError(f"x has {len(x)} values but y has {len(y)}: they must come in pairs.")
    _require_spread(x, "x")
    _require_spread(y, "y")
    return x, y


def require_correlation(r: float, m: int, least: int) -> None:
    """That r could be the correlation of m pairs, and that m is large enough."""
    if not -1 <= r <= 1:
        raise ValueError(f"r must be a correlation, between -1 and 1, not {r}.")
    if not (m >= least and float(m).is_integer()):
        raise ValueError(f"m must be a whole number of pairs, at least {least}, not {m}.")


def direction(values: Array) -> Array:
    """The deviations from the mean, scaled to length 1. A matrix is taken row by row."""
    shifted = values - values[..., :1]  # Sheds a large offset before it can blur the mean.
    deviations = shifted - shifted.mean(axis=-1, keepdims=True)
    deviations /= np.abs(deviations).max(axis=-1, keepdims=True)  # So no square overflows.
    unit: Array = deviations / np.linalg.norm(deviations, axis=-1, keepdims=True)
    return unit


def careful_dot(u: Array, v: Array) -> float:
    """u @ v for vectors of length 1, right to the last digit near ±1 and never beyond."""
    r = u @ v
    if abs(r) > 0.9:  # |u ∓ v|² = 2 ∓ 2r gives the same number, from a small gap that rounds well.
        gap = u - np.sign(r) * v
        r = np.sign(r) * (1 - gap @ gap / 2)
    return float(r)


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r: the cosine of the angle between the two vectors of deviations."""
    x, y = as_pairs(x, y)
    u, v = direction(x), direction(y)
    return careful_dot(u, v)


def line_residuals(x: ArrayLike, y: ArrayLike) -> Array:
    """Prediction minus target, for the straight line that predicts y best from x."""
    x, y = as_pairs(x, y)
    u, v, b = direction(x), direction(y), y - y.mean()
    length = v @ b  # That of b, since v points along it.
    residuals: Array = length * (pearson(x, y) * u - v)
    return residuals


def ranks(values: ArrayLike) -> Array:
    """1 for the smallest value and m for the largest. Equal values share the mean of theirs."""
    values = as_sample(values, "values", least=1)
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    last = np.cumsum(sizes)
    first = last - sizes + 1
    shared: Array = (first + last) / 2
    return shared[group]


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    """Spearman's correlation: Pearson's, of the ranks."""
    x, y = as_pairs(x, y)
    return pearson(ranks(x), ranks(y))


def correlation_test(r: float, m: int) -> tuple[float, float]:
    """The t score and two-sided p-value of a correlation r among m pairs, if none is real."""
    require_correlation(r, m, least=3)
    if abs(r) == 1:
        return r * np.inf, 0.0
    t = float(r * np.sqrt((m - 2) / ((1 - r) * (1 + r))))
    return t, float(t_p_value(t, m - 2))


def correlation_interval(r: float, m: int, level: float = 0.95) -> tuple[float, float]:
    """Fisher's confidence interval for the correlation of a Gaussian population."""
    require_correlation(r, m, least=4)
    require_level(level)
    if abs(r) == 1:
        return r, r
    z = np.arctanh(r)
    reach = stats.norm.isf((1 - level) / 2) / np.sqrt(m - 3)  # 1.96 standard errors, for 95%.
    return float(np.tanh(z - reach)), float(np.tanh(z + reach))


def feature_correlations(X: ArrayLike, y: ArrayLike) -> Array:
    """Pearson's r between each column of X and the target."""
    X, y = as_examples(X, as_sample(y, "y"))
    _require_spread(y, "y")
    for j, column in enumerate(X.T):
        _require_spread(column, f"Column {j} of X")
    correlations: Array = np.clip(direction(X.T) @ direction(y), -1, 1)
    return correlations


def _require_spread(values: Array, name: str) -> None:
    low, high = float(values.min()), float(values.max())
    if low == high:
        raise ValueError(f"{name} has zero variance (every value is {low:g}), so no correlation.")
    if max(-low, high) > np.finfo(float).max / (2 * len(values)):
        raise ValueError(f"{name} has values too large to add up. Use a larger unit.")
