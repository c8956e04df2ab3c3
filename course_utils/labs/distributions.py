"""The labs of lesson 07."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm
from scipy.special import xlogy
from scipy.stats import binom, norm, poisson

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Lab, log_slider, slider, toggle
from course_utils.plots.gaussians import rings

OfGaussian = Callable[[Array, Array, Array], Array]


def counts() -> Lab:
    """Simulated counts beside their binomial, and the Poisson of the same mean."""
    values = np.arange(16)
    lab = Lab(
        "Bars of simulated counts, with the binomial's probabilities and the Poisson's.",
        figsize=(8, 3.6),
        trials=slider("trials m", 5, 200, 5, step=5),
        mean=slider("mean mφ", 0.5, 4.5, 4.0, step=0.25),
        draws=log_slider("counts drawn", 10, 10_000, 100, per_decade=4),
        limit=toggle("show the Poisson"),
        seed=0,
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(-0.6, 15.6), ylim=(0, 0.8), xticks=values)
    ax.set(xlabel="count x", ylabel="probability, or share of the draws")

    @lab.draw
    def draw(trials: int, mean: float, draws: float, limit: bool, seed: int) -> str:
        phi = mean / trials
        sample = np.random.default_rng(seed).binomial(trials, phi, round(draws))
        _shares(ax, sample, values, "simulated")
        chances = binom.pmf(values, trials, phi)
        plots.points(ax, values, chances, color=plots.BEST, ms=7, mec="white", label="binomial")
        shown = values if limit else values[:0]  # Even when empty, it keeps its legend entry.
        ax.plot(
            shown, poisson.pmf(shown, mean), "x:", color=plots.BEST, lw=1, ms=9, label="Poisson"
        )
        return (
            f"With φ = {phi:.3g}, the binomial has mean {mean:.2f} and variance "
            f"{mean * (1 - phi):.2f}.\nThe {len(sample):,} counts drawn have mean "
            f"{sample.mean():.2f} and variance {sample.var():.2f}."
        )

    lab.seed_button()
    return lab


def areas() -> Lab:
    """One probability as an area under the density, a rise in F, and a share of draws."""
    masses, edges = np.linspace(2, 8, 601), np.linspace(2, 8, 61)
    lab = Lab(
        "Left: a Gaussian density over a histogram of draws, with an interval shaded. "
        "Right: the cumulative probability, and its rise across that interval.",
        figsize=(9, 3.6),
        mean=slider("mean μ", 4.0, 6.0, 5.1, step=0.1),
        sigma=slider("standard deviation σ", 0.2, 1.0, 0.5, step=0.05),
        reach=slider("interval, in σ each way", 0.25, 3.0, 1.0, step=0.25),
        draws=log_slider("masses drawn", 10, 10_000, 1000, per_decade=4),
        seed=0,
    )
    density, cumulative = lab.figure.subplots(1, 2)
    density.set(xlim=(2, 8), ylim=(0, 2.4), xlabel="mass x (kg)", ylabel="density p(x) (per kg)")
    cumulative.set(xlim=(2, 8), ylim=(-0.02, 1.02), xlabel="mass x (kg)", ylabel="cumulative F(x)")

    @lab.draw
    def draw(mean: float, sigma: float, reach: float, draws: float, seed: int) -> str:
        sample = np.random.default_rng(seed).normal(mean, sigma, round(draws))
        heights = np.histogram(sample, edges)[0] / len(sample) / np.diff(edges)
        a, b = mean - reach * sigma, mean + reach * sigma
        low, high = norm.cdf(a, mean, sigma), norm.cdf(b, mean, sigma)
        inside = np.linspace(a, b, 100)
        density.fill_between(inside, norm.pdf(inside, mean, sigma), color=plots.FOCUS, alpha=0.7)
        density.stairs(heights, edges, color=plots.DATA, label="simulated")
        density.plot(masses, norm.pdf(masses, mean, sigma), color=plots.BEST, label="Gaussian")
        cumulative.plot([b, b], [low, high], color=plots.FOCUS, lw=6, solid_capstyle="butt")
        cumulative.plot([a, b], [low, low], ":", color=plots.GUIDE)
        cumulative.plot(masses, norm.cdf(masses, mean, sigma), color=plots.BEST)
        return (
            f"From {a:.2f} to {b:.2f} kg the area is {high:.4f} − {low:.4f} = {high - low:.3f}, "
            f"and {np.mean((a < sample) & (sample <= b)):.1%} of {len(sample):,} draws fell there."
            f"\nThe density peaks at {norm.pdf(mean, mean, sigma):.2f} per kg."
        )

    lab.seed_button()
    return lab


def covariance(gaussian_from_standard: OfGaussian, gaussian_log_density: OfGaussian) -> Lab:
    """Independent draws, the same draws mixed to have a chosen covariance, and their density."""
    origin, edge, centres = np.zeros(2), 5, np.linspace(-4.95, 4.95, 100)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(centres, centres)])
    lab = Lab(
        "A round cloud of independent draws, the same cloud stretched by the covariance matrix, "
        "and the density of the result.",
        figsize=(9.4, 3.3),
        first=slider("σ₁", 0.6, 2.0, 1.5, step=0.1),
        second=slider("σ₂", 0.6, 2.0, 1.0, step=0.1),
        rho=slider("correlation ρ", -0.95, 0.95, 0.0, step=0.05),
        seed=0,
    )
    before, after, hill = lab.figure.subplots(1, 3)
    for ax, letter, title in ((before, "z", "Z"), (after, "x", "X = RZ"), (hill, "x", "density")):
        ax.set(xlim=(-edge, edge), ylim=(-edge, edge), aspect="equal", title=title)
        ax.set(xlabel=f"{letter}₁", ylabel=f"{letter}₂")
    shades, legend = PowerNorm(0.5, 0, 0.3), "Mahalanobis distances 1, 2 and 3"
    lab.figure.colorbar(ScalarMappable(shades, plots.HEIGHT), ax=hill, extend="max", shrink=0.7)

    @lab.draw
    def draw(first: float, second: float, rho: float, seed: int) -> str:
        shared = rho * first * second
        matrix = np.array([[first**2, shared], [shared, second**2]])
        Z = np.random.default_rng(seed).standard_normal((400, 2))
        X = gaussian_from_standard(Z, origin, matrix)
        for ax, cloud, spread in ((before, Z, np.eye(2)), (after, X, matrix)):
            plots.points(ax, *cloud.T, ms=2)
            rings(ax, origin[None], spread[None], names=[legend], colours=[plots.BEST])
        heights = np.exp(gaussian_log_density(grid, origin, matrix)).reshape(len(centres), -1)
        colours = plots.HEIGHT(shades(heights), bytes=True)
        hill.imshow(colours, extent=(-edge, edge, -edge, edge), origin="lower")
        peak = np.exp(gaussian_log_density(origin[None], origin, matrix)[0])
        return (
            f"Σ = {_written(matrix)}, with determinant {np.linalg.det(matrix):.2f}. "
            f"The density peaks at {peak:.3f}.\n"
            f"The {len(X)} draws have the covariance matrix {_written(np.cov(X.T, ddof=0))}."
        )

    lab.seed_button()
    return lab


def likelihood(marks: Array, fit_poisson: Callable[[Array], float]) -> Lab:
    """The likelihood of each Poisson rate, given some of the messages' counts."""
    values, rates = np.arange(marks.max() + 2), np.linspace(0, 2.5, 501)
    lab = Lab(
        "Left: the counts in some messages, and a Poisson distribution. "
        "Right: the likelihood of each rate, as a share of the greatest.",
        figsize=(9, 3.6),
        rate=slider("rate λ", 0.05, 2.5, 1.5, step=0.01),
        m=slider("messages m", 5, len(marks), 10),
        seed=0,
    )
    fit, curve = lab.figure.subplots(1, 2)
    fit.set(xlim=(-0.6, values[-1] + 0.6), ylim=(0, 1.02), xticks=values)
    fit.set(xlabel="exclamation marks x", ylabel="probability, or share of messages")
    curve.set(xlim=(0, 2.5), ylim=(-0.05, 1.08), xlabel="rate λ (marks per message)")
    curve.set(ylabel="likelihood / greatest likelihood")

    @lab.draw
    def draw(rate: float, m: int, seed: int) -> str:
        sample = np.random.default_rng(seed).permutation(marks)[:m]
        best = fit_poisson(sample)

        def relative(candidate: Array | float) -> Array:
            # The factorials are the same for every rate, and cancel.
            gain = xlogy(sample.sum(), candidate) - xlogy(sample.sum(), best)
            return np.asarray(np.exp(gain - m * (candidate - best)))

        _shares(fit, sample, values, "messages")
        chances = poisson.pmf(values, rate)
        plots.points(
            fit, values, chances, color=plots.MODEL, ms=7, mec="white", label="your Poisson"
        )
        curve.plot(rates, relative(rates), color=plots.DATA, lw=1.5)
        plots.optimum(curve, best, 1, label="the estimate")
        plots.handle(curve, rate, relative(rate))
        return (
            f"These {m} messages hold {sample.sum()} marks, and the estimate is {best:.3f}.\n"
            f"At λ = {rate:.2f}, ℓ = {poisson.logpmf(sample, rate).sum():.2f} and the likelihood "
            f"is {relative(rate):.2g} times that at the estimate."
        )

    lab.on_drag(curve)(lambda drag: lab.set(rate=drag.x))
    lab.seed_button()
    return lab


def _shares(ax: Axes, sample: Array, values: Array, label: str) -> None:
    """A bar at each value, drawn as one line for speed."""
    shares = (sample[:, None] == values).mean(axis=0)
    heights = np.column_stack([np.zeros_like(shares), shares, np.full_like(shares, np.nan)])
    ax.plot(
        values.repeat(3), heights.ravel(), color=plots.DATA, lw=12, solid_capstyle="butt",
        label=label,
    )  # fmt: skip


def _written(matrix: Array) -> str:
    return str((matrix.round(2) + 0.0).tolist())  # Adding zero turns -0.0 into 0.0.
