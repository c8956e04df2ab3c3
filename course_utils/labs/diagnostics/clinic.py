"""Broken models to diagnose. Nothing names a fault until the reader has committed to one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.diagnostics import mean_loss
from course_utils.algorithms.selection import squared_error
from course_utils.labs import Lab, choice
from course_utils.labs.diagnostics import faults
from course_utils.progress_bar import progress

LearningCurve = Callable[..., tuple[Array, Array]]
SIZES = (100, 200, 400, 600, faults.TRAINING)


@dataclass(frozen=True)
class Chart:
    """All that the reader may see of a case. Errors are root mean squares."""

    training: Array
    validation: Array
    held_back: float
    costs: Array
    gradients: Array


def examine(case: faults.Case, learning_curve: LearningCurve) -> Chart:
    """Train the case's model at each size, and take its measurements."""
    X, y = case.X, case.y
    data = X[case.train], y[case.train], X[case.validation], y[case.validation]
    curves = learning_curve(case.model, *data, SIZES, repeats=3)
    training, validation = (np.sqrt(curve.mean(axis=1)) for curve in curves)
    model = case.model.fit(*data[:2])
    held_back = mean_loss(model, X[case.held_back], y[case.held_back], squared_error) ** 0.5
    return Chart(training, validation, held_back, *model.history())


def clinic(
    houses: pd.DataFrame, learning_curve: LearningCurve, target: float, seed: int = 0
) -> Lab:
    """Name each model's fault from its curves. `seed` deals the cases in another order."""
    broken = faults.broken_cases(houses)
    cases = [broken[i] for i in np.random.default_rng(seed).permutation(len(broken))]
    charts = [examine(case, learning_curve) for case in progress(cases, "training")]
    repaired = examine(faults.sound_case(houses), learning_curve)
    lab = Lab(
        "A broken model's learning curves, beside its cost and its gradient at each step.",
        figsize=(9.4, 3.9),
        number=choice("case", {f"{i + 1} of {len(cases)}": i for i in range(len(cases))}),
        answers={},
    )
    curves, cost, slope = lab.figure.subplots(1, 3, width_ratios=(1.7, 1, 1))
    curves.axhline(target, color=plots.GUIDE, ls="--", label="target")
    curves.set(
        xlabel="training houses m",
        ylabel="root mean square error of log price",
        xlim=(50, 1.07 * faults.TRAINING),
        ylim=(0, 1.2 * max(chart.validation.max() for chart in charts)),
    )
    highest = max(chart.costs.max() for chart in charts)
    cost.set(xlabel="step", xlim=(0, faults.STEPS), ylabel="cost J", ylim=(0, 1.05 * highest))
    slope.set(xlabel="step", xlim=(0, faults.STEPS), yscale="log", ylim=(1e-8, 3))
    slope.set(ylabel="gradient, as a share of its first length")

    @lab.draw
    def draw(number: int, answers: dict[int, str]) -> str:
        case, chart = cases[number], charts[number]
        curves.plot(SIZES, chart.training, "o-", color=plots.MODEL, label="training")
        curves.plot(SIZES, chart.validation, "s-", color=plots.ERROR, label="validation")
        curves.plot(SIZES[-1], chart.held_back, "D", color=plots.GROUPS[2], ms=7, label="held back")
        cost.plot(chart.costs, color=plots.ERROR)
        slope.plot(chart.gradients, color=plots.MODEL, lw=1)
        readout = (
            f"At m = {SIZES[-1]}: training {chart.training[-1]:.3f}, held back "
            f"{chart.held_back:.3f}, validation {chart.validation[-1]:.3f}; target {target}. "
            f"The gradient ends at {chart.gradients[-1]:.0e} of its first length.\n"
        )
        if number not in answers:
            return readout + "Press a button to commit to a diagnosis."
        curves.plot(SIZES, repaired.validation, "*-", color=plots.BEST, ms=9)
        title = f"Fault: {case.fault}. Stars: validation once repaired."
        curves.text(0.02, 0.98, title, transform=curves.transAxes, va="top", size=9)
        verdict = "Right" if answers[number] == case.fault else f"You said {answers[number]}"
        score = sum(answer == cases[i].fault for i, answer in answers.items())
        return (
            f"{readout}{verdict}. The fault: {case.fault}. {case.story}\n"
            f"Repaired, the validation error is {repaired.validation[-1]:.3f}. "
            f"Your score is {score} of {len(answers)}."
        )

    def commit(fault: str) -> None:
        lab.set(answers={lab["number"]: fault} | lab["answers"])  # A first answer stands.

    for fault in faults.FAULTS:
        lab.button(fault.capitalize())(partial(commit, fault))
    return lab
