import re

import nbformat
from playwright.sync_api import expect

from course_utils.catalogue import lesson_files
from course_utils.exercises.checker.registry import of_lesson

expect.set_options(timeout=30_000)

SMALL_LAB = """
import time
from course_utils.labs import Lab, player, slider
lab = Lab("A test.", n=slider("n", 0, 5, 1), step=player("step", 40), clicks=0, x=0.0)
ax = lab.figure.subplots()

@lab.draw
def draw(n, step, clicks, x):
    time.sleep(0.1)
    return f"<b>{6 // n}</b> step {step} clicks {clicks} x {x:.1f}"

@lab.on_drag(ax)
def count(drag):
    lab.set(clicks=lab["clicks"] + (drag.phase == "release"), x=drag.x)

lab
"""

EVERY_CONTROL = """
from course_utils.labs import Lab, choice, log_slider, player, slider, text, toggle
lab = Lab(
    "A test.", whole=slider("whole", 0, 5, 1), real=slider("real", 0.0, 1.0, 0.5, step=0.1),
    rate=log_slider("rate", 0.1, 10, 1, per_decade=1), menu=choice("menu", ["one", "two"]),
    box=toggle("box"), words=text("words"), step=player("step", 3), seed=0,
)
lab.axes3d(turn=0)
lab.seed_button()

@lab.draw
def draw(whole, real, rate, menu, box, words, step, seed, tilt):
    return f"{whole=} {real=:.1f} {rate=:.0f} {menu=} {box=} {words=} {step=} {seed=} {tilt=}"

lab
"""


def pixels(lab):
    return lab.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def test_a_learner_drags_slides_is_checked_saves_and_reopens(session):
    page = session.page
    session.open("13_cost_function")
    _, contours, surface, _ = session.run_all(labs=4)
    readout, picture = contours.get_by_role("status"), contours.locator("canvas")
    stored_pictures = page.locator(".jp-OutputArea-output img:visible")
    expect(stored_pictures).to_have_count(1)

    before = pixels(contours)
    page.mouse.move(*session.place(picture, 0.8, 0.3))
    page.mouse.down()
    page.mouse.move(*session.place(picture, 1.02, 1.05), steps=30)
    page.mouse.up()
    expect(readout).to_contain_text("h(x) = 300.00 + 10.00 x")
    expect(contours.locator(".widget-readout").first).to_have_text("300")
    assert pixels(contours) != before
    expect(picture).to_have_attribute("width", "1800")

    contours.locator(".noUi-handle").first.press("ArrowLeft")
    expect(readout).to_contain_text("h(x) = 299.00 + 10.00 x")
    expect(contours.get_by_role("slider", name="intercept θ₀")).to_be_focused()

    page.mouse.move(*session.place(surface.locator("canvas"), 0.25, 0.6))
    page.mouse.down()
    page.mouse.move(*session.place(surface.locator("canvas"), 0.15, 0.6), steps=5)
    page.mouse.up()
    expect(surface.locator(".widget-readout").nth(2)).to_have_text(re.compile("^(9|10|11)$"))

    cell = page.locator(".jp-CodeCell", has_text="13.absolute_cost")
    for body, reply in {
        "X @ nonsense": "at line 2, in f:",
        "abs(X @ t - y).mean()": "Right.",
    }.items():
        cell.scroll_into_view_if_needed()
        cell.locator(".cm-content").fill(
            f'def f(X, y, t):\n    return {body}\ncheck("13.absolute_cost", f)'
        )
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text(reply)

    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        session.menu("File", "docmanager:save")
    session.stop_kernels()
    session.open("13_cost_function")
    expect(stored_pictures).to_have_count(5)
    expect(cell.locator(".jp-OutputArea")).to_contain_text("Right.")
    page.wait_for_timeout(4000)  # Long enough for JupyterLab to give up on the old widgets.
    expect(page.locator(".jp-OutputArea-output:visible", has_text="widget")).to_have_count(0)


