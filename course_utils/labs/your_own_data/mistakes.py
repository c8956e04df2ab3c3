"""Held-out predictions, row by row: inspect the mistakes, or play against the model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.selection_inputs import Loss
from course_utils.labs import Lab, choice, toggle
from course_utils.labs.engine.pointer import Drag
from course_utils.labs.your_own_data.profiles import Profiles
from course_utils.labs.your_own_data.scales import Scale, as_text, sample, short
from course_utils.own_data import MOST_CLASSES
from course_utils.plots.lettering import lettering

# With more classes than these, a cell has no room for dots, and then none for a count.
MOST_DOTTED, MOST_COUNTED = 4, 15
SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def held_out(
    y: Array,
    predictions: Mapping[str, Array],
    loss: Loss,
    measure: str,
    X: pd.DataFrame | None = None,
) -> Lab:
    """Each model's cross-validated predictions against the truth, as dots or as a table.

    Given the features, most telling first, it also shows the chosen row and deals rows to guess.
    """
    scale = Scale(np.concatenate([y, *predictions.values()]), MOST_CLASSES)
    c = 0 if scale.is_measured else len(scale.names)
    is_table = c > MOST_DOTTED
    lab = Lab(
        "The true targets against one model's predictions. Perfect ones lie on the diagonal, "
        "and one row is picked out.",
        figsize=(9, 4.4 if c <= MOST_COUNTED else 5.4),
        model=choice("model", list(predictions)),
        shared=toggle("ring the rows that every rival misses"),
        row=0,
        is_hidden=False,
        guesses={},
    )
    widths = [1.0] if X is None else [1.3 if is_table else 1, 1]
    ax, *beside = lab.figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0]
    rows, note = sample(len(y))
    profiles = None if X is None else Profiles(beside[0], X, y, rows)
    _rule_axes(ax, scale)
    cells = {name: np.c_[scale.place(p), scale.place(y)] for name, p in predictions.items()}
    heights = scale.spread(y, seed=0)
    dots = {name: np.c_[scale.spread(p, seed=1), heights] for name, p in predictions.items()}
    losses = {name: loss(y, p) for name, p in predictions.items()}
    wrong = {name: v > (4 * v.mean() if scale.is_measured else 0) for name, v in losses.items()}
    rivals = [name for name in predictions if name != "baseline"] or list(predictions)
    all_miss = np.all([wrong[name] for name in rivals], axis=0)
    deck = np.random.default_rng(1).permutation(len(y))
    if not scale.is_measured:  # A class without a tick of its own could never be guessed.
        deck = deck[np.isin(y[deck], scale.names)]

    def counted(shared: bool) -> Array:
        return np.flatnonzero(all_miss) if shared else np.arange(len(y))

    @lab.on_click(ax)
    def guess_or_pick(drag: Drag) -> None:
        if lab["is_hidden"]:
            lab.set(guesses=lab["guesses"] | {lab["row"]: scale.value_at(drag.y)}, is_hidden=False)
        elif is_table:
            pool = counted(lab["shared"] and all_miss.any())
            places = cells[lab["model"]][pool]
            clicked = places[drag.pick(places, anywhere=True) or 0]
            lab.set(row=_after(lab["row"], pool[(places == clicked).all(axis=1)]))
        else:
            lab.set(row=int(rows[drag.pick(dots[lab["model"]][rows], anywhere=True) or 0]))

    @lab.button("Next mistake")
    def next_mistake() -> None:
        model = lab["model"]
        worst = np.argsort(-losses[model], kind="stable")[: max(1, wrong[model].sum())]
        lab.set(row=_after(lab["row"], worst), is_hidden=False)

    def deal() -> None:
        guesses = lab["guesses"] if len(lab["guesses"]) < len(deck) else {}
        lab.set(row=int(deck[len(guesses)]), is_hidden=True, guesses=guesses)

    if profiles:
        lab.button("Deal me a row")(deal)

    def draw_dots(model: str, shared: bool) -> None:
        points, misses = dots[model][rows], wrong[model][rows]
        ax.plot(*points[~misses].T, "o", color=plots.MODEL, ms=4, alpha=0.5, mew=0)
        ax.plot(*points[misses].T, "X", color=plots.ERROR, ms=6, mew=0, label="mistake")
        if c:
            places, counts = np.unique(cells[model], axis=0, return_counts=True)
            lettering(ax, places + np.array([0, 0.41 / c]), counts, size=10)
        if shared:
            ax.plot(*points[all_miss[rows]].T, "o", color=plots.DATA, mfc="none", ms=10, mew=1)

    @lab.draw
    def draw(model: str, shared: bool, row: int, is_hidden: bool, guesses: dict[int, str]) -> str:
        if is_table:
            _draw_table(ax, cells[model][counted(shared)], c, shared)
        else:
            draw_dots(model, shared)
        said = [f"{model}: {measure} {losses[model].mean():.3g}."]
        if shared:
            said += [
                f"It misses {wrong[model].sum():,}. Missed by every rival: {all_miss.sum():,}."
            ]
            said += ["The table counts only those."] * is_table
        if is_hidden:
            said += ["What is this row's target? Click the left plot at the height of your answer."]
        else:
            verdicts = ", ".join(f"{name} {short(p[row], 20)}" for name, p in predictions.items())
            said += [f"This row is {short(y[row], 20)}. Predicted: {verdicts}."]
            if is_table:
                outline = (cells[model][row] + SQUARE[[0, 1, 2, 3, 0, 1]] / c).T
                ax.plot(*outline, color=plots.DATA, lw=4, zorder=6, clip_on=False)
                ax.plot(*outline, color=plots.FOCUS, lw=2, zorder=6, clip_on=False)
                alike = (cells[model][counted(shared)] == cells[model][row]).all(axis=1).sum()
                said += [f"Its cell counts {alike:,}; click it for the next."]
            else:
                ax.plot(*dots[model][row], "o", color=plots.DATA, mfc=plots.FOCUS, ms=9, zorder=6)
        if profiles:
            said += [profiles.draw(row, [] if is_hidden else [y[row], predictions[model][row]])]
        if guesses:
            dealt = list(guesses)
            yours = loss(y[dealt], np.array(list(guesses.values()), dtype=y.dtype)).mean()
            said += [f"You said {short(guesses[row], 20)}."] if row in guesses else []
            said += [f"Rows dealt: {len(dealt)}. Your {measure} is {yours:.3g},"]
            said += [f"and the model's {losses[model][dealt].mean():.3g}."]
        return " ".join(said) + ("" if is_table else note)

    return lab


def _after(row: int, tour: Array) -> int:
    """The next row of a round tour, or its first if `row` is not on it."""
    stops = tour.tolist()
    return int(stops[(stops.index(row) + 1) % len(stops) if row in stops else 0])


def _draw_table(ax: Axes, cells: Array, c: int, is_ringed: bool) -> None:
    """Shade each cell by its count. Mistakes have their own scale, or the diagonal drowns them."""
    places, counts = np.unique(cells, axis=0, return_counts=True)
    is_right = places[:, 0] == places[:, 1]
    for part, colour in ((is_right, plots.MODEL), (~is_right, plots.ERROR)):
        depths = 0.12 + 0.53 * counts[part] / counts[part].max(initial=1)
        squares = PolyCollection(
            list(places[part, None] + SQUARE / c),
            facecolors=[to_rgba(colour, depth) for depth in depths],
            edgecolors=plots.DATA if is_ringed else "none",
            linewidths=0.6,
        )
        ax.add_collection(squares, autolim=False)
    ax.plot([], [], "s", color=plots.ERROR, alpha=0.5, label="mistakes")
    if c <= MOST_COUNTED:
        digits = len(str(counts.max(initial=0)))
        lettering(ax, places, counts, size=min(10, 340 / (c * digits)))


def _rule_axes(ax: Axes, scale: Scale) -> None:
    c = 0 if scale.is_measured else len(scale.names)
    title = "click a cell" if c > MOST_DOTTED else "click a row"
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="predicted", ylabel="true", title=title)
    size = 9 if c <= MOST_COUNTED else 7
    ax.set_xticks(scale.ticks, map(as_text, scale.labels(across=c <= MOST_DOTTED)), fontsize=size)
    ax.set_yticks(scale.ticks, map(as_text, scale.labels(across=False)), fontsize=size)
    if scale.is_measured:
        ax.plot([0, 1], [0, 1], color=plots.BEST, label="perfect")
        return
    ax.grid(False)
    ax.bar(scale.ticks, 1 / c, 1 / c, scale.ticks - 0.5 / c, color=plots.BEST, alpha=0.1)
    if c > MOST_DOTTED and max(map(len, scale.names)) > 2:
        ax.tick_params("x", labelrotation=90)
