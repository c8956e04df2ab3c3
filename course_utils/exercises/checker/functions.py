"""Exercises whose answer is a function, judged by calling it."""

import ast
import dis
import inspect
import pickle
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from course_utils.errors import describe
from course_utils.exercises.checker.compare import Match, constant_factor, difference, is_blank
from course_utils.exercises.checker.kinds import RIGHT, UNTRIED, Exercise, Verdict

Case = Mapping[str, Any]


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: BaseException | None = None
    changed: str | None = None  # The name of an argument that the call altered.


@dataclass(kw_only=True)
class FunctionExercise(Exercise):
    cases: Sequence[Case]
    mistakes: Mapping[str, Callable[..., Any]]
    match: Match

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return UNTRIED
        if not callable(answer):
            return Verdict(
                "wrong", "Pass the function itself: its name, with no brackets after it."
            )
        cases = sorted(self.cases, key=_size)
        outcomes = [_call(answer, case) for case in cases]
        if all(is_blank(outcome.result) for outcome in outcomes):
            return UNTRIED
        expected = [self.answer(*deepcopy(case).values()) for case in cases]
        for case, outcome, wanted in zip(cases, outcomes, expected, strict=True):
            if fault := self._fault(outcome, wanted):
                note = _note_on_globals(answer)
                message = (
                    self._known_mistake(cases, outcomes)
                    or _wrong_factor(outcomes, expected)
                    or fault
                )
                return Verdict("wrong", message + note, _evidence(case, outcome, wanted))
        return RIGHT

    def worked_solution(self) -> str:
        return f"{self.explanation}\n\n```python\n{self.source()}```"

    def source(self) -> str:
        """The reference solution without its decorator and annotations, ready to paste."""
        text = textwrap.dedent(inspect.getsource(self.answer))
        definition = ast.parse(text).body[0]
        assert isinstance(definition, ast.FunctionDef)
        for argument in definition.args.args:
            argument.annotation = None
        lines = text.splitlines(keepends=True)
        start = definition.body[0].lineno - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return f"def {definition.name}({ast.unparse(definition.args)}):\n{''.join(lines[start:])}"

    def _fault(self, outcome: Outcome, wanted: Any) -> str | None:
        if outcome.error is not None:
            return "Your function raised an error."
        if outcome.changed:
            return (
                f"Your function changed its argument {outcome.changed}, which its caller still "
                "needs. Operators such as -= write into the array: make a new one."
            )
        if outcome.result is None and wanted is not None:
            return "Your function returned None. Is the `return` missing?"
        fault = difference(outcome.result, wanted, self.match)
        return fault and f"The result {fault}."

    def _known_mistake(self, cases: list[Case], outcomes: list[Outcome]) -> str | None:
        def agree(theirs: Outcome, known: Outcome) -> bool:
            if theirs.error is not None or known.error is not None:
                return type(theirs.error) is type(known.error)
            return difference(theirs.result, known.result, self.match) is None

        # A function that never returns could have any fault: its own error says more.
        if all(outcome.error is not None for outcome in outcomes):
            return None
        for message, mistake in self.mistakes.items():
            if all(agree(o, _call(mistake, c)) for o, c in zip(outcomes, cases, strict=True)):
                return message
        return None


def _call(function: Callable[..., Any], case: Case) -> Outcome:
    arguments = deepcopy(dict(case))
    try:
        with warnings.catch_warnings(action="ignore"):  # The verdict speaks of NaN and overflow.
            result = function(*arguments.values())
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    changed = (
        name
        for name, given in case.items()
        if isinstance(given, np.ndarray | list | dict)
        and pickle.dumps(deepcopy(given)) != pickle.dumps(deepcopy(arguments[name]))
    )
    return Outcome(result, changed=next(changed, None))


def _wrong_factor(outcomes: list[Outcome], expected: list[Any]) -> str | None:
    factor = constant_factor([outcome.result for outcome in outcomes], expected)
    if factor is not None and np.isclose(factor, -1):
        return "Every result has the right size and the wrong sign."
    if factor is not None and not np.isclose(factor, 1):
        ratio = Fraction(factor).limit_denominator(12)
        shown = ratio if np.isclose(float(ratio), factor, atol=0) else f"{factor:.4g}"
        return f"Every result is {shown} times what it should be. Look at your constant factors."
    return None


def _note_on_globals(answer: Any) -> str:
    # `inspect.getclosurevars` would take the attribute in `x.mean()` for a variable `mean`.
    steps = dis.get_instructions(answer) if inspect.isfunction(answer) else ()
    for name in (step.argval for step in steps if step.opname == "LOAD_GLOBAL"):
        held = answer.__globals__.get(name)
        if isinstance(held, int | float) or isinstance(getattr(held, "shape", None), tuple):
            return (
                f" Your function reads the notebook's variable {name}, but it is tried on "
                "other data, so work from its arguments alone."
            )
    return ""


def _evidence(case: Case, outcome: Outcome, wanted: Any) -> str:
    lines = [_labelled(f"{name} = ", given) for name, given in case.items()]
    if outcome.error is not None:
        ending = describe(outcome.error)
    else:
        ending = f"{_labelled('returned ', outcome.result)}\n{_labelled('expected ', wanted)}"
    return "\n".join(["The smallest input that shows it:", *lines, "", ending])


def _labelled(label: str, shown: Any) -> str:
    with np.printoptions(precision=6, threshold=40, legacy="1.25"):
        if callable(shown):
            text = str(shown.__doc__ or shown.__name__)
        else:
            text = str(shown) if isinstance(shown, np.ndarray) else repr(shown)
    return label + text[:1000].replace("\n", "\n" + " " * len(label))


def _size(case: Case) -> int:
    def count(given: Any) -> int:
        return sum(map(count, given)) if isinstance(given, list | tuple) else int(np.size(given))

    return count(list(case.values()))
