"""A town of blocks, each with a z score, and the rectangular districts that can be drawn on it."""

from dataclasses import dataclass
from math import comb, isqrt

import numpy as np
from matplotlib.axes import Axes

from course_utils.algorithms.arrays import Array
from course_utils.plots.colours import BETWEEN, DATA, FOCUS
from course_utils.plots.lettering import lettering

# Two opposite corners. The town fills the unit square, whatever its number of blocks.
Corners = tuple[tuple[float, float], tuple[float, float]]


@dataclass
class Town:
    """The blocks run up each column in turn, from the west."""

    scores: Array

    def __post_init__(self) -> None:
        blocks = len(self.scores)
        rows = max(rows for rows in range(1, isqrt(blocks) + 1) if blocks % rows == 0)
        self.grid = self.scores.reshape(-1, rows)
        self.shape = np.array(self.grid.shape)
        self.centres = (np.indices(self.grid.shape).reshape(2, -1).T + 0.5) / self.shape
        self.districts = comb(blocks // rows + 1, 2) * comb(rows + 1, 2)

    def district(self, corners: Corners) -> Array:
        """The scores of the blocks from one corner to the other."""
        (west, south), (east, north) = self._bounds(corners)
        return self.grid[west:east, south:north]

    def pooled(self, corners: Corners) -> float:
        """A district's z score: a sum of n independent scores has variance n."""
        inside = self.district(corners)
        return float(inside.sum() / np.sqrt(inside.size))

    def most_extreme(self) -> Corners:
        """The district whose score is furthest from 0."""
        running = np.pad(self.grid.cumsum(axis=0).cumsum(axis=1), (1, 0))
        (west, east), (south, north) = (np.triu_indices(side + 1, 1) for side in self.shape)
        strips = running[east] - running[west]
        squares = (strips[:, north] - strips[:, south]) ** 2 / np.outer(east - west, north - south)
        i, j = np.unravel_index(squares.argmax(), squares.shape)
        first, last = np.array([(west[i], south[j]), (east[i] - 1, north[j] - 1)]) + 0.5
        return tuple(first / self.shape), tuple(last / self.shape)

    def show(self, ax: Axes, corners: Corners) -> tuple[Array, float]:
        """Draw the blocks and a district. Returns where each block's mark fits, and its size."""
        edges = (np.linspace(0, 1, side + 1) for side in self.shape)
        ax.pcolormesh(*edges, self.grid.T, cmap=BETWEEN, vmin=-2.5, vmax=2.5)
        across, up = (self._bounds(corners) / self.shape).T
        outline = across[[0, 1, 1, 0, 0]], up[[0, 0, 1, 1, 0]]
        ax.plot(*outline, color=DATA, lw=5.5, solid_capstyle="round")
        ax.plot(*outline, color=FOCUS, lw=3, solid_capstyle="round", label="your district")
        size = min(13, 230 / self.shape[0])
        if len(self.scores) > 60:
            return self.centres, size
        lettering(ax, self.centres, [f"{score:z.1f}" for score in self.scores], size=11)
        return self.centres + np.array([0, 0.3]) / self.shape, min(size, 55 / self.shape[1])

    def _bounds(self, corners: Corners) -> Array:
        blocks = np.clip(np.sort(corners, axis=0) * self.shape, 0, self.shape - 1).astype(int)
        bounds: Array = blocks + np.array([[0], [1]])
        return bounds
