"""The labs of lesson 12."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.contingency import chi_square_tail
from course_utils.algorithms.information import (
    as_distribution,
    as_rivals,
    equal_count_bins,
    information_bias,
    joint_counts,
)
from course_utils.labs import Drag, Lab, choice, log_slider, slider

Measure = Callable[[Array], float]

# Each shape turns two independent numbers, uniform between −1 and 1, into a point.
SHAPES: dict[str, Callable[[Array, Array], tuple[Array, Array]]] = {
    "line": lambda u, v: (0.8 * u, 0.8 * u),
    "parabola": lambda u, v: (0.8 * u, 1.6 * u**2 - 0.8),
    "ring": lambda u, v: (np.cos(np.pi * u), np.sin(np.pi * u)),
    "cross": lambda u, v: (0.8 * u, 0.8 * u * np.sign(v)),
    "square": lambda u, v: (0.8 * u, 0.8 * v),
}


def mean_surprise(p: ArrayLike, entropy: Measure) -> Lab:
    """Drag the bars of a distribution, and see its entropy as an area."""
    start = as_distribution(p, "p")
    lab = Lab(
        "Left: a distribution whose bars can be dragged. Right: a rectangle for each outcome, as "
        "wide as its probability and as high as its surprise. Their total area is the entropy.",
        figsize=(9, 3.6),
        p=start,
    )
    bars, area = lab.figure.subplots(1, 2)
    _draggable_bars(lab, bars, "p", "drag the bars")
    area.set(xlim=(0, 1), ylim=(0, 10), xlabel="probabilities, laid end to end")
    area.set(ylabel="surprise (bits)", title="the total area is the entropy")

    @lab.draw
    def draw(p: Array) -> str:
        _distribution(bars, p, plots.DATA)
        possible = np.flatnonzero(p)
        widths, heights = p[possible], np.log2(1 / p[possible])
        middles = np.cumsum(widths) - widths / 2
        _bars(area, middles, heights, plots.DATA, width=widths)
        # Slivers that stand side by side share one label, as theirs would overlap.
        starts = np.flatnonzero(np.diff(middles, prepend=-1) > 0.04)
        for group in np.split(np.arange(len(possible)), starts[1:]):
            name = ",".join(_letters(p)[outcome] for outcome in possible[group])
            top = min(heights[group].max(), 9)
            area.text(middles[group].mean(), top + 0.15, name, ha="center")
        area.plot([0, 1], [entropy(p)] * 2, "--", color=plots.BEST, label="the mean height, H")
        terms = " + ".join(f"{term:.3f}" for term in widths * heights)
        return f"p = {_listed(p)}.\nThe areas are {terms}, and H = {entropy(p):.3f} bits."

    return lab


def two_distributions(
    p: ArrayLike, q: ArrayLike, entropy: Measure, kl_divergence: Callable[[Array, Array], float]
) -> Lab:
    """Drag the bars of p and q, and compare the divergence in each direction."""
    p, q = as_rivals(p, q)
    lab = Lab(
        "Two distributions, p and q, whose bars can be dragged. Beside them, the cross-entropy in "
        "each direction, as an entropy with a divergence stacked on top.",
        figsize=(9.4, 3.7),
        p=p,
        q=q,
    )
    first, second, totals = lab.figure.subplots(1, 3)
    _draggable_bars(lab, first, "p", "p")
    _draggable_bars(lab, second, "q", "q")
    ceiling, places = 7.0, np.arange(2)
    totals.set_xticks(places, ["p is true,\nq believed", "q is true,\np believed"])
    totals.set(xlim=(-0.6, 1.6), ylim=(0, ceiling + 0.7), ylabel="bits", title="cross-entropy")

    @lab.draw
    def draw(p: Array, q: Array) -> str:
        _distribution(first, p, plots.DATA)
        _distribution(second, q, plots.MODEL)
        floors = np.array([entropy(p), entropy(q)])
        extras = np.array([kl_divergence(p, q), kl_divergence(q, p)])
        tops = np.minimum(floors + extras, ceiling)
        _bars(totals, places, floors, plots.BEST, label="entropy of the truth")
        _bars(totals, places, tops, plots.ERROR, base=floors, label="KL divergence")
        for place, top, total in zip(places, tops, floors + extras, strict=True):
            totals.text(place, top + 0.15, _bits(total), ha="center")
        return (
            f"p = {_listed(p)}: H(p) = {floors[0]:.3f} bits, and D(p‖q) is {_bits(extras[0])}.\n"
            f"q = {_listed(q)}: H(q) = {floors[1]:.3f} bits, and D(q‖p) is {_bits(extras[1])}."
        )

    @lab.button("Make q equal p")
    def match() -> None:
        lab.set(q=lab["p"])

    return lab


def beside_correlation(mutual_information: Measure, m: int = 600) -> Lab:
    """Pearson's r and the mutual information of the same points, as their shape is changed."""
    lab = Lab(
        "A cloud of points, the table of counts that binning makes of it, and two gauges: "
        "Pearson's r and the mutual information.",
        figsize=(9.4, 3.7),
        shape=choice("shape", list(SHAPES)),
        noise=slider("noise", 0.02, 0.4, 0.1, step=0.02),
        angle=slider("turn (°)", 0, 90, 0, step=5),
        bins=slider("bins", 2, 16, 6),
        seed=0,
    )
    cloud, table, r_gauge, gauge = lab.figure.subplots(1, 4, width_ratios=(4, 4, 1, 1))
    cloud.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), xlabel="x", ylabel="y", aspect="equal")
    cloud.set(title=f"{m} points", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    _table_axes(table, "bin of x", "bin of y", "counts (darker is more)")
    r_gauge.set(xlim=(-0.6, 0.6), ylim=(-1, 1), xticks=[], title="r", yticks=[-1, 0, 1])
    r_gauge.axhline(0, color=plots.GUIDE, lw=1)
    gauge.set(xlim=(-0.6, 0.6), ylim=(0, 3.5), xticks=[], title="I (bits)", yticks=range(4))

    @lab.draw
    def draw(shape: str, noise: float, angle: int, bins: int, seed: int) -> str:
        rng = np.random.default_rng(seed)
        clean = np.array(SHAPES[shape](*rng.uniform(-1, 1, (2, m))))
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        x, y = np.array([[cos, -sin], [sin, cos]]) @ (clean + noise * rng.normal(size=(2, m)))
        x_bins, y_bins = equal_count_bins(x, bins), equal_count_bins(y, bins)
        counts = joint_counts(x_bins, y_bins)
        r, bits = np.corrcoef(x, y)[0, 1], mutual_information(counts / m)
        shuffled = mutual_information(joint_counts(x_bins, rng.permutation(y_bins)) / m)
        plots.points(cloud, x, y, ms=2.5, mew=0)
        _shade(table, counts)
        _bars(r_gauge, np.zeros(1), np.array([r]), plots.GROUPS[0])
        _bars(gauge, np.zeros(1), np.array([bits]), plots.GROUPS[1])
        gauge.plot([-0.6, 0.6], [shuffled] * 2, color=plots.MODEL, label="I with y shuffled")
        return (
            f"r = {r:z.2f} and I = {bits:.2f} bits, of the {np.log2(bins):.2f} that {bins} bins "
            f"allow. With y shuffled, I = {shuffled:.2f} bits."
        )

    lab.seed_button()
    return lab


def phantom_information(mutual_information: Measure, samples: int = 500) -> Lab:
    """The information estimated from samples of two variables that share none."""
    lab = Lab(
        "Left: a table of counts of two independent variables. Right: a histogram of the mutual "
        "information estimated from many such tables, with the chi-square prediction.",
        figsize=(9, 3.8),
        size=log_slider("sample size m", 20, 2000, 200, per_decade=10),
        values=slider("values of X and Y", 2, 8, 4),
        seed=0,
    )
    table, spread = lab.figure.subplots(1, 2, width_ratios=(1, 2.2))
    _table_axes(table, "x", "y", "one sample's counts")
    edges = np.logspace(-5, 0.5, 78)
    spread.set(xscale="log", xlim=edges[[0, -1]], ylim=(0, 1.05), ylabel="frequency (peak = 1)")
    spread.set(xlabel="estimated I (bits)", title=f"{samples} samples, each with a true I of 0")
    spread.set_xticks(np.logspace(-5, 0, 6), ["≤ 0.00001", "0.0001", "0.001", "0.01", "0.1", "1"])
    spread.minorticks_off()

    @lab.draw
    def draw(size: float, values: int, seed: int) -> str:
        m, cells, freedom = round(size), values**2, (values - 1) ** 2
        tables = np.random.default_rng(seed).multinomial(m, np.full(cells, 1 / cells), samples)
        tables = tables.reshape(samples, values, values)
        estimates = np.array([mutual_information(joint) for joint in tables / m])
        _shade(table, tables[0])
        # The first bar also takes whatever is too small for the axis.
        shares = np.histogram(np.maximum(estimates, edges[0]), edges)[0] / samples
        predicted = np.diff(1 - chi_square_tail(2 * m * np.log(2) * edges[1:], freedom), prepend=0)
        tallest = max(shares.max(), predicted.max())
        middles = (edges[:-1] + edges[1:]) / 2
        spread.stairs(
            shares / tallest, edges, fill=True, color=plots.MODEL, alpha=0.6, label="simulated"
        )
        spread.plot(
            middles, predicted / tallest, color=plots.BEST, label="predicted from chi-square"
        )
        bias = information_bias(values, values, m)
        return (
            f"m = {m:,} in {cells} cells, {m / cells:,.1f} to a cell. The mean estimate is "
            f"{estimates.mean():.3g} bits; the formula gives {bias:.3g}."
        )

    lab.seed_button()
    return lab


def _draggable_bars(lab: Lab, ax: Axes, name: str, title: str) -> None:
    """The bar under the press follows the pointer, and the others share what is left."""
    outcomes = len(lab[name])
    if lab[name].ndim != 1 or not 2 <= outcomes <= 26:
        raise ValueError(f"{name} must be a flat list of between 2 and 26 probabilities.")
    ax.set_xticks(range(outcomes), _letters(lab[name]))
    ax.set(xlim=(-0.6, outcomes - 0.4), ylim=(-0.05, 1.05), title=title)
    ax.set(xlabel="outcome", ylabel="probability")
    at_press = np.array(lab[name])

    @lab.on_drag(ax)
    def move(drag: Drag) -> None:
        if drag.phase == "press":
            at_press[:] = lab[name]
        held = np.arange(outcomes) == np.clip(round(drag.trail[0, 0]), 0, outcomes - 1)
        height = np.clip(round(drag.y, 2), 0, 1) + 0.0  # Adding 0 turns −0 into 0.
        others = np.where(held, 0, at_press if at_press[~held].any() else 1)
        lab.set(**{name: np.where(held, height, (1 - height) * others / others.sum())})


def _distribution(ax: Axes, p: Array, colour: str) -> None:
    _bars(ax, np.arange(len(p)), p, colour)
    plots.handle(ax, np.arange(len(p)), p, color=colour)


def _bars(
    ax: Axes,
    middles: Array,
    tops: Array,
    colour: str,
    *,
    width: Array | float = 0.7,
    base: Array | float = 0.0,
    label: str = "",
) -> None:
    """As `ax.bar`, but quicker, because it makes one artist."""
    left, right, low = middles - width / 2, middles + width / 2, base + np.zeros(len(tops))
    corners = np.transpose([[left, low], [right, low], [right, tops], [left, tops]], (2, 0, 1))
    bars = PolyCollection(list(corners), facecolors=colour, edgecolors="white", label=label)
    ax.add_collection(bars, autolim=False)


def _table_axes(ax: Axes, across: str, up: str, title: str) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal")
    ax.set(xlabel=across, ylabel=up, title=title)


def _shade(ax: Axes, counts: Array) -> None:
    across, up = (np.linspace(0, 1, length + 1) for length in counts.shape)
    ax.pcolormesh(across, up, counts.T, cmap=plots.HEIGHT, vmin=0)


def _letters(p: Array) -> list[str]:
    return [chr(ord("A") + outcome) for outcome in range(len(p))]


def _listed(p: Array) -> str:
    return f"({', '.join(f'{probability:.3f}' for probability in p)})"


def _bits(amount: float) -> str:
    return "infinite" if np.isinf(amount) else f"{amount:.3f} bits"
