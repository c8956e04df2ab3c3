import numpy as np
import pytest

from course_utils import plots
from course_utils.algorithms.elimination import eliminate
from course_utils.labs import linear_systems_and_eigenvectors as labs
from tests.helpers import drag, drawn


def test_elimination_runs_to_each_of_the_three_endings():
    systems = {
        "(1, 2, -1)": [[1, 1, 1, 2], [2, 2, 3, 3], [1, 3, 2, 5]],
        "no solution": [[1, 1, 1, 2], [1, -1, 2, -3], [2, 0, 3, 2]],
        "infinitely many": [[1, 1, 1, 2], [1, -1, 2, -3], [2, 0, 3, -1]],
    }
    lab = labs.elimination_steps(systems, eliminate)
    for ending in systems:
        lab.set(system=ending, step=0)
        assert ending not in lab.readout
        lab.set(step=lab.controls["step"].max)
        assert ending in lab.readout
    (line,) = (line for line in lab.figure.axes[1].lines if line.get_color() == plots.BEST)
    M = np.array(systems["infinitely many"])
    np.testing.assert_allclose(M[:, :3] @ line.get_data_3d(), M[:, [3, 3]])


def test_the_residual_is_perpendicular_at_the_projection():
    lab = labs.nearest_point([[1, 0], [1, 1], [1, 2]], [0, 4, 2])
    fit = lab.figure.axes[0]
    assert not drawn(lab, fit, plots.BEST)
    lab.set(intercept=1, slope=1, reveal=True)
    assert lab.readout.startswith("‖r‖² = 6.") and lab.readout.endswith("are 0 and 0.")
    np.testing.assert_allclose(drawn(lab, fit, plots.MODEL), drawn(lab, fit, plots.BEST))


def test_turning_finds_the_eigenvalues_and_only_those_passed():
    lab = labs.turn_a_vector({"lopsided": [[2, 1], [0, 1]], "turn": [[0, -1], [1, 0]]})
    plane, trace = lab.figure.axes
    drag(lab, plane, (-1, 1))
    assert "At 135° they line up: Av = 1 v." in lab.readout
    np.testing.assert_allclose(drawn(lab, trace, plots.BEST)[0], [[0, 2], [135, 1]])
    lab.set(matrix="turn", angle=360)
    assert len(drawn(lab, trace, plots.BEST)[0]) == 0


def test_the_panels_keep_their_width_before_any_eigenvalue_is_found():
    lab = labs.turn_a_vector({"symmetric": [[2, 1], [1, 2]]})
    lab.picture()
    assert min(ax.get_position().width for ax in lab.figure.axes) > 0.25


@pytest.mark.parametrize(("b", "shape"), [(1.75, "bowl"), (2, "trough"), (2.25, "saddle")])
def test_the_form_first_dips_below_zero_when_the_determinant_does(b, shape):
    lab = labs.quadratic_form()
    lab.set(b=b)
    assert shape in lab.readout
    below = drawn(lab, lab.figure.axes[0], plots.GROUPS[0])[0]
    assert np.isfinite(below).any() == (shape == "saddle")


def test_a_matrix_that_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match=r"big must have shape \(2, 2\)"):
        labs.turn_a_vector({"big": np.eye(3)})
