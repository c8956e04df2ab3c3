"""Each lesson with its solutions filled in, and each of its labs pushed to the limits."""

from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from course_utils.catalogue import lesson_files
from course_utils.exercises.checker.registry import of_lesson
from tests.helpers import frame
from tests.notebooks.test_stored import cells
from tools.lesson_runner import run_lesson, settings


@pytest.fixture(scope="module", params=lesson_files(), ids=lambda path: path.stem)
def path(request) -> Path:
    return request.param


@pytest.fixture(scope="module")
def solved(path):
    with mock.patch("socket.socket", side_effect=AssertionError("A lesson used the network.")):
        return run_lesson(path, solved=True)


def test_exercises_start_untried_and_pass_when_solved(path, solved):
    stored = [cell.outputs[-1].metadata["groundwork"] for cell in cells(path, "code", "exercise")]
    declared = {exercise.name for exercise in of_lesson(path.name[:2])}
    assert {r["exercise"]: r["status"] for r in stored} == dict.fromkeys(declared, "untried")
    statuses = {name: verdict.status for name, verdict in solved.verdicts.items()}
    assert statuses == dict.fromkeys(declared, "right")


def test_every_control_changes_the_frame_and_reset_restores_it(solved):
    assert solved.labs
    for lab_name, lab in solved.labs.items():
        lab.reset()
        first = frame(lab)
        for name, control in lab.controls.items():
            assert control.description
            others = [value for value in settings(control) if value != lab[name]]
            assert others, (lab_name, name)
            for value in others:
                lab.set(**{name: value})
                assert frame(lab) != first, (lab_name, name, value)
                assert lab.readout and "nan" not in lab.readout.lower().split()
            lab.press("Reset")
            assert frame(lab) == first, (lab_name, name)


def test_every_button_changes_the_frame(solved):
    for lab_name, lab in solved.labs.items():
        for label in lab.buttons.keys() - {"Reset"}:
            lab.reset()
            first = frame(lab)
            lab.press(label)
            lab.tick()
            assert frame(lab) != first, (lab_name, label)


def test_extremes_and_wild_drags_together_still_draw(solved):
    rng = np.random.default_rng(0)
    for lab in solved.labs.values():
        lab.reset()
        for _ in range(8):
            for name, control in lab.controls.items():
                options = settings(control)
                lab.set(**{name: options[rng.integers(len(options))]})
            frame(lab)
            for ax in lab.gestures.handlers:
                box = ax.get_position()
                end = rng.uniform(-0.2, 1.2, 2)
                lab.point(
                    [("press", *rng.uniform(box.min, box.max)), ("move", *end), ("release", *end)]
                )
                frame(lab)
