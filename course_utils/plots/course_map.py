"""The prerequisite map, drawn from the lessons themselves."""

from matplotlib.figure import Figure
from matplotlib.patches import Arc

from course_utils import catalogue
from course_utils.plots.colours import GUIDE, MODEL
from course_utils.plots.output import figure


def course_map(goal: int | None = None) -> Figure:
    """The lessons in a column, with an arc from each down to those that build directly on it.

    Given a lesson's number as `goal`, it fades all but the way there.
    """
    course = catalogue.lessons()
    needs = catalogue.ancestors(course)
    row = {lesson.name: place for place, lesson in enumerate(course)}
    way = course if goal is None else catalogue.way_to(course, [goal])
    if not way:
        raise ValueError(f"goal must be a lesson's number, 0 to {course[-1].number}, not {goal!r}.")
    made, ax = figure(size=(8, 0.9 + 0.27 * len(course)))
    ax.set_title(
        f"{len(way)} lessons, about {sum(lesson.minutes for lesson in way) / 60:.0f} hours"
    )
    widest = 1
    for place, lesson in enumerate(course):
        colour, ink, width = (MODEL, None, 1.6) if lesson in way else ("#DDDFE2", "#757575", 0.9)
        implied = set().union(*(needs[name] for name in lesson.prerequisites))
        for name in sorted(set(lesson.prerequisites) - implied):
            span = place - row[name]
            widest = max(widest, span)
            arc = Arc((0, place - span / 2), 2 * span, span, theta1=90, theta2=270, color=colour)
            ax.add_patch(arc).set(linewidth=width, zorder=width)
        ax.plot(0, place, "o", color=colour, ms=7)
        beside = {"textcoords": "offset points", "va": "center", "color": ink}
        ax.annotate(f"{lesson.name[:2]}  {lesson.title}", (0, place), (10, 0), **beside)
        if place == 0 or course[place - 1].part != lesson.part:
            edge = ax.get_yaxis_transform()
            ax.text(1, place, lesson.part, transform=edge, ha="right", va="center", color="#666666")
            ax.axhline(place - 0.5, xmin=0.26, color=GUIDE, lw=0.5)
    ax.set(xlim=(-1.05 * widest, 3.15 * widest), ylim=(len(course) - 0.5, -0.6))
    ax.set_axis_off()
    return made