def test_clicks_keys_play_and_errors_on_a_slow_kernel(session):
    page = session.page
    session.write("small", [SMALL_LAB])
    session.open("small")
    (lab,) = session.run_all(labs=1)
    readout, picture = lab.get_by_role("status"), lab.locator("canvas")
    expect(readout).to_contain_text("<b>6</b>")

    middle = session.place(picture, 0.52, 0.5)
    for _ in range(10):
        page.mouse.click(*middle)
    expect(readout).to_contain_text("clicks 10 x 0.5")

    picture.press("Enter")
    expect(readout).to_contain_text("clicks 11")
    page.keyboard.down("Shift")
    for _ in range(19):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Shift")
    expect(readout).to_contain_text("clicks 12 x 0.7")

    lab.get_by_role("button", name="Play").press("Enter")
    expect(readout).not_to_contain_text("step 0 ")
    lab.get_by_role("button", name="Pause").press("Enter")
    expect(picture).to_have_attribute("width", "1800")  # It sharpens only once it is at rest.
    expect(readout).not_to_contain_text("step 40")
    lab.get_by_role("button", name="Play").press("Enter")
    expect(readout).to_contain_text("step 40")
    expect(lab.get_by_role("button", name="Play")).to_be_visible()

    lab.locator(".noUi-handle").first.press("ArrowLeft")
    expect(readout).to_contain_text("ZeroDivisionError")
    expect(readout).to_contain_text("6 // n")
    lab.get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text("step 0 clicks 0")


def test_tab_reaches_every_kind_of_control_and_keys_work_it(session):
    page = session.page
    session.write("controls", [EVERY_CONTROL])
    session.open("controls")
    (lab,) = session.run_all(labs=1)
    page.locator(".cm-content").first.press("Escape")
    for role, name, keys, result in [
        ("slider", "whole", ["ArrowRight"], "whole=2"),
        ("slider", "real", ["ArrowLeft"], "real=0.4"),
        ("slider", "rate", ["ArrowUp"], "rate=10"),
        ("combobox", "menu", ["ArrowDown"], "menu='two'"),
        ("checkbox", "box", ["Space"], "box=True"),
        ("textbox", "words", list("add"), "words='add'"),  # JupyterLab's keys for editing cells.
        ("slider", "tilt (°)", ["ArrowRight"], "tilt=31"),
        ("button", "Step", ["Enter"], "step=1"),
        ("button", "Draw again", ["Space"], "seed=1"),
        ("button", "Reset", ["Enter"], "tilt=30"),
        ("application", "A test.", ["Shift+ArrowDown"], "tilt=34"),
    ]:
        wanted = lab.get_by_role(role, name=name, exact=True).and_(page.locator(":focus"))
        for _ in range(8):
            if not wanted.count():
                page.keyboard.press("Tab")
        expect(wanted).not_to_have_css("outline-style", "none", timeout=3000)
        for key in keys:
            page.keyboard.press(key)
        expect(lab.get_by_role("status")).to_contain_text(result)


def test_the_server_wants_its_token(session):
    base = session.address.partition("lab/")[0]
    assert base.startswith("http://127.0.0.1:")
    session.page.context.clear_cookies()
    assert session.page.request.get(f"{base}api/contents").status == 403


def rendering_faults(session, texts):
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_markdown_cell("\n\n".join([*texts, "$END$"]))]
    )
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, session.folder / "maths.ipynb")
    session.open("maths")
    page = session.page.locator(".jp-RenderedMarkdown")
    expect(page.locator("p").last.locator("mjx-container")).to_have_count(1, timeout=120_000)
    return page.evaluate(
        """page => {
            const bad = [...page.querySelectorAll('merror, mtext[mathcolor=red]')];
            page.querySelectorAll('mjx-container, code').forEach(element => element.remove());
            const untypeset = page.textContent.match(/.*[$\\\\].*/g) ?? [];
            return [...bad.map(element => element.textContent), ...untypeset];
        }"""
    )


def test_faulty_maths_is_noticed(session):
    assert len(rendering_faults(session, [r"$\nonsense$", "$x^$", r"\theta outside maths"])) == 3


def test_all_maths_renders(session):
    texts = []
    for path in lesson_files():
        for cell in nbformat.read(path, as_version=4).cells:
            texts += [cell.source] if cell.cell_type == "markdown" else []
            texts += [out.get("data", {}).get("text/latex", "") for out in cell.get("outputs", ())]
        for exercise in of_lesson(path.name[:2]):
            texts += [*exercise.hints, exercise.worked_solution()]
    assert rendering_faults(session, texts) == []
