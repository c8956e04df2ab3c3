"""What nbval does not see in a stored notebook."""

import re
from urllib.parse import unquote

import nbformat
import pytest

from course_utils import catalogue
from course_utils.labs.engine.view import WIDGET_VIEW
from course_utils.resources import NOTEBOOKS
from tools.algorithm_cells import mirrored
from tools.contents import filled, timed
from tools.refresh import METADATA, README

each_lesson = pytest.mark.parametrize("path", catalogue.lesson_files(), ids=lambda path: path.stem)
PAGES = [README, NOTEBOOKS.parent / "data" / "README.md", *sorted(README.parent.glob("docs/*.md"))]


def cells(path, kind, tag=None):
    every = nbformat.read(path, as_version=4).cells
    return [c for c in every if c.cell_type == kind and tag in (None, *c.metadata.get("tags", ()))]


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


@each_lesson
def test_it_was_run_once_in_order_without_complaint(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr", output
    assert "NBVAL_" not in path.read_text("utf-8") and '"nbval-' not in path.read_text("utf-8")


@each_lesson
def test_it_is_small_and_holds_no_widget(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata == METADATA
    assert f'"{WIDGET_VIEW}":' not in path.read_text("utf-8")
    assert path.stat().st_size < 1_000_000


@each_lesson
def test_each_picture_is_described_and_each_lab_has_one(path):
    for cell in cells(path, "code"):
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert all(len(picture.metadata["image/png"]["alt"]) > 20 for picture in pictures)
        assert len(pictures) == 1 or "lab" not in cell.metadata.get("tags", ())


@each_lesson
def test_algorithm_cells_match_the_package(path):
    for cell in cells(path, "code"):
        is_tagged = "algorithm" in cell.metadata.get("tags", ())
        assert is_tagged == cell.source.startswith("# From course_utils")
        assert not is_tagged or cell.source == mirrored(cell.source), "Run python -m tools.refresh"


@pytest.mark.parametrize("path", [*catalogue.lesson_files(), *PAGES], ids=lambda path: path.name)
def test_links_resolve_and_lists_of_lessons_are_current(path):
    text = prose(path)
    assert filled(text, catalogue.lessons(), path.stem) == text, "Run python -m tools.refresh"
    outside_code = re.sub(r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", "", text, flags=re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", outside_code):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        # A learner's folder holds the lessons and nothing else.
        assert path.suffix == ".md" or linked in catalogue.lesson_files(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose(linked), re.M)
            assert unquote(anchor).lower() in [h.lower().replace(" ", "-") for h in headings]


@each_lesson
def test_its_time_matches_what_it_holds(path):
    every = nbformat.read(path, as_version=4).cells
    assert timed(every) == every[0].source, "Run python -m tools.refresh"
    assert timed(every * 2) != every[0].source


@each_lesson
def test_it_builds_on_earlier_lessons_and_leads_to_the_next(path):
    course = {lesson.name: lesson for lesson in catalogue.lessons()}
    assert all(name in course and name < path.stem for name in course[path.stem].prerequisites)
    assert "<!-- next -->" in cells(path, "markdown")[-1].source
    for number, title, name in re.findall(r"\[(\d\d)\. ([^]]+)\]\((\w+)\.ipynb", prose(path)):
        assert (number, " ".join(title.split())) == (name[:2], course[name].title)
