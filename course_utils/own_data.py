"""Lesson 32's plumbing: the limits on a learner's table, and the guesses about its columns.

What cannot go on raises a ValueError that names the cause. What is guessed or left out is printed.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
import pandas as pd

from course_utils.algorithms import contingency, information, metrics
from course_utils.algorithms.arrays import Array
from course_utils.algorithms.correlation import spearman
from course_utils.datasets import load

MOST_COLUMNS, MOST_FEATURES, MOST_ROWS, MOST_CLASSES = 1000, 300, 5000, 30
USABLE = ("number", "category")

_ENDS_IN_ID = r"(?i:(^|[\W_])id)$|[a-z]I[dD]$"
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b"

Rival = TypeVar("Rival")


def _require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def is_number(column: pd.Series | Array) -> bool:
    return column.dtype.kind in "iuf"


def _is_whole(column: pd.Series) -> bool:
    return is_number(column) and bool((column.dropna() % 1 == 0).all())


def penguins_with_gaps(share: float, spare: str) -> pd.DataFrame:
    """The penguins, with each measurement outside `spare` blanked with probability `share`.

    It takes no table, so that it cannot be turned on a learner's data.
    """
    _require(0 <= share <= 1, f"share must be from 0 to 1, not {share}.")
    table = load("penguins")
    can_go = [table[name].dtype.kind == "f" and name != spare for name in table]
    return table.mask((np.random.default_rng(0).random(table.shape) < share) & np.array(can_go))


def checked(table: pd.DataFrame, target: str, corrections: Mapping[str, str]) -> pd.DataFrame:
    """The table with text for names and numbered rows, if its size and the settings suit."""
    table = table.rename(columns=str).reset_index(drop=True)
    rows, width = table.shape
    _require(
        width <= MOST_COLUMNS, f"{width:,} columns are too many. Keep {MOST_COLUMNS:,} or fewer."
    )
    print(f"{rows:,} rows. Columns: {', '.join(table.columns)}")
    for name in [target, *corrections]:
        _require(name in table, f"There is no column {name!r}. Choose from {list(table.columns)}.")
    _require(rows >= 20, f"{rows} rows are too few to train and test on. Bring 20 or more.")
    return table


def _with_target(rows: pd.DataFrame, target: str) -> pd.DataFrame:
    rows = rows.replace([np.inf, -np.inf], np.nan)
    known = rows[rows[target].notna()]
    print(f"{len(known):,} rows have a target; {len(rows) - len(known):,} without are left out.")
    if len(known) > MOST_ROWS:
        print(f"We work on a random sample of {MOST_ROWS:,} of them.")
        return known.sample(MOST_ROWS, random_state=0)
    return known


def rows_to_train(rows: pd.DataFrame, target: str) -> pd.DataFrame:
    """The rows that have a target, or a random sample of them."""
    known = _with_target(rows, target)
    m = len(known)
    _require(m >= 15, f"{m} training rows with a target are too few. We need 15 or more.")
    if m < 100:
        print("This is a tiny sample. Expect every estimate below to be rough.")
    return known


def rows_to_test(rows: pd.DataFrame, target: str) -> pd.DataFrame:
    """As `rows_to_train`, but two rows will do."""
    known = _with_target(rows, target)
    _require(len(known) >= 2, "Fewer than two held-out rows have a target, so there is no test.")
    if len(known) < 30:
        print("So few test rows give only a rough figure, and a rough interval.")
    return known


def is_classification(target: pd.Series, task: str = "auto") -> bool:
    """Whether to treat the training targets as classes. Prints what they hold."""
    distinct = target.nunique()
    _require(
        task in ("auto", "classification", "regression"),
        f"TASK cannot be {task!r}. Use auto, classification or regression.",
    )
    _require(distinct > 1, "The target has one value only, so there is nothing to predict.")
    like_classes = not is_number(target) or distinct == 2 or (_is_whole(target) and distinct <= 10)
    classifying = like_classes if task == "auto" else task == "classification"
    print(f"{'Classification' if classifying else 'Regression'}: {distinct:,} distinct targets.")
    if _is_whole(target) and task == "auto":
        print("They are whole numbers, so this is a guess. Set TASK if it is wrong.")
    if classifying:
        _describe_classes(targets(target, classifying))
    else:
        _require(
            is_number(target), "Regression needs a target of numbers, and this holds other values."
        )
        print(f"From {target.min():g} to {target.max():g}, with median {target.median():g}.")
    return classifying


def _describe_classes(y: Array) -> None:
    classes, counts = np.unique(y, return_counts=True)
    _require(
        len(classes) <= MOST_CLASSES,
        f"{len(classes):,} classes are too many. Merge them into {MOST_CLASSES} or fewer.",
    )
    for name, count in zip(classes, counts, strict=True):
        print(f"  {name}: {count:,}" + " (too rare to learn or to measure well)" * int(count < 5))
    _require((counts >= 2).sum() >= 2, "We need two classes with two or more training rows each.")


def targets(column: pd.Series, classifying: bool) -> Array:
    """Classes as text, or measurements as floats."""
    return column.astype(str).to_numpy(object) if classifying else column.to_numpy(float)


def kind_of(column: pd.Series, file_rows: int) -> str:
    """A guess at what a column holds. A row number spans fewer values than the file has rows."""
    values = column.dropna()
    if values.nunique() <= 1:
        return "constant or empty"
    if is_number(values):
        named_id = re.search(_ENDS_IN_ID, str(column.name))
        counts_rows = values.is_unique and float(values.max()) - float(values.min()) < file_rows
        return "identifier" if _is_whole(values) and (named_id or counts_rows) else "number"
    if values.astype(str).str.match(_DATE).mean() > 0.9:
        return "date"
    return "category" if values.nunique() <= len(values) / 2 else "identifier or free text"


def feature_kinds(
    train: pd.DataFrame, target: str, corrections: Mapping[str, str], file_rows: int
) -> dict[str, str]:
    """Each usable column's kind, number or category. Prints the verdict on every column."""
    for name, kind in corrections.items():
        _require(kind in (*USABLE, "ignore"), f"{kind!r}: use number, category or ignore.")
        _require(kind != "number" or is_number(train[name]), f"{name!r} holds more than numbers.")
    kinds = {}
    for name in train.columns.drop(target):
        kind = corrections.get(name) or kind_of(train[name], file_rows)
        verdict = f"gaps: {train[name].isna().sum():,}" if kind in USABLE else "left out"
        print(f"{name:>24}  {kind}, {verdict}")
        if kind in USABLE:
            kinds[name] = kind
    _require(kinds, "No column is usable as a feature. Correct the kinds above with KINDS.")
    return kinds


