"""Rules made by hand: a cut along one column, and a line across two."""

from functools import cache

import numpy as np
import pandas as pd

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Lab, choice, toggle
from course_utils.labs.engine.pointer import Drag
from course_utils.labs.your_own_data.scales import Scale, groups, sample, short
from course_utils.own_data import commonest, is_number
from course_utils.plots import classes
from course_utils.plots.lettering import lettering

DIRECTIONS = 36
MOST_TARGET_LEVELS = 16


class Judge:
    """Scores a rule that gives each of its parts that part's best constant."""

    def __init__(self, y: Array) -> None:
        self.is_measured = is_number(y)
        self.measure = "mean squared error" if self.is_measured else "error rate"
        self._m = len(y)
        # A part is scored from its sum of these rows: a count and a total, or class counts.
        if self.is_measured:
            self._tallies = np.c_[np.ones(len(y)), y - y.mean()]
            self._whole = float(np.sum((y - y.mean()) ** 2))
        else:
            codes = pd.factorize(y)[0]
            self._tallies = np.eye(codes.max() + 1)[codes]
            self._whole = len(y)

    def _gain(self, sums: Array) -> Array:
        if self.is_measured:
            return np.asarray(sums[..., 1] ** 2 / np.maximum(sums[..., 0], 1))
        return np.asarray(sums.max(axis=-1))

    def error(self, score: Array) -> float:
        """The parts are the rows whose score is positive, is not, and is missing."""
        parts = np.array([score > 0, score <= 0, np.isnan(score)], dtype=float)
        return max(0.0, float(self._whole - self._gain(parts @ self._tallies).sum()) / self._m)

    def best_cut(self, places: Array) -> tuple[float, float]:
        """The threshold with the lowest error, after a gain that ranks it among its like."""
        order = np.argsort(places)[: np.sum(~np.isnan(places))]
        steps = np.flatnonzero(np.diff(places[order]) > 1e-9)
        if not len(steps):
            return 0.0, 0.0
        below = np.cumsum(self._tallies[order], axis=0)
        gains = self._gain(below[steps]) + self._gain(below[-1] - below[steps])
        step = steps[gains.argmax()]
        return float(gains.max()), float(places[order[step : step + 2]].mean())

    def best_line(self, points: Array) -> tuple[Array, float]:
        """The normal and the threshold of the best line, among evenly spaced directions."""
        angles = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
        normals = np.c_[np.cos(angles), np.sin(angles)]
        cuts = [self.best_cut(points @ normal) for normal in normals]
        winner = int(np.argmax([gain for gain, _ in cuts]))
        return normals[winner], cuts[winner][1]


