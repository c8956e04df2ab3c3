"""The labs of lesson 17."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike
from scipy import special, stats

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.glm import deviance
from course_utils.algorithms.glm_inputs import Family
from course_utils.algorithms.least_squares import design_matrix
from course_utils.labs import Drag, Lab, choice, log_slider, slider, toggle
from course_utils.plots import classes
from course_utils.plots.lettering import lettering
from course_utils.plots.rulers import Ruler

Fit = Callable[..., tuple[Array, str]]
Curve = Callable[[Any], Any]
# Places along x, the mean and four quantiles at each, and the chance of outcomes given a mean.
_Prediction = tuple[Array, Array, Array, Callable[[Array, float], Array]]

_LAWS: dict[str, Any] = {
    "Gaussian": stats.norm,
    "Poisson": stats.poisson,
    "Bernoulli": stats.bernoulli,
}

# Each family's outcomes, base measure, log-partition function, and the range of outcomes drawn.
_TILTED: dict[str, tuple[Array, Curve, Curve, tuple[float, float]]] = {
    "Bernoulli": (np.arange(2.0), np.ones_like, lambda eta: np.logaddexp(0, eta), (-1, 2)),
    "Gaussian": (np.linspace(-10, 10, 401), stats.norm.pdf, lambda eta: eta**2 / 2, (-7, 7)),
    "Poisson": (np.arange(80.0), lambda y: 1 / special.factorial(y), np.exp, (-1, 35)),
}


def tilting(first: str = "Bernoulli", eta: float = 0.0) -> Lab:
    """A base measure tilted by η, beside the log-partition function and its tangent."""
    lab = Lab(
        "Left: a distribution and its mean. Right: its log-partition function, with a tangent.",
        figsize=(9, 3.6),
        family=choice("family", list(dict.fromkeys([first, *_TILTED]))),
        eta=slider("natural parameter η", -3.0, 3.0, eta, step=0.1),
    )
    left, right = lab.figure.subplots(1, 2)
    across, up = Ruler(left, "x"), Ruler(right, "y")
    left.set(ylim=(0, 1), ylabel="probability or density")
    right.set(xlim=(-3.3, 3.3), xlabel="natural parameter η")
    etas = np.linspace(-3.3, 3.3, 100)

    @lab.draw
    def draw(family: str, eta: float) -> str:
        y, base, a, reach = _TILTED[family]
        weights = base(y) * np.exp(eta * y)
        p = weights / weights.sum()
        mean = p @ y
        scale = across.draw(*reach, "outcome y")
        untilted, before = base(y) / base(y).sum(), {"transform": scale, "label": "before tilting"}
        if family == "Gaussian":
            _line(left, y, untilted / (y[1] - y[0]), plots.GUIDE, **before)
            _line(left, y, p / (y[1] - y[0]), plots.MODEL, transform=scale)
        else:
            width = min(18, 200 / len(y) + 3)
            _stems(left, np.c_[y, np.zeros_like(y)], np.c_[y, p], lw=width, transform=scale)
            seen = untilted > 1e-3
            _line(left, y[seen], untilted[seen], plots.GUIDE, ls=":", marker="o", ms=5, **before)
        _line(left, [mean, mean], [0, 1], plots.BEST, ls="--", transform=scale, label="the mean")

        nudge = 1e-4
        below, height, above = a(eta + nudge * np.array([-1, 0, 1]))
        slope, curvature = (above - below) / (2 * nudge), (above - 2 * height + below) / nudge**2
        scale = up.draw(-0.1 * a(3.3), a(3.3), "a(η)")
        _line(right, etas, a(etas), plots.MODEL, transform=scale)
        tangent = height + slope * (etas - eta)
        _line(right, etas, tangent, plots.BEST, lw=1.2, transform=scale, label="the tangent")
        plots.handle(right, eta, height, transform=scale)
        return (
            f"The distribution has mean {mean:z.3f} and variance {p @ (y - mean) ** 2:.3f}.\n"
            f"The curve has slope {slope:z.3f} and second derivative {curvature:.3f}."
        )

    lab.on_drag(right)(lambda drag: lab.set(eta=drag.x))
    return lab


def family_and_link(
    data: Mapping[tuple[str, str], tuple[Array, Array]],
    models: Mapping[str, tuple[Family, Curve]],
    fit_glm: Fit,
) -> Lab:
    """One model fitted to each data set, with the spread that it expects.

    `data` maps the labels of two axes to x and y. `models` maps a name, which starts with
    Gaussian, Poisson or Bernoulli, to a family and the function from its score to its mean.
    """
    lab = Lab(
        "Counts and passes, each with a fitted mean, a band for 90% of outcomes, and the "
        "predicted distribution drawn sideways at one value of the feature.",
        figsize=(9, 3.8),
        model=choice("family and link", list(models)),
        place=slider("place along x", 0.0, 1.0, 0.2, step=0.05),
    )
    axes = lab.figure.subplots(1, len(data), squeeze=False)[0]
    for ax, ((across, up), (x, y)) in zip(axes, data.items(), strict=True):
        plots.points(ax, x, y)
        ax.axhline(0, color=plots.GUIDE, lw=1)
        ax.set(xlabel=across, xlim=x.min() + np.ptp(x) * np.array([-0.04, 1.17]))
        ax.set(ylabel=up, ylim=y.max() * np.array([-0.6, 1.6]))

    @lru_cache
    def fitted(model: str, labels: tuple[str, str]) -> _Prediction:
        (x, y), (family, mean) = data[labels], models[model]
        theta = fit_glm(design_matrix(x), y, family)[0][-1]
        spread = np.sqrt(np.mean((y - mean(theta[0] + theta[1] * x)) ** 2))
        along = np.linspace(x.min(), x.max(), 201)
        means = mean(theta[0] + theta[1] * along)
        # Freezing a SciPy distribution is slow, so they are called with their parameters.
        law = _LAWS[model.split(",")[0]]
        shape, chance = ((spread,), law.pdf) if law is stats.norm else ((), law.pmf)
        quantiles = law.ppf([[0.001], [0.05], [0.95], [0.999]], means, *shape)
        return along, means, quantiles, lambda outcomes, mu: chance(outcomes, mu, *shape)

    @lab.draw
    def draw(model: str, place: float) -> str:
        lines, at = [], round(200 * place)
        for ax, (labels, (x, _)) in zip(axes, data.items(), strict=True):
            try:
                along, means, (least, low, high, most), chance = fitted(model, labels)
            except ValueError as refusal:
                lines.append(f"No fit for {labels[1]}: {refusal}")
                continue
            band = np.r_[np.c_[along, low], np.c_[along, high][::-1]]
            _fill(ax, band, alpha=0.15, label="90% or more of outcomes")
            _line(ax, along, means, plots.MODEL, label="the mean")

            is_smooth, ends = model.startswith("Gaussian"), (least[at], most[at])
            y = np.linspace(*ends, 60) if is_smooth else np.arange(ends[0], ends[1] + 1)
            p = chance(y, means[at])
            tips = np.c_[along[at] + 0.15 * np.ptp(x) * p / p.max(), y]
            feet = np.c_[np.full(len(y), along[at]), y]
            if is_smooth:
                _fill(ax, np.r_[feet[:1], tips, feet[-1:]], alpha=0.5)
            else:
                _stems(ax, feet, tips, lw=min(5, 1 + 8 / len(y)))
            lines.append(
                f"At x = {along[at]:.2f}, {labels[1]} has mean {means[at]:z.2f}, "
                f"and the band runs from {low[at]:z.3g} to {high[at]:z.3g}."
            )
        return "\n".join(lines)

    return lab


def _fill(ax: Axes, outline: Array, colour: str = plots.MODEL, **style: Any) -> None:
    """A filled shape, made more quickly than by `fill_between`."""
    ax.add_artist(Polygon(outline, color=colour, lw=0, **style))


def _line(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> None:
    """A line, without the time that `ax.plot` spends on updating the limits."""
    ax.add_artist(Line2D(x, y, color=colour, **style))


def _stems(ax: Axes, feet: Array, tips: Array, colour: str = plots.MODEL, **style: Any) -> None:
    """A bar from each row of `feet` to that of `tips`, all as one line with gaps."""
    line = np.stack([feet, tips, np.full_like(feet, np.nan)], axis=1).reshape(-1, 2)
    _line(ax, line[:, 0], line[:, 1], colour, solid_capstyle="butt", **style)


class _Books:
    """An insurer's accounts, with an entry for each level of each factor, references included."""

    def __init__(self, X: Array, y: Array, exposure: Array, names: Sequence[str]) -> None:
        owners = np.array(["", *(name.rsplit("_", 1)[0] for name in names)])
        self.factors = sorted(set(owners[1:].tolist()))
        self._columns = [owners == factor for factor in self.factors]
        blocks = [np.c_[1 - X[:, own].sum(axis=1), X[:, own]] for own in self._columns]
        self.members = np.hstack(blocks)
        self.factor = np.repeat(self.factors, [block.shape[1] for block in blocks])
        self.level = np.concatenate([1 + np.arange(block.shape[1]) for block in blocks])
        self.claims, self.years = y @ self.members, exposure @ self.members
        self._total, self._exposure = y.sum(), exposure

    def multipliers(self, theta: Array) -> Array:
        logs = np.concatenate([np.append(0, theta[own]) for own in self._columns])
        return np.asarray(np.exp(logs))

    def charges(self, multipliers: Array, with_offset: bool) -> Array:
        """The claims that each group pays for, at the base rate which breaks even overall."""
        sizes = np.exp(self.members @ np.log(multipliers)) * (self._exposure if with_offset else 1)
        return np.asarray(sizes * self._total / sizes.sum())

    def cover(self, multipliers: Array, with_offset: bool) -> Array:
        """The claims that each level pays for, over those that it makes."""
        return np.asarray(self.charges(multipliers, with_offset) @ self.members / self.claims)


