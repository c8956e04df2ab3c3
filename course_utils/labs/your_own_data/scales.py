"""Laying any column, of numbers or of labels, along an axis that runs from 0 to 1."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.own_data import commonest, is_number
from course_utils.plots.lettering import lettering

MOST_POINTS = 1000
MOST_LEVELS = 8


def _figures(number: float) -> str:
    """Five significant figures, with prices and populations written out in full."""
    rounded = f"{number:.5g}"
    return f"{float(rounded):,.0f}" if 1e5 <= abs(float(rounded)) < 1e8 else rounded


def short(value: object, longest: int = 40) -> str:
    """One short line. The middle is what goes, since names often differ only at the end."""
    text = " ".join((_figures(value) if isinstance(value, float) else str(value)).split())
    tail = longest // 3
    return text if len(text) <= longest else f"{text[: longest - tail - 1]}…{text[-tail:]}"


def as_text(value: object, longest: int = 40) -> str:
    """One short line that matplotlib does not take for mathematics."""
    return short(value, longest).replace("$", r"\$")


def sample(m: int) -> tuple[Array, str]:
    """The rows to draw, and a sentence to say so if they are not all."""
    rows = np.sort(np.random.default_rng(0).permutation(m)[:MOST_POINTS])
    return rows, f" A random {MOST_POINTS:,} rows are drawn." if m > MOST_POINTS else ""


class Scale:
    """Places for a column's values. A gap has none, and labels beyond `most` share one.

    Labels go in alphabetical order, or in order of their rows' mean of `by`.
    """

    def __init__(self, values: Array, most: int = MOST_LEVELS, by: Array | None = None) -> None:
        self.is_measured = is_number(values)
        if self.is_measured:
            known = values[~np.isnan(values)]
            low, high = (known.min(), known.max()) if len(known) else (0, 0)
            margin = 0.05 * (high - low) or max(0.5, 0.05 * abs(high))
            self._low, self._span = low - margin, high - low + 2 * margin
            locator = MaxNLocator(5, steps=[1, 2, 5, 10])
            ticks = np.asarray(locator.tick_values(self._low, high + margin))
            ticks = ticks[(self._low <= ticks) & (ticks <= high + margin)]
            self.ticks, self.names = self.place(ticks), [_figures(tick) for tick in ticks]
            if 1e6 <= np.abs(ticks).max(initial=0) < 1e9:  # In full, these would collide.
                self.names = [f"{tick / 1e6:.5g}M" for tick in ticks]
            if not np.allclose([float(f"{t:.5g}") for t in ticks], ticks, 0, self._span / 1000):
                self.names = [f"{tick:.12g}" for tick in ticks]
        else:
            self._levels = pd.Index(np.sort(commonest(values, most)))
            self.names = [str(level) for level in self._levels]
            self.names += ["(others)"] * (len(set(values)) > most)
            ranks = np.arange(len(self.names))
            if by is not None:
                codes = self._levels.get_indexer(pd.Index(values)) % len(self.names)
                means = np.bincount(codes, by) / np.bincount(codes)
                ranks = np.argsort(np.argsort(means, kind="stable"))
            self.ticks = (ranks + 0.5) / len(self.names)

    def place(self, values: Array) -> Array:
        if self.is_measured:
            return np.asarray((values - self._low) / self._span)
        return np.asarray(self.ticks[self._levels.get_indexer(pd.Index(values))])

    def spread(self, values: Array, seed: int) -> Array:
        """As `place`, but rows that share a label are scattered around its tick."""
        width = 0 if self.is_measured else 0.32 / len(self.names)
        return self.place(values) + np.random.default_rng(seed).uniform(-width, width, len(values))

    def value_at(self, place: float) -> Any:
        if self.is_measured:
            return float(self._low + place * self._span)
        return self.names[np.abs(self.ticks - place).argmin()]

    def labels(self, across: bool) -> list[str]:
        """The ticks' names, cut to the room that each has."""
        if self.is_measured:
            return self.names
        longest = 44 // len(self.names) if across else 9
        return [short(name, longest) for name in self.names]

    def draw(self, ax: Axes, title: object, across: bool) -> None:
        """Ticks and a title for one frame. Unlike matplotlib's own, they need no repaint."""
        order = slice(None, None, 1 if across else -1)
        places = np.c_[self.ticks, np.zeros(len(self.ticks))][:, order]
        mark = "|" if across else "_"
        ax.plot(*places.T, mark, color=plots.GUIDE, clip_on=False)
        lettering(ax, places, self.labels(across), size=9 if len(self.names) < 7 else 8)
        right, up = (0, -0.16) if across else (-0.36, 0)
        inches = ScaledTranslation(right, up, ax.figure.dpi_scale_trans)
        ax.collections[-1].set(
            offset_transform=ax.transAxes + inches, clip_on=False, in_layout=False
        )
        ax.annotate(
            as_text(title, 32),
            (0.5, 0) if across else (0, 0.5),
            (0, -27) if across else (-58, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            rotation=0 if across else 90,
        )


def groups(y: Array) -> tuple[Array, dict[int, str]]:
    """Up to three groups of targets to colour: each row's number, and each number's name."""
    if is_number(y):
        middle = float(np.median(y))
        return (y > middle).astype(int), {0: f"up to {short(middle)}", 1: f"above {short(middle)}"}
    room, c = len(plots.GROUPS), len(set(y))
    kept = np.sort(commonest(y, room if c <= room else room - 1))
    names = [as_text(name, 20) for name in kept] + ["(others)"] * (c > room)
    return pd.Index(kept).get_indexer(pd.Index(y)) % len(names), dict(enumerate(names))
