"""Two investigations of the spam filter."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.labs import Lab, choice, player, toggle

PENALTIES = {"0": 0.0, "0.0001": 1e-4, "0.01": 1e-2}


def optimiser_or_objective(
    descend: Callable[[float], Array],
    cost: Callable[[Array, float], float],
    mistakes: Callable[[Array], int],
    rival: Array,
) -> Lab:
    """Follow a descent by its own cost and by its mistakes, against a rival's parameters."""
    runs = {}
    for penalty in PENALTIES.values():
        path = descend(penalty)
        runs[penalty] = np.array([(cost(theta, penalty), mistakes(theta)) for theta in path])
    rival_costs = {penalty: cost(rival, penalty) for penalty in runs}
    rival_mistakes, last = mistakes(rival), max(map(len, runs.values())) - 1
    lab = Lab(
        "Logistic regression's cost and validation mistakes at each step, against naive Bayes.",
        figsize=(9, 3.7),
        penalty=choice("penalty λ", PENALTIES),
        step=player("step", last, value=min(15, last)),
    )
    left, right = lab.figure.subplots(1, 2)
    heights = np.concatenate([list(rival_costs.values()), *(run[:, 0] for run in runs.values())])
    left.set(xlabel="step", xlim=(0, last), ylabel="cost J on the training set", yscale="log")
    left.set(ylim=(heights.min() / 2, heights.max() * 2))
    right.set(xlabel="step", xlim=(0, last), ylabel="validation mistakes")
    right.set(ylim=(0, 5 * max(rival_mistakes, 1)))
    right.axhline(rival_mistakes, color=plots.GROUPS[1], ls="--", label="naive Bayes")

    @lab.draw
    def draw(penalty: float, step: int) -> str:
        run, rival_cost = runs[penalty][: step + 1], rival_costs[penalty]
        left.plot([0, last], [rival_cost] * 2, color=plots.GROUPS[1], ls="--")
        for ax, values in zip((left, right), run.T, strict=True):
            ax.plot(values, "o-", color=plots.ERROR, markevery=[-1], label="logistic regression")
        ours, wrong = run[-1]
        if wrong <= rival_mistakes:
            verdict = "Ours makes no more mistakes, so there is nothing to explain."
        elif rival_cost < ours:
            verdict = "The rival has the lower J: the optimiser has not finished."
        else:
            verdict = "J prefers the parameters that make more mistakes: suspect the objective."
        return (
            f"Step {len(run) - 1}: J = {ours:.4f} with {wrong:.0f} mistakes. "
            f"Naive Bayes: J = {rival_cost:.4f} with {rival_mistakes}.\n{verdict}"
        )

    return lab


def switches(parts: Sequence[str], log_odds: Callable[[Sequence[str]], Array], y: Array) -> Lab:
    """Retrain the filter on the parts that are switched on. There must be five."""
    if len(parts) != 5:
        raise ValueError(f"This lab has five switches, but was given {len(parts)} parts.")
    inputs = ("first", "second", "third", "fourth", "fifth")
    lab = Lab(
        "Left: the filter's two kinds of mistake. Right: each validation message's log-odds "
        "of spam with the chosen parts, against its log-odds with all of them.",
        figsize=(9, 3.9),
        **{name: toggle(part, True) for name, part in zip(inputs, parts, strict=True)},
    )
    scores = lru_cache(log_odds)
    full = scores(tuple(parts))
    bars, cloud = lab.figure.subplots(1, 2, width_ratios=(1, 1.5))

    def count(odds: Array) -> list[int]:
        return [int(np.sum((odds > 0) & (y == 0))), int(np.sum((odds <= 0) & (y == 1)))]

    bars.bar([-0.2, 0.8], count(full), 0.38, color=plots.GUIDE, label="every part")
    bars.set_yscale("symlog", linthresh=10, linscale=1.5)
    ticks = [0, 2, 4, 6, 8, 10, 20, 50, 100]
    bars.set_yticks(ticks, map(str, ticks))
    bars.set_xticks([0, 1], ["ham blocked", "spam missed"])
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 1.2 * y.sum()), ylabel="mistakes (log scale above 10)")
    reach = 20
    cloud.axhline(0, color=plots.GUIDE, lw=1)
    cloud.axvline(0, color=plots.GUIDE, lw=1)
    cloud.set(xlim=(-reach - 1, reach + 1), ylim=(-reach - 1, reach + 1))
    cloud.set(xlabel=f"log-odds with every part (held within ±{reach})")
    cloud.set(ylabel="log-odds with your parts")

    @lab.draw
    def draw(first: bool, second: bool, third: bool, fourth: bool, fifth: bool) -> str:
        states = first, second, third, fourth, fifth
        chosen = tuple(part for part, is_on in zip(parts, states, strict=True) if is_on)
        odds = scores(chosen)
        blocked, missed = count(odds)
        bars.bar([0.2, 1.2], [blocked, missed], 0.38, color=plots.ERROR, label="your parts")
        places = np.clip([full, odds], -reach, reach)
        for k, name in enumerate(("ham", "spam")):
            style = {"color": plots.GROUPS[k], "marker": plots.MARKERS[k], "ms": 3, "label": name}
            plots.points(cloud, *places[:, y == k], **style)
        is_wrong, was_wrong = (odds > 0) != y, (full > 0) != y
        cloud.plot(*places[:, is_wrong], "x", color=plots.ERROR, ms=7, label="mistake")
        return (
            f"With {', '.join(chosen) or 'only the prior'}: {blocked} ham blocked and {missed} "
            f"spam missed, {blocked + missed} in all.\nAgainst the whole filter: "
            f"{np.sum(is_wrong & ~was_wrong)} newly wrong, {np.sum(was_wrong & ~is_wrong)} "
            "newly right."
        )

    return lab
