import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

from course_utils import load, plots
from course_utils.algorithms.local_regression import local_fit
from course_utils.algorithms.regression import fit_linear, normal_equation, polynomial_features
from course_utils.labs import linear_regression as labs
from tests.helpers import drag, drawn, frame

x, y = load("mcycle").to_numpy().T


def fewest_digits(lab):
    return [drawn(lab, lab.figure.axes[1], colour)[-1][:, 1].min() for colour in plots.GROUPS]


@pytest.mark.parametrize("rho", [0, 0.99, -0.9])
def test_the_slopes_spread_as_theory_says(rho):
    lab = labs.collinearity(normal_equation)
    lab.set(rho=rho)
    features = drawn(lab, lab.figure.axes[0], plots.DATA)[0]
    slopes = drawn(lab, lab.figure.axes[1], plots.MODEL)[0]
    assert_allclose(np.corrcoef(features.T)[0, 1], rho, atol=1e-12)
    assert_allclose(slopes.std(axis=0), (50 * (1 - rho**2)) ** -0.5, rtol=0.2)


def test_the_textbook_formula_runs_out_of_digits_first():
    lab = labs.digits(normal_equation, fit_linear)
    lab.set(degree=9)
    worst = fewest_digits(lab)
    assert worst[0] < 2 < worst[1] < 9 < worst[2]


def test_fewer_examples_rescue_the_textbook_formula():
    lab = labs.digits(normal_equation, fit_linear)
    lab.set(degree=8, start=-20)
    with_all = fewest_digits(lab)[0]
    drag(lab, lab.figure.axes[0], (-20, -1), (-4, -1))
    drag(lab, lab.figure.axes[0], (20, -1), (4, -1))
    assert lab.readout.startswith("9 examples") and with_all < 6.5 < fewest_digits(lab)[0]
    lab.set(end=3)
    assert "at least 9" in lab.readout


def test_the_digits_readout_says_nothing_of_the_rounding_errors():
    def wrong(X, y):
        return np.zeros(X.shape[1])

    honest = labs.digits(normal_equation, fit_linear)
    broken = labs.digits(wrong, lambda X, y: [wrong(X, y)], lambda X, y: [wrong(X, y)])
    frame(honest), frame(broken)
    assert fewest_digits(broken) == [0, 0, 0]
    assert honest.readout == broken.readout


def test_a_bedroom_changes_sign_in_a_narrow_band():
    houses = load("ames_houses")[["living_area_sqft", "bedrooms", "price_usd"]]
    area, rooms, price = (houses.to_numpy() / [1, 1, 1000]).T
    lab = labs.bedrooms(area, rooms, price)
    assert "13.9 thousand dollars more" in lab.readout
    lab.set(reach=100)
    drag(lab, lab.figure.axes[0], (2000, 300))
    ends, heights = drawn(lab, lab.figure.axes[1], plots.MODEL)[0].T
    band = np.abs(area - 2000) <= 100
    assert_allclose(heights, np.polyval(np.polyfit(rooms[band], price[band], 1), ends))
    assert lab.readout.endswith("less.")


def test_a_peak_has_no_blue_side():
    lab = labs.projection(normal_equation)
    drag(lab, lab.figure.axes[0], (2, 3), (1, 0))
    mean, fit = drawn(lab, lab.figure.axes[1], plots.MODEL)[0]
    assert_allclose(mean, fit, atol=1e-12)
    assert "10.67 (dark) = 0.00 (blue) + 10.67" in lab.readout
    lab.set(second=0)
    assert "not defined" in lab.readout


@pytest.mark.parametrize(("v", "image"), [((8, 4), (-5, 0)), ((-2, 4), (5, 0))])
def test_two_mirrors_clear_the_column(v, image):
    lab = labs.mirror()
    assert "not zero" in lab.readout
    drag(lab, lab.figure.axes[0], v)
    assert_allclose(drawn(lab, lab.figure.axes[0], plots.GROUPS[0])[0][1], image, atol=1e-12)
    assert lab.readout.startswith("A triangle")
    lab.set(across=0, up=0)
    assert "No mirror" in lab.readout


def label_places(lab, ax):
    frame(lab)
    return np.vstack([group.get_offsets() for group in ax.collections if group.zorder == 5])


def test_the_lowest_target_keeps_its_label_in_view():
    lab = labs.projection(normal_equation)
    lab.set(first=4, second=0, third=4)
    space = lab.figure.axes[1]
    assert label_places(lab, space)[:, 1].min() > space.get_ylim()[0] + 0.3


@pytest.mark.parametrize("v", [(4, -3), (7, 1), (-4, 3), (4, 3), (-3, 2)])
def test_an_image_does_not_cover_the_label_of_a_column(v):
    lab = labs.mirror()
    lab.set(across=v[0], up=v[1])
    places = label_places(lab, lab.figure.axes[0])
    assert len(places) == 4 and pdist(places).min() > 0.8


def test_the_polynomial_is_the_best_of_its_degree():
    lab = labs.polynomial(x, y, polynomial_features, fit_linear)
    lab.set(degree=12)
    grid, curve = drawn(lab, lab.figure.axes[0], plots.MODEL)[0].T
    assert_allclose(curve, np.polynomial.Chebyshev.fit(x, y, 12)(grid), atol=1e-5)


def test_the_local_line_follows_the_pointer_and_admits_a_gap():
    lab = labs.bandwidth(x, y, local_fit)
    drag(lab, lab.figure.axes[0], (30, 0))
    times, heights = drawn(lab, lab.figure.axes[0], plots.MODEL)[1].T
    line = np.polyfit(x, y, 1, w=np.exp(-((x - 30) ** 2) / 400))
    assert_allclose(heights, np.polyval(line, times))
    lab.set(tau=0.1, query=21)
    curve = drawn(lab, lab.figure.axes[0], plots.MODEL)[0]
    assert f"{np.interp(21, *curve.T):.1f} g" in lab.readout
    lab.set(query=62)
    assert "Too few" in lab.readout
