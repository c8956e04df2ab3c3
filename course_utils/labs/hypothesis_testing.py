"""The labs of lesson 09."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import stats

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.significance import as_differences, random_signs
from course_utils.labs import Lab, choice, player, slider, toggle
from course_utils.plots.town import Corners, Town

LEVEL = 0.05


def swap_labels(
    baseline: Array, rivals: Mapping[str, Array], shuffle_p_value: Callable[[float, Array], float]
) -> Lab:
    """Swap two rules' misses on each house at random, and pile up the mean gains."""
    last = 1000
    gains = {name: as_differences(baseline, misses) for name, misses in rivals.items()}
    lab = Lab(
        "Left: the two misses on each house, after the latest shuffle. "
        "Right: a histogram of the shuffled mean gains, and the real one.",
        figsize=(9, 3.7),
        rival=choice("rival rule", list(rivals)),
        shuffles=player("shuffles", last, value=10, per_second=60),
        seed=0,
    )
    pairs, pile = lab.figure.subplots(1, 2, width_ratios=(1, 1.6))
    top = 1.05 * max(misses.max() for misses in (baseline, *rivals.values()))
    pairs.plot([0, top], [0, top], color=plots.GUIDE, lw=1)
    pairs.set(xlim=(0, top), ylim=(0, top))
    pairs.set(xlabel="area rule's miss (thousand dollars)", ylabel="rival's miss")
    reach = 1.2 * max(max(abs(d.mean()), 3 * np.linalg.norm(d) / len(d)) for d in gains.values())
    edges = np.linspace(-reach, reach, 48)
    pile.set(xlim=(-reach, reach), ylim=(0, 1.1))
    pile.set(xlabel="mean gain (thousand dollars)", ylabel="shuffles (fullest bin = 1)")

    @lru_cache(maxsize=1)
    def all_signs(seed: int) -> Array:
        return random_signs(last, len(baseline), seed)

    @lab.draw
    def draw(rival: str, shuffles: int, seed: int) -> str:
        signs, real = all_signs(seed)[:shuffles], gains[rival].mean()
        swapped = signs[-1] < 0 if shuffles else np.zeros(len(baseline), dtype=bool)
        misses = np.array([baseline, rivals[rival]])
        plots.points(pairs, *misses[:, ~swapped], ms=3, label="as it was")
        plots.points(
            pairs, *misses[::-1, swapped], ms=3, marker="s", color=plots.MODEL, label="swapped"
        )
        means = signs @ gains[rival] / len(baseline)
        counts = np.histogram(means, edges)[0]
        extreme = np.histogram(means[np.abs(means) >= abs(real)], edges)[0]
        fullest = max(counts.max(), 1)
        pile.stairs(counts / fullest, edges, fill=True, color=plots.MODEL, alpha=0.5)
        pile.stairs(extreme / fullest, edges, fill=True, color=plots.ERROR, label="as far from 0")
        pile.axvline(real, color=plots.DATA, label="the real gain")
        pile.axvline(-real, color=plots.DATA, ls=":", lw=1)
        readout = f"The real mean gain is {real:.2f}."
        if not shuffles:
            return f"{readout} Nothing has been shuffled yet."
        return (
            f"{readout} The latest shuffle gave {means[-1]:.2f}.\n"
            f"Shuffles as far from 0: {extreme.sum()} of {shuffles}, "
            f"so p is estimated as {shuffle_p_value(real, means):.3f}."
        )

    lab.seed_button()
    return lab


def tail_areas(
    z_p_value: Callable[[float], float], t_p_value: Callable[[float, float], float]
) -> Lab:
    """The p-value of one score, read as a z and as a t."""
    lab = Lab(
        "Left: the Gaussian and Student's t, with the tails of t beyond the score shaded. "
        "Right: the p-value of each score under both, on a logarithmic scale.",
        figsize=(9, 3.6),
        score=slider("score", -5.0, 5.0, 1.2, step=0.02),
        dof=slider("degrees of freedom ν", 1, 60, 15),
    )
    bell, curve = lab.figure.subplots(1, 2)
    grid, sizes = np.linspace(-5.5, 5.5, 221), np.linspace(0, 5.5, 56)
    bell.plot(grid, stats.norm.pdf(grid), color=plots.BEST, ls="--", label="Gaussian")
    bell.set(xlim=(-5.5, 5.5), ylim=(-0.02, 0.42), xlabel="score", ylabel="density")
    curve.plot(sizes, [z_p_value(size) for size in sizes], color=plots.BEST, ls="--")
    curve.axhline(LEVEL, color=plots.GUIDE, lw=1, label=f"p = {LEVEL}")
    curve.set(xlim=(0, 5.5), yscale="log", ylim=(2e-7, 1.5))
    curve.set(xlabel="size of the score", ylabel="p-value")

    @lab.draw
    def draw(score: float, dof: int) -> str:
        density, p = stats.t.pdf(grid, dof), t_p_value(score, dof)
        bell.plot(grid, density, color=plots.MODEL, label="Student's t")
        _shade_tails(bell, grid, density, abs(score), plots.ERROR, "p-value of t")
        plots.handle(bell, score, 0)
        curve.plot(sizes, [t_p_value(size, dof) for size in sizes], color=plots.MODEL)
        plots.points(curve, abs(score), p, color=plots.ERROR, ms=7)
        return (
            f"As a z score, {score:.2f} has p = {z_p_value(score):.3g}. "
            f"As a t score with ν = {dof}, it has p = {p:.3g}."
        )

    lab.on_drag(bell)(lambda drag: lab.set(score=drag.x))
    return lab


