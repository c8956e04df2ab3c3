"""The price of imputation, on simulated points."""

import numpy as np

from course_utils import plots
from course_utils.algorithms.correlation import pearson
from course_utils.labs import Lab, slider, toggle


def filling() -> Lab:
    """What filling gaps with the mean does to a simulated feature."""
    x, noise, lot = np.random.default_rng(1).normal(size=(3, 300))
    y = 0.8 * x + 0.6 * noise
    lab = Lab(
        "A cloud of points, some of which have lost their x and been moved to its mean.",
        share=slider("share missing", 0.0, 0.8, 0.0, 0.05),
        largest=toggle("the largest go missing"),
    )
    ax = lab.figure.subplots()
    ax.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xlabel="feature x", ylabel="target y")

    @lab.draw
    def draw(share: float, largest: bool) -> str:
        lost = np.argsort(np.argsort(-x if largest else lot)) < round(share * len(x))
        filled = np.where(lost, x[~lost].mean(), x)
        ax.plot(x[~lost], y[~lost], "o", ms=4, color=plots.DATA, label="known")
        ax.plot(x[lost], y[lost], "x", ms=4, color=plots.GUIDE, label="lost")
        ax.plot(filled[lost], y[lost], "s", ms=4, color=plots.MODEL, label="filled in")
        if largest:
            ax.axvline(x[~lost].max(), color=plots.GUIDE, ls="--")
        return (
            f"After filling, x has mean {filled.mean():.2f} and variance {filled.var():.2f}, "
            f"and its correlation with y is {pearson(filled, y):.2f}."
        )

    return lab
