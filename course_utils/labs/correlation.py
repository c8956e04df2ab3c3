"""The labs of lesson 10."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.collections import PolyCollection

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.correlation import direction
from course_utils.labs import Drag, Lab, choice, player, slider
from course_utils.plots.lettering import lettering
from course_utils.plots.residuals import fit, residual_plot

Correlation = Callable[[Array, Array], float]
Residuals = Callable[[Array, Array], Array]
Interval = Callable[[float, int], tuple[float, float]]

SHAPES = ("cloud", "parabola", "ring", "wave", "fan")


def rectangles(x: Array, y: Array) -> Lab:
    """A few points between 0 and 6 to drag, each with its product of deviations as an area."""
    lab = Lab(
        "Left: points to drag, each at the corner of a rectangle drawn from the means. "
        "Right: each rectangle's signed share of the correlation, and their total.",
        figsize=(9, 3.9),
        points=np.column_stack([x, y]).astype(float),
    )
    plane, bars = lab.figure.subplots(1, 2)
    names = [chr(ord("A") + i) for i in range(len(x))]
    plane.set(xlim=(-0.4, 6.4), ylim=(-0.4, 6.4), xlabel="x", ylabel="y")
    bars.set(xlim=(-0.6, len(x) + 0.6), ylim=(-1.05, 1.05), ylabel="signed area, rescaled")
    bars.set_xticks(range(len(x) + 1), [*names, "total, r"])
    bars.axhline(0, color=plots.GUIDE, lw=1)
    for name, colour in zip(("positive product", "negative product"), plots.GROUPS, strict=False):
        plane.fill([], [], color=colour, alpha=0.6, label=name)

    @lab.draw
    def draw(points: Array) -> str:
        centre = points.mean(axis=0)
        products = np.prod(points - centre, axis=1)
        colours = [plots.GROUPS[int(product < 0)] for product in products]
        boxes = [[centre, (p[0], centre[1]), p, (centre[0], p[1])] for p in points]
        plane.add_collection(PolyCollection(boxes, color=colours, alpha=0.4), autolim=False)
        plane.axvline(centre[0], color=plots.GUIDE, lw=1)
        plane.axhline(centre[1], color=plots.GUIDE, lw=1)
        plots.handle(plane, *points.T, color=plots.DATA, ms=15, mew=1.5, zorder=4)
        lettering(plane, points, names, size=10)
        if not np.ptp(points, axis=0).all():
            return "One variable does not vary, so every area is 0 and there is no correlation."
        shares = direction(points[:, 0]) * direction(points[:, 1])
        bars.bar(range(len(x) + 1), [*shares, shares.sum()], color=[*colours, plots.MODEL])
        return (
            f"The signed areas add up to {products.sum():z.2f}, so the covariance is "
            f"{products.sum() / (len(x) - 1):z.2f}. The correlation is r = {shares.sum():z.2f}."
        )

    @lab.on_drag(plane)
    def move(drag: Drag) -> None:
        points = lab["points"].copy()
        row = drag.pick(points)
        if row is not None and drag.phase == "move":
            # On a grid of quarters, an exact line is within reach.
            points[row] = np.round(4 * np.clip([drag.x, drag.y], 0, 6)) / 4
            lab.set(points=points)

    @lab.button("Flatten")
    def flatten() -> None:
        across, up = lab["points"].T
        lab.set(points=np.column_stack([across, (up + up.mean()) / 2]))

    return lab


def shapes(pearson: Correlation) -> Lab:
    """Symmetric shapes, of which the reader keeps a part, and the products that add up to r."""
    lab = Lab(
        "Left: points marked by whether their product of deviations is positive or negative. "
        "Right: the total of each kind, and their sum, r.",
        figsize=(9, 3.8),
        shape=choice("shape", list(SHAPES)),
        edge=slider("keep x above", -1.0, 0.5, -1.0, step=0.1),
        seed=0,
    )
    plane, totals = lab.figure.subplots(1, 2, width_ratios=(1.5, 1))
    plane.set(xlim=(-1.1, 1.1), ylim=(-1.3, 1.3), xlabel="x", ylabel="y")
    totals.set(xlim=(-0.6, 2.6), ylim=(-1.05, 1.05), ylabel="total of the products uv")
    totals.set_xticks(range(3), ["positive", "negative", "sum, r"])
    totals.axhline(0, color=plots.GUIDE, lw=1)

    @lab.draw
    def draw(shape: str, edge: float, seed: int) -> str:
        x, y = _shape(shape, seed)
        kept = x > edge
        plots.points(plane, x[~kept], y[~kept], color=plots.GUIDE, ms=2)
        x, y = x[kept], y[kept]
        plane.axvline(x.mean(), color=plots.GUIDE, lw=1)
        plane.axhline(y.mean(), color=plots.GUIDE, lw=1)
        products, r = direction(x) * direction(y), pearson(x, y)
        sides = {"positive product": products >= 0, "negative product": products < 0}
        for k, (name, side) in enumerate(sides.items()):
            style = {"color": plots.GROUPS[k], "marker": plots.MARKERS[k], "ms": 4}
            plots.points(plane, x[side], y[side], label=name, **style)
        up, down = (products[side].sum() for side in sides.values())
        totals.bar(range(3), [up, down, r], color=[*plots.GROUPS[:2], plots.MODEL])
        return (
            f"{len(x)} points kept. The positive products add up to {up:.3f} and the negative "
            f"ones to {down:z.3f}, so r = {r:z.3f}."
        )

    lab.seed_button()
    return lab


def faults(pearson: Correlation, line_residuals: Residuals) -> Lab:
    """Spoil a straight-line relation in three ways, and see which picture notices each."""
    x, bins = np.linspace(-2, 2, 300), np.linspace(-3, 3, 31)
    lab = Lab(
        "Simulated points with their best line, the residuals against x, "
        "and a histogram of the residuals.",
        figsize=(9.2, 3.3),
        bend=slider("bend", 0.0, 1.0, 0.0, step=0.1),
        fan=slider("fan", 0.0, 1.0, 0.0, step=0.1),
        skew=slider("skew", 0.0, 1.0, 0.0, step=0.1),
        seed=0,
    )
    plane, against, spread = lab.figure.subplots(1, 3)
    plane.set(xlim=(-2.1, 2.1), ylim=(-6, 7), xlabel="x", ylabel="y")
    against.set(xlim=(-2.1, 2.1), ylim=(-3, 3), xlabel="x", ylabel="residual")
    spread.set(xlim=(-3, 3), ylim=(0, 120), xlabel="residual", ylabel="count")

    @lab.draw
    def draw(bend: float, fan: float, skew: float, seed: int) -> str:
        noise = np.random.default_rng(seed).normal(size=len(x))
        if skew:
            noise = np.exp(0.7 * skew * noise)
        noise = 0.5 * (noise - noise.mean()) / noise.std()
        y = 2 * x + 0.4 * bend * (x**2 - np.mean(x**2)) + (1 + 0.45 * fan * x) * noise
        residuals = line_residuals(x, y)
        fit(plane, x, y, residuals, size=3)
        residual_plot(against, x, residuals.clip(-2.95, 2.95), size=3)
        spread.stairs(*np.histogram(residuals.clip(-3, 3), bins), fill=True, color=plots.ERROR)
        thirds = np.split(residuals, 3)
        means = ", ".join(f"{third.mean():z.2f}" for third in thirds)
        spreads = ", ".join(f"{third.std(ddof=1):.2f}" for third in thirds)
        beyond = " (drawn at the edge beyond ±3)" if np.abs(residuals).max() > 3 else ""
        return (
            f"r = {pearson(x, y):.2f}. The residuals run from {residuals.min():.1f} to "
            f"{residuals.max():.1f}{beyond}.\nIn the left, middle and right thirds their means "
            f"are {means} and their standard deviations {spreads}."
        )

    lab.seed_button()
    return lab


def outlier(
    x: Array,
    y: Array,
    pearson: Correlation,
    ranks: Callable[[Array], Array],
    line_residuals: Residuals,
) -> Lab:
    """Penguins' flippers (mm) and masses (kg), with one more record that the reader moves."""
    lab = Lab(
        "Left: penguins, one more record to drag, and the best line. Right: their ranks.",
        figsize=(9, 3.9),
        flipper=slider("its flipper (mm)", 100, 300, 200),
        mass=slider("its mass (kg)", 0.0, 9.0, 4.2, step=0.1),
    )
    plane, ranked = lab.figure.subplots(1, 2, width_ratios=(1.4, 1))
    plane.set(xlim=(94, 306), xlabel="flipper length (mm)")
    plane.set(ylim=(-0.4, 9.4), ylabel="body mass (kg)")
    room = (0, len(x) + 2)
    ranked.set(xlim=room, ylim=room, xlabel="rank of flipper length", ylabel="rank of body mass")
    ranked.locator_params(integer=True)
    without = f"Without it they are {pearson(x, y):z.2f} and {pearson(ranks(x), ranks(y)):z.2f}."

    @lab.draw
    def draw(flipper: int, mass: float) -> str:
        all_x, all_y = np.append(x, flipper), np.append(y, mass)
        across, up = ranks(all_x), ranks(all_y)
        fit(plane, all_x, all_y, line_residuals(all_x, all_y))
        plots.handle(plane, flipper, mass, color=plots.DATA)
        plots.points(ranked, across[:-1], up[:-1])
        plots.points(ranked, across[-1], up[-1], mfc="white", mew=2, ms=8)
        return (
            f"With a record at {flipper} mm and {mass:.1f} kg, Pearson's r = "
            f"{pearson(all_x, all_y):z.2f} and Spearman's = {pearson(across, up):z.2f}.\n{without}"
        )

    @lab.on_drag(plane)
    def move(drag: Drag) -> None:
        lab.set(flipper=round(drag.x), mass=drag.y)

    return lab


