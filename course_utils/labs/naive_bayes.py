"""The labs of lesson 21. Class 1 is a bad risk, or spam."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.transforms import Transform
from scipy.sparse import csr_array
from scipy.special import expit

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.metrics import confusion_matrix
from course_utils.algorithms.naive_bayes import Counts
from course_utils.labs import Lab, choice, log_slider, slider, text
from course_utils.plots.rulers import Ruler

Scores = Callable[..., Array]
# Each event model's name, with its functions to fit and to score.
EventModels = Mapping[str, tuple[Callable[..., tuple[Array, Array]], Scores]]

MOST_WORDS = 9


def applicant(
    values: Mapping[str, Sequence[str]], priors: Array, tables: Sequence[Array], scores: Scores
) -> Lab:
    """Describe an applicant by four facts, and see each one move the log-odds."""
    first, second, third, fourth = (
        choice(name.replace("_", " "), {str(label): u for u, label in enumerate(labels)})
        for name, labels in values.items()
    )
    lab = Lab(
        "Bars laid end to end, from the prior log-odds of a bad risk through four facts about "
        "an applicant, beside the line beyond which the loan is refused.",
        figsize=(9, 3.3),
        first=first,
        second=second,
        third=third,
        fourth=fourth,
        cost=slider("cost of a bad loan", 1, 10, 1),
    )
    ax = lab.figure.subplots()
    names = ["prior", *(name.replace("_", " ") for name in values)]
    ax.set_yticks(range(len(names) + 1), [*names, "total"])
    ax.set(xlim=(-5.5, 3.5), ylim=(len(names) + 0.6, -0.6), xlabel="log-odds of a bad risk")
    _direction_keys(ax, "good", "bad")

    @lab.draw
    def draw(first: int, second: int, third: int, fourth: int, cost: int) -> str:
        codes = [first, second, third, fourth]
        ratios = [table[1, u] / table[0, u] for table, u in zip(tables, codes, strict=True)]
        total = _log_odds(scores([codes], priors, tables))[0]
        _waterfall(ax, np.log([priors[1] / priors[0], *ratios]), total, ax.transData)
        ax.axvline(-np.log(cost), color=plots.GUIDE, ls="--", lw=1.5, label="refuse beyond here")
        return (
            f"Prior odds {priors[1] / priors[0]:.2f}, times the likelihood ratios "
            f"{', '.join(f'{ratio:.2f}' for ratio in ratios)}, give P(bad) = {expit(total):.2f}.\n"
            f"The threshold is {1 / (1 + cost):.2f}, so "
            f"{'refuse' if total > -np.log(cost) else 'approve'}."
        )

    return lab


def message(counter: Any, X: Counts, y: Array, models: EventModels) -> Lab:
    """Type a message, and see the evidence of each word. `counter` is a fitted CountVectorizer."""
    lab = Lab(
        "Bars laid end to end, one for each word of a message, that add up to its log-odds of "
        "being spam.",
        figsize=(9, 4.4),
        typed=text("message", "Sorry I missed your call, are you at home?"),
        model=choice("event model", list(models)),
    )
    lab.controls["typed"].layout.width = "36em"
    grid = lab.figure.add_gridspec(2, 2, width_ratios=(1, 4), height_ratios=(1, 14))
    heading, margin, ax = (
        lab.figure.add_subplot(at) for at in (grid[0, :], grid[1, 0], grid[1, 1])
    )
    for panel in (margin, ax):
        panel.set(ylim=(MOST_WORDS + 2.6, -0.6), yticks=[])
    heading.set_axis_off()
    margin.set_axis_off()
    ruler, split = Ruler(ax, "x"), counter.build_analyzer()
    _direction_keys(ax, "ham", "spam")
    fitted = {name: fit(X, y) for name, (fit, _) in models.items()}

    @lab.draw
    def draw(typed: str, model: str) -> str:
        tally = Counter(split(typed))
        known = {word: count for word, count in tally.items() if word in counter.vocabulary_}
        unknown = [word for word in tally if word not in known]
        # An empty message, then each word by itself, then the whole message.
        columns = np.array([counter.vocabulary_[word] for word in known], dtype=int)
        rows = _apart_and_together(columns, np.array(list(known.values())), X.shape[1])
        empty, *alone, total = _log_odds(models[model][1](rows, *fitted[model]))
        evidence = np.array(alone) - empty
        names = [word if count == 1 else f"{word} ×{count:,}" for word, count in known.items()]
        names, evidence = _strongest(names, evidence)
        steps = np.append(empty, evidence)
        reached = [0, total, *steps.cumsum()]
        room = 1 + 0.05 * np.ptp(reached)
        scale = ruler.draw(min(reached) - room, max(reached) + room, "log-odds of spam")
        ax.plot([0, 0], ax.get_ylim(), color=plots.GUIDE, lw=1, transform=scale)
        _waterfall(ax, steps, total, scale)
        for row, name in enumerate(["(empty message)", *names, "(total)"]):
            _write(margin, 1, row, name, 22, ha="right")
        _write(heading, 0, 0.5, f"“{_shortened(typed, 85)}”", 95, ha="left")
        parts = ", ".join(
            f"{name} {part:+,.1f}" for name, part in zip(names, evidence, strict=True)
        )
        readout = (
            f"“{_shortened(typed, 120)}” is {'spam' if total > 0 else 'ham'}: log-odds "
            f"{total:+,.1f}, P(spam) {_chance(total)}.\n"
            f"Empty message {empty:+.1f}; {parts or 'no known words'}."
        )
        if unknown:
            readout += f" Not in the vocabulary: {_shortened(', '.join(unknown), 80)}."
        return readout

    return lab


def smoothing(
    words: Mapping[str, int], X: Counts, y: Array, X_new: Counts, y_new: Array, models: EventModels
) -> Lab:
    """What α does to some words, given with their columns, and to unseen messages."""
    lab = Lab(
        "Left: the evidence of a few common and rare words. Right: the log-odds of unseen "
        "messages, in a band for ham and a band for spam, with the mistakes marked.",
        figsize=(9.2, 3.6),
        alpha=log_slider("pseudo-count α", 1e-6, 100, 1, per_decade=4),
        model=choice("event model", list(models)),
    )
    bars, bands = lab.figure.subplots(1, 2, width_ratios=(1, 1.4))
    columns, places = np.array(list(words.values())), np.arange(len(words))
    ham, spam = (np.ravel(X[y == k][:, columns].sum(axis=0)) for k in range(2))
    names = [f"{word} ({h}, {s})" for word, h, s in zip(words, ham, spam, strict=True)]
    bars.set_yticks(places, names)
    bars.set(xlim=(-20, 20), ylim=(len(words) - 0.4, -0.6), xlabel="evidence for spam (log-odds)")
    bars.set_ylabel("word (uses in ham, in spam)")
    bands.set_xscale("symlog", linthresh=10)
    bands.set_xticks([-1000, -100, -10, 0, 10, 100], ["−1000", "−100", "−10", "0", "10", "100"])
    bands.set_yticks([0, 1], ["ham", "spam"])
    bands.set(xlim=(-2000, 500), ylim=(-0.5, 1.5), xlabel="log-odds of spam (compressed scale)")
    for ax in (bars, bands):
        ax.axvline(0, color=plots.GUIDE, lw=1)
    heights = y_new + np.random.default_rng(0).uniform(-0.38, 0.38, len(y_new))
    rows = _apart_and_together(columns, np.ones(len(words)), X.shape[1])

    @lab.draw
    def draw(alpha: float, model: str) -> str:
        fit, scores = models[model]
        fitted = fit(X, y, alpha)
        empty, *alone, _ = _log_odds(scores(rows, *fitted))
        _bars(bars, np.zeros(len(words)), np.array(alone) - empty, bars.transData)
        log_odds = _log_odds(scores(X_new, *fitted))
        shown, is_wrong = log_odds.clip(-1900, 480), (log_odds > 0) != y_new
        for k in range(2):
            right = (y_new == k) & ~is_wrong
            bands.plot(shown[right], heights[right], plots.MARKERS[k], color=plots.GROUPS[k], ms=2)
        bands.plot(shown[is_wrong], heights[is_wrong], "x", color=plots.ERROR, label="mistake")
        table = confusion_matrix(y_new, log_odds > 0, 2)
        return (
            f"With α = {alpha:.2g}: {table[0, 1]} of {table[0].sum()} ham blocked, and "
            f"{table[1, 0]} of {table[1].sum()} spam missed. An empty message has log-odds "
            f"{empty:+.1f}."
        )

    return lab


def copies(X: Array, y: Array, priors: Array, tables: Sequence[Array], scores: Scores) -> Lab:
    """Give the model every feature several times, and compare its confidence with its record."""
    lab = Lab(
        "Left: a histogram of the probabilities given to unseen applicants. Right: the share who "
        "were bad risks against the probability given, beside the diagonal where the two agree.",
        figsize=(9, 3.6),
        times=slider("copies of each feature", 1, 10, 1),
    )
    spread, record = lab.figure.subplots(1, 2)
    spread.set(xlim=(0, 1), ylim=(0, 0.75 * len(y)), xlabel="P(bad) given", ylabel="applicants")
    record.plot([0, 1], [0, 1], color=plots.BEST, ls="--", lw=1.2, label="calibrated")
    record.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="mean P(bad) given")
    record.set_ylabel("share who were bad risks")

    @lab.draw
    def draw(times: int) -> str:
        log_odds = _log_odds(scores(np.tile(X, times), priors, list(tables) * times))
        chances = expit(log_odds)
        spread.stairs(*np.histogram(chances, 10, (0, 1)), fill=True, color=plots.MODEL)
        groups = np.array_split(np.argsort(log_odds.round(9), kind="stable"), 6)
        means = np.array([(chances[group].mean(), y[group].mean()) for group in groups])
        record.plot(*means.T, "o-", color=plots.MODEL, label="six equal groups of applicants")
        return (
            f"The model expects {expit(np.abs(log_odds)).mean():.0%} of its verdicts to be right, "
            f"and {np.mean((log_odds > 0) == y):.0%} are."
        )

    return lab


def _log_odds(scores: Array) -> Array:
    return np.asarray(scores[:, 1] - scores[:, 0])


def _chance(log_odds: float) -> str:
    if abs(log_odds) > 9:
        return "> 0.9998" if log_odds > 0 else "< 0.0002"
    return f"= {expit(log_odds):.4f}"


def _apart_and_together(columns: Array, counts: Array, n: int) -> Counts:
    """Rows of counts: none at all, then one row for each word, then one with all the words."""
    starts = np.r_[0, np.arange(len(columns) + 1), 2 * len(columns)]
    return csr_array((np.tile(counts, 2), np.tile(columns, 2), starts), shape=(len(starts) - 1, n))


def _strongest(names: list[str], evidence: Array) -> tuple[list[str], Array]:
    """The words that matter most, in their own order, and one entry for all the rest."""
    if len(names) <= MOST_WORDS + 1:
        return names, evidence
    kept = np.sort(np.argsort(-np.abs(evidence), kind="stable")[:MOST_WORDS])
    rest = f"({len(names) - MOST_WORDS:,} other words)"
    return [*(names[j] for j in kept), rest], np.r_[evidence[kept], np.delete(evidence, kept).sum()]


def _bars(ax: Axes, starts: Array, ends: Array, scale: Transform) -> None:
    """A bar in each row, coloured for the class towards which it points."""
    corners = [
        [(start, row - 0.36), (end, row - 0.36), (end, row + 0.36), (start, row + 0.36)]
        for row, (start, end) in enumerate(zip(starts, ends, strict=True))
    ]
    colours = [plots.GROUPS[int(rises)] for rises in ends > starts]
    ax.add_collection(PolyCollection(corners, facecolors=colours, transform=scale), autolim=False)


def _waterfall(ax: Axes, steps: Array, total: float, scale: Transform) -> None:
    """Each step starts where the last one ended, and a diamond marks the total."""
    ends, rows = steps.cumsum(), np.arange(len(steps))
    _bars(ax, ends - steps, ends, scale)
    links = np.c_[ends, ends, ends * np.nan].ravel(), (rows[:, None] + [-0.36, 1.36, 0]).ravel()
    ax.plot(*links, color=plots.DATA, lw=0.8, transform=scale)
    ax.plot(total, len(steps), "D", color=plots.MODEL, ms=9, transform=scale)


def _direction_keys(ax: Axes, *classes: str) -> None:
    for name, colour in zip(classes, plots.GROUPS, strict=False):
        ax.plot([], [], color=colour, lw=8, label=f"towards {name}")


def _shortened(typed: str, most: int) -> str:
    return typed if len(typed) <= most else typed[: most - 1] + "…"


@cache
def _drawable() -> frozenset[int]:
    return frozenset(get_font(findfont(FontProperties())).get_charmap())


def _write(ax: Axes, x: float, y: float, typed: str, most: int, ha: str) -> None:
    """Text as typed, never as mathematics. A character that the font lacks shows as its number."""
    shown = "".join(
        letter if letter.isprintable() and ord(letter) in _drawable() else f"[U+{ord(letter):04X}]"
        for letter in typed[: most + 1]
    )
    ax.text(x, y, _shortened(shown, most), ha=ha, va="center", parse_math=False, clip_on=True)
