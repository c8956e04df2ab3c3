import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from course_utils import load, plots
from course_utils.algorithms import selection as s
from course_utils.labs import model_selection as labs
from tests.helpers import drawn


def polynomial(degree):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree), Ridge(0, solver="svd"))


def test_the_rounds_end_at_the_cross_validated_error_and_blame_the_last_reading():
    x, y = load("mcycle").to_numpy().T
    lab, splits = labs.folds(x, y, polynomial, s.k_fold), s.k_fold(len(y), 5)
    lab.set(degree=11, step=4)
    expected = s.cross_validate(polynomial(11), x[:, None], y, splits).mean()
    assert f"so far: {expected:,.0f}." in lab.readout
    assert "at 57.6 ms" in lab.readout
    [held] = drawn(lab, lab.figure.axes[0], plots.FOCUS)
    np.testing.assert_array_equal(held, np.c_[x, y][splits[4][1]])


def test_the_search_shows_each_trial_and_names_its_move():
    X = load("diabetes")[["sex", "bmi", "s5"]]
    problem = LinearRegression(), X, load("diabetes")["progression"], s.k_fold(len(X), 3)
    searches = {"forward": s.forward_search(*problem), "backward": s.backward_search(*problem)}
    lab = labs.search(searches, lambda names: 3000 - len(names))
    lab.set(step=1)
    assert lab.readout.startswith("Add s5")
    trials = searches["forward"][1].trials
    [tried] = drawn(lab, lab.figure.axes[0], plots.DATA)
    np.testing.assert_allclose(tried, [[trials["sex"], 0], [trials["s5"], 2]])
    lab.set(direction="backward")
    assert lab.readout.startswith("Drop sex")
    assert drawn(lab, lab.figure.axes[1], plots.MODEL)[0].tolist() == [[3, 2997], [2, 2998]]


def test_only_filtering_first_finds_signal_in_noise():
    def select(keep):
        return SelectKBest(f_regression, k=keep)

    lab = labs.leakage(
        LinearRegression,
        lambda X, y, keep: select(keep).fit(X, y).get_support(indices=True),
        lambda keep: make_pipeline(select(keep), LinearRegression()),
    )
    accuracies = []
    for seed in range(8):
        lab.set(n=1000, seed=seed)
        accuracies.append([len(drawn(lab, ax, plots.DATA)[0]) for ax in lab.figure.axes])
    leaky, *honest = np.mean(accuracies, axis=0) / [50, 50, 200]
    assert leaky > 0.75
    assert honest == pytest.approx([0.5, 0.5], abs=0.1)
