import numpy as np

from course_utils import load, plots
from course_utils.algorithms.descent import standardize
from course_utils.algorithms.perceptron import perceptron_pass, train_perceptron
from course_utils.labs import perceptron_and_online_learning as labs
from tests.helpers import drawn

penguins = load("penguins").dropna(subset="bill_length_mm")
NAMES, LABELS = {-1: "first", 1: "second"}, ("across", "up")


def against_adelie(species, columns):
    birds = penguins[penguins["species"].isin(["Adelie", species])]
    return standardize(birds[columns])[0], np.where(birds["species"] == species, 1, -1)


def test_the_count_rises_on_the_way_to_a_line_that_separates():
    X, y = against_adelie("Gentoo", ["bill_length_mm", "bill_depth_mm"])
    lab = labs.updates(X, y, NAMES, LABELS, train_perceptron, seed=56)
    lab.set(step=lab.controls["step"].max)
    wrong = drawn(lab, lab.figure.axes[1], plots.ERROR)[0][:, 1]
    assert np.diff(wrong).max() > 15
    assert wrong[-1] == 0
    start, end = drawn(lab, lab.figure.axes[0], plots.MODEL)[0][[0, -1]]
    sides = np.sign((X - start) @ [[0, 1], [-1, 0]] @ (end - start))
    assert abs(sides @ y) == len(y)


def test_a_new_order_fits_on_the_plot_without_a_change_of_limits():
    X, y = against_adelie("Gentoo", ["bill_length_mm", "bill_depth_mm"])
    lab = labs.updates(X + 3, y, NAMES, LABELS, train_perceptron)
    curve, lengths, limits = lab.figure.axes[1], set(), set()
    for seed in range(3):
        lab.set(seed=seed)
        lab.picture()  # Drawing sets the player's length.
        lab.set(step=lab.controls["step"].max)
        assert "The run ends here" in lab.readout
        (line,) = (line for line in curve.lines if line.get_color() == plots.ERROR)
        assert curve.bbox.contains(*line.get_transform().transform(line.get_xydata()[-1]))
        lengths.add(lab["step"])
        limits.add(curve.get_xlim())
    assert len(lengths) > 1
    assert len(limits) == 1


def test_both_curves_stay_between_the_floor_and_the_ceiling():
    lab = labs.squeeze(train_perceptron)
    for features, margin, count in [(20, 0.2, 8), (20, 0.05, 103), (500, 0.05, 62)]:
        lab.set(features=features, margin=margin)
        share, length = drawn(lab, lab.figure.axes[1], plots.MODEL)[0].T
        progress = drawn(lab, lab.figure.axes[1], plots.GROUPS[2])[0][:, 1]
        assert (np.diff([share, progress, length, np.sqrt(share)], axis=0) >= -1e-12).all()
        assert len(share) == count + 1


def test_the_average_is_steadier_than_the_latest():
    X, y = against_adelie("Chinstrap", ["flipper_length_mm", "bill_length_mm"])
    lab = labs.overlap(X, y, NAMES, LABELS, perceptron_pass)
    lab.set(step=219)
    latest, averaged = lab.readout.splitlines()
    assert "from 7 to 35" in latest
    assert "from 9 to 9" in averaged


def test_averaging_loses_under_drift_and_wins_under_noise():
    lab = labs.drift(perceptron_pass)
    lab.set(step=150)
    assert "perceptron, 3.3%; averaged, 22.6%" in lab.readout
    assert drawn(lab, lab.figure.axes[1], plots.GUIDE)[-1][-1, 1] > 0.85
    lab.set(turn=0, noise=0.1)
    assert "perceptron, 23.4%; averaged, 11.2%" in lab.readout