def shuffles(x: Array, y: Array, pearson: Correlation) -> Lab:
    """Deal penguins' bill depths out to their bill lengths at random, and pile up the r's."""
    last, edges = 1000, np.linspace(-1, 1, 41)
    lab = Lab(
        "Left: bill depth against bill length, before and after the latest shuffle. "
        "Right: a histogram of the shuffled correlations, and the real one.",
        figsize=(9, 3.7),
        m=slider("birds m", 5, len(x), len(x)),
        count=player("shuffles", last, value=10, per_second=60),
        seed=0,
    )
    plane, pile = lab.figure.subplots(1, 2, width_ratios=(1, 1.3))
    plane.set(xlim=(x.min() - 1, x.max() + 1), xlabel="bill length (mm)")
    plane.set(ylim=(y.min() - 0.5, y.max() + 0.5), ylabel="bill depth (mm)")
    pile.set(xlim=(-1.02, 1.02), ylim=(0, 1.1), xlabel="r", ylabel="shuffles (fullest bin = 1)")

    @lru_cache(maxsize=1)
    def deals(m: int, seed: int) -> tuple[Array, Array]:
        dealt = np.random.default_rng(seed).permuted(np.tile(y[:m], (last, 1)), axis=1)
        return dealt, direction(dealt) @ direction(x[:m])

    @lab.draw
    def draw(m: int, count: int, seed: int) -> str:
        dealt, r = (values[:count] for values in deals(m, seed))
        real, latest = pearson(x[:m], y[:m]), dealt[-1] if count else y[:m]
        plane.vlines(x[:m], y[:m], latest, color=plots.GUIDE, lw=0.6)
        plots.points(plane, x[:m], latest, color=plots.MODEL, marker="s", label="shuffled")
        plots.points(plane, x[:m], y[:m], label="real")
        as_far = np.abs(r) >= abs(real) - 1e-12  # A tie counts, whatever the rounding error.
        counts, extreme = np.histogram(r, edges)[0], np.histogram(r[as_far], edges)[0]
        fullest = max(counts.max(), 1)
        pile.stairs(counts / fullest, edges, fill=True, color=plots.MODEL, alpha=0.7)
        pile.stairs(extreme / fullest, edges, fill=True, color=plots.ERROR, label="as far from 0")
        pile.axvline(real, color=plots.DATA, label="the real r")
        pile.axvline(-real, color=plots.DATA, ls=":", lw=1)
        if not count:
            return f"The real r is {real:z.2f}. Nothing has been shuffled yet."
        return (
            f"The real r is {real:z.2f}. The latest shuffle gave {r[-1]:z.2f}.\n"
            f"Shuffles as far from 0: {as_far.sum()} of {count}. "
            f"Beyond ±0.5: {np.sum(np.abs(r) > 0.5)}."
        )

    lab.seed_button()
    return lab


