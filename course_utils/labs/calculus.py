"""The labs of lesson 04."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from scipy.special import factorial

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider

Curve = Callable[..., Array]
Height = Callable[[Array], float]


def chords() -> Lab:
    """The chords to either side of a point, and their slopes at every point."""
    curves: dict[str, tuple[Curve, tuple[float, float], tuple[float, float]]] = {
        "x²": (np.square, (-2, 16), (-9, 9)),
        "sin x": (np.sin, (-2, 2), (-1.5, 1.5)),
        "exp x": (np.exp, (-2, 22), (-2, 22)),
        "|x|": (np.abs, (-1, 4), (-1.5, 1.5)),
    }
    lab = Lab(
        "Left: a curve, and a chord to each side of a point. Right: the slopes of both chords.",
        figsize=(9, 3.7),
        name=choice("f(x)", list(curves)),
        x=slider("x", -3.0, 3.0, 1.0, step=0.05),
        delta=log_slider("δ", 0.001, 1, 1, per_decade=10),
    )
    graph, slopes = _two_plots(lab)
    grid = np.linspace(-4, 4, 801)

    @lab.backdrop
    def curve(name: str) -> None:
        f, heights, steepness = curves[name]
        graph.plot(grid, f(grid), color=plots.DATA)
        graph.set(xlim=(-4, 4), ylim=heights, xlabel="x", ylabel="f(x)")
        slopes.set(xlim=(-4, 4), ylim=steepness, xlabel="x", ylabel="slope of the chord")

    @lab.draw
    def draw(name: str, x: float, delta: float) -> str:
        f, found = curves[name][0], []
        for side, step, colour, ls, marker in zip(
            ("left", "right"), (-delta, delta), plots.GROUPS, ("--", "-"), plots.MARKERS,
            strict=False,
        ):  # fmt: skip
            slope = (f(x + step) - f(x)) / step
            label = f"chord to the {side}"
            graph.plot(grid, f(x) + slope * (grid - x), ls, color=colour, lw=1.5, label=label)
            graph.plot(x + step, f(x + step), marker, color=colour)
            slopes.plot(grid, (f(grid + step) - f(grid)) / step, ls, color=colour)
            slopes.plot(x, slope, marker, color=colour)
            found.append(f"{slope:z.3f} to the {side}")
        plots.handle(graph, x, f(x))
        return f"At x = {x:z.2f}, with δ = {delta:.3g}, the slopes are {' and '.join(found)}."

    lab.on_drag(graph)(lambda drag: lab.set(x=drag.x))
    return lab


def area(midpoint_area: Callable[[Curve, float, float, int], float]) -> Lab:
    """Rectangles under a curve, beside the area gathered so far."""
    curves: dict[str, tuple[Curve, Curve]] = {
        "cos x": (np.cos, np.sin),
        "x²": (np.square, lambda b: b**3 / 3),
        "exp(−x)": (lambda x: np.exp(-x), lambda b: 1 - np.exp(-b)),
    }
    lab = Lab(
        "Left: rectangles under a curve, from 0 to b. Right: the area so far, against b.",
        figsize=(9, 3.7),
        name=choice("f(x)", list(curves)),
        b=slider("right edge b", 0.05, 6.0, 1.0, step=0.05),
        strips=slider("strips", 1, 64, 4),
    )
    graph, total = _two_plots(lab)
    grid = np.linspace(0, 6.2, 200)
    for ax in (graph, total):
        ax.axhline(0, color=plots.GUIDE, lw=1)

    @lab.backdrop
    def curve(name: str) -> None:
        f, gathered = curves[name]
        graph.plot(grid, f(grid), color=plots.DATA)
        graph.set(xlim=(0, 6.2), ylim=_room(f(grid)), xlabel="x", ylabel="f(x)")
        total.set(xlim=(0, 6.2), ylim=_room(gathered(grid)), xlabel="b", ylabel="area from 0 to b")

    @lab.draw
    def draw(name: str, b: float, strips: int) -> str:
        f, gathered = curves[name]
        edges = np.linspace(0, b, strips + 1)
        heights = f((edges[:-1] + edges[1:]) / 2)
        boxes = [
            [(left, 0), (left, height), (right, height), (right, 0)]
            for left, right, height in zip(edges[:-1], edges[1:], heights, strict=True)
        ]
        graph.add_collection(
            PolyCollection(boxes, facecolors=plots.MODEL, edgecolors="white", alpha=0.45),
            autolim=False,
        )
        plots.handle(graph, b, f(b))
        estimate, so_far = midpoint_area(f, 0, b, strips), np.linspace(0, b, 100)
        total.plot(so_far, gathered(so_far), color=plots.BEST, label="exact area")
        total.plot(b, estimate, "o", color=plots.MODEL, label="the rectangles")
        reach = np.array([-0.6, 0.6])
        tangent = gathered(b) + f(b) * reach
        total.plot(b + reach, tangent, "--", color=plots.DATA, lw=1.2, label="line of slope f(b)")
        return (
            f"The rectangles give {estimate:z.4f} and the exact area is {gathered(b):z.4f}: "
            f"an error of {abs(estimate - gathered(b)):.2g}. The height f(b) is {f(b):z.3f}."
        )

    lab.on_drag(graph)(lambda drag: lab.set(b=drag.x))
    return lab


def _sin_derivatives(a: float, k: Array) -> Array:
    return np.asarray(np.array([np.sin(a), np.cos(a), -np.sin(a), -np.cos(a)])[k % 4])


def _reciprocal_derivatives(a: float, k: Array) -> Array:
    return np.asarray((-1.0) ** k * factorial(k) / (1 + a) ** (k + 1))


def _log_derivatives(a: float, k: Array) -> Array:
    return np.append(np.log1p(a), _reciprocal_derivatives(a, k[:-1]))


def taylor(taylor_polynomial: Curve) -> Lab:
    """A Taylor polynomial of any order about any centre, and its error at one point."""
    curves: dict[str, tuple[Curve, Curve, float, tuple[float, float]]] = {
        "sin x": (np.sin, _sin_derivatives, -5, (-3, 3)),
        "exp x": (np.exp, lambda a, k: np.full(len(k), np.exp(a)), -5, (-5, 25)),
        "log(1 + x)": (np.log1p, _log_derivatives, -0.99, (-3, 3)),
        "1/(1 + x)": (lambda x: 1 / (1 + x), _reciprocal_derivatives, -0.99, (-2, 5)),
    }
    highest, least_error = 15, 1e-9
    lab = Lab(
        "Left: a function and its Taylor polynomial. Right: the error at one point, by order.",
        figsize=(9, 3.7),
        name=choice("f(x)", list(curves)),
        order=player("order", highest, value=3, per_second=2),
        a=slider("centre a", -0.5, 3.0, 0.0, step=0.05),
        x=slider("measure the error at x", -0.75, 4.0, 2.0, step=0.05),
    )
    graph, errors = _two_plots(lab, widths=(3, 2))
    errors.set(xlim=(-0.5, highest + 0.5), xticks=range(0, highest + 1, 5), xlabel="order")
    errors.set(yscale="log", ylim=(least_error / 3, 1e6), ylabel="size of the error at x")
    errors.set_yticks([1e-8, 1e-4, 1, 1e4], ["10⁻⁸", "10⁻⁴", "1", "10⁴"])
    errors.minorticks_off()
    errors.yaxis.set_label_coords(-0.2, 0.5)
    graph.set_xticks(range(-4, 5, 2))
    grid = np.linspace(-5, 5, 401)

    @lab.backdrop
    def curve(name: str) -> None:
        f, _, start, heights = curves[name]
        domain = np.linspace(start, 5, 400)
        graph.plot(domain, f(domain), color=plots.DATA, label="f")
        graph.set(xlim=(-5, 5), ylim=heights, xlabel="x", ylabel="f(x)")

    @lab.draw
    def draw(name: str, order: int, a: float, x: float) -> str:
        f, derivatives_at = curves[name][:2]
        derivatives = derivatives_at(a, np.arange(order + 1))
        polynomial = np.clip(taylor_polynomial(derivatives, a, grid), -1e3, 1e3)
        graph.plot(grid, polynomial, color=plots.MODEL, label="Taylor polynomial")
        guesses = np.array(
            [taylor_polynomial(derivatives[: k + 1], a, x) for k in range(order + 1)]
        )
        ends = [f(x), np.clip(guesses[-1], -1e3, 1e3)]
        graph.plot([x, x], ends, "o-", color=plots.ERROR, ms=4, label="error at x")
        errors.plot(np.maximum(np.abs(guesses - f(x)), least_error), "o-", color=plots.ERROR, ms=4)
        plots.handle(graph, a, f(a))
        return (
            f"At x = {x:z.2f}, order {order} about a = {a:z.2f} gives {guesses[-1]:z,.4f}. "
            f"The true value is {f(x):z.4f}."
        )

    lab.on_drag(graph)(lambda drag: lab.set(a=drag.x))
    return lab


def slices(f: Height, gradient: Curve, hessian: Curve, hessian_test: Callable[[Array], str]) -> Lab:
    """Stand on a surface, face any way, and see the ground ahead with its Taylor parabola."""
    land = plots.Landscape.of(f, (-1.7, 1.7), (-1.7, 1.7), ("x", "y"))
    lab = Lab(
        "Left: contours, with a point, its gradient and a line through it. "
        "Right: the height along that line, and its Taylor parabola.",
        figsize=(9, 4.2),
        x=slider("x", -1.5, 1.5, 0.6, step=0.05),
        y=slider("y", -1.5, 1.5, 0.5, step=0.05),
        angle=slider("direction (degrees)", 0, 359, 0),
    )
    flat, section = _two_plots(lab)
    # Levels crowd near the middle height, where the flat points of a cubic lie.
    shares = np.linspace(-1, 1, 21)
    _contours(flat, land, land.height.min() + np.ptp(land.height) * (1 + shares * abs(shares)) / 2)
    section.set(xlim=(-1, 1), ylim=(-1.5, 1.5), xlabel="distance t", ylabel="change in f")
    distances = np.linspace(-1, 1, 61)

    @lab.draw
    def draw(x: float, y: float, angle: int) -> str:
        v, d = np.array([x, y]), _direction(angle)
        uphill, H = np.asarray(gradient(v)), np.asarray(hessian(v))
        slope, curvature = uphill @ d, d @ H @ d
        trail = v + distances[:, None] * d
        flat.plot(*land.level_curve(f(v)).T, color=plots.DATA, lw=1, ls=":", label="your contour")
        flat.plot(*trail.T, color=plots.GROUPS[0], markevery=[-1], marker=(3, 0, angle - 90))
        _direction_arrow(flat, v, uphill, plots.MODEL, "direction of ∇f")
        plots.handle(flat, x, y)
        rise = [f(point) - f(v) for point in trail]
        section.plot(distances, rise, color=plots.GROUPS[0], label="the slice")
        parabola = slope * distances + curvature * distances**2 / 2
        section.plot(distances, parabola, "--", color=plots.BEST, label="its Taylor parabola")
        low, high = np.linalg.eigvalsh(H)
        verdict = f" A flat point: {hessian_test(H)}." if np.linalg.norm(uphill) < 1e-9 else ""
        return (
            f"This way, the slope is {slope:z.2f} and the curvature is {curvature:z.2f}.\n"
            f"∇f = ({uphill[0]:z.2f}, {uphill[1]:z.2f}), of length {np.linalg.norm(uphill):.2f}. "
            f"H has eigenvalues {low:z.2f} and {high:z.2f}.{verdict}"
        )

    lab.on_drag(flat)(lambda drag: lab.set(x=drag.x, y=drag.y))
    return lab


def constraint(split_gradient: Callable[[Array, Array], tuple[float, Array]]) -> Lab:
    """Slide round the unit circle, comparing the gradients of the function and the constraint."""
    surfaces: dict[str, tuple[Height, Curve]] = {
        "x + y": (lambda v: v[0] + v[1], np.ones_like),
        "x² + xy + y²": (lambda v: v @ v + v[0] * v[1], lambda v: 2 * v + v[::-1]),
        "(x − 2)² + y²": (lambda v: (v[0] - 2) ** 2 + v[1] ** 2, lambda v: 2 * (v - [2, 0])),
    }
    lab = Lab(
        "Left: a point on a circle, over contours, with two gradients. "
        "Right: the height of the function all round the circle.",
        figsize=(9, 4.2),
        name=choice("f(x, y)", list(surfaces)),
        angle=slider("position (degrees)", 0, 359, 110),
    )
    flat, profile = _two_plots(lab)
    angles = np.arange(361)
    circle = _direction(angles).T

    @lru_cache
    def landscape(name: str) -> plots.Landscape:
        return plots.Landscape.of(surfaces[name][0], (-1.9, 1.9), (-1.9, 1.9), ("x", "y"), 41)

    @lab.backdrop
    def surface(name: str) -> None:
        land = landscape(name)
        _contours(flat, land, np.linspace(land.height.min(), land.height.max(), 13))
        flat.plot(*circle.T, color=plots.DATA, label="the constraint")
        heights = np.array([surfaces[name][0](v) for v in circle])
        profile.plot(angles, heights, color=plots.DATA)
        profile.set(xlim=(0, 360), xticks=range(0, 361, 90), ylim=_room(heights))
        profile.set(xlabel="position (degrees)", ylabel="f on the circle")

    @lab.draw
    def draw(name: str, angle: int) -> str:
        f, gradient = surfaces[name]
        v = _direction(angle)
        multiplier, leftover = split_gradient(gradient(v), 2 * v)
        contour = landscape(name).level_curve(f(v))
        flat.plot(*contour.T, color=plots.DATA, lw=1, ls=":", label="your contour")
        _direction_arrow(flat, v, 2 * v, plots.DATA, "direction of ∇u", length=0.8)
        _direction_arrow(flat, v, gradient(v), plots.MODEL, "direction of ∇f")
        plots.handle(flat, *v)
        plots.handle(profile, angle, f(v))
        along = leftover @ _direction(angle + 90)
        where = f"At ({v[0]:z.2f}, {v[1]:z.2f}), f = {f(v):z.3f}."
        if abs(along) < 1e-9:
            return f"{where} The gradients are in line: ∇f = {multiplier:z.3f} ∇u."
        way = "anticlockwise" if along > 0 else "clockwise"
        return f"{where} It rises {way}, with slope {abs(along):.3f}."

    @lab.on_drag(flat)
    def slide(drag: Drag) -> None:
        lab.set(angle=round(np.degrees(np.arctan2(drag.y, drag.x))) % 360)

    lab.on_drag(profile)(lambda drag: lab.set(angle=drag.x))
    return lab


def _two_plots(lab: Lab, widths: tuple[int, int] = (1, 1)) -> tuple[Axes, Axes]:
    """Plots that repaint quickly: most of the time goes on measuring and drawing tick labels."""
    left, right = lab.figure.subplots(1, 2, width_ratios=widths)
    for ax in (left, right):
        ax.locator_params(nbins=4, steps=[1, 2, 5, 10], min_n_ticks=3)
        ax.set_title("", y=1)  # A fixed place, like the labels', needs no measuring.
        ax.xaxis.set_label_coords(0.5, -0.1)
        ax.yaxis.set_label_coords(-0.14, 0.5)
    return left, right


def _direction(degrees: float | Array) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _direction_arrow(
    ax: Axes, tail: Array, vector: Array, colour: str, label: str, length: float = 0.55
) -> None:
    """An arrow of fixed length, so that it neither vanishes nor leaves the plot."""
    ax.plot([], [], color=colour, marker=">", label=label)
    if (size := np.linalg.norm(vector)) > 1e-9:
        plots.arrow(ax, tail + length * vector / size, tail, color=colour)


def _contours(ax: Axes, land: plots.Landscape, levels: Array) -> None:
    """Darker is higher. One scale on both axes keeps right angles right."""
    shades = plots.HEIGHT(np.linspace(0, 0.85, len(levels) - 1))
    ax.contourf(land.first, land.second, land.height, levels, colors=shades)
    ax.contour(
        land.first, land.second, land.height, levels[1:-1],
        colors=plots.GUIDE, linewidths=0.5, linestyles="solid",
    )  # fmt: skip
    ax.set(xlim=land.first[[0, -1]], ylim=land.second[[0, -1]], aspect="equal")
    ax.set(xlabel=land.labels[0], ylabel=land.labels[1])


def _room(heights: Array) -> tuple[float, float]:
    margin = 0.15 * np.ptp(heights)
    return heights.min() - margin, heights.max() + margin
