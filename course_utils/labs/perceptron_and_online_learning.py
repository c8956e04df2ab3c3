"""The labs of lesson 18."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.perceptron import replay, signed_examples
from course_utils.labs import Lab, choice, player, slider
from course_utils.plots.classes import Grid, scatter
from course_utils.plots.rulers import Ruler
from course_utils.plots.street import rings

Pass = Callable[[Array, Array], tuple[Array, list[int], float]]
Train = Callable[..., tuple[Array, list[Array], str]]
Names = Mapping[int, str]

_SIGNS = {-1: "y = −1", 1: "y = +1"}


def updates(
    X: Array, y: Array, names: Names, labels: tuple[str, str], train: Train, seed: int = 0
) -> Lab:
    """Step from one mistake to the next. X holds two features, without the column of ones."""
    Z = signed_examples(design_matrix(X), y)
    lab = Lab(
        "Left: two classes, and the boundary before and after an update. "
        "Right: how many examples are on the wrong side after each update.",
        figsize=(9, 4),
        step=player("update", 20, value=1, per_second=2),
        seed=seed,
    )
    plane, curve = lab.figure.subplots(1, 2)
    grid = _plane(plane, X, labels)
    curve.set(ylabel="examples on the wrong side", ylim=(-0.2, 1.3 * len(y)))
    curve.set_yscale("symlog", linthresh=1, linscale=0.4)
    ticks = [tick for tick in (0, 1, 3, 10, 30, 100, 300) if tick <= 1.3 * len(y)]
    curve.set_yticks(ticks, [str(tick) for tick in ticks])
    ruler = Ruler(curve, "x")

    @lru_cache(maxsize=1)
    def run(seed: int) -> tuple[Array, Array, str]:
        _, history, outcome = train(Z, 200, np.random.default_rng(seed))
        rows = np.concatenate(history)
        return rows, replay(Z[rows], list(range(len(rows))))[0], outcome

    @lab.draw
    def draw(step: int, seed: int) -> str:
        rows, path, outcome = run(seed)
        lab.controls["step"].max = len(rows)
        step = min(step, len(rows))
        wrong = np.sum(Z @ path[: step + 1].T <= 0, axis=0)
        room = max(len(rows), 10)  # A shorter ruler would have ticks between whole updates.
        scale = ruler.draw(-0.03 * room, 1.05 * room, "updates made")
        curve.plot(wrong, "o-", color=plots.ERROR, ms=4, lw=1.2, transform=scale)
        scatter(plane, X, y, names, ms=4.5)  # In each frame, or the shading would lie on top.
        _boundary(grid, path[max(step - 1, 0)], color=plots.GUIDE, ls="--", label="before")
        _boundary(grid, path[step], shade=True, label="after")
        rings(plane, X[rows[:step][-1:]], label="the mistake")
        if step == 0:
            return "θ = (0, 0, 0). Every score is zero, so the first example will be a mistake."
        before, after = path[step - 1 : step + 1] @ Z[rows[step - 1]]
        return (
            f"Update {step}: the ringed example's functional margin goes from {before + 0:.2f} to "
            f"{after:.2f}, and θ = ({', '.join(f'{entry:.2f}' for entry in path[step])}).\n"
            f"On the wrong side: {wrong[-1]} of {len(y)}."
            + (f" The run ends here: {outcome}." if step == len(rows) else "")
        )

    lab.seed_button("Shuffle again")
    return lab


def squeeze(train: Train) -> Lab:
    """The two inequalities of the proof, on points in the unit ball with a gap of chosen width."""
    lab = Lab(
        "Left: two classes either side of an empty band. Right: the length of θ and its progress "
        "along θ*, between a square-root ceiling and a straight floor that meet.",
        figsize=(9, 4),
        margin=slider("margin ρ", 0.05, 0.4, 0.2, step=0.025),
        features=choice("features", {"2": 2, "20": 20, "500": 500}),
        seed=0,
    )
    plane, curve = lab.figure.subplots(1, 2)
    _disc(plane, "position along θ*", "distance from that axis, signed")
    curve.set(xlabel="mistakes k, as a share of (R/ρ)²", ylabel="length, as a share of R²/ρ")
    curve.set(xlim=(0, 1.05), ylim=(0, 1.05))
    share = np.linspace(0, 1, 100) ** 2
    curve.plot(share, np.sqrt(share), color=plots.BEST, label="ceiling R√k")
    curve.plot(share, share, color=plots.BEST, ls="--", label="floor kρ")

    @lru_cache(maxsize=3)
    def directions(features: int, seed: int) -> Array:
        across = np.random.default_rng(seed).normal(size=(200, features - 1))
        return np.asarray(across / np.linalg.norm(across, axis=1, keepdims=True))

    @lab.draw
    def draw(margin: float, features: int, seed: int) -> str:
        rng = np.random.default_rng([seed, 1])
        y = rng.choice([-1, 1], size=200)
        along = margin * (1 + rng.random(200) ** 3)  # Crowded against the gap.
        away = np.sqrt(1 - along**2) * rng.random(200) ** 0.25
        X = np.c_[y * along, away[:, None] * directions(features, seed)]
        Z = signed_examples(X, y)
        rows = np.concatenate(train(Z, 1000)[1])
        path, bound = replay(Z[rows], list(range(len(rows))))[0], margin**-2
        plane.axvspan(-margin, margin, color=plots.BEST, alpha=0.15, lw=0)
        scatter(plane, np.c_[X[:, 0], away * np.sign(X[:, 1])], y, _SIGNS, ms=4)
        shares = np.arange(len(path)) / bound
        curve.plot(shares, margin * np.linalg.norm(path, axis=1), color=plots.MODEL, label="‖θ‖")
        curve.plot(shares, margin * path[:, 0], color=plots.GROUPS[2], label="progress along θ*")
        return (
            f"With R = 1 and ρ = {margin:.3g} the bound is {bound:.1f}. "
            f"With {features} features, the mistakes made were {len(rows)}."
        )

    lab.seed_button("New points")
    return lab


def overlap(X: Array, y: Array, names: Names, labels: tuple[str, str], one_pass: Pass) -> Lab:
    """The latest θ beside the mean of all so far, over ten shuffled epochs."""
    Z, epochs, stride = signed_examples(design_matrix(X), y), 10, 10
    last = epochs * len(y) // stride
    lab = Lab(
        "Left: overlapping classes with the latest and the averaged boundary. "
        "Right: how many examples each has on the wrong side as training goes on.",
        figsize=(9, 4),
        step=player("tens of examples seen", last, value=len(y) // stride),
        seed=0,
    )
    plane, curve = lab.figure.subplots(1, 2)
    grid = _plane(plane, X, labels)
    scatter(plane, X, y, names, ms=4.5)
    curve.set(xlabel="epochs", xlim=(0, epochs))
    curve.set(ylabel="examples on the wrong side", ylim=(0, len(y) / 4))

    @lru_cache(maxsize=1)
    def run(seed: int) -> list[tuple[Array, Array]]:
        rng = np.random.default_rng(seed)
        stream = np.vstack([rng.permutation(Z) for _ in range(epochs)])
        paths = replay(stream, one_pass(stream, np.zeros(3))[1])
        return [(path[::stride], np.sum(Z @ path[::stride].T <= 0, axis=0)) for path in paths]

    @lab.draw
    def draw(step: int, seed: int) -> str:
        lines, seen = [], np.arange(step + 1) * stride / len(y)
        looks = {"latest θ": (plots.MODEL, "-"), "averaged θ": (plots.GROUPS[2], "--")}
        for (name, (colour, dashes)), (path, wrong) in zip(looks.items(), run(seed), strict=True):
            _boundary(grid, path[step], color=colour, ls=dashes, label=name)
            curve.plot(seen, wrong[: step + 1], color=colour, ls=dashes, lw=1.4)
            later = wrong[step // 2 : step + 1]
            lines.append(
                f"The {name} has {wrong[step]} wrong; over the later half of the run so far, "
                f"from {later.min()} to {later.max()}."
            )
        return "\n".join(lines)

    lab.seed_button("Shuffle again")
    return lab


def drift(one_pass: Pass) -> Lab:
    """Three learners predict a stream whose true boundary turns."""
    m, window, stride, warm_up = 3000, 200, 20, 200
    lab = Lab(
        "Left: the latest examples of a stream, the true boundary and three learners' boundaries. "
        "Right: each learner's share of mistakes on the latest 200 examples.",
        figsize=(9, 4),
        turn=slider("degrees turned in all", 0, 360, 180, step=30),
        noise=slider("share of labels flipped", 0.0, 0.2, 0.0, step=0.05),
        step=player("twenties of examples seen", m // stride, value=warm_up // stride),
        seed=0,
    )
    plane, curve = lab.figure.subplots(1, 2)
    _disc(plane, "x₁", "x₂")
    grid = Grid.over(plane, samples=2)
    curve.set(xlabel="examples seen", xlim=(0, m), ylabel="recent error", ylim=(-0.02, 1.02))
    curve.axhline(0.5, color=plots.GUIDE, lw=1)
    looks = {
        "perceptron": (plots.MODEL, "-"),
        "averaged": (plots.GROUPS[2], "--"),
        f"frozen at {warm_up}": (plots.GUIDE, ":"),
    }

    @lru_cache(maxsize=1)
    def run(turn: int, noise: float, seed: int) -> tuple[Array, Array, Array, Array, Array]:
        rng = np.random.default_rng(seed)
        bearing, angle = rng.uniform(0, 2 * np.pi, m), np.radians(np.linspace(0, turn, m + 1))
        points = np.sqrt(rng.random((m, 1))) * np.c_[np.cos(bearing), np.sin(bearing)]
        X, truth = design_matrix(points), np.c_[0 * angle, np.cos(angle), np.sin(angle)]
        y = np.where((np.sum(X * truth[:-1], axis=1) > 0) != (rng.random(m) < noise), 1, -1)
        Z = signed_examples(X, y)
        path, means = replay(Z, one_pass(Z, np.zeros(3))[1])
        paths = np.stack([path, means, path[np.minimum(np.arange(m + 1), warm_up)]])
        missed = np.sum(paths[:, :-1] * Z, axis=2) <= 0  # Judged by the θ from before each example.
        return points, y, truth, paths, np.c_[np.zeros(3), missed.cumsum(axis=1)]

    @lab.draw
    def draw(turn: int, noise: float, step: int, seed: int) -> str:
        points, y, truth, paths, totals = run(turn, noise, seed)
        now = step * stride
        latest = slice(max(now - window // 2, 0), now)
        scatter(plane, points[latest], y[latest], _SIGNS, ms=4)
        _boundary(grid, truth[now], color=plots.BEST, lw=5, alpha=0.5, label="truth")
        ends = np.arange(stride, now + 1, stride)
        starts, standings = np.maximum(ends - window, 0), []
        for (name, (colour, dashes)), path, total in zip(looks.items(), paths, totals, strict=True):
            _boundary(grid, path[now], color=colour, ls=dashes, label=name)
            recent = (total[ends] - total[starts]) / (ends - starts)
            curve.plot(ends, recent, color=colour, ls=dashes, lw=1.5)
            standings.append(f"{name}, {total[now] / max(now, 1):.1%}")
        if now == 0:
            return "No example has arrived yet."
        return f"Predict-then-update error on all {now:,} examples: {'; '.join(standings)}."

    lab.seed_button("New stream")
    return lab


def _plane(ax: Axes, X: Array, labels: tuple[str, str]) -> Grid:
    low, high = X.min(axis=0) - 0.4, X.max(axis=0) + 0.4
    ax.set(xlabel=labels[0], ylabel=labels[1], xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    return Grid.over(ax, samples=2)  # Enough to trace a linear score exactly.


def _disc(ax: Axes, across: str, up: str) -> None:
    angles = np.linspace(0, 2 * np.pi, 100)
    ax.plot(np.cos(angles), np.sin(angles), color=plots.GUIDE, lw=1)
    ax.set(xlabel=across, ylabel=up, xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal")


def _boundary(grid: Grid, theta: Array, *, shade: bool = False, **style: Any) -> None:
    score = theta[0] + grid.points @ theta[1:]
    if shade:
        grid.shade(score, steps=())
    grid.curves(score, **style)
