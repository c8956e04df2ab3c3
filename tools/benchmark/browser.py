"""Slider to pixels in real JupyterLab, for a lab and for the same scene under `interact`."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator

from tools.benchmark.scenes import TIMERS, setup_and_call
from tools.browser import Jupyter, jupyter

COLUMNS = ("Scene", "Lab (ms)", "`interact` (ms)", "Times faster", "After a drag (ms)")

# The lesson, the lab, the control to move, and its label.
SCENES = (
    ("13", "cost_contours", "theta1", "slope θ₁"),
    ("13", "cost_surface", "turn", "turn (°)"),
    ("14", "descent_path", "alpha", "learning rate α"),
    ("14", "descent_path", "turn", "turn (°)"),
    ("20", "boundary", "prior", "prior φ"),
    ("22", "soft_margin", "C", "price of slack C"),
    ("23", "playground", "gamma", "γ"),
    ("31", "denoising", "flip_chance", "noise ε"),
)
_IMPORT_RIVAL = "from tools.benchmark.baseline import under_interact"


def rows(only: str) -> Iterator[tuple[str, ...]]:
    with jupyter() as session:
        for number, lab_name, control, label in SCENES:
            scene = f"{number} {lab_name}, {label}"
            if only not in scene:
                continue
            setup, call = setup_and_call(number, lab_name)
            rival = f"{_IMPORT_RIVAL}\nunder_interact(lambda: {call}, {control!r})"
            session.write("scene", [setup, call, rival])
            session.open("scene")
            (lab,) = session.run_all(labs=1)
            session.page.evaluate(TIMERS)
            ours = _latency(session, lab, label)
            theirs = _latency(session, session.page.locator(".widget-interact"), label)
            settled = _after_drag(session, lab, label)
            yield scene, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}", f"{settled:.0f}"
            session.stop_kernels()


def _handle(root: Locator, label: str) -> Locator:
    return root.locator(".widget-slider", has_text=label).locator(".noUi-handle")


def _latency(session: Jupyter, root: Locator, label: str) -> float:
    session.place(root, 0, 0)
    times = root.evaluate(
        "(root, handle) => timeSteps(root, handle)", _handle(root, label).element_handle()
    )
    return float(median(times[4:]))


def _after_drag(session: Jupyter, lab: Locator, label: str) -> float:
    """The slowest of five drags across the picture, or along the slider if it takes no drags."""
    picture = lab.locator(".groundwork-picture")
    takes_drags = picture.get_attribute("role") == "application"
    surface = picture if takes_drags else _handle(lab, label).locator("../..")
    mouse, delays = session.page.mouse, list[float]()
    for _ in range(5):
        start = (0.2, 0.7)[len(delays) % 2]
        x, y = session.place(surface, start, 0.5)
        picture.evaluate("picture => watchDrag(picture)")
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 100, y + 40, steps=60)
        mouse.up()
        session.page.wait_for_timeout(1500)
        delays.append(session.page.evaluate("dragDelay()"))
    return float(max(delays))
