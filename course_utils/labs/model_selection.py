"""The labs of lesson 27."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.selection import Step, held_out_predictions, k_fold
from course_utils.algorithms.selection_inputs import Model, Split
from course_utils.labs import Lab, choice, log_slider, player, slider, toggle
from course_utils.plots.rulers import Ruler

_ERROR_COLOURS = plots.MODEL, plots.ERROR, plots.GROUPS[2]  # Training, held out, and a rival.


def folds(
    x: Array, y: Array, polynomial: Callable[[int], Model], k_fold: Callable[..., list[Split]]
) -> Lab:
    """Cross-validation one round at a time, with the miss on every held-out reading."""
    m, X, grid = len(y), x[:, None], np.linspace(x.min(), x.max(), 200)
    lab = Lab(
        "Left: a polynomial fitted without the readings of one fold, which are marked. "
        "Right: the size of the miss on each reading held out so far.",
        figsize=(9, 3.8),
        k=choice("folds k", {"5": 5, "10": 10, "2": 2, f"{m} (leave one out)": m}),
        degree=slider("degree", 0, 16, 8),
        is_shuffled=toggle("shuffle", True),
        step=player("rounds after the first", 4, value=0, per_second=3),
        seed=0,
    )
    fit, misses = lab.figure.subplots(1, 2)
    margin, least, most = 0.25 * np.ptp(y), 1, 10_000
    fit.set(
        xlabel="time (ms)", ylabel="acceleration (g)", ylim=(y.min() - margin, y.max() + margin)
    )
    misses.set(xlabel="time (ms)", ylabel="size of the miss (g)", yscale="log")
    misses.set(xlim=(x.min() - 2, x.max() + 2), ylim=(0.8 * least, 1.3 * most))
    misses.set_yticks([1, 10, 100, 1000, 10_000], ["≤ 1", "10", "100", "1,000", "≥ 10,000"])
    misses.minorticks_off()

    @lru_cache(maxsize=2 * m)
    def fitted(degree: int, train: tuple[int, ...]) -> tuple[Array, Array]:
        model, rows = polynomial(degree), list(train)
        model.fit(X[rows], y[rows])
        return model.predict(X) - y, model.predict(grid[:, None])

    @lab.draw
    def draw(k: int, degree: int, is_shuffled: bool, step: int, seed: int) -> str:
        lab.controls["step"].max = k - 1
        done = k_fold(m, k, seed if is_shuffled else None)[: step + 1]
        fits = [fitted(degree, tuple(train.tolist())) for train, _ in done]
        residuals = [r[held] for (r, _), (_, held) in zip(fits, done, strict=True)]
        train, held = done[-1]
        plots.points(fit, x[train], y[train], ms=3, label="trained on")
        fit.plot(grid, fits[-1][1], color=plots.MODEL, label="this round's fit")
        plots.points(
            fit,
            x[held],
            y[held],
            color=plots.FOCUS,
            mec=plots.DATA,
            marker="s",
            ms=5.5,
            label="held out now",
        )
        rows, sizes = np.concatenate([h for _, h in done]), np.abs(np.concatenate(residuals))
        shown, before = sizes.clip(least, most), len(rows) - len(held)
        plots.points(
            misses, x[rows[:before]], shown[:before], color=plots.GUIDE, label="earlier misses"
        )
        plots.points(
            misses, x[held], shown[before:], color=plots.ERROR, marker="s", label="misses now"
        )
        errors = [np.mean(r**2) for r in residuals]
        return (
            f"Round {len(done)} of {k}: error {errors[-1]:,.0f}. "
            f"Mean of the rounds so far: {np.mean(errors):,.0f}.\n"
            f"The worst miss is {sizes.max():,.0f} g, at {x[rows[sizes.argmax()]]:g} ms: "
            f"{sizes.max() ** 2 / np.sum(sizes**2):.0%} of all the squared error."
        )

    @lab.button("Shuffle again")
    def shuffle() -> None:
        lab.set(seed=lab["seed"] + 1, is_shuffled=True)

    return lab


def error_curves(
    ax: Axes, settings: Sequence[float], errors: Mapping[str, Sequence[float]], label: str
) -> None:
    """Training error and up to two others against a setting, each ringed at its lowest point."""
    for (name, curve), colour, marker in zip(
        errors.items(), _ERROR_COLOURS, plots.MARKERS, strict=False
    ):
        heights = np.where(np.isfinite(curve), curve, np.nan)
        ax.plot(settings, heights, color=colour, marker=marker, ms=4, lw=1.4, label=name)
        best = int(np.nanargmin(heights))
        ax.plot(settings[best], heights[best], "o", ms=13, mfc="none", mec=colour, mew=1.5)
    ax.set(xlabel=label, ylabel="mean squared error (g²)", ylim=(0, None))


def search(
    searches: Mapping[str, Sequence[Step]], training_error: Callable[[list[Hashable]], float]
) -> Lab:
    """Step through finished searches: what each one tried, and what it chose."""
    every = [step for steps in searches.values() for step in steps]
    names = list(dict.fromkeys(name for s in every for name in [*s.trials, *s.features]))
    training = {way: [training_error(s.features) for s in steps] for way, steps in searches.items()}
    lab = Lab(
        "Left: the cross-validated error that each possible move would give. "
        "Right: the training and cross-validated errors of the subsets chosen so far.",
        figsize=(9, 3.9),
        direction=choice("search", list(searches)),
        step=player("step", max(map(len, searches.values())) - 1, value=0, per_second=1),
    )
    moves, curve = lab.figure.subplots(1, 2)
    moves.set_yticks(range(len(names)), [str(name) for name in names])
    moves.set(ylim=(len(names) - 0.5, -0.5))
    ruler = Ruler(moves, "x")
    heights = np.concatenate([*training.values(), [step.error for step in every]])
    room = 0.06 * np.ptp(heights)
    curve.set(xlabel="number of features", xticks=range(1, len(names) + 1))
    curve.set(xlim=(0.5, len(names) + 0.5), ylabel="mean squared error")
    curve.set(ylim=(heights.min() - room, heights.max() + room))

    @lab.draw
    def draw(direction: str, step: int) -> str:
        steps = searches[direction][: step + 1]
        now, sizes = steps[-1], [len(s.features) for s in steps]
        errors = [s.error for s in steps]
        tried = np.array(list(now.trials.values()))
        span = [*tried, *errors[-2:]]
        pad = 0.08 * np.ptp(span) or 0.01 * now.error or 1
        scale = ruler.draw(min(span) - pad, max(span) + pad, "cross-validated error after the move")
        rows = [names.index(name) for name in now.trials]
        plots.points(moves, tried, rows, ms=7, transform=scale, label="a move tried")
        # Forward search has no error before its first move.
        before = [np.nan if now.trials and len(steps) == 1 else errors[-2:][0]] * 2
        ends = [-0.5, len(names) - 0.5]
        moves.plot(before, ends, "--", color=plots.GUIDE, transform=scale, label="before the move")
        action = "Start with every feature"
        if now.trials:
            plots.optimum(moves, tried.min(), rows[tried.argmin()], transform=scale)
            moved = names[rows[tried.argmin()]]
            action = f"{'Add' if moved in now.features else 'Drop'} {moved}"
        fitted = training[direction][: len(steps)]
        curve.plot(sizes, fitted, "o-", color=plots.MODEL, ms=5, label="training")
        curve.plot(sizes, errors, "s-", color=plots.ERROR, ms=5, label="cross-validated")
        return (
            f"{action}: cross-validated error {now.error:,.0f}, training error {fitted[-1]:,.0f}. "
            f"Lowest so far: {min(errors):,.0f}, at size {sizes[np.argmin(errors)]}.\n"
            f"In the model: {', '.join(map(str, now.features))}."
        )

    return lab


def leakage(
    least_squares: Callable[[], Model],
    strongest: Callable[[Array, Array, int], Array],
    filtered: Callable[[int], Model],
) -> Lab:
    """Three scores for one method, on features and labels that are all noise."""
    m, fresh, widest, reach = 50, 200, 1000, 2.5
    lab = Lab(
        "Three plots of predictions for two classes: with features filtered before "
        "cross-validation, with features filtered inside each round, and on new examples.",
        figsize=(9.2, 3.3),
        n=log_slider("noise features n", 10, widest, 10, per_decade=4),
        keep=slider("features kept", 1, 10, 10),
        seed=0,
    )
    axes = lab.figure.subplots(1, 3, sharey=True)
    titles = ("filter first", "filter in each round", "new examples")
    for ax, title in zip(axes, titles, strict=True):
        ax.axvline(0, color=plots.GUIDE, lw=1)
        ax.set(title=title, xlabel="prediction h(x)", xlim=(-1.05 * reach, 1.05 * reach))
    axes[0].set(ylabel="true label y", yticks=[-1, 1], ylim=(-1.9, 1.9))
    splits, jitter = k_fold(m, 5), np.random.default_rng(0).uniform(-0.6, 0.6, fresh)

    @lru_cache(maxsize=1)
    def noise(seed: int) -> tuple[Array, Array]:
        rng = np.random.default_rng(seed)
        return rng.normal(size=(m + fresh, widest)), rng.choice([-1.0, 1.0], m + fresh)

    @lab.draw
    def draw(n: float, keep: int, seed: int) -> str:
        features, labels = noise(seed)
        X, X_new = np.split(features[:, : round(n)], [m])
        y, y_new = np.split(labels, [m])
        kept, model = strongest(X, y, keep), least_squares()
        model.fit(X[:, kept], y)
        results = [
            (y, held_out_predictions(least_squares(), X[:, kept], y, splits)),
            (y, held_out_predictions(filtered(keep), X, y, splits)),
            (y_new, model.predict(X_new[:, kept])),
        ]
        scores = []
        for ax, title, (truth, h) in zip(axes, titles, results, strict=True):
            is_right = truth * h > 0
            places = np.c_[h.clip(-reach, reach), truth + jitter[: len(h)]]
            plots.points(ax, *places[is_right].T, ms=3.5, label="right sign")
            plots.points(
                ax, *places[~is_right].T, color=plots.ERROR, marker="x", label="wrong sign"
            )
            scores.append(f"{title} {is_right.mean():.0%}")
        return f"Keeping {keep} of {round(n):,} features, the accuracy is: {'; '.join(scores)}."

    lab.seed_button("New noise")

    return lab
