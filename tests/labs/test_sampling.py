import re

import numpy as np
import pytest
from scipy import stats

from course_utils import load, plots
from course_utils.algorithms.sampling import bootstrap, mean_interval, proportion_interval
from course_utils.labs import sampling as labs
from tests.helpers import drag, drawn

prices, lots = load("ames_houses")[["price_usd", "lot_area_sqft"]].to_numpy().T / 1000
POPULATIONS = {"price": prices, "lot": lots}


def numbers(lab):
    assert lab.error is None, lab.readout
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", lab.readout)]


def test_means_spread_as_theory_says_and_lot_areas_stay_lopsided():
    lab = labs.sample_means(POPULATIONS)
    lab.set(m=30)
    assert numbers(lab)[:2] == pytest.approx([prices.std() / np.sqrt(30)] * 2, rel=0.05)
    sample, mean = (drawn(lab, ax, plots.DATA)[-1][:, 0] for ax in lab.figure.axes[:2])
    assert len(sample) == 30 and sample.mean() == pytest.approx(mean[0])
    lab.set(name="lot", m=400)
    below, above = numbers(lab)[2:4]
    assert above > 2 * below


def test_the_bars_are_scipys_intervals_and_the_misses_are_counted():
    lab = labs.hundred_intervals(POPULATIONS, mean_interval)
    lab.set(name="lot", m=30, level=0.9)
    lab.press("Draw again")
    samples = np.random.default_rng(1).choice(lots, (100, 30))
    ends = np.transpose(stats.ttest_1samp(samples, 0, axis=1).confidence_interval(0.9))
    missed = (ends[:, 0] > lots.mean()) | (ends[:, 1] < lots.mean())
    assert numbers(lab)[0] == 100 - missed.sum()
    for bars, rows in zip(lab.figure.axes[0].collections[-2:], (~missed, missed), strict=True):
        np.testing.assert_allclose(np.array(bars.get_segments())[:, :, 1], ends[rows])


@pytest.mark.parametrize(
    ("make", "other"),
    [
        (lambda: labs.sample_means(POPULATIONS), "lot"),
        (lambda: labs.hundred_intervals(POPULATIONS, mean_interval), "lot"),
        (lambda: labs.resampling(prices, "price", bootstrap), "maximum"),
    ],
)
def test_a_menu_does_not_repaint_the_whole_figure(make, other):
    lab, repaints = make(), []
    before = lab.picture().tobytes()
    lab.figure.canvas.mpl_connect("draw_event", repaints.append)
    lab.set(name=other)
    assert lab.picture().tobytes() != before
    assert lab.error is None and not repaints


def test_a_mark_lands_on_the_tick_that_bears_its_value():
    lab = labs.hundred_intervals({"ends": np.array([90.0, 110.0])}, mean_interval)
    lab.picture()
    ticks, truth = lab.figure.axes[0].lines[:2]  # 80 to 120, in tens.
    heights = ticks.get_transform().transform(ticks.get_xydata())[:, 1]
    expected = truth.get_transform().transform([(0, value) for value in range(80, 121, 10)])
    np.testing.assert_allclose(heights, expected[:, 1])


def test_the_magnified_histogram_fits_its_plot():
    lab = labs.sample_means(POPULATIONS)
    lab.set(name="lot", m=1)
    lab.picture()
    ax = lab.figure.axes[2]
    assert 0.9 < ax.collections[0].get_paths()[0].vertices[:, 1].max() < ax.get_ylim()[1]


def test_a_sample_of_equal_values_counts_as_a_miss():
    lab = labs.hundred_intervals({"marks": np.array([0.0] + [1.0] * 9)}, mean_interval)
    samples = np.random.default_rng(0).choice([0] + [1] * 9, (100, 10))
    assert f"Too high: {samples.all(axis=1).sum()}." in lab.readout


def test_the_resample_drawn_is_the_one_reported():
    lab = labs.resampling(prices, "price", bootstrap)
    lab.set(step=7, reveal=True)
    values, times = drawn(lab, lab.figure.axes[0], plots.DATA)[0].T
    assert times.sum() == 40
    assert f"resample 7 gives {values @ times / 40:.1f}" in lab.readout
    assert numbers(lab)[-1] == pytest.approx(prices.std() / np.sqrt(40), rel=0.07)


@pytest.mark.parametrize(("method", "mistakes"), [("Student", range(1, 6)), ("Wilson", range(3))])
def test_coverage_adds_up_the_scores_that_cover(method, mistakes):
    lab = labs.score_coverage(mean_interval, proportion_interval)
    lab.set(method=method)
    drag(lab, lab.figure.axes[1], (0.98, 0.5))
    assert f"probability {stats.binom.pmf(mistakes, 50, 0.02).sum():.1%}." in lab.readout
