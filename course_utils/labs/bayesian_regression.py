"""The labs of lesson 28."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy import special, stats
from scipy.linalg import solve_triangular

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.bayesian import Belief, draw_parameters, independent_prior
from course_utils.algorithms.least_squares import design_matrix
from course_utils.labs import Drag, Lab, choice, log_slider, player, slider

BetaUpdate = Callable[[float, float, Array], tuple[float, float]]
Interval = Callable[[Any, Any], tuple[Array, Array]]
Update = Callable[[Belief, Array, Array, float], Belief]
Predictive = Callable[[Belief, Array, float], tuple[Array, Array]]

_REACH = float(stats.norm.ppf(0.975))
_PHI = np.linspace(0, 1, 501)


def coin_flips(beta_update: BetaUpdate, credible_interval: Interval) -> Lab:
    """Flip a coin of known bias, and watch a beta prior turn into a posterior."""
    most = 400
    lab = Lab(
        "Left: the prior, the likelihood and the posterior for a coin's chance of heads. "
        "Right: the posterior mean and credible interval after each flip.",
        figsize=(9, 3.7),
        u=slider("prior shape u", 1, 40, 2),
        v=slider("prior shape v", 1, 40, 2),
        truth=slider("true φ", 0.05, 0.95, 0.7, step=0.05),
        m=player("flips", most, value=20, per_second=25),
        seed=1,
    )
    curves, history = lab.figure.subplots(1, 2)
    curves.set(xlabel="chance of heads φ", xlim=(0, 1), ylabel="height ÷ peak", ylim=(0, 1.05))
    history.set(xlabel="flips", xlim=(0, most), ylabel="φ", ylim=(0, 1))

    @lru_cache(maxsize=1)
    def run(u: int, v: int, truth: float, seed: int) -> tuple[Array, Array, Array]:
        flips = np.random.default_rng(seed).random(most) < truth
        shapes = np.array([beta_update(u, v, flips[:m]) for m in range(most + 1)])
        return flips, shapes, np.column_stack(credible_interval(*shapes.T))

    @lab.draw
    def draw(u: int, v: int, truth: float, m: int, seed: int) -> str:
        flips, shapes, ends = run(u, v, truth, seed)
        heads, (low, high) = int(flips[:m].sum()), ends[: m + 1].T
        means = shapes[: m + 1, 0] / shapes[: m + 1].sum(axis=1)
        posterior = _beta_outline(*shapes[m])
        likelihood = _beta_outline(heads + 1, m - heads + 1)
        curves.plot(_PHI, _beta_outline(u, v), color=plots.GUIDE, label="prior")
        curves.plot(_PHI, likelihood, color=plots.DATA, ls=":", label="likelihood")
        curves.plot(_PHI, posterior, color=plots.MODEL, label="posterior")
        inside = (low[m] <= _PHI) & (high[m] >= _PHI)
        _shade(curves, _PHI[inside], 0, posterior[inside], 0.2, "95% credible interval")
        curves.plot([truth, truth], [0, 1.05], color=plots.BEST, ls="--", label="true φ")
        _shade(history, np.arange(m + 1), low, high, 0.2)
        history.plot(means, color=plots.MODEL, lw=1.4, marker="o", ms=4, markevery=[m])
        history.plot([0, most], [truth, truth], color=plots.BEST, ls="--")
        verdict = "contains" if low[m] <= truth <= high[m] else "misses"
        return (
            f"Heads {heads}, tails {m - heads}. The posterior is "
            f"Beta({shapes[m, 0]:g}, {shapes[m, 1]:g}), with mean {means[m]:.3f}.\n"
            f"The interval from {low[m]:.3f} to {high[m]:.3f} {verdict} the true φ."
        )

    lab.seed_button("Flip again")

    return lab


def coverage(credible_interval: Interval) -> Lab:
    """How often the credible interval contains each fixed φ, summed over every count of heads."""
    lab = Lab(
        "The chance that a 95% credible interval contains the true chance of heads, "
        "for each true value, above the outline of the prior.",
        figsize=(7.5, 3.7),
        u=slider("prior shape u", 1, 40, 1),
        v=slider("prior shape v", 1, 40, 1),
        m=slider("flips", 5, 200, 20, step=5),
        truth=slider("true φ", 0.05, 0.95, 0.5, step=0.05),
    )
    ax = lab.figure.subplots()
    ax.set(xlabel="true chance of heads φ", xlim=(0, 1), ylabel="coverage", ylim=(0, 1.05))
    ax.axhline(0.95, color=plots.BEST, ls="--", lw=1, label="95%")

    @lab.draw
    def draw(u: int, v: int, m: int, truth: float) -> str:
        heads = np.arange(m + 1)
        low, high = credible_interval(u + heads, v + m - heads)
        phi = np.append(_PHI, truth)
        # Both ends rise with the count, so the counts whose interval covers φ are consecutive.
        first, last = np.searchsorted(high, phi), np.searchsorted(low, phi, side="right") - 1
        covered = np.asarray(stats.binom.cdf(last, m, phi) - stats.binom.cdf(first - 1, m, phi))
        # A sum over the grid of φ would miss the average badly when the prior peaks at an end.
        below_low, below_high = special.betainc(u + heads, v + m - heads, [low, high])
        average = stats.betabinom.pmf(heads, m, u, v) @ (below_high - below_low)
        prior = _beta_outline(u, v)
        ax.fill_between(_PHI, 0.3 * prior, color=plots.GUIDE, alpha=0.4, lw=0, label="prior")
        ax.plot(_PHI, covered[:-1], color=plots.MODEL, lw=1.4, label="coverage")
        plots.handle(ax, truth, covered[-1])
        return (
            f"If φ is {truth:.2f}, the interval contains it {covered[-1]:.1%} of the time.\n"
            f"Averaged over the prior, the coverage is {average:.0%}."
        )

    lab.on_drag(ax)(lambda drag: lab.set(truth=drag.x))
    return lab


def narrowing_band(
    x: Array, y: Array, prior: Belief, sigma: float, update: Update, predictive: Predictive
) -> Lab:
    """Add house sales by clicking. Areas are in thousands of square feet above 1,500."""
    sales, grid = np.column_stack([x, y]), np.linspace(-1, 1.5, 51)
    lab = Lab(
        "Left: the prior and the posterior in the plane of the two parameters. "
        "Right: the sales, lines drawn from the posterior, and the predictive band.",
        figsize=(9.2, 4),
        sigma=slider("noise σ", 0.2 * sigma, 3.0 * sigma, float(sigma), step=0.2 * sigma),
        points=sales[:3],
        used=3,
    )
    plane, fit = lab.figure.subplots(1, 2, width_ratios=(1, 1.6))
    plane.plot(*_ellipse(prior).T, color=plots.GUIDE, label="prior (95%)")
    plane.margins(0.25)
    plane.set(xlabel="θ₀ (thousand dollars)", ylabel="θ₁ (dollars per square foot)")
    fit.set(xlabel="living area (square feet)", xlim=(-1, 1.5), ylabel="price (thousand dollars)")
    fit.set_xticks([-1, -0.5, 0, 0.5, 1, 1.5], ["500", "1,000", "1,500", "2,000", "2,500", "3,000"])
    fit.set_ylim(0, 450)

    @lab.draw
    def draw(sigma: float, points: Array) -> str:
        belief = prior
        if len(points):
            belief = update(prior, design_matrix(points[:, 0]), points[:, 1], sigma)
        thetas = draw_parameters(belief, 8)
        plane.plot(*_ellipse(belief).T, color=plots.MODEL)
        plots.points(plane, *thetas.T, color=plots.MODEL, ms=3)
        _bands(fit, grid, design_matrix(grid), belief, sigma, predictive, thetas)
        plots.points(fit, *points.T, ms=6 if len(points) < 40 else 3)
        probes = design_matrix([0, 1])
        line, sale = (predictive(belief, probes, noise)[1] for noise in (0, sigma))
        return (
            f"Sales: {len(points)}. θ = ({belief.mean[0]:.1f}, {belief.mean[1]:.1f}). "
            "Standard deviations at 1,500 and 2,500 square feet:\n"
            f"{line[0]:.1f} and {line[1]:.1f} for the line; "
            f"{sale[0]:.1f} and {sale[1]:.1f} for a new sale."
        )

    @lab.on_drag(fit)
    def place(drag: Drag) -> None:
        """A press adds a sale, which follows the pointer until it is released."""
        kept = lab["points"] if drag.phase == "press" else lab["points"][:-1]
        lab.set(points=np.vstack([kept, [drag.x, drag.y]]))

    @lab.button("Add 20 real sales")
    def add_real() -> None:
        used = lab["used"]
        lab.set(points=np.vstack([lab["points"], sales[used : used + 20]]), used=used + 20)

    @lab.button("Clear")
    def clear() -> None:
        lab.set(points=sales[:0], used=0)

    return lab


def prior_width(
    times: Array,
    accel: Array,
    bumps: Callable[[Array], Array],
    sigma: float,
    update: Update,
    predictive: Predictive,
) -> Lab:
    """Fit the crash readings, taken in a shuffled order, under priors of different widths."""
    order, grid = np.random.default_rng(0).permutation(len(times)), np.linspace(0, 60, 151)
    lab = Lab(
        "Crash readings with the posterior mean curve, curves drawn from the posterior, "
        "and the predictive band.",
        figsize=(8, 4),
        tau=log_slider("prior width τ", 1, 10_000, 100, per_decade=4),
        m=player("readings", len(times), value=min(15, len(times)), per_second=10),
        features=choice("features", {"bumps": bumps, "straight line": design_matrix}),
    )
    ax = lab.figure.subplots()
    ax.set(xlabel="time (ms)", xlim=(0, 60), ylabel="acceleration (g)", ylim=(-220, 180))

    @lab.draw
    def draw(tau: float, m: int, features: Callable[[Array], Array]) -> str:
        X, seen, unseen, along = features(times), order[:m], order[m:], features(grid)
        belief = independent_prior(np.zeros(X.shape[1]), tau)
        if m:
            belief = update(belief, X[seen], accel[seen], sigma)
        _bands(ax, grid, along, belief, sigma, predictive, draw_parameters(belief, 4))
        plots.points(ax, times[unseen], accel[unseen], ms=3, mfc="none", mew=0.6, label="unseen")
        plots.points(ax, times[seen], accel[seen], label="seen")
        readout = (
            "The mean curve is ridge regression with every parameter penalised, "
            f"and λ = σ²/τ² = {(sigma / tau) ** 2:.3g}."
        )
        if len(unseen):
            centre, spread = predictive(belief, X[unseen], sigma)
            misses = np.abs(centre - accel[unseen])
            readout += (
                f"\nOn the {len(unseen)} unseen readings its root mean square error is "
                f"{np.sqrt(np.mean(misses**2)):.0f} g, and the pale band holds "
                f"{np.mean(misses <= _REACH * spread):.0%}."
            )
        return readout

    return lab


def _beta_outline(u: float, v: float) -> Array:
    """The beta density, scaled to a peak of 1."""
    log_height = special.xlogy(u - 1, _PHI) + special.xlog1py(v - 1, -_PHI)
    return np.asarray(np.exp(log_height - log_height.max()))


def _shade(ax: Axes, x: Array, low: Any, high: Array, alpha: float, label: str = "") -> None:
    ax.fill_between(x, low, high, color=plots.MODEL, alpha=alpha, lw=0, label=label)


def _ellipse(belief: Belief) -> Array:
    """The contour that holds 95% of a belief about two parameters."""
    angles = np.linspace(0, 2 * np.pi, 91)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angles), np.sin(angles)])
    return np.asarray(belief.mean + solve_triangular(belief.root, circle).T)


def _bands(
    ax: Axes,
    grid: Array,
    X: Array,
    belief: Belief,
    sigma: float,
    predictive: Predictive,
    thetas: Array,
) -> None:
    for noise, alpha, label in ((sigma, 0.12, "95% for a new y"), (0, 0.28, "95% for h(x)")):
        centre, spread = predictive(belief, X, noise)
        _shade(ax, grid, centre - _REACH * spread, centre + _REACH * spread, alpha, label)
    ax.plot(grid, centre, color=plots.MODEL, label="posterior mean")
    curves = [np.column_stack([grid, X @ theta]) for theta in thetas]
    ax.add_collection(LineCollection(curves, color=plots.MODEL, lw=0.6, alpha=0.6), autolim=False)
