import numpy as np
import pytest

from course_utils import plots
from course_utils.algorithms.derivatives import backward, numerical_derivative
from course_utils.labs import matrix_calculus as labs
from tests.helpers import drag, drawn


def test_errors_fall_as_taylor_says_and_then_rise():
    lab = labs.step_size(numerical_derivative)
    ax = lab.figure.axes[0]
    forward, central = (drawn(lab, ax, colour)[0] for colour in plots.GROUPS[:2])
    np.testing.assert_allclose([forward[-1, 1], central[-1, 1]], [1e-3 / 2, 1e-6 / 6], rtol=1e-2)
    lab.set(step=1e-15)
    errors = drawn(lab, ax, plots.GROUPS[1])[0][:, 1]
    assert errors[-8:].max() > 1e6 * errors[20]
    lab.set(name="exp(x) + 1,000,000")
    assert drawn(lab, ax, plots.GROUPS[1])[0][20:32, 1].max() > 1e3 * errors[20:32].max()


def test_the_gap_shrinks_with_the_square():
    lab = labs.local_map(
        lambda x: np.array([x[0] ** 2, x[0] + x[1]]), lambda x: np.array([[2 * x[0], 0], [1, 1]])
    )
    drag(lab, lab.figure.axes[0], (-1, 1))
    assert "rows (-2.00, 0.00) and (1.00, 1.00)" in lab.readout
    for radius in (1, 0.1):
        lab.set(radius=radius)
        true, linear = (drawn(lab, lab.figure.axes[1], c)[0] for c in (plots.DATA, plots.MODEL))
        assert np.nanmax(np.abs(true - linear)) == pytest.approx(radius)


@pytest.mark.parametrize(("gain", "low", "high"), [(0.5, 1e-5, 1e-3), (4.0, 3, 1e3)])
def test_the_backward_pass_lands_on_the_measured_gradient(gain, low, high):
    lab = labs.backward_pass(backward)
    lab.set(gain=gain, step=12)
    path, star = (drawn(lab, lab.figure.axes[2], c)[0] for c in (plots.MODEL, plots.BEST))
    np.testing.assert_allclose(10 ** path[0], 10 ** star[0], rtol=1e-5)
    assert low < 10 ** path[0, 1] < high


def _lengths(lab):
    lab.picture()
    return 10 ** drawn(lab, lab.figure.axes[2], plots.MODEL)[0][:, 1]


@pytest.mark.parametrize("gain", [0.25, 1, 4])
def test_the_lengths_fill_their_plot_at_any_size(gain):
    lab = labs.backward_pass(backward)
    lab.set(gain=gain)
    lab.picture()
    ax = lab.figure.axes[2]
    (line,) = (line for line in ax.lines if line.get_color() == plots.MODEL)
    heights = (line.get_transform() - ax.transAxes).transform(line.get_xydata())[:, 1]
    assert 0 < heights.min() < heights.max() - 0.5 < 0.5


def test_the_bars_multiply_to_the_gradient_and_large_weights_flatten_tanh():
    lab = labs.backward_pass(backward)
    flat = len(drawn(lab, lab.figure.axes[0], plots.GROUPS[0])[0])
    lab.set(gain=4, step=5)
    lengths = _lengths(lab)
    bars = [ends[1, 1] for ends in lab.figure.axes[1].collections[0].get_segments()]
    assert len(bars) == 5 and np.prod(bars) == pytest.approx(lengths[0])
    assert flat < 10 and len(drawn(lab, lab.figure.axes[0], plots.GROUPS[0])[0]) > 180


def test_later_layers_make_up_for_a_small_first_one():
    lab = labs.backward_pass(backward)
    before = _lengths(lab)
    drag(lab, lab.figure.axes[1], (0.5, 1), (3, 0.1))
    after = _lengths(lab)
    assert lab["relative_sizes"].tolist() == [0.25] + [1] * 11
    assert [before[0], after[0]] == pytest.approx([0.35, 0.36], abs=0.005)
    assert after[1] > 3 * before[1]
    assert 10 ** drawn(lab, lab.figure.axes[2], plots.BEST)[0][0, 1] == pytest.approx(after[0])


def test_the_handles_can_even_out_the_chain_better_than_the_slider():
    lab = labs.backward_pass(backward)
    lab.set(gain=1.5)
    assert lab.readout.endswith("1.93.")
    for layer, size in enumerate([1.2, 1.6, 1.5, 2.3, 1.1, 1.9, 1, 1.2, 1.3, 2.7, 1.5, 1]):
        drag(lab, lab.figure.axes[1], (layer + 0.5, size))
    lengths = _lengths(lab)
    assert lengths.max() / lengths.min() < 1.3


def test_the_arrows_are_the_cofactors_or_the_transposed_inverse():
    lab = labs.determinant_slopes()
    lab.set(columns=np.array([[2.0, 4], [1, 3]]))
    assert "columns (3.00, -1.00) and (-4.00, 2.00)" in lab.readout
    lab.set(logarithm=True)
    assert "columns (1.50, -0.50) and (-2.00, 1.00)" in lab.readout
    lab.set(columns=np.array([[1.0, 1], [2, 2]]))
    assert "Only a positive number" in lab.readout
