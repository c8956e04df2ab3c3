"""SMO, one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.kernels import Kernel
from course_utils.algorithms.smo import Solution, classification_box, offset, primal_and_dual
from course_utils.labs import Lab, log_slider, player
from course_utils.labs.kernels_and_smo.marks import boundary, circled, plane
from course_utils.labs.kernels_and_smo.patterns import NAMES
from course_utils.plots.classes import Grid, scatter

_MOST_STEPS = 300


@dataclass(frozen=True)
class _Run:
    """Entry k of each is the state after k steps, except that `pairs[k]` makes step k + 1."""

    pairs: list[tuple[int, int]]
    betas: list[Array]
    offsets: list[float]
    objectives: Array
    outcome: str


def step_through(X: Array, y: Array, kernel: Kernel, smo: Callable[..., Solution]) -> Lab:
    """The pair that each step picks, its move in the box, and the duality gap closing."""
    K = kernel(X, X)
    lab = Lab(
        "Left: the boundary so far, with the chosen pair marked. Middle: that pair's move along a "
        "line in its box, over contours of the dual. Right: the primal and the dual at each step.",
        figsize=(9.4, 4),
        C=log_slider("C", 0.1, 100, 10**0.5, per_decade=4),
        step=player("step", _MOST_STEPS, value=1, per_second=3),
    )
    data, box, gap = lab.figure.subplots(1, 3)
    grid = plane(data, reach=1.12 * np.abs(X).max())
    data.set_title("the machine so far")
    box.set(xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), xlabel="αᵢ", ylabel="αⱼ", aspect="equal")
    box.set_title("the pair's box")
    box.set_xticks([0, 1], ["0", "C"])
    box.set_yticks([0, 1], ["0", "C"])
    box.fill([0, 1, 1, 0], [0, 0, 1, 1], fc=plots.HEIGHT(0.3), ec=plots.DATA, lw=1.2)
    box_grid, to_grid = Grid.over(box, 40), kernel(grid.points, X)
    gap.set_xscale("symlog", linthresh=3)
    gap.set(xlim=(0, _MOST_STEPS), ylim=(0, 4), xlabel="step", ylabel="multiple of the final W")
    gap.set_xticks([0, 1, 3, 10, 30, 100], ["0", "1", "3", "10", "30", "100"])
    gap.set(title="the duality gap", box_aspect=1, yticks=range(5))
    gap.minorticks_off()

    @lru_cache(maxsize=16)
    def run_with(C: float) -> _Run:
        return _record(K, y, C, smo)

    @lab.draw
    def draw(C: float, step: int) -> str:
        run = run_with(C)
        lab.controls["step"].max = len(run.pairs)
        step = min(step, len(run.pairs))
        beta, (primal, dual) = run.betas[step], run.objectives[step]
        boundary(grid, to_grid @ beta + run.offsets[step])
        scatter(data, X, y, NAMES)
        circled(data, X[beta != 0], "α > 0")
        _gap(gap, run.objectives[: step + 1] / run.objectives[-1, 1])
        standing = f"Primal {primal:.3f}, dual {dual:.3f}, gap {max(primal - dual, 0):.3f}."
        if step == 0:
            return f"Step 0: every multiplier is zero.\n{standing}"
        pair, before = list(run.pairs[step - 1]), run.betas[step - 1]
        data.plot(*X[pair].T, "o", ms=17, color=plots.FOCUS, zorder=3, label="the pair")
        for name, point in zip("ij", X[pair], strict=True):
            # Each letter goes on the side away from the other point.
            away = point - X[pair].mean(axis=0)
            place = point + 0.08 * np.ptp(data.get_xlim()) * away / (np.linalg.norm(away) or 1)
            data.text(*place, name, ha="center", va="center", weight="bold", zorder=9)
        # W in the pair's own α/C, in which the box is the unit square.
        scale = C * y[pair]
        start, end = before[pair] / scale, beta[pair] / scale
        slopes = scale * (y - K @ before)[pair]
        peak = _move(box_grid, start, end, slopes, np.outer(scale, scale) * K[np.ix_(pair, pair)])
        (i_was, j_was), (i_is, j_is) = C * np.abs([start, end])
        landing = "at the peak" if np.allclose(peak, end) else "clipped by the box"
        ending = f" SMO stops here: {run.outcome}." if step == len(run.pairs) else ""
        return (
            f"Step {step}: αᵢ goes from {i_was:.3f} to {i_is:.3f} and αⱼ from {j_was:.3f} to "
            f"{j_is:.3f}, {landing}.\n{standing}{ending}"
        )

    return lab


def _record(K: Array, y: Array, C: float, smo: Callable[..., Solution]) -> _Run:
    pairs, betas, limits = [], [np.zeros(len(y))], classification_box(y, C)

    def watch(i: int, j: int, beta: Array) -> None:
        pairs.append((i, j))
        betas.append(beta.copy())

    found = smo(K.__getitem__, K.diagonal(), y, *limits, max_steps=_MOST_STEPS, watch=watch)
    offsets = [offset(beta, y - K @ beta, *limits) for beta in betas]
    objectives = [primal_and_dual(K, y, *state, C) for state in zip(betas, offsets, strict=True)]
    return _Run(pairs, betas, offsets, np.array(objectives), found.outcome)


def _move(grid: Grid, start: Array, end: Array, slopes: Array, curvature: Array) -> Array:
    """Draw one move over the contours of W, and return the highest point on its line."""

    def gain(points: Array) -> Array:
        moves = points - start
        return np.asarray(moves @ slopes - ((moves @ curvature) * moves).sum(axis=-1) / 2)

    direction = np.sign(end - start)
    bend = max(direction @ curvature @ direction, 1e-12)
    peak = start + direction * (direction @ slopes) / bend
    heights, ax = gain(grid.points), grid.ax
    levels = np.quantile(heights, [0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95])
    grid.curves(heights, list(levels), color=plots.HEIGHT(1.0), lw=0.6, label="contours of W")
    ax.plot(*(start + np.outer([-2, 2], direction)).T, color=plots.DATA, lw=1, ls=":")
    ax.plot(*np.transpose([start, end]), "o-", color=plots.MODEL, lw=3, mfc="white", markevery=[0])
    ax.plot(*end, "o", color=plots.MODEL, ms=6, zorder=9)
    plots.optimum(ax, *peak, ms=19, label="the line's peak")
    return np.asarray(peak)


def _gap(ax: Axes, objectives: Array) -> None:
    steps, (primal, dual) = np.arange(len(objectives)), objectives.T
    ax.fill_between(steps, dual, primal, color=plots.GUIDE, alpha=0.25, lw=0)
    ax.plot(steps, primal, "o-", color=plots.ERROR, ms=3, lw=1.2, label="primal")
    ax.plot(steps, dual, "s-", color=plots.MODEL, ms=3, lw=1.2, label="dual W")
