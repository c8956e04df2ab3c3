import numpy as np
import pytest

from course_utils import plots
from course_utils.plots import calculus as diagrams


def areas(ax):
    outlines = [region.get_paths()[0].vertices.T for region in ax.collections]
    return [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines]


def test_substitution_keeps_the_area_of_each_strip():
    before, after = map(areas, diagrams.substitution().axes)
    assert before == pytest.approx(after, rel=1e-3)
    assert sum(after) == pytest.approx(1 - np.exp(-4.5), rel=1e-3)


def test_the_two_parts_make_up_the_growth_of_the_rectangle():
    (ax,) = diagrams.parts().axes
    first, last = ax.lines[0].get_xydata()[[0, -1]]
    assert sum(areas(ax)) == pytest.approx(last.prod() - first.prod())


def test_each_cut_is_touched_by_its_own_tangent():
    fig = diagrams.partial_slopes(lambda v: v[0] ** 2 + 3 * v[1], lambda v: [2 * v[0], 3], [1, 2])
    for ax, gap in zip(fig.axes[:2], (lambda x: (x - 1) ** 2, np.zeros_like), strict=True):
        (x, cut), (_, tangent) = (line.get_data() for line in ax.lines[:2])
        np.testing.assert_allclose(cut - tangent, gap(x), atol=1e-12)


def test_jensens_gap_runs_from_the_curve_to_the_chord():
    (ax,) = diagrams.jensen(np.square, [1, 5]).axes
    (gap,) = (line for line in ax.lines if line.get_color() == plots.FOCUS)
    assert gap.get_xydata().tolist() == [[3, 9], [3, 13]]
