from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_utils import check, hint, solution
from course_utils.exercises import choice, close, function, judge, three_figures, up_to_scale, value

WORDS = {"hints": ["first", "second"], "explanation": "Because."}
value("test.vector", [0.5, 2], **WORDS)
value("test.tiny", 7.9e-14, **WORDS)
value("test.third", Fraction(1, 3), mistakes={"Doubled.": 2 / 3}, **WORDS)
value("test.direction", [3, 4], match=up_to_scale(close()), **WORDS)
value("test.count", 199, **WORDS)
value("test.rounded", [1.0849, 0], match=three_figures, **WORDS)
value("test.pair", (1, [2, 3]), **WORDS)
choice("test.letters", "ac", mistakes={"b": "Not b."}, **WORDS)
OFFSET = np.array([1.0])


@function("test.double", cases=[{"v": np.array([1.0, 5, 9])}, {"v": np.array([1.0, 2])}], **WORDS)
def double(v: np.ndarray) -> np.ndarray:
    # Twice over.
    return 2 * v


def in_place(v):
    v *= 2
    return v


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(("vector", form([0.5, 2])) for form in (list, tuple, np.array, pd.Series)),
        ("vector", [Fraction(1, 2), np.int64(2)]),
        ("vector", [[0.5], [2]]),
        ("third", np.float32(1 / 3)),
        ("rounded", [1.08, 0]),
        ("direction", [-0.6, -0.8]),
        ("pair", [1.0, (2, 3)]),
        *(("letters", form) for form in ("ac", "C, A", "(a) and (c)", ["c", "a"])),
        ("double", lambda v: [entry + entry for entry in v]),
    ],
)
def test_every_right_form_passes(name, answer):
    assert judge(f"test.{name}", answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [
        ("vector", [[0.5, 2], [0.5, 2]], "shape (2, 2), but should be an array of shape (2,)"),
        ("vector", 2, "a single number"),
        ("vector", ["0.5", "2"], "this list cannot be read"),
        ("vector", [[1], [1, 2]], "this list cannot be read"),
        ("vector", [0.5, None], "this list cannot be read"),
        ("vector", None, "None"),
        ("tiny", 0, "wrong value"),
        ("third", 0.333, "more digits"),
        ("rounded", [1.07, 0], "wrong value"),
        ("rounded", [1.08, 1e-4], "wrong value"),
        ("count", 198.4, "whole number"),
        ("third", 0.667, "Doubled."),
        ("direction", [0, 0], "wrong value"),
        ("pair", (1, [2, 4]), "part 2"),
        ("pair", 1, "2 parts"),
        ("letters", "abc", "Not b."),
        ("letters", "a", "left out"),
        ("letters", 3, '"a", "b", "c"'),
        ("double", [2, 4], "function itself"),
        ("double", lambda v: None, "`return` missing"),
        ("double", lambda v: v, "1/2 times"),
        ("double", lambda v: -2 * v, "wrong sign"),
        ("double", lambda v: np.log(-v), "NaN"),
        ("double", lambda v: v / 0, "infinite"),
        ("double", lambda v: v + OFFSET, "variable OFFSET"),
        ("double", lambda: 1, "raised an error"),
        ("double", in_place, "changed its argument v"),
    ],
)
def test_common_faults_are_named(name, answer, diagnosis):
    verdict = judge(f"test.{name}", answer)
    assert verdict.status == "wrong"
    assert diagnosis in verdict.message


@pytest.mark.parametrize(("name", "answer"), [("vector", [1, ...]), ("double", lambda v: ...)])
def test_a_blank_is_not_wrong(name, answer):
    assert judge(f"test.{name}", answer).status == "untried"


def test_the_smallest_failing_input_is_shown():
    lines = judge("test.double", lambda v: v**2).evidence.splitlines()
    assert lines[1:] == ["v = [1. 2.]", "", "returned [1. 4.]", "expected [2. 4.]"]


def test_an_exception_is_shown_at_its_line(capsys):
    def broken(v):
        return v[99]

    check("test.double", broken)
    assert "in broken:\n    return v[99]" in capsys.readouterr().out


def test_the_learners_text_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "course_utils.exercises.checker.page._show", lambda *parts: shown.extend(parts)
    )
    check("test.double", lambda v: "<img src=x>")
    assert "&lt;img" in shown[1]["text/html"] and "<img" not in shown[1]["text/html"]


def test_hints_come_one_at_a_time_and_the_solution_can_be_pasted(capsys):
    printed = []
    for _ in range(3):
        hint("test.double")
        printed.append(capsys.readouterr().out)
    assert ["second" in text for text in printed] == [False, True, True]
    solution("test.double")
    assert "def double(v):\n    # Twice over.\n    return 2 * v\n" in capsys.readouterr().out


def test_a_wrong_name_lists_the_lessons_exercises():
    with pytest.raises(ValueError, match=r"13\.cost_by_hand"):
        check("13.nothing", 1)


def test_an_attribute_is_not_taken_for_a_notebook_variable():
    notebook = {"mean": np.zeros(3)}
    exec("def f(X, y, theta): return (X @ theta).mean()", notebook)
    verdict = judge("13.absolute_cost", notebook["f"])
    assert verdict.status == "wrong" and "variable" not in verdict.message
