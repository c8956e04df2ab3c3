"""One row's features, drawn among those of its nearest neighbours."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs.your_own_data.scales import Scale, as_text, groups, short
from course_utils.own_data import commonest, is_number
from course_utils.plots import classes
from course_utils.plots.lettering import lettering

MOST_STRIPS = 7
NEIGHBOURS = 7


class Profiles:
    """A strip for each of the first few features. A row is a path down the strips.

    With more classes than colours, each frame colours the two that matter to its row.
    """

    def __init__(self, ax: Axes, X: pd.DataFrame, y: Array, rows: Array) -> None:
        self._ax, self._X, self._y = ax, X.iloc[:, :MOST_STRIPS], y
        values = [self._X[name].to_numpy() for name in self._X]
        self._scales = [Scale(column) for column in values]
        self._places = np.transpose([s.place(v) for s, v in zip(self._scales, values, strict=True)])
        self._group, names = groups(y)
        self._is_crowded = not is_number(y) and len(set(y)) > len(plots.GROUPS)
        n = len(values)
        ax.set(
            xlim=(-0.02, 1.42),
            ylim=(n - 0.5, -0.5 - 0.07 * n * self._is_crowded),
            xticks=[],
            xlabel="low to high",
        )
        ax.set_title("that row and its nearest neighbours")
        ax.set_yticks(range(n), [as_text(name, 18) for name in self._X])
        ax.grid(False)
        self._rows = rows
        self._dots = np.array(
            [
                np.c_[scale.spread(column, j), np.full(len(y), j)][rows]
                for j, (scale, column) in enumerate(zip(self._scales, values, strict=True))
            ]
        )
        if self._is_crowded:
            self._lane(np.full(len(y), True), 0.16, plots.GUIDE, "o")
        else:
            lanes = 0.16 * (self._group[rows] - (len(names) - 1) / 2)
            points = np.vstack(self._dots + np.outer(lanes, [0, 1]))
            group = np.tile(self._group[rows], n)
            classes.scatter(ax, points, group, names, ms=3.5, mew=0, alpha=0.5)

    def _lane(self, members: Array, shift: float, colour: str, marker: str) -> None:
        across, down = self._dots[:, members[self._rows]].reshape(-1, 2).T
        self._ax.plot(across, down + shift, marker, color=colour, ms=3.5, mew=0, alpha=0.5)

    def _colour_two(self, first: list[str], near: Array) -> list[str]:
        """Colour the first two of these classes and the neighbours'. Returns the paths' colours."""
        pair = list(dict.fromkeys([*first, *commonest(self._y[near], 2)]))[:2]
        colours = dict(zip(pair, plots.GROUPS, strict=False))
        top = -0.5 - 0.02 * len(self._scales)
        for k, (name, colour) in enumerate(colours.items()):
            self._lane(self._y == name, 0.16 * (k - 1), colour, plots.MARKERS[k])
            self._ax.plot(0.03 + 0.7 * k, top, plots.MARKERS[k], color=colour)
            lettering(self._ax, [0.33 + 0.7 * k, top], [short(name, 12)], size=9.5)
        return [colours.get(name, plots.GUIDE) for name in self._y[near]]

    def nearest(self, row: int) -> Array:
        """By standardised distance. Another category, or a gap, is one unit away."""
        squares = np.zeros(len(self._y))
        for scale, places in zip(self._scales, self._places.T, strict=True):
            apart = places - places[row]
            if np.isnan(places[row]):
                continue
            if scale.is_measured:
                squares += np.nan_to_num(apart / (np.nanstd(places) or 1), nan=1) ** 2
            else:
                squares += apart != 0
        squares[row] = np.inf
        return np.argsort(squares, kind="stable")[: min(NEIGHBOURS, len(squares) - 1)]

    def draw(self, row: int, verdicts: list[str]) -> str:
        """Draw one row among its neighbours, and say what their targets are.

        `verdicts` holds its true and predicted targets, or nothing if they are secret.
        """
        ax, near, strips = self._ax, self.nearest(row), np.arange(len(self._scales))
        paths = [np.c_[self._places[other], strips] for other in near]
        if self._is_crowded:
            colours = self._colour_two(verdicts, near)
        else:
            colours = [plots.GROUPS[k] for k in self._group[near]]
        ax.add_collection(LineCollection(paths, colors=colours, linewidths=1.5), autolim=False)
        ax.plot(self._places[row], strips, "o-", color=plots.DATA, mfc=plots.FOCUS, ms=8, zorder=6)
        texts = ["(gap)" if pd.isna(value) else short(value, 10) for value in self._X.iloc[row]]
        lettering(ax, np.c_[np.full(len(strips), 1.21), strips], texts, size=9.5)
        theirs = self._y[near]
        if theirs.dtype.kind == "f":
            return (
                f"Its neighbours' targets run from {short(theirs.min())} to {short(theirs.max())}."
            )
        counts = zip(*np.unique(theirs, return_counts=True), strict=True)
        return f"Its neighbours: {', '.join(f'{short(k, 20)} ({count})' for k, count in counts)}."
