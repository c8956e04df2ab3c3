import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from course_utils import load, own_data

TABLE = pd.DataFrame({"x": np.arange(40) / 3, "word": ["a", "b"] * 20, "y": np.arange(40) / 7})


def test_gaps_fall_only_on_measurements_other_than_the_target():
    whole = load("penguins")
    holed = own_data.penguins_with_gaps(0.2, spare="body_mass_g")
    shares = (holed.isna() & whole.notna()).mean()
    assert list(shares.index[shares > 0]) == [name for name in whole if name.endswith("_mm")]
    assert shares[shares > 0].mean() == pytest.approx(0.2, abs=0.04)
    pd.testing.assert_frame_equal(holed.fillna(whole), whole)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("x", [1.5, np.nan, 1.5, 1.5], "constant or empty"),
        ("x", [3, 1, 2, 4], "identifier"),
        ("customerID", [70, 70, 900, 5], "identifier"),
        ("acid", [70, 70, 900, 5], "number"),
        ("id", [0.5, 1, 2, 3], "number"),
        ("x", ["2024-03-09", "2024-03-10"] * 2, "date"),
        ("x", [True, False] * 2, "category"),
        ("x", list("abcc"), "identifier or free text"),
    ],
)
def test_kinds_are_guessed(name, values, kind):
    assert own_data.kind_of(pd.Series(values, name=name), file_rows=4) == kind


def test_corrections_overrule_the_guesses():
    assert own_data.feature_kinds(TABLE, "y", {"x": "category", "word": "ignore"}, 40) == {
        "x": "category"
    }


@pytest.mark.parametrize(
    ("values", "task", "classifying"),
    [
        (["a", "b"], "auto", True),
        ([0.5, 1.5], "auto", True),
        (range(10), "auto", True),
        (range(11), "auto", False),
        (range(11), "classification", True),
        ([1, 2], "regression", False),
    ],
)
def test_the_task_is_guessed_unless_it_is_given(values, task, classifying):
    assert own_data.is_classification(pd.Series(list(values) * 2), task) is classifying


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (own_data.penguins_with_gaps, (5, "sex"), "from 0 to 1"),
        (own_data.checked, (TABLE, "y", {"z": "ignore"}), "no column 'z'"),
        (own_data.rows_to_train, (TABLE[:14], "y"), "14 training rows"),
        (own_data.rows_to_test, (TABLE.assign(y=np.inf), "y"), "no test"),
        (own_data.is_classification, (TABLE["y"], "guess"), "TASK cannot"),
        (own_data.is_classification, (TABLE["y"], "classification"), "40 classes"),
        (own_data.is_classification, (TABLE["word"], "regression"), "target of numbers"),
        (own_data.is_classification, (TABLE["word"][:3],), "two classes"),
        (own_data.feature_kinds, (TABLE, "y", {"x": "date"}, 40), "use number"),
        (own_data.feature_kinds, (TABLE, "y", {"word": "number"}, 40), "more than numbers"),
        (own_data.feature_kinds, (TABLE[["y"]], "y", {}, 40), "No column is usable"),
        (own_data.inputs, (TABLE, {"z": "number"}), "no column 'z'"),
        (own_data.feature_count, (np.ones((1, 301)),), "Over 300"),
    ],
)
def test_a_refusal_names_its_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_inputs_mark_their_gaps():
    rows = pd.DataFrame({"x": [1, np.inf], "word": ["a", None]})
    X = own_data.inputs(rows, {"x": "number", "word": "category"})
    assert list(X["x"].isna()) == [False, True] and list(X["word"]) == ["a", "(gap)"]


def test_medians_and_commonest_labels():
    assert own_data.median(np.array([1, 2, 9, np.nan])) == 2
    assert own_data.median(np.array([np.nan])) == 0
    assert list(own_data.commonest(np.array(list("dcbbac")), 3)) == ["b", "c", "a"]


def test_bins_are_equal_and_gaps_and_rare_labels_have_their_own():
    bins = own_data.binned(np.r_[np.arange(8.0), np.nan])
    assert list(bins) == [0, 0, 1, 1, 2, 2, 3, 3, -1]
    assert list(own_data.binned(np.arange(40).astype(str))).count("(other)") == 10


def test_the_statistics_agree_with_scipy():
    counts = np.array([[7, 3], [3, 7]])
    exact = stats.fisher_exact(counts).pvalue
    assert own_data.shuffle_p_value(counts, 9999) == pytest.approx(exact, abs=0.015)
    x, y = pd.Series([1, 5, np.nan, 2, 9]), np.array([2.0, 1, 7, 3, 8])
    assert own_data.direction(x, y) == pytest.approx(stats.spearmanr(x, y, nan_policy="omit")[0])
    assert np.isnan(own_data.direction(x, np.ones(5)))


@pytest.mark.parametrize(
    ("m", "n", "c", "kept"),
    [
        (300, 10, 2, ["logistic", "kernel SVM"]),
        (3001, 10, 2, ["logistic"]),
        (300, 10, 11, ["logistic"]),
        (300, 300, 4, ["kernel SVM"]),
        (5000, 300, 2, []),
    ],
)
def test_slow_rivals_sit_out(m, n, c, kept, capsys):
    y = (np.arange(m) % c).astype(str)
    assert list(own_data.affordable({"logistic": 1, "kernel SVM": 2}, n, y)) == kept
    assert capsys.readouterr().out.count("sits out") == 2 - len(kept)


def test_only_a_refusal_is_excused(capsys):
    with own_data.or_say("No fit"):
        raise ValueError("too few rows")
    assert capsys.readouterr().out == "No fit: too few rows\n"
    with pytest.raises(NameError), own_data.or_say("No fit"):
        raise NameError


def test_the_class_report_agrees_with_scikit_learn_and_counts_unseen_classes():
    y, predicted = np.array(list("aaabbz")), np.array(list("aabbba"))
    report = own_data.class_report(y, predicted, trained_on=np.array(list("abc")))
    assert report["rows"].to_dict() == {"a": 3, "b": 2, "(unseen in training)": 1}
    theirs = precision_recall_fscore_support(y, predicted, labels=["a", "b"])[:2]
    np.testing.assert_allclose(report[["precision", "recall"]][:2].T, theirs)
