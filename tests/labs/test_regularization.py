import numpy as np
from numpy.testing import assert_allclose
from sklearn import linear_model

from course_utils import plots
from course_utils.algorithms.lasso import lasso_weights, sweep
from course_utils.algorithms.ridge import ridge_weights
from course_utils.labs import regularization as labs
from tests.helpers import drag, drawn

rng = np.random.default_rng(0)
X = rng.normal(size=(80, 3))
y = X @ [3, -1, 0] + rng.normal(size=80)


def lasso(X, y, penalty):
    return lasso_weights(X, y, penalty)[0][-1]


def test_only_the_diamond_is_touched_on_an_axis():
    lab = labs.balls(ridge_weights, lasso)
    lab.set(correlation=0.0)
    disc, diamond = lab.figure.axes
    drag(lab, diamond, (2, 1.6), (2.4, 0.7))
    assert_allclose(drawn(lab, disc, plots.MODEL)[0], [[1.44, 0.42]], atol=1e-6)
    assert_allclose(drawn(lab, diamond, plots.MODEL)[0], [[1.5, 0]], atol=1e-6)
    assert "(1.50, exactly 0), the fit at λ = 0.90" in lab.readout


def test_steps_move_one_weight_and_correlation_slows_them():
    lab, lengths = labs.coordinate_steps(sweep, lasso), []
    for correlation in (0.0, 0.5, 0.95):
        lab.set(correlation=correlation)
        path = drawn(lab, lab.figure.axes[0], plots.MODEL)[0]
        assert np.count_nonzero(np.diff(path, axis=0), axis=1).max() == 1
        assert "Within 0.01" in lab.readout
        lengths.append(len(path) - 1)
    assert lengths[0] == 2 < lengths[1] < lengths[2] / 5


def test_the_dots_are_the_weights_in_use():
    lab = labs.paths((X[:40], y[:40]), (X[40:], y[40:]), list("abc"), ridge_weights, lasso)
    lab.set(method="lasso", penalty=10)
    fit = linear_model.Lasso(10 / 40, fit_intercept=False, tol=1e-12).fit(X[:40], y[:40])
    assert_allclose(drawn(lab, lab.figure.axes[1], plots.MODEL)[0][:, 0], fit.coef_[:2])
    assert f"validation {np.sqrt(np.mean((fit.predict(X[40:]) - y[40:]) ** 2)):.1f}" in lab.readout


def test_the_penalty_raises_the_training_loss_and_at_first_lowers_the_other():
    labels = (y > 0).astype(int)
    lab = labs.boundary((X[:40, :2], labels[:40]), (X[40:, :2], labels[40:]), ("a", "b"))
    assert_allclose(drawn(lab, lab.figure.axes[1], plots.ERROR)[0][-1, 0], lab["penalty"])
    lab.set(penalty=1000)
    training = drawn(lab, lab.figure.axes[1], plots.MODEL)[0][:, 1]
    validation = drawn(lab, lab.figure.axes[1], plots.ERROR)[0][:, 1]
    assert np.diff(training).min() > 0
    assert 0 < validation.argmin() < len(validation) - 1


def test_the_largest_penalty_is_written_out():
    lab = labs.paths((X[:40], y[:40]), (X[40:], y[40:]), list("abc"), ridge_weights, lasso)
    lab.set(method="lasso", penalty=10_000)
    assert lab.readout.startswith("λ = 10,000 leaves 0 of 3 weights")


def test_each_path_is_joined_to_its_own_name_and_the_names_are_apart():
    twins = np.column_stack([X, X[:, 0]])
    lab = labs.paths((twins[:40], y[:40]), (twins[40:], y[40:]), list("abcd"), ridge_weights, lasso)
    assert lab.error is None
    curves, joins, letters = lab.figure.axes[0].collections
    ends, places = np.array(joins.get_segments()), letters.get_offsets()[:, 1]
    assert_allclose(ends[:, 1], [curve[0] for curve in curves.get_segments()])
    assert_allclose([curve[-1, 0] for curve in curves.get_segments()], lab["penalty"])
    assert_allclose(ends[:, 0, 1], places)
    assert np.diff(np.sort(places)).min() > lab.figure.axes[0].get_ylim()[1] / 12
