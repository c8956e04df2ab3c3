"""How fast each lab with a Play button can play in real JupyterLab, with its own pace lifted."""

from collections.abc import Iterator
from statistics import median

from course_utils.catalogue import lesson_files
from tools.benchmark.scenes import FIND_TOOLS, TIMERS
from tools.browser import jupyter
from tools.lesson_runner import run_lesson

COLUMNS = ("Lab", "Frames a second")

_SHOW = """%%capture --no-display
from pathlib import Path
from IPython.utils.capture import capture_output
from course_utils.labs.engine.controls import Player
from tools.lesson_runner import run_lesson

with capture_output():
    labs = run_lesson(Path({path!r})).labs
for name in {names!r}:
    for control in labs[name].controls.values():
        if isinstance(control, Player):
            control.seconds_per_step, control.value = 1 / 60, control.min
    display(labs[name])
"""


def rows(only: str) -> Iterator[tuple[str, ...]]:
    rates = []
    with jupyter() as session:
        for path in lesson_files():
            labs = run_lesson(path).labs if only in path.stem else {}
            names = [name for name, lab in labs.items() if "Play" in lab.buttons]
            if not names:
                continue
            session.write("scene", [FIND_TOOLS, _SHOW.format(path=str(path), names=names)])
            session.open("scene")
            for name, lab in zip(names, session.run_all(len(names)), strict=True):
                session.page.evaluate(TIMERS)
                session.place(lab, 0, 0)
                rates.append(lab.evaluate("root => playRate(root)"))
                yield f"{path.stem[:2]} {name}", f"{rates[-1]:.0f}"
            session.stop_kernels()
    yield f"**Median of {len(rates)} labs**", f"{median(rates):.0f}"
    yield "**Slowest**", f"{min(rates):.0f}"
