"""Least squares as a projection, and the reflections that find it."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.reflections import reflect
from course_utils.labs import Drag, Lab, slider
from course_utils.plots.lettering import lettering
from course_utils.plots.regression import line

# Where the page shows a step along the ones, along the centred feature, and out of their plane.
_VIEW = np.array([[1, 0], [0.62, 0.42], [0, 1]])


def projection(normal_equation: Callable[[Array, Array], Array]) -> Lab:
    """Three targets as three points, and as one point above the column space."""
    x, names = np.arange(3), ("first", "second", "third")
    X = design_matrix(x)
    directions = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
    to_page = directions.T @ _VIEW
    lab = Lab(
        "Left: three examples, their mean and their line. Right: the targets as one point above "
        "the plane of predictions, making a right triangle with the fit and the mean.",
        figsize=(9, 4),
        **{
            name: slider(f"{name} target", 0.0, 4.0, start, step=0.25)
            for name, start in zip(names, (0.0, 4.0, 3.0), strict=True)
        },
    )
    data, space = lab.figure.subplots(1, 2, width_ratios=(1, 2))
    data.set(xlabel="x", ylabel="y", xlim=(-0.3, 2.3), ylim=(-1, 5), xticks=x)
    space.set(xlim=(-2.3, 9.5), ylim=(-4.1, 4.1), aspect="equal")
    space.set_axis_off()
    corners = np.array([[-0.3, -3.1], [7.4, -3.1], [7.4, 3.1], [-0.3, 3.1]]) @ _VIEW[:2]
    space.fill(*corners.T, color=plots.GUIDE, alpha=0.2, lw=0, label="the column space")
    space.plot([0, 7.4], [0, 0], color=plots.GUIDE, lw=1)
    lettering(space, [(-0.1, -0.3), (8.5, 0)], ["0", "constants"], size=10)

    @lab.draw
    def draw(first: float, second: float, third: float) -> str:
        y = np.array([first, second, third])
        theta = normal_equation(X, y)
        fit, mean = X @ theta, np.full(3, y.mean())
        line(data, np.array([y.mean(), 0]), color=plots.GUIDE, ls="--")
        line(data, theta)
        data.vlines(x, y, fit, color=plots.ERROR)
        plots.handle(data, x, y, color=plots.DATA)
        _right_triangle(space, *(np.array([mean, fit, y]) @ to_page))
        total, explained, left = np.sum(np.square([y - mean, fit - mean, fit - y]), axis=1)
        if total == 0:
            return "The targets are equal. With nothing to account for, R² is not defined."
        return (
            f"Squared sides: {total:.2f} (dark) = {explained:.2f} (blue) + {left:.2f} (orange). "
            f"Blue's share is R² = {explained / total:.2f}."
        )

    lab.on_drag(data)(lambda drag: _move_target(lab, names, drag))
    return lab


def _move_target(lab: Lab, names: tuple[str, ...], drag: Drag) -> None:
    column = round(drag.trail[0, 0])
    lab.set(**{names[column]: drag.y})


def _right_triangle(ax: Axes, mean: Array, fit: Array, target: Array) -> None:
    ax.plot(*np.c_[mean, target], color=plots.DATA, label="y − ȳ")
    ax.plot(*np.c_[mean, fit], color=plots.MODEL, label="ŷ − ȳ")
    ax.plot(*np.c_[fit, target], color=plots.ERROR, label="residual")
    sides = np.array([mean - fit, target - fit])
    lengths = np.linalg.norm(sides, axis=1, keepdims=True)
    if lengths.min() > 0.3:
        along, up = 0.25 * sides / lengths
        ax.plot(*(fit + np.array([along, along + up, up])).T, color=plots.DATA, lw=0.8)
    points = np.array([mean, fit, target])
    ax.scatter(points[:, 0], points[:, 1], 30, [plots.GUIDE, plots.MODEL, plots.DATA], zorder=4)
    # Each label sits on the side of its corner that faces away from the triangle.
    right, up = np.where([fit[0] > mean[0] - 1e-9, target[1] > fit[1] - 1e-9], 1, -1)
    labels = [(-0.3 * right, -0.3 * up), (0.35 * right, -0.15 * up), (0, 0.42 * up)]
    lettering(ax, points + np.array(labels), "ȳŷy", size=13)


def mirror() -> Lab:
    """Turn a mirror until the image of a matrix is a triangle."""
    columns, colours = np.array([[3, -1], [4, 7]]), plots.GROUPS[:2]
    lab = Lab(
        "Left: two columns as arrows, a mirror, and their images in it. Right: the matrix of the "
        "columns, and the matrix of their images.",
        figsize=(8.8, 4.2),
        across=slider("v₁", -8, 8, -1),
        up=slider("v₂", -8, 8, -6),
    )
    plane, table = lab.figure.subplots(1, 2)
    ticks = range(-8, 9, 2)
    plane.set(xlim=(-9, 9), ylim=(-9, 9), xticks=ticks, yticks=ticks, aspect="equal")
    plane.set(xlabel="first entry", ylabel="second entry")
    plane.grid()
    plane.axhline(0, color=plots.GUIDE, lw=1)
    for column, colour in zip(columns.T, colours, strict=True):
        plots.arrow(plane, column, color=colour)
    names_at = 1.13 * columns.T
    lettering(plane, names_at, "ab")
    table.set(xlim=(-0.2, 5.2), ylim=(-3.6, 2))
    table.set_axis_off()
    plots.matrix(table, columns)
    plots.matrix(table, [["", ""], ["", ""]], at=(3, 0), marked=[(1, 0)])
    heads = [(0.5, 0.3), (1.5, 0.3), (3.5, 0.3), (4.5, 0.3), (2.5, -1)]
    lettering(table, heads, ["a", "b", "a′", "b′", "→"])

    @lab.draw
    def draw(across: int, up: int) -> str:
        v = np.array([across, up])
        plots.handle(plane, *v)
        if not v.any():
            return "No mirror is perpendicular to v = 0. Move v."
        images = reflect(columns, v)
        glass = np.outer([-up, across], [-14, 14])
        plane.plot(*glass, color=plots.MODEL, label="the mirror")
        plane.plot(*np.c_[(0, 0), v], color=plots.MODEL, lw=1, ls="--", label="v, at right angles")
        for column, image, colour in zip(columns.T, images.T, colours, strict=True):
            plane.plot(*np.c_[column, image], color=plots.GUIDE, lw=1, ls=":")
            plane.plot(*np.c_[(0, 0), image], color=colour, marker="o", markevery=[1])
        lettering(plane, _clear_of(names_at, 1.17 * images.T), ["a′", "b′"])
        entries = (f"{entry + 0:.2f}" for entry in images.round(2).flat)
        lettering(table, [(3.5, -0.5), (4.5, -0.5), (3.5, -1.5), (4.5, -1.5)], entries, size=13)
        first, second = np.linalg.norm(images, axis=0)
        verdict = "The yellow entry is not zero yet." if abs(images[1, 0]) > 1e-9 else "A triangle."
        return f"{verdict} Lengths: a′ {first:.2f}, b′ {second:.2f}."

    lab.on_drag(plane)(lambda drag: lab.set(across=drag.x, up=drag.y))
    return lab


def _clear_of(taken: Array, places: Array) -> Array:
    """Places for labels, each moved to the side of any label that it would cover."""
    for other in taken:
        covering = np.abs(places - other).max(axis=1, keepdims=True) < 0.9
        places = np.where(covering, other + np.array([1, 0]), places)
    return places
