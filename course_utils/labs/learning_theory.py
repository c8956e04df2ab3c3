"""The labs of lesson 25."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.ticker import NullLocator
from scipy import stats

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.shattering import Lines
from course_utils.labs import Drag, Lab, log_slider, slider
from course_utils.plots.classes import scatter
from course_utils.plots.lettering import lettering

# Dragged points land on whole numbers up to this size, so that they can be exactly in line.
REACH = 5
_PANEL = REACH + 1.5
_NAMES = "ABCDE"


def many_fits(
    truth: Callable[[Array], Array],
    fit_curves: Callable[[Array, Array, int, Array], Array],
    bias_and_variance: Callable[[Array, Array], tuple[float, float]],
) -> Lab:
    """Polynomials fitted to many training sets, and their error taken apart."""
    sets, shown, highest = 500, 25, 12
    lab = Lab(
        "Left: polynomials fitted to many training sets, with their average and the truth. "
        "Right: squared bias, variance, fresh error and training error up to the chosen degree.",
        figsize=(9.2, 4),
        degree=slider("degree d", 0, highest, 1),
        m=slider("examples m", 15, 100, 20, step=5),
        sigma=slider("noise σ", 0.1, 0.6, 0.4, step=0.05),
        seed=0,
    )
    fit, parts = lab.figure.subplots(1, 2)
    fine = np.linspace(-1, 1, 100)
    fit.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xlabel="input x", ylabel="target y")
    parts.set(xlim=(-0.4, highest + 0.4), ylim=(0, 0.9), xlabel="degree d")
    parts.set(ylabel="mean squared error")

    @lru_cache(maxsize=4)
    def experiment(m: int, sigma: float, seed: int) -> tuple[Array, Array, Array]:
        x = np.linspace(-1, 1, m)
        targets, fresh = np.random.default_rng(seed).normal(truth(x), sigma, (2, sets, m))
        rows = []
        for degree in range(highest + 1):
            fits = fit_curves(x, targets, degree, x)
            errors = [np.mean((fits - y) ** 2) for y in (fresh, targets)]
            rows.append([*bias_and_variance(fits, truth(x)), *errors])
        return x, targets, np.array(rows)

    @lab.draw
    def draw(degree: int, m: int, sigma: float, seed: int) -> str:
        x, targets, table = experiment(m, sigma, seed)
        curves = fit_curves(x, targets, degree, fine)
        bundle = [np.column_stack([fine, curve]) for curve in curves[:shown]]
        fit.add_collection(LineCollection(bundle, colors=plots.MODEL, alpha=0.25, linewidths=0.8))
        plots.points(fit, x, targets[0], ms=3.5, label="one training set")
        fit.plot(fine, curves.mean(axis=0), color=plots.MODEL, lw=2.5, label="average fit")
        fit.plot(fine, truth(fine), color=plots.BEST, ls="--", label="truth")
        parts.axhline(sigma**2, color=plots.GUIDE, ls=":", label="noise σ²")
        for column, name, colour, style in zip(
            table[: degree + 1].T,
            ["bias²", "variance", "fresh error", "training error"],
            [plots.GROUPS[0], plots.GROUPS[2], plots.ERROR, plots.MODEL],
            ["D-", "^-", "s-", "o-"],
            strict=True,
        ):
            parts.plot(column, style, color=colour, ms=4, lw=1.3, label=name)
        bias, variance, fresh, training = table[degree]
        return (
            f"Bias² {bias:.3f} + variance {variance:.3f} + noise {sigma**2:.3f} = "
            f"{bias + variance + sigma**2:.3f}.\nMeasured over {sets} training sets: "
            f"fresh error {fresh:.3f}, training error {training:.3f}."
        )

    lab.seed_button()
    return lab


def tails(hoeffding: Callable[[int, Array], Array]) -> Lab:
    """Two bounds, drawn over the exact and the simulated probability of a large gap."""
    sets, grid = 20_000, np.arange(1, 121) / 400
    lab = Lab(
        "The probability of a gap of each size, exact and simulated, under the bounds of "
        "Chebyshev and Hoeffding.",
        figsize=(7.5, 3.9),
        m=slider("examples m", 20, 1000, 200, step=20),
        phi=slider("true error φ", 0.05, 0.95, 0.5, step=0.05),
        epsilon=slider("tolerance ε", 0.01, 0.3, 0.1, step=0.01),
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(0, 0.305), ylim=(1e-6, 2), yscale="log")
    ax.set(xlabel="tolerance ε", ylabel="probability of a gap of ε or more")
    ax.yaxis.set_minor_locator(NullLocator())

    @lab.draw
    def draw(m: int, phi: float, epsilon: float) -> str:
        counts, tolerances = np.arange(m + 1), np.append(grid, epsilon)
        # The slack keeps a gap of exactly ε from being lost to rounding.
        is_far = abs(counts / m - phi) >= tolerances[:, None] - 1e-12
        exact = is_far @ stats.binom.pmf(counts, m, phi)
        seen = np.bincount(np.random.default_rng(0).binomial(m, phi, sets), minlength=m + 1)
        shares = np.ma.masked_equal(is_far[:-1] @ seen / sets, 0)
        chebyshev, bound = np.minimum(1, 1 / (4 * m * tolerances**2)), hoeffding(m, tolerances)
        ax.plot(grid, chebyshev[:-1], color=plots.BEST, ls="--", label="Chebyshev")
        ax.plot(grid, bound[:-1], color=plots.BEST, label="Hoeffding")
        ax.plot(grid, exact[:-1], color=plots.MODEL, lw=1.3, label="exact")
        plots.points(ax, grid[3::4], shares[3::4], label=f"share of {sets:,} samples")
        ax.axvline(epsilon, color=plots.GUIDE, lw=1)
        return (
            f"A gap of {epsilon:.2f} or more has probability {exact[-1]:.2g}. "
            f"Hoeffding allows {bound[-1]:.2g}, and Chebyshev {chebyshev[-1]:.3g}."
        )

    return lab


def worst_gap(
    mistakes: Array,
    training_errors: Callable[[Array, int, int], Array],
    gap_bound: Callable[[int, int, float], float],
) -> Lab:
    """The uniform bound, drawn over the largest gap among the first k hypotheses."""
    sets, sizes, quoted = 200, [25, 50, 100, 200, 400, 800, 1600], 3
    errors = np.array([training_errors(mistakes, m, sets) for m in sizes])
    largest = np.maximum.accumulate(abs(errors - mistakes.mean(axis=0)), axis=2)
    places = np.outer(sizes, np.geomspace(0.88, 1 / 0.88, sets))
    lab = Lab(
        "The largest gap between training and true error in each of many training sets, "
        "against their size, under the bound for one hypothesis and the bound for all.",
        figsize=(7.5, 4),
        k=log_slider("hypotheses k", 1, mistakes.shape[1], 1, per_decade=4),
        delta=slider("risk δ", 0.01, 0.5, 0.05, step=0.01),
    )
    ax = lab.figure.subplots()
    ax.set(xscale="log", xlim=(20, 2000), ylim=(0, 0.52), xlabel="examples m", ylabel="largest gap")
    ax.set_xticks(sizes, [str(m) for m in sizes])
    ax.xaxis.set_minor_locator(NullLocator())

    @lab.draw
    def draw(k: float, delta: float) -> str:
        k = round(k)
        gaps = largest[:, :, k - 1]
        single, uniform = ([gap_bound(m, count, delta) for m in sizes] for count in (1, k))
        level = np.quantile(gaps, 1 - delta, axis=1)
        plots.points(ax, places.ravel(), gaps.ravel(), ms=2, alpha=0.5, label="a training set")
        ax.plot(sizes, level, color=plots.MODEL, lw=1.3, label="a share δ lie above")
        ax.plot(sizes, uniform, color=plots.BEST, label="bound for all k")
        ax.plot(sizes, single, color=plots.BEST, ls="--", label="bound for one")
        beyond_one, beyond_all = (np.sum(gaps[quoted] > b[quoted]) for b in (single, uniform))
        return (
            f"With k = {k} and m = {sizes[quoted]}, a share δ of the gaps exceed "
            f"{level[quoted]:.3f}.\nOf {sets} training sets, {beyond_one} break the bound for one "
            f"({single[quoted]:.3f}) and {beyond_all} the bound for all ({uniform[quoted]:.3f})."
        )

    return lab


def shatter(line_labellings: Callable[[Array], Lines]) -> Lab:
    """Drag points about a grid, and see every labelling with its line, or marked impossible."""
    lab = Lab(
        "Left: lettered points to drag. Right: a small panel for each labelling of them, with a "
        "line that produces it, or shaded and crossed if there is none.",
        figsize=(9.4, 3.9),
        m=slider("points m", 2, len(_NAMES), 3),
        points=np.array([[-3, -2], [3, -3], [-1, 3], [4, 2], [-4, 2]]),
    )
    board, sheet = lab.figure.subplots(1, 2, width_ratios=(1, 2))
    ticks, limits = range(-REACH, REACH + 1), (-REACH - 0.6, REACH + 0.6)
    board.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, xlabel="x₁", ylabel="x₂")
    board.set_aspect("equal")
    board.grid(True)
    sheet.set(xlim=(0, 8), ylim=(-4, 0), aspect="equal")
    sheet.set_axis_off()

    @lab.draw
    def draw(m: int, points: Array) -> str:
        points = points[:m]
        lines = line_labellings(points)
        spots, owner = np.unique(points, axis=0, return_inverse=True)
        names = [_letters(owner.ravel() == spot) for spot in range(len(spots))]
        plots.handle(board, *spots.T)
        lettering(board, spots - np.outer(np.where(spots[:, 1] > 0, 1, -1), [0, 0.8]), names)
        _every_labelling(sheet, points, lines)
        readout = f"Lines produce {len(lines)} of the {2**m} labellings: "
        missing = [y for y in product((1, -1), repeat=m) if y not in lines]
        if not missing:
            return readout + "these points are shattered."
        is_positive = np.array(missing[0]) > 0
        return readout + (
            f"these points are not shattered.\nNo line parts {_letters(is_positive)} from "
            f"{_letters(~is_positive)}.{_degeneracy(points)}"
        )

    def place(row: int, spot: Array) -> None:
        points = lab["points"].copy()
        points[row] = np.clip(np.round(spot), -REACH, REACH)
        lab.set(points=points)

    @lab.on_drag(board)
    def move(drag: Drag) -> None:
        row = drag.pick(lab["points"][: lab["m"]])
        if row is not None and drag.phase == "move":
            place(row, np.array([drag.x, drag.y]))

    steps = np.array([-4, -2, 0, 2, 4])
    lab.button("Put in line")(lambda: lab.set(points=np.column_stack([steps, steps // 2])))
    lab.button("Put B on A")(lambda: place(1, lab["points"][0]))
    return lab


def _letters(is_chosen: Array) -> str:
    return ", ".join(_NAMES[i] for i in np.flatnonzero(is_chosen))


def _degeneracy(points: Array) -> str:
    for i, j in combinations(range(len(points)), 2):
        if np.array_equal(points[i], points[j]):
            return f" {_NAMES[i]} and {_NAMES[j]} coincide."
    for i, j, k in combinations(range(len(points)), 3):
        u, v = points[j] - points[i], points[k] - points[i]
        if u[0] * v[1] == u[1] * v[0]:
            return f" {_NAMES[i]}, {_NAMES[j]} and {_NAMES[k]} are collinear."
    return ""


def _every_labelling(ax: Axes, points: Array, lines: Lines) -> None:
    """A panel for each labelling, on a sheet 8 units wide and 4 high."""
    labellings = list(product((1, -1), repeat=len(points)))
    columns = {2: 4, 3: 4, 4: 6, 5: 8}[len(points)]
    side = 8 / columns
    row, column = np.divmod(np.arange(len(labellings)), columns)
    centres = side * np.column_stack([column + 0.5, -row - 0.5])
    scale = 0.47 * side / _PANEL
    corners = _PANEL * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    fills, found, crosses = [], [], []
    for centre, labels in zip(centres, labellings, strict=True):
        fills.append(to_rgba(plots.ERROR, 0 if labels in lines else 0.15))
        if labels not in lines:
            crosses += [centre + scale * corners[[0, 2]], centre + scale * corners[[1, 3]]]
        elif len(set(labels)) > 1:
            found.append(centre + scale * _chord(lines[labels].astype(float)))
    boxes = list(centres[:, None] + scale * corners)
    ax.add_collection(PolyCollection(boxes, facecolors=fills, edgecolors=plots.GUIDE, lw=0.7))
    ax.add_collection(LineCollection(crosses, colors=plots.ERROR, alpha=0.5, linewidths=0.8))
    ax.add_collection(LineCollection(found, colors=plots.MODEL, linewidths=1.3))
    places = (centres[:, None] + scale * points).reshape(-1, 2)
    scatter(ax, places, np.ravel(labellings), {-1: "label −1", 1: "label +1"}, ms=2.5 + 2.5 * side)


def _chord(theta: Array) -> Array:
    """The two places where a line meets the edge of a panel."""
    w = theta[1:]
    foot, along = -theta[0] * w / (w @ w), np.array([-w[1], w[0]])
    moves = along != 0
    crossings = np.sort((np.array([[-_PANEL], [_PANEL]]) - foot[moves]) / along[moves], axis=0)
    return np.asarray(foot + np.outer([crossings[0].max(), crossings[1].min()], along))
