import pytest

from course_utils import plots


def lit(figure):
    return [
        int(dot.get_ydata()[0]) for dot in figure.axes[0].lines if dot.get_color() == plots.MODEL
    ]


def test_a_goal_lights_its_lesson_and_all_that_it_builds_on():
    assert lit(plots.course_map(goal=14)) == [0, 1, 2, 3, 4, 5, 13, 14]
    assert lit(plots.course_map()) == list(range(33))


def test_a_goal_that_is_no_lesson_is_named():
    with pytest.raises(ValueError, match="0 to 32, not 40"):
        plots.course_map(goal=40)
