"""The labs of lesson 19."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.descent import gradient_descent
from course_utils.algorithms.network import Layer, log_probabilities, pack, random_start, unpack
from course_utils.labs import Lab, choice, player, slider
from course_utils.plots import classes, digits
from course_utils.plots.lettering import lettering

Forward = Callable[[Array, Sequence[Layer], str], list[Array]]
Objective = Callable[..., tuple[float, Array]]
Examples = tuple[Array, Array]

_NAMES = {0: "class 0", 1: "class 1"}
_REACH = 2.2


def xor_clouds() -> Examples:
    """Twenty simulated points about each of (±1, ±1). Class 1 has signs that differ."""
    corners = np.repeat([[-1, -1], [-1, 1], [1, -1], [1, 1]], 20, axis=0)
    X = corners + np.random.default_rng(3).normal(scale=0.2, size=corners.shape)
    return X, (corners[:, 0] != corners[:, 1]).astype(int)


def ring() -> Examples:
    """Forty simulated points of class 1, surrounded by forty of class 0."""
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 40)
    radius = np.where(y == 1, rng.uniform(0.1, 0.8, 80), rng.uniform(1.4, 1.9, 80))
    angle = np.linspace(0, 4 * np.pi, 80, endpoint=False)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def bend(X: Array, y: Array, forward: Forward) -> Lab:
    """Place two hidden units by hand, under a fixed output unit."""
    lab = Lab(
        "Left: four clouds, the lines of two hidden units, and the network's boundary. "
        "Right: the same points placed by their hidden values, with a straight boundary.",
        figsize=(8.6, 4.2),
        steepness=slider("steepness", 0.5, 6.0, 3.0, step=0.25),
        ends=np.array([[-1.9, 0], [1.9, 0], [0, 1.9], [0, -1.9]]),
    )
    plane, hidden = lab.figure.subplots(1, 2)
    grid = _plane(plane)
    plane.set(title="what we see")
    hidden.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), aspect="equal")
    hidden.set(xlabel="hidden value a₁", ylabel="hidden value a₂", title="what the output sees")
    output, square = (np.array([[2.0], [-2.0]]), np.array([-2.0])), classes.Grid.over(hidden)
    flat = forward(square.points, [output], "tanh")[-1][:, 0]
    square.shade(flat)
    square.curves(flat)

    @lab.draw
    def draw(steepness: float, ends: Array) -> str:
        along = ends[1::2] - ends[::2]
        angles = np.arctan2(along[:, 1], along[:, 0])
        normals, feet = np.array([-np.sin(angles), np.cos(angles)]), ends[::2] + 0.6 * along
        W = steepness * normals
        layers = [(W, -np.sum(W.T * feet, axis=1)), output]
        right = _verdict(grid, X, y, layers, "tanh", forward)
        for foot, normal in zip(feet, normals.T, strict=True):
            plots.arrow(plane, foot + 0.35 * normal, foot, color=plots.MODEL)
        lettering(plane, feet + 0.5 * normals.T, "12")
        plots.handle(plane, *ends.T)
        classes.scatter(hidden, forward(X, layers, "tanh")[1], y, _NAMES)
        return f"The score is 2a₁ − 2a₂ − 2. It gets {right} of {len(y)} right."

    lab.drag_points(plane, "ends")
    return lab


def training(problems: dict[str, Examples], forward: Forward, cost_and_gradient: Objective) -> Lab:
    """Play gradient descent with momentum on a network with one hidden layer."""
    steps = 300
    lab = Lab(
        "Left: two classes, the hidden units' lines and the network's boundary. "
        "Right: the cost at each step of training.",
        figsize=(8.6, 4.2),
        problem=choice("data", list(problems)),
        activation=choice("activation", ["tanh", "relu", "identity"]),
        units=slider("hidden units", 1, 8, 4),
        step=player("step", steps, value=steps, per_second=25),
        seed=0,
    )
    plane, curve = lab.figure.subplots(1, 2)
    grid = _plane(plane)
    curve.set(xlabel="step", xlim=(0, 1.02 * steps), ylabel="cost J", ylim=(-0.02, 1))
    curve.axhline(np.log(2), color=plots.GUIDE, ls=":", label="cost of saying 50:50")

    @lru_cache(maxsize=8)
    def run(problem: str, activation: str, units: int, seed: int) -> tuple[Array, list[float]]:
        sizes, costs = (2, units, 1), []

        def gradient(theta: Array) -> Array:
            cost, slope = cost_and_gradient(*problems[problem], theta, sizes, activation)
            costs.append(cost)
            return slope

        start = random_start(sizes, np.random.default_rng(seed))
        return gradient_descent(gradient, start, 0.3, steps, beta=0.9, tolerance=0)[0], costs

    @lab.draw
    def draw(problem: str, activation: str, units: int, step: int, seed: int) -> str:
        (X, y), (path, costs) = problems[problem], run(problem, activation, units, seed)
        step = min(step, len(path) - 1)
        right = _verdict(grid, X, y, unpack(path[step], (2, units, 1)), activation, forward)
        curve.plot(costs[: step + 1], color=plots.ERROR, marker="o", markevery=[-1])
        return f"Start {seed + 1}, step {step}: J = {costs[step]:.3f}; {right} of {len(y)} right."

    lab.seed_button("New start")

    return lab


def between_twins(
    X: Array, y: Array, layers: Sequence[Layer], forward: Forward, cost_and_gradient: Objective
) -> Lab:
    """Walk straight from a tanh network to another that computes the same function."""
    (W, b), (V, c) = layers
    sizes, start, shares = (2, len(b), 1), pack(layers), np.linspace(0, 1, 101)
    twins = {
        "units swapped": pack([(W[:, ::-1], b[::-1]), (V[::-1], c)]),
        "signs reversed": pack([(-W, -b), (-V, c)]),
    }
    lab = Lab(
        "The boundary, the parameters and the cost of a network on the way to its twin.",
        figsize=(9.4, 3.6),
        twin=choice("twin", list(twins)),
        percent=player("per cent of the way", 100, value=0, per_second=20),
    )
    plane, entries, curve = lab.figure.subplots(1, 3)
    grid, places, reach = _plane(plane), np.arange(1, len(start) + 1), 1.15 * np.abs(start).max()
    entries.set(xlabel="entry of θ", ylabel="value", ylim=(-reach, reach), xticks=places)
    entries.set(xlim=(0.5, len(start) + 0.5))
    walks = {name: start + np.outer(shares, end - start) for name, end in twins.items()}
    costs = {
        name: [cost_and_gradient(X, y, theta, sizes, "tanh")[0] for theta in walk]
        for name, walk in walks.items()
    }
    top = max(map(max, costs.values()))
    curve.set(xlabel="per cent of the way", xlim=(-3, 103), ylabel="cost J")
    curve.set(ylim=(-0.04 * top, 1.1 * top))

    @lab.draw
    def draw(twin: str, percent: int) -> str:
        theta, so_far = walks[twin][percent], costs[twin][: percent + 1]
        right = _verdict(grid, X, y, unpack(theta, sizes), "tanh", forward)
        entries.vlines(places, start, twins[twin], color=plots.GUIDE, lw=1)
        entries.plot(places, twins[twin], "x", color=plots.GROUPS[2], label="the twin")
        entries.plot(places, theta, "o", color=plots.MODEL)
        curve.plot(so_far, color=plots.ERROR, marker="o", markevery=[-1])
        return f"At {percent}% of the way, J = {so_far[-1]:.3f}; {right} of {len(y)} right."

    return lab


def reading(X: Array, y: Array, layers: Sequence[Layer], forward: Forward) -> Lab:
    """Follow a digit, with pixels from 0 to 1, through a ReLU network, and slide it sideways."""
    lab = Lab(
        "A digit, the value of each hidden unit, and the probability of each class.",
        figsize=(9.4, 3.2),
        example=slider("example", 0, min(len(y), 100) - 1, 0),
        shift=slider("pixels to the right", -2, 2, 0),
    )
    page, hidden, verdict = lab.figure.subplots(1, 3, width_ratios=(0.8, 1.3, 1))
    digits.panel(page, 8, 8, "input")

    @lru_cache
    def passes(shift: int) -> list[Array]:
        padded = np.pad(X.reshape(-1, 8, 8), [(0, 0), (0, 0), (2, 2)])
        return forward(padded[:, :, 2 - shift : 10 - shift].reshape(-1, 64), layers, "relu")

    units = np.arange(len(layers[0][1]))
    hidden.set(xlabel="hidden unit", xlim=(-1, len(units)), ylabel="value")
    hidden.set(ylim=(0, 1.05 * passes(0)[1].max()))
    verdict.set(xlabel="digit", xlim=(-0.6, 9.6), xticks=range(10))
    verdict.set(ylabel="probability", ylim=(0, 1.03))

    @lab.draw
    def draw(example: int, shift: int) -> str:
        values = passes(shift)
        P, read = np.exp(log_probabilities(values[-1])), values[-1].argmax(axis=1)
        digits.cells(page, values[0][example].reshape(8, 8), (0, 1))
        hidden.vlines(units, 0, values[1][example], color=plots.MODEL, lw=min(8, 170 / len(units)))
        colours = [plots.MODEL if k == y[example] else plots.ERROR for k in range(10)]
        verdict.vlines(range(10), 0, P[example], colors=colours, lw=12)
        wrong = read != y
        readout = (
            f"This {y[example]} is read as {read[example]}, with probability "
            f"{P[example].max():.2f}.\nAt this shift {wrong.sum()} of all {len(y)} are misread"
        )
        sure = np.sum(P[wrong].max(axis=1) > 0.9)
        return f"{readout}, {sure} of them with a probability above 0.9."

    return lab


def show_weights(W: Array) -> None:
    """The 64 weights of each of the first 16 hidden units, laid out like the pixels."""
    fig, axes = plots.figure(2, 8, size=(9, 2.5))
    for ax, weights in zip(axes.flat, W.T, strict=False):
        digits.panel(ax, 8, 8)
        reach = np.abs(W[:, :16]).max()
        digits.cells(ax, weights.reshape(8, 8), (-reach, reach), plots.BETWEEN)
    plots.show(fig, "The weights of 16 hidden units as 8 by 8 patches of blue and orange.")


def _plane(ax: Axes) -> classes.Grid:
    limits = -_REACH, _REACH
    ax.set(xlim=limits, ylim=limits, xlabel="feature x₁", ylabel="feature x₂", aspect="equal")
    ax.set(xticks=range(-2, 3), yticks=range(-2, 3))
    return classes.Grid.over(ax)


def _verdict(
    grid: classes.Grid,
    X: Array,
    y: Array,
    layers: Sequence[Layer],
    activation: str,
    forward: Forward,
) -> int:
    """Draw the examples, the units' lines and the boundary; and count the examples got right."""
    # Rounded, so that a score of zero everywhere does not draw its rounding errors.
    score = forward(grid.points, layers, activation)[-1][:, 0].round(9)
    grid.shade(score)
    grid.curves(score, label="boundary")
    W, b = layers[0]
    for z in (grid.points @ W + b).T:
        grid.curves(z, ls="--", lw=0.9, label="a hidden unit's z = 0")
    classes.scatter(grid.ax, X, y, _NAMES)
    return int(np.sum((forward(X, layers, activation)[-1][:, 0].round(9) > 0) == y))
