"""The labs of lesson 05."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, BboxTransformFrom, Transform

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.derivatives import Function, numerical_derivative
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider
from course_utils.plots.lettering import lettering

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
    """Values going forwards and a gradient coming back, through layers x := tanh(Wx)."""
    depth, width, least, most = 12, 30, 0.25, 4.0
    lab = Lab(
        "A chain of 12 layers. Top: the values at each stage. Middle: a handle for the size of "
        "each layer's weights, and a bar for the factor by which it stretches the gradient. "
        "Bottom: the length of the gradient, from the output back to the input.",
        figsize=(9, 5.8),
        gain=slider("size of the weights", least, most, 1.0, step=0.25),
        step=player("layers gone back", depth, value=depth, per_second=4),
        relative_sizes=np.ones(depth),
        seed=0,
    )
    forwards, layers, backwards = lab.figure.subplots(3, 1, height_ratios=(2, 4, 4))
    stages, middles = np.arange(depth + 1), np.arange(depth) + 0.5
    span, scatter = (-0.5, depth + 0.4), np.linspace(-0.2, 0.2, width)
    forwards.set(xlim=span, ylim=(-1.15, 1.15), xticks=[], ylabel="values →")
    layers.set(xlim=span, yscale="log", ylim=(0.12, 5.5), ylabel="factor")
    layers.set_xticks(middles, [f"layer {k}" for k in stages[1:]])
    layers.set_yticks([0.25, 0.5, 1, 2, 4], ["¼", "½", "1", "2", "4"])
    layers.minorticks_off()
    layers.axhline(1, color=plots.GUIDE, lw=1)
    layers.plot([], [], "s", color=plots.MODEL, label="stretch of the gradient")
    backwards.set(xlim=span, ylim=(0, 1), xticks=stages, yticks=[])
    backwards.set_xlabel(f"stage (0 is the input, {depth} the output)")
    backwards.set_ylabel("← gradient's length\n(log scale, to fit)")
    last = np.ones(width) / np.sqrt(width)

    @lru_cache(maxsize=1)
    def chain(seed: int) -> tuple[Array, Array]:
        rng = np.random.default_rng(seed)
        return rng.normal(size=(depth, width, width)) / np.sqrt(width), rng.normal(size=width)

    def both_passes(weights: Array, start: Array) -> tuple[Array, Array]:
        values = _through(weights, start)
        jacobians = (1 - values**2)[:, :, None] * weights
        return values, np.linalg.norm(backward(list(jacobians), last), axis=1)

    @lab.draw
    def draw(gain: float, step: int, relative_sizes: Array, seed: int) -> str:
        sizes, (matrices, start) = np.clip(gain * relative_sizes, least, most), chain(seed)
        weights = sizes[:, None, None] * matrices
        values, lengths = both_passes(weights, start)
        reached, across, is_flat = depth - step, stages[1:, None] + scatter, 1 - values**2 < 0.1

        for shown, colour, label in (
            (~is_flat, plots.DATA, "a value"),
            (is_flat, plots.GROUPS[0], "tanh's slope under 0.1"),
        ):
            plots.points(forwards, across[shown], values[shown], color=colour, ms=3, label=label)
        stretches = (lengths[:-1] / lengths[1:])[reached:]
        layers.vlines(middles[reached:], 1, stretches, color=plots.MODEL, lw=32)
        plots.handle(layers, middles, sizes, label="size of the weights")
        scale = _draw_lengths(backwards, lengths, both_passes(matrices, start)[1], reached)
        readout = f"At stage {reached} the gradient has length {lengths[reached]:.4g}."
        if reached > 0:
            return f"{readout}\nLayer {reached} is next."
        measured = np.linalg.norm(
            numerical_derivative(lambda x: last @ _through(weights, x)[-1], start)
        )
        plots.optimum(backwards, 0, np.log10(measured), transform=scale)
        unevenness = lengths.max() / lengths.min()
        return (
            f"{readout} Finite differences (the star) give {measured:.4g}.\n"
            f"Unevenness, the longest gradient ÷ the shortest: {unevenness:,.2f}."
        )

    @lab.on_drag(layers)
    def resize(drag: Drag) -> None:
        relative_sizes = lab["relative_sizes"].copy()
        layer = np.abs(middles - drag.trail[0, 0]).argmin()
        relative_sizes[layer] = np.clip(drag.y, least, most) / lab["gain"]
        lab.set(relative_sizes=relative_sizes)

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
            plots.arrow(ax, column + slope, column, color=plots.MODEL)
        return (
            f"det A = {area:z.2f}. The gradient (dark blue) has columns "
            f"{_pair(gradient[:, 0])} and {_pair(gradient[:, 1])}."
        )

    lab.drag_points(ax, "columns")
    return lab


def _draw_lengths(ax: Axes, lengths: Array, at_first: Array, reached: int) -> Transform:
    """The gradient's length back to stage `reached`. Returns the `transform` for log₁₀ of one."""
    # Lengths span anything from a factor of 1.2 to ten million, so no fixed scale would do.
    logs = np.log10(np.maximum([lengths, at_first], np.finfo(float).tiny))
    room = max(np.ptp(logs), 0.1)
    low, high = logs.min() - 0.1 * room, logs.max() + 0.3 * room
    scale = BboxTransformFrom(Bbox(np.array([[0, low], [1, high]]))) + ax.transData
    stages, heights = np.arange(len(lengths))[reached:], logs[0, reached:]
    ax.plot(ax.get_xlim(), [0, 0], color=plots.GUIDE, lw=1, transform=scale)
    ax.plot(logs[1], "--", color=plots.GUIDE, transform=scale, label="with every size at 1")
    outline = [reached, *stages, stages[-1]], [0, *heights, 0]
    ax.fill(*outline, color=plots.MODEL, alpha=0.15, lw=0, transform=scale)
    ax.plot(stages, heights, "o-", color=plots.MODEL, transform=scale)
    captions = [f"{length:.2g}" if length < 10 else f"{length:.0f}" for length in lengths[reached:]]
    lettering(ax, [(stage, 0.93) for stage in stages], captions, size=9.5)
    return scale


def _through(weights: Array, x: Array) -> Array:
    """The output of each layer, one to a row."""
    values = np.empty(weights.shape[:2])
    for layer, W in enumerate(weights):
        x = values[layer] = np.tanh(W @ x)
    return values


def _plane(ax: Axes, reach: float, title: str, across: str, up: str) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set(title=title, xlabel=across, ylabel=up)
    ax.axhline(0, color=plots.GUIDE, lw=0.6)
    ax.axvline(0, color=plots.GUIDE, lw=0.6)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True))


def _pair(vector: Array) -> str:
    return f"({vector[0]:z.2f}, {vector[1]:z.2f})"
