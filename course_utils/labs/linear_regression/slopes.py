"""What one feature does to the slope of another."""

from collections.abc import Callable

import numpy as np

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.least_squares import best_line, design_matrix
from course_utils.labs import Lab, log_slider, slider
from course_utils.plots.regression import line


def bedrooms(area: Array, rooms: Array, price: Array) -> Lab:
    """Price against bedrooms, among the houses in a band of areas."""
    lab = Lab(
        "Left: price against living area, with a band of areas picked out. Right: price against "
        "bedrooms for the houses in the band, with their least squares line.",
        figsize=(8.8, 3.9),
        reach=log_slider("within (sq ft)", 50, 5000, 5000, per_decade=10),
        centre=slider("of the area (sq ft)", 500, 4000, 1500, step=50),
    )
    by_area, by_rooms = lab.figure.subplots(1, 2, sharey=True)
    top = 1.08 * price.max()
    by_area.set(xlabel="living area (sq ft)", xlim=(0, 1.03 * area.max()))
    by_area.set(ylabel="price (thousand dollars)", ylim=(0, top))
    by_rooms.set(xlabel="bedrooms (spread sideways to show the dots)")
    by_rooms.set(xlim=(-0.5, rooms.max() + 0.5))
    spread = rooms + np.random.default_rng(15).uniform(-0.3, 0.3, len(rooms))
    dots = {"ms": 2.2, "mew": 0, "alpha": 0.5}
    plots.points(by_area, area, price, color=plots.GUIDE, **dots)
    overall = best_line(rooms, price)

    @lab.draw
    def draw(reach: float, centre: int) -> str:
        inside = np.abs(area - centre) <= reach
        by_area.axvspan(centre - reach, centre + reach, color=plots.FOCUS, alpha=0.2, lw=0)
        plots.points(by_area, area[inside], price[inside], **dots)
        plots.handle(by_area, centre, 0.95 * top)
        plots.points(by_rooms, spread[inside], price[inside], **dots)
        line(by_rooms, overall, color=plots.GUIDE, ls="--", label="fitted to all houses")
        if len(np.unique(rooms[inside])) < 2:
            return "A slope needs houses with different numbers of bedrooms. Widen the band."
        theta = best_line(rooms[inside], price[inside])
        line(by_rooms, theta, label="fitted to those in the band")
        return (
            f"Among these {inside.sum():,} houses, a further bedroom goes with "
            f"{abs(theta[1]):.1f} thousand dollars {'less' if theta[1] < 0 else 'more'}."
        )

    lab.on_drag(by_area)(lambda drag: lab.set(centre=drag.x))
    return lab


def collinearity(normal_equation: Callable[[Array, Array], Array]) -> Lab:
    """Refit y = x₁ + x₂ + noise many times, as the two features grow alike."""
    m, repeats = 50, 100
    rng = np.random.default_rng(15)
    # Perpendicular to each other and to the ones, so that the correlation is exactly as set.
    first, other = np.sqrt(m) * np.linalg.qr(design_matrix(rng.normal(size=(m, 2))))[0].T[1:]
    noises = rng.normal(size=(repeats, m))
    lab = Lab(
        "Left: two features of 50 examples. Right: their fitted slopes, for 100 sets of noise.",
        figsize=(8.6, 4),
        rho=slider("correlation ρ", -0.99, 0.99, 0.0, step=0.01),
    )
    data, slopes = lab.figure.subplots(1, 2)
    data.set(xlabel="feature x₁", ylabel="feature x₂", xlim=(-3.5, 3.5), ylim=(-3.5, 3.5))
    slopes.set(xlabel="slope θ₁", ylabel="slope θ₂", xlim=(-2, 4), ylim=(-2, 4))
    for ax in (data, slopes):
        ax.set_aspect("equal")

    @lab.draw
    def draw(rho: float) -> str:
        second = rho * first + np.sqrt(1 - rho**2) * other
        X = design_matrix(np.c_[first, second])
        fits = np.array([normal_equation(X, first + second + noise) for noise in noises])
        plots.points(data, first, second)
        plots.points(slopes, *fits[:, 1:].T, color=plots.MODEL, ms=3, label="one fit")
        plots.optimum(slopes, 1, 1, ms=10, label="the true slopes")
        return (
            f"Standard deviation of θ₁: {fits[:, 1].std():.2f}.\n"
            f"Of the prediction at (1, 1): {(fits @ [1, 1, 1]).std():.2f}; "
            f"at (1, −1): {(fits @ [1, 1, -1]).std():.2f}."
        )

    return lab
