"""The labs of lesson 08."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import stats

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Lab, choice, player, slider, toggle
from course_utils.plots.rulers import Ruler

Interval = Callable[..., tuple[float, float]]
Statistic = Callable[..., Any]

_TRUTH: dict[str, Any] = {"color": plots.BEST, "ls": "--", "lw": 1.2, "label": "population mean μ"}


def sample_means(populations: Mapping[str, Array]) -> Lab:
    """Many means of m values, on the population's scale and in standard errors."""
    repeats, largest_m = 2000, 400
    lab = Lab(
        "A population with one sample marked, a histogram of many sample means on the same "
        "scale, and those means in standard errors under the Gaussian curve.",
        figsize=(9, 3.4),
        name=choice("population", list(populations)),
        m=slider("sample size m", 1, largest_m, 2),
        seed=0,
    )
    whole, means_ax, standard = lab.figure.subplots(1, 3)
    whole.set(title="the population", ylabel="count (tallest bar = 1)", ylim=(-0.1, 1.05))
    means_ax.set(title=f"{repeats:,} sample means", ylim=(-0.1, 1.05))
    standard.set(
        title="the same means, magnified",
        xlabel="standard errors from μ",
        ylabel="density",
        xlim=(-4, 6),
        ylim=(0, 1.2),
    )
    z_edges, z_grid = np.linspace(-4, 6, 41), np.linspace(-4, 6, 200)
    bell = stats.norm.pdf(z_grid)

    rulers = Ruler(whole, "x"), Ruler(means_ax, "x")

    @lru_cache(maxsize=len(populations))
    def run(name: str, seed: int) -> tuple[Array, Array]:
        """The first sample, and running totals: a larger m extends the same samples."""
        draws = np.random.default_rng(seed).choice(populations[name], (repeats, largest_m))
        return draws[0], draws.cumsum(axis=1)

    @lab.draw
    def draw(name: str, m: int, seed: int) -> str:
        values, (first, totals) = populations[name], run(name, seed)
        means, mu, error = totals[:, m - 1] / m, values.mean(), values.std() / np.sqrt(m)
        z = (means - mu) / error
        left, middle = (ruler.draw(values.min(), values.max(), name) for ruler in rulers)
        _histogram(whole, values, _edges(values), color=plots.DATA, transform=left)
        largest = np.sort(values)[-10:]  # Their bars are too short to see.
        whole.plot(largest, 0 * largest, ".", color=plots.DATA, clip_on=False, transform=left)
        for ax, scale in ((whole, left), (means_ax, middle)):
            ax.plot([mu, mu], ax.get_ylim(), transform=scale, **_TRUTH)
        rug = np.full(m, -0.05)
        plots.points(whole, first[:m], rug, marker="|", ms=9, label="one sample", transform=left)
        means_ax.plot(means[0], -0.05, "^", color=plots.DATA, label="its mean", transform=middle)
        edges = _edges(values, 120)
        _histogram(means_ax, means, edges, color=plots.MODEL, alpha=0.7, transform=middle)
        density = np.histogram(z, z_edges)[0] / (repeats * np.diff(z_edges))
        _bars(standard, density, z_edges, color=plots.MODEL, alpha=0.7)
        standard.plot(z_grid, bell, color=plots.BEST, label="standard Gaussian")
        return (
            f"The means have standard deviation {means.std():.3g}; σ/√m is {error:.3g}.\n"
            f"{np.mean(z < -2):.1%} lie over two standard errors below μ, and "
            f"{np.mean(z > 2):.1%} as far above. A Gaussian has 2.3% on each side."
        )

    lab.seed_button()
    return lab