def many_samples(correlation_interval: Interval) -> Lab:
    """The sampling distribution of r and of Fisher's z, and how often the interval is right."""
    draws, reach = 2000, 3.0
    lab = Lab(
        "Histograms of r and of Fisher's z over many samples, with the Gaussian curve "
        "that the interval assumes.",
        figsize=(9, 3.6),
        rho=slider("true correlation ρ", -0.9, 0.9, 0.0, step=0.1),
        m=slider("pairs m", 5, 100, 10, step=5),
        fanned=choice("noise", {"even spread": False, "spread grows with |x|": True}),
        seed=0,
    )
    plain, stretched = lab.figure.subplots(1, 2, sharey=True)
    plain.set(xlim=(-1, 1), xlabel="r", ylim=(0, 1.25), yticks=[])
    plain.set(ylabel="samples (scaled to fit)")
    stretched.set(xlim=(-reach, reach), xlabel="z = artanh r")
    grid = np.linspace(-reach, reach, 601)

    @lru_cache(maxsize=1)
    def gaussians(m: int, seed: int) -> Array:
        return np.random.default_rng(seed).normal(size=(2, draws, m))

    @lab.draw
    def draw(rho: float, m: int, fanned: bool, seed: int) -> str:
        x, noise = gaussians(m, seed)
        # Either noise has variance 1 and no correlation with x, so the population's is rho.
        y = rho * x + np.sqrt(1 - rho**2) * (np.abs(x) * noise if fanned else noise)
        r = np.sum(direction(x) * direction(y), axis=1)
        z, centre, error = np.arctanh(r), np.arctanh(rho), 1 / np.sqrt(m - 3)
        counts, edges = np.histogram(r, 40)
        plain.stairs(counts / counts.max(), edges, fill=True, color=plots.MODEL, alpha=0.7)
        plain.axvline(rho, color=plots.BEST, ls="--", label="the true value")
        density, edges = np.histogram(z, 40, density=True)
        heights = density * error * np.sqrt(2 * np.pi)
        stretched.stairs(heights, edges, fill=True, color=plots.MODEL, alpha=0.7)
        bell = np.exp(-(((grid - centre) / error) ** 2) / 2)
        stretched.plot(grid, bell, color=plots.BEST, label="what the interval assumes")
        # The interval round r holds rho exactly when the interval round rho holds r.
        low, high = correlation_interval(rho, m)
        return (
            f"Over {draws:,} samples the standard deviation of r is {r.std():.3f}, and of z "
            f"{z.std():.3f}, against 1/√(m − 3) = {error:.3f}.\n"
            f"The 95% interval holds ρ in {np.mean((low <= r) & (r <= high)):.1%} of them."
        )

    lab.seed_button()
    return lab


def _shape(name: str, seed: int) -> tuple[Array, Array]:
    """Points in mirror-image pairs, whose products cancel exactly."""
    rng = np.random.default_rng(seed)
    x, noise = rng.uniform(size=150), rng.normal(size=150)
    if name == "fan":
        y = x * rng.uniform(size=150)
        return np.tile(2 * x - 1, 2), np.concatenate([y, -y])
    if name == "ring":
        radius = 0.9 + 0.03 * noise.clip(-3, 3)
        x, y = radius * np.sin(np.pi * x), radius * np.cos(np.pi * x)
    elif name == "parabola":
        y = 2 * x**2 - 1 + 0.05 * noise
    elif name == "wave":
        y = 0.9 * np.cos(2 * np.pi * x) + 0.05 * noise
    else:
        y = 0.4 * noise
    return np.concatenate([x, -x]), np.tile(y, 2)
