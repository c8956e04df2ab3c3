"""The labs of lesson 13."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from scipy.optimize import minimize_scalar

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import best_line, design_matrix
from course_utils.labs import Drag, Lab, slider, toggle
from course_utils.plots.regression import CLAIMS, line, scatter_with_room

Cost = Callable[[Array, Array, Array], float]


def one_slope(x: Array, y: Array, cost: Cost) -> Lab:
    """A line through the origin beside its point on the curve J(θ₁)."""
    X, best = design_matrix(x), (x @ y) / (x @ x)
    slopes = np.linspace(0, 2 * best, 81)
    lab = Lab(
        "Left: points, a line through the origin and a square on each residual. "
        "Right: the cost of each slope, a parabola.",
        figsize=(9, 3.8),
        theta1=slider("slope θ₁", slopes[0], slopes[-1], best / 2, step=best / 40),
    )
    fit, curve = lab.figure.subplots(1, 2)
    plots.points(fit, x, y, ms=7, zorder=3)
    top = 1.4 * y.max()
    fit.set(xlim=(-0.3, 1.2 * top), ylim=(-0.3, top), xlabel="x", ylabel="y", aspect="equal")
    curve.plot(slopes, [cost(X, y, np.array([0, s])) for s in slopes], color=plots.ERROR)
    curve.set(xlabel="slope θ₁", ylabel="cost J", ylim=(0, None))

    @lab.draw
    def draw(theta1: float) -> str:
        theta = np.array([0, theta1])
        height = cost(X, y, theta)
        _residual_squares(fit, x, y, X @ theta, 1)
        line(fit, theta)
        plots.handle(curve, theta1, height)
        areas = " + ".join(f"{area:.2f}" for area in (X @ theta - y) ** 2)
        return f"θ₁ = {theta1:.2f}. The squares have areas {areas}, and J = {height:.3f}."

    @lab.on_drag(curve)
    def slide(drag: Drag) -> None:
        lab.set(theta1=drag.x)

    return lab


def cost_contours(x: Array, y: Array, cost: Cost, labels: tuple[str, str] = CLAIMS) -> Lab:
    """A line and its point on the contours of J. Either can be dragged."""
    X, best = design_matrix(x), best_line(x, y)
    land = cost_landscape(x, y, cost)
    lab = _parameter_lab(
        "Left: the data, a line and a square on each residual. "
        "Right: contours of the cost over intercept and slope, with a point for that line.",
        land,
        reveal=toggle("show the best line"),
    )
    fit, contours = lab.figure.subplots(1, 2)
    scatter_with_room(fit, x, y, labels)
    land.contours(contours, numbers=True)
    contours.set_title("cost J")
    grips = x.min() + np.ptp(x) * np.array([0.33, 0.8])

    @lab.draw
    def draw(theta0: float, theta1: float, reveal: bool) -> str:
        theta = np.array([theta0, theta1])
        # The axes have different units, so a square on the screen is not square in the data.
        width_per_height = np.ptp(fit.get_xlim()) / np.ptp(fit.get_ylim()) * 0.9
        _residual_squares(fit, x, y, X @ theta, width_per_height)
        line(fit, theta)
        plots.handle(fit, grips, theta0 + theta1 * grips)
        plots.handle(contours, theta0, theta1)
        readout = _describe(theta, cost(X, y, theta))
        if reveal:
            line(fit, best, color=plots.BEST, ls="--")
            plots.optimum(contours, *best)
            readout += f"\nThe best: {_describe(best, cost(X, y, best))}"
        return readout

    @lab.on_drag(fit)
    def move_line(drag: Drag) -> None:
        heights = lab["theta0"] + lab["theta1"] * grips
        heights[drag.pick(np.column_stack([grips, heights]), anywhere=True)] = drag.y
        theta0, theta1 = best_line(grips, heights)
        lab.set(theta0=theta0, theta1=theta1)

    _drag_parameters(lab, contours)
    return lab


def cost_surface(x: Array, y: Array, cost: Cost) -> Lab:
    """The surface J(θ₀, θ₁), which turns, with the level curve through the current point."""
    X, land = design_matrix(x), cost_landscape(x, y, cost)
    lab = _parameter_lab(
        "Left: the cost as a bowl-shaped surface over intercept and slope. Right: its contours. "
        "One level curve is marked on both.",
        land,
    )
    solid, flat = lab.axes3d(1, 2, 1, turn=-35, tilt=28), lab.figure.add_subplot(1, 2, 2)
    land.surface(solid, "cost J")
    land.contours(flat, numbers=True)
    rings = [(land.level_curve(height), height) for height in land.levels[2:-1:2]]
    stacked = np.vstack([np.c_[[*ring, (np.nan,) * 2], [h] * (len(ring) + 1)] for ring, h in rings])
    solid.plot(*stacked.T, color=plots.DATA, lw=0.7)

    @lab.draw
    def draw(theta0: float, theta1: float) -> str:
        theta = np.array([theta0, theta1])
        height = cost(X, y, theta)
        ring = land.level_curve(height)
        flat.plot(*ring.T, color=plots.ERROR, label="every θ with this cost")
        solid.plot(*ring.T, height, color=plots.ERROR)
        solid.plot([theta0] * 2, [theta1] * 2, [0, height], "o-", color=plots.MODEL, markevery=[1])
        plots.handle(flat, theta0, theta1)
        return _describe(theta, height)

    _drag_parameters(lab, flat)
    return lab


def outlier(
    x: Array, y: Array, best_line: Callable[[Array, Array], Array], labels: tuple[str, str] = CLAIMS
) -> Lab:
    """Drag one extra example, and compare the best lines under squared and absolute error."""
    place = x.min() + 0.6 * np.ptp(x)
    lab = Lab(
        "The data with one extra point, and the best lines under squared and absolute error.",
        figsize=(8, 4.2),
        extra=np.array([[place, best_line(x, y) @ [1, place]]]),
    )
    ax = lab.figure.subplots()
    scatter_with_room(ax, x, y, labels)
    fits = {"squared error": best_line, "absolute error": _least_absolute_line}
    usual = {name: fit(x, y) for name, fit in fits.items()}

    @lab.draw
    def draw(extra: Array) -> str:
        all_x, all_y = np.append(x, extra[:, 0]), np.append(y, extra[:, 1])
        readout = []
        for (name, fit), colour, ls in zip(fits.items(), plots.GROUPS, ("-", "--"), strict=False):
            theta = fit(all_x, all_y)
            line(ax, theta, color=colour, ls=ls, label=f"least {name}")
            readout.append(
                f"Least {name}: intercept {theta[0]:.1f} and slope {theta[1]:.2f} "
                f"({usual[name][0]:.1f} and {usual[name][1]:.2f} without the extra point)."
            )
        plots.handle(ax, *extra.T, color=plots.DATA)
        return "\n".join(readout)

    @lab.on_drag(ax)
    def move(drag: Drag) -> None:
        lab.set(extra=np.array([[drag.x, drag.y]]))

    return lab


def cost_landscape(x: Array, y: Array, cost: Cost) -> plots.Landscape:
    """J around its minimum, over ranges with round ends."""
    X, best = design_matrix(x), best_line(x, y)
    reaches = 1.6 * y.std() * np.array([1, 1 / np.sqrt(np.mean(x**2))])
    units = 10 ** np.floor(np.log10(reaches))
    ends = np.round(np.array([best - reaches, best + reaches]) / units) * units
    return plots.Landscape.of(
        lambda theta: cost(X, y, theta),
        tuple(ends[:, 0]),
        tuple(ends[:, 1]),
        ("intercept θ₀", "slope θ₁"),
    )


def _parameter_lab(alt: str, land: plots.Landscape, **others: object) -> Lab:
    def along(label: str, values: Array, start: float) -> object:
        return slider(label, values[0], values[-1], values[0] + start * np.ptp(values))

    return Lab(
        alt,
        figsize=(9, 4),
        theta0=along(land.labels[0], land.first, 0.75),
        theta1=along(land.labels[1], land.second, 0.15),
        **others,
    )


def _drag_parameters(lab: Lab, ax: Axes) -> None:
    lab.on_drag(ax)(lambda drag: lab.set(theta0=drag.x, theta1=drag.y))


def _describe(theta: Array, height: float) -> str:
    sign = "−" if theta[1] < 0 else "+"
    return f"h(x) = {theta[0]:.2f} {sign} {abs(theta[1]):.2f} x has cost J = {height:,.1f}."


def _residual_squares(ax: Axes, x: Array, y: Array, h: Array, width_per_height: float) -> None:
    """Each square lies towards the middle of the plot, so that it stays in view."""
    far = x + np.sign(np.mean(ax.get_xlim()) - x + 1e-9) * np.abs(h - y) * width_per_height
    corners = np.array([(x, y), (x, h), (far, h), (far, y)]).transpose(2, 0, 1)
    fill, edge = (plots.ERROR, 0.3 / np.sqrt(len(x))), (plots.ERROR, 0.35)
    squares = PolyCollection(list(corners), facecolors=[fill], edgecolors=[edge], linewidths=0.7)
    ax.add_collection(squares, autolim=False)
    plots.points(ax, x, y, zorder=3)


def _least_absolute_line(x: Array, y: Array) -> Array:
    """For a given slope the best intercept is a median, which leaves one number to search for."""

    def total_miss(slope: float) -> float:
        rest = y - slope * x
        return float(np.abs(rest - np.median(rest)).sum())

    slope = minimize_scalar(total_miss).x
    return np.array([np.median(y - slope * x), slope])
