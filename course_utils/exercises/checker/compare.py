"""Whether an answer is the expected one, in any of the forms that a right answer can take."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from course_utils.algorithms.arrays import Array

# Takes the answer and the expected value, as float arrays of one shape.
Match = Callable[[Array, Array], bool]


def close(rtol: float = 1e-6, atol: float = 0.0) -> Match:
    """Each entry agrees relatively, however tiny. An exact zero allows for rounding error."""

    def match(answer: Array, expected: Array) -> bool:
        slack = np.where(expected == 0, max(atol, 1e-9), atol)
        return bool(np.isclose(answer, expected, rtol, slack, equal_nan=True).all())

    return match


def three_figures(answer: Array, expected: Array) -> bool:
    """Right to three significant figures, or within 0.2% if rounding on the way has moved it."""
    sizes = np.where(expected == 0, 1e-7, np.abs(expected))
    half_digit = 0.00501 * 10 ** np.floor(np.log10(sizes))
    return bool((np.abs(answer - expected) <= np.maximum(half_digit, 2e-3 * sizes)).all())


def up_to_sign(match: Match) -> Match:
    """The expected array or its negative."""
    return lambda answer, expected: match(answer, expected) or match(-answer, expected)


def up_to_scale(match: Match) -> Match:
    """Any multiple of the expected array, except zero."""

    def match_direction(answer: Array, expected: Array) -> bool:
        length = np.linalg.norm(answer)
        unit = expected / np.linalg.norm(expected)
        return bool(0 < length < np.inf) and up_to_sign(match)(answer / length, unit)

    return match_direction


def as_numbers(value: Any) -> Array | None:
    """A list, Series, Fraction or scalar as a float array; None if it is not made of numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "c":
            array = np.real_if_close(array)
        if array.dtype.kind not in "biufO" or (array.dtype == object and None in array.flat):
            return None
        return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def is_blank(answer: Any) -> bool:
    """The `...` that an exercise starts with, alone or still standing inside the answer."""
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.tolist()
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    return any(map(is_blank, answer)) if isinstance(answer, list | tuple) else answer is ...


def difference(answer: Any, expected: Any, match: Match) -> str | None:
    """How the answer differs, as the end of a sentence about it; None if it is right."""
    if answer is None and expected is not None:
        return "is None"
    if isinstance(expected, Mapping):
        if not isinstance(answer, Mapping) or set(answer) != set(expected):
            return f"should be a dictionary with the keys {list(expected)}"
        return difference([answer[key] for key in expected], tuple(expected.values()), match)
    if isinstance(expected, tuple):
        is_sequence = hasattr(answer, "__len__") and getattr(answer, "ndim", 1) > 0
        if not is_sequence or isinstance(answer, str | set) or len(answer) != len(expected):
            return f"should have {len(expected)} parts"
        for place, (part, wanted) in enumerate(zip(answer, expected, strict=True), 1):
            if fault := difference(part, wanted, match):
                return f"{fault} in part {place}"
        return None
    numbers, wanted = as_numbers(answer), as_numbers(expected)
    if wanted is None:
        same = np.array_equal(np.asarray(answer, dtype=object), np.asarray(expected, dtype=object))
        return None if same else "has the wrong value"
    if numbers is None:
        kind = type(answer).__name__
        return f"should be {_shape_in_words(wanted)}, and this {kind} cannot be read as one"
    if numbers.shape != wanted.shape:
        return f"is {_shape_in_words(numbers)}, but should be {_shape_in_words(wanted)}"
    if match(numbers, wanted):
        return None
    if np.isnan(numbers).any():
        return "contains NaN, which comes from 0/0, ∞/∞, 0 × ∞ or the log of a negative number"
    if (np.isinf(numbers) & np.isfinite(wanted)).any():
        return "is infinite, which comes from dividing by zero, log(0) or overflow"
    return "has the wrong value"


def constant_factor(answers: list[Any], expected: list[Any]) -> float | None:
    """The number by which every one of several results is out, if there is one."""
    pairs = [(as_numbers(a), as_numbers(e)) for a, e in zip(answers, expected, strict=True)]
    got: list[float] = []
    wanted: list[float] = []
    for answer, right in pairs:
        if answer is None or right is None or answer.shape != right.shape:
            return None
        got.extend(answer.flat)
        wanted.extend(right.flat)
    if len(set(wanted) - {0}) < 2 or not np.isfinite([got, wanted]).all():
        return None
    largest = np.abs(wanted).argmax()
    factor = float(got[largest] / wanted[largest])
    return factor if factor and close()(np.array(got), factor * np.array(wanted)) else None


def _shape_in_words(array: Array) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"
