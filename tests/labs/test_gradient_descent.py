import numpy as np
import pytest

from course_utils import load, plots
from course_utils.algorithms.descent import gradient_descent, stochastic_descent
from course_utils.algorithms.least_squares import cost_gradient, design_matrix
from course_utils.labs import gradient_descent as labs
from tests.helpers import drag, drawn

x, y = load("swedish_claims").to_numpy().T


def test_the_path_starts_at_the_click_and_diverges_where_theory_says():
    lab = labs.descent_path(x / 100, y, cost_gradient, gradient_descent)
    drag(lab, lab.figure.axes[0], (100, 700))
    lab.set(alpha=1.85)
    path = drawn(lab, lab.figure.axes[0], plots.MODEL)[0]
    X = design_matrix(x / 100)
    np.testing.assert_allclose(
        path[:2], [[100, 700], [100, 700] - 1.85 * X.T @ (X @ [100, 700] - y) / 54]
    )
    assert "Diverging" not in lab.readout
    lab.set(alpha=1.9)
    assert "Diverging" in lab.readout


def test_standardised_descent_lands_on_the_best_line_in_one_step():
    lab = labs.scaling(x, y, cost_gradient, gradient_descent)
    assert "κ = 3,076.5" in lab.readout
    lab.set(unit="standardised", step=1)
    fit = lab.figure.axes[1]
    np.testing.assert_allclose(drawn(lab, fit, plots.MODEL), drawn(lab, fit, plots.BEST))


def test_the_runners_have_read_equally_much():
    lab = labs.race((x - x.mean()) / x.std(), y, cost_gradient, stochastic_descent)
    lab.set(read=110)
    curves = [drawn(lab, lab.figure.axes[1], colour)[0] for colour in plots.GROUPS]
    assert [(len(curve) - 1, curve[-1, 0]) for curve in curves] == [(2, 108), (12, 108), (110, 110)]


@pytest.mark.parametrize(("start", "end"), [(1.5, "1.00"), (2.5, "3.00")])
def test_descent_ends_in_the_dip_where_it_began(start, end):
    def cost(theta):
        return 1 + np.cos(np.pi * theta[0])

    def slope(theta):
        return -np.pi * np.sin(np.pi * theta)

    lab = labs.local_minima(x, y, cost, slope, gradient_descent)
    lab.set(start=start)
    assert f"is at θ = {end}" in lab.readout
