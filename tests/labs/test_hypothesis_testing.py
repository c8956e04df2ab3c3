import numpy as np
import pytest
from matplotlib.colors import to_rgba
from scipy import stats

from course_utils import plots
from course_utils.algorithms.significance import power, shuffle_p_value, t_p_value, z_p_value
from course_utils.labs import hypothesis_testing as labs
from course_utils.plots.town import Town
from tests.helpers import drag, drawn


def test_swapping_keeps_each_pair_and_approaches_the_exact_p_value():
    first, second = np.array([16.0, 26, 36, 8]), np.array([10.0, 20, 30, 10])
    lab = labs.swap_labels(first, {"rival": second}, shuffle_p_value)
    lab.set(shuffles=1000)
    assert float(lab.readout.split()[-1].rstrip(".")) == pytest.approx(0.25, abs=0.04)
    kept, swapped = (drawn(lab, lab.figure.axes[0], c)[0] for c in (plots.DATA, plots.MODEL))
    restored = np.vstack([kept, swapped[:, ::-1]])
    assert sorted(restored.tolist()) == sorted(np.c_[first, second].tolist())


def test_the_dragged_score_gets_both_p_values():
    lab = labs.tail_areas(z_p_value, t_p_value)
    lab.set(dof=3)
    drag(lab, lab.figure.axes[0], (-2, 0.1))
    assert "p = 0.0455" in lab.readout
    marked = drawn(lab, lab.figure.axes[1], plots.ERROR)[0]
    np.testing.assert_allclose(marked, [[2, 2 * stats.t.sf(2, 3)]])


@pytest.mark.parametrize(("effect", "expected"), [(0, 0.05), (5, 0.8)])
def test_studies_reject_beyond_the_threshold_as_often_as_theory_says(effect, expected):
    gains = 7 + 40 * stats.zscore(np.random.default_rng(0).normal(size=500), ddof=1)
    lab = labs.power_of_a_study(gains, power, t_p_value)
    lab.set(effect=effect, m=500)
    rejected, kept = (drawn(lab, lab.figure.axes[1], c)[0] for c in (plots.MODEL, plots.GUIDE))
    assert np.abs(kept[:, 0]).max() < stats.t.isf(0.025, 499) < np.abs(rejected[:, 0]).min()
    assert abs(len(rejected) - 200 * expected) < 3 * np.sqrt(200 * expected * (1 - expected))


def test_bonferroni_removes_the_false_alarms():
    lab = labs.many_tests(z_p_value)
    lab.set(tests=1000, percent=10)
    alarms = drawn(lab, lab.figure.axes[0], plots.ERROR)[0]
    assert 25 < len(alarms) < 65
    assert f"False alarms: {len(alarms)} of 900" in lab.readout
    lab.set(bonferroni=True)
    assert "Threshold 5e-05" in lab.readout
    useless = np.random.default_rng(0).normal(size=1000)[100:]
    p = 2 * stats.norm.sf(np.abs(useless))
    assert len(alarms) == np.sum(p <= 0.05)
    assert len(drawn(lab, lab.figure.axes[0], plots.ERROR)[0]) == np.sum(p <= 5e-5)


def test_the_p_values_are_blue_bars_with_a_green_line_at_the_level_of_luck():
    lab = labs.many_tests(z_p_value)
    lab.set(tests=1000, percent=10)
    pile = lab.figure.axes[2]
    (luck,) = drawn(lab, pile, plots.BEST)
    assert [bars.get_facecolor() for bars in pile.patches] == [to_rgba(plots.MODEL, 0.7)] * 2
    every_block = pile.patches[1].get_data().values.sum()
    np.testing.assert_allclose(luck[:, 1] / every_block, 90 / 1000)


def test_a_retest_keeps_most_real_finds_and_few_false_alarms():
    lab = labs.many_tests(z_p_value)
    lab.set(tests=1000, percent=10, retest=True)
    alarms, finds = (drawn(lab, lab.figure.axes[0], c)[0] for c in (plots.ERROR, plots.BEST))
    assert len(alarms) < 7 and 50 < len(finds) < 78


def test_a_dragged_district_pools_its_blocks_and_hides_the_retest():
    lab = labs.many_tests(z_p_value)
    lab.set(retest=True)
    drag(lab, lab.figure.axes[0], (0.7, 0.4), (0.3, 0.1))
    first, fresh = np.random.default_rng(0).normal(size=(2, 5, 4))[:, 1:4, :2]
    assert f"z = {first.sum() / np.sqrt(6):.2f}" in lab.readout and "fresh" not in lab.readout
    lab.set(retest=True)
    assert f"On fresh houses: z = {fresh.sum() / np.sqrt(6):.2f}" in lab.readout


@pytest.mark.parametrize("seed", range(5))
def test_no_district_beats_the_best(seed):
    town = Town(np.random.default_rng(seed).normal(size=40))
    pairs = [(tuple(a), tuple(b)) for a in town.centres for b in town.centres if all(a <= b)]
    assert len(pairs) == town.districts
    assert abs(town.pooled(town.most_extreme())) == max(abs(town.pooled(pair)) for pair in pairs)
