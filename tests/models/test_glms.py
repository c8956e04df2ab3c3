import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import load
from course_utils.environment import logistic_penalty
from course_utils.models import LogisticRegression, PoissonRegressor

TIGHT = {"solver": "newton-cholesky", "tol": 1e-12}
rng = np.random.default_rng(1)
plain = rng.normal(size=(300, 3))
X = plain * [0.01, 1, 300] + [0, 20, 1000]
z = plain @ [0.5, -1, 0.4]
counts = rng.poisson(np.exp(z))
labels = {c: (np.outer(z, range(c)) + rng.gumbel(size=(300, c))).argmax(axis=1) for c in (2, 3)}
iris = load("iris")


@parametrize_with_checks([LogisticRegression(), PoissonRegressor()])
def test_it_is_a_scikit_learn_estimator(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, one check skips itself.
    check(estimator)


def assert_same(ours, theirs):
    assert ours.outcome_ == "converged"
    assert_allclose(ours.coef_, theirs.coef_, 1e-6, 1e-9)
    assert_allclose(ours.intercept_, theirs.intercept_, 1e-6, 1e-9)


@pytest.mark.parametrize("c", [2, 3])
@pytest.mark.parametrize("options", [{}, {"C": 0.01}, {"C": 50, "fit_intercept": False}])
def test_logistic_agrees_with_scikit_learn(c, options):
    ours = LogisticRegression(**options).fit(X, labels[c])
    theirs = linear_model.LogisticRegression(**options, **TIGHT).fit(X, labels[c])
    assert_same(ours, theirs)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), 1e-6)


@pytest.mark.parametrize("options", [{}, {"alpha": 0}, {"alpha": 0.1, "fit_intercept": False}])
def test_poisson_agrees_with_scikit_learn(options):
    ours = PoissonRegressor(**options).fit(X, counts)
    theirs = linear_model.PoissonRegressor(**options, **TIGHT).fit(X, counts)
    assert_same(ours, theirs)
    assert ours.score(X, counts) == pytest.approx(theirs.score(X, counts))


def test_more_rows_than_one_block_take_the_steps_of_plain_newton():
    many, y = np.tile(plain, (30, 1)), np.tile(counts, 30)
    small, large = PoissonRegressor().fit(plain, counts), PoissonRegressor().fit(many, y)
    assert_same(large, small)
    assert large.n_iter_ == small.n_iter_


def test_the_pinned_study_hours():
    hours = load("study_hours")
    model = LogisticRegression(C=np.inf).fit(hours[["hours"]], hours["passed"])
    assert_allclose([*model.intercept_, *model.coef_[0]], [-4.0777134, 1.5046454], 0, 5e-8)


def test_the_pinned_claims_by_exposure_and_by_offset():
    motor = load("swedish_motor")
    X = pd.get_dummies(motor[["kilometres", "zone", "bonus", "make"]].astype(str), drop_first=True)
    y, insured = motor["claims"], motor["insured"]
    model = PoissonRegressor(alpha=0).fit(X, y, exposure=insured)
    assert model.intercept_ == pytest.approx(-1.812178, abs=5e-7)
    means = model.predict(X, offset=np.log(insured))
    assert sm.families.Poisson().deviance(y, means) == pytest.approx(2489.4958, abs=5e-5)
    assert_allclose(model.predict(X) * insured, means)


def test_timestamps_and_extreme_units_lose_nothing():
    extreme = plain * [1e-150, 10, 1e200] + [0, 1.7e9, 0]
    expected = sm.Logit(labels[2], sm.add_constant(plain)).fit(disp=False).params[1:]
    model = LogisticRegression(C=np.inf).fit(extreme, labels[2])
    assert_allclose(model.coef_[0] * [1e-150, 10, 1e200], expected, 1e-6)


def test_raw_powers_of_the_year_fit_as_well_as_tidy_ones():
    tidy, raw = (np.vander(x, 4)[:, :-1] for x in (plain[:, 1], 2000 + 5 * plain[:, 1]))
    expected = sm.GLM(counts, sm.add_constant(tidy), sm.families.Poisson()).fit(tol=1e-12).mu
    assert_allclose(PoissonRegressor(alpha=0).fit(raw, counts).predict(raw), expected, 1e-6)


def test_collinear_and_constant_features_are_harmless():
    more = np.column_stack([X, X[:, 1] + X[:, 2], np.full(300, 0.1)])
    first, second = (LogisticRegression(C=np.inf).fit(A, labels[3]) for A in (X, more))
    assert_allclose(second.predict_proba(more), first.predict_proba(X), 1e-8)


def test_the_penalty_shares_a_weight_between_large_copies():
    copies = LogisticRegression().fit(100 * X[:, [0, 1, 2, 2]], labels[2])
    single = LogisticRegression().fit(100 * X * [1, 1, 2**0.5], labels[2])
    assert_allclose(copies.coef_[0], single.coef_[0, [0, 1, 2, 2]] / [1, 1, 2**0.5, 2**0.5], 1e-5)


