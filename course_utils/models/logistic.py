"""Logistic and softmax regression as a scikit-learn classifier."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.conditioning import Conditioned
from course_utils.algorithms.glm import fit_glm
from course_utils.algorithms.logistic import bernoulli_terms
from course_utils.algorithms.softmax import fit_softmax
from course_utils.algorithms.wide_softmax import fit_wide_softmax
from course_utils.models.base import LinearClassifier, ProbabilisticClassifier, labelled_examples
from course_utils.models.outcomes import require_steps, warn_unless_converged

# With more parameters than this, it is quicker not to write the Hessian down.
LARGEST_HESSIAN = 1000


class LogisticRegression(LinearClassifier, ProbabilisticClassifier):
    """Logistic regression for two classes and softmax regression for more, by Newton's method.

    Features need no scaling, and the fit runs to full precision. Separable classes with no
    penalty give a `ConvergenceWarning` that says so, and finite coefficients.

    Parameters
    ----------
    C : positive float
        The fit maximises the log-likelihood less ‖coef_‖² / 2C. `np.inf` means no penalty.
    alpha : float, optional
        1 / C, as scikit-learn has it from version 1.10. Give one or the other.
    fit_intercept : bool
        Whether to add an intercept, which is never penalised.
    max_iter : int
        The most steps to take.

    Attributes
    ----------
    classes_ : array of shape (c,)
    coef_ : array of shape (1, n) for two classes, or (c, n) for more
    intercept_ : array of shape (1,) or (c,)
    n_iter_ : array of shape (1,)
    outcome_ : "converged", "separable", "out of steps", "stalled" or "undecided"
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        alpha: float | None = None,
        fit_intercept: bool = True,
        max_iter: int = 100,
    ) -> None:
        self.C = C
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> "LogisticRegression":
        """Find the coefficients with the greatest penalised likelihood."""
        penalty = self._penalty()
        require_steps(self.max_iter)
        X, y, classes = labelled_examples(self, X, y)
        problem = Conditioned.of(X, penalty, self.fit_intercept)
        path, self.outcome_ = _climb(problem.X, y, len(classes), problem.penalties, self.max_iter)
        self.coef_, self.intercept_ = problem.restore(path[-1])
        self.n_iter_ = np.array([len(path) - 1])
        self.classes_ = classes
        warn_unless_converged(
            self.outcome_, "a finite, smaller C" if self.alpha is None else "a larger alpha"
        )
        return self

    def _penalty(self) -> float:
        if not isinstance(self.C, Real) or not self.C > 0:
            raise ValueError(f"C must be positive, or np.inf for no penalty, not {self.C!r}.")
        if self.alpha is None:
            return 1 / float(self.C)
        if self.C != 1:
            raise ValueError("C and alpha both set the penalty. Give only one of them.")
        if not isinstance(self.alpha, Real) or not 0 <= self.alpha < np.inf:
            raise ValueError(f"alpha must be zero or a positive number, not {self.alpha!r}.")
        return float(self.alpha)


def _climb(X: Array, y: Array, c: int, penalties: Array, steps: int) -> tuple[Array, str]:
    """The path and outcome, with one row of parameters for two classes and c rows for more."""
    is_wide = (c - 1) * X.shape[1] > LARGEST_HESSIAN
    if c > 2:
        return (fit_wide_softmax if is_wide else fit_softmax)(X, y, penalties, steps)
    if is_wide:
        # The two rows are −θ/2 and θ/2, whose squares add up to only half of θ's.
        path, outcome = fit_wide_softmax(X, y, 2 * penalties, steps)
        return np.diff(path, axis=1), outcome
    path, outcome = fit_glm(X, y, bernoulli_terms, penalty=penalties, steps=steps)
    return path[:, None], outcome
