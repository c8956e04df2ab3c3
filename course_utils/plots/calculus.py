"""The diagrams of lesson 04. Each function returns a figure for `plots.show`."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array, as_vector
from course_utils.plots.colours import DATA, FOCUS, GROUPS, GUIDE, HEIGHT, MODEL
from course_utils.plots.marks import arrow, points
from course_utils.plots.output import figure

Curve = Callable[[Array], Array]
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "color": DATA, "size": 12}


def product_rule() -> Figure:
    """A rectangle of sides f and u, and the three pieces that a nudge adds to it."""
    fig, ax = figure(size=(5.6, 2.9))
    for left, bottom, width, height, colour, label in (
        (0, 0, 4, 2, GUIDE, "f u"),
        (4, 0, 0.9, 2, GROUPS[0], "f′δ · u"),
        (0, 2, 4, 0.5, GROUPS[1], "f · u′δ"),
        (4, 2, 0.9, 0.5, GROUPS[2], "f′u′δ²"),
    ):
        ax.add_patch(Rectangle((left, bottom), width, height, fc=colour, ec="white", alpha=0.55))
        ax.text(left + width / 2, bottom + height / 2, label, **_CENTRED)
    for x, y, side in ((2, -0.2, "f"), (4.45, -0.2, "f′δ"), (-0.25, 1, "u"), (-0.25, 2.25, "u′δ")):
        ax.text(x, y, side, **_CENTRED)
    ax.set(xlim=(-0.5, 5), ylim=(-0.4, 2.55), aspect="equal")
    ax.set_axis_off()
    return fig


def chain_rule() -> Figure:
    """One nudge on three number lines, stretched by 3 and then by 2."""
    fig, ax = figure(size=(6.4, 2.3))
    rows = (("x", 1, "δ"), ("u = 3x − 2", 3, "3δ"), ("f = u²", 6, "about 6δ"))
    for row, (name, length, label) in enumerate(rows):
        ax.plot([-0.6, 8], [-row, -row], color=GUIDE, lw=1)
        ax.plot([0, length], [-row, -row], color=MODEL, lw=5, solid_capstyle="butt")
        ax.text(-0.8, -row, name, **_CENTRED | {"ha": "right"})
        ax.text(length + 0.15, 0.17 - row, label, **_CENTRED | {"ha": "left"})
    for row, (before, after) in enumerate(pairwise(length for _, length, _ in rows)):
        ax.fill_betweenx([-row, -row - 1], 0, [before, after], color=MODEL, alpha=0.15, lw=0)
        ax.text((before + after) / 4, -row - 0.5, f"× {after // before}", **_CENTRED)
    ax.set(xlim=(-3, 8), ylim=(-2.2, 0.4))
    ax.set_axis_off()
    return fig


def exp_and_log() -> Figure:
    """The two curves as mirror images, with their tangents at a pair of mirrored points."""
    fig, ax = figure(size=(6.4, 4.4))
    x, reach = np.linspace(-3, 1.7, 200), np.array([-1, 0.8])
    ax.axhline(0, color=GUIDE, lw=0.8)
    ax.axvline(0, color=GUIDE, lw=0.8)
    ax.axline((0, 0), slope=1, color=GUIDE, ls=":", label="the mirror")
    ax.plot(x, np.exp(x), color=GROUPS[0], label="exp")
    ax.plot(np.exp(x), x, color=GROUPS[1], label="log")
    tangent = np.log(3) + reach * 0.6, 3 + 3 * reach * 0.6
    ax.plot(*tangent, "--", color=DATA, lw=1.2, label="tangents")
    ax.plot(*tangent[::-1], "--", color=DATA, lw=1.2)
    points(ax, [np.log(3), 3], [3, np.log(3)], ms=7)
    ax.text(-0.15, 3, "(1.10, 3): slope 3", **_CENTRED | {"ha": "right", "size": 10})
    ax.text(3, 0.6, "(3, 1.10): slope 1/3", **_CENTRED | {"ha": "left", "size": 10})
    ax.set(xlim=(-3.5, 6.5), ylim=(-2, 4.8), aspect="equal", xlabel="input", ylabel="output")
    return fig


def circle_walk() -> Figure:
    """A point on the unit circle, with its coordinates and its velocity."""
    fig, ax = figure(size=(4.6, 3.1))
    turn, angle = np.linspace(0, np.pi, 100), 0.7
    walked, cos, sin = turn * angle / np.pi, np.cos(angle), np.sin(angle)
    ax.plot(np.cos(turn), np.sin(turn), [-1.1, 1.1], [0, 0], color=GUIDE, lw=1)
    ax.plot(np.cos(walked), np.sin(walked), color=DATA, lw=3)
    arrow(ax, (cos, sin), color=DATA)
    arrow(ax, (cos - sin, sin + cos), (cos, sin))
    for colour, sides in (
        (GROUPS[0], ([0, cos], [0, 0], [cos, cos], [sin, sin + cos])),
        (GROUPS[1], ([cos, cos], [0, sin], [cos, cos - sin], [sin + cos, sin + cos])),
    ):
        ax.plot(*sides, color=colour)
    for x, y, label in (
        (0.38, -0.11, "cos x"),
        (0.58, 0.2, "sin x"),
        (0.97, 1.05, "cos x"),
        (0.45, 1.52, "−sin x"),
        (1.06, 0.36, "x"),
    ):
        ax.text(x, y, label, **_CENTRED | {"size": 11})
    ax.set(xlim=(-1.15, 1.25), ylim=(-0.2, 1.62), aspect="equal")
    ax.set_axis_off()
    return fig


def substitution() -> Figure:
    """The integral of x exp(-x²/2) from 0 to 3, strip for strip, before and after t = x²/2."""
    fig, (before, after) = figure(1, 2, size=(9, 3), sharex=True, sharey=True)
    for k, (left, right) in enumerate(pairwise(np.linspace(0, 3, 7))):
        x = np.linspace(left, right, 30)
        t = x**2 / 2
        for ax, across, height in ((before, x, x * np.exp(-t)), (after, t, np.exp(-t))):
            ax.fill_between(across, height, fc=GROUPS[k % 3], ec="white", alpha=0.6)
            ax.plot(across, height, color=DATA)
    before.set(xlabel="x", ylabel="height", title="x exp(−x²/2)", ylim=(0, 1.05))
    after.set(xlabel="t = x²/2", title="exp(−t)")
    return fig


def parts() -> Figure:
    """The growth of the rectangle f u, which the path of its corner cuts into two integrals."""
    fig, ax = figure(size=(5.6, 3.1))
    f = np.linspace(1.5, 4, 50)
    u = 0.8 + 0.1 * (f**2 - f[0] ** 2)
    ax.add_patch(Rectangle((0, 0), f[0], u[0], fc=GUIDE, alpha=0.55))
    ax.fill_between(f, u, fc=GROUPS[0], alpha=0.55)
    ax.fill_betweenx(u, f, fc=GROUPS[1], alpha=0.55)
    ax.plot(f, u, "o-", color=DATA, markevery=[0, -1])
    for x, y, label in ((0.75, 0.4, "f(a) u(a)"), (3, 0.6, "∫ f′u dx"), (1.3, 1.55, "∫ f u′ dx")):
        ax.text(x, y, label, **_CENTRED)
    ax.set_xticks(f[[0, -1]], ["f(a)", "f(b)"])
    ax.set_yticks(u[[0, -1]], ["u(a)", "u(b)"])
    ax.set(xlim=(0, 4.2), ylim=(0, 2.3), xlabel="width f", ylabel="height u")
    return fig


def partial_slopes(f: Curve, gradient: Curve, at: ArrayLike) -> Figure:
    """A surface cut along each axis through one point, and each cut with its tangent."""
    v = as_vector(at, "at")
    fig, (blank, *cuts) = figure(1, 3, size=(9, 3.2), width_ratios=(1.4, 1, 1))
    surface = fig.add_subplot(blank.get_subplotspec(), projection="3d", computed_zorder=False)
    blank.remove()
    steps = np.linspace(-0.8, 0.8, 33)
    grid = np.array(np.meshgrid(v[0] + steps, v[1] + steps))
    _surface(surface, grid[0], grid[1], f(grid))
    cuts[1].sharey(cuts[0])
    for j, (ax, moving, held) in enumerate(zip(cuts, "xy", "yx", strict=True)):
        trail = v[:, None] + np.eye(2)[:, [j]] * steps
        surface.plot(*trail, f(trail), color=GROUPS[j])
        ax.plot(trail[j], f(trail), color=GROUPS[j])
        ax.plot(trail[j], f(v) + gradient(v)[j] * steps, "--", color=DATA, lw=1.2, label="tangent")
        points(ax, v[j], f(v), ms=7)
        ax.set(xlabel=moving, ylabel="f", title=f"{held} held at {v[1 - j]:g}")
    points(surface, *v, f(v), ms=7)
    return fig


def flat_points() -> Figure:
    """A minimum, a maximum and a saddle, each above its contours."""
    fig, axes = figure(1, 3, size=(9, 3), subplot_kw={"projection": "3d", "computed_zorder": False})
    x, y = np.meshgrid(*[np.linspace(-1, 1, 33)] * 2)
    shapes = {"x² + y²": x**2 + y**2, "−x² − y²": -(x**2) - y**2, "x² − y²": x**2 - y**2}
    for ax, (name, height) in zip(axes, shapes.items(), strict=True):
        floor = height.min() - 1.5
        ax.contour(x, y, height, 8, offset=floor, colors=GUIDE, linewidths=0.8, linestyles="solid")
        _surface(ax, x, y, height)
        points(ax, 0, 0, 0, ms=7)
        ax.set(title=name, zlim=(floor, height.max()))
    return fig


def convexity() -> Figure:
    """A curve that stays between its chords and its tangents, beside one that does not."""
    fig, axes = figure(1, 2, size=(9, 3))
    x, ends = np.linspace(-2, 2, 200), np.array([-1.4, 1.5])
    curves = {"convex": [0.5, 0, 0], "not convex": [0.35, 0, -1.1, 0.25, 1.3]}
    for ax, (name, coefficients) in zip(axes, curves.items(), strict=True):
        f = np.poly1d(coefficients)
        ax.plot(x, f(x), color=DATA)
        ax.plot(ends, f(ends), "o-", color=GROUPS[0], label="a chord")
        ax.plot(x, f(0.5) + f.deriv()(0.5) * (x - 0.5), "--", color=GROUPS[1], label="a tangent")
        ax.plot(0.5, f(0.5), "s", color=GROUPS[1])
        ax.set(title=name, xlabel="x", ylabel="f(x)", ylim=(-0.6, 2.3), xticks=range(-2, 3))
    return fig


def jensen(f: Curve, ends: ArrayLike) -> Figure:
    """The middle of a chord, and the point of the curve at the same x."""
    ends = as_vector(ends, "ends")
    fig, ax = figure(size=(6.4, 3.1))
    x, middle = np.linspace(ends.min() - 0.5, ends.max() + 0.5, 100), ends.mean()
    ax.plot(x, f(x), color=DATA)
    ax.plot(ends, f(ends), "o-", color=GROUPS[0])
    ax.plot([middle, middle], [f(middle), f(ends).mean()], color=FOCUS, lw=5)
    ax.plot(middle, f(ends).mean(), "^", color=GROUPS[0], ms=9, label="the mean of f")
    ax.plot(middle, f(middle), "s", color=DATA, ms=8, label="f of the mean")
    ax.set(xlabel="x", ylabel="f(x)")
    return fig


def _surface(ax: Any, x: Array, y: Array, height: Array) -> None:
    ax.plot_surface(x, y, height, cmap=HEIGHT, rcount=16, ccount=16, ec=GUIDE, lw=0.3)
    ax.set(xticks=[], yticks=[], zticks=[])
    for axis, name in zip((ax.xaxis, ax.yaxis, ax.zaxis), "xyf", strict=True):
        axis.set_label_text(name)
        axis.labelpad = -12
    ax.view_init(elev=24, azim=-115)
