"""The labs of lesson 32. Names and values come from a learner's file, and are drawn as text."""

from course_utils.labs.your_own_data.gaps import filling
from course_utils.labs.your_own_data.mistakes import held_out
from course_utils.labs.your_own_data.rules import columns

__all__ = ["columns", "filling", "held_out"]
