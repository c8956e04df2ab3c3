"""The labs of lesson 14."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import best_line, cost, design_matrix
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider
from course_utils.plots.regression import CLAIMS, line, scatter_with_room

Gradient = Callable[[Array, Array, Array], Array]
Descent = Callable[..., tuple[Array, str]]


def descent_path(x: Array, y: Array, cost_gradient: Gradient, gradient_descent: Descent) -> Lab:
    """Click a start, choose α, and play the descent on contours, surface and cost curve."""
    X, best, steps = design_matrix(x), best_line(x, y), 40
    land = _landscape(X, y, best, 2.4 * y.std())
    lab = Lab(
        "The path of gradient descent on the contours and on the surface of the cost, "
        "beside the cost at each step.",
        figsize=(9.4, 3.6),
        alpha=slider("learning rate α", 0.05, 2.4, 0.6, step=0.05),
        step=player("step", steps, value=steps),
        start=best + np.ptp(land.first) * np.array([-0.3, -0.42]),
    )
    panels = lab.figure.add_gridspec(1, 3, width_ratios=(1, 1.2, 0.8))
    flat, solid = lab.figure.add_subplot(panels[0]), lab.axes3d(panels[1], turn=-50, tilt=35)
    curve = lab.figure.add_subplot(panels[2])
    _equal_contours(flat, land, best)
    land.surface(solid, "")
    solid.set(zticks=[], title="cost J")
    least = cost(X, y, best)
    _cost_axes(curve, "step", steps, least, 3 * land.height.max())

    @lab.draw
    def draw(alpha: float, step: int, start: Array) -> str:
        path, _ = gradient_descent(partial(cost_gradient, X, y), start, alpha, steps)
        path = path[: step + 1]
        costs = _costs(X, y, path)
        dotted: dict[str, Any] = {"color": plots.MODEL, "marker": "o", "ms": 3, "lw": 1.2}
        flat.plot(*path.T, **dotted)
        solid.plot(*path.T, costs, axlim_clip=True, **dotted)
        curve.plot(costs, "o-", color=plots.ERROR, ms=3, lw=1.2)
        plots.handle(flat, *start)
        readout = (
            f"Step {len(path) - 1}: θ = ({path[-1, 0]:.4g}, {path[-1, 1]:.4g}) and "
            f"J = {costs[-1]:,.6g}. The least possible is {least:,.1f}."
        )
        if len(costs) > 1 and costs[-1] > costs[-2] * (1 + 1e-9):
            readout += "\nDiverging: each step crosses the valley and lands higher than it left."
        elif len(path) > 2 and (path[2] - path[1]) @ (path[1] - path[0]) < 0:
            readout += "\nZigzagging: the second step turns back on the first, but the cost falls."
        return readout

    lab.on_drag(flat)(lambda drag: lab.set(start=np.array([drag.x, drag.y])))
    return lab


def scaling(x: Array, y: Array, cost_gradient: Gradient, gradient_descent: Descent) -> Lab:
    """The same fit, from the same line, with the feature measured in three ways."""
    steps = 60
    units = {"as given": (0, 1), "in hundreds": (0, 100), "standardised": (x.mean(), x.std())}
    lab = Lab(
        "Left: descent on the contours of the cost. Right: the line that it has reached.",
        figsize=(9, 3.9),
        unit=choice("claims", list(units)),
        share=slider("α as a share of 2/λmax", 0.05, 0.95, 0.5, step=0.05),
        beta=slider("momentum β", 0.0, 0.95, 0.0, step=0.05),
        step=player("step", steps, value=steps),
    )
    flat, fit = lab.figure.subplots(1, 2)
    scatter_with_room(fit, x, y, CLAIMS)
    line(fit, best_line(x, y), color=plots.BEST, ls="--", label="the best line")

    def feature(unit: str) -> Array:
        centre, spread = units[unit]
        return np.asarray((x - centre) / spread)

    @lru_cache
    def landscape(unit: str) -> plots.Landscape:
        return _landscape(design_matrix(feature(unit)), y, best_line(feature(unit), y), 3 * y.std())

    @lab.backdrop
    def contours(unit: str) -> None:
        _equal_contours(flat, landscape(unit), best_line(feature(unit), y))

    @lab.draw
    def draw(unit: str, share: float, beta: float, step: int) -> str:
        X = design_matrix(feature(unit))
        low, high = np.linalg.eigvalsh(X.T @ X / len(y))
        alpha, level_line = share * 2 / high, np.array([2.5 * y.std(), 0])
        path, _ = gradient_descent(partial(cost_gradient, X, y), level_line, alpha, steps, beta)
        path = path[: step + 1]
        flat.plot(*path.T, "o-", color=plots.MODEL, ms=3, lw=1.2)
        centre, spread = units[unit]
        slope = path[-1, 1] / spread
        line(fit, np.array([path[-1, 0] - slope * centre, slope]), label="the line so far")
        excess = cost(X, y, path[-1]) / cost(X, y, best_line(X[:, 1], y)) - 1
        return (
            f"Curvatures {low:.3g} and {high:.4g}, so κ = {high / low:,.1f}; α = {alpha:.3g}.\n"
            f"At step {len(path) - 1} the cost is {max(excess, 0):,.2%} above its minimum."
        )

    return lab


def race(x: Array, y: Array, cost_gradient: Gradient, stochastic_descent: Descent) -> Lab:
    """Batch, mini-batch and stochastic descent, given the same number of examples to read."""
    X, best, m, epochs = design_matrix(x), best_line(x, y), len(y), 6
    land = _landscape(X, y, best, 1.3 * y.std())
    start = best - np.ptp(land.first) * np.array([0.44, 0.3])
    sizes = {"batch": m, "mini-batch": max(m // 6, 1), "stochastic": 1}
    lab = Lab(
        "Three paths on the contours of the cost, beside the cost of each against examples read.",
        figsize=(9, 4),
        alpha=log_slider("learning rate α", 0.001, 1, 10**-1.5, per_decade=10),
        decay=slider("decay", 0.0, 5.0, 0.0, step=0.25),
        read=player("examples read", epochs * m, value=epochs * m, per_second=30),
        seed=0,
    )
    flat, curve = lab.figure.subplots(1, 2)
    _equal_contours(flat, land, best)
    _cost_axes(curve, "examples read", epochs * m, cost(X, y, best), 2 * land.height.max())

    @lru_cache(maxsize=len(sizes))
    def run(size: int, alpha: float, decay: float, seed: int) -> Array:
        return stochastic_descent(cost_gradient, X, y, start, alpha, epochs, size, decay, seed)[0]

    @lab.draw
    def draw(alpha: float, decay: float, read: int, seed: int) -> str:
        standings = []
        for (name, size), colour, marker in zip(
            sizes.items(), plots.GROUPS, plots.MARKERS, strict=True
        ):
            path = run(size, alpha, decay, seed)
            batches = np.diff([*range(0, m, size), m])
            spent = np.cumsum([0, *np.tile(batches, epochs)])[: len(path)]
            path, spent = path[: np.sum(spent <= read)], spent[spent <= read]
            costs = _costs(X, y, path)
            style = {
                "color": colour,
                "marker": marker,
                "markevery": [-1],
                "ms": 7,
                "zorder": 2 + size,
            }
            flat.plot(*path.T, lw=1.4, label=f"{name} ({size} at a time)", **style)
            curve.plot(spent, costs, lw=1.4, **style)
            standings.append(f"{name} {costs[-1]:,.5g} after {len(path) - 1} steps")
        return f"With {read} examples read, the cost is: {'; '.join(standings)}."

    lab.seed_button("Shuffle again")

    return lab


def local_minima(
    x: Array,
    y: Array,
    wave_cost: Callable[[Array], float],
    wave_gradient: Callable[[Array], Array],
    gradient_descent: Descent,
) -> Lab:
    """Fit the frequency of sin(θx) from a start of the reader's choosing."""
    steps, frequencies = 80, np.linspace(-0.5, 6.8, 366)
    lab = Lab(
        "Left: noisy readings of a wave, and the current fit. "
        "Right: the cost of each frequency, with several dips, and the path of descent.",
        figsize=(9, 3.5),
        start=slider("start", 0.0, 6.0, 3.75, step=0.05),
        step=player("step", steps, value=steps, per_second=25),
    )
    fit, curve = lab.figure.subplots(1, 2)
    plots.points(fit, x, y)
    fit.set(xlabel="time x (seconds)", ylabel="reading y")
    heights = np.array([wave_cost(np.array([theta])) for theta in frequencies])
    curve.plot(frequencies, heights, color=plots.ERROR, lw=1.5)
    plots.optimum(curve, frequencies[heights.argmin()], heights.min())
    curve.set(xlabel="frequency θ (radians per second)", ylabel="cost J", ylim=(0, None))
    times = np.linspace(x.min(), x.max(), 200)

    @lab.draw
    def draw(start: float, step: int) -> str:
        path = gradient_descent(wave_gradient, [start], 0.1, steps)[0][: step + 1]
        costs = [wave_cost(theta) for theta in path]
        curve.plot(path[:, 0], costs, "o-", color=plots.MODEL, ms=4, lw=1)
        plots.handle(curve, start, costs[0])
        fit.plot(times, np.sin(path[-1, 0] * times), color=plots.MODEL)
        return (
            f"From θ = {start:.2f}, step {len(path) - 1} is at θ = {path[-1, 0]:.2f}, with "
            f"J = {costs[-1]:.3f}. The lowest cost on the curve is {heights.min():.3f}."
        )

    @lab.on_drag(curve)
    def choose_start(drag: Drag) -> None:
        lab.set(start=drag.x)

    return lab


def _landscape(X: Array, y: Array, best: Array, reach: float) -> plots.Landscape:
    first, second = ((centre - reach, centre + reach) for centre in best)
    return plots.Landscape.of(partial(cost, X, y), first, second)


def _equal_contours(ax: Axes, land: plots.Landscape, best: Array) -> None:
    """With one scale on both axes, steps are seen to cross contours at right angles."""
    land.contours(ax)
    plots.optimum(ax, *best)
    ax.set_aspect("equal")


def _cost_axes(ax: Axes, label: str, last: int, least: float, highest: float) -> None:
    ax.axhline(least, color=plots.BEST, ls="--", lw=1)
    ax.set(
        xlabel=label,
        xlim=(0, 1.03 * last),
        ylabel="cost J",
        yscale="log",
        ylim=(0.7 * least, highest),
    )


def _costs(X: Array, y: Array, path: Array) -> Array:
    return np.array([cost(X, y, theta) for theta in path])
