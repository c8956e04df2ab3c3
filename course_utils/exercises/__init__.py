"""Checked exercises: the checker, and one module of exercises for each lesson."""

from course_utils.exercises.checker.compare import close, three_figures, up_to_scale, up_to_sign
from course_utils.exercises.checker.page import check, hint, solution
from course_utils.exercises.checker.registry import choice, function, judge, value

__all__ = [
    "check",
    "choice",
    "close",
    "function",
    "hint",
    "judge",
    "solution",
    "three_figures",
    "up_to_scale",
    "up_to_sign",
    "value",
]
