import numpy as np
import pytest

from course_utils import plots
from course_utils.algorithms.probability import conditional, marginal, posterior
from course_utils.labs import probability as labs
from tests.helpers import drag, drawn


def test_the_first_die_says_nothing_about_seven_and_rules_out_eight():
    lab = labs.two_dice()
    lab.set(a="the total is 7", b="the first die is 1")
    assert "does not change" in lab.readout
    lab.set(given=True)
    assert drawn(lab, lab.figure.axes[0], plots.GROUPS[0])[0].tolist() == [[6, 1]]
    lab.set(a="the total is 8")
    assert "P(A) = 0.139 and P(A | B) = 0.000" in lab.readout


def test_clicks_edit_only_the_chosen_event_and_may_empty_it():
    lab = labs.two_dice()
    lab.set(a="the first die is 1")
    for second in range(1, 7):
        drag(lab, lab.figure.axes[0], (second, 1))
    assert "A (edited) holds 0 outcomes" in lab.readout
    lab.set(a="the total is 8", b="the first die is 1")
    assert "A holds 5 outcomes, B holds 6" in lab.readout


def test_pooling_links_the_words_only_if_both_depend_on_the_class():
    lab = labs.hidden_cause(marginal, conditional)
    assert "0.100 and 0.100 in all messages" in lab.readout
    lab.set(second=0.7)
    assert "0.700 and 0.700 in spam; 0.250 and 0.625 in all messages" in lab.readout
    ham, spam = (drawn(lab, lab.figure.axes[0], c)[1] for c in plots.GROUPS[:2])
    x, _ = drawn(lab, lab.figure.axes[0], plots.MODEL)[-1].T
    with_both = [np.sum(dots[:, 0] > x[1]) for dots in (ham, spam)]
    assert with_both == [round(200 * 0.1**2), round(200 * 0.7**2)]


@pytest.mark.parametrize(("step", "dots"), [(0, [200, 200]), (10, [400, 200]), (20, [400, 400])])
def test_ham_is_poured_and_then_spam(step, dots):
    lab = labs.hidden_cause(marginal, conditional)
    lab.set(step=step)
    assert [sum(map(len, drawn(lab, lab.figure.axes[0], c))) for c in plots.GROUPS[:2]] == dots
    assert ("in all messages" in lab.readout) == (step == 20)


def test_the_step_goes_down_only_if_the_words_point_to_different_classes():
    lab = labs.hidden_cause(marginal, conditional)
    lab.set(second=0.7)
    drag(lab, lab.figure.axes[0], (0.9, 0.1), (0.1, 0.9))
    assert lab["in_ham"] == (0.9, 0.9) and "more probable" in lab.readout
    drag(lab, lab.figure.axes[0], (1.45, 0.7), (1.45, 2))
    assert (lab["first"], lab["second"]) == (0.7, 0.95) and "less probable" in lab.readout


@pytest.mark.parametrize(
    ("goal", "spam", "in_ham", "in_spam"),
    [
        ("a step down", 0.5, (0.8, 0.2), (0.2, 0.8)),
        ("a cliff", 0.5, (0.05, 0.05), (0.95, 0.95)),
        ("a thin tower", 0.1, (0.05, 0.1), (0.95, 0.9)),
    ],
)
def test_each_shape_can_be_matched(goal, spam, in_ham, in_spam):
    lab = labs.hidden_cause(marginal, conditional)
    lab.set(goal=goal)
    assert "widest miss" in lab.readout
    lab.set(spam=spam, in_ham=in_ham, first=in_spam[0], second=in_spam[1])
    assert "they match" in lab.readout


@pytest.mark.parametrize(
    ("changes", "people", "answer"),
    [
        ({}, [9, 99], "0.083"),
        ({"sensitivity": 1.0}, [10, 99], "0.092"),
        ({"false_alarms": 0.01}, [9, 10], "0.476"),
    ],
)
def test_the_positives_are_mostly_well_when_the_illness_is_rare(changes, people, answer):
    lab = labs.base_rates(posterior)
    lab.set(ill=10, **changes)
    assert [len(drawn(lab, lab.figure.axes[1], c)[0]) for c in plots.GROUPS[:2]] == people
    assert f"posterior {answer}" in lab.readout


@pytest.mark.parametrize("copying", [0.0, 0.5, 1.0])
def test_the_simulation_follows_the_exact_probability(copying):
    lab = labs.many_chances()
    lab.set(models=40, copying=copying)
    tried, simulated = drawn(lab, lab.figure.axes[0], plots.DATA)[0].T
    own = 1 - copying
    none = 0.05 * (own * 0.95) ** tried + 0.95 * (1 - own * 0.05) ** tried
    np.testing.assert_allclose(simulated, 1 - none, atol=0.04)
    np.testing.assert_allclose(drawn(lab, lab.figure.axes[0], plots.BEST)[0][:, 1], 0.05 * tried)
