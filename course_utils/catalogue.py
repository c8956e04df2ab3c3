"""What the course holds, read from the opening cell of each lesson."""

import json
import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from course_utils.resources import NOTEBOOKS

# Each part by the number of its first lesson.
PARTS = {
    0: "Start",
    1: "Linear algebra and calculus",
    6: "Probability and statistics",
    13: "Linear models",
    20: "Generative models",
    22: "Support vector machines",
    25: "Generalisation",
    30: "Graphical models",
    32: "Your own data",
}


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    minutes: int
    prerequisites: tuple[str, ...]

    @property
    def number(self) -> int:
        return int(self.name[:2])

    @property
    def part(self) -> str:
        return PARTS[max(first for first in PARTS if first <= self.number)]


def lesson_files(folder: Path = NOTEBOOKS) -> list[Path]:
    """The lessons in a folder, in order."""
    return sorted(
        path for path in folder.glob("*.ipynb") if re.fullmatch(r"\d\d_\w+", path.stem, re.ASCII)
    )


def parse_lesson(name: str, opening: str) -> Lesson:
    title = re.match(r"# \d\d\. (.+)", opening)
    facts = re.search(
        r"\*\*Time:\*\* about (\d+) minutes\.\s+\*\*Builds on:\*\*(.+)", opening, re.S
    )
    if not title or not facts:
        raise ValueError(
            f"The first cell of {name} must start with '# NN. Title' and end with "
            "'**Time:** about N minutes. **Builds on:** ...'."
        )
    prerequisites = re.findall(r"\]\((\w+)\.ipynb", facts[2])
    return Lesson(name, title[1], int(facts[1]), tuple(prerequisites))


def lessons() -> list[Lesson]:
    return [
        parse_lesson(path.stem, "".join(json.loads(path.read_bytes())["cells"][0]["source"]))
        for path in lesson_files()
    ]


def ancestors(course: list[Lesson]) -> dict[str, set[str]]:
    """For each lesson, everything it builds on, directly or through other lessons."""
    found: dict[str, set[str]] = {}
    for lesson in course:
        found[lesson.name] = set(lesson.prerequisites).union(
            *(found[name] for name in lesson.prerequisites)
        )
    return found


def way_to(course: list[Lesson], goals: Container[int]) -> list[Lesson]:
    """The lessons with these numbers and all that they build on, in order."""
    needs = ancestors(course)
    wanted = {lesson.name for lesson in course if lesson.number in goals}
    wanted = wanted.union(*(needs[name] for name in wanted))
    return [lesson for lesson in course if lesson.name in wanted]


def routes(course: list[Lesson]) -> dict[str, list[Lesson]]:
    """Ways through the course: the lessons that a reader is after, and all they build on."""
    goals = {
        "Everything": range(100),
        "To the SVM": (13, 14, 22, 23, 24),
        "Statistics only": range(6, 13),
    }
    return {route: way for route, numbers in goals.items() if (way := way_to(course, numbers))}
