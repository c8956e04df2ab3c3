import numpy as np
import pytest
from scipy import stats

from course_utils import load, plots
from course_utils.algorithms.distributions import fit_poisson, gaussian_from_standard
from course_utils.algorithms.gaussian import gaussian_log_density
from course_utils.labs import distributions as labs
from tests.helpers import drag, drawn

marks = load("sms_spam").query("label == 'spam'")["text"].str.count("!").to_numpy()


def test_the_binomial_widens_into_the_poisson_and_the_bars_follow():
    lab = labs.counts()
    ax = lab.figure.axes[0]
    assert "variance 0.80" in lab.readout
    lab.set(trials=200, draws=10_000, limit=True)
    assert "variance 3.92" in lab.readout
    binomial, poisson = drawn(lab, ax, plots.BEST)
    np.testing.assert_allclose(binomial, poisson, atol=0.003)
    np.testing.assert_allclose(binomial, drawn(lab, ax, plots.DATA)[0][1::3], atol=0.015)


@pytest.mark.parametrize(("reach", "area"), [(1, 0.683), (2, 0.954), (3, 0.997)])
def test_the_area_is_the_rise_in_the_cumulative_probability(reach, area):
    lab = labs.areas()
    lab.set(sigma=0.2, reach=reach)
    assert f"= {area}" in lab.readout and "peaks at 1.99" in lab.readout
    rise = drawn(lab, lab.figure.axes[1], plots.FOCUS)[0]
    assert np.ptp(rise[:, 1]) == pytest.approx(area, abs=5e-4)


def test_correlation_tilts_the_cloud_and_raises_the_peak():
    lab = labs.covariance(gaussian_from_standard, gaussian_log_density)
    assert "peaks at 0.106" in lab.readout
    lab.set(rho=0.9)
    assert "peaks at 0.243" in lab.readout
    cloud = drawn(lab, lab.figure.axes[1], plots.DATA)[0]
    np.testing.assert_allclose(np.cov(cloud.T), [[2.25, 1.35], [1.35, 1]], rtol=0.15)
    shades = lab.figure.axes[2].images[0].get_array()[..., 0]
    assert shades[60, 65] < shades[39, 65]  # Darker at (1.5, 1) than at (1.5, -1).


def test_the_curve_is_the_likelihood_and_narrows_with_more_messages():
    lab = labs.likelihood(marks, fit_poisson)
    ax = lab.figure.axes[1]
    few = drawn(lab, ax, plots.DATA)[0]
    lab.set(m=len(marks))
    curve = drawn(lab, ax, plots.DATA)[0]
    logs = stats.poisson.logpmf(marks, curve[:, :1]).sum(axis=1)
    best = stats.poisson.logpmf(marks, marks.mean()).sum()
    np.testing.assert_allclose(curve[:, 1], np.exp(logs - best), atol=1e-9)
    assert 4 * np.sum(curve[:, 1] > 0.5) < np.sum(few[:, 1] > 0.5)
    lab.set(rate=1.0)
    assert drawn(lab, ax, plots.DATA)[0][200, 1] < 1e-11
    drag(lab, ax, (0.71, 0.5))
    assert "is 1 times" in lab.readout


def test_messages_with_no_marks_put_the_estimate_at_zero():
    lab = labs.likelihood(np.zeros(20, dtype=int), fit_poisson)
    rates, heights = drawn(lab, lab.figure.axes[1], plots.DATA)[0].T
    np.testing.assert_allclose(heights, np.exp(-10 * rates))
