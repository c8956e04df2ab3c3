"""The verdict, and the exercises whose answer is a value or a choice."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from course_utils.exercises.checker.compare import Match, as_numbers, close, difference, is_blank


@dataclass(frozen=True)
class Verdict:
    status: Literal["untried", "right", "wrong"]
    message: str
    evidence: str = ""


UNTRIED = Verdict("untried", "Replace the ... with your answer, and run the cell again.")
RIGHT = Verdict("right", "")


@dataclass(kw_only=True)
class Exercise(ABC):
    name: str
    answer: Any
    hints: Sequence[str]
    explanation: str
    hints_given: int = 0

    @abstractmethod
    def judge(self, answer: Any) -> Verdict: ...

    def worked_solution(self) -> str:
        """In Markdown."""
        return self.explanation


@dataclass(kw_only=True)
class ValueExercise(Exercise):
    mistakes: Mapping[str, Any]
    match: Match

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return UNTRIED
        # On paper a vector is a column, so an answer may be typed as one.
        numbers, wanted = as_numbers(answer), as_numbers(self.answer)
        if numbers is not None and wanted is not None and wanted.ndim == 1:
            answer = numbers[:, 0] if numbers.shape == (len(wanted), 1) else answer
        fault = difference(answer, self.answer, self.match)
        if fault is None:
            return RIGHT
        # A slip is recognised even if rounded, unless the right answer is as near as that.
        rounded = close(rtol=5e-3)
        is_near = difference(answer, self.answer, rounded) is None
        for message, mistake in self.mistakes.items():
            if difference(answer, mistake, close() if is_near else rounded) is None:
                return Verdict("wrong", message)
        if is_near and isinstance(self.answer, int):
            return Verdict(
                "wrong", "That is close. Should it be a whole number? Check any rounding."
            )
        if is_near:
            return Verdict("wrong", "That is close. If you rounded it, give more digits.")
        return Verdict("wrong", f"Your answer {fault}.")


@dataclass(kw_only=True)
class ChoiceExercise(Exercise):
    mistakes: Mapping[str, str]

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return UNTRIED
        options = sorted({*self.answer, *self.mistakes})
        if isinstance(answer, list | tuple | set):
            answer = " ".join(map(str, answer))
        chosen = set(re.sub(r"[\s,.()]|\band\b", "", str(answer).lower()))
        if not chosen or not chosen <= set(options):
            listed = ", ".join(f'"{option}"' for option in options)
            return Verdict("wrong", f"Answer with letters, in quotes, from {listed}.")
        if wrong := sorted(chosen & set(self.mistakes)):
            return Verdict("wrong", f"({wrong[0]}) {self.mistakes[wrong[0]]}")
        if chosen != set(self.answer):
            return Verdict(
                "wrong", "What you chose is right, but so is something that you left out."
            )
        return RIGHT
