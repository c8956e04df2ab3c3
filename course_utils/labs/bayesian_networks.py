"""The labs of lesson 30."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from course_utils import plots
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.conditional_tables import Codes
from course_utils.algorithms.d_separation import with_ancestors
from course_utils.algorithms.factors import (
    Factor,
    ImpossibleError,
    Method,
    by_elimination,
    describe,
    elimination_plan,
    entries,
    infer,
    product,
    sum_out,
)
from course_utils.algorithms.information import mutual_information
from course_utils.graphs import BayesianNetwork
from course_utils.labs import Drag, Lab, choice, log_slider, slider
from course_utils.plots import graphs
from course_utils.plots.lettering import lettering

CLINIC = {
    "asia": (0, 3), "smoke": (2.4, 3), "tub": (0, 2), "lung": (1.6, 2), "bronc": (3.2, 2),
    "either": (0.8, 1), "xray": (0, 0), "dysp": (2.2, 0),
}  # fmt: skip
# Elimination can join any pair, and on a ring no line passes behind a third node.
CLINIC_RING = {
    "asia": (0, 2.1), "tub": (1.1, 3), "lung": (2.7, 3), "smoke": (3.8, 2.1), "bronc": (3.8, 0.9),
    "dysp": (2.7, 0), "either": (1.1, 0), "xray": (0, 0.9),
}  # fmt: skip
CLINIC_PAIRS = (("tub", "smoke"), ("xray", "bronc"), ("lung", "bronc"), ("xray", "dysp"))


def evidence(network: BayesianNetwork, method: Method = by_elimination) -> Lab:
    """Click a variable to step through its states, and watch every other one respond."""
    places, states, factors = _places(network), network.states, network.factors
    half = (0.56, 0.3)
    centres = np.array(list(places.values()), dtype=float)
    # About an inch to a unit, as far as the page allows. Past that, the lettering shrinks.
    room = np.ptp(centres, axis=0) + 2 * np.add(half, 0.1)
    scale = min(1, 8.8 / room[0], 8 / room[1])
    lab = Lab(
        "The network, with each variable's probability as a bar. A click sets evidence.",
        figsize=(max(7, scale * room[0] + 0.2), max(4.6, scale * room[1] + 0.8)),
        given={},
    )
    ax = lab.figure.subplots()
    graphs.frame(ax, places, half)
    graphs.links(ax, network.graph.edges, places, half=half)
    ax.plot([], [], color=plots.MODEL, lw=7, label="probability now")
    ax.plot([], [], "^", color=plots.GUIDE, label="with no evidence")
    left = centres - (0.5, 0.08)

    def beliefs(given: dict[str, str]) -> list[Array]:
        return [infer(factors, n, given, method=method).posterior.table for n in places]

    before = [row[0] for row in beliefs({})]
    # A bar is the probability of the first state, which needs naming unless it is "yes".
    first = {name: "" if s[0] == "yes" else f": {s[0]}" for name, s in states.items()}

    def along_bars(shares: Sequence[float], drop: float = 0) -> Array:
        return np.asarray(left + np.column_stack([shares, np.full(len(left), -drop)]))

    @lab.draw
    def draw(given: dict[str, str]) -> str:
        fills = [plots.FOCUS if name in given else "white" for name in places]
        graphs.boxes(ax, centres, half, facecolors=fills)
        try:
            rows = beliefs(given)
        except ImpossibleError as error:
            graphs.captions(
                ax, centres, [_caption(n, given) for n in places], half, size=11 * scale
            )
            return f"{error} Click one of those again."
        now = [row[0] for row in rows]
        for shares, colour in ((np.ones(len(now)), "#E3E5E8"), (now, plots.MODEL)):
            bars = list(np.stack([left, along_bars(list(shares))], axis=1))
            ax.add_collection(LineCollection(bars, colors=colour, linewidths=8, zorder=4))
        ax.plot(*along_bars(before, 0.11).T, "^", color=plots.GUIDE, ms=6, zorder=5)
        captions = [
            _caption(n, given, f"{first[n]} {p:.1%}") for n, p in zip(places, now, strict=True)
        ]
        graphs.captions(
            ax, centres + np.array([0, 0.14]), captions, (half[0], 0.15), size=11 * scale
        )
        chance = np.exp(infer(factors, (), given, method=method).log_normaliser)
        heading = f"P({describe(given)}) = {chance:.3g}." if given else "No evidence yet."
        rest = [
            f"P({name} = {state}) = {p:.3f}"
            for name, row in zip(places, rows, strict=True)
            for state, p in zip(states[name], row, strict=True)
            if name not in given and (len(row) > 2 or state == states[name][0])
        ]
        return f"{heading}\n{', '.join(rest)}".strip()

    def step_through(name: str) -> None:
        given, cycle = dict(lab["given"]), [None, *states[name], None]
        following = cycle[cycle.index(given.pop(name, None)) + 1]
        lab.set(given=given if following is None else {**given, name: following})

    _on_node(lab, ax, places, half, step_through)
    return lab


def paths(
    network: BayesianNetwork,
    blocks: Callable[..., bool],
    pairs: Sequence[tuple[str, str]] = CLINIC_PAIRS,
) -> Lab:
    """Click to observe variables. The paths that stay open are set against the real dependence."""
    places, parents, graph = _places(network), network.parents, network.graph
    lab = Lab(
        "The paths between two variables, open or blocked. A click observes a variable.",
        figsize=(7, 4.4),
        pair=choice("between", {f"{a} and {b}": (a, b) for a, b in pairs}),
        clicked=frozenset(),
    )
    ax = lab.figure.subplots()
    graphs.frame(ax, places)
    ax.plot([], [], color=plots.FOCUS, lw=7, label="open path")
    ax.plot([], [], "X", color=plots.MODEL, ms=10, label="blocks a path")
    ax.plot([], [], "s", color=plots.DATA, ms=10, label="observed")

    @lab.draw
    def draw(pair: tuple[str, str], clicked: frozenset[str]) -> str:
        observed = sorted(clicked - set(pair))
        lineage, lines = with_ancestors(parents, observed), []
        for path in sorted(nx.all_simple_paths(graph.to_undirected(), *pair), key=len):
            stops = [
                name
                for last, name, then in zip(path, path[1:], path[2:], strict=False)
                if blocks(name, {last, then} <= set(parents[name]), observed, lineage)
            ]
            if stops:
                corners = np.array([places[name] for name in stops]) + graphs.HALF
                ax.plot(*corners.T, "X", color=plots.MODEL, ms=12, mec="white", zorder=7)
            else:
                route = np.array([places[name] for name in path])
                ax.plot(*route.T, color=plots.FOCUS, lw=8, zorder=1)
            hops = (f" {'→' if a in parents[b] else '←'} {b}" for a, b in pairwise(path))
            verdict = f"blocked at {' and '.join(stops)}" if stops else "open"
            lines.append(f"{path[0]}{''.join(hops)}: {verdict}")
        graphs.links(ax, graph.edges, places)
        ends = [places[name] for name in pair]
        graphs.boxes(ax, ends, (0.48, 0.26), facecolors=plots.FOCUS, linewidths=0, zorder=1)
        graphs.nodes(ax, places, observed=observed)
        bits = _shared_bits(network.factors, *pair, observed)
        measured = "0 bits: independent" if bits < 1e-12 else f"{bits:.2g} bits: dependent"
        return "\n".join([*lines, f"Mutual information, from the tables, is {measured}."])

    def observe(name: str) -> None:
        if name not in lab["pair"]:
            lab.set(clicked=lab["clicked"] ^ {name})

    _on_node(lab, ax, places, graphs.HALF, observe)
    return lab


def elimination(network: BayesianNetwork, query: str) -> Lab:
    """Click the variables in the order in which to sum them out, and see what each costs."""
    places, factors, states = _places(network, CLINIC_RING), network.factors, network.states
    hidden = [name for name in places if name != query]
    lab = Lab(
        "Left: variables that share a factor are joined. Right: the size of each product formed.",
        figsize=(9, 4),
        order=(),
    )
    ax, cost = lab.figure.subplots(1, 2, width_ratios=(1.25, 1))
    graphs.frame(ax, places)
    joint, steps = entries(states, states), range(1, len(hidden) + 1)
    cost.set(xlim=(0.4, len(hidden) + 0.6), xticks=steps, xlabel="step", ylabel="entries")
    cost.set_yscale("log", base=2)
    cost.set_ylim(1, 2 * joint)
    cost.yaxis.set_major_formatter("{x:,.0f}")
    cost.axhline(joint, color=plots.GUIDE, ls="--", label="the joint table")
    ax.plot([], [], color=plots.ERROR, lw=2.5, label="joined by an elimination")

    def remaining(order: Sequence[str]) -> list[Factor]:
        left = factors
        for name in order:
            inside = [factor for factor in left if name in factor.states]
            left = [*(f for f in left if f not in inside), sum_out(product(inside), name)]
        return left

    @lab.draw
    def draw(order: tuple[str, ...]) -> str:
        plan, left = elimination_plan(factors, order, greedy=False), remaining(order)
        sizes = [entries(states, scope) for _, scope in plan]
        old, now = _joined(factors), _joined(left)
        graphs.links(ax, sorted(now & old), places, directed=False)
        graphs.links(
            ax, sorted(now - old), places, directed=False, colors=plots.ERROR, linewidths=2.5
        )
        graphs.boxes(
            ax, [places[query]], (0.48, 0.26), facecolors=plots.FOCUS, linewidths=0, zorder=1
        )
        graphs.nodes(ax, {name: at for name, at in places.items() if name not in order})
        if not order:
            return f"Click a variable to sum it out. Keep {query} to the end."
        cost.vlines(steps[: len(order)], 1, sizes, color=plots.ERROR, lw=22)
        tops = np.column_stack([steps[: len(order)], 1.25 * np.array(sizes)])
        lettering(cost, tops, order, size=10)
        readout = (
            f"Summing out {order[-1]} took a table over {', '.join(plan[-1][1])}.\n"
            f"Largest table so far: {max(sizes)} entries. In all: {sum(sizes)}."
        )
        if len(order) == len(hidden):
            answer = product(left).table[0]
            readout += f" Finished: P({query} = {states[query][0]}) = {answer:.6f}."
        return readout

    def eliminate(name: str) -> None:
        if name != query and name not in lab["order"]:
            lab.set(order=(*lab["order"], name))

    @lab.button("Take the cheapest")
    def cheapest() -> None:
        if waiting := [name for name in hidden if name not in lab["order"]]:
            eliminate(elimination_plan(remaining(lab["order"]), waiting)[0][0])

    _on_node(lab, ax, places, graphs.HALF, eliminate)
    return lab


def learning(
    network: BayesianNetwork,
    ancestral_sample: Callable[..., Codes],
    learn_table: Callable[..., Factor],
) -> Lab:
    """Tables learned from the network's own samples, against the truth."""
    factors, most = network.factors, 100_000
    lab = Lab(
        "Each row of each table: its true probability, its estimate, and its number of examples.",
        figsize=(8, 5),
        patients=log_slider("patients m", 10, most, 100),
        alpha=slider("pseudo-count α", 0.25, 5.0, 1.0, step=0.25),
        seed=0,
    )
    ax, tally = lab.figure.subplots(1, 2, width_ratios=(6, 1))
    names = [label for factor in factors for label in _row_labels(factor)]
    truth = np.concatenate([factor.table[..., 0].ravel() for factor in factors])
    rows, span = np.arange(len(names)), (len(names) - 0.4, -0.6)
    ax.plot(truth, rows, "|", color=plots.BEST, ms=13, mew=3, label="true")
    ax.set(xlim=(-0.03, 1.03), ylim=span, xlabel="probability of yes")
    ax.set_yticks(rows, names, fontsize=9)
    tally.set(xlim=(-1, 1), ylim=span, title="examples")
    tally.set_axis_off()

    @lru_cache(maxsize=1)
    def records(seed: int) -> Codes:
        return ancestral_sample(factors, most, seed)

    @lab.draw
    def draw(patients: float, alpha: float, seed: int) -> str:
        m = round(patients)
        codes = {name: column[:m] for name, column in records(seed).items()}
        learned = [learn_table(codes, factor.states, alpha) for factor in factors]
        estimates = np.concatenate([factor.table[..., 0].ravel() for factor in learned])
        examples = np.concatenate([_examples(codes, factor) for factor in factors])
        ax.hlines(rows, truth, estimates, color=plots.ERROR, lw=1.5)
        ax.plot(estimates, rows, "o", color=plots.MODEL, ms=5, label="learned")
        lettering(tally, np.column_stack([0 * rows, rows]), examples, size=9)
        worst = int(np.abs(estimates - truth).round(9).argmax())
        return (
            f"From {m:,} patients, the worst row is {names[worst]}: {estimates[worst]:.3f} for a "
            f"true {truth[worst]:.3f}.\nExamples of that row: {examples[worst]:,}. "
            f"Rows with none: {(examples == 0).sum()}."
        )

    lab.seed_button()
    return lab


