"""Small marks that mean the same in every lesson."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from course_utils.plots.colours import BEST, DATA, FOCUS, MODEL
from course_utils.plots.lettering import lettering


def points(ax: Axes, *coordinates: ArrayLike, **style: Any) -> None:
    """Observed examples."""
    style = {"ls": "", "marker": "o", "color": DATA, "ms": 4.5, **style}
    ax.plot(*coordinates, **style)


def handle(ax: Axes, *coordinates: ArrayLike, color: str = MODEL, **style: Any) -> None:
    """Something that the reader can drag: always a yellow disc, ringed in its owner's colour."""
    style = {"ms": 11, "mfc": FOCUS, "mec": color, "mew": 2, "zorder": 9, **style}
    ax.plot(*coordinates, "o", **style)


def optimum(ax: Axes, *coordinates: ArrayLike, **style: Any) -> None:
    """The best that can be done."""
    style = {"ms": 14, "color": BEST, "mec": "white", "zorder": 8, **style}
    ax.plot(*coordinates, "*", **style)


def arrow(ax: Axes, tip: ArrayLike, tail: ArrayLike = (0, 0), *, color: str = MODEL) -> None:
    """A vector, with its head the same size at any scale."""
    start = np.asarray(tail, dtype=float)
    ax.quiver(
        *start, *(np.asarray(tip) - start), color=color, zorder=6,
        angles="xy", scale_units="xy", scale=1, units="inches", width=0.03,
    )  # fmt: skip


def matrix(
    ax: Axes,
    entries: Sequence[Sequence[object]] | np.ndarray[Any, Any],
    *,
    at: tuple[float, float] = (0, 0),
    marked: Collection[tuple[int, int]] = (),
    color: str = DATA,
    fontsize: float = 13,
) -> None:
    """A bracketed matrix, one unit a cell, running right and down from its corner `at`."""
    left, top = at
    width = len(entries[0])
    right, bottom = left + width, top - len(entries)
    square = np.array([(0.06, -0.06), (0.94, -0.06), (0.94, -0.94), (0.06, -0.94)])
    cells = [square + np.array([left + j, top - i]) for i, j in marked]
    ax.add_collection(PolyCollection(cells, facecolors=FOCUS, alpha=0.7), autolim=False)
    centres = [(left + j + 0.5, top - i - 0.5) for i, j in np.ndindex(len(entries), width)]
    lettering(ax, centres, chain.from_iterable(entries), color=color, size=fontsize)
    for edge, lip in ((left, left + 0.15), (right, right - 0.15)):
        ax.plot([lip, edge, edge, lip], [top, top, bottom, bottom], color=color, lw=1.3)
