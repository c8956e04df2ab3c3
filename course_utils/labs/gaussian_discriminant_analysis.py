"""The labs of lesson 20."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Drag, Lab, choice, slider, toggle
from course_utils.plots.classes import Grid, scatter
from course_utils.plots.gaussians import rings

Fit = Callable[..., tuple[Array, Array, Array]]
LogJoint = Callable[[Array, Array, Array, Array], Array]

SEPALS = ("sepal length (cm)", "sepal width (cm)")


def query(
    X: Array,
    y: Array,
    names: Sequence[str],
    fit_gda: Fit,
    log_joint: LogJoint,
    posterior: Callable[[Array], Array],
) -> Lab:
    """Drag a new flower over the two fitted densities, and read Bayes' theorem at it."""
    priors, means, covariances = fitted = fit_gda(X, y)
    lab = Lab(
        "Two species' fitted densities, as contours and as surfaces, with a new flower to drag.",
        figsize=(9.2, 4.2),
        flower=np.array([5.3, 3.0]),
    )
    flat, solid = lab.figure.add_subplot(1, 2, 1), lab.axes3d(1, 2, 2, turn=-115, tilt=30)
    _frame(flat, X, SEPALS, room=0.2)
    scatter(flat, X, y, dict(enumerate(names)), ms=4.5)
    rings(flat, means, covariances)
    grid = Grid.over(flat, 41)
    _hills(solid, grid, np.exp(log_joint(grid.points, *fitted)) / priors)

    @lab.draw
    def draw(flower: Array) -> str:
        scores = log_joint(flower[None], *fitted)[0]
        densities, chances = np.exp(scores) / priors, posterior(scores)
        plots.handle(flat, *flower, label="your flower")
        solid.plot(*np.tile(flower, (2, 1)).T, [0, densities.max()], color=plots.DATA, lw=1.2)
        plots.handle(solid, *flower, 0, ms=7)
        scatter(solid, np.c_[np.tile(flower, (2, 1)), densities], [0, 1], zorder=10)
        lines = [
            f"{name}: density {density:.3g} × prior {prior:.2g}, so the posterior is {chance:.3g}."
            for name, density, prior, chance in zip(names, densities, priors, chances, strict=True)
        ]
        return "\n".join([f"A sepal {flower[0]:.2f} cm long and {flower[1]:.2f} cm wide.", *lines])

    lab.on_drag(flat)(lambda drag: lab.set(flower=np.array([drag.x, drag.y])))
    return lab


def boundary(log_joint: LogJoint) -> Lab:
    """Set two Gaussians by hand, and see the boundary and the posterior that they imply."""
    lab = Lab(
        "Left: two Gaussians with means to drag, and the boundary between them. "
        "Right: the posterior along the line through both means.",
        figsize=(9, 4.1),
        prior=slider("prior φ", 0.01, 0.99, 0.5, step=0.01),
        correlation=slider("correlation", -0.9, 0.9, 0.0, step=0.1),
        width=slider("class 1 width", 0.3, 2.5, 1.0, step=0.1),
        height=slider("class 1 height", 0.3, 2.5, 1.0, step=0.1),
        means=np.array([[-1.5, 0.0], [1.5, 0.0]]),
    )
    plane, profile = lab.figure.subplots(1, 2, width_ratios=(1.4, 1))
    plane.set(xlim=(-7, 7), ylim=(-5, 5), xlabel="feature x₁", ylabel="feature x₂", aspect="equal")
    profile.set(xlim=(-2, 3), ylim=(-0.03, 1.03), ylabel="P(y = 1 | x)")
    profile.set_xticks([0, 1], ["μ₀", "μ₁"])
    profile.set_xlabel("position along the dotted line")
    profile.axhline(0.5, color=plots.GUIDE, lw=1)
    grid, along = Grid.over(plane), np.linspace(-2, 3, 201)

    @lab.draw
    def draw(prior: float, correlation: float, width: float, height: float, means: Array) -> str:
        first = np.array([[1, correlation], [correlation, 1]])
        covariances = np.array([first, first * np.outer([width, height], [width, height])])
        line = means[0] + along[:, None] * (means[1] - means[0])
        points = np.vstack([grid.points, line])
        scores = log_joint(points, np.array([1 - prior, prior]), means, covariances)
        on_grid, on_line = np.split(scores[:, 1] - scores[:, 0], [len(grid.points)])
        grid.shade(on_grid, steps=[np.log(9)])
        grid.curves(on_grid, label="boundary")
        rings(plane, means, covariances, names=["class 0", "class 1"])
        plane.plot(*line[[0, -1]].T, ":", color=plots.GUIDE, lw=1.5)
        for mean, colour in zip(means, plots.GROUPS, strict=False):
            plots.handle(plane, *mean, color=colour)
        profile.plot(along, expit(on_line), color=plots.MODEL)
        midway = expit(np.interp(0.5, along, on_line))
        return (
            f"{_shape_of_boundary(covariances)} Midway between the means, "
            f"P(y = 1 | x) = {midway:.2f}.\nIn the paler bands, neither class reaches 0.9."
        )

    lab.drag_points(plane, "means")
    return lab


