"""The perceptron as a scikit-learn classifier."""

import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import validate_data

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.perceptron import perceptron_pass, train_perceptron
from course_utils.models.base import LinearClassifier, labelled_examples


class Perceptron(LinearClassifier):
    """One threshold unit for two classes; for more, one for each class against the rest.

    With `shuffle=False` it makes the updates that scikit-learn's does, unless rounding decides
    a tie. It also stops at the first epoch with no mistake, after which nothing could change.

    Parameters
    ----------
    fit_intercept : bool
    max_iter : int
        The most epochs that `fit` may take.
    tol : float or None
        `fit` gives up after `n_iter_no_change` epochs in a row whose mean loss is not this far
        below the lowest before. That can happen on separable data; None prevents it.
    shuffle : bool
        Whether each epoch, and each batch given to `partial_fit`, is taken in a random order.
    eta0 : float
        The multiple of a mistaken example that is added.
    random_state : int, RandomState or None
    n_iter_no_change : int

    Attributes
    ----------
    classes_ : array of shape (c,)
    coef_, intercept_ : arrays of shape (units, n) and (units,)
    mistakes_ : array of shape (units,)
        Each unit's updates so far.
    outcomes_ : list of "separated", "stalled" or "out of epochs"
        Why each unit stopped in the last call, on that call's examples.
    n_iter_ : int
        The most epochs that any unit took in the last call.
    """

    def __init__(
        self,
        *,
        fit_intercept: bool = True,
        max_iter: int = 1000,
        tol: float | None = 1e-3,
        shuffle: bool = True,
        eta0: float = 1.0,
        random_state: Any = 0,
        n_iter_no_change: int = 5,
    ) -> None:
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.tol = tol
        self.shuffle = shuffle
        self.eta0 = eta0
        self.random_state = random_state
        self.n_iter_no_change = n_iter_no_change

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Perceptron":
        """Start from zero, and pass over the examples until each unit stops."""
        self._check_parameters()
        X, y, classes = labelled_examples(self, X, y)
        # From zero, eta0 only scales the weights and the loss.
        tolerance = -np.inf if self.tol is None else self.tol / self.eta0
        rng = self._shuffler()
        runs = [
            train_perceptron(
                self._signed(X, y == k), self.max_iter, rng, tolerance, self.n_iter_no_change
            )
            for k in _positive_classes(classes)
        ]
        thetas, histories, outcomes = zip(*runs, strict=True)
        self._keep(thetas)
        self.mistakes_ = np.array([sum(map(len, history)) for history in histories])
        self.outcomes_, self.n_iter_ = list(outcomes), max(map(len, histories))
        self.classes_ = classes
        if self.tol is not None and "out of epochs" in outcomes:
            warnings.warn(
                f"The perceptron was still making mistakes after max_iter={self.max_iter} epochs. "
                "Standardise X or raise max_iter; if the classes overlap, it will never settle.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> "Perceptron":
        """Carry on with one pass over these examples. The first call must list all `classes`."""
        self._check_parameters()
        is_first = not self.__sklearn_is_fitted__()
        known = self._all_classes(classes)
        features, labels = validate_data(self, X, y, reset=is_first, dtype=np.float64)
        check_classification_targets(labels)
        if strangers := set(labels.tolist()).difference(known.tolist()):
            raise ValueError(f"y holds {sorted(strangers)}, not among classes {known.tolist()}.")
        if (rng := self._shuffler()) is not None:
            order = rng.permutation(len(labels))
            features, labels = features[order], labels[order]
        units = _positive_classes(known)
        if is_first:
            starts = np.zeros((len(units), features.shape[1] + 1))
        else:
            starts = np.column_stack([self.intercept_, self.coef_]) / self.eta0
        passes = [
            perceptron_pass(self._signed(features, labels == known[k]), start)
            for k, start in zip(units, starts, strict=True)
        ]
        thetas, mistakes, _ = zip(*passes, strict=True)
        self._keep(thetas)
        counts = np.array([len(rows) for rows in mistakes])
        self.mistakes_ = counts if is_first else self.mistakes_ + counts
        self.outcomes_ = ["out of epochs" if count else "separated" for count in counts]
        self.n_iter_, self.classes_ = 1, known
        return self

    def _signed(self, X: Array, is_positive: Array) -> Array:
        """The signed examples. With no intercept, their first column is zero."""
        signs = 2.0 * is_positive - 1
        Z = np.empty((len(X), X.shape[1] + 1))
        Z[:, 0] = signs * self.fit_intercept
        np.multiply(X, signs[:, None], out=Z[:, 1:])
        return Z

    def _keep(self, thetas: ArrayLike) -> None:
        scaled = self.eta0 * np.array(thetas)
        self.intercept_, self.coef_ = scaled[:, 0], scaled[:, 1:]

    def _shuffler(self) -> np.random.Generator | None:
        if not self.shuffle:
            return None
        if isinstance(self.random_state, int):  # Far quicker than seeding a RandomState.
            return np.random.default_rng(self.random_state)
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))

    def _all_classes(self, classes: ArrayLike | None) -> Array:
        if classes is None:
            if not self.__sklearn_is_fitted__():
                raise ValueError("classes must be passed on the first call to partial_fit.")
            return self.classes_
        listed: Array = unique_labels(classes)
        if len(listed) < 2:
            raise ValueError(f"classes must list at least two labels, not {listed.tolist()}.")
        if self.__sklearn_is_fitted__() and not np.array_equal(listed, self.classes_):
            raise ValueError(
                f"classes {listed.tolist()} differ from the earlier {self.classes_.tolist()}."
            )
        return listed

    def _check_parameters(self) -> None:
        for name in ("max_iter", "n_iter_no_change"):
            if not isinstance(count := getattr(self, name), Integral) or count < 1:
                raise ValueError(f"{name} must be a whole number, at least 1, not {count!r}.")
        for name in ("fit_intercept", "shuffle"):
            if not isinstance(flag := getattr(self, name), bool | np.bool_):
                raise ValueError(f"{name} must be True or False, not {flag!r}.")
        if isinstance(self.random_state, Integral) and int(self.random_state) < 0:
            raise ValueError(f"random_state must not be negative, but is {self.random_state}.")
        if not (_is_finite(self.eta0) and self.eta0 > 0):
            raise ValueError(f"eta0 must be a positive number, not {self.eta0!r}.")
        if self.tol is not None and not (_is_finite(self.tol) and self.tol >= 0):
            raise ValueError(f"tol must be None or a number, at least 0, not {self.tol!r}.")


def _positive_classes(classes: Array) -> range:
    """The class that each unit labels +1."""
    return range(1 if len(classes) == 2 else 0, len(classes))


def _is_finite(number: object) -> bool:
    return isinstance(number, Real) and bool(np.isfinite(float(number)))
