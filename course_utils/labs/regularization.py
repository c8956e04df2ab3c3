"""The labs of lesson 26."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.optimize import brentq, isotonic_regression

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.descent import standardize
from course_utils.algorithms.glm import fit_glm
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.logistic import bernoulli_terms
from course_utils.labs import Lab, choice, log_slider, player, slider
from course_utils.plots import classes
from course_utils.plots.lettering import lettering

Fit = Callable[[Array, Array, float], Array]
Sweep = Callable[[Array, Array, Array, float, list[int]], Array]
Examples = tuple[Array, Array]

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def balls(ridge: Fit, lasso: Fit) -> Lab:
    """The best weights within a budget, measured by the L2 norm and by the L1 norm."""
    lab = Lab(
        "Contours of the squared error touching a disc on the left and a diamond on the right.",
        figsize=(8.4, 4.3),
        budget=slider("budget t", 0.2, 3.0, 1.5, step=0.05),
        correlation=slider("correlation", -0.9, 0.9, 0.3, step=0.05),
        best=np.array([[2.0, 1.6]]),
    )
    panels = lab.figure.subplots(1, 2)
    for ax, title in zip(panels, ("ridge: ‖w‖₂ ≤ t", "lasso: ‖w‖₁ ≤ t"), strict=True):
        _weight_plane(ax, -3.2, 3.2)
        ax.set_title(title)
        lab.drag_points(ax, "best")

    @lab.draw
    def draw(budget: float, correlation: float, best: Array) -> str:
        X, y = _two_features(correlation, best[0])
        lines = []
        for ax, name, fit, order in zip(
            panels, ("Ridge", "Lasso"), (ridge, lasso), (2, 1), strict=True
        ):
            penalty = _penalty_for_budget(fit, X, y, order, budget)
            w = fit(X, y, penalty)
            ball = budget * _CIRCLE / np.linalg.norm(_CIRCLE, order, axis=1, keepdims=True)
            ax.fill(*ball.T, color=plots.MODEL, alpha=0.2)
            _ellipses(ax, X, best[0], np.arange(0.5, 3, 0.5), plots.GUIDE, 0.6)
            _ellipses(ax, X, best[0], [np.linalg.norm(X @ w - y)], plots.ERROR, 1.6)
            plots.points(ax, *w, color=plots.MODEL, ms=8, zorder=10, label="best within budget")
            plots.handle(ax, *best[0], color=plots.BEST, label="least squares")
            lines.append(f"{name}: w = {_pair(w)}, the fit at λ = {penalty:.3f}.")
        return "\n".join(lines)

    return lab


def coordinate_steps(sweep: Sweep, lasso: Fit) -> Lab:
    """Plain coordinate descent, one weight at a time, on the contours of the lasso's cost."""
    best, steps = np.array([2.0, 1.0]), 150
    lab = Lab(
        "A staircase of steps on the contours of the lasso's cost, beside each weight by step.",
        figsize=(8.6, 4),
        correlation=slider("correlation", 0.0, 0.95, 0.5, step=0.05),
        penalty=slider("penalty λ", 0.0, 3.2, 0.5, step=0.1),
        step=player("step", steps, value=steps, per_second=4),
    )
    plane, history = lab.figure.subplots(1, 2)
    _weight_plane(plane, -1.2, 3.2)
    history.set(xlim=(0, 40), ylim=(-1.2, 3.2), xlabel="step (the first 40)", ylabel="weight")
    grid = classes.Grid.over(plane, samples=89)  # Its lines fall on the creases along the axes.

    @lru_cache(maxsize=1)
    def descend(correlation: float, penalty: float) -> tuple[Array, Array]:
        X, y = _two_features(correlation, best)
        path, goal = [np.array([-0.8, 2.8])], lasso(X, y, penalty)
        while len(path) <= steps and not _has_arrived(path[-1], goal):
            path.append(sweep(X, y, path[-1], penalty, [(len(path) - 1) % 2]))
        return np.array(path), goal

    @lab.draw
    def draw(correlation: float, penalty: float, step: int) -> str:
        X, y = _two_features(correlation, best)
        whole, goal = descend(correlation, penalty)
        path = whole[: step + 1]
        costs = ((grid.points @ X.T - y) ** 2).sum(axis=1) / 2 + penalty * abs(grid.points).sum(1)
        levels = costs.min() + 0.06 * np.arange(1, 10) ** 2
        grid.curves(costs, levels.tolist(), color=plots.GUIDE, lw=0.7)
        plane.plot(*path.T, "o-", color=plots.MODEL, ms=3, lw=1.3)
        plots.optimum(plane, *goal)
        for j, name in enumerate(("w₁", "w₂")):
            history.plot(
                path[:, j], color=plots.GROUPS[j], marker=plots.MARKERS[j], ms=3, label=name
            )
        verdict = "Within 0.01 of" if _has_arrived(path[-1], goal) else "Still short of"
        return f"Step {len(path) - 1}: w = {_pair(path[-1])}. {verdict} the minimum, {_pair(goal)}."

    return lab