def species(
    X: Array,
    y: Array,
    names: Sequence[str],
    features: Sequence[str],
    fit_gda: Fit,
    log_joint: LogJoint,
) -> Lab:
    """Fit three classes to a few examples of each, and test on the examples left over."""
    pairs = combinations(range(len(features)), 2)
    lab = Lab(
        "Three species, their fitted Gaussians and the region that each one wins.",
        figsize=(9, 4.4),
        pair=choice("features", {f"{features[i]}, {features[j]}": (i, j) for i, j in pairs}),
        pooling=slider("pooling", 0.0, 1.0, 1.0, step=0.05),
        size=slider("flowers of each kind", 4, 40, 30),
        seed=0,
    )
    ax = lab.figure.subplots()

    @lab.backdrop
    def axes(pair: tuple[int, int]) -> None:
        _frame(ax, X[:, pair], [f"{features[j]} (cm)" for j in pair], room=0.15)

    @lab.draw
    def draw(pair: tuple[int, int], pooling: float, size: int, seed: int) -> str:
        rng, points, grid = np.random.default_rng(seed), X[:, pair], Grid.over(ax, 80)
        is_seen = np.zeros(len(y), dtype=bool)
        for k in range(len(names)):
            is_seen[rng.permutation(np.flatnonzero(y == k))[:size]] = True
        unseen, truth = points[~is_seen], y[~is_seen]
        scatter(ax, points[is_seen], y[is_seen], dict(enumerate(names)))
        scatter(ax, unseen, truth, ms=3.2, mew=0.3)
        fitted = fit_gda(points[is_seen], y[is_seen], pooling)
        try:
            grid.regions(log_joint(grid.points, *fitted))
        except ValueError as error:  # A few rounded measurements can lie exactly on a line.
            return f"{error}\nRaise the pooling, or take more flowers."
        rings(ax, *fitted[1:], distances=[2])
        wrong = unseen[log_joint(unseen, *fitted).argmax(axis=1) != truth]
        ax.plot(*wrong.T, "x", color=plots.ERROR, ms=7, zorder=5, label="misnamed")
        return (
            f"Fitted to the {is_seen.sum()} large marks, the model misnames {len(wrong)} of the "
            f"{len(unseen)} small ones ({len(wrong) / len(unseen):.0%})."
        )

    lab.seed_button("Other flowers")

    return lab


