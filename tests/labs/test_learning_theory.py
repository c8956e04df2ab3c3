import numpy as np
import pytest
from scipy import stats

from course_utils import plots
from course_utils.algorithms import generalization as theory
from course_utils.algorithms.shattering import line_labellings
from course_utils.labs import learning_theory as labs
from tests.helpers import drag, drawn


def test_the_parts_add_up_to_a_fresh_error_that_is_least_in_the_middle():
    lab = labs.many_fits(lambda x: np.sin(np.pi * x), theory.fit_curves, theory.bias_and_variance)
    lab.set(degree=12)
    bias, variance, fresh, training = (
        drawn(lab, lab.figure.axes[1], colour)[0][:, 1]
        for colour in (plots.GROUPS[0], plots.GROUPS[2], plots.ERROR, plots.MODEL)
    )
    np.testing.assert_allclose(bias + variance + 0.16, fresh, rtol=0.04)
    assert fresh.argmin() == 3
    assert np.all(np.diff(training) < 0)


@pytest.mark.parametrize("phi", [0.05, 0.5])
def test_the_bound_lies_over_the_exact_tail_which_the_simulation_follows(phi):
    lab = labs.tails(theory.hoeffding)
    lab.set(phi=phi)
    _, bound, exact, shares = (
        line[:, 1]
        for colour in (plots.BEST, plots.MODEL, plots.DATA)
        for line in drawn(lab, lab.figure.axes[0], colour)
    )
    assert np.all(exact <= bound)
    np.testing.assert_allclose(np.nan_to_num(shares), exact[3::4], atol=0.012)
    count = stats.binom(200, phi)
    assert f"probability {count.cdf(200 * phi - 20) + count.sf(200 * phi + 19):.2g}." in lab.readout


def test_many_hypotheses_break_the_bound_for_one_but_not_the_bound_for_all():
    mistakes = np.random.default_rng(0).integers(2, size=(500, 100))
    lab = labs.worst_gap(mistakes, theory.training_errors, theory.gap_bound)
    lab.set(k=100)
    uniform, single, level = (
        line[:, 1]
        for colour in (plots.BEST, plots.MODEL)
        for line in drawn(lab, lab.figure.axes[0], colour)
    )
    assert np.all((single < level) & (level < uniform))


@pytest.mark.parametrize(
    ("target", "count", "remark"),
    [
        ((2.1, 1.8), 8, "are shattered"),
        ((2.9, -3.2), 4, "B and C coincide"),
        ((-3, -2), 4, "A and C coincide"),
    ],
)
def test_shattering_is_decided_for_the_dragged_points(target, count, remark):
    lab = labs.shatter(line_labellings)
    drag(lab, lab.figure.axes[0], (-1, 3), target)
    assert f"produce {count} of the 8" in lab.readout
    assert remark in lab.readout


def test_a_point_dragged_between_two_others_cannot_be_parted_from_them():
    lab = labs.shatter(line_labellings)
    drag(lab, lab.figure.axes[0], (3, -3), (1, 0))
    drag(lab, lab.figure.axes[0], (-1, 3), (-1.2, -0.9))
    assert "No line parts A, B from C. A, B and C are collinear." in lab.readout
    *_, crosses, lines = lab.figure.axes[1].collections
    assert (len(crosses.get_segments()), len(lines.get_segments())) == (4, 4)
