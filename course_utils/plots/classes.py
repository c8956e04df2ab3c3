"""Labelled points, and what a classifier says about the plane around them.

    grid = Grid.over(ax)                 # once, after setting the limits
    score = grid.points @ w + b          # the rest in each frame
    grid.shade(score)
    grid.curves(score, [-1, 1], ls="--")
    scatter(ax, X, y, {-1: "ham", 1: "spam"})

Regions are filled outlines, which stay sharp and paint in a quarter of the time of `imshow`.
They are translucent, since a lab's frame lies over its still layer. Points drawn in the frame
lie above them; still points show through, slightly tinted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array, as_finite
from course_utils.plots.colours import DATA, GROUPS, MARKERS, MODEL

_OPACITY = 0.28


def scatter(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    names: Mapping[Any, str | None] | None = None,
    *,
    first: int = 0,
    **style: Any,
) -> None:
    """The rows of X, in two or three dimensions, with a colour and a marker for each class.

    `names` maps each label, in the order of `GROUPS`, to its text in the legend, or to None.
    Without it the labels are sorted and there is no legend. Give it if a class may be absent.
    `first` skips that many groups, so that classes keep their looks when earlier ones are left out.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    names = dict.fromkeys(np.unique(y)) if names is None else names
    _require_colours(first + len(names))
    if unnamed := set(y.tolist()).difference(names):
        raise ValueError(f"The labels {sorted(unnamed)} are not among the names {list(names)}.")
    looks = zip(GROUPS[first:], MARKERS[first:], strict=True)
    for (label, name), (colour, marker) in zip(names.items(), looks, strict=False):
        look = {"color": colour, "marker": marker, "ms": 6, "mec": DATA, "mew": 0.6, "zorder": 4}
        ax.plot(*X[y == label].T, ls="", **{**look, "label": name, **style})


@dataclass(frozen=True)
class Grid:
    """Points that cover a plot. Each method takes one value, or one row, for each of `points`."""

    ax: Axes
    first: Array
    second: Array
    points: Array

    @classmethod
    def over(cls, ax: Axes, samples: int = 60) -> "Grid":
        """`samples` points each way, between the plot's present limits."""
        first, second = np.linspace(*ax.get_xlim(), samples), np.linspace(*ax.get_ylim(), samples)
        return cls(ax, first, second, np.stack(np.meshgrid(first, second), axis=-1).reshape(-1, 2))

    def shade(self, score: ArrayLike, steps: Sequence[float] = (1,), first: int = 0) -> None:
        """The first class's colour where the score is negative, and the second's where positive.

        The colour deepens as the score's size passes each of the increasing `steps`. For a
        probability, pass its log-odds: they are smoother, and so are the outlines. `first` is as
        in `scatter`.
        """
        _require_colours(first + 2)
        heights = self._heights(score)
        edges = [0, *steps, np.inf]
        paths, colours = [], []
        for sign, colour in zip((-1, 1), GROUPS[first:], strict=False):
            paths += self._bands(sign * heights, edges)
            colours += [
                to_rgba(colour, _OPACITY * k / len(edges[1:])) for k in range(1, len(edges))
            ]
        self._fill(paths, colours)

    def regions(self, verdicts: ArrayLike) -> None:
        """Each class's colour where it wins.

        `verdicts` has a column of scores or probabilities for each class, which gives smooth
        borders; or it is a vector of class numbers 0, 1, 2, whose borders follow the grid.
        """
        scores = as_finite(verdicts, "verdicts")
        if scores.ndim == 1:
            if not np.isin(scores, range(len(GROUPS))).all():
                raise ValueError(f"Class numbers must be whole, from 0 to {len(GROUPS) - 1}.")
            scores = np.eye(len(GROUPS))[scores.astype(int)]
        _require_colours(scores.shape[1])
        # A class wins where it beats one rival, cut down to where it beats the other. Tracing its
        # lead over the better rival instead would cut the corner where three classes meet.
        for k, (own, colour) in enumerate(zip(scores.T, GROUPS, strict=False)):
            leads = own - np.delete(scores, k, axis=1).T
            wins = [self._bands(self._heights(lead), [0, np.inf])[0] for lead in leads]
            if all(len(win) for win in wins):
                fill = self._fill(wins[:1], [to_rgba(colour, _OPACITY)])
                for win in wins[1:]:
                    fill.set_clip_path(win, self.ax.transData)

    def curves(self, score: ArrayLike, levels: Sequence[float] = (0,), **style: Any) -> None:
        """Where the score equals any of `levels`, as a single line with gaps."""
        tracer = contour_generator(
            self.first, self.second, self._heights(score), line_type="ChunkCombinedNan"
        )
        traced: list[Any] = [tracer.lines(level)[0][0] for level in levels]
        gap = np.full((1, 2), np.nan)
        pieces = [part for curve in traced if curve is not None for part in (gap, curve)]
        line = np.vstack([gap, *pieces[1:]])[1:]
        self.ax.plot(*line.T, scalex=False, scaley=False, **{"color": MODEL, **style})

    def _heights(self, score: ArrayLike) -> Array:
        score = as_finite(score, "score")
        if score.shape != (len(self.points),):
            raise ValueError(
                f"Expected a value for each of the grid's {len(self.points)} points, "
                f"but the shape is {score.shape}."
            )
        return score.reshape(len(self.second), len(self.first))

    def _bands(self, heights: Array, edges: Sequence[float]) -> list[Path]:
        tracer = contour_generator(self.first, self.second, heights, fill_type="ChunkCombinedCode")
        bands: Any = tracer.multi_filled(edges)
        nowhere = Path(np.empty((0, 2)))
        return [nowhere if xy is None else Path(xy, codes) for (xy,), (codes,) in bands]

    def _fill(self, paths: list[Path], colours: Sequence[Any]) -> PathCollection:
        fill = PathCollection(paths, facecolors=colours, linewidths=0, antialiaseds=False, zorder=0)
        self.ax.add_collection(fill, autolim=False)
        return fill


def _require_colours(classes: int) -> None:
    if classes > len(GROUPS):
        raise ValueError(f"The course has colours for {len(GROUPS)} classes, not {classes}.")
