import numpy as np
import pytest

from course_utils import load, plots
from course_utils.algorithms.margins import dual_value, geometric_margin, hyperplane
from course_utils.labs import support_vector_machines as labs
from tests.helpers import drag, drawn

iris = load("iris")
X, y = iris[["petal_length", "sepal_width"]].to_numpy()[:100], np.repeat([-1, 1], 50)
petals = iris[["petal_length", "petal_width"]].to_numpy()[50:]
WORDS = {-1: "first", 1: "second"}, ("across", "up")


def test_a_line_placed_by_hand_is_measured():
    lab = labs.by_hand(X, y, *WORDS, geometric_margin)
    for handle, place in zip(lab["handles"], [(2.4, 2), (2.4, 4)], strict=True):
        drag(lab, lab.figure.axes[0], handle, place)
    assert "0.500, which is 72%" in lab.readout
    lab.set(handles=np.array([[3.2, 4], [3.2, 2]]))
    assert "Misclassified: 1. The margin is -0.200" in lab.readout
    lab.set(handles=np.ones((2, 2)), reveal=True)
    assert "Pull them apart" in lab.readout
    centre = drawn(lab, lab.figure.axes[0], plots.BEST)[0]
    np.testing.assert_allclose(centre @ [44, -24], 37, rtol=1e-6)


@pytest.mark.parametrize(
    ("place", "star"), [(3, (0.5, 0)), (2, (0.5, 0)), (1, (0.375, 0.25)), (0, (0.5, 0.5))]
)
def test_the_gap_closes_at_the_star(place, star):
    lab = labs.duality(dual_value)
    lab.set(place=place)
    assert "gap of 0.000" not in lab.readout
    hill = lab.figure.axes[1]
    np.testing.assert_allclose(drawn(lab, hill, plots.BEST)[0][0], star, atol=1e-8)
    drag(lab, hill, star)
    assert "gap of 0.000" in lab.readout


def test_only_support_vectors_move_the_street():
    lab = labs.support_vectors(X[::4], y[::4], *WORDS, hyperplane)
    ax = lab.figure.axes[0]
    first = drawn(lab, ax, plots.MODEL)[0]
    drag(lab, ax, X[76], (4.4, 4))
    np.testing.assert_allclose(lab["X"][19], (4.4, 4))
    np.testing.assert_allclose(drawn(lab, ax, plots.MODEL)[0], first, atol=1e-4)
    lab.press("Delete the rest")
    assert "2 of the 2 examples" in lab.readout
    np.testing.assert_allclose(drawn(lab, ax, plots.MODEL)[0], first, atol=1e-4)


def test_an_added_example_squeezes_the_street_and_then_destroys_it():
    lab = labs.support_vectors(X[::4], y[::4], *WORDS, hyperplane)
    ax = lab.figure.axes[0]
    drag(lab, ax, (2.5, 4), (3.1, 2.9))
    assert "of the 26 examples" in lab.readout and "margin is 0.2" in lab.readout
    assert [3.1, 2.9] in drawn(lab, ax, plots.DATA)[0].round(6).tolist()
    drag(lab, ax, (3.1, 2.9), (4.2, 2.7))
    assert "No line separates" in lab.readout


def test_an_unfinished_fit_draws_no_street_and_deletes_nothing():
    lab = labs.support_vectors(X[::4], y[::4], *WORDS, hyperplane)
    lab.set(X=np.vstack([X[::4], (3.55, 2.6)]), y=np.append(y[::4], -1))
    assert "ran out of steps" in lab.readout
    assert not drawn(lab, lab.figure.axes[0], plots.MODEL)
    lab.press("Delete the rest")
    assert len(lab["X"]) == 26


@pytest.mark.parametrize(
    ("C", "facts"),
    [
        (0.01, ["With slack: 91"]),
        (1, ["Misclassified: 5", "= 18.49"]),
        (100, ["Margin 0.112", "Misclassified: 6"]),
    ],
)
def test_each_slack_ends_on_an_edge(C, facts):
    lab = labs.soft_margin(petals, y, *WORDS, hyperplane)
    lab.set(C=C)
    assert all(fact in lab.readout for fact in facts)
    ax = lab.figure.axes[0]
    for label, colour in zip((-1, 1), plots.GROUPS[1:], strict=True):
        np.testing.assert_array_equal(drawn(lab, ax, colour)[0], petals[y == label])
    start, end = drawn(lab, ax, plots.MODEL)[0][[0, -1]]
    normal = (end - start)[::-1] * [1, -1] / np.linalg.norm(end - start)
    distances = np.abs((drawn(lab, ax, plots.ERROR)[0][1::3] - start) @ normal)
    np.testing.assert_allclose(distances, float(lab.readout.split()[1][:-1]), atol=1e-3)
