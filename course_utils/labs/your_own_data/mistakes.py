"""Held-out predictions, row by row: inspect the mistakes, or play against the model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.selection_inputs import Loss
from course_utils.labs import Lab, choice, toggle
from course_utils.labs.engine.pointer import Drag
from course_utils.labs.your_own_data.scales import Scale, as_text, groups, sample, short
from course_utils.plots import classes
from course_utils.plots.lettering import lettering

MOST_STRIPS = 7
NEIGHBOURS = 7


class Profiles:
    """A strip for each of the first few features. A row is a path down the strips."""

    def __init__(self, ax: Axes, X: pd.DataFrame, y: Array, rows: Array) -> None:
        self._ax, self._X, self._y = ax, X.iloc[:, :MOST_STRIPS], y
        values = [self._X[name].to_numpy() for name in self._X]
        self._scales = [Scale(column) for column in values]
        self._places = np.transpose([s.place(v) for s, v in zip(self._scales, values, strict=True)])
        self._group, names = groups(y)
        n = len(values)
        ax.set(xlim=(-0.02, 1.42), ylim=(n - 0.5, -0.5), xticks=[], xlabel="low to high")
        ax.set_title("that row and its nearest neighbours")
        ax.set_yticks(range(n), [as_text(name, 18) for name in self._X])
        ax.grid(False)
        lanes = 0.16 * (self._group - (len(names) - 1) / 2)
        for j, (scale, column) in enumerate(zip(self._scales, values, strict=True)):
            points = np.c_[scale.spread(column, j), j + lanes][rows]
            classes.scatter(ax, points, self._group[rows], names, ms=3.5, mew=0, alpha=0.5)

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

    def draw(self, row: int) -> str:
        """Draw one row among its neighbours, and say what their targets are."""
        ax, near, strips = self._ax, self.nearest(row), np.arange(len(self._scales))
        paths = [np.c_[self._places[other], strips] for other in near]
        colours = [plots.GROUPS[k] for k in self._group[near]]
        ax.add_collection(LineCollection(paths, colors=colours, linewidths=1.5), autolim=False)
        ax.plot(self._places[row], strips, "o-", color=plots.DATA, mfc=plots.FOCUS, ms=8, zorder=6)
        texts = ["(gap)" if pd.isna(value) else short(value, 10) for value in self._X.iloc[row]]
        lettering(ax, np.c_[np.full(len(strips), 1.21), strips], texts, size=9.5)
        theirs = self._y[near]
        if theirs.dtype.kind == "f":
            return f"Its neighbours' targets run from {theirs.min():.5g} to {theirs.max():.5g}."
        counts = zip(*np.unique(theirs, return_counts=True), strict=True)
        return f"Its neighbours: {', '.join(f'{count} {short(k, 20)}' for k, count in counts)}."


def held_out(
    y: Array,
    predictions: Mapping[str, Array],
    loss: Loss,
    measure: str,
    X: pd.DataFrame | None = None,
) -> Lab:
    """Each model's cross-validated predictions against the truth, with a dot for each row.

    Given the features, most telling first, it also shows the chosen row and deals rows to guess.
    """
    lab = Lab(
        "The true targets against one model's predictions, with a dot for each row. Perfect "
        "ones lie on the diagonal, and one row is picked out.",
        figsize=(9, 4.4),
        model=choice("model", list(predictions)),
        shared=toggle("ring the rows that every rival misses"),
        row=0,
        is_hidden=False,
        guesses={},
    )
    ax, *beside = lab.figure.subplots(1, 1 if X is None else 2, squeeze=False)[0]
    rows, note = sample(len(y))
    profiles = None if X is None else Profiles(beside[0], X, y, rows)
    scale = Scale(np.concatenate([y, *predictions.values()]) if y.dtype.kind == "f" else y)
    _rule_axes(ax, scale)
    heights = scale.spread(y, seed=0)
    dots = {name: np.c_[scale.spread(p, seed=1), heights] for name, p in predictions.items()}
    losses = {name: loss(y, p) for name, p in predictions.items()}
    wrong = {name: v > (4 * v.mean() if scale.is_measured else 0) for name, v in losses.items()}
    rivals = [name for name in predictions if name != "baseline"] or list(predictions)
    all_miss = np.all([wrong[name] for name in rivals], axis=0)
    deck = np.random.default_rng(1).permutation(len(y))
    if not scale.is_measured:  # A class without a tick of its own could never be guessed.
        deck = deck[np.isin(y[deck], scale.names)]

    @lab.on_click(ax)
    def guess_or_pick(drag: Drag) -> None:
        if lab["is_hidden"]:
            lab.set(guesses=lab["guesses"] | {lab["row"]: scale.value_at(drag.y)}, is_hidden=False)
        else:
            lab.set(row=int(rows[drag.pick(dots[lab["model"]][rows], anywhere=True) or 0]))

    @lab.button("Next mistake")
    def next_mistake() -> None:
        model = lab["model"]
        worst = np.argsort(-losses[model], kind="stable")[: max(1, wrong[model].sum())].tolist()
        place = worst.index(lab["row"]) + 1 if lab["row"] in worst else 0
        lab.set(row=worst[place % len(worst)], is_hidden=False)

    def deal() -> None:
        guesses = lab["guesses"] if len(lab["guesses"]) < len(deck) else {}
        lab.set(row=int(deck[len(guesses)]), is_hidden=True, guesses=guesses)

    if profiles:
        lab.button("Deal me a row")(deal)

    @lab.draw
    def draw(model: str, shared: bool, row: int, is_hidden: bool, guesses: dict[int, str]) -> str:
        points, misses = dots[model][rows], wrong[model][rows]
        ax.plot(*points[~misses].T, "o", color=plots.MODEL, ms=4, alpha=0.5, mew=0)
        ax.plot(*points[misses].T, "X", color=plots.ERROR, ms=6, mew=0, label="mistake")
        if not scale.is_measured:
            cells = np.c_[scale.place(predictions[model]), scale.place(y)]
            places, counts = np.unique(cells, axis=0, return_counts=True)
            lettering(ax, places + np.array([0, 0.41 / len(scale.names)]), counts, size=10)
        said = [f"{model}: {measure} {losses[model].mean():.3g}."]
        if shared:
            ax.plot(*points[all_miss[rows]].T, "o", color=plots.DATA, mfc="none", ms=10, mew=1)
            said += [f"It misses {wrong[model].sum():,}; every rival misses {all_miss.sum():,}."]
        if is_hidden:
            said += ["What is this row's target? Click the left plot at the height of your answer."]
        else:
            ax.plot(*dots[model][row], "o", color=plots.DATA, mfc=plots.FOCUS, ms=9, zorder=6)
            verdicts = ", ".join(f"{name} {short(p[row], 20)}" for name, p in predictions.items())
            said += [f"This row is {short(y[row], 20)}. Predicted: {verdicts}."]
        if profiles:
            said += [profiles.draw(row)]
        if guesses:
            dealt = list(guesses)
            yours = loss(y[dealt], np.array(list(guesses.values()), dtype=y.dtype)).mean()
            said += [f"You said {short(guesses[row], 20)}."] if row in guesses else []
            said += [f"Rows dealt: {len(dealt)}. Your {measure} is {yours:.3g},"]
            said += [f"and the model's {losses[model][dealt].mean():.3g}."]
        return " ".join(said) + note

    return lab


def _rule_axes(ax: Axes, scale: Scale) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="predicted", ylabel="true", title="click a row")
    ax.set_xticks(scale.ticks, map(as_text, scale.labels(across=len(scale.names) <= 4)), fontsize=9)
    ax.set_yticks(scale.ticks, map(as_text, scale.labels(across=False)), fontsize=9)
    if scale.is_measured:
        ax.plot([0, 1], [0, 1], color=plots.BEST, label="perfect")
        return
    c = len(scale.names)
    ax.grid(False)
    ax.bar(scale.ticks, 1 / c, 1 / c, scale.ticks - 0.5 / c, color=plots.BEST, alpha=0.1)
    if c > 4:
        ax.tick_params("x", labelrotation=45)