def inputs(rows: pd.DataFrame, kinds: Mapping[str, str]) -> pd.DataFrame:
    """The features, with numbers as floats and categories as text. An infinity is a gap."""
    columns: dict[str, pd.Series] = {}
    for name, kind in kinds.items():
        _require(name in rows, f"These rows have no column {name!r}, which the model needs.")
        if kind == "number":
            columns[name] = rows[name].astype(float).replace([np.inf, -np.inf], np.nan)
        else:
            columns[name] = rows[name].astype(str).where(rows[name].notna(), "(gap)")
    return pd.DataFrame(columns)


def median(values: Array) -> float:
    """The median of the known values. A fold may know none, and then any constant will do."""
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else 0.0


def commonest(labels: Array, most: int) -> Array:
    """Up to `most` labels, from the commonest down. Ties go in alphabetical order."""
    levels, counts = np.unique(labels, return_counts=True)
    return np.asarray(levels[np.argsort(-counts, kind="stable")[:most]])


def feature_count(matrix: Array) -> int:
    """The width of a prepared matrix, if it is within the limit."""
    n = int(matrix.shape[1])
    _require(
        n <= MOST_FEATURES,
        f"Over {MOST_FEATURES} features: these columns make {n:,}. Delete columns, or use KINDS.",
    )
    return n


def binned(values: pd.Series | Array) -> Array:
    """Numbers in four bins of equal count, with a fifth for gaps; or the 30 commonest labels."""
    column = pd.Series(values)
    if not is_number(column):
        kept = commonest(column.to_numpy(object), MOST_CLASSES)
        return column.where(column.isin(kept), "(other)").to_numpy(object)
    if column.nunique() <= 4:
        return np.asarray(pd.factorize(column, sort=True)[0])
    bins, known = np.full(len(column), -1), column.notna().to_numpy()
    bins[known] = information.equal_count_bins(column[known], 4)
    return bins


def shuffle_p_value(counts: Array, shuffles: int) -> float:
    """The share of tables, ours among them, whose chi-square is at least as large as ours."""
    expected = contingency.expected_counts(counts)
    ours = contingency.chi_square_statistic(counts, expected)
    tables = contingency.shuffled_tables(counts, shuffles)
    as_large = contingency.chi_square_statistic(tables, expected) >= ours - 1e-9
    return float((1 + as_large.sum()) / (1 + shuffles))


def direction(column: pd.Series, y: Array) -> float:
    """Spearman's correlation over the known rows, or NaN unless both are numbers that vary."""
    known = column.notna().to_numpy()
    if is_number(column) and is_number(y) and min(column.nunique(), len(set(y[known]))) > 1:
        return spearman(column[known], y[known])
    return np.nan


def affordable(rivals: Mapping[str, Rival], n: int, y: Array) -> dict[str, Rival]:
    """The rivals that are quick enough for n features and these targets. The others say why."""
    m, c = len(y), 0 if is_number(y) else len(set(y))
    kept = dict(rivals)
    if "logistic" in kept and n * c > min(1000, 2_000_000 / m):
        del kept["logistic"]
        print("Logistic regression sits out: it is slow with so many weights and rows.")
    if "kernel SVM" in kept and (m > 3000 or m * n > 100_000 or c > 10):
        del kept["kernel SVM"]
        print("The kernel SVM sits out: it is slow with so many rows, features or classes.")
    return kept


@contextmanager
def or_say(excuse: str) -> Iterator[None]:
    """If a model refuses its data within the block, print why and carry on after it."""
    try:
        yield
    except ValueError as reason:
        print(f"{excuse}: {reason}")


def class_report(y: Array, predicted: Array, trained_on: Array) -> pd.DataFrame:
    """Rows, precision and recall for each class in y. Those that training lacked share a line."""
    classes = pd.Index(np.unique(trained_on))
    c = len(classes) + 1
    # An unseen class is numbered -1, which the remainder moves to the last place.
    numbers = [classes.get_indexer(pd.Index(side)) % c for side in (y, predicted)]
    confusion = metrics.confusion_matrix(numbers[0], numbers[1], c)
    report = pd.DataFrame(metrics.class_rates(confusion), [*classes, "(unseen in training)"])
    report["rows"] = confusion.sum(axis=1)
    return report.loc[report["rows"] > 0, ["rows", "precision", "recall"]]


def show(table: pd.DataFrame, decimals: int = 3) -> None:
    """Print a table, rounded, with blanks for gaps."""
    print(table.round(decimals).to_string(na_rep=""))
