"""The labs of lesson 05."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.derivatives import Function, numerical_derivative
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider

Map = Callable[[Array], Array]


def step_size(differentiate: Callable[[Function, float, float], Array]) -> Lab:
    """The error of forward and central differences against the step, at x = 1."""
    functions: dict[str, tuple[Callable[..., Array], float]] = {
        "exp(x)": (np.exp, np.e),
        "exp(x) + 1,000,000": (lambda x: np.exp(x) + 1e6, np.e),
        "sin(100x)": (lambda x: np.sin(100 * x), 100 * np.cos(100)),
        "x²/3": (lambda x: x**2 / 3, 2 / 3),
    }
    steps, floor = np.logspace(0, -15, 61), 1e-16
    lab = Lab(
        "The relative error of forward and central differences at each step tried so far.",
        figsize=(8, 3.9),
        name=choice("f(x)", list(functions)),
        step=log_slider("step ε", 1e-15, 1, 1e-3, per_decade=4),
    )
    ax = lab.figure.subplots()
    ax.set(xscale="log", yscale="log", xlim=(5e-16, 2), ylim=(floor / 3, 100))
    ax.set(xlabel="step ε", ylabel="relative error in the slope at x = 1")

    @lru_cache
    def errors(name: str) -> Array:
        f, truth = functions[name]
        forward = (f(1 + steps) - f(1.0)) / steps
        central = [differentiate(f, 1.0, step) for step in steps]
        return np.asarray(np.maximum(np.abs(np.array([forward, central]) / truth - 1), floor))

    @lab.draw
    def draw(name: str, step: float) -> str:
        tried = errors(name)[:, : np.argmin(np.abs(np.log(steps / step))) + 1]
        for k, label in enumerate(("forward", "central")):
            colour, marker = plots.GROUPS[k], plots.MARKERS[k]
            ax.plot(
                steps[: tried.shape[1]], tried[k], color=colour, marker=marker, ms=4, label=label
            )
        ax.axvline(step, color=plots.GUIDE, lw=1)
        forward, central = tried[:, -1]
        return f"With ε = {step:.2g} the errors are: forward {forward:.1e}, central {central:.1e}."

    return lab


def local_map(f: Map, jacobian: Map) -> Lab:
    """A small square, its image under a map of the plane, and what the Jacobian predicts."""
    lab = Lab(
        "Left: a square grid around a point that can be dragged. Right: its curved image, "
        "magnified, and the parallelogram that the Jacobian predicts.",
        figsize=(8.4, 4.2),
        radius=log_slider("half-width", 0.01, 1, 10**-0.2, per_decade=10),
        centre=np.array([1.0, 0.5]),
    )
    before, after = lab.figure.subplots(1, 2)
    _plane(before, 2.2, "input", "x₁", "x₂")
    _plane(after, 6, "change in output ÷ half-width", "f₁", "f₂")
    # The closing NaN lifts the pen between one grid line and the next.
    along = np.append(np.linspace(-1, 1, 21), np.nan)
    lines = np.array([(across, t) for across in np.linspace(-1, 1, 5) for t in along])
    grid = np.vstack([lines, lines[:, ::-1]])
    inked = np.isfinite(grid).all(axis=1)

    @lab.draw
    def draw(radius: float, centre: Array) -> str:
        D, square = np.asarray(jacobian(centre)), centre + radius * grid
        image = np.full_like(grid, np.nan)
        image[inked] = (np.array([f(point) for point in square[inked]]) - f(centre)) / radius
        before.plot(*square.T, color=plots.DATA, lw=1)
        after.plot(*image.T, color=plots.DATA, lw=1, label="the true image")
        after.plot(*(grid @ D.T).T, color=plots.MODEL, lw=1, ls="--", label="by the Jacobian")
        for side, colour in zip(np.eye(2), plots.GROUPS, strict=False):
            plots.arrow(before, centre + radius * side, centre, color=colour)
            plots.arrow(after, D @ side, color=colour)
        plots.handle(before, *centre)
        gap = np.linalg.norm((image - grid @ D.T)[inked], axis=1).max()
        return (
            f"At {_pair(centre)} the Jacobian has rows {_pair(D[0])} and {_pair(D[1])}, and "
            f"determinant {np.linalg.det(D):z.2f}.\nThe widest gap is {gap:.3f} half-widths."
        )

    @lab.on_drag(before)
    def move(drag: Drag) -> None:
        lab.set(centre=np.array([drag.x, drag.y]).round(1))

    return lab


def backward_pass(backward: Callable[[Sequence[Array], Array], list[Array]]) -> Lab:
    """A gradient carried back through layers x := tanh(Wx), with random weights."""
    depth, width = 12, 30
    lab = Lab(
        "The length of the gradient at each stage of a chain, from the output back to the input.",
        figsize=(8, 3.7),
        gain=slider("size of the weights", 0.25, 4.0, 1.0, step=0.25),
        step=player("layers gone back", depth, value=3, per_second=4),
        seed=0,
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(-0.5, depth + 0.5), yscale="log", ylim=(1e-9, 1e4), xticks=range(depth + 1))
    ax.set(xlabel=f"stage (0 is the input, {depth} the output)", ylabel="length of the gradient")
    ax.axhline(1, color=plots.GUIDE, lw=1)

    @lru_cache
    def run(gain: float, seed: int) -> tuple[Array, float]:
        rng = np.random.default_rng(seed)
        weights = gain * rng.normal(size=(depth, width, width)) / np.sqrt(width)
        start, last = rng.normal(size=width), np.ones(width) / np.sqrt(width)

        def stages(x: Array) -> list[Array]:
            values = [x]
            for W in weights:
                values.append(np.tanh(W @ values[-1]))
            return values

        outputs = stages(start)[1:]
        jacobians = [(1 - a**2)[:, None] * W for a, W in zip(outputs, weights, strict=True)]
        measured = numerical_derivative(lambda x: last @ stages(x)[-1], start)
        return np.linalg.norm(backward(jacobians, last), axis=1), float(np.linalg.norm(measured))

    @lab.draw
    def draw(gain: float, step: int, seed: int) -> str:
        lengths, measured = run(gain, seed)
        reached = depth - step
        ax.plot(range(reached, depth + 1), lengths[reached:], "o-", color=plots.MODEL)
        readout = f"At stage {reached} the gradient has length {lengths[reached]:.4g}."
        if reached == 0:
            plots.optimum(ax, 0, measured)
            readout += f" Finite differences (the star) give {measured:.4g}."
        return readout

    lab.seed_button()

    return lab


def determinant_slopes() -> Lab:
    """The columns of a 2 by 2 matrix, each with its column of the gradient of det or log det."""
    lab = Lab(
        "A parallelogram spanned by two columns. An arrow at each tip shows the gradient.",
        figsize=(6.4, 4.4),
        logarithm=choice("gradient of", {"det A": False, "log det A": True}),
        columns=np.array([[1.5, 0.0], [0.5, 1.0]]),
    )
    ax = lab.figure.subplots()
    _plane(ax, 3, "", "first entry", "second entry")
    ax.set(xlim=(-3, 4.5), ylim=(-2.5, 3))

    @lab.draw
    def draw(logarithm: bool, columns: Array) -> str:
        (a, c), (b, d) = columns
        area, gradient = a * d - b * c, np.array([[d, -c], [-b, a]])
        ax.fill([0, a, a + b, b], [0, c, c + d, d], color=plots.GUIDE, alpha=0.25)
        for column, colour in zip(columns, plots.GROUPS, strict=False):
            plots.arrow(ax, column, color=colour)
            plots.handle(ax, *column, color=colour)
        if logarithm:
            if area < 1e-9:
                return f"det A = {area:z.2f}. Only a positive number has a logarithm."
            gradient = gradient / area
        for column, slope in zip(columns, gradient.T, strict=True):
            plots.arrow(ax, column + slope, column, color=plots.ERROR)
        return (
            f"det A = {area:z.2f}. The gradient (red) has columns "
            f"{_pair(gradient[:, 0])} and {_pair(gradient[:, 1])}."
        )

    lab.drag_points(ax, "columns")
    return lab


def _plane(ax: Axes, reach: float, title: str, across: str, up: str) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set(title=title, xlabel=across, ylabel=up)
    ax.axhline(0, color=plots.GUIDE, lw=0.6)
    ax.axvline(0, color=plots.GUIDE, lw=0.6)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True))


def _pair(vector: Array) -> str:
    return f"({vector[0]:z.2f}, {vector[1]:z.2f})"
