"""The labs of lesson 06."""

from course_utils.labs.probability.counting import base_rates, many_chances, two_dice
from course_utils.labs.probability.pooling import hidden_cause

__all__ = ["base_rates", "hidden_cause", "many_chances", "two_dice"]
