"""The geometry behind the test and the interval for a correlation."""

import numpy as np
from matplotlib.axes import Axes

from course_utils.algorithms.arrays import Array
from course_utils.plots.colours import DATA, ERROR, GROUPS, GUIDE, MODEL
from course_utils.plots.marks import arrow, points


def bow_tie(ax: Axes, b: Array, noise: Array) -> None:
    """A vector with its two coordinates, among others, marking those as near the first axis."""
    reach = 4.5
    near = np.abs(noise[:, 1] * b[0]) <= np.abs(noise[:, 0] * b[1])
    rise = reach * b[1] / b[0]
    ax.fill([-reach, reach, reach, -reach], [-rise, rise, -rise, rise], color=GROUPS[0], alpha=0.15)
    points(ax, *noise[~near].T, color=GUIDE, ms=2, mew=0, label="noise")
    points(ax, *noise[near].T, color=GROUPS[0], ms=2.5, mew=0, label="noise with |r| as large")
    ax.plot([0, b[0]], [0, 0], color=MODEL, lw=3, label="the line's part")
    ax.plot([b[0], b[0]], [0, b[1]], color=ERROR, lw=3, label="the residuals' part")
    arrow(ax, b, color=DATA)
    ax.text(b[0] + 0.15, b[1] + 0.15, "b", size=13, weight="bold")
    ax.set(xlim=(-reach, reach), ylim=(-3.4, 3.4), aspect="equal")
    ax.set(xlabel="along u (slope)", ylabel="along q (bend)")


def diagonals(ax: Axes, r: float) -> None:
    """A standardised cloud of correlation r, with two standard deviations along each diagonal."""
    draws = np.random.default_rng(0).normal(size=(300, 2))
    # Perpendicular columns, so that the sample's correlation is exactly r.
    round_cloud = np.linalg.qr(draws - draws.mean(axis=0))[0] * np.sqrt(len(draws) - 1)
    arms = np.sqrt([[1 + r], [1 - r]]) * np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    points(ax, *(round_cloud @ arms).T, ms=2.5, mew=0, alpha=0.6)
    for arm, colour, name in zip(2 * arms, (MODEL, ERROR), ("length", "width"), strict=True):
        ax.plot(*np.transpose([-arm, arm]), color=colour, lw=3, label=name)
    ax.set(xlim=(-3.3, 3.3), ylim=(-3.3, 3.3), aspect="equal", xlabel="standardised x")