def power_of_a_study(
    gains: Array,
    power: Callable[[float, float, int, float], float],
    t_p_value: Callable[[float, float], float],
) -> Lab:
    """Repeat a study on a population shaped like `gains`, with a true mean that we choose."""
    studies, sigma, noise = 200, float(gains.std(ddof=1)), gains - gains.mean()
    lab = Lab(
        "The distribution of the score with no true gain and with the chosen one, "
        "above the t scores of 200 simulated studies.",
        figsize=(9, 4.2),
        effect=slider("true gain δ", 0.0, 8.0, 5.0, step=0.5),
        m=slider("houses m", 20, 1200, 140, step=20),
        alpha=choice("level α", {"0.05": 0.05, "0.01": 0.01, "0.001": 0.001}),
        seed=0,
    )
    bells, strip = lab.figure.subplots(2, 1, sharex=True, height_ratios=(2, 1))
    grid = np.linspace(-4.5, 10.5, 301)
    null = stats.norm.pdf(grid)
    bells.plot(grid, null, color=plots.DATA, ls="--", label="no true gain")
    bells.set(xlim=(grid[0], grid[-1]), ylim=(0, 0.42), ylabel="density")
    strip.set(ylim=(-10, studies + 10), xlabel="score (standard errors)", ylabel="study")

    @lru_cache(maxsize=1)
    def luck(m: int, seed: int) -> tuple[Array, Array]:
        samples = np.random.default_rng(seed).choice(noise, size=(studies, m))
        return samples.mean(axis=1), samples.std(axis=1, ddof=1) / np.sqrt(m)

    @lab.draw
    def draw(effect: float, m: int, alpha: float, seed: int) -> str:
        shift, critical = effect * np.sqrt(m) / sigma, float(stats.norm.isf(alpha / 2))
        shifted = stats.norm.pdf(grid - shift)
        bells.plot(grid, shifted, color=plots.MODEL, label="true gain δ")
        _shade_tails(bells, grid, shifted, critical, plots.MODEL, "power")
        _shade_tails(bells, grid, null, critical, plots.ERROR, "false alarms")
        for ax in (bells, strip):
            for side in (-critical, critical):
                ax.axvline(side, color=plots.DATA, lw=0.8)
        means, errors = luck(m, seed)
        scores, study = (effect + means) / errors, np.arange(studies)
        rejects = np.array([t_p_value(score, m - 1) <= alpha for score in scores])
        plots.points(strip, scores[rejects], study[rejects], ms=3, color=plots.MODEL)
        plots.points(strip, scores[~rejects], study[~rejects], ms=3, color=plots.GUIDE)
        return (
            f"The true gain is {shift:.2f} standard errors, so the formula gives a power of "
            f"{power(effect, sigma, m, alpha):.1%}.\n"
            f"The t test rejected in {rejects.sum()} of {studies} studies ({rejects.mean():.1%})."
        )

    lab.seed_button()
    return lab


