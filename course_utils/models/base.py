"""What the course's models share: checking their input, and turning scores into predictions.

scikit-learn's checks take longer than a small fit. So arrays that are plainly in order skip
them, and all other input goes through them, to be converted or refused in their words.

A model that sets `_sparse_format = "csr"` gets sparse input in that format, never made dense, as
64-bit floats or integers. Other models refuse sparse input.
"""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, csr_matrix
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from course_utils.algorithms.arrays import Array, as_vector


def labelled_examples(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """X as floats, each example's class as 0, 1, ..., and the sorted labels that those stand for.

    Records the number of features, and their names, on the model.
    """
    features, labels = _examples(model, X, y, _is_label_vector(y))
    try:
        if not _is_label_vector(labels):
            check_classification_targets(labels)
        classes = np.unique(labels)
    except TypeError as error:
        raise ValueError(f"y has missing labels, or labels of mixed types: {error}") from None
    if len(classes) < 2:
        raise ValueError(
            f"{type(model).__name__} needs at least two classes to tell apart, "
            f"but y holds only one class: {classes.tolist()[0]!r}."
        )
    return features, np.searchsorted(classes, labels), classes


def measured_examples(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as floats, and a finite float for each example: a regressor's `labelled_examples`."""
    features, targets = _examples(model, X, y, is_plain := _is_float_array(y, ndim=1))
    return features, targets if is_plain and _is_finite(targets) else as_vector(targets, "y")


def new_examples(model: Any, X: Any) -> Array:
    """X as floats, once it is known to have the features to which the model was fitted."""
    if not model.__sklearn_is_fitted__():
        check_is_fitted(model)
    is_ready = _is_ready(model, X)
    width = None if hasattr(model, "feature_names_in_") else getattr(model, "n_features_in_", None)
    features: Array = X
    if not (is_ready and X.shape[1] == width):
        features = _validated(model, X, reset=False, skip_check_array=is_ready)
    return features


class Classifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """Predicts the class with the highest score. `fit` sets `classes_` once it has succeeded."""

    classes_: Array

    @abstractmethod
    def _class_scores(self, X: Array) -> Array:
        """One row for each example of a checked X, and one column for each class."""

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def decision_function(self, X: ArrayLike) -> Array:
        """Each class's score; with two classes, only the second's lead over the first."""
        scores = self._class_scores(new_examples(self, X))
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: ArrayLike) -> Array:
        """The label of each row. A tie goes to the first of the tied classes."""
        X = new_examples(self, X)
        if len(self.classes_) == 2:
            winners = self._second_wins(X)
        else:
            winners = self._class_scores(X).argmax(axis=1)
        return np.asarray(self.classes_.take(winners))

    def _second_wins(self, X: Array) -> Array:
        """For two classes. One comparison is much quicker than finding the greater score."""
        scores = self._class_scores(X)
        return np.asarray(scores[:, 1] > scores[:, 0])


class LinearClassifier(Classifier):
    """Scores that are linear in the features. Of two classes, the first always scores 0."""

    coef_: Array
    intercept_: Array

    def _class_scores(self, X: Array) -> Array:
        scores = self.coef_ @ X.T + self.intercept_[:, None]
        if len(scores) == 1:
            scores = np.vstack([np.zeros(len(X)), scores])
        return np.asarray(scores.T)

    def _second_wins(self, X: Array) -> Array:
        return np.asarray(X @ self.coef_[0] > -self.intercept_[0])


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are log probabilities, apart from a constant in each row."""

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each class, in the order of `classes_`."""
        return softmax(self._class_scores(new_examples(self, X)), axis=1)

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """The logs of those probabilities, which stay finite where a probability rounds to 0."""
        return log_softmax(self._class_scores(new_examples(self, X)), axis=1)


def _examples(model: Any, X: Any, y: Any, y_is_plain: bool) -> Any:
    if not (y_is_plain and _is_ready(model, X) and X.shape[0] == len(y)):
        return _validated(model, X, y)
    model.n_features_in_ = X.shape[1]
    vars(model).pop("feature_names_in_", None)
    return X, y


def _validated(model: Any, *arrays: ArrayLike, **options: bool) -> Any:
    sparse_format = getattr(model, "_sparse_format", False)
    return validate_data(model, *arrays, accept_sparse=sparse_format, dtype=np.float64, **options)


def _is_ready(model: Any, X: Any) -> bool:
    if isinstance(X, (csr_array, csr_matrix)) and getattr(model, "_sparse_format", False) == "csr":
        is_table = X.ndim == 2 and min(X.shape) > 0
        return is_table and (X.dtype == np.int64 or (X.dtype == np.float64 and _is_finite(X.data)))
    return _is_float_array(X, ndim=2) and X.size > 0 and _is_finite(X)


def _is_float_array(values: object, ndim: int) -> bool:
    return type(values) is np.ndarray and values.dtype == np.float64 and values.ndim == ndim


def _is_finite(values: Array) -> bool:
    """It also says no if the squares overflow, which only sends them to the full checks."""
    entries = values.ravel("K")
    return math.isfinite(np.vdot(entries, entries))


def _is_label_vector(y: object) -> bool:
    return type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuU"
