"""The kernel's share of a frame, for every control, button and drag of every lab."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
from matplotlib.axes import Axes

from course_utils import Lab
from course_utils.catalogue import lesson_files
from course_utils.labs.engine.screen import jpeg
from tools.benchmark.timing import seconds
from tools.lesson_runner import run_lesson, settings

COLUMNS = ("Lab", "Frame (ms)", "Times faster than a full redraw", "Slowest control (ms)")

Change = Callable[[], None]


def rows(only: str) -> Iterator[tuple[str, ...]]:
    measured = []
    for path in lesson_files():
        for name, lab in run_lesson(path).labs.items() if only in path.stem else ():
            times = {control: _typical(lab, changes) for control, changes in _changes(lab)}
            slowest = max(times, key=times.__getitem__)
            typical = median(times.values())
            gain = _typical(lab, [partial(_spoil_background, lab)] * 5) / typical
            measured.append((typical, gain, times[slowest]))
            yield _row(f"{path.stem[:2]} {name}", *measured[-1], f" ({slowest})")
    yield _row(f"**Median of {len(measured)} labs**", *np.median(measured, axis=0))
    frames, gains, slowest_times = np.transpose(measured)
    yield _row("**Worst in each column**", frames.max(), gains.min(), slowest_times.max())


def _row(name: str, typical: float, gain: float, slowest: float, note: str = "") -> tuple[str, ...]:
    return name, f"{typical:.0f}", f"{gain:.1f}", f"{slowest:.0f}{note}"


def _changes(lab: Lab) -> Iterator[tuple[str, list[Change]]]:
    """For each way of working the lab, a run of changes that covers its range."""
    for name, control in lab.controls.items():
        values = settings(control)
        if hasattr(control, "max"):
            spacing = np.geomspace if hasattr(control, "base") else np.linspace
            values = list(spacing(values[0], values[1], 9))
        else:
            values.sort(key=lambda value: value is lab[name])  # So that every one is a change.
        yield name, [partial(lab.set, **{name: value}) for value in values]
    for label in sorted(lab.buttons.keys() - {"Play", "Reset"}):
        yield label, [partial(lab.press, label)] * 3
    for number, ax in enumerate(lab.gestures.handlers, 1):
        yield f"drag {number}", _drag(lab, ax)


def _drag(lab: Lab, ax: Axes) -> list[Change]:
    box = ax.get_position()
    along = [(box.x0 + t * box.width, box.y0 + t * box.height) for t in np.linspace(0.3, 0.7, 9)]
    return [
        partial(lab.point, [("press", *along[0])]),
        *(partial(lab.point, [("move", x, y)]) for x, y in along[1:]),
    ]


def _typical(lab: Lab, changes: list[Change]) -> float:
    """The median milliseconds from a change to its encoded frame, starting from a reset."""
    lab.reset()
    lab.picture()
    return 1000 * median(seconds(c) + seconds(lambda: jpeg(lab.picture())) for c in changes)


def _spoil_background(lab: Lab) -> None:
    lab.reset()
    lab.figure.patch.stale = True  # A changed still artist has the whole figure painted again.