def paths(train: Examples, valid: Examples, names: Sequence[str], ridge: Fit, lasso: Fit) -> Lab:
    """Every weight against λ, beside the errors. The examples are centred by the training means."""
    penalties, fits = np.geomspace(0.01, 10_000, 121), {"ridge": ridge, "lasso": lasso}
    lab = Lab(
        "Left: the named path of each weight, up to the chosen penalty. Middle: the weights at "
        "that penalty. Right: training and validation error so far.",
        figsize=(9.4, 4),
        method=choice("method", list(fits)),
        penalty=log_slider("penalty λ", 0.01, 10_000, 10**-0.5, per_decade=10),
    )
    trails, bars, errors = lab.figure.subplots(1, 3, width_ratios=(1.6, 0.8, 1))
    weights = {name: np.array([fit(*train, p) for p in penalties]) for name, fit in fits.items()}
    misses = {name: (_rmse(*train, W), _rmse(*valid, W)) for name, W in weights.items()}
    reach, rows = 1.1 * max(abs(W).max() for W in weights.values()), np.arange(len(names))
    every_miss = np.array(list(misses.values()))
    for ax in (trails, errors):
        ax.set(xscale="log", xlim=penalties[[0, -1]], xlabel="penalty λ")
        ax.set_xticks([0.1, 10, 1000], ["0.1", "10", "1,000"])
    trails.set(ylim=(-reach, reach), ylabel="weight (points per standard deviation)")
    trails.set_xlim(left=penalties[0] / 25)  # Room for the names.
    errors.set(ylim=(0.95 * every_miss.min(), 1.03 * every_miss.max()), ylabel="RMSE (points)")
    bars.set(xlim=(-reach, reach), ylim=(len(names) - 0.5, -0.5), xlabel="weight")
    bars.set_yticks(rows, names)
    bars.axvline(0, color=plots.GUIDE, lw=0.8)

    @lab.draw
    def draw(method: str, penalty: float) -> str:
        W, w = weights[method], fits[method](*train, penalty)
        shown = _up_to(penalties, penalty)
        curves = [np.column_stack([penalties[shown], column]) for column in W[shown].T]
        trails.add_collection(LineCollection(curves, colors=plots.MODEL, lw=1), autolim=False)
        _name_paths(trails, penalties[0], W[0], names, gap=reach / 11)
        bars.hlines(rows, 0, w, color=plots.MODEL, lw=3)
        plots.points(bars, w[w != 0], rows[w != 0], color=plots.MODEL, ms=6)
        _error_curves(errors, penalties[shown], *(miss[shown] for miss in misses[method]))
        for ax in (trails, errors):
            ax.axvline(penalty, color=plots.GUIDE, lw=1)
        return (
            f"λ = {penalty:,.5g} leaves {np.count_nonzero(w)} of {len(w)} weights in use. "
            f"RMSE: training {_rmse(*train, w):.1f}, validation {_rmse(*valid, w):.1f}."
        )

    return lab


