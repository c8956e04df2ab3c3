import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn.linear_model import LogisticRegression

from course_utils import load, plots
from course_utils.algorithms.glm import fit_glm, gaussian_terms, poisson_terms
from course_utils.algorithms.least_squares import design_matrix
from course_utils.algorithms.logistic import bernoulli_terms
from course_utils.algorithms.softmax import fit_softmax
from course_utils.labs import generalized_linear_models as labs
from tests.helpers import drag, drawn

MODELS = {
    "Gaussian, identity link": (gaussian_terms, lambda z: z),
    "Poisson, log link": (poisson_terms, np.exp),
    "Bernoulli, logit link": (bernoulli_terms, special.expit),
}


@pytest.mark.parametrize("eta", [-3.0, 0.5, 3.0])
@pytest.mark.parametrize("family", ["Bernoulli", "Gaussian", "Poisson"])
def test_slope_and_curvature_are_the_mean_and_variance(family, eta):
    phi = special.expit(eta)
    mean, variance = {
        "Bernoulli": (phi, phi * (1 - phi)),
        "Gaussian": (eta, 1),
        "Poisson": (np.exp(eta), np.exp(eta)),
    }[family]
    lab = labs.tilting()
    lab.set(family=family, eta=eta)
    assert f"mean {mean:.3f} and variance {variance:.3f}" in lab.readout
    assert f"slope {mean:.3f} and second derivative {variance:.3f}" in lab.readout
    tangent = drawn(lab, lab.figure.axes[1], plots.BEST)[0]
    assert np.polyfit(*tangent.T, 1)[0] == pytest.approx(mean)


def test_the_link_shapes_the_mean_and_a_family_refuses_impossible_targets():
    x, y = np.array([0.0, 0, 2, 2]), np.array([1.0, 3, 6, 10])
    lab = labs.family_and_link({("x", "count"): (x, y)}, MODELS, fit_glm)
    along, mean = drawn(lab, lab.figure.axes[0], plots.MODEL)[0].T
    np.testing.assert_allclose(mean, 2 + 3 * along)
    lab.set(model="Poisson, log link", place=0.5)
    along, mean = drawn(lab, lab.figure.axes[0], plots.MODEL)[0].T
    np.testing.assert_allclose(mean, 2 * 2**along)
    assert "mean 4.00, and the band runs from 1 to 8" in lab.readout
    tips, counts = drawn(lab, lab.figure.axes[0], plots.MODEL)[1][1::3].T
    chances = stats.poisson.pmf(counts, 4)
    np.testing.assert_allclose(tips, 1 + 0.3 * chances / chances.max())
    lab.set(model="Bernoulli, logit link")
    assert "No fit for count" in lab.readout
    assert not drawn(lab, lab.figure.axes[0], plots.MODEL)


MOTOR = load("swedish_motor")


@pytest.fixture
def tariff():
    levels = pd.get_dummies(MOTOR.iloc[:, :4].astype("category"), drop_first=True)
    y, years = MOTOR["claims"].to_numpy(), MOTOR["insured"].to_numpy()
    X = design_matrix(levels)
    return labs.tariff(X, y, years, list(levels), fit_glm, poisson_terms, show_fit=False)


def test_without_the_offset_the_safest_drivers_look_the_worst(tariff):
    ax = tariff.figure.axes[0]
    totals = MOTOR.groupby("bonus")[["claims", "insured"]].sum()
    rates = (totals["claims"] / totals["insured"]).to_numpy()
    np.testing.assert_allclose(drawn(tariff, ax, plots.DATA)[0][:, 1], rates / rates[0])
    assert ", ".join(f"{ratio:.2f}" for ratio in rates / rates[0]) in tariff.readout
    assert not any(len(stars) for stars in drawn(tariff, ax, plots.BEST))
    tariff.set(show_fit=True)
    assert drawn(tariff, ax, plots.BEST)[-1][-1] == pytest.approx([7, 0.264], abs=1e-3)
    tariff.set(with_offset=False)
    assert drawn(tariff, ax, plots.BEST)[-1][-1] == pytest.approx([7, 2.56], abs=1e-2)


def test_the_bars_are_the_profits_of_the_dragged_tariff(tariff):
    prices, profits = tariff.figure.axes
    drag(tariff, prices, (7, 0.5), (5.8, 0.2))
    multipliers = drawn(tariff, prices, plots.MODEL)[0][:, 1]
    assert (multipliers[:6] == 1).all() and multipliers[6] < 0.5
    charged = MOTOR["insured"] * multipliers[MOTOR["bonus"] - 1]
    totals = MOTOR.assign(paid=charged * MOTOR["claims"].sum() / charged.sum())
    totals = totals.groupby("bonus").sum()
    bars = drawn(tariff, profits, plots.ERROR)[0][1::3, 1]
    np.testing.assert_allclose(bars[:7], 100 * (totals["paid"] / totals["claims"] - 1))


def test_balancing_each_factor_in_turn_arrives_at_the_glm(tariff):
    assert "Your deviance is 33694, and the GLM's 2489" in tariff.readout
    for factor in ["bonus", "kilometres", "make", "zone"] * 5:
        tariff.set(factor=factor)
        tariff.press("Balance this factor")
    assert "Your deviance is 2489, and the GLM's 2489: every level breaks even" in tariff.readout


def test_the_bars_are_the_probabilities_at_the_dragged_point():
    iris = load("iris")
    names, y = np.unique(iris["species"], return_inverse=True)
    features = iris.iloc[:, :2].to_numpy()
    lab = labs.softmax_regions(features, y, list(names), ["length", "width"], fit_softmax)
    lab.set(penalty=10)
    drag(lab, lab.figure.axes[0], features.mean(axis=0), (6.5, 2.5))
    reference = LogisticRegression(C=0.1, solver="newton-cg", tol=1e-10).fit(features, y)
    heights = [bar.get_height() for bar in lab.figure.axes[1].patches]
    np.testing.assert_allclose(heights, reference.predict_proba([[6.5, 2.5]])[0], atol=1e-6)