def clump(fit_gda: Fit, log_joint: LogJoint, logistic: Any) -> Lab:
    """Drag part of one class away. `logistic` is a scikit-learn classifier to compare with."""
    y, strays, home = np.repeat([0, 1], 80), 25, np.array([1.5, 0.0])
    noise = np.random.default_rng(3).normal(scale=0.8, size=(len(y), 2))
    lab = Lab(
        "Two classes with their fitted contours, and the boundaries of GDA and of logistic "
        "regression. Part of one class can be dragged away.",
        figsize=(9, 4.2),
        separate=toggle("separate covariances"),
        place=home,
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(-6, 20), ylim=(-5, 5), xlabel="feature x₁", ylabel="feature x₂", aspect="equal")
    grid = Grid.over(ax, 80)

    @lru_cache(maxsize=1)
    def examples(place: tuple[float, ...]) -> Array:
        centres = np.outer(2 * y - 1, home)
        centres[-strays:] = place
        logistic.fit(centres + noise, y)
        return np.asarray(centres + noise)

    @lab.draw
    def draw(separate: bool, place: Array) -> str:
        X = examples(tuple(place))
        fitted = fit_gda(X, y, 0.0 if separate else 1.0)
        scores = log_joint(np.vstack([X, grid.points]), *fitted)
        odds = scores[:, 1] - scores[:, 0]
        rival = logistic.decision_function(np.vstack([X, grid.points]))
        scatter(ax, X, y, {0: "class 0", 1: "class 1"}, ms=4.5)
        rings(ax, *fitted[1:], distances=[1, 2])
        grid.curves(odds[len(y) :], label="GDA", zorder=5)
        grid.curves(rival[len(y) :], label="logistic regression", color=plots.GROUPS[2], ls="--")
        plots.handle(ax, *place, color=plots.GROUPS[1])
        ours, theirs = (np.sum((lead[: len(y)] > 0) != y) for lead in (odds, rival))
        return (
            f"With {strays} examples centred on ({place[0]:.1f}, {place[1]:.1f}), GDA gets {ours} "
            f"of the {len(y)} wrong and logistic regression {theirs}."
        )

    @lab.on_drag(ax)
    def move(drag: Drag) -> None:
        lab.set(place=np.array([drag.x, drag.y]))

    return lab


def _frame(ax: Axes, X: Array, labels: Sequence[str], room: float) -> None:
    margin = room * np.ptp(X, axis=0)
    across, up = zip(X.min(axis=0) - margin, X.max(axis=0) + margin, strict=True)
    ax.set(xlim=across, ylim=up, xlabel=labels[0], ylabel=labels[1])


def _hills(ax: Any, grid: Grid, densities: Array) -> None:
    """The higher density at each point, in its class's colour, fading to white at the floor."""
    heights = densities.max(axis=1).reshape(len(grid.second), -1)
    sides = 2 * densities.argmax(axis=1).reshape(heights.shape) - 1
    colours = plots.BETWEEN(0.5 + 0.5 * sides * (heights / heights.max()) ** 0.3)
    surface = ax.plot_surface(
        *np.meshgrid(grid.first, grid.second), heights, facecolors=colours, shade=False, zorder=1
    )
    surface.set(edgecolor=(0.23, 0.27, 0.33, 0.25), linewidth=0.25)
    ax.set(xlim=grid.first[[0, -1]], ylim=grid.second[[0, -1]], zlim=(0, heights.max()))
    ax.set(xlabel="length (cm)", ylabel="width (cm)", zlabel="density (per cm²)")
    ax.set_box_aspect((4, 4, 2.6), zoom=0.92)
    ax.tick_params(labelsize=8, pad=1)
    ax.locator_params(nbins=4)
    for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
        axis.set_pane_color("white")


def _shape_of_boundary(covariances: Array) -> str:
    """Named from the signs of the quadratic term's eigenvalues."""
    precisions = np.linalg.inv(covariances)
    signs = np.sign(np.linalg.eigvalsh(precisions[0] - precisions[1]).round(9))
    if not signs.any():
        return "The covariances are equal, so any boundary is a straight line."
    shapes = {1: "an ellipse", -1: "a hyperbola", 0: "a parabola or a pair of parallel lines"}
    return f"The covariances differ, and any boundary is {shapes[int(signs.prod())]}."
