import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.quiver import Quiver

from course_utils import plots
from course_utils.algorithms.calculus import (
    hessian_test,
    midpoint_area,
    split_gradient,
    taylor_polynomial,
)
from course_utils.labs import calculus as labs
from tests.helpers import drag, drawn


def test_chords_of_the_sine_trace_the_cosine_but_never_agree_at_a_corner():
    lab = labs.chords()
    lab.set(name="sin x", delta=0.001)
    for colour in plots.GROUPS[:2]:
        x, slopes = drawn(lab, lab.figure.axes[1], colour)[0].T
        np.testing.assert_allclose(slopes, np.cos(x), atol=1e-3)
    lab.set(name="|x|")
    drag(lab, lab.figure.axes[0], (0, 1))
    assert "-1.000 to the left and 1.000 to the right" in lab.readout


@pytest.mark.parametrize("name", ["cos x", "x²", "exp(−x)"])
def test_doubling_the_strips_quarters_the_error(name):
    lab, errors = labs.area(midpoint_area), []
    total = lab.figure.axes[1]
    for strips in (4, 8):
        lab.set(name=name, strips=strips)
        errors.append(drawn(lab, total, plots.MODEL)[0][0] - drawn(lab, total, plots.BEST)[0][-1])
    assert errors[0][1] / errors[1][1] == pytest.approx(4, rel=0.01)


def test_a_series_converges_only_within_reach_of_its_centre():
    lab = labs.taylor(taylor_polynomial)

    def errors(name, a):
        lab.set(name=name, a=a, order=15)
        return drawn(lab, lab.figure.axes[1], plots.ERROR)[0][:, 1]

    for name in ("sin x", "exp x"):
        assert errors(name, 0)[-1] < 1e-8
    for name in ("log(1 + x)", "1/(1 + x)"):
        assert errors(name, 0)[-1] > 1000
        assert errors(name, 1)[-1] < 1e-5


def test_a_saddle_curves_both_ways_and_a_quadratic_is_its_own_parabola():
    H = np.array([[0.0, 2], [2, 0]])
    lab = labs.slices(lambda v: v @ H @ v / 2, lambda v: H @ v, lambda v: H, hessian_test)
    lab.set(angle=20)
    section = lab.figure.axes[1]
    np.testing.assert_allclose(
        drawn(lab, section, plots.GROUPS[0]), drawn(lab, section, plots.BEST), atol=1e-12
    )
    assert "flat point" not in lab.readout
    drag(lab, lab.figure.axes[0], (0, 0))
    for angle, curvature in ((45, "2.00"), (135, "-2.00")):
        lab.set(angle=angle)
        assert f"curvature is {curvature}" in lab.readout and "saddle" in lab.readout


def test_the_gradients_align_at_the_highest_and_lowest_points():
    lab = labs.constraint(split_gradient)
    assert "rises clockwise" in lab.readout
    drag(lab, lab.figure.axes[0], (-1.5, -1.5))
    assert lab["angle"] == 225 and "∇f = -0.707 ∇u" in lab.readout
    for name, angle, multiplier in (
        ("x + y", 45, 0.5**0.5),
        ("x² + xy + y²", 45, 1.5),
        ("x² + xy + y²", 135, 0.5),
        ("(x − 2)² + y²", 0, -1),
    ):
        lab.set(name=name, angle=angle)
        assert f"∇f = {multiplier:.3f} ∇u" in lab.readout


def test_the_gradient_of_f_is_the_one_blue_arrow_and_nothing_looks_like_an_error():
    slices = labs.slices(np.sum, np.ones_like, lambda v: np.zeros((2, 2)), hessian_test)
    for lab in (slices, labs.constraint(split_gradient)):
        assert lab.error is None, lab.readout
        flat = lab.figure.axes[0]
        arrows = [mark for mark in flat.collections if isinstance(mark, Quiver)]
        colours = [to_hex(arrow.get_facecolor()[0]).upper() for arrow in arrows]
        assert colours.count(plots.MODEL) == 1
        uphill = arrows[colours.index(plots.MODEL)]
        np.testing.assert_allclose(uphill.U, uphill.V)
        assert plots.ERROR not in colours and not drawn(lab, flat, plots.ERROR)
