from functools import partial

import numpy as np
import pytest
from sklearn.svm import SVC

from course_utils import load, plots
from course_utils.algorithms.kernels import gaussian_kernel
from course_utils.algorithms.smo import fit_classifier, fit_regressor, smo
from course_utils.labs import kernels_and_smo as labs
from tests.helpers import drag, drawn


def test_a_sloping_plane_cuts_out_a_shifted_circle():
    lab = labs.lift(*labs.rings(80))
    assert "18 of 80" in lab.readout
    lab.set(slope=1, height=0.5)
    circle = drawn(lab, lab.figure.axes[1], plots.MODEL)[0][:-1]
    np.testing.assert_allclose(((circle - [0.5, 0]) ** 2).sum(axis=1), 0.75)
    assert ": 0 of 80" in lab.readout


def test_the_playground_draws_the_boundary_of_the_dragged_points():
    lab = labs.playground(fit_classifier, {"Gaussian": gaussian_kernel})
    lab.set(gamma=1)
    ax = lab.figure.axes[0]
    drag(lab, ax, labs.moons(100)[0][0], (-1.5, -1.5))
    X, y = lab["samples"]["moons"]
    np.testing.assert_allclose(X[0], -1.5)
    curve = drawn(lab, ax, plots.MODEL)[0]
    scores = SVC(gamma=1).fit(X, y).decision_function(curve[~np.isnan(curve[:, 0])])
    assert np.abs(scores).max() < 0.02


def test_the_playground_admits_an_unfinished_fit():
    def hurried(*problem, max_steps):
        return fit_classifier(*problem, max_steps=3)

    assert "not converged" in labs.playground(hurried, {"Gaussian": gaussian_kernel}).readout


def test_stepping_clips_at_the_box_and_closes_the_gap():
    lab = labs.step_through(*labs.moons(20, 2), partial(gaussian_kernel, gamma=1), smo)
    _, box, gap = lab.figure.axes
    np.testing.assert_allclose(drawn(lab, box, plots.MODEL)[0], [[0, 0], [1, 1]])
    assert "clipped" in lab.readout
    lab.set(step=4)
    np.testing.assert_allclose(drawn(lab, box, plots.MODEL)[1], drawn(lab, box, plots.BEST)[0])
    lab.set(step=lab.controls["step"].max)
    primal, dual = (drawn(lab, gap, colour)[0][:, 1] for colour in (plots.ERROR, plots.MODEL))
    assert (np.diff(dual) > 0).all() and (primal >= dual).all() and primal[2] > primal[1]
    assert primal[-1] == pytest.approx(1, abs=1e-3) and "converged" in lab.readout


def test_the_curve_ignores_how_far_outside_the_tube_a_house_is():
    years, prices = load("ames_houses")[["year_built", "price_usd"]][::50].to_numpy().T
    lab = labs.tube(years, prices / 1000, fit_regressor, gaussian_kernel)
    ax, dearest = lab.figure.axes[0], lab["houses"][prices.argmax()]
    before = drawn(lab, ax, plots.MODEL)[0]
    drag(lab, ax, dearest, (dearest[0], 740))
    assert lab["houses"][:, 1].max() == pytest.approx(740)
    np.testing.assert_allclose(drawn(lab, ax, plots.MODEL)[0], before, atol=0.05)
    for epsilon, count in {0: 59, 150: 3}.items():
        lab.reset()
        lab.set(epsilon=epsilon)
        assert lab.readout.startswith(f"{count} of 59")