def boundary(train: Examples, valid: Examples, labels: tuple[str, str], degree: int = 5) -> Lab:
    """Penalised logistic regression on every product of two features up to a degree."""
    lab = Lab(
        "Left: two classes of patient and the fitted boundary. Right: training and validation "
        "log-loss, up to the chosen penalty.",
        figsize=(9, 4.1),
        penalty=log_slider("penalty λ", 0.0001, 1000, 0.01, per_decade=4),
    )
    plane, losses = lab.figure.subplots(1, 2)
    low, high = train[0].min(axis=0) - 0.4, train[0].max(axis=0) + 0.4
    plane.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel=labels[0], ylabel=labels[1])
    classes.scatter(plane, *train, {0: "slower progression", 1: "faster progression"})
    grid = classes.Grid.over(plane, samples=80)
    powers = [(i, total - i) for total in range(1, degree + 1) for i in range(total + 1)]

    def products(points: Array) -> Array:
        return np.column_stack([points[:, 0] ** i * points[:, 1] ** j for i, j in powers])

    _, mean, spread = standardize(products(train[0]))
    X, X_valid, X_grid = (
        design_matrix((products(points) - mean) / spread)
        for points in (train[0], valid[0], grid.points)
    )

    @lru_cache
    def fit(penalty: float) -> tuple[Array, float, float]:
        theta = fit_glm(X, train[1], bernoulli_terms, penalty=penalty)[0][-1]
        return theta, _log_loss(X @ theta, train[1]), _log_loss(X_valid @ theta, valid[1])

    penalties = np.geomspace(0.0001, 1000, 29)
    curves = np.array([fit(penalty)[1:] for penalty in penalties])
    losses.set(xscale="log", yscale="log", xlabel="penalty λ", ylabel="mean log-loss (nats)")
    losses.set(xlim=(penalties[0] / 2, 2 * penalties[-1]))
    losses.set(ylim=(0.8 * curves.min(), 1.25 * curves.max()))

    @lab.draw
    def draw(penalty: float) -> str:
        theta, training, validation = fit(penalty)
        grid.shade(X_grid @ theta)
        grid.curves(X_grid @ theta)
        shown = _up_to(penalties, penalty)
        _error_curves(losses, penalties[shown], *curves[shown].T)
        losses.axvline(penalty, color=plots.GUIDE, lw=1)
        right = np.mean((X @ theta > 0) == train[1]), np.mean((X_valid @ theta > 0) == valid[1])
        return (
            f"λ = {penalty:,.4g} and ‖w‖ = {np.linalg.norm(theta[1:]):.2f}. Training: loss "
            f"{training:.2f}, {right[0]:.0%} right. Validation: loss {validation:.2f}, "
            f"{right[1]:.0%} right."
        )

    return lab


def _two_features(correlation: float, best: Array) -> Examples:
    """Two unit columns with the given dot product, and targets that `best` fits exactly."""
    X = np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
    return X, X @ best


def _penalty_for_budget(fit: Fit, X: Array, y: Array, order: int, budget: float) -> float:
    def overspend(penalty: float) -> float:
        return float(np.linalg.norm(fit(X, y, penalty), order)) - budget

    if overspend(0.0) <= 0:
        return 0.0
    enough = np.linalg.norm(y @ X) * max(1, 1 / budget)
    return float(brentq(overspend, 0.0, enough, xtol=1e-9))


def _weight_plane(ax: Axes, low: float, high: float) -> None:
    ax.set(xlim=(low, high), ylim=(low, high), xlabel="w₁", ylabel="w₂", aspect="equal")
    ax.axhline(0, color=plots.DATA, lw=0.6)
    ax.axvline(0, color=plots.DATA, lw=0.6)


def _ellipses(
    ax: Axes, X: Array, best: Array, radii: Iterable[Any], colour: str, lw: float
) -> None:
    """Where the residuals have each given length, as one line with gaps."""
    unit = np.vstack([np.linalg.solve(X, _CIRCLE.T).T, [np.nan, np.nan]])
    ax.plot(*np.vstack([best + radius * unit for radius in radii]).T, color=colour, lw=lw)


def _name_paths(ax: Axes, start: float, heights: Array, names: Sequence[str], gap: float) -> None:
    """Each name to the left of its path, joined to it by a line, and `gap` clear of the others."""
    order, stack = np.argsort(heights), gap * np.arange(len(heights))
    # With the gaps taken out, the nearest heights that keep their order are an isotonic fit.
    places = (isotonic_regression(heights[order] - stack).x + stack)[np.argsort(order)]
    joins = [[(start / 3, place), (start, end)] for place, end in zip(places, heights, strict=True)]
    ax.add_collection(LineCollection(joins, colors=plots.GUIDE, lw=0.7), autolim=False)
    lettering(ax, [(start / 8, place) for place in places], names, size=9)


def _error_curves(ax: Axes, penalties: Array, training: Array, validation: Array) -> None:
    ax.plot(penalties, training, "o-", color=plots.MODEL, markevery=[-1], label="training")
    ax.plot(penalties, validation, "s-", color=plots.ERROR, markevery=[-1], label="validation")


def _up_to(penalties: Array, penalty: float) -> slice:
    """As far as the nearest to `penalty`, so that what comes after is the reader's to predict."""
    return slice(np.abs(np.log(penalties / penalty)).argmin() + 1)


def _pair(w: Array) -> str:
    return "({}, {})".format(*("exactly 0" if entry == 0 else f"{entry:.2f}" for entry in w))


def _has_arrived(w: Array, goal: Array) -> bool:
    return bool(np.linalg.norm(w - goal) < 0.01)


def _rmse(X: Array, y: Array, W: Array) -> Array:
    return np.asarray(np.sqrt(np.mean((W @ X.T - y) ** 2, axis=-1)))


def _log_loss(scores: Array, y: Array) -> float:
    return float(-bernoulli_terms(scores, y)[0].mean())
