"""Sync, execute and normalise lessons: python -m tools.refresh [LESSON ...]

A LESSON is a number, or a jupytext file such as scratch/13_cost_function.md, which replaces the
notebook of the same name. With none, every lesson is refreshed, and the README's index too.
"""

import argparse
import hashlib
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from course_utils.catalogue import lesson_files, lessons, parse_lesson
from course_utils.labs.engine.view import WIDGET_VIEW
from course_utils.resources import NOTEBOOKS
from tools.algorithm_cells import mirrored
from tools.contents import filled, timed

README = NOTEBOOKS.parent / "README.md"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refreshed(source: Path) -> str:
    """The notebook as it should be stored."""
    notebook = jupytext.read(source)
    notebook.cells[0].source = timed(notebook.cells)
    this = parse_lesson(source.stem, notebook.cells[0].source)
    others = [lesson for lesson in lessons() if lesson.name != this.name]
    course = sorted([this, *others], key=lambda lesson: lesson.name)
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    for place, cell in enumerate(notebook.cells):
        tags = cell.metadata.get("tags")
        cell.metadata, cell.id = {"tags": tags} if tags else {}, str(place)
        if cell.cell_type == "markdown":
            cell.source = filled(cell.source, course, source.stem)
        elif "algorithm" in (tags or ()):
            cell.source = mirrored(cell.source)
    notebook = _formatted(notebook)
    execute(notebook)
    _normalise(notebook)
    return f"{nbformat.writes(notebook)}\n"


def execute(notebook: Any) -> None:
    NotebookClient(
        notebook,
        timeout=300,
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": NOTEBOOKS}},
    ).execute()


def _formatted(notebook: Any) -> Any:
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "lesson.ipynb"]
    done = subprocess.run(
        command,
        input=nbformat.writes(notebook),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
        cwd=README.parent,
    )
    return nbformat.reads(done.stdout, as_version=4)


def _normalise(notebook: Any) -> None:
    """Drop what differs from run to run: widget models, versions and random cell ids."""
    notebook.metadata = nbformat.from_dict(METADATA)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def _store(path: Path, text: str) -> None:
    is_same = path.exists() and path.read_bytes() == text.encode()
    if not is_same:
        path.write_bytes(text.encode())
    print(path.name, "is unchanged" if is_same else "was written", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", metavar="LESSON")
    asked = parser.parse_args().lessons
    by_number = {path.name[:2]: path for path in lesson_files()}
    # Lesson 00 adds up the others' times, so it goes last.
    for source in [by_number.get(name, Path(name)) for name in asked or reversed(by_number)]:
        if not source.is_file():
            parser.error(f"{source} is neither a lesson's number nor a file")
        try:
            _store(NOTEBOOKS / f"{source.stem}.ipynb", refreshed(source))
        except CellExecutionError as error:
            print(f"{source} failed, so nothing was written for it.\n{error}", file=sys.stderr)
            return 1
    if not asked:
        _store(README, filled(README.read_text("utf-8"), lessons()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
