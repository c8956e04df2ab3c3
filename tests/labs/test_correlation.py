import re

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from scipy import stats

from course_utils import load, plots
from course_utils.algorithms.correlation import correlation_interval, line_residuals, pearson, ranks
from course_utils.labs import correlation as labs
from course_utils.plots.correlation import bow_tie, diagonals
from tests.helpers import drag, drawn


def test_flattening_keeps_r_and_one_dragged_point_reverses_it():
    x, y = np.arange(1, 6), np.array([2, 1, 4, 3, 5])
    lab = labs.rectangles(x, y)
    lab.press("Flatten")
    assert lab.readout.endswith("covariance is 1.00. The correlation is r = 0.80.")
    lab.reset()
    drag(lab, lab.figure.axes[0], (5, 5), (6, 0))
    r = stats.pearsonr([1, 2, 3, 4, 6], [2, 1, 4, 3, 0]).statistic
    assert r < 0 and lab.readout.endswith(f"r = {r:.2f}.")
    lab.set(points=np.column_stack([x, np.ones(5)]))
    assert "does not vary" in lab.readout


def test_shuffling_keeps_the_values_and_approaches_the_exact_p_value():
    x, y = np.arange(1.0, 6), np.array([2.0, 1, 4, 3, 5])
    lab = labs.shuffles(x, y, pearson)
    lab.set(count=1000)
    assert sorted(drawn(lab, lab.figure.axes[0], plots.MODEL)[0][:, 1]) == sorted(y)
    as_far = int(re.search(r"(\d+) of 1000", lab.readout)[1])
    assert as_far / 1000 == pytest.approx(16 / 120, abs=0.03)


def test_the_wedges_hold_a_third_of_the_noise():
    _, ax = plots.figure()
    bow_tie(ax, np.array([np.sqrt(3), 1]), np.random.default_rng(0).normal(size=(6000, 2)))
    (near,) = (line for line in ax.lines if line.get_color() == plots.GROUPS[0])
    assert len(near.get_xdata()) / 6000 == pytest.approx(1 / 3, abs=0.02)


def test_a_cloud_of_correlation_four_fifths_is_three_times_as_long_as_wide():
    _, ax = plots.figure()
    diagonals(ax, 0.8)
    cloud, length, width = (line.get_xydata() for line in ax.lines)
    np.testing.assert_allclose(np.cov(cloud.T), [[1, 0.8], [0.8, 1]])
    assert np.linalg.norm(length) == pytest.approx(3 * np.linalg.norm(width))


def test_every_shape_has_no_correlation_until_it_is_cut():
    lab = labs.shapes(pearson)
    halves = {}
    for shape in labs.SHAPES:
        lab.set(shape=shape, edge=-1.0)
        assert lab.readout.startswith("300 points") and lab.readout.endswith("r = 0.000.")
        lab.set(edge=0.0)
        kept = np.vstack([drawn(lab, lab.figure.axes[0], c)[0] for c in plots.GROUPS[:2]])
        halves[shape] = np.corrcoef(kept.T)[0, 1]
        assert lab.readout.endswith(f"r = {halves[shape]:z.3f}.")
    assert halves.pop("parabola") > 0.95
    assert max(np.abs(list(halves.values()))) < 0.25


def test_each_fault_leaves_its_own_mark_on_the_residuals():
    lab = labs.faults(pearson, line_residuals)

    def residuals(**faults):
        lab.set(**{"bend": 0.0, "fan": 0.0, "skew": 0.0} | faults)
        assert float(re.match(r"r = (0\.\d+)", lab.readout)[1]) >= 0.95
        return drawn(lab, lab.figure.axes[1], plots.ERROR)[0][:, 1].reshape(3, -1)

    left, middle, right = residuals(bend=1.0).mean(axis=1)
    assert max(left, right) < 0 < middle
    left, middle, right = residuals(fan=1.0).std(axis=1)
    assert right > middle > left and right > 3 * left
    assert stats.skew(residuals(skew=1.0).ravel()) < -1


def test_one_dragged_record_reverses_pearson_but_not_spearman():
    birds = load("penguins").dropna(subset="body_mass_g")[::17]
    x, y = birds.flipper_length_mm.to_numpy(), birds.body_mass_g.to_numpy() / 1000
    lab = labs.outlier(x, y, pearson, ranks, line_residuals)
    drag(lab, lab.figure.axes[0], (200, 4), (300, 0))
    x, y = np.append(x, 300), np.append(y, 0)
    r, r_s = stats.pearsonr(x, y)[0], stats.spearmanr(x, y)[0]
    assert r < 0 < r_s
    assert f"r = {r:.2f} and Spearman's = {r_s:.2f}" in lab.readout


@pytest.mark.parametrize(("fanned", "expected"), [(False, 95), (True, 75)])
def test_the_interval_keeps_its_promise_only_with_an_even_spread(fanned, expected):
    lab = labs.many_samples(correlation_interval)
    lab.set(m=100, fanned=fanned)
    coverage = float(re.search(r"in ([\d.]+)% of them", lab.readout)[1])
    assert coverage == pytest.approx(expected, abs=2.5)


def test_simulated_histograms_are_blue_under_a_green_theory():
    lab = labs.many_samples(correlation_interval)
    for ax in lab.figure.axes:
        assert drawn(lab, ax, plots.BEST)
        assert [bars.get_facecolor() for bars in ax.patches] == [to_rgba(plots.MODEL, 0.7)]