def hundred_intervals(populations: Mapping[str, Array], mean_interval: Interval) -> Lab:
    """An interval from each of a hundred samples, and which of them miss the true mean."""
    lab = Lab(
        "A hundred confidence intervals side by side, across a line at the population's mean. "
        "Those that miss it are marked with a cross.",
        figsize=(9, 3.6),
        name=choice("population", list(populations)),
        m=slider("sample size m", 3, 200, 10),
        level=slider("level", 0.5, 0.99, 0.95, step=0.01),
        seed=0,
    )
    ax = lab.figure.subplots()
    ax.set(xlabel="sample", xlim=(0, 101))
    places = np.arange(1, 101)
    ruler = Ruler(ax, "y")

    @lab.draw
    def draw(name: str, m: int, level: float, seed: int) -> str:
        mu, reach = populations[name].mean(), 2 * populations[name].std()
        scale = ruler.draw(mu - reach, mu + reach, name)
        ax.plot(ax.get_xlim(), [mu, mu], transform=scale, **_TRUTH)
        samples = np.random.default_rng(seed).choice(populations[name], (100, m))
        low, high = np.array([_ends(mean_interval, sample, level) for sample in samples]).T
        missed, means = (high < mu) | (low > mu), samples.mean(axis=1)
        for rows, colour, marker, label in (
            (~missed, plots.MODEL, ".", "covers μ"),
            (missed, plots.ERROR, "x", "misses μ"),
        ):
            ax.vlines(places[rows], low[rows], high[rows], color=colour, lw=1.6, transform=scale)
            ax.plot(
                places[rows], means[rows], marker, color=colour, ms=6, label=label, transform=scale
            )
        return (
            f"{np.sum(~missed)} of 100 cover μ = {mu:.4g}. Too low: {np.sum(high < mu)}. "
            f"Too high: {np.sum(low > mu)}. The average width is {np.mean(high - low):.3g}."
        )

    lab.seed_button()
    return lab


def resampling(population: Array, unit: str, bootstrap: Callable[..., Array]) -> Lab:
    """The bootstrap one resample at a time, beside the distribution that it stands in for."""
    m, draws = 40, 400
    statistics: dict[str, Statistic] = {"mean": np.mean, "median": np.median, "maximum": np.max}
    lab = Lab(
        "Left: a sample, with how often the latest resample drew each value. Right: a histogram "
        "of the statistic over the resamples so far.",
        figsize=(9, 3.5),
        name=choice("statistic", list(statistics)),
        step=player("resample", draws - 1, value=draws - 1, per_second=25),
        reveal=toggle("show fresh samples"),
        seed=0,
    )
    picks, spread = lab.figure.subplots(1, 2)
    picks.set(xlabel=unit, ylabel="times drawn", xlim=(0, population.max()), ylim=(-0.4, 7))
    spread.set(ylabel="count (tallest bar = 1)", ylim=(0, 1.05))
    ruler = Ruler(spread, "x")

    @lru_cache
    def fresh(name: str) -> tuple[Array, Array]:
        samples = np.random.default_rng(0).choice(population, (1000, m))
        values = statistics[name](samples, axis=1)
        margin = 0.3 * np.ptp(values)
        return values, np.linspace(values.min() - margin, values.max() + margin, 51)

    @lru_cache(maxsize=1)
    def run(name: str, seed: int) -> tuple[Array, list[Array], Array]:
        sample = np.random.default_rng([seed, m]).choice(population, m)
        resamples = []

        def recorded(resample: Array) -> float:
            resamples.append(resample)
            return float(statistics[name](resample))

        return sample, resamples, bootstrap(sample, recorded, draws, seed)

    @lab.draw
    def draw(name: str, step: int, reveal: bool, seed: int) -> str:
        sample, resamples, values = run(name, seed)
        truth, edges = fresh(name)
        distinct = np.unique(sample)
        times = np.sum(resamples[step] == distinct[:, None], axis=1)
        picks.vlines(distinct, 0, times, color=plots.MODEL, lw=1.2)
        plots.points(picks, distinct, times, label="a value in the sample")
        so_far, own = values[: step + 1], statistics[name](sample)
        scale = ruler.draw(edges[0], edges[-1], f"{name} {unit}")
        _histogram(
            spread, so_far, edges, color=plots.MODEL, alpha=0.7, label="resamples", transform=scale
        )
        outline = _heights(truth, edges) if reveal else np.full(len(edges) - 1, np.nan)
        spread.plot(
            *_steps(outline, edges),
            color=plots.BEST,
            label="fresh samples, if shown",
            transform=scale,
        )
        spread.plot(
            [own, own],
            spread.get_ylim(),
            color=plots.DATA,
            lw=1.2,
            label="the sample's own",
            transform=scale,
        )
        readout = (
            f"The sample's {name} is {own:.1f}; resample {step} gives "
            f"{values[step]:.1f}. Standard deviation of the resamples so far: {so_far.std():.1f}."
        )
        return readout + (f"\nThat of fresh samples: {truth.std():.1f}." if reveal else "")

    lab.seed_button()
    return lab


