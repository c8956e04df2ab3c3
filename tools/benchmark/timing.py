"""Timing rivals side by side."""

import time
from collections.abc import Callable
from statistics import median


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def in_turns(actions: list[Callable[[], object]]) -> list[float]:
    """Median seconds for each. Taking turns shares out whatever else the machine is doing."""
    times: list[list[float]] = [[] for _ in actions]
    while len(times[0]) < 51 and sum(map(sum, times)) < 2:
        for action, taken in zip(actions, times, strict=True):
            taken.append(seconds(action))
    return [median(taken) for taken in times]
