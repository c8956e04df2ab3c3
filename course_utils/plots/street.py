"""A hyperplane in two dimensions, with the margin on either side of it."""

import numpy as np
from matplotlib.axes import Axes

from course_utils.algorithms.arrays import Array
from course_utils.plots.classes import Grid
from course_utils.plots.colours import DATA, MODEL


def street(
    ax: Axes,
    w: Array,
    b: float,
    *,
    color: str = MODEL,
    shade: bool = True,
    first: int = 0,
    label: str = "",
) -> None:
    """The line w·x + b = 0, and dashed edges where the score is ±1. Set the limits first."""
    corners = Grid.over(ax, samples=2)  # Enough to trace a linear score exactly.
    score = corners.points @ w + b
    if shade:
        corners.shade(score, first=first)
    corners.curves(score, color=color, label=label)
    corners.curves(score, [-1, 1], color=color, ls="--", lw=1)


def rings(ax: Axes, X: Array, label: str = "") -> None:
    """Circle the examples on which a boundary rests."""
    ax.plot(*np.transpose(X), "o", color=DATA, mfc="none", ms=12, mew=1.3, zorder=5, label=label)


def segments(ax: Axes, starts: Array, ends: Array, color: str, label: str = "") -> None:
    """A stroke from each start to its end, all as one line with gaps."""
    strokes = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1)
    ax.plot(*strokes.reshape(-1, 2).T, color=color, lw=1.4, zorder=3, label=label)