def tariff(
    X: Array,
    y: Array,
    exposure: Array,
    names: Sequence[str],
    fit_glm: Fit,
    family: Family,
    show_fit: bool = True,
) -> Lab:
    """Multipliers to set by hand, the profit on each level, and the GLM to beat.

    `names` has "factor_level" for each column after the first.
    """
    books = _Books(X, y, exposure, names)
    lab = Lab(
        "Left: a multiplier to drag for each level of one factor, beside its raw claim rate. "
        "Right: the profit or loss that they make on every level of every factor.",
        figsize=(9, 3.9),
        factor=choice("factor", books.factors),
        show_fit=toggle("show the GLM", show_fit),
        with_offset=toggle("use the offset", True),
        yours=np.ones(len(books.level)),
    )
    prices, profits = lab.figure.subplots(1, 2, width_ratios=(2, 3))
    up, most = Ruler(prices, "y"), books.level.max()
    prices.set(xlabel="level", xlim=(0.5, most + 0.5), xticks=range(1, most + 1))
    places = np.arange(len(books.level)) + np.cumsum(books.level == 1)  # A gap between factors.
    centres = [places[books.factor == factor].mean() for factor in books.factors]
    profits.set(xlim=(0, places[-1] + 1), xticks=centres, xticklabels=books.factors)
    profits.set(ylim=(-70, 70), ylabel="profit (% of the level's claims)")
    profits.axhline(0, color=plots.GUIDE, lw=1)
    lettering(profits, np.c_[places, np.full(len(places), -66)], books.level, size=8)
    # The legend is fixed by the first frame, in which the GLM may be hidden.
    plots.optimum(prices, [], [], label="the GLM's multiplier")
    rates = books.claims / books.years

    def loss(multipliers: Array, with_offset: bool) -> float:
        return deviance(np.log(books.charges(multipliers, with_offset)), y, family, np.log)

    # Both fits are made now, so that the switch has nothing to wait for.
    fits = {
        with_offset: books.multipliers(fit_glm(X, y, family, offset)[0][-1])
        for with_offset, offset in ((True, np.log(exposure)), (False, 0.0))
    }
    to_beat = {with_offset: loss(fit, with_offset) for with_offset, fit in fits.items()}
    tops = {with_offset: 1.15 * fit.max() for with_offset, fit in fits.items()}

    @lab.draw
    def draw(factor: str, show_fit: bool, with_offset: bool, yours: Array) -> str:
        own, top = books.factor == factor, tops[with_offset]
        levels, raw, fitted = books.level[own], rates[own] / rates[own][0], fits[with_offset][own]
        scale = up.draw(0, top, "multiple of level 1")
        heights = np.minimum(yours[own], top)
        _line(prices, levels, heights, plots.MODEL, transform=scale)
        plots.handle(prices, levels[1:], heights[1:], transform=scale, label="your multiplier")
        marks = {"transform": scale, "zorder": 10}
        if show_fit:
            plots.optimum(prices, levels, fitted, ms=11, **marks)
        plots.points(prices, levels, raw, marker="s", label="raw claims per policy-year", **marks)

        profit = 100 * (books.cover(yours, with_offset) - 1)
        ends = places[own][[0, -1]] + [-0.7, 0.7]
        _fill(profits, np.c_[ends.repeat(2), [-70, 70, 70, -70]], plots.FOCUS, alpha=0.25)
        tips = np.c_[places, np.clip(profit, -62, 70)]
        _stems(profits, tips * [1, 0], tips, plots.ERROR, lw=8)

        worst = np.abs(profit).argmax()
        where = (
            f"{books.factor[worst]} {books.level[worst]} is furthest out, at {profit[worst]:+.1f}%"
        )
        lines = [
            f"Your deviance is {loss(yours, with_offset):.0f}, and the GLM's "
            f"{to_beat[with_offset]:.0f}: "
            f"{where if abs(profit[worst]) >= 0.05 else 'every level breaks even'}.",
            f"Your multipliers: {_listed(yours[own])}.",
            f"Raw rates, over level 1's: {_listed(raw)}.",
            f"Shares of the policy-years: {_listed(books.years[own] / exposure.sum(), '.0%')}.",
        ]
        return "\n".join(lines + [f"The GLM's multipliers: {_listed(fitted)}."] * show_fit)

    @lab.on_drag(prices)
    def set_price(drag: Drag) -> None:
        level, yours = round(drag.trail[0][0]), lab["yours"].copy()
        if level > 1:
            held = (books.factor == lab["factor"]) & (books.level == level)
            yours[held] = max(drag.y * tops[lab["with_offset"]], 0.02)
            lab.set(yours=yours)

    @lab.button("Balance this factor")
    def balance() -> None:
        own, yours = books.factor == lab["factor"], lab["yours"].copy()
        yours[own] /= books.cover(yours, lab["with_offset"])[own]
        yours[own] /= yours[own][0]
        lab.set(yours=yours)

    return lab


