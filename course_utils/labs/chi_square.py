"""The labs of lesson 11."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.contingency import (
    adjusted_residuals,
    as_table,
    as_two_by_two,
    chi_square_tail,
    expected_counts,
    possible_tables,
    shuffled_tables,
)
from course_utils.labs import Drag, Lab, choice, player, slider

Statistic = Callable[[Array, Array], Array]
Test = Callable[..., tuple[float, int, float]]


def edit_counts(counts: ArrayLike, chi_square_statistic: Statistic) -> Lab:
    """A 2 × 2 table of word against label, drawn to scale beside its z score."""
    start = as_two_by_two(counts, "This lab").astype(int)
    most, reach = max(60, int(start.max())), 6
    lab = Lab(
        "Left: a table of counts, drawn as four tiles with areas to scale. "
        "Right: its z score on the Gaussian curve, with both tails shaded.",
        figsize=(9, 3.7),
        ham_without=slider("ham without", 0, most, int(start[0, 0])),
        spam_without=slider("spam without", 0, most, int(start[0, 1])),
        ham_with=slider("ham with", 0, most, int(start[1, 0])),
        spam_with=slider("spam with", 0, most, int(start[1, 1])),
        times=slider("multiply all by", 1, 10, 1),
    )
    names = [("ham_without", "spam_without"), ("ham_with", "spam_with")]
    tiles, bell = lab.figure.subplots(1, 2)
    tiles.set(xlim=(-0.04, 1.04), ylim=(1.02, -0.02), xlabel="share of the row's messages")
    tiles.set_yticks([0.04, 0.96], ["without\nthe word", "with\nthe word"])
    scores = np.linspace(-reach, reach, 241)
    bell.plot(scores, _gaussian(scores), color=plots.BEST, label="z, if independent")
    bell.set(xlim=(-reach - 0.3, reach + 0.3), ylim=(0, 0.43), xlabel="z score", ylabel="density")

    @lab.draw
    def draw(ham_without: int, spam_without: int, ham_with: int, spam_with: int, times: int) -> str:
        table = times * np.array([[ham_without, spam_without], [ham_with, spam_with]])
        try:
            as_table(table)
        except ValueError as error:
            return f"No test is possible. {error}"
        expected = expected_counts(table)
        _draw_tiles(tiles, table, expected)
        statistic = float(chi_square_statistic(table, expected))
        p = float(chi_square_tail(statistic, 1))
        z = round(float(adjusted_residuals(table)[1, 1]), 12) + 0.0
        tail = np.linspace(min(abs(z), reach), reach, 60)
        for side in (-tail, tail):
            bell.fill_between(side, _gaussian(tail), color=plots.ERROR, lw=0, label="p-value")
        bell.plot([np.clip(z, -reach, reach)] * 2, [0, 0.42], color=plots.DATA, label="this table")
        shares = table[:, 1] / table.sum(axis=1)
        return (
            f"Spam is {shares[0]:.1%} of messages without the word and {shares[1]:.1%} of those "
            f"with it.\nz = {z:.3f}{' (off the scale)' * (abs(z) > reach)}, z² = {z**2:.3f}, "
            f"χ² = {statistic:.3f}, {_p_value(p)}."
        )

    @lab.on_drag(tiles)
    def move_divider(drag: Drag) -> None:
        table = np.array([[lab[name] for name in row] for row in names])
        row = drag.pick(_dividers(table), anywhere=True)
        if row is not None:
            total = table[row].sum()
            ham = np.clip(round(drag.x * total), max(total - most, 0), min(total, most))
            lab.set(**dict(zip(names[row], (int(ham), int(total - ham)), strict=True)))

    return lab


def shuffling(tables: Mapping[str, ArrayLike], chi_square_statistic: Statistic) -> Lab:
    """Shuffles pile up into the null distribution, and the reader fits a chi-square curve to it."""
    observed = {name: as_table(table).astype(int) for name, table in tables.items()}
    draws = np.unique(np.geomspace(1, 5000, 70).round().astype(int))
    edges, top = np.arange(26.0), 0.42
    lab = Lab(
        "Left: the latest shuffled table. Middle: a histogram of the statistic over the shuffles, "
        "with a chi-square distribution. Right: the tails of both, on a logarithmic scale.",
        figsize=(9.4, 3.7),
        name=choice("table", list(observed)),
        dof=slider("degrees of freedom ν", 1, 16, 8),
        stage=player("shuffling", len(draws) - 1, value=len(draws) - 1, per_second=6),
        seed=0,
    )
    grid, pile, tails = lab.figure.subplots(1, 3, width_ratios=(0.75, 1, 1))
    grid.set(xlim=(-2.1, 2.1), ylim=(-3.2, 3.2), title="the latest shuffle")
    grid.set_axis_off()
    pile.set(xlim=(0, 25), ylim=(0, top), xlabel="statistic χ²", ylabel="share of shuffles")
    tails.set(xlim=(0, 25), yscale="log", ylim=(1e-4, 1.3), xlabel="statistic χ²")
    tails.set(ylabel="share at least this large")

    @lru_cache(maxsize=len(observed))
    def run(name: str, seed: int) -> tuple[Array, Array, float]:
        table, expected = observed[name], expected_counts(observed[name])
        stack = shuffled_tables(table, int(draws[-1]), seed)
        real = float(chi_square_statistic(table, expected))
        return stack, chi_square_statistic(stack, expected), real

    @lab.draw
    def draw(name: str, dof: int, stage: int, seed: int) -> str:
        stack, statistics, real = run(name, seed)
        count = draws[stage]
        statistics, latest = statistics[:count], stack[count - 1]
        corner = -latest.shape[1] / 2, latest.shape[0] / 2
        plots.matrix(grid, latest, at=corner, color=plots.MODEL, fontsize=11)
        shares = np.histogram(statistics, edges)[0] / count
        pile.stairs(shares, edges, fill=True, color=plots.MODEL, alpha=0.6, label="shuffles")
        if shares[0] > top:
            pile.text(4, 0.93 * top, f"first bar: {shares[0]:.2f}", color=plots.MODEL)
        theory = -np.diff(chi_square_tail(edges, dof))
        pile.plot(edges[1:] - 0.5, theory, "o-", color=plots.BEST, ms=3, label="ν squared z scores")
        levels = np.linspace(0, edges[-1], 251)
        beyond = count - np.searchsorted(np.sort(statistics), levels)
        tails.plot(levels[beyond > 0], beyond[beyond > 0] / count, color=plots.MODEL)
        tails.plot(levels, chi_square_tail(levels, dof), color=plots.BEST)
        for ax in (pile, tails):
            ax.plot(
                [real] * 2, ax.get_ylim(), "--", color=plots.DATA, label="real table, if in view"
            )
        reached = np.count_nonzero(statistics >= real * (1 - 1e-12))
        return (
            f"Shuffle {count:,} has χ² = {statistics[-1]:.2f}. The real table's {real:.2f} has "
            f"been reached by {reached:,} ({reached / count:.1%}).\n"
            f"The curve with ν = {dof} gives {_p_value(float(chi_square_tail(real, dof)))}."
        )

    lab.seed_button()

    return lab


def small_counts(
    ham: int, spam: int, chi_square_test: Test, fisher_exact: Callable[[Array], float]
) -> Lab:
    """How often each test accuses a word that is scattered at random, found by enumeration."""
    most = min(200, int(ham), int(spam))
    tests: dict[str, Callable[[Array], float]] = {
        "Pearson": lambda table: chi_square_test(table)[2],
        "Yates": lambda table: chi_square_test(table, yates=True)[2],
        "Fisher": fisher_exact,
    }
    lab = Lab(
        "Left: the exact chance of each count in one cell, with its Gaussian approximation. "
        "Right: how often each of three tests gives a false alarm, against its promise.",
        figsize=(9, 3.7),
        holders=slider("messages with the word", 2, most, most),
        level=choice("threshold for p", {"0.05": 0.05, "0.01": 0.01, "0.001": 0.001}),
    )
    cell, alarms = lab.figure.subplots(1, 2, width_ratios=(1.4, 1))
    cell.set(xlim=(-5, 7), ylim=(0, 0.5), ylabel="density")
    cell.set(xlabel="spam with the word, as a z score (one bar for each count)")
    scores = np.linspace(-5, 7, 241)
    alarms.set(xlim=(-0.6, 2.6), ylim=(0, 3), ylabel="false alarms ÷ threshold")
    alarms.set_xticks(range(len(tests)), list(tests))

    @lru_cache
    def outcomes(holders: int) -> tuple[Array, Array, Array]:
        tables, chances = possible_tables([[ham - holders, spam], [holders, 0]])
        # Rarer tables cannot change a digit of the read-out.
        tables, chances = tables[chances > 1e-10], chances[chances > 1e-10]
        z = np.array([adjusted_residuals(table)[1, 1] for table in tables])
        return z, chances, np.array([[test(table) for table in tables] for test in tests.values()])

    @lab.draw
    def draw(holders: int, level: float) -> str:
        z, chances, p = outcomes(holders)
        width, is_alarm = z[1] - z[0], p <= level
        edges = np.append(z, z[-1] + width) - width / 2
        cell.stairs(chances / width, edges, fill=True, color=plots.MODEL, alpha=0.5, label="exact")
        rejected = is_alarm[0] * chances / width
        cell.stairs(rejected, edges, fill=True, color=plots.ERROR, label="Pearson rejects")
        cell.vlines(edges[1:], 0, chances / width, color="white", lw=0.8)
        cell.plot(scores, _gaussian(scores), color=plots.BEST, label="Gaussian")
        rates = is_alarm @ chances
        alarms.bar(range(len(tests)), rates / level, 0.6, color=plots.ERROR)
        alarms.plot([-0.6, 2.6], [1, 1], "--", color=plots.BEST, label="as promised")
        for place, ratio in enumerate(rates / level):
            ink = "white" if ratio > 2.7 else plots.DATA
            alarms.text(
                place, np.clip(ratio, 1, 2.7) + 0.07, f"×{ratio:.2f}", ha="center", color=ink
            )
        listed = ", ".join(f"{name} {rate:.3%}" for name, rate in zip(tests, rates, strict=True))
        return (
            f"The expected count of spam with the word is {holders * spam / (ham + spam):.2f}.\n"
            f"False alarms, promised at {level:.1%}: {listed}."
        )

    return lab


def pooling(first: ArrayLike, second: ArrayLike, chi_square_test: Test) -> Lab:
    """Move applicants between two departments, whose rates of admission stay as they are.

    Each table has a row for women and one for men, and columns for admitted and rejected.
    """
    tables = np.array([as_two_by_two(table, "This lab") for table in (first, second)])
    rates, applicants = tables[:, :, 0] / tables.sum(axis=2), tables.sum(axis=(0, 2))
    groups = ("women", "men")
    lab = Lab(
        "Left: the overall admission rates of women and men, against the share who apply to the "
        "first department. Right: their rates in each department, and pooled.",
        figsize=(9, 3.7),
        women=slider("% of women to the first", 0, 100, 50),
        men=slider("% of men to the first", 0, 100, 50),
    )
    mix, bars = lab.figure.subplots(1, 2)
    mix.set(xlim=(-4, 104), ylim=(0, 100), ylabel="admitted overall (%)")
    mix.set(xlabel="applying to the first department (%)")
    bars.set(xlim=(-0.6, 2.6), ylim=(0, 100), ylabel="admitted (%)")
    bars.set_xticks(range(3), ["first department", "second", "pooled"])
    for k, group in enumerate(groups):
        style = {"color": plots.GROUPS[k], "marker": plots.MARKERS[k], "label": group}
        mix.plot([100, 0], 100 * rates[:, k], **style)
        bars.bar(np.arange(2) + 0.36 * (k - 0.5), 100 * rates[:, k], 0.34, color=plots.GROUPS[k])

    def handles(women: int, men: int) -> Array:
        percent = np.array([women, men])
        return np.column_stack([percent, percent * rates[0] + (100 - percent) * rates[1]])

    @lab.draw
    def draw(women: int, men: int) -> str:
        places = handles(women, men)
        for k, (percent, rate) in enumerate(places):
            mix.plot([-4, percent], [rate, rate], ":", color=plots.GROUPS[k], lw=1.5)
            plots.handle(mix, percent, rate, color=plots.GROUPS[k])
        bars.bar([1.82, 2.18], places[:, 1], 0.34, color=plots.GROUPS[:2])
        admitted = np.round(applicants * places[:, 1] / 100)
        statistic, _, p = chi_square_test(np.column_stack([admitted, applicants - admitted]))
        return (
            f"Pooled, {places[0, 1]:.1f}% of women and {places[1, 1]:.1f}% of men are admitted: "
            f"χ² = {statistic:.1f}, {_p_value(p)}."
        )

    @lab.on_drag(mix)
    def move(drag: Drag) -> None:
        k = drag.pick(handles(lab["women"], lab["men"]), anywhere=True)
        if k is not None:
            lab.set(**{groups[k]: np.clip(drag.x, 0, 100)})

    return lab


def _dividers(table: Array) -> Array:
    """The middle of the line between each row's two tiles."""
    totals = table.sum(axis=1)
    middles = (np.cumsum(totals) - totals / 2) / max(totals.sum(), 1)
    return np.column_stack([table[:, 0] / np.maximum(totals, 1), middles])


def _draw_tiles(ax: Axes, table: Array, expected: Array) -> None:
    heights, dividers = table.sum(axis=1) / table.sum(), _dividers(table)
    split, middles = dividers.T
    for j, (label, lefts, widths) in enumerate(
        [("ham", 0 * split, split), ("spam", split, 1 - split)]
    ):
        ax.barh(
            middles, widths, heights, left=lefts, color=plots.GROUPS[j], ec="white", label=label
        )
        for i in np.flatnonzero((widths > 0.15) & (heights > 0.13)):
            text = f"O {table[i, j]}\nE {expected[i, j]:.1f}"
            x, side = (0.985, "right") if j else (0.015, "left")
            ax.text(x, middles[i], text, ha=side, va="center", size=10)
    pooled = table[:, 0].sum() / table.sum()
    ax.plot([pooled, pooled], [0, 1], "--", color=plots.DATA, lw=1.3, label="expected split")
    plots.handle(ax, split, middles)


def _gaussian(z: Array) -> Array:
    return np.asarray(np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))


def _p_value(p: float) -> str:
    return f"p = {p:.3g}" if p > 1e-300 else "p < 1e-300"