@pytest.mark.parametrize("C", [1e8, 1e12, 1e15, 1e20, 1e25, 1e40])
@pytest.mark.parametrize("c", [2, 3])
def test_a_faint_penalty_centres_a_full_set_of_dummies(c, C):
    full = np.column_stack([np.eye(4)[np.arange(300) % 4], X])
    free = LogisticRegression(C=np.inf).fit(full[:, 1:], labels[c])
    effects = np.column_stack([np.zeros(len(free.coef_)), free.coef_[:, :3]])
    model = LogisticRegression(C=C).fit(full, labels[c])
    assert_allclose(model.coef_[:, :4], effects - effects.mean(axis=1, keepdims=True), 0, 1e-6)
    assert_allclose(model.predict_proba(full), free.predict_proba(full[:, 1:]), 1e-3)


@pytest.mark.parametrize("alpha", [1e-10, 1e-15, 1e-20])
def test_a_faint_penalty_shares_a_weight_between_two_units(alpha):
    both = np.column_stack([plain, 1000 * plain[:, 0]])
    slope = sm.Poisson(counts, sm.add_constant(plain)).fit(disp=False).params[1]
    model = PoissonRegressor(alpha=alpha).fit(both, counts)
    assert_allclose(model.coef_[[0, 3]], slope * np.array([1, 1000]) / (1 + 1000**2), 1e-6)


def assert_stationary(model, X, y):
    """At the maximum, the likelihood's gradient balances the penalty's."""
    slopes = (y[:, None] == model.classes_) - model.predict_proba(X)
    assert model.outcome_ == "converged"
    assert_allclose((slopes.T @ X)[-len(model.coef_) :], model.coef_, atol=1e-7)
    assert_allclose(slopes.sum(axis=0), 0, atol=1e-7)


def test_the_digits():
    digits = load("optdigits_train")[:600]
    X, y = digits.drop(columns="digit").to_numpy(float), digits["digit"].to_numpy()
    assert_stationary(LogisticRegression().fit(X, y), X, y)


@pytest.mark.parametrize("c", [2, 5])
def test_thousands_of_features(c):
    X, y = np.random.default_rng(2).normal(size=(60, 3000)), np.arange(60) % c
    assert_stationary(LogisticRegression().fit(X, y), X, y)
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert LogisticRegression(C=np.inf).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("rows", [100, 150])
def test_separable_flowers_are_reported(rows):
    X, y = iris.drop(columns="species")[:rows], iris["species"][:rows]
    with pytest.warns(ConvergenceWarning, match="separable") as caught:
        model = LogisticRegression(C=np.inf).fit(X, y)
    assert (len(caught), model.outcome_) == (1, "separable")
    assert np.isfinite(model.predict_log_proba(X)).all()
    assert model.score(X, y) > 0.98
    assert LogisticRegression(C=1e8).fit(X, y).outcome_ == "converged"


def test_a_group_with_no_counts_is_reported():
    with pytest.warns(ConvergenceWarning, match="no finite maximum"):
        model = PoissonRegressor(alpha=0).fit([[0], [0], [1], [1]], [0, 0, 1, 3])
    assert_allclose(model.predict([[0], [1]]), [0, 2], atol=1e-9)


def test_running_out_of_steps_is_reported():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        LogisticRegression(max_iter=1).fit(X, expit(z) > 0.5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: LogisticRegression(C=0).fit(X, labels[2]), "C must be positive"),
        (lambda: LogisticRegression(max_iter=0).fit(X, labels[2]), "max_iter"),
        (lambda: LogisticRegression(fit_intercept=2).fit(X, labels[2]), "fit_intercept"),
        (lambda: LogisticRegression(C=1e-320).fit(X, labels[2]), "overflows"),
        (lambda: PoissonRegressor(alpha=1e307).fit(X, counts), "overflows"),
        (lambda: PoissonRegressor(alpha=-1).fit(X, counts), "alpha"),
        (lambda: PoissonRegressor().fit(X, -counts), "never negative"),
        (lambda: PoissonRegressor().fit(X, 0 * counts), "Every count"),
        (lambda: PoissonRegressor().fit(X, counts, exposure=counts), "exposure must be positive"),
        (lambda: PoissonRegressor().fit(X, counts).score(X, 0 * counts), "undefined"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("strength", [0, 0.25, 7])
def test_either_name_for_the_penalty_gives_scikit_learns_fit(strength):
    hours = load("study_hours")
    examples = hours[["hours"]], hours["passed"]
    theirs = linear_model.LogisticRegression(**logistic_penalty(strength), tol=1e-10).fit(*examples)
    for keyword in ({"alpha": strength}, {"C": 1 / strength if strength else np.inf}):
        assert LogisticRegression(**keyword).fit(*examples).coef_ == pytest.approx(theirs.coef_)
    with pytest.raises(ValueError, match="only one"):
        LogisticRegression(C=2, alpha=strength).fit(*examples)
