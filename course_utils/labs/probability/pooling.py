"""Two piles of messages, in each of which two words are independent, poured together."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Drag, Lab, choice, player, slider

TableRule = Callable[[Array, Any], Array]
# The share of messages with word 1, and the probability of word 2 without it and with it.
Bars = tuple[float, float, float]

_MESSAGES, _POURED = 400, 20
_LEFTS = (0.0, 1.15, 2.4)  # The panels are unit squares on one plot, so that dots can cross.
_NEAR_ENOUGH = 0.02
_GOALS: dict[str, Bars | None] = {
    "none": None,
    "a step down": (0.5, 0.68, 0.32),
    "a cliff": (0.5, 0.1, 0.9),
    "a thin tower": (0.14, 0.1, 0.64),
}


def hidden_cause(marginal: TableRule, conditional: TableRule) -> Lab:
    """Two words that are independent within ham and within spam, and the two classes pooled."""
    lab = Lab(
        "Messages as dots, in a panel for ham, one for spam and one for all of them. In each, "
        "two bars show how often word 2 appears, in messages without word 1 and with it.",
        figsize=(9, 3.9),
        spam=slider("P(spam)", 0.05, 0.95, 0.5, step=0.05),
        first=slider("P(word 1 | spam)", 0.05, 0.95, 0.7, step=0.05),
        second=slider("P(word 2 | spam)", 0.05, 0.95, 0.1, step=0.05),
        goal=choice("shape to match", list(_GOALS)),
        step=player("pouring", _POURED, value=_POURED, per_second=10),
        in_ham=(0.1, 0.1),
    )
    ax = lab.figure.subplots()
    _set_out(ax)

    def bars_of(table: Array) -> Bars:
        without, with_word = conditional(table, 0)[:, 1]
        return marginal(table, 0)[1], without, with_word

    @lab.draw
    def draw(
        spam: float, first: float, second: float, goal: str, step: int, in_ham: tuple[float, float]
    ) -> str:
        rates = np.array([in_ham, (first, second)])
        word_1, word_2 = (np.column_stack([1 - rate, rate]) for rate in rates.T)
        joint = np.array([1 - spam, spam])[:, None, None] * word_1[:, :, None] * word_2[:, None, :]
        bars = [bars_of(table) for table in (*conditional(joint, 0), marginal(joint, [1, 2]))]
        _draw_messages(ax, joint, bars, step / _POURED)
        plots.handle(ax, np.add(_LEFTS[:2], 1 - rates[:, 0]), rates[:, 1])

        sentences = []
        names = ["ham", "spam", "all messages"][: 3 if step == _POURED else 2]
        for name, left, shape in zip(names, _LEFTS, bars, strict=False):
            _draw_bars(ax, left, shape)
            sentences.append(f"{shape[1]:.3f} and {shape[2]:.3f} in {name}")
        wanted = _GOALS[goal]
        if wanted:
            ax.plot(*_skyline(_LEFTS[2], wanted), "--", color=plots.BEST, lw=3, zorder=7)
        verdict = _verdict(bars[2], wanted) if step == _POURED else "Pour on to see the third."
        return (
            f"The probability of word 2, without and with word 1: {'; '.join(sentences)}.\n"
            f"Word 1 is in {in_ham[0]:.0%} of ham and {first:.0%} of spam. {verdict}"
        )

    @lab.on_drag(ax)
    def reshape(drag: Drag) -> None:
        pressed = drag.trail[0, 0]
        if pressed >= _LEFTS[2]:
            return
        is_spam = bool(pressed > (1 + _LEFTS[1]) / 2)
        rates = np.array([1 + _LEFTS[is_spam] - drag.x, drag.y])
        first, second = np.clip(np.rint(20 * rates), 1, 19) / 20  # The sliders' steps.
        if is_spam:
            lab.set(first=first, second=second)
        else:
            lab.set(in_ham=(first, second))

    return lab


def _set_out(ax: Axes) -> None:
    ax.set(xlim=(-0.03, _LEFTS[2] + 1.03), ylim=(-0.03, 1.13), ylabel="probability of word 2")
    ax.set(xticks=[], yticks=np.linspace(0, 1, 6))
    ax.set_xlabel("in each panel: messages without word 1 on the left, and with it on the right")
    ax.grid(False)
    ax.spines[:].set_visible(False)
    for left, title in zip(_LEFTS, ("ham", "spam", "all messages"), strict=True):
        ax.plot(np.add(left, [0, 1, 1, 0, 0]), [0, 0, 1, 1, 0], color=plots.GUIDE, lw=1)
        ax.text(left + 0.5, 1.04, title, ha="center", size=12)
    ax.text(_LEFTS[1] - 0.075, 0.5, "+", ha="center", va="center", size=16)
    ax.text(_LEFTS[2] - 0.125, 0.5, "→", ha="center", va="center", size=16)


def _draw_messages(ax: Axes, joint: Array, bars: list[Bars], poured: float) -> None:
    """Each message in its own pile, and a copy of it on the way to the third panel."""
    # Rounding the running total keeps the number of messages fixed.
    counts = np.diff(np.rint(_MESSAGES * joint.cumsum()), prepend=0).astype(int).reshape(2, 2, 2)
    for has_2 in (0, 1):
        piles: list[list[Array]] = [[], []]
        for has_1 in (0, 1):
            cell = counts[:, has_1, has_2]
            pooled = _fill(_LEFTS[2], bars[2], has_1, has_2, cell.sum())
            for k, end in enumerate(np.split(pooled, cell[:1])):
                start = _fill(_LEFTS[k], bars[k], has_1, has_2, cell[k])
                # Ham goes first, then spam, and each from the top down.
                gone = np.clip(4 * poured - 2 * k - (1 - start[:, 1:]), 0, 1)
                piles[k] += [start, (start + gone * (end - start))[gone[:, 0] > 0]]
        for k, name in enumerate(("ham", "spam")):
            ax.plot(
                *np.vstack(piles[k]).T, plots.MARKERS[k], color=plots.GROUPS[k], ms=6, mew=0,
                alpha=1 if has_2 else 0.4, label=f"{name} {'with' if has_2 else 'without'} word 2",
            )  # fmt: skip


def _fill(left: float, bars: Bars, has_1: int, has_2: int, count: int) -> Array:
    """Places for `count` dots, in rows, in one of a panel's four boxes."""
    share, top = bars[0], bars[1 + has_1]
    x, width = (left + 1 - share, share) if has_1 else (left, 1 - share)
    y, height = (0.0, top) if has_2 else (top, 1 - top)
    across = max(1, min(count, round(np.sqrt(count * width / height))))
    down = max(1, -(-count // across))
    rows, columns = np.divmod(np.arange(count), across)
    return np.column_stack([x + width * (columns + 0.5) / across, y + height * (rows + 0.5) / down])


def _skyline(left: float, bars: Bars) -> tuple[Array, Array]:
    share, without, with_word = bars
    return left + np.array([0, 1 - share, 1 - share, 1]), np.repeat([without, with_word], 2)


def _draw_bars(ax: Axes, left: float, bars: Bars) -> None:
    x, y = _skyline(left, bars)
    ax.fill([left, *x, left + 1], [0, *y, 0], color=plots.GUIDE, alpha=0.25, lw=0)
    ax.plot(x[1:3], [0, 1], color=plots.DATA, lw=1)
    ax.plot(x, y, color=plots.MODEL, lw=2.5)


def _verdict(pooled: Bars, wanted: Bars | None) -> str:
    if wanted:
        miss = round(float(np.abs(np.subtract(pooled, wanted)).max()), 3)
        if miss <= _NEAR_ENOUGH:
            return "Pooled, they match the green shape."
        return f"The widest miss of the green shape is {miss:.3f}; {_NEAR_ENOUGH} will do."
    rise = pooled[2] - pooled[1]
    if abs(rise) < 1e-9:
        return "Pooled, the words are independent."
    return f"Pooled, word 1 makes word 2 {'more' if rise > 0 else 'less'} probable."
