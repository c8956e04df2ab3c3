"""How many digits each solver keeps as the columns grow alike."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.regression import polynomial_features, solve_by_qr
from course_utils.algorithms.triangles import column_lengths
from course_utils.labs import Drag, Lab, slider
from course_utils.plots.lettering import lettering

_HIGHEST, _FURTHEST = 12, 20  # Beyond these, the targets are too large to be stored exactly.
_SOLVERS = ("normal_equation", "QR alone", "fit_linear")
_RAIL = -1.2


def digits(
    normal_equation: Callable[[Array, Array], Array],
    fit_linear: Callable[[Array, Array], tuple[Array, int]],
    solve_by_qr: Callable[[Array, Array], tuple[Array, Array, Array, float]] = solve_by_qr,
) -> Lab:
    """Three solvers on a polynomial whose coefficients are all 1, at examples that you place."""
    lab = Lab(
        "Left: the powers of x at the chosen examples. Right: the correct digits in each "
        "coefficient of a polynomial, for three ways of fitting it.",
        figsize=(9, 4.1),
        degree=slider("degree", 1, _HIGHEST, 4),
        start=slider("examples from", -_FURTHEST, _FURTHEST, 0),
        end=slider("to", -_FURTHEST, _FURTHEST, _FURTHEST),
    )
    shapes, scores = lab.figure.subplots(1, 2, width_ratios=(4, 5))
    shapes.set(xlabel="x", xlim=(-_FURTHEST - 2, _FURTHEST + 2), yticks=(-1, 0, 1))
    shapes.set(ylabel="each column, over its largest size", ylim=(_RAIL - 0.15, 1.1))
    shapes.hlines(_RAIL, -_FURTHEST, _FURTHEST, color=plots.GUIDE, lw=1)
    scores.set(xlabel="coefficient of", xlim=(0, 1), xticks=[])
    scores.set(ylabel="correct digits", ylim=(-1.6, 18.5), yticks=range(0, 17, 4))
    scores.spines["bottom"].set_visible(False)
    scores.spines["left"].set_bounds(0, 16)
    scores.grid(axis="y")
    for name, colour, marker in zip(_SOLVERS, plots.GROUPS, plots.MARKERS, strict=True):
        scores.plot([], [], ls="", marker=marker, color=colour, ms=8, label=name)

    def answers(X: Array, y: Array) -> Array:
        try:
            textbook = normal_equation(X, y)
        except np.linalg.LinAlgError:
            textbook = np.zeros(X.shape[1])
        return np.array([textbook, solve_by_qr(X, y)[0], fit_linear(X, y)[0]])

    @lab.draw
    def draw(degree: int, start: int, end: int) -> str:
        x = np.arange(min(start, end), max(start, end) + 1)
        X = polynomial_features(x, degree)
        _draw_columns(shapes, x, X)
        plots.handle(shapes, [start, end], [_RAIL, _RAIL], color=plots.DATA)
        if len(x) <= degree:
            return f"Degree {degree} needs at least {degree + 1} examples. Move the ends apart."
        errors = np.abs(answers(X, X.sum(axis=1)) - 1)
        _draw_digits(scores, np.log10(1 / np.clip(errors, 1e-16, 1)))
        lost = np.log10(np.linalg.cond(X / column_lengths(X)))
        return (
            f"{len(x)} examples. With unit columns, κ is 10 to the power {lost:.1f}, "
            f"and κ² to {2 * lost:.1f}."
        )

    @lab.on_drag(shapes)
    def move(drag: Drag) -> None:
        held = drag.pick([(lab["start"], _RAIL), (lab["end"], _RAIL)], anywhere=True)
        lab.set(**{"end" if held else "start": drag.x})

    return lab


def _draw_columns(ax: Axes, x: Array, X: Array) -> None:
    """One curve for each power, darker as the power rises."""
    curves = [np.c_[x, column / max(np.abs(column).max(), 1)] for column in X.T]
    shades = to_rgba_array(plots.DATA, np.linspace(0.3, 1, len(curves)))
    ax.add_collection(LineCollection(curves, colors=shades, linewidths=1.4), autolim=False)
    plots.points(ax, x, np.full(len(x), _RAIL), ms=3)


def _draw_digits(ax: Axes, correct: Array) -> None:
    """A group of bars for each coefficient, and each solver's worst count above them."""
    count = correct.shape[1]
    centres, width = (np.arange(count) + 0.5) / count, 0.27 / count
    for k, (heights, colour) in enumerate(zip(correct, plots.GROUPS, strict=True)):
        places = centres + (k - 1) * width
        across = places[:, None] + width * np.array([-0.5, 0.5, 0.5, -0.5])
        bars = np.dstack([across, np.outer(heights, [0, 0, 1, 1])])
        ax.add_collection(PolyCollection(list(bars), facecolors=colour, alpha=0.55), autolim=False)
        ax.plot(places, heights, ls="", marker=plots.MARKERS[k], color=colour)
        ax.scatter([0.3 + 0.25 * k], [17.7], 60, colour, marker=plots.MARKERS[k])
    raised = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    powers = ["1", "x", *(f"x{power}".translate(raised) for power in range(2, count))]
    lettering(ax, np.c_[centres, np.full(count, -1)], powers, size=10)
    worst = ["fewest:", *(f"{least:.1f}" for least in correct.min(axis=1))]
    lettering(ax, [(0.13 + 0.25 * k, 17.7) for k in range(4)], worst, size=11)