def _listed(values: Array, form: str = ".2f") -> str:
    return ", ".join(format(value, form) for value in values)


def softmax_regions(
    features: Array, y: Array, names: Sequence[str], labels: Sequence[str], fit_softmax: Fit
) -> Lab:
    """Three classes on two features, and the probabilities at a point that can be dragged."""
    lab = Lab(
        "Left: three classes, the region where each is most probable, and a point to drag. "
        "Right: the probability of each class at that point.",
        figsize=(9, 4),
        penalty=log_slider("penalty λ", 0.01, 1000, 1, per_decade=4),
        probe=features.mean(axis=0, keepdims=True),
    )
    plane, bars = lab.figure.subplots(1, 2, width_ratios=(2, 1))
    classes.scatter(plane, features, y, dict(enumerate(names)), ms=5)
    low, high = features.min(axis=0) - 0.4, features.max(axis=0) + 0.4
    plane.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel=labels[0], ylabel=labels[1])
    bars.set(xlim=(-0.6, 2.6), xticks=range(3), xticklabels=names, ylim=(0, 1))
    bars.set(ylabel="probability")
    grid, X = classes.Grid.over(plane), design_matrix(features)

    @lru_cache
    def fitted(penalty: float) -> Array:
        return np.asarray(fit_softmax(X, y, penalty)[0][-1])

    @lab.draw
    def draw(penalty: float, probe: Array) -> str:
        Theta = fitted(penalty)
        scores = design_matrix(grid.points) @ Theta.T
        grid.regions(scores)
        for k, log_p in enumerate(special.log_softmax(scores, axis=1).T):
            label = None if k else "one class has probability 0.8"
            grid.curves(log_p, [np.log(0.8)], ls="--", lw=1, label=label)
        plots.handle(plane, *probe.T)
        p = special.softmax(design_matrix(probe) @ Theta.T)[0]
        bars.bar(range(3), p, color=plots.GROUPS)
        chances = ", ".join(f"{name} {share:.2f}" for name, share in zip(names, p, strict=True))
        right = np.sum((X @ Theta.T).argmax(axis=1) == y)
        return (
            f"At ({probe[0, 0]:.1f}, {probe[0, 1]:.1f}): {chances}.\n"
            f"{right} of the {len(y)} examples lie in their own class's region."
        )

    lab.drag_points(plane, "probe")
    return lab
