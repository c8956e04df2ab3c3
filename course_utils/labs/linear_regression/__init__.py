"""The labs of lesson 15."""

from course_utils.labs.linear_regression.curves import bandwidth, polynomial
from course_utils.labs.linear_regression.geometry import mirror, projection
from course_utils.labs.linear_regression.rounding import digits
from course_utils.labs.linear_regression.slopes import bedrooms, collinearity

__all__ = ["bandwidth", "bedrooms", "collinearity", "digits", "mirror", "polynomial", "projection"]