def columns(X: pd.DataFrame, target: pd.Series) -> Lab:
    """A feature against the target and against a second feature, with a boundary on each."""
    y = target.to_numpy()
    options = {str(name): name for name in X.columns}
    numbers_first = [name for name in X.columns if is_number(X[name])]
    numbers_first += [name for name in X.columns if name not in numbers_first]
    across, up = choice("feature", options), choice("second feature", options)
    across.value, up.value = numbers_first[0], numbers_first[:2][-1]
    lab = Lab(
        "The target against one feature, with a cut to drag; that feature against a second, with "
        "a line to drag; and bars for the errors of the two rules and of a constant.",
        figsize=(9, 4.8),
        name=across,
        second=up,
        reveal=toggle("show the best"),
        cut=0.15,
        ends=np.array([[0.1, 0.3], [0.3, 0.1]]),
    )
    panels = lab.figure.subplot_mosaic("ab;cc", height_ratios=[5, 1])
    one, two, bars = panels.values()
    for ax, title in ((one, "one feature: drag the cut"), (two, "two features: drag the line")):
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], title=title)
    judge, (rows, note), (group, names) = Judge(y), sample(len(y)), groups(y)
    baseline = judge.error(np.zeros(len(y)))
    bars.set(xlim=(0, 1.15), ylim=(2.6, -0.6), xticks=[])
    bars.set_yticks(range(3), ["a constant", "your cut", "your line"])
    bars.spines["bottom"].set_visible(False)
    bars.grid(False)
    target_scale = Scale(y, MOST_TARGET_LEVELS)
    target_scale.draw(one, target.name, across=False)
    heights = target_scale.spread(y, seed=0)
    # With a measurement or two classes, the best split of the labels is a cut in this order.
    leaning = y if judge.is_measured else y != commonest(y, 1)[0]
    lab.drag_points(two, "ends")

    @lab.on_drag(one)
    def move_cut(drag: Drag) -> None:
        lab.set(cut=drag.x)

    @cache
    def laid_out(name: str, seed: int) -> tuple[Scale, Array, Array]:
        values = X[name].to_numpy()
        scale = Scale(values, by=leaning)
        return scale, scale.place(values), scale.spread(values, seed)

    @cache
    def best(name: str, second: str) -> tuple[float, Array, float]:
        points = np.c_[laid_out(name, 1)[1], laid_out(second, 2)[1]]
        # The line is sought among the rows drawn, to keep the wait short, and scored on all.
        return judge.best_cut(points[:, 0])[1], *Judge(y[rows]).best_line(points[rows])

    def draw_line(normal: Array, threshold: float, color: str, style: str) -> None:
        along = np.outer([-2, 2], [-normal[1], normal[0]])
        two.plot(*(threshold * normal + along).T, style, color=color, zorder=6)

    @lab.draw
    def draw(name: str, second: str, reveal: bool, cut: float, ends: Array) -> str:
        scale, x1, shown1 = laid_out(name, 1)
        other, x2, shown2 = laid_out(second, 2)
        for ax, shown in ((one, heights), (two, shown2)):
            scale.draw(ax, name, across=True)
            classes.scatter(ax, np.c_[shown1, shown][rows], group[rows], names, ms=4.5, mew=0)
        other.draw(two, second, across=False)

        points, (right, rise) = np.c_[x1, x2], ends[1] - ends[0]
        angle = np.arctan2(rise, right)
        normal = np.array([-np.sin(angle), np.cos(angle)])
        one.plot([cut, cut], [0, 1], color=plots.MODEL, zorder=6)
        draw_line(normal, ends[0] @ normal, plots.MODEL, "-")
        plots.handle(one, cut, 0.5)
        plots.handle(two, *ends.T)
        errors = [baseline, judge.error(x1 - cut), judge.error((points - ends[0]) @ normal)]
        lengths = np.divide(errors, baseline or 1)
        bars.hlines(range(3), 0, lengths, colors=[plots.GUIDE, plots.ERROR, plots.ERROR], lw=9)
        lettering(bars, np.c_[np.full(3, 1.08), range(3)], (f"{e:.3g}" for e in errors), size=10)

        said = "{}: a constant {:.3g}, your cut {:.3g}, your line {:.3g}.".format(
            judge.measure.capitalize(), *errors
        )
        if reveal:
            place, normal, threshold = best(name, second)
            lowest = [judge.error(x1 - place), judge.error(points @ normal - threshold)]
            one.plot([place, place], [0, 1], "--", color=plots.BEST, zorder=6)
            draw_line(normal, threshold, plots.BEST, "--")
            plots.optimum(bars, np.divide(lowest, baseline or 1), [1, 2], clip_on=False)
            said += f" Best cut {lowest[0]:.3g}; best line in {DIRECTIONS} directions"
            said += f" {lowest[1]:.3g}."
        said += f" “{short(name)}” has {X[name].nunique():,} distinct values."
        if gaps := np.isnan(x1 + x2).sum():
            said += f" Gaps, which are not drawn: {np.isnan(x1).sum():,} on the left and"
            said += f" {gaps:,} on the right. They get a constant of their own."
        if not (scale.is_measured and other.is_measured):
            said += " Categories are ordered by the target, and their rows are scored at the tick."
        return said + note

    return lab