def score_coverage(mean_interval: Interval, proportion_interval: Interval) -> Lab:
    """The exact chance that a 95% interval for an accuracy holds the true accuracy."""
    lab = Lab(
        "Left: the probability of each test score, hatched where its interval misses the true "
        "accuracy. Right: the coverage at every true accuracy.",
        figsize=(9, 3.5),
        method=choice("interval", ["Student", "Wilson"]),
        m=slider("test set size m", 20, 200, 50, step=10),
        phi=slider("true accuracy φ", 0.7, 0.995, 0.9, step=0.005),
    )
    scores, curve = lab.figure.subplots(1, 2)
    scores.set(
        xlabel="score on the test set",
        ylabel="probability (tallest bar = 1)",
        xlim=(0.5, 1.03),
        ylim=(0, 1.05),
    )
    curve.set(xlabel="true accuracy φ", ylabel="coverage", xlim=(0.69, 1.005), ylim=(0, 1.03))
    curve.axhline(0.95, color=plots.BEST, ls="--", lw=1.2, label="the promised 95%")
    accuracies = np.linspace(0.7, 0.999, 300)

    @lru_cache
    def intervals(method: str, m: int) -> Array:
        if method == "Wilson":
            return np.array([proportion_interval(count, m) for count in range(m + 1)])
        marks = np.tri(m + 1, m, -1)  # Row i holds i ones.
        return np.array([_ends(mean_interval, row, 0.95) for row in marks])

    def outcomes(method: str, m: int, phi: Any) -> tuple[Array, Array]:
        low, high = intervals(method, m).T
        return stats.binom.pmf(np.arange(m + 1), m, phi), (low <= phi) & (phi <= high)

    @lru_cache
    def coverages(method: str, m: int) -> Array:
        chance, covers = outcomes(method, m, accuracies[:, None])
        return np.asarray(np.sum(chance * covers, axis=1))

    @lab.draw
    def draw(method: str, m: int, phi: float) -> str:
        chance, covers = outcomes(method, m, phi)
        heights, edges = chance / chance.max(), (np.arange(m + 2) - 0.5) / m
        _bars(scores, heights * covers, edges, color=plots.MODEL, alpha=0.7, label="covers φ")
        _bars(scores, heights * ~covers, edges, color=plots.ERROR, hatch="///", label="misses φ")
        curve.plot(accuracies, coverages(method, m), color=plots.MODEL, lw=1.2)
        plots.handle(curve, phi, chance @ covers)
        return (
            f"With m = {m} and φ = {phi:.3f}, {method}'s interval covers φ with probability "
            f"{chance @ covers:.1%}. A perfect score has probability {chance[-1]:.1%}."
        )

    lab.on_drag(curve)(lambda drag: lab.set(phi=float(np.clip(drag.x, 0.7, 0.995))))
    return lab


def _ends(mean_interval: Interval, sample: Array, level: float) -> tuple[float, float]:
    """A sample with no spread has no interval, and is scored as a single point."""
    return mean_interval(sample, level) if np.ptp(sample) else (sample[0], sample[0])


def _edges(values: Array, bins: int = 50) -> Array:
    return np.linspace(values.min(), values.max(), bins + 1)


def _heights(values: Array, edges: Array) -> Array:
    counts = np.histogram(values, edges)[0]
    return np.asarray(counts / max(counts.max(), 1))


def _steps(heights: Array, edges: Array) -> tuple[Array, Array]:
    return np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1)


def _bars(ax: Axes, heights: Array, edges: Array, color: str, **style: Any) -> None:
    """One filled outline, which is much quicker to draw than a rectangle for each bar."""
    ax.fill_between(*_steps(heights, edges), facecolor=color, edgecolor="white", lw=0, **style)


def _histogram(ax: Axes, values: Array, edges: Array, **style: Any) -> None:
    _bars(ax, _heights(values, edges), edges, **style)
