"""Two ways to bend a fit through the motorcycle crash."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.local_regression import OutOfReachError
from course_utils.labs import Lab, log_slider, slider

Solver = Callable[[Array, Array], tuple[Array, int]]
LocalFit = Callable[[Array, Array, Array, float], Array]
CRASH = {"xlabel": "time after impact (ms)", "ylabel": "acceleration (g)"}


def polynomial(
    x: Array, y: Array, polynomial_features: Callable[[Array, int], Array], fit_linear: Solver
) -> Lab:
    """One polynomial through all of the crash."""
    lab = Lab(
        "The crash readings, and the polynomial of the chosen degree that fits them best.",
        figsize=(8, 3.8),
        degree=slider("degree", 0, 20, 1),
    )
    ax = lab.figure.subplots()
    grid = np.linspace(*_crash_axes(ax, x, y), 400)
    centred, centred_grid = ((values - x.mean()) / x.std() for values in (x, grid))

    @lab.draw
    def draw(degree: int) -> str:
        X = polynomial_features(centred, degree)
        theta, _ = fit_linear(X, y)
        curve = polynomial_features(centred_grid, degree) @ theta
        ax.plot(grid, curve, color=plots.MODEL)
        return (
            f"Root mean squared error {np.sqrt(np.mean((X @ theta - y) ** 2)):.1f} g. "
            f"At {grid[-1]:.0f} ms it predicts {curve[-1]:,.0f} g."
        )

    return lab


def bandwidth(x: Array, y: Array, local_fit: LocalFit) -> Lab:
    """The weights and the line at one query, and the curve that all such lines trace out."""
    lab = Lab(
        "The crash readings, ringed by their weights at one query, with the line fitted there "
        "and the whole locally weighted curve.",
        figsize=(8, 4),
        tau=log_slider("bandwidth τ (ms)", 0.1, 100, 10, per_decade=10),
        query=slider("query (ms)", 0.0, 62.0, 21.0, step=0.5),
    )
    ax = lab.figure.subplots()
    _crash_axes(ax, x, y)
    grid = np.arange(np.ceil(2 * x.min()), 2 * x.max()) / 2  # The query slider's own steps.

    def fit_at(query: float, tau: float) -> Array:
        try:
            return local_fit(x[:, None], y, np.array([query]), tau)
        except OutOfReachError:
            return np.full(2, np.nan)

    @lru_cache
    def curve(tau: float) -> Array:
        return np.array([fit_at(query, tau)[0] for query in grid])

    @lab.draw
    def draw(tau: float, query: float) -> str:
        weights = np.exp(-((x - query) ** 2) / (2 * tau**2))
        ax.scatter(x, y, 130 * weights, facecolors="none", edgecolors=plots.GUIDE, linewidths=0.8)
        ax.plot(grid, curve(tau), color=plots.MODEL, label="every query's prediction")
        height, slope = fit_at(query, tau)
        reach = np.array([-1, 1]) * max(2 * tau, 2)
        ax.plot(
            query + reach,
            height + slope * reach,
            "--",
            color=plots.MODEL,
            label="this query's line",
        )
        plots.handle(ax, query, np.nan_to_num(height))
        if np.isnan(height):
            return f"Too few readings lie near {query:g} ms to determine a prediction."
        return f"At {query:g} ms: {height:.1f} g. The weights add up to {weights.sum():.1f}."

    lab.on_drag(ax)(lambda drag: lab.set(query=drag.x))
    return lab


def _crash_axes(ax: Axes, x: Array, y: Array) -> tuple[float, float]:
    """Draw the readings, and return the range of times shown."""
    plots.points(ax, x, y, ms=3.5)
    ax.set(xlim=(0, np.ceil(1.07 * x.max())), ylim=(y.min() - 40, y.max() + 40), **CRASH)
    return ax.get_xlim()
