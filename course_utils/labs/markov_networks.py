"""The labs of lesson 31."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.factors import Factor, infer
from course_utils.algorithms.pictures import painted, with_noise
from course_utils.labs import Drag, Lab, choice, player, slider
from course_utils.plots import graphs
from course_utils.plots.pictures import ink, picture_panel

Gibbs = Callable[..., Array]


def separation(
    potentials: Sequence[Factor],
    graph_of: Callable[[Sequence[Factor]], Any],
    are_separated: Callable[..., bool],
    source: str,
    target: str,
) -> Lab:
    """Click pixels to observe them as ink, and see whether `source` still affects `target`."""
    graph = graph_of(potentials)
    places = _left_to_right(graph, source)
    lab = Lab(
        f"Left: a Markov network, with the open paths from {source} to {target} marked. "
        f"Right: the probability that {target} is ink, for each value of {source}.",
        figsize=(9, 3),
        observed=frozenset(),
    )
    network, chart = lab.figure.subplots(1, 2, width_ratios=(2, 1))
    graphs.frame(network, places)
    chart.set(xlim=(-0.6, 1.6), ylim=(0, 1), ylabel=f"P({target} is ink | evidence)")
    chart.set_xticks([0, 1], [f"{source} is paper", f"{source} is ink"])

    @lab.draw
    def draw(observed: frozenset[str]) -> str:
        paths = nx.all_simple_edge_paths(graph.subgraph(graph.nodes - observed), source, target)
        open_edges = {tuple(sorted(edge)) for path in paths for edge in path}
        graphs.links(network, open_edges, places, directed=False, colors=plots.FOCUS, linewidths=8)
        graphs.links(network, graph.edges, places, directed=False)
        graphs.nodes(network, places, observed=observed, size=13)
        evidence = dict.fromkeys(sorted(observed), 1)
        chances = [
            infer(potentials, target, {**evidence, source: tone}).posterior.table[1]
            for tone in (-1, 1)
        ]
        chart.vlines([0, 1], 0, chances, color=plots.MODEL, lw=45, capstyle="butt")
        verdict = "separated" if are_separated(graph, source, target, observed) else "still joined"
        return (
            f"Observed as ink: {', '.join(evidence) or 'nothing'}. {source} and {target} are "
            f"{verdict}.\nP({target} is ink) is {chances[0]:.4f} if {source} is paper, and "
            f"{chances[1]:.4f} if {source} is ink."
        )

    @lab.on_click(network)
    def observe(click: Drag) -> None:
        nearest = min(places, key=lambda name: np.hypot(*(places[name] - (click.x, click.y))))
        lab.set(observed=lab["observed"] ^ ({nearest} - {source, target}))

    return lab


def coupling_strength(gibbs: Gibbs) -> Lab:
    """Pictures that the Ising model draws with no field, and how far agreement reaches in them."""
    side, sweeps, distances = 56, 150, np.arange(1, 16)
    lab = Lab(
        "Left: a grid of pixels drawn by Gibbs sampling. "
        "Right: the share of pairs of pixels that agree, against the distance between them.",
        figsize=(8.4, 3.7),
        coupling=slider("coupling β", -0.8, 0.8, 0.1, step=0.05),
        sweep=player("sweep", sweeps, value=sweeps),
        seed=0,
    )
    grid, chart = lab.figure.subplots(1, 2, width_ratios=(1, 1.3))
    picture_panel(grid, (side, side), "")
    chart.axhline(0.5, color=plots.GUIDE, ls="--", label="independent pixels")
    chart.set(xlim=(0.5, 15.5), ylim=(0, 1.02), xticks=distances[::2])
    chart.set(xlabel="distance along a row or column (pixels)", ylabel="share of pairs that agree")

    @lru_cache(maxsize=4)
    def run(coupling: float, seed: int) -> Array:
        return gibbs(with_noise(np.ones((side, side)), 0.5, seed), coupling, 0, sweeps, seed)

    @lab.draw
    def draw(coupling: float, sweep: int, seed: int) -> str:
        x = run(coupling, seed)[sweep]
        ink(grid, x)
        lines = np.vstack([x, x.T])
        shares = [np.mean(lines[:, apart:] == lines[:, :-apart]) for apart in distances]
        chart.plot(distances, shares, "o-", color=plots.MODEL, ms=4, label="this picture")
        return (
            f"At sweep {sweep}, {shares[0]:.0%} of neighbours agree, and {shares[7]:.0%} of "
            f"pixels 8 apart. {np.mean(x > 0):.0%} of the picture is ink."
        )

    lab.seed_button()
    return lab


def denoising(
    picture: Array,
    gibbs: Gibbs,
    noise_field: Callable[[Array, float], Array],
    majority: Callable[[Array], Array],
) -> Lab:
    """Draw on a picture, spoil it with noise, and play its restoration."""
    sweeps, brushes = 60, {"broad brush": (6, 1), "fine brush": (1, 1), "eraser": (8, -1)}
    lab = Lab(
        "Four pictures: the original, which can be drawn on, its noisy copy, the sampler's "
        "current state, and the vote of its states with the wrong pixels marked.",
        figsize=(9.2, 2.5),
        coupling=slider("coupling β", 0.0, 2.0, 0.7, step=0.05),
        flip_chance=slider("noise ε", 0.05, 0.45, 0.15, step=0.05),
        sweep=player("sweep", sweeps, value=1, per_second=10),
        brush=choice("brush", list(brushes)),
        original=picture,
        painted_up_to=0,
    )
    pad, *_, vote = panels = lab.figure.subplots(1, 4)
    for ax, title in zip(panels, ("draw here", "noisy copy", "sample", "vote"), strict=True):
        picture_panel(ax, picture.shape, title)
    pad.plot([], [], "o", color=plots.GUIDE, label="size of the brush")
    vote.plot([], [], "s", color=plots.ERROR, label="wrong pixels")

    @lru_cache(maxsize=4)
    def run(pixels: bytes, coupling: float, flip_chance: float, length: int) -> Array:
        original = np.frombuffer(pixels, dtype=np.int8).reshape(picture.shape)
        noisy = with_noise(original, flip_chance)
        return gibbs(noisy, coupling, noise_field(noisy, flip_chance), length)

    @lab.draw
    def draw(original: Array, coupling: float, flip_chance: float, sweep: int, brush: str) -> str:
        # A seeded chain starts the same whatever its length, so early sweeps need only a short one.
        length = 8 if sweep <= 8 else sweeps
        states = run(original.astype(np.int8).tobytes(), coupling, flip_chance, length)[: sweep + 1]
        shown = (original, states[0], states[-1], majority(states))
        for ax, pixels in zip(panels, shown, strict=True):
            ink(ax, pixels)
        ink(vote, shown[-1] != original, plots.ERROR)
        tip = painted(-np.ones_like(original), [(5, 5)], brushes[brush][0], 1)
        ink(pad, tip, plots.GUIDE)
        noisy, sampled, voted = (np.mean(pixels != original) for pixels in shown[1:])
        return (
            f"Wrong pixels at sweep {sweep}: {noisy:.1%} of the noisy copy, {sampled:.1%} of "
            f"the sample, {voted:.1%} of the vote.\nDrag on the first picture to use the {brush}."
        )

    @lab.on_drag(pad)
    def paint(drag: Drag) -> None:
        # Only the new part of the trail, so that a long stroke stays as quick as a short one.
        fresh = drag.trail[0 if drag.phase == "press" else lab["painted_up_to"] :]
        original = painted(lab["original"], fresh, *brushes[lab["brush"]])
        lab.set(original=original, painted_up_to=len(drag.trail) - 1)

    lab.button("Clear")(lambda: lab.set(original=-np.ones_like(picture)))
    return lab


def mixing(field: Array, gibbs: Gibbs, exact_chance: Callable[[float], float]) -> Lab:
    """Two chains from opposite starts estimate the chance that the top left pixel is ink."""
    sweeps, starts = 400, {"from all paper": -1, "from all ink": 1}
    lab = Lab(
        "Left: the share of ink in two chains at each sweep. "
        "Right: each chain's running estimate for one pixel, and the exact probability.",
        figsize=(9, 3.4),
        coupling=slider("coupling β", 0.0, 1.5, 0.3, step=0.1),
        seed=0,
    )
    trace, running = lab.figure.subplots(1, 2)
    for ax, label in ((trace, "share of the grid that is ink"), (running, "P(top left is ink)")):
        ax.set(xlim=(0, sweeps), ylim=(-0.03, 1.03), xlabel="sweep", ylabel=label)
    exact_at, counts = lru_cache(exact_chance), np.arange(1, sweeps + 1)

    @lab.draw
    def draw(coupling: float, seed: int) -> str:
        first = np.multiply.outer(list(starts.values()), np.ones(field.shape))
        chains = gibbs(first, coupling, field, sweeps, seed)[1:].swapaxes(0, 1) > 0
        reports = []
        for name, is_ink, colour, dash in zip(
            starts, chains, plots.GROUPS[:2], ("-", "-."), strict=True
        ):
            estimates = np.cumsum(is_ink[:, 0, 0]) / counts
            trace.plot(counts, is_ink.mean(axis=(1, 2)), color=colour, lw=0.8)
            running.plot(counts, estimates, color=colour, ls=dash, label=name)
            reports.append(f"{estimates[-1]:.3f} {name}")
        running.axhline(exact_at(coupling), color=plots.BEST, ls="--", label="exact")
        return f"Exact: {exact_at(coupling):.3f}. After {sweeps} sweeps: {', '.join(reports)}."

    lab.seed_button("Run again")
    return lab


def _left_to_right(graph: Any, source: str) -> dict[str, Array]:
    """Columns by distance from the source, with any nodes that it cannot reach in the last."""
    columns = list(nx.bfs_layers(graph, source))
    columns.append(graph.nodes - nx.node_connected_component(graph, source))
    return {
        name: np.array([1.4 * depth, (len(column) - 1) * 0.65 - 1.3 * rank])
        for depth, column in enumerate(columns)
        for rank, name in enumerate(sorted(column))
    }