def _places(network: BayesianNetwork, clinic: graphs.Places = CLINIC) -> graphs.Places:
    if network.parents.keys() == clinic.keys():
        return clinic
    return graphs.layout(network.graph)


def _on_node(
    lab: Lab, ax: Axes, places: graphs.Places, half: tuple[float, float], act: Callable[[str], None]
) -> None:
    @lab.on_click(ax)
    def click(drag: Drag) -> None:
        for name, centre in places.items():
            if (np.abs(np.subtract(centre, (drag.x, drag.y))) <= np.add(half, 0.03)).all():
                act(name)


def _caption(name: str, given: dict[str, str], otherwise: str = "") -> str:
    return f"{name} = {given[name]}" if name in given else name + otherwise


def _shared_bits(factors: list[Factor], first: str, second: str, given: Sequence[str]) -> float:
    """The mutual information of two variables, averaged over the states of what is observed."""
    joint = infer(factors, [first, second, *given]).posterior
    tables = joint.table.reshape(*joint.logs.shape[:2], -1).transpose(2, 0, 1)
    return float(sum(t.sum() * mutual_information(t / t.sum()) for t in tables if t.any()))


def _joined(factors: Sequence[Factor]) -> set[tuple[str, str]]:
    return {pair for factor in factors for pair in combinations(sorted(factor.states), 2)}


def _row_labels(factor: Factor) -> list[str]:
    *parents, name = factor.variables
    cases = (
        ", ".join(f"{p} {factor.states[p][i]}" for p, i in zip(parents, index, strict=True))
        for index in np.ndindex(factor.logs.shape[:-1])
    )
    return [f"{name} | {case}" if case else name for case in cases]


def _examples(codes: Codes, factor: Factor) -> Array:
    cells = np.ravel_multi_index([codes[name] for name in factor.states], factor.logs.shape)
    counts = np.bincount(cells, minlength=factor.logs.size).reshape(-1, factor.logs.shape[-1])
    return np.asarray(counts.sum(axis=1))
