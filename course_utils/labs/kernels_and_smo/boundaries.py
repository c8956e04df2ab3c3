"""What kernels can draw: a lifted plane, a classifier's boundary and a regression's tube."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from matplotlib.collections import PolyCollection
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.kernels import Kernel
from course_utils.algorithms.smo import Solution
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider
from course_utils.labs.kernels_and_smo.marks import boundary, circled, plane
from course_utils.labs.kernels_and_smo.patterns import NAMES, PATTERNS, REACH
from course_utils.plots.classes import scatter

Fit = Callable[..., Solution]

# Few enough to keep a frame quick. The read-out says when they were not enough.
_PLAYGROUND_STEPS, _TUBE_STEPS = 1500, 2500


def lift(X: Array, y: Array) -> Lab:
    """Raise each point to the height x₁² + x₂², and cut the classes apart with a plane."""
    frames, top = 20, 4.0
    lab = Lab(
        "Left: two rings lifted onto a bowl, and a plane that cuts it. "
        "Right: the same points from above, and the boundary that the cut makes.",
        figsize=(9, 4.3),
        height=slider("plane's height", 0.0, 3.0, 0.8, step=0.05),
        slope=slider("plane's slope", -1.5, 1.5, 0.0, step=0.05),
        raised=player("lift", frames, value=frames),
    )
    solid, flat = lab.axes3d(1, 2, 1, turn=-80, tilt=14), lab.figure.add_subplot(1, 2, 2)
    solid.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), zlim=(0, top))
    solid.set(xlabel="x₁", ylabel="x₂", zlabel="x₁² + x₂²")
    solid.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2], zticks=[0, 2, 4])
    solid.set_proj_type("ortho")
    solid.set_box_aspect((4, 4, 3.6), zoom=1.05)
    grid, squares = plane(flat), (X**2).sum(axis=1)
    around = np.append(np.exp(1j * np.linspace(0, 2 * np.pi, 49)), np.nan)
    spokes = np.outer(around[:-2:4], [*np.linspace(0, 2, 12), np.nan])
    bowl = np.append(np.outer(np.sqrt([0.25, 1, 2, 3, 4]), around), spokes)

    @lab.draw
    def draw(height: float, slope: float, raised: int) -> str:
        share = raised / frames

        def on_the_bowl(places: Array) -> tuple[Array, Array, Array]:
            return places.real, places.imag, share * np.abs(places) ** 2

        solid.plot(*on_the_bowl(bowl), color=plots.GUIDE, lw=0.5, zorder=1)
        # The sheet stops where it meets the floor or the ceiling.
        ends = np.array([-2.0, 2.0])
        if slope:
            ends = np.clip((np.array([0, top]) - height) / slope, -2, 2)
        across, deep = ends[[0, 1, 1, 0]], [-2, -2, 2, 2]
        corners = np.column_stack([across, deep, share * (height + slope * across)])
        sheet = Poly3DCollection([corners], color=plots.MODEL, alpha=0.18, zorder=2)
        solid.add_collection3d(sheet, autolim=False)
        cut = slope / 2 + np.sqrt(height + slope**2 / 4) * around
        solid.plot(*on_the_bowl(cut), color=plots.MODEL, zorder=3, axlim_clip=True)
        scatter(solid, np.column_stack([X, share * squares]), y, dict.fromkeys(NAMES), ms=5)
        grid.shade((grid.points**2).sum(axis=1) - slope * grid.points[:, 0] - height, steps=())
        flat.plot(cut.real, cut.imag, color=plots.MODEL, label="the cut")
        scatter(flat, X, y, NAMES)
        wrong = y * (squares - slope * X[:, 0] - height) <= 0
        circled(flat, X[wrong], "wrong side", plots.ERROR)
        return (
            f"At full lift the plane is x₁² + x₂² = {height:.2f} {'−' if slope < 0 else '+'} "
            f"{abs(slope):.2f} x₁. On the wrong side of it: {wrong.sum()} of {len(y)} points."
        )

    return lab


def playground(fit_classifier: Fit, kernels: Mapping[str, Callable[..., Array]]) -> Lab:
    """A machine that refits as its kernel, γ, C and points change. Each kernel takes `gamma`."""
    lab = Lab(
        "Left: training points on the classifier's regions, with the support vectors ringed. "
        "Right: the same boundary over fresh points from the same source.",
        figsize=(9, 5.1),
        pattern=choice("points", list(PATTERNS)),
        name=choice("kernel", list(kernels)),
        gamma=log_slider("γ", 0.01, 100, 0.1, per_decade=10),
        C=log_slider("C", 0.1, 1000, 1, per_decade=10),
        samples={name: make(100, 0) for name, make in PATTERNS.items()},
    )
    seen, unseen = lab.figure.subplots(1, 2)
    grid, fresh_grid = plane(seen, 70), plane(unseen, 70)
    seen.set_title("100 training points: drag any of them")
    unseen.set_title("600 fresh points")
    fresh = {name: make(600, 1) for name, make in PATTERNS.items()}

    @lab.draw
    def draw(
        pattern: str, name: str, gamma: float, C: float, samples: dict[str, tuple[Array, Array]]
    ) -> str:
        (X, y), (X_new, y_new) = samples[pattern], fresh[pattern]
        kernel = partial(kernels[name], gamma=gamma)
        found = fit_classifier(X, y, kernel, C, max_steps=_PLAYGROUND_STEPS)
        score = partial(_score, kernel, X, found)
        heights, right = score(grid.points), y_new * score(X_new) > 0
        boundary(grid, heights)
        scatter(seen, X, y, NAMES)
        circled(seen, X[found.beta != 0], "support vector")
        fresh_grid.shade(heights, steps=())
        fresh_grid.curves(heights, lw=1.2)
        scatter(unseen, X_new[right], y_new[right], dict.fromkeys(NAMES), ms=3, mew=0)
        unseen.plot(*X_new[~right].T, "x", color=plots.ERROR, ms=4, label="mistake")
        return (
            f"Right on {np.mean(y * score(X) > 0):.0%} of the training points and "
            f"{right.mean():.0%} of the fresh ones, with {np.count_nonzero(found.beta)} "
            f"support vectors.{_caveat(found)}"
        )

    @lab.on_drag(seen)
    def move(drag: Drag) -> None:
        X, y = lab["samples"][lab["pattern"]]
        row = drag.pick(X)
        if row is not None and drag.phase == "move":
            moved = X.copy()
            moved[row] = drag.x, drag.y
            lab.set(samples={**lab["samples"], lab["pattern"]: (moved, y)})

    return lab


def tube(
    years: Array, prices: Array, fit_regressor: Fit, gaussian_kernel: Callable[..., Array]
) -> Lab:
    """Support vector regression of price on year built, with houses that can be dragged."""
    lab = Lab(
        "House prices against year built, with a fitted curve inside a shaded tube. "
        "The houses on or outside the tube are ringed.",
        figsize=(8.5, 4.2),
        epsilon=slider("ε (thousand dollars)", 0, 150, 40, step=5),
        C=log_slider("C", 1, 1000, 100, per_decade=10),
        width=slider("kernel's width σ (years)", 3, 60, 25),
        houses=np.column_stack([years, prices]).astype(float),
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(years.min() - 4, years.max() + 4), ylim=(0, 1.3 * prices.max()))
    ax.set(xlabel="year built", ylabel="price (thousand dollars)")
    along = np.linspace(*ax.get_xlim(), 200)
    lab.drag_points(ax, "houses")

    @lab.draw
    def draw(epsilon: int, C: float, width: int, houses: Array) -> str:
        X, y = houses[:, :1], houses[:, 1]
        kernel = partial(gaussian_kernel, gamma=1 / (2 * width**2))
        found = fit_regressor(X, y, kernel, C, epsilon, max_steps=_TUBE_STEPS)
        curve = _score(kernel, X, found, along[:, None])
        outline = np.c_[np.r_[along, along[::-1]], np.r_[curve + epsilon, curve[::-1] - epsilon]]
        band = PolyCollection([outline], color=plots.MODEL, alpha=0.15, lw=0, label="tube")
        ax.add_collection(band, autolim=False)
        ax.plot(along, curve, color=plots.MODEL, label="prediction")
        outside, fitted = np.abs(found.beta) == C, _score(kernel, X, found, X)
        edge = fitted + np.sign(found.beta) * epsilon
        ax.vlines(X[outside, 0], edge[outside], y[outside], plots.ERROR, lw=1.2, label="loss")
        plots.points(ax, *houses.T)
        circled(ax, houses[found.beta != 0], "support vector")
        return (
            f"{np.count_nonzero(found.beta)} of {len(y)} houses are support vectors, and "
            f"{outside.sum()} of those pull with the full force C. "
            f"The mean absolute error is {np.abs(fitted - y).mean():.0f} thousand dollars."
            + _caveat(found)
        )

    return lab


def _score(kernel: Kernel, X: Array, found: Solution, points: Array) -> Array:
    support = found.beta != 0
    return np.asarray(kernel(points, X[support]) @ found.beta[support] + found.b)


def _caveat(found: Solution) -> str:
    if found.outcome == "converged":
        return ""
    return f"\nSMO has not converged ({found.outcome}): this is step {found.steps:,}."
