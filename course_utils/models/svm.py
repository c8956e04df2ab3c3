"""Support vector machines, trained by the SMO of lesson 23 with leaps between its runs."""

import warnings
from collections.abc import Callable
from functools import partial, wraps
from numbers import Integral, Real
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import ThreadpoolController

from course_utils.algorithms import kernels
from course_utils.algorithms.arrays import Array, require_positive
from course_utils.algorithms.kernels import Kernel
from course_utils.algorithms.leaps import smo_with_leaps
from course_utils.algorithms.smo import Solution, classification_box, regression_problem
from course_utils.algorithms.voting import class_pairs, elect, graded_votes
from course_utils.models.base import labelled_examples, measured_examples, new_examples

# Kernel values held at one time while predicting: few enough to stay in the processor's cache.
_BLOCK_ENTRIES = 2**17
_MERCER_SAMPLE = 100
_TROUBLES = {
    "out of steps": "ran out of steps. Scale the features, lower C or raise max_iter",
    "lost in rounding": "met rounding errors above tol. Scale the features, lower C or raise tol",
}
Model = TypeVar("Model")
_POOLS = ThreadpoolController()


def _on_one_thread(fit: Callable[[Model, Any, Any], Model]) -> Callable[[Model, Any, Any], Model]:
    """A fit makes thousands of small BLAS calls. On a busy machine, threads hold it up."""

    @wraps(fit)
    def limited(self: Model, X: Any, y: Any) -> Model:
        with _POOLS.limit(limits=1, user_api="blas"):
            return fit(self, X, y)

    return limited


