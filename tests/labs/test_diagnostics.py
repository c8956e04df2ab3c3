import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import load, plots
from course_utils.algorithms.diagnostics import learning_curve
from course_utils.labs import diagnostics as labs
from course_utils.labs.diagnostics import faults
from tests.helpers import drawn

HOUSES = load("ames_houses").query("sale_condition == 'Normal'").drop(columns="sale_condition")
TARGET = 0.15


@pytest.fixture(scope="module")
def clinic():
    return labs.clinic(HOUSES, learning_curve, TARGET)


def diagnose(lab):
    """The lesson's rule, applied to nothing but what is drawn."""
    curves, _, slope = lab.figure.axes
    training, held_back, validation = (
        drawn(lab, curves, colour)[0][-1, 1]
        for colour in (plots.MODEL, plots.GROUPS[2], plots.ERROR)
    )
    assert validation > 1.1 * TARGET
    gradient = drawn(lab, slope, plots.MODEL)[0][-1, 1]
    assert not 1e-6 < gradient < 1e-3
    first = faults.OPTIMISER if gradient > 1e-3 else faults.BIAS
    steps = np.diff([TARGET, training, held_back, validation])
    return [first, faults.VARIANCE, faults.MISMATCH][steps.argmax()]


def test_every_fault_is_hidden_yet_readable_from_the_curves(clinic):
    clinic.reset()
    curves = clinic.figure.axes[0]
    for number in range(8):
        clinic.set(number=number)
        assert not any(fault in (clinic.readout + clinic.alt).lower() for fault in faults.FAULTS)
        assert not curves.texts and not drawn(clinic, curves, plots.BEST)
        clinic.press(diagnose(clinic).capitalize())
        assert f"score is {number + 1} of {number + 1}" in clinic.readout
        assert drawn(clinic, curves, plots.BEST)[0][-1, 1] < TARGET


def test_the_first_answer_stands_until_reset(clinic):
    clinic.reset()
    right = diagnose(clinic)
    wrong = next(fault for fault in faults.FAULTS if fault != right)
    clinic.press(wrong.capitalize())
    clinic.press(right.capitalize())
    assert f"You said {wrong}" in clinic.readout and "0 of 1" in clinic.readout
    clinic.press("Reset")
    assert "commit" in clinic.readout


def test_the_sound_model_is_ridge_regression_and_reports_its_true_cost():
    case = faults.sound_case(HOUSES)
    X, y = case.X[case.train], case.y[case.train]
    model = case.model.fit(X, y)
    theirs = make_pipeline(StandardScaler(), Ridge(alpha=model.penalty * len(y))).fit(X, y)
    assert_allclose(model.predict(X), theirs.predict(X), atol=1e-5)
    cost = np.mean((model.predict(X) - y) ** 2) + model.penalty * np.sum(model.path[-1] ** 2)
    assert model.history()[0][-1] == pytest.approx(cost / 2)


def test_the_target_is_the_sound_models_error_rounded_up():
    case = faults.sound_case(HOUSES)
    model = case.model.fit(case.X[case.train], case.y[case.train])
    residuals = model.predict(case.X[case.validation]) - case.y[case.validation]
    error = np.sqrt(np.mean(residuals**2))
    assert error == pytest.approx(0.143, abs=5e-4)
    assert np.ceil(100 * error) / 100 == TARGET


def test_no_case_shares_houses_between_its_sets():
    for case in faults.broken_cases(HOUSES):
        rows = np.concatenate([case.train, case.held_back, case.validation])
        assert len(set(rows)) == faults.TRAINING + faults.HELD_BACK + len(case.validation)


@pytest.mark.parametrize(("step", "verdict"), [(0, "optimiser"), (2, "objective"), (1, "nothing")])
def test_the_verdict_follows_the_cost_and_the_mistakes(step, verdict):
    path = np.array([[9.0, 8], [5, 3], [1, 6]])
    lab = labs.optimiser_or_objective(
        lambda penalty: path, lambda theta, penalty: theta[0], lambda theta: theta[1], path[1]
    )
    lab.set(step=step)
    assert verdict in lab.readout
    assert_allclose(drawn(lab, lab.figure.axes[1], plots.ERROR)[0][:, 1], path[: step + 1, 1])


def test_a_switch_removes_its_own_part():
    def log_odds(chosen):
        return np.array([-1, 2, 3]) if "b" in chosen else np.array([1, -2, 3])

    lab = labs.switches(list("abcde"), log_odds, np.array([0, 1, 1]))
    lab.set(first=False)
    assert "0 in all" in lab.readout
    lab.set(second=False)
    assert "With c, d, e: 1 ham blocked and 1 spam missed" in lab.readout
    assert_allclose(drawn(lab, lab.figure.axes[1], plots.ERROR)[0], [[-1, 1], [2, -2]])
