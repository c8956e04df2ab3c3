"""Notebook cells that bring one of a lesson's labs to the page."""

import ast
from pathlib import Path

import nbformat

from course_utils.catalogue import lesson_files

FIND_TOOLS = f"import sys\nsys.path.insert(0, {str(Path(__file__).parents[2])!r})"
TIMERS = Path(__file__).with_name("timers.js").read_text("utf-8")


def setup_and_call(number: str, lab_name: str) -> tuple[str, str]:
    """A silent cell with the lesson's own code as far as the lab, and the call that makes it."""
    path = next(path for path in lesson_files() if path.name.startswith(number))
    setup = ["%%capture", FIND_TOOLS]
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            call = ast.unparse(tree.body.pop()) if "lab" in cell.metadata.get("tags", ()) else ""
            setup.append(ast.unparse(tree))
            if f".{lab_name}(" in call:
                return "\n".join(setup), call
    raise ValueError(f"Lesson {number} has no lab called {lab_name}.")