class _Machine(BaseEstimator):  # type: ignore[misc]
    """What classification and regression share: the kernel, and sums over support vectors."""

    C: float
    kernel: str | Kernel
    degree: int
    gamma: str | float
    coef0: float
    tol: float
    cache_size: float
    max_iter: int
    support_vectors_: Array
    intercept_: Array

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "intercept_")

    @property
    def coef_(self) -> Array:
        """Each machine's w, one to a row."""
        if self.kernel != "linear":
            raise AttributeError("coef_ is only available when using a linear kernel")
        check_is_fitted(self)
        return self._weigh(self.support_vectors_.T).T

    def _weigh(self, values: Array) -> Array:
        """From a column for each support vector, each machine's sum of them weighted by β."""
        raise NotImplementedError

    def _solver(self, X: Array) -> Callable[..., Solution]:
        """Check the parameters and choose the kernel. Returns SMO, with its limits filled in."""
        _require_real(C=self.C, coef0=self.coef0, tol=self.tol, cache_size=self.cache_size)
        require_positive(tol=self.tol, cache_size=self.cache_size)
        _require_whole("max_iter", self.max_iter, least=-1)
        _require_whole("degree", self.degree, least=0)
        self._kernel = self._chosen_kernel(X)
        if callable(self.kernel) or (self.kernel == "poly" and self.coef0 < 0):
            _warn_unless_mercer(self._kernel, X)
        max_steps = None if self.max_iter == -1 else self.max_iter
        return partial(smo_with_leaps, tolerance=self.tol, max_steps=max_steps)

    def _chosen_kernel(self, X: Array) -> Kernel:
        if callable(self.kernel):
            return self.kernel
        if self.kernel == "linear":
            return kernels.linear_kernel
        if self.kernel == "rbf":
            return partial(kernels.gaussian_kernel, gamma=self._chosen_gamma(X))
        if self.kernel == "poly":
            shape = {"degree": self.degree, "gamma": self._chosen_gamma(X), "coef0": self.coef0}
            return partial(kernels.polynomial_kernel, **shape)  # type: ignore[arg-type]
        raise ValueError(
            f"kernel must be 'linear', 'poly', 'rbf' or a function, not {self.kernel!r}."
        )

    def _chosen_gamma(self, X: Array) -> float:
        if self.gamma == "scale":
            return float(1 / (X.shape[1] * X.var() or 1))
        if self.gamma == "auto":
            return float(1 / X.shape[1])
        if isinstance(self.gamma, str) or self.gamma is None or not 0 <= self.gamma < np.inf:
            raise ValueError(
                f"gamma must be 'scale', 'auto' or a number from 0 up, not {self.gamma!r}."
            )
        return self.gamma

    def _report(self, solutions: list[Solution]) -> None:
        outcomes = {solution.outcome for solution in solutions} - {"converged"}
        self.fit_status_ = int(bool(outcomes))
        for outcome in sorted(outcomes):
            message = f"SMO did not converge: it {_TROUBLES[outcome]}."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def _scores(self, X: ArrayLike) -> Array:
        """Σ βᵢ K(x⁽ⁱ⁾, x) + b, with a row for each example and a column for each machine."""
        rows, vectors = new_examples(self, X), self.support_vectors_
        if self.kernel == "linear" or len(vectors) == 0:
            return np.asarray(rows @ self._weigh(vectors.T) + self.intercept_)
        size = max(32, _BLOCK_ENTRIES // len(vectors))
        blocks = (rows[first : first + size] for first in range(0, len(rows), size))
        sums = [self._weigh(kernels.gram(self._kernel, block, vectors)) for block in blocks]
        return np.asarray(np.concatenate(sums) + self.intercept_)


class SVC(ClassifierMixin, _Machine):  # type: ignore[misc]
    """A support vector classifier, with one machine for each pair of classes.

    Parameters and fitted attributes are as in `sklearn.svm.SVC`, except that `max_iter=-1` allows
    each machine 200,000 steps and 100 more for each multiplier, so that a fit always ends.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties

    @_on_one_thread
    def fit(self, X: Any, y: Any) -> Self:
        X, labels, classes = labelled_examples(self, X, y)
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError(
                "decision_function_shape must be 'ovr' or 'ovo', "
                f"not {self.decision_function_shape!r}."
            )
        c = len(classes)
        solve, solutions = self._solver(X), []
        gram_of = kernels.grams_of_subsets(self._kernel, X, self.cache_size)
        # scikit-learn's signs: with two classes the second is positive; with more, a pair's first.
        sign = -1 if c == 2 else 1
        # An example meets c − 1 other classes, and has a row for its β against each.
        betas = np.zeros((c - 1, len(X)))
        members = [np.flatnonzero(labels == k) for k in range(c)]
        # Every machine's labels and box are a slice of these, around the change of sign.
        most = max(map(len, members))
        signs = np.repeat([sign, -sign], most)
        problem = np.array([signs, *classification_box(signs, self.C)], dtype=float)
        for first, second in class_pairs(c):
            ours, theirs = members[first], members[second]
            gram = gram_of(np.concatenate([ours, theirs]))
            found = solve(gram, *problem[:, most - len(ours) : most + len(theirs)])
            betas[second - 1, ours] = found.beta[: len(ours)]
            betas[first, theirs] = found.beta[len(ours) :]
            solutions.append(found)
        support = np.flatnonzero(betas.any(axis=0))
        self.classes_ = classes
        self.support_ = support[np.argsort(labels[support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(labels[support], minlength=c)
        self.dual_coef_ = betas[:, self.support_]
        self.intercept_ = np.array([solution.b for solution in solutions])
        self.n_iter_ = np.array([solution.steps for solution in solutions])
        self._report(solutions)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """One score for two classes; otherwise one for each class ("ovr") or each pair ("ovo")."""
        scores, c = self._scores(X), len(self.classes_)
        if c == 2:
            return scores[:, 0]
        return scores if self.decision_function_shape == "ovo" else graded_votes(scores, c)

    def predict(self, X: ArrayLike) -> Array:
        """The class with the most votes. A tie goes to the first, unless `break_ties` is set."""
        scores, c = self._scores(X), len(self.classes_)
        if self.break_ties and c > 2:
            return np.asarray(self.classes_[graded_votes(scores, c).argmax(axis=1)])
        return np.asarray(self.classes_[elect(-scores if c == 2 else scores, c)])

    def _weigh(self, values: Array) -> Array:
        ends = np.cumsum(self.n_support_)
        owned = map(slice, ends - self.n_support_, ends)
        sums = [values[:, own] @ self.dual_coef_[:, own].T for own in owned]
        pairs = class_pairs(len(sums))
        return np.column_stack([sums[a][:, b - 1] + sums[b][:, a] for a, b in pairs])


class SVR(RegressorMixin, _Machine):  # type: ignore[misc]
    """Support vector regression. It follows `sklearn.svm.SVR`, with `max_iter` as in `SVC`."""

    def __init__(
        self,
        *,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        C: float = 1.0,
        epsilon: float = 0.1,
        cache_size: float = 200,
        max_iter: int = -1,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.C = C
        self.epsilon = epsilon
        self.cache_size = cache_size
        self.max_iter = max_iter

    @_on_one_thread
    def fit(self, X: Any, y: Any) -> Self:
        X, y = measured_examples(self, X, y)
        _require_real(epsilon=self.epsilon)
        solve = self._solver(X)
        gram = kernels.grams_of_subsets(self._kernel, X, self.cache_size)(np.arange(len(X)))
        solution = solve(gram.twice(), *regression_problem(y, self.C, self.epsilon))
        beta = solution.beta.reshape(2, -1).sum(axis=0)
        self.support_ = np.flatnonzero(beta)
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.array([len(self.support_)])
        self.dual_coef_ = beta[None, self.support_]
        self.intercept_ = np.array([solution.b])
        self.n_iter_ = solution.steps
        self._report([solution])
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self._scores(X)[:, 0]

    def _weigh(self, values: Array) -> Array:
        return np.asarray(values @ self.dual_coef_.T)


def _warn_unless_mercer(kernel: Kernel, X: Array) -> None:
    sample = X[:: 1 + len(X) // _MERCER_SAMPLE]
    if not kernels.is_positive_semidefinite(kernels.gram(kernel, sample, sample)):
        warnings.warn(
            "The kernel's Gram matrix is not symmetric and positive semidefinite, so SMO "
            "may stop at a point that is not the best.",
            ConvergenceWarning,
            stacklevel=4,
        )


def _require_real(**numbers: object) -> None:
    for name, number in numbers.items():
        if not isinstance(number, Real):
            raise ValueError(f"{name} must be a number, not {number!r}.")


def _require_whole(name: str, number: object, least: int) -> None:
    if not isinstance(number, Integral) or int(number) < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {number!r}.")
