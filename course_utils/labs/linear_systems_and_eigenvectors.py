"""The labs of lesson 03."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike
from scipy import linalg

from course_utils import plots
from course_utils.algorithms.arrays import Array, as_examples, as_matrix
from course_utils.algorithms.elimination import as_exact_matrix, projection_weights
from course_utils.labs import Drag, Lab, choice, player, slider, toggle

_DEGREES = np.arange(0, 361, 5)
_CIRCLE = np.column_stack([np.cos(np.radians(_DEGREES)), np.sin(np.radians(_DEGREES))])


def elimination_steps(
    systems: Mapping[str, ArrayLike], eliminate: Callable[[Array], Iterator[str]]
) -> Lab:
    """Reduce three equations in three unknowns, and watch their planes move."""
    histories = {}
    for name, augmented in systems.items():
        M = as_exact_matrix(augmented)
        _require_shape(M, (3, 4), f"The augmented matrix of {name}")
        start = ("The system as given.", M.copy())
        histories[name] = [start, *((action, M.copy()) for action in eliminate(M))]
    longest = max(map(len, histories.values()))
    lab = Lab(
        "An augmented matrix during elimination, beside a disc from the plane of each equation.",
        figsize=(9, 3.9),
        system=choice("system", list(histories)),
        step=player("row operations", longest, value=0, per_second=0.7),
    )
    paper, space = lab.figure.add_subplot(1, 2, 1), lab.axes3d(1, 2, 2, turn=-35, tilt=20)
    paper.set(xlim=(-1, 4.4), ylim=(-3.8, 1.2))
    paper.set_axis_off()
    paper.plot([3, 3], [0, -3], color=plots.GUIDE, lw=1)
    for j, heading in enumerate(("x₁", "x₂", "x₃", "b")):
        paper.text(j + 0.5, 0.25, heading, ha="center")
    for i, colour in enumerate(plots.GROUPS):
        paper.plot(-0.4, -i - 0.5, "o", color=colour, ms=11, label=f"row {i + 1}")

    def focus(system: str) -> Array:
        given = histories[system][0][1].astype(float)
        return np.asarray(np.linalg.lstsq(given[:, :3], given[:, 3], rcond=None)[0])

    @lab.backdrop
    def frame_the_planes(system: str) -> None:
        _cube(space, focus(system), 3, ("x₁", "x₂", "x₃"))

    @lab.draw
    def draw(system: str, step: int) -> str:
        history, centre = histories[system], focus(system)
        last = lab.controls["step"].max = len(history) - 1
        step = min(step, last)
        action, M = history[step]
        changed = np.flatnonzero((history[max(step - 1, 0)][1] != M).any(axis=1))
        plots.matrix(paper, M, marked=[(int(i), j) for i in changed for j in range(4)])
        A, b = M[:, :3].astype(float), M[:, 3].astype(float)
        for row, target, colour in zip(A, b, plots.GROUPS, strict=True):
            if row.any():
                nearest = centre + row * (target - row @ centre) / (row @ row)
                _sheet(space, nearest + 3 * _CIRCLE @ linalg.null_space([row]).T, colour)
        readout = f"Step {step} of {last}. {action}"
        if step < last:
            return readout
        if b[~A.any(axis=1)].any():
            return f"{readout}\nFinished. One row says 0 = 1, so there is no solution."
        directions = linalg.null_space(A).T
        for direction in directions:
            space.plot(*(centre + np.outer([-4, 4], direction)).T, color=plots.BEST, lw=3)
        if len(directions):
            return f"{readout}\nFinished. An unknown is free: there are infinitely many solutions."
        plots.optimum(space, *centre)
        return f"{readout}\nFinished. The one solution is ({', '.join(map(str, M[:, 3]))})."

    return lab


def nearest_point(X: ArrayLike, y: ArrayLike) -> Lab:
    """A line through three examples is also a point of the plane that the columns of X span."""
    design, targets = as_examples(X, y)
    _require_shape(design, (3, 2), "X")
    x, best = design[:, 1], design @ projection_weights(design, targets).astype(float)
    lab = Lab(
        "Left: three examples and a line. Right: the targets as one point in space, and the "
        "predictions as a point on the plane of the column space.",
        figsize=(9, 4.2),
        intercept=slider("θ₀", 0.0, 3.0, 2.5, step=0.25),
        slope=slider("θ₁", -1.0, 1.5, -0.75, step=0.25),
        reveal=toggle("show the projection", False),
    )
    fit, space = lab.figure.add_subplot(1, 2, 1), lab.axes3d(1, 2, 2, turn=-10, tilt=15)
    plots.points(fit, x, targets, ms=7, zorder=5, label="targets y")
    fit.set(xlabel="feature x", ylabel="target y", ylim=(-2.5, 6.5), xticks=x)
    _cube(space, best, 3.2, ("example 1", "example 2", "example 3"))
    corners = design @ np.array([[0, 3, 3, 0], [-1, -1, 1.5, 1.5]])
    _sheet(space, corners.T, plots.GUIDE)
    fit.fill([], [], color=plots.GUIDE, alpha=0.35, label="column space")
    plots.points(space, *targets, ms=7, zorder=5)

    @lab.draw
    def draw(intercept: float, slope: float, reveal: bool) -> str:
        predictions = design @ np.array([intercept, slope])
        r = predictions - targets
        fit.vlines(x, targets, predictions, color=plots.ERROR, lw=2, label="residual r")
        fit.plot(x, predictions, "o-", color=plots.MODEL, label="predictions Xθ")
        space.plot(*np.transpose([targets, predictions]), color=plots.ERROR, lw=2)
        space.plot(*predictions, "o", color=plots.MODEL, ms=7)
        if reveal:
            fit.plot(x, best, "--", color=plots.BEST)
            space.plot(*np.transpose([targets, best, predictions]), "--", color=plots.BEST)
            plots.optimum(space, *best)
        first, second = design.T @ r + 0.0
        return (
            f"‖r‖² = {r @ r:g}. The dot products of r with the two columns are "
            f"{first:g} and {second:g}."
        )

    return lab


def turn_a_vector(matrices: Mapping[str, ArrayLike]) -> Lab:
    """Turn a unit vector v until Av lies along it."""
    maps = {name: as_matrix(entries, name) for name, entries in matrices.items()}
    for name, A in maps.items():
        _require_shape(A, (2, 2), name)
    reach = 1.1 * max(1, *(linalg.svdvals(A)[0] for A in maps.values()))
    lab = Lab(
        "Left: a unit vector v and its image Av. Right: the parts of Av along v and across it, "
        "for the directions swept so far.",
        figsize=(9, 4),
        matrix=choice("matrix", list(maps)),
        angle=slider("direction of v (°)", 0, 360, 15, step=5),
    )
    plane, trace = lab.figure.subplots(1, 2, width_ratios=(1, 1.25))
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    plane.set(xlabel="first coordinate", ylabel="second coordinate")
    plane.plot(*_CIRCLE.T, color=plots.GUIDE, lw=1)
    plane.plot([], [], color=plots.DATA, label="v")
    plane.plot([], [], color=plots.MODEL, label="Av")
    trace.axhline(0, color=plots.GUIDE, lw=1)
    trace.set(xlim=(0, 360), ylim=(-reach, reach), xticks=range(0, 361, 45))
    trace.set(xlabel="direction of v (degrees)", ylabel="part of Av")

    @lab.draw
    def draw(matrix: str, angle: int) -> str:
        A, swept = maps[matrix], angle >= _DEGREES
        directions = _CIRCLE[swept]
        images = directions @ A.T
        along = (images * directions).sum(axis=1).round(9) + 0.0
        across = (images * directions[:, ::-1] * [-1, 1]).sum(axis=1).round(9) + 0.0
        v, image, angles, found = directions[-1], images[-1], _DEGREES[swept], across == 0
        plane.plot(*np.outer(v, [-2 * reach, 2 * reach]), ":", color=plots.GUIDE)
        plane.plot(*images.T, color=plots.MODEL, lw=1, alpha=0.5)
        plane.plot(*np.transpose([along[-1] * v, image]), color=plots.ERROR, lw=1.5)
        plots.arrow(plane, image)
        plots.arrow(plane, v, color=plots.DATA)
        plots.handle(plane, *v, color=plots.DATA, ms=9, zorder=5)
        trace.plot(angles, along, "--", color=plots.MODEL, label="along v")
        trace.plot(angles, across, color=plots.ERROR, label="across v")
        # An unclipped line with no points would stretch the layout to the figure's corner.
        plots.optimum(
            trace, angles[found], along[found], label="eigenvalue", clip_on=False, in_layout=False
        )
        rows = ", ".join(f"[{first:g}, {second:g}]" for first, second in A)
        if found[-1]:
            return f"A = [{rows}]. At {angle}° they line up: Av = {along[-1]:.3g} v."
        return (
            f"A = [{rows}]. At {angle}°, Av has {along[-1]:.2f} along v, {across[-1]:.2f} across."
        )

    @lab.on_drag(plane)
    def turn(drag: Drag) -> None:
        lab.set(angle=5 * round(np.degrees(np.arctan2(drag.y, drag.x)) % 360 / 5))

    return lab


def quadratic_form() -> Lab:
    """The entries of a symmetric 2 × 2 matrix, and the bowl, trough or saddle that they make."""
    starts = {"a": 1.0, "b": 0.5, "c": 4.0}
    lab = Lab(
        "The contours of a quadratic form with its eigenvectors, and the same form as a surface.",
        figsize=(9, 4.2),
        **{name: slider(name, -4.0, 4.0, start, step=0.25) for name, start in starts.items()},
    )
    flat, solid = lab.figure.add_subplot(1, 2, 1), lab.axes3d(1, 2, 2, turn=-35, tilt=15)
    flat.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal", xlabel="v₁", ylabel="v₂")
    _cube(solid, np.zeros(3), 1, ("v₁", "v₂", "vᵀAv"))
    solid.set(zlim=(-4, 6))
    _sheet(solid, np.column_stack([_CIRCLE, np.zeros(len(_CIRCLE))]), plots.GUIDE)
    ticks, lift = np.linspace(-1.2, 1.2, 80), np.full((1, 2), np.nan)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    radii = np.linspace(0, 1, 21)
    wires = [radius * _CIRCLE for radius in radii[4::4]]
    wires += [np.outer(radii, spoke) for spoke in _CIRCLE[:-1:3]]
    mesh = np.vstack([part for wire in wires for part in (wire, lift)])

    @lab.draw
    def draw(a: float, b: float, c: float) -> str:
        A = np.array([[a, b], [b, c]])
        land = plots.Landscape(ticks, ticks, (grid @ A * grid).sum(axis=-1), ("v₁", "v₂"))
        heights = (mesh @ A * mesh).sum(axis=1).round(9)
        for sign, colour, style, name in (
            (1, plots.MODEL, "-", "above 0"),
            (-1, plots.GROUPS[0], "--", "below 0"),
        ):
            levels = sign * (0.3 * np.arange(1, 9)) ** 2
            curves = np.vstack([part for h in levels for part in (land.level_curve(h), lift)])
            flat.plot(*curves.T, style, color=colour, lw=1, label=name)
            shown = heights >= 0 if sign > 0 else heights < 0
            solid.plot(*mesh.T, np.where(shown, heights, np.nan), color=colour, lw=0.8)
        eigenvalues, Q = np.linalg.eigh(A)
        for q in Q.T:
            flat.plot(*np.outer(q, [-2, 2]), color=plots.BEST, lw=1.5, label="eigenvectors")
        low, high = eigenvalues.round(9) + 0.0
        return (
            f"Eigenvalues {high:.3g} and {low:.3g}; trace {a + c:g}; determinant "
            f"{a * c - b * b + 0.0:g}.\n{_shape_of_form(low, high)}"
        )

    return lab


def _shape_of_form(low: float, high: float) -> str:
    if low > 0:
        return "A bowl: positive definite."
    if high < 0:
        return "A dome: negative definite."
    if low < 0 < high:
        return "A saddle: indefinite."
    if low < 0:
        return "A level ridge: negative semidefinite."
    return "A level trough: positive semidefinite." if high else "Flat everywhere."


def _require_shape(matrix: Array, shape: tuple[int, int], name: str) -> None:
    if matrix.shape != shape:
        raise ValueError(f"{name} must have shape {shape} to be drawn, not {matrix.shape}.")


def _cube(ax: Any, centre: Array, reach: float, labels: tuple[str, str, str]) -> None:
    """One scale on all three axes and no perspective, so that right angles are true."""
    ax.computed_zorder = False
    ax.set_proj_type("ortho")
    ax.set_box_aspect((1, 1, 1), zoom=0.92)
    for name, middle, label in zip("xyz", centre, labels, strict=True):
        ax.set(**{f"{name}lim": (middle - reach, middle + reach), f"{name}label": label})
        axis = getattr(ax, f"{name}axis")
        axis.set_major_locator(MaxNLocator(3, integer=True))
        axis.set_pane_color("white")
    ax.tick_params(labelsize=8, pad=1)


def _sheet(ax: Any, outline: Array, colour: str) -> None:
    sheet = Poly3DCollection([outline], facecolors=colour, edgecolors=colour, alpha=0.35)
    ax.add_collection(sheet, autolim=False)
