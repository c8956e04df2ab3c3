"""The labs of lesson 06 that count outcomes: of dice, of tests and of lucky models."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Drag, Lab, choice, slider, toggle
from course_utils.plots.lettering import lettering

Posterior = Callable[[ArrayLike, ArrayLike], Array]

_FIRST, _SECOND = np.indices((6, 6)) + 1
_EVENTS = {
    "the total is at least 10": _FIRST + _SECOND >= 10,
    "the total is 7": _FIRST + _SECOND == 7,
    "the total is 8": _FIRST + _SECOND == 8,
    "the total is even": (_FIRST + _SECOND) % 2 == 0,
    "the dice match": _FIRST == _SECOND,
    "the first die is 1": _FIRST == 1,
    "the first die is 5 or 6": _FIRST >= 5,
    "the second die is even": _SECOND % 2 == 0,
}


def two_dice() -> Lab:
    """Two events among the 36 outcomes. Clicking an outcome moves it into or out of A."""
    names = list(_EVENTS)
    lab = Lab(
        "Left: the 36 outcomes of two dice, with events A and B marked. "
        "Right: the probability of each event, alone and given the other.",
        figsize=(8.6, 3.9),
        a=choice("event A", names),
        b=choice("event B", sorted(names, key=lambda name: name != "the dice match")),
        given=toggle("B has happened"),
        edits={},
    )
    grid, bars = lab.figure.subplots(1, 2)
    faces, span = range(1, 7), (0.5, 6.5)
    grid.set(xlim=span, ylim=span[::-1], xticks=faces, yticks=faces, aspect="equal")
    grid.set(xlabel="second die", ylabel="first die", title="outcomes, with their totals")
    bars.set(xlim=(-0.6, 3.6), ylim=(0, 1.1), ylabel="probability")
    bars.set_xticks(range(4), ["P(A)", "P(A | B)", "P(B)", "P(B | A)"])
    places = np.column_stack([_SECOND.ravel(), _FIRST.ravel()])
    totals = places.sum(axis=1)

    @lab.draw
    def draw(a: str, b: str, given: bool, edits: dict[str, Array]) -> str:
        A, B = edits.get(a, _EVENTS[a]).ravel(), _EVENTS[b].ravel()
        possible = B | (not given)
        grid.plot(*places[A & possible].T, "s", ms=27, color=plots.GROUPS[0], label="A")
        grid.plot(*places[B].T, "o", ms=22, mfc="none", mew=3, color=plots.GROUPS[1], label="B")
        lettering(grid, places, totals, color=np.where(possible, "#000000", "#DDDDDD"), size=11)

        in_a, in_b, both = int(A.sum()), int(B.sum()), int((A & B).sum())
        shares = [(in_a, 36), (both, in_b), (in_b, 36), (both, in_a)]
        heights = np.array([part / whole if whole else 0 for part, whole in shares])
        _boxes(bars, np.arange(4) - 0.35, 0.7, heights, np.repeat(plots.GROUPS[:2], 2))
        captions = [f"{part}/{whole}" if whole else "undefined" for part, whole in shares]
        lettering(bars, np.column_stack([range(4), heights + 0.05]), captions, size=11)
        effect = ("lowers", "does not change", "raises")[np.sign(36 * both - in_a * in_b) + 1]
        return (
            f"A{' (edited)' if a in edits else ''} holds {in_a} outcomes, B holds {in_b}, and "
            f"they share {both}. P(A) = {heights[0]:.3f} and P(A | B) = {heights[1]:.3f}: "
            f"learning B {effect} the probability of A."
        )

    @lab.on_click(grid)
    def edit(click: Drag) -> None:
        event = lab["edits"].get(lab["a"], _EVENTS[lab["a"]]).copy()
        row, column = np.clip(np.rint([click.y, click.x]), 1, 6).astype(int) - 1
        event[row, column] = not event[row, column]
        lab.set(edits={**lab["edits"], lab["a"]: event})

    return lab


def base_rates(posterior: Posterior) -> Lab:
    """A thousand people take a test. How many of those who test positive are ill?"""
    people, across = 1000, 40
    lab = Lab(
        "Left: a thousand people, ill or well, pale if they test negative. "
        "Right: only those who test positive.",
        figsize=(9, 3.7),
        ill=slider("ill, per 1,000", 1, 500, 300),
        sensitivity=slider("P(positive | ill)", 0.5, 1.0, 0.9, step=0.01),
        false_alarms=slider("P(positive | well)", 0.0, 0.5, 0.1, step=0.01),
    )
    everyone, positives = lab.figure.subplots(1, 2)
    for ax, title in ((everyone, "everyone"), (positives, "those who test positive")):
        ax.set(xlim=(-1, across), ylim=(people / across, -1), aspect="equal", title=title)
        ax.set_axis_off()

    def crowd(ax: Axes, start: int, count: int, group: int, **style: Any) -> None:
        rows, columns = np.divmod(np.arange(start, start + count), across)
        ax.plot(
            columns, rows, plots.MARKERS[group], color=plots.GROUPS[group], ms=6, mew=0, **style
        )

    @lab.draw
    def draw(ill: int, sensitivity: float, false_alarms: float) -> str:
        well = people - ill
        caught, alarmed = round(ill * sensitivity), round(well * false_alarms)
        crowd(everyone, 0, caught, 0, label="ill, positive")
        crowd(everyone, caught, ill - caught, 0, label="ill, negative", alpha=0.25)
        crowd(everyone, ill, alarmed, 1, label="well, positive")
        crowd(everyone, ill + alarmed, well - alarmed, 1, label="well, negative", alpha=0.25)
        crowd(positives, 0, caught, 0)
        crowd(positives, caught, alarmed, 1)
        prior, likelihood = np.array([well, ill]) / people, np.array([false_alarms, sensitivity])
        return (
            f"To the nearest person, {caught} ill and {alarmed} well people test positive.\n"
            f"Likelihood {sensitivity:.2f} × prior {prior[1]:.3f} ÷ evidence "
            f"{(prior * likelihood).sum():.4f} = posterior {posterior(prior, likelihood)[1]:.3f}."
        )

    return lab


def many_chances() -> Lab:
    """How often at least one of several useless models passes a test, against the union bound."""
    most, trials = 40, 2000
    lab = Lab(
        "The simulated probability that at least one model passes by luck, against the number "
        "of models, with the union bound and the curve for independent models.",
        figsize=(7.5, 3.7),
        models=slider("models tried", 1, most, 10),
        chance=slider("P(one passes)", 0.01, 0.2, 0.05, step=0.01),
        copying=slider("P(copying)", 0.0, 1.0, 0.0, step=0.05),
        seed=0,
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(0, most + 1), ylim=(0, 1.25), xlabel="models tried")
    ax.set_ylabel("P(at least one passes)")
    ax.axhline(1, color=plots.GUIDE, lw=1)

    @lru_cache(maxsize=1)
    def luck(seed: int) -> tuple[Array, Array, Array]:
        rng = np.random.default_rng(seed)
        return rng.random((trials, most)), rng.random((trials, 1)), rng.random((trials, most))

    @lab.draw
    def draw(models: int, chance: float, copying: float, seed: int) -> str:
        own, shared, copies = luck(seed)
        # Own and shared luck pass equally often, so copying changes only the overlap.
        passes = np.where(copies < copying, shared, own)[:, :models] < chance
        simulated = np.logical_or.accumulate(passes, axis=1).mean(axis=0)
        tried = np.arange(1, models + 1)
        bound, independent = tried * chance, 1 - (1 - chance) ** tried
        ax.plot(tried, bound, "--", color=plots.BEST, label="union bound")
        ax.plot(tried, independent, color=plots.BEST, label="exact, if independent")
        plots.points(ax, tried, simulated, label=f"share of {trials:,} simulations")
        return (
            f"With {models} tried, at least one passed in {simulated[-1]:.3f} of the simulations. "
            f"Independence gives {independent[-1]:.3f}, and the union bound {bound[-1]:.3f}."
        )

    lab.seed_button()

    return lab


def _boxes(ax: Axes, left: ArrayLike, width: ArrayLike, height: ArrayLike, colours: Any) -> None:
    """Bars as one artist, which is quicker than `ax.bar`."""
    corners = [
        [(x, 0), (x, top), (x + across, top), (x + across, 0)]
        for x, across, top in zip(*np.broadcast_arrays(np.ravel(left), width, height), strict=True)
    ]
    ax.add_collection(PolyCollection(corners, facecolors=colours), autolim=False)
