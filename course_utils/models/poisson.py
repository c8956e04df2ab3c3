"""Poisson regression as a scikit-learn regressor."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln
from sklearn.base import BaseEstimator, RegressorMixin

from course_utils.algorithms.arrays import Array, as_examples
from course_utils.algorithms.conditioning import Conditioned
from course_utils.algorithms.glm import deviance, fit_glm, poisson_terms
from course_utils.algorithms.glm_inputs import Family, per_example, require_targets
from course_utils.models.base import measured_examples, new_examples
from course_utils.models.outcomes import require_steps, warn_unless_converged


class PoissonRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Counts with mean exposure × exp(intercept + X coef + offset), fitted by Newton's method.

    Features need no scaling, and the fit runs to full precision. `fit`, `predict` and `score`
    take an `exposure`, or its log as an `offset`. Without one, each example's exposure is 1.

    Parameters
    ----------
    alpha : float, at least 0
        The fit maximises the mean log-likelihood less alpha ‖coef_‖² / 2. 0 means no penalty.
    fit_intercept : bool
        Whether to add an intercept, which is never penalised.
    max_iter : int
        The most steps to take.

    Attributes
    ----------
    coef_ : array of shape (n,)
    intercept_ : float
    n_iter_ : int
    outcome_ : "converged", "no finite maximum", "out of steps", "stalled" or "undecided"
    """

    coef_: Array
    intercept_: float

    def __init__(
        self, *, alpha: float = 1.0, fit_intercept: bool = True, max_iter: int = 100
    ) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        offset: ArrayLike = 0.0,
        exposure: ArrayLike = 1.0,
    ) -> "PoissonRegressor":
        """Find the coefficients with the greatest penalised likelihood."""
        if not isinstance(self.alpha, Real) or not 0 <= self.alpha < np.inf:
            raise ValueError(f"alpha must be a finite number, at least 0, not {self.alpha!r}.")
        require_steps(self.max_iter)
        X, y = measured_examples(self, X, y)
        require_targets(y, poisson_terms)
        if self.fit_intercept and not y.any():
            raise ValueError("Every count in y is 0, so the likelihood has no finite maximum.")
        offset = _total_offset(offset, exposure, len(y))
        # Starting from the overall rate saves steps, whatever the units of the exposure.
        start = _log_rate(y, offset) if self.fit_intercept else 0.0
        problem = Conditioned.of(X, len(y) * float(self.alpha), self.fit_intercept)
        path, self.outcome_ = fit_glm(
            problem.X, y, _family_for(y), offset + start, problem.penalties, self.max_iter
        )
        coefs, intercepts = problem.restore(path[-1:])
        self.coef_, self.intercept_ = coefs[0], float(intercepts[0] + start)
        self.n_iter_ = len(path) - 1
        warn_unless_converged(self.outcome_, "a larger alpha")
        return self

    def predict(self, X: ArrayLike, *, offset: ArrayLike = 0.0, exposure: ArrayLike = 1.0) -> Array:
        """The expected count for each row."""
        z = self._scores(X)
        return np.asarray(np.exp(z + _total_offset(offset, exposure, len(z))))

    def score(
        self, X: ArrayLike, y: ArrayLike, *, offset: ArrayLike = 0.0, exposure: ArrayLike = 1.0
    ) -> float:
        """D²: the share of the deviance that the model removes from that of one overall rate."""
        z, y = as_examples(self._scores(X)[:, None], y)
        offset = _total_offset(offset, exposure, len(y))
        left = deviance(z[:, 0] + offset, y, poisson_terms, np.log)
        if not y.any() or np.ptp(y / np.exp(offset - offset.max())) == 0:
            raise ValueError("D² is undefined when every example has the same rate.")
        return 1 - left / deviance(_log_rate(y, offset) + offset, y, poisson_terms, np.log)

    def _scores(self, X: ArrayLike) -> Array:
        return np.asarray(new_examples(self, X) @ self.coef_ + self.intercept_)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags


def _family_for(counts: Array) -> Family:
    """`poisson_terms` for these counts only. Their slow log factorials are found just once."""
    log_factorials = gammaln(counts + 1)

    def terms(z: Array, y: Array) -> tuple[Array, Array, Array]:
        mean = np.exp(z)
        return y * z - mean - log_factorials, y - mean, mean

    return terms


def _total_offset(offset: ArrayLike, exposure: ArrayLike, m: int) -> Array:
    exposure = per_example(exposure, "exposure", m)
    if exposure.min() <= 0:
        raise ValueError(f"exposure must be positive, but holds {exposure.min():g}.")
    return np.asarray(per_example(offset, "offset", m) + np.log(exposure))


def _log_rate(y: Array, offset: Array) -> float:
    """The log of the total count over the total exposure."""
    return float(np.log(y.sum() / np.exp(offset - offset.max()).sum()) - offset.max())
