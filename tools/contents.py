"""The text that lists or links lessons, written from the catalogue so that it stays true."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from course_utils import catalogue
from course_utils.catalogue import Lesson

_BLOCK = re.compile(r"(<!-- (index|routes|next) -->\n).*?(<!-- end -->)", re.S)


def filled(text: str, course: list[Lesson], lesson_name: str = "") -> str:
    """Rewrite each block between `<!-- index -->`, `routes` or `next`, and `<!-- end -->`."""

    def fill(block: re.Match[str]) -> str:
        if block[2] == "next":
            body = _next(course, lesson_name)
        else:
            body = _index(course) if block[2] == "index" else _routes(course)
        return f"{block[1]}\n{body}\n\n{block[3]}"

    return _BLOCK.sub(fill, text)


def timed(cells: Sequence[Any]) -> str:
    """The opening cell, with its time worked out from what the lesson holds."""
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    prose, equations = re.subn(r"\$\$.*?\$\$", "", _BLOCK.sub("", text), flags=re.S)
    tags = [cell.metadata.get("tags", ()) for cell in cells if cell.cell_type == "code"]
    work = sum(5 if "exercise" in tag else 4 if "lab" in tag else 1 for tag in tags)
    minutes = 10 * max(1, round((len(prose.split()) / 150 + equations + work) / 10))
    return re.sub(r"(?<=\*\*Time:\*\* about )\d+", str(minutes), cells[0].source)


def _link(lesson: Lesson, folder: str = "") -> str:
    return f"[{lesson.name[:2]}. {lesson.title}]({folder}{lesson.name}.ipynb)"


def _index(course: list[Lesson]) -> str:
    rows = ["| Part | Lesson | Minutes | Builds on |", "|---|---|---|---|"]
    for part, lessons in groupby(course, lambda lesson: lesson.part):
        for place, lesson in enumerate(lessons):
            needs = ", ".join(name[:2] for name in lesson.prerequisites)
            cells = ["" if place else part, _link(lesson, "notebooks/"), str(lesson.minutes), needs]
            rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def _routes(course: list[Lesson]) -> str:
    rows = ["| Route | Lessons, in order | Hours |", "|:--|:--|--:|"]
    for route, lessons in catalogue.routes(course).items():
        links = ", ".join(f"[{lesson.name[:2]}]({lesson.name}.ipynb)" for lesson in lessons)
        hours = sum(lesson.minutes for lesson in lessons) / 60
        rows.append(f"| {route} | {links} | {round(2 * hours) / 2:g} |")
    return "\n".join(rows)


def _next(course: list[Lesson], name: str) -> str:
    later = [lesson for lesson in course if lesson.name > name]
    return f"**Next:** {_link(later[0])}" if later else f"**Back to the map:** {_link(course[0])}"
