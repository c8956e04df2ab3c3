"""The labs of lesson 22. Those that refit in every frame use the solver of lesson 23."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.kernels import linear_kernel
from course_utils.algorithms.margins import functional_margins, is_separable, solve_primal
from course_utils.algorithms.smo import fit_classifier
from course_utils.labs import Drag, Lab, choice, log_slider, slider, toggle
from course_utils.plots.classes import Grid, scatter
from course_utils.plots.street import rings, segments, street

Names = Mapping[int, str]
Labels = tuple[str, str]
Margin = Callable[[Array, Array, Array, float], float]
Hyperplane = Callable[..., tuple[Array, float]]

_VERSICOLOR = 1  # Its place among the groups, which it keeps when setosa is left out.
_ON_EDGE = 1e-3  # A functional margin this near to 1 counts as 1.
_PATIENCE = 2000  # Steps of the solver that one frame can afford.


def plane(ax: Axes, X: Array, labels: Labels, room: float = 0.5) -> None:
    """Axes around the examples, with one scale on both so that distances can be compared."""
    low, high = X.min(axis=0) - room, X.max(axis=0) + room
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set(xlabel=labels[0], ylabel=labels[1])


def by_hand(X: Array, y: Array, names: Names, labels: Labels, geometric_margin: Margin) -> Lab:
    """Place a line through two handles, and compare its margin with the widest possible."""
    best_w, best_b = solve_primal(X, y)
    widest = 1 / np.linalg.norm(best_w)
    # Start from a line that separates the classes, but is turned away from the best.
    across = best_w * widest
    foot = X.mean(axis=0) - (X.mean(axis=0) @ best_w + best_b) * widest * across
    along = np.array([-across[1], across[0]]) - 0.55 * across
    lab = Lab(
        "Two classes, a line through two handles, and the empty street on either side of it.",
        figsize=(8, 4.9),
        reveal=toggle("show the widest street"),
        handles=foot + np.outer([-1.3, 1.3], along) * widest,
    )
    ax = lab.figure.subplots()
    plane(ax, X, labels)
    scatter(ax, X, y, names)
    lab.drag_points(ax, "handles")
    between = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)

    @lab.draw
    def draw(handles: Array, reveal: bool) -> str:
        plots.handle(ax, *handles.T)
        if reveal:
            street(ax, best_w, best_b, color=plots.BEST, shade=False)
        run, rise = handles[1] - handles[0]
        if run == rise == 0:
            return "The handles are on top of each other. Pull them apart to make a line."
        w = np.array([rise, -run]) / np.hypot(run, rise)
        w = w if w @ between >= 0 else -w
        b = -w @ handles[0]
        margin, distances = geometric_margin(X, y, w, b), functional_margins(X, y, w, b)
        if margin <= 0:
            ax.axline(*handles, color=plots.MODEL)
            plots.points(ax, *X[distances <= 0].T, marker="x", color=plots.ERROR, ms=10, mew=2)
            return f"Misclassified: {np.sum(distances <= 0)}. The margin is {margin:.3f}."
        street(ax, w / margin, b / margin, label="your line")
        nearest = [distances.argmin()]
        rings(ax, X[nearest], "the nearest example")
        segments(ax, X[nearest], X[nearest] - margin * y[nearest] * w, plots.MODEL)
        return (
            f"Your margin is {margin:.3f}, which is {margin / widest:.0%} of the widest possible."
        )

    return lab


def duality(dual_value: Callable[[Array, Array, Array], float]) -> Lab:
    """Climb the dual of a three-point problem, and squeeze the optimum between two bounds."""
    y, top = np.array([-1.0, 1, 1]), 2.0
    lab = Lab(
        "Left: three examples and the street that the multipliers suggest. Middle: contours of "
        "the dual. Right: the cost of that street above, the dual below, and the gap between.",
        figsize=(9.4, 3.7),
        second=slider("α₂", 0.0, 1.0, 0.1, step=0.005),
        third=slider("α₃", 0.0, 0.7, 0.25, step=0.005),
        place=slider("example 3 at x₁", 0.0, 3.0, 3.0, step=0.1),
    )
    data, hill, gauge = lab.figure.subplots(1, 3, width_ratios=(1.1, 1, 0.4))
    plane(data, np.array([[0, -0.5], [3, 2.3]]), ("x₁", "x₂"), room=0.6)
    data.set_title("primal: a street")
    for number, spot in (("1", (0, 0)), ("2", (2, 0))):
        data.annotate(number, spot, (-13, -14), textcoords="offset points")
    hill.set(xlim=(0, 1), ylim=(-0.4, 0.7), xlabel="α₂", ylabel="α₃", title="dual: a hill")
    hill.axhspan(-0.4, 0, color=plots.GUIDE, alpha=0.3, lw=0, label="forbidden: α₃ < 0")
    gauge.set(xlim=(-1, 1), ylim=(-0.5, top), xticks=[], ylabel="value", title="bounds")
    grid = Grid.over(hill, samples=50)

    @lab.draw
    def draw(second: float, third: float, place: float) -> str:
        X = np.array([[0, 0], [2, 0], [place, 2]])
        best = y * fit_classifier(X, y, linear_kernel, np.inf, tolerance=1e-9).beta
        summit = dual_value(X, y, best)
        heights = 2 * grid.points.sum(axis=1) - np.sum((grid.points @ X[1:]) ** 2, axis=1) / 2
        levels = summit + np.array([-1.6, -0.8, -0.4, -0.2, -0.08, 0, 0.08, 0.12])
        grid.curves(heights, levels.tolist(), color=plots.HEIGHT(1.0), lw=0.8)
        plots.optimum(hill, *best[1:], label="highest allowed")
        plots.handle(hill, second, third)
        plots.handle(data, *X[2], ms=18, zorder=3)
        data.text(place - 0.45, 1.55, "3")
        scatter(data, X, y, ms=8)

        alpha = np.array([second + third, second, third])
        w, floor = (alpha * y) @ X, dual_value(X, y, alpha)
        clearance = (X[1:] @ w).min()
        cost = np.inf
        if clearance > 0:
            w = 2 * w / clearance  # Now the scores are −1 at example 1, and +1 at the nearer other.
            cost = w @ w / 2
            street(data, w, -1)
        shown = np.clip([floor, cost], -0.47, top - 0.03)
        gauge.plot([0, 0], shown, color=plots.FOCUS, lw=16, solid_capstyle="butt", label="gap")
        gauge.plot([-0.7, 0.7], shown[[1, 1]], color=plots.ERROR, lw=3, label="cost J")
        gauge.plot([-0.5, 0.5], shown[[0, 0]], color=plots.MODEL, lw=3, label="dual W")
        summary = f"α = ({alpha[0]:.3f}, {second:.3f}, {third:.3f}) gives W = {floor:.3f}. "
        if np.isinf(cost):
            return summary + "Its w points along no street, so there is no upper bound yet."
        return summary + (
            f"The street at right angles to its w costs J = {cost:.3f}.\n"
            f"The optimum lies between them, in a gap of {round(cost - floor, 3) + 0:.3f}."
        )

    lab.on_drag(hill)(lambda drag: lab.set(second=drag.x, third=drag.y))
    lab.on_drag(data)(lambda drag: lab.set(place=drag.x))
    return lab


def support_vectors(
    X: Array, y: Array, names: Names, labels: Labels, hyperplane: Hyperplane
) -> Lab:
    """Drag examples, or click to add them, while the widest street is found again."""
    lab = Lab(
        "The widest street between two classes. The support vectors are ringed, and each is "
        "labelled with its multiplier.",
        figsize=(8, 4.9),
        adding=choice("a click adds", {name: label for label, name in names.items()}),
        X=X,
        y=y,
    )
    ax = lab.figure.subplots()
    plane(ax, X, labels, room=0.7)

    @lab.backdrop
    def instructions(adding: int) -> None:
        words = f"Drag any example, or click a space to add {names[adding]}."
        ax.text(0.5, 1.02, words, ha="center", transform=ax.transAxes)

    @lab.draw
    def draw(X: Array, y: Array) -> str:
        scatter(ax, X, y, names, ms=7)
        # A few steps usually settle it, and are quicker than testing for separability.
        alpha, converged = _multipliers(X, y, np.inf, max_steps=50)
        if not converged:
            if not is_separable(X, y):
                return "No line separates the classes now, so the problem has no solution."
            alpha, converged = _multipliers(X, y, np.inf, _PATIENCE)
        if not converged:
            return "A street still exists, but it is so narrow that the solver ran out of steps."
        w, b = hyperplane(X, y, alpha)
        street(ax, w, b)
        support = alpha > 0
        rings(ax, X[support], "support vector, with its α")
        margin, reach = 1 / np.linalg.norm(w), np.ptp(ax.get_xlim()) / 14
        # The street is the one place sure to be empty, so write there if it is wide enough.
        outwards = (-reach if margin > 1.3 * reach else reach) * margin * w
        for point, label, weight in zip(X[support], y[support], alpha[support], strict=True):
            across, up = point + label * outwards
            ax.text(across, up, f"{weight:.3g}", ha="center", va="center", weight="bold", zorder=6)
        return (
            f"{support.sum()} of the {len(y)} examples are support vectors, and the margin is "
            f"{margin:.3f}.\nThe multipliers add up to {alpha[y < 0].sum():.3g} for "
            f"{names[-1]} and {alpha[y > 0].sum():.3g} for {names[1]}."
        )

    @lab.on_drag(ax)
    def move_or_add(drag: Drag) -> None:
        points, here = np.array(lab["X"], dtype=float), (drag.x, drag.y)
        row = drag.pick(points)
        if row is None and drag.phase == "press":
            lab.set(X=np.vstack([points, here]), y=np.append(lab["y"], lab["adding"]))
            drag.pick(lab["X"])  # The new example can be dragged without letting go.
        elif row is not None and row < len(points) and drag.phase == "move":
            points[row] = here
            lab.set(X=points)

    @lab.button("Delete the rest")
    def keep_support_vectors() -> None:
        if is_separable(lab["X"], lab["y"]):
            alpha, converged = _multipliers(lab["X"], lab["y"], np.inf, _PATIENCE)
            if converged:
                lab.set(X=lab["X"][alpha > 0], y=lab["y"][alpha > 0])

    return lab


def soft_margin(X: Array, y: Array, names: Names, labels: Labels, hyperplane: Hyperplane) -> Lab:
    """The price of slack, seen in the plane and on the hinge loss."""
    lab = Lab(
        "Left: a street between overlapping classes, with a stroke from each trespasser to its "
        "own edge. Right: every example placed on the hinge loss.",
        figsize=(9.4, 3.9),
        C=log_slider("price of slack C", 0.01, 100, 1, per_decade=10),
    )
    ax, loss = lab.figure.subplots(1, 2, width_ratios=(1.9, 1))
    plane(ax, X, labels, room=0.4)
    loss.plot([-2.5, 0, 0, 4], [1, 1, 0, 0], color=plots.GUIDE, lw=1.5, label="a mistake costs 1")
    loss.plot([-2.5, 1, 4], [3.5, 0, 0], color=plots.ERROR, lw=1.5)
    loss.set(xlim=(-2.5, 4), ylim=(-0.2, 3.5), xlabel="functional margin u", ylabel="hinge loss ξ")

    @lru_cache
    def multipliers(C: float) -> Array:
        return _multipliers(X, y, C)[0]

    @lab.draw
    def draw(C: float) -> str:
        alpha = multipliers(C)
        w, b = hyperplane(X, y, alpha, C)
        margins = functional_margins(X, y, w, b)
        slacks, inside = np.maximum(0, 1 - margins), margins < 1 - _ON_EDGE
        street(ax, w, b, first=_VERSICOLOR)
        edge = X + np.outer(y * slacks, w) / (w @ w)
        segments(ax, X[inside], edge[inside], plots.ERROR, "slack")
        scatter(ax, X, y, names, first=_VERSICOLOR, ms=5)
        on_edge = np.abs(margins - 1) <= _ON_EDGE
        rings(ax, X[on_edge], "on its edge")
        scatter(loss, np.c_[margins, slacks], y, first=_VERSICOLOR, ms=5)
        return (
            f"Margin {1 / np.linalg.norm(w):.3f}. On an edge: {on_edge.sum()}. "
            f"With slack: {inside.sum()}. Misclassified: {np.sum(margins < _ON_EDGE)}.\n"
            f"J = ½‖w‖² + C Σξ = {w @ w / 2:.2f} + {C:.3g} × {slacks.sum():.2f} "
            f"= {w @ w / 2 + C * slacks.sum():.2f}."
        )

    return lab


def _multipliers(X: Array, y: Array, C: float, max_steps: int | None = None) -> tuple[Array, bool]:
    found = fit_classifier(X, y, linear_kernel, C, tolerance=1e-5, max_steps=max_steps)
    return y * found.beta, found.outcome == "converged"