def many_tests(z_p_value: Callable[[float], float], shift: float = 2.8) -> Lab:
    """Hunt for an effect in a town's blocks, where a real one is `shift` standard errors."""
    lab = Lab(
        "Left: a town's blocks, shaded by z score, with a district to drag out. "
        "Right: the district's score under the bell of luck, and the blocks' p-values.",
        figsize=(9, 4.4),
        tests=slider("ideas tested K", 20, 1000, 20, step=20),
        percent=slider("real ideas (%)", 0, 100, 0, step=5),
        bonferroni=toggle("Bonferroni", False),
        retest=toggle("retest on fresh houses", False),
        corners=((0.3, 0.3), (0.5, 0.6)),
        seed=0,
    )
    plots_by_name = lab.figure.subplot_mosaic("mb;mp", width_ratios=(1.7, 1))
    plan, bell, pile = (plots_by_name[name] for name in "mbp")
    plan.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), xticks=[], yticks=[], frame_on=False)
    plan.set(xlabel="each block's z score (blue: the new rule wins; amber: the old)")
    grid, edges = np.linspace(-5.5, 5.5, 221), np.linspace(0, 1, 11)
    density = stats.norm.pdf(grid)
    bell.plot(grid, density, color=plots.BEST, ls="--", label="luck")
    bell.set(xlim=(-5.8, 5.8), ylim=(-0.05, 0.42), yticks=[], xlabel="your district's z score")
    pile.set(xlim=(0, 1), ylim=(0, 1.1), yticks=[], xlabel="each block's p-value", ylabel="blocks")

    @lru_cache(maxsize=1)
    def studies(tests: int, percent: int, seed: int) -> tuple[Array, list[Town], Array]:
        real = np.arange(tests) < tests * percent // 100
        scores = np.random.default_rng(seed).normal(size=(2, tests)) + shift * real
        return real, [Town(row) for row in scores], np.vectorize(z_p_value)(scores)

    @lab.draw
    def draw(
        tests: int, percent: int, bonferroni: bool, retest: bool, corners: Corners, seed: int
    ) -> str:
        real, towns, p = studies(tests, percent, seed)
        town, threshold = towns[retest], LEVEL / tests if bonferroni else LEVEL
        found = (p[0] <= threshold) & ((p[1] <= LEVEL) | (not retest))
        places, size = town.show(plan, corners)
        for name, which, style in (
            ("false alarm", ~real & found, {"color": plots.ERROR, "marker": "X", "mec": "white"}),
            ("real, found", real & found, {"color": plots.BEST, "marker": "^", "mew": 0}),
            ("real, overlooked", real & ~found, {"marker": "^", "mfc": "none", "mew": 0.7}),
        ):
            plots.points(plan, *places[which].T, ms=size, label=name, **style)
        counts, nulls = (np.histogram(p[int(retest), k], edges)[0] for k in (slice(None), ~real))
        total, useless = counts / counts.max(), nulls / counts.max()
        bars: dict[str, Any] = {"fill": True, "fc": plots.MODEL, "alpha": 0.7, "lw": 0}
        pile.stairs(useless, edges, **bars)
        pile.stairs(total, edges, baseline=useless, hatch="///", ec="white", label="real", **bars)
        pile.plot([0, 1], [useless.mean()] * 2, color=plots.BEST, ls="--")

        first, fresh = (each.pooled(corners) for each in towns)
        score = fresh if retest else first
        _shade_tails(bell, grid, density, min(abs(score), grid[-1]), plots.ERROR, "")
        plots.points(bell, np.clip(score, *grid[[0, -1]]), 0, ms=8)
        district = f"Your district, one of {town.districts:,} possible: {describe(first)}."
        if retest:
            plots.points(bell, np.clip(first, *grid[[0, -1]]), 0, ms=8, mfc="none")
            district += f" On fresh houses: {describe(fresh)}."
        alarms = np.sum(found & ~real)
        blocks = (
            f"Threshold {threshold:.2g}{f', then {LEVEL}' if retest else ''}. "
            f"False alarms: {alarms} of {np.sum(~real)} useless ideas. "
            f"Found: {np.sum(found & real)} of {real.sum()} real ones."
        )
        if found.any():
            blocks += f"\nOf the significant results, {alarms / found.sum():.0%} are false."
        return f"{district}\n{blocks}"

    def describe(score: float) -> str:
        p = z_p_value(score)
        return f"z = {score:z.2f}, " + (f"p = {p:.2g}" if p >= 1e-12 else "p < 1e-12")

    # Choosing again hides the fresh houses, which must play no part in the choice.
    lab.on_drag(plan)(lambda drag: lab.set(corners=(drag.trail[0], drag.trail[-1]), retest=False))

    @lab.button("Best district")
    def search() -> None:
        _, (town, _), _ = studies(lab["tests"], lab["percent"], lab["seed"])
        lab.set(corners=town.most_extreme(), retest=False)

    lab.seed_button()
    return lab


def _shade_tails(
    ax: Axes, grid: Array, density: Array, beyond: float, colour: str, label: str
) -> None:
    for tail, name in ((np.linspace(grid[0], -beyond), ""), (np.linspace(beyond, grid[-1]), label)):
        height = np.interp(tail, grid, density)
        ax.fill_between(tail, height, color=colour, alpha=0.55, lw=0, label=name)
